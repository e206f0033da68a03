"""Builds a road document from an OpenDRIVE file.

Each lane section outside a junction becomes a road. The connecting roads of a junction become
movements that bring their own curves.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import msgspec
import numpy as np
from lxml.etree import _Element as Element
from scipy.cluster.hierarchy import DisjointSet

from drivengine_core.errors import CommandError, MapError
from drivengine_core.formats.fitting import rounded, waypoints_through
from drivengine_core.formats.opendrive.roads import section_as_road, slot_key
from drivengine_core.formats.opendrive.signals import Signals
from drivengine_core.formats.opendrive.source import SourceRoad, fault, stations
from drivengine_core.formats.opendrive.topology import Passage, Topology
from drivengine_core.roads.commands import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    AttachRoad,
    Command,
    SetControl,
    SetDrivingSide,
    SetGeoreference,
    SetMovements,
    run_commands,
)
from drivengine_core.roads.document import (
    Junction,
    Movement,
    MovementFilter,
    Port,
    Road,
    RoadDocument,
    SignalPlan,
)
from drivengine_core.roads.timing import phases_in_turn

_GREEN = 10.0  # s for each controller: OpenDRIVE carries no timings


def read_opendrive(root: Element) -> RoadDocument:
    try:
        with np.errstate(all="ignore"):  # whatever overflows is refused by the limits below
            commands = list(_Reader(root).commands())
        checked = msgspec.convert(msgspec.to_builtins(commands), list[Command])
        return run_commands(RoadDocument(), checked)[0]
    except (msgspec.ValidationError, CommandError) as error:
        raise MapError(f"the OpenDRIVE file describes an impossible road: {error}") from None


def _checked(road: Road, source: SourceRoad) -> Road:
    """Refuses a road while it is still known which line of the file it came from."""
    try:
        AddRoad(msgspec.convert(msgspec.to_builtins(road), Road)).run(RoadDocument())
    except (msgspec.ValidationError, CommandError) as error:
        reason = str(error).replace("road 1 ", "it ")
        raise fault(source.element, f"describes an impossible road: {reason}") from None
    return road


class _Reader:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._sources: dict[str, SourceRoad] = {}
        for source in map(SourceRoad, root.findall("road")):
            if self._sources.setdefault(source.id, source) is not source:
                raise fault(source.element, f"repeats the id {source.id!r}")
        self._topology = Topology(self._sources, root.findall("junction"))
        self._signals = Signals(root, self._topology)
        self._junction_names = {it.get("id"): it.get("name") for it in root.findall("junction")}
        self._ids = count(1)
        self._road_ids: dict[tuple[str, int], int] = {}
        self._roads: dict[int, Road] = {}

    def commands(self) -> Iterator[Command]:
        left_hand = sum(source.left_hand for source in self._sources.values())
        yield SetDrivingSide("left" if 2 * left_hand > len(self._sources) else "right")
        yield SetGeoreference(self._root.findtext("header/geoReference", "").strip() or None)
        for source in self._sources.values():
            for index, section in enumerate(source.sections):
                if self._topology.is_road(source.id, index):
                    road_id = self._road_ids[source.id, index] = next(self._ids)
                    self._roads[road_id] = _checked(section_as_road(source, section), source)
                    yield AddRoad(self._roads[road_id], road_id)
        if not self._roads:
            raise MapError("the OpenDRIVE file has no roads")
        for passages in self._meetings():
            yield from self._junction(passages)

    def _ports(self, passage: Passage) -> tuple[Port, Port]:
        origin, _, target = passage
        return (
            Port(self._road_ids[origin[:2]], self._topology.leaving_end(origin)),
            Port(self._road_ids[target[:2]], self._topology.entering_end(target)),
        )

    def _source_junction(self, passage: Passage) -> str | None:
        owners = (self._sources[piece.road].junction for piece in passage.via)
        return next((owner for owner in owners if owner != "-1"), None)

    def _meetings(self) -> list[list[Passage]]:
        """Passages grouped by the road ends or the junction that they share."""
        passages = list(self._topology.passages())
        places: DisjointSet[Port | str] = DisjointSet()
        for passage in passages:
            origin, target = self._ports(passage)
            for member in (origin, target, self._source_junction(passage) or origin):
                places.add(member)
                places.merge(origin, member)
        groups = defaultdict(list)
        for passage in passages:
            groups[places[self._ports(passage)[0]]].append(passage)
        return list(groups.values())

    def _junction(self, passages: list[Passage]) -> Iterator[Command]:
        junction = next(self._ids)
        ports = dict.fromkeys(port for passage in passages for port in self._ports(passage))
        arms = {port: arm for arm, port in enumerate(ports)}
        mouths = [self._roads[it.road].nodes[0 if it.end == "start" else -1].point for it in ports]
        source = next(filter(None, map(self._source_junction, passages)), None)
        name = "" if source is None else self._junction_names.get(source) or f"Junction {source}"
        yield AddJunction(Junction(rounded(np.mean(mouths, axis=0), 4), name), junction)
        crossing = [passage for passage in passages if self._source_junction(passage)]
        signs = {self._ports(it)[0]: sign for it in crossing if (sign := self._signals.sign(it))}
        for port, arm in arms.items():
            yield AttachRoad(port, junction, signs.get(port), arm)
        movements = {passage: self._movement(passage, arms) for passage in passages}
        yield SetMovements(junction, tuple(movements.values()))
        if any(map(self._signals.has_light, crossing)):
            yield from self._signal_plan(junction, movements)

    def _movement(self, passage: Passage, arms: dict[Port, int]) -> Movement:
        stretches = []
        for piece in passage.via:
            source = self._sources[piece.road]
            section = source.sections[piece.section]
            centre = source.lane_centre(section, piece.lane, stations(section))
            stretches.append(centre if source.runs_forward(piece.lane) else centre[::-1])
        origin, target = self._ports(passage)
        return Movement(
            arms[origin],
            slot_key(passage.origin.lane),
            arms[target],
            slot_key(passage.target.lane),
            waypoints_through(np.concatenate(stretches)) if stretches else None,
        )

    def _signal_plan(self, junction: int, movements: dict[Passage, Movement]) -> Iterator[Command]:
        """One phase for each controller, and one for each arm whose lights have none."""
        controllers = {passage: self._signals.controller(passage) for passage in movements}
        if not any(controllers.values()):
            yield SetControl(junction, "signals")
            return
        of_arm = {movements[it].from_arm: owner for it, owner in controllers.items() if owner}
        groups = defaultdict(list)
        for passage, way in movements.items():
            owner = controllers[passage] or of_arm.get(way.from_arm) or f"arm {way.from_arm}"
            groups[owner].append(
                MovementFilter(junction, way.from_arm, way.from_slot, way.to_arm, way.to_slot)
            )
        fastest = max(
            slot.speed_limit or 0.0
            for passage in movements
            for section in [self._roads[self._ports(passage)[0].road].nodes[0].section]
            for slot in section.left + section.right
        )
        plan = SignalPlan(
            tuple(map(tuple, groups.values())), phases_in_turn([_GREEN] * len(groups), fastest)
        )
        plan_id = next(self._ids)
        yield AddSignalPlan(plan, plan_id)
        yield SetControl(junction, "signals", plan_id)
