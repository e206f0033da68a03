"""Builds a road document from an OpenDRIVE file.

Each lane section outside a junction becomes a road. The connecting roads of a junction become
movements that bring their own curves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

import numpy as np
from lxml.etree import _Element as Element
from scipy.cluster.hierarchy import DisjointSet

from drivengine_core.errors import CommandError, MapError
from drivengine_core.formats import attributes
from drivengine_core.formats.fitting import rounded
from drivengine_core.formats.opendrive.header import georeference, regulations
from drivengine_core.formats.opendrive.movements import Way, drivable_ways, loose_lanes
from drivengine_core.formats.opendrive.places import Places
from drivengine_core.formats.opendrive.plans import signal_plan
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.right_of_way import right_of_way
from drivengine_core.formats.opendrive.roads import section_as_road
from drivengine_core.formats.opendrive.signals import Signals
from drivengine_core.formats.opendrive.source import SourceRoad, read_road, stations
from drivengine_core.formats.opendrive.speeds import Speeds
from drivengine_core.formats.opendrive.topology import Topology, is_road
from drivengine_core.formats.opendrive.virtual_junctions import cut_main_roads
from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.records import Floats
from drivengine_core.repair.passes import Reading
from drivengine_core.repair.wayside import Wayside
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.curves import leftward
from drivengine_core.roads.document import Crossing, Junction, Port, Road, RoadDocument
from drivengine_core.roads.junction_commands import (
    AddJunction,
    AttachRoad,
    SetControl,
    SetMovements,
)
from drivengine_core.roads.road_commands import AddRoad, SetDrivingSide, SetGeoreference
from drivengine_core.roads.signal_commands import AddSignalPlan

_NOT_IN_DOCUMENT = 0  # the source of a repair to something of which nothing is left

_NARROWEST_STRIP = 1.0  # m


def read_opendrive(root: Element, progress: Progress) -> Reading:
    try:
        with np.errstate(all="ignore"):  # whatever overflows is refused by a limit
            reader = _Reader(root, portion(progress, 0.0, 0.25))
            commands = reader.commands(portion(progress, 0.25, 1.0))
            document = run_commands(RoadDocument(), commands)[0]
            wayside = Wayside(
                tuple(reader.crossings()),
                parking=tuple(reader.strips("parking")),
                cycle_lanes=tuple(reader.strips("biking")),
            )
            return Reading(document, reader.problems(), has_meshes=True, wayside=wayside)
    except CommandError as error:
        raise MapError(f"the OpenDRIVE file describes an impossible road: {error}") from None


def _junction_records(root: Element, repairs: Repairs) -> dict[str, Element]:
    records: dict[str, Element] = {}
    for record in root.findall("junction"):
        if records.setdefault(record.get("id", ""), record) is not record:
            repairs.add(
                record, 0.0, f"the one on line {record.sourceline} repeats the id, and is left out"
            )
    return records


class _Reader:
    def __init__(self, root: Element, progress: Progress) -> None:
        self._root, self._repairs = root, Repairs()
        self._sources: dict[str, SourceRoad] = {}
        usual = regulations(root)
        for element in tracked(root.findall("road"), progress):
            read_road(element, self._sources, usual, self._repairs)
        self._junctions: Mapping[str, Element] = _junction_records(root, self._repairs)
        cut_main_roads(self._sources, self._junctions)
        self._topology = Topology(self._sources, self._junctions, self._repairs)
        self._signals = Signals(root, self._topology, self._repairs)
        self._speeds = Speeds(self._topology, self._signals)
        self._ids = count(1)
        self._laid: dict[tuple[str, int], tuple[int, Road]] = {}
        # For a <road> or a <junction>: the `s` from which it became each object of the document.
        self._became: dict[Element, list[tuple[float, int]]] = defaultdict(list)

    def commands(self, progress: Progress) -> Iterator[Command]:
        left_hand = sum(source.left_hand for source in self._sources.values())
        yield SetDrivingSide("left" if 2 * left_hand > len(self._sources) else "right")
        yield SetGeoreference(georeference(self._root))
        for source in tracked(self._sources.values(), portion(progress, 0.0, 0.45)):
            self._lay(source)
        if not self._laid:
            cause = next((f". {message}" for message in self._repairs.notes), "")
            raise MapError(f"the OpenDRIVE file has no roads{cause and ' that can be used'}{cause}")
        yield from (AddRoad(road, road_id) for road_id, road in self._laid.values())
        ways = drivable_ways(
            self._topology, self._laid, self._speeds, self._repairs, portion(progress, 0.45, 0.9)
        )
        for meeting in tracked(self._meetings(list(ways)), portion(progress, 0.9, 1.0)):
            yield from self._junction(meeting)
        yield from (
            AddRoad(it, next(self._ids)) for it in loose_lanes(self._topology, self._repairs)
        )

    def strips(self, kind: str) -> Iterator[Floats]:
        """The reference line by each lane of a type, in the direction that has it on the right."""
        for source in self._sources.values():
            for section in (it for it in source.sections if it.junction is None):
                for lane in (it for it in section.lanes.values() if it.type == kind):
                    s = stations(section.start, section.end)
                    s = s[section.widths(s)[lane.id] > _NARROWEST_STRIP]
                    if len(s) > 1:
                        yield source.spine(s)[0][:: -1 if lane.id > 0 else 1]

    def crossings(self) -> Iterator[Crossing]:
        for source in self._sources.values():
            for record in source.element.iterfind("objects/object[@type='crosswalk']"):
                with self._repairs.leaving_out(source.element, 0.0, "a crosswalk"):
                    s, t = (attributes.number(record, it, 0.0) for it in "st")
                    points, tangents = source.spine(np.array([min(max(s, 0.0), source.length)]))
                    yield Crossing(rounded(points[0] + t * leftward(tangents[0]), 3))

    def problems(self) -> list[Problem]:
        places, problems = Places(self._sources), []
        for owner, s, message in self._repairs.notes.values():
            begun = [number for start, number in sorted(self._became[owner]) if start <= max(s, 0)]
            source = begun[-1] if begun else _NOT_IN_DOCUMENT
            point = rounded(places.of(owner, s), 4)
            problems.append(Problem(ProblemKind.REPAIRED, source, point, message))
        return problems

    def _lay(self, source: SourceRoad) -> None:
        for index, section in enumerate(source.sections):
            if is_road(section):
                part = f"the part from s={section.start:g} to {section.end:g}"
                with self._repairs.leaving_out(source.element, section.start, part):
                    road = section_as_road(source, index, self._speeds, self._repairs)
                    self._laid[source.id, index] = (road_id := next(self._ids)), road
                    self._became[source.element].append((section.start, road_id))

    def _meetings(self, ways: list[Way]) -> list[list[Way]]:
        """Ways grouped by the road ends or the junction that they share."""
        places: DisjointSet[Port | str] = DisjointSet()
        for way in ways:
            crossed: Iterable[Port | str] = self._topology.crossed_junctions(way.passage)
            for member in (way.origin.port, way.target.port, *crossed):
                places.add(member)
                places.merge(way.origin.port, member)
        groups = defaultdict(list)
        for way in ways:
            groups[places[way.origin.port]].append(way)
        return list(groups.values())

    def _junction(self, ways: list[Way]) -> Iterator[Command]:
        junction = next(self._ids)
        mouths = {it.port: it.node.point for way in ways for it in (way.origin, way.target)}
        arms = {port: arm for arm, port in enumerate(mouths)}
        owners = dict.fromkeys(
            filter(None, (self._topology.junction_of(it.passage) for it in ways))
        )
        records = [self._junctions[owner] for owner in owners if owner in self._junctions]
        connecting = {self._sources[piece.road] for way in ways for piece in way.passage.via}
        for element in (*records, *(road.element for road in connecting if road.junction)):
            self._became[element].append((0.0, junction))
        names = [*(it.get("name") for it in records), *(f"Junction {it}" for it in owners)]
        middle = rounded(np.mean(list(mouths.values()), axis=0), 4)
        yield AddJunction(Junction(middle, next(filter(None, names), "")), junction)
        # Where one section merely follows another, signals are those of some junction ahead.
        control, signs = (
            right_of_way(ways, records, self._signals, self._topology)
            if owners
            else ("priority", {})
        )
        for port, arm in arms.items():
            yield AttachRoad(port, junction, signs.get(port), arm)
        yield SetMovements(junction, tuple(way.movement(arms) for way in ways))
        if control != "signals":
            yield SetControl(junction, control)
        elif any(way.curve for way in ways):  # a light needs a connector to govern
            plan = next(self._ids)
            yield AddSignalPlan(signal_plan(junction, arms, ways, self._signals), plan)
            yield SetControl(junction, control, plan)
