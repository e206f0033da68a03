"""Builds a road document from a SUMO net, as it stands and before any mending.

An edge and its opposite become a road, and connections become movements with their own curves.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.errors import MapError
from drivengine_core.formats.attributes import refusal
from drivengine_core.formats.georeference import with_false_origin
from drivengine_core.formats.sumo.levels import CLEARANCE, separate_levels
from drivengine_core.formats.sumo.programs import read_program
from drivengine_core.formats.sumo.source import Lane, Link, Net, Place
from drivengine_core.formats.sumo.streets import Street, street_as_road, streets_of
from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.records import Floats
from drivengine_core.repair.bans import Ban
from drivengine_core.repair.passes import Reading
from drivengine_core.repair.wayside import Wayside
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    MOST_STOPS,
    Arm,
    BusLine,
    Control,
    Crossing,
    Curve,
    Junction,
    Movement,
    MovementFilter,
    Port,
    RoadDocument,
    RoadEnd,
    Sign,
    label,
)
from drivengine_core.roads.timing import plan_showing

_CONTROLS: dict[str, Control] = {
    "right_before_left": "priority_to_the_right",
    "left_before_right": "priority_to_the_right",
    "allway_stop": "all_way_stop",
    "zipper": "zipper",
    "rail_crossing": "rail_crossing",
}
_SIGNS: dict[str, Sign] = {"m": "give_way", "s": "stop"}  # by a connection's state
_SHORTEST_CURVE = 0.25  # m


def read_sumo(root: Element, progress: Progress) -> Reading:
    net = Net(root)
    if not net.edges:
        raise MapError("the SUMO net has no edge that a car, van, bus or truck may use")
    progress(0.3)
    streets = list(streets_of(net))
    progress(0.55)
    crossings = separate_levels(streets)
    reader = _Reader(root, net, streets, portion(progress, 0.7, 0.85))
    for place in tracked(net.places.values(), portion(progress, 0.85, 1.0)):
        reader.add_junction(place)
    reader.add_plans()
    repairs = []
    for upper, lower, point in crossings:
        if upper.edge.layer == lower.edge.layer:
            what = f"{reader.label(upper)}: it crosses {reader.label(lower)} with no junction"
            what += f", so it was lifted {CLEARANCE} m above that"
            road = reader.road_ids[upper]
            repairs.append(Problem(ProblemKind.REPAIRED, road, curves.triple(point), what))
    lines = (
        BusLine(name[:200] or "?", tuple(map(curves.triple, it[:MOST_STOPS])))
        for name, it in net.bus_lines.items()
    )
    wayside = Wayside(
        tuple(_crossings_of(net)),
        tuple(it for it in net.parking if len(it) > 1),
        tuple(it for it in net.cycle_lanes if len(it) > 1),
        tuple(it for it in lines if len(it.stops) > 1),
    )
    bans = tuple(reader.bans(net))
    return Reading(reader.document, repairs, has_meshes=False, bans=bans, wayside=wayside)


def _crossings_of(net: Net) -> Iterator[Crossing]:
    """Twice each, as its two halves may lie on two carriageways."""
    for edge, shape in net.crossings.items():
        for share in (0.25, 0.75):
            point = curves.triple(shape[0] + share * (shape[-1] - shape[0]))
            yield Crossing(point, "zebra" if edge in net.zebras else "unmarked")


class _Reader:
    def __init__(self, root: Element, net: Net, streets: list[Street], progress: Progress) -> None:
        self.document = RoadDocument("left" if net.left_hand else "right", _georeference(root))
        self._ids = count(1)
        self.road_ids = {street: next(self._ids) for street in streets}
        for street, number in tracked(self.road_ids.items(), progress):
            self.document.roads[number] = street_as_road(street)
        self._homes = {it.lane: (street, it) for street in streets for it in street.strips}
        self._programs = {it.get("id"): read_program(it) for it in root.iterfind("tlLogic")}
        self._plan_ids: dict[str, int] = defaultdict(lambda: next(self._ids))
        self._colours: dict[str, dict[MovementFilter, str]] = defaultdict(dict)

    def label(self, street: Street) -> str:
        number = self.road_ids[street]
        return label("road", number, self.document.roads[number].name)

    def add_junction(self, place: Place) -> None:
        links = [link for link in place.links if self._is_driven(link)]
        if not links:
            return
        number = next(self._ids)
        ends = {it: (self._port(it.origin, True), self._port(it.target, False)) for it in links}
        ports = list(dict.fromkeys(port for pair in ends.values() for port in pair))
        ways = {link: (ports.index(one), ports.index(other)) for link, (one, other) in ends.items()}
        programs = (link.light[0] for link in links if link.light)
        program = next((name for name in programs if name in self._programs), None)
        control: Control = "signals" if program else _CONTROLS.get(place.type, "priority")
        arms = []
        for arm, port in enumerate(ports):
            sign = (
                _sign([it for it in links if ways[it][0] == arm]) if control == "priority" else None
            )
            arms.append(Arm.at(arm, self.document.roads[port.road], port, sign))
        movements = tuple(self._movement(link, ways, control) for link in links)
        if program:
            for link, way in zip(links, movements, strict=True):
                shown = self._programs[program].colours(link.light[1] if link.light else None)
                self._colours[program][MovementFilter.of(number, way)] = shown
        point = np.append(place.point[:2], np.mean([arm.point[2] for arm in arms]))
        plan = self._plan_ids[program] if program else None
        self.document.junctions[number] = Junction(
            curves.triple(point.round(3)), place.id, control, tuple(arms), movements, plan
        )

    def add_plans(self) -> None:
        for name, number in self._plan_ids.items():
            program = self._programs[name]
            plan = plan_showing(self._colours[name], program.phases, program.offset)
            self.document.signal_plans[number] = plan
        self.document.next_id = next(self._ids)

    def bans(self, net: Net) -> Iterator[Ban]:
        lanes = {edge.id: edge.lanes[0] for edge in net.edges}
        for edges, classes in net.banned_routes:
            if len(edges) > 2 and all(it in lanes for it in edges):
                yield Ban(tuple(self._port(lanes[it], True) for it in edges), classes)

    def _is_driven(self, link: Link) -> bool:
        lanes = link.origin, link.target, *link.via
        shared = set.intersection(*(set(lane.classes) for lane in lanes))
        return bool(shared) and link.origin in self._homes and link.target in self._homes

    def _port(self, lane: Lane, is_arriving: bool) -> Port:
        street, strip = self._homes[lane]
        end: RoadEnd = "end" if (strip.slot.direction == "forward") == is_arriving else "start"
        return Port(self.road_ids[street], end)

    def _movement(
        self, link: Link, ways: dict[Link, tuple[int, int]], control: Control
    ) -> Movement:
        (from_arm, to_arm), allowed = ways[link], [set(lane.classes) for lane in link.via]
        classes = tuple(it for it in link.origin.classes if all(it in own for own in allowed))
        earlier = {ways[other] for other in link.gives_way_to if other in ways} - {ways[link]}
        return Movement(
            from_arm,
            self._homes[link.origin][1].slot.key,
            to_arm,
            self._homes[link.target][1].slot.key,
            self._curve(link) if link.via else None,
            classes=None if classes == link.origin.classes else classes,
            gives_way_to=None if control in ("all_way_stop", "zipper") else tuple(sorted(earlier)),
        )

    def _curve(self, link: Link) -> Curve | None:
        before, lift = self._stub(link.origin, True)
        after, last_lift = self._stub(link.target, False)
        shapes = [before, *(lane.shape for lane in link.via), after]
        points = curves.without_repeats(np.concatenate(shapes))
        along = curves.distances_along(points)
        if along[-1] < _SHORTEST_CURVE:
            return None
        points[:, 2] += lift + along / along[-1] * (last_lift - lift)
        return curves.polyline(points)

    def _stub(self, lane: Lane, is_arriving: bool) -> tuple[Floats, float]:
        """The part of a lane that lies beyond its road's end, and how far that end was lifted."""
        street, strip = self._homes[lane]
        index = -1 if self._port(lane, is_arriving).end == "end" else 0
        part = (strip.before, strip.after)[index]
        lift = float(street.spine[index, 2] - strip.shape[index, 2])
        return part if strip.slot.direction == "forward" else part[::-1], lift


def _sign(links: list[Link]) -> Sign | None:
    """For an arm, if none of its connections has the right of way."""
    signs = {_SIGNS.get(link.state) for link in links}
    return None if None in signs or not signs else "stop" if "stop" in signs else "give_way"


def _georeference(root: Element) -> str | None:
    """The net's projection, with the offset that netconvert has added to every coordinate."""
    location = root.find("location")
    if location is None or not (projection := location.get("projParameter", "")).startswith("+"):
        return None
    try:
        east, north = map(float, location.get("netOffset", "0,0").split(",")[:2])
        return with_false_origin(projection, east, north)
    except ValueError:
        raise refusal(location, "has a projection or an offset that cannot be read") from None
