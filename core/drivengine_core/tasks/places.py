"""Which place on the lanes stands for a waypoint, and where a car can pull over."""

import math
from collections.abc import Sequence
from itertools import pairwise

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.graph import Graph, find_lane
from drivengine_core.lanes.layouts import LEFT, RIGHT, SHORTEST_LONG_CHANGE
from drivengine_core.lanes.places import (
    Place,
    Position,
    abreast,
    lane_against,
    lane_along,
    pose_of,
    straight_on,
)
from drivengine_core.lanes.routes import route
from drivengine_core.lanes.spatial import nearest_lane
from drivengine_core.records import NONE, Row
from drivengine_core.tasks.orders import Waypoint
from drivengine_core.traffic.state.facts import class_bit, position_of, route_count, route_lane
from drivengine_core.traffic.state.world import World
from drivengine_kernels import portable

REACH = 200.0  # m from a point to its lane

_ACROSS_THE_ROAD = 12.0  # m
_BESIDE_ITS_LANE = 30.0  # m
_BEFORE_THE_LINE = 8.0  # m, for a car that stops by a junction
_JUST_BEHIND = 10.0  # m
_PULLS_OVER_IN = 2.3, 25.0  # m/s², and m on top
_CLEAR_OF_JUNCTIONS = 12.0  # m
_MOST_LANES = 30  # that are looked along for a kerb


def start_of(graph: Graph, car: Row) -> Place | None:
    if car.place.lane != NONE:
        return int(car.place.lane), float(max(car.place.s, 0.0))
    classes = class_bit(car)
    return lane_along(graph, position_of(car), car.motion.yaw, _BESIDE_ITS_LANE, classes)


def place_for(
    world: World, car: Row, point: Position, start: Place | None, stops: bool
) -> Place | None:
    """On the nearest road, in whichever of its lanes is quickest to get to from `start`."""
    graph, classes = world.graph, class_bit(car)
    slot, s = nearest_lane(graph, point, REACH, classes)
    if slot == NONE:
        return None
    lane = graph.lanes[slot]
    if lane.is_connector:
        found = _round_junction(graph, lane, point, classes, _BEFORE_THE_LINE * stops)
    else:
        found = _across_road(graph, (slot, s), classes, only_kerbs=stops)

    def seconds_to(place: Place) -> float:
        if start is None or (
            start[0] == place[0] and start[1] - _JUST_BEHIND < place[1] < start[1]
        ):
            return 0.0
        count, seconds = route(graph, world.router, start, place, classes)
        return seconds if count else math.inf

    return min(found, key=seconds_to)


def _across_road(graph: Graph, place: Place, classes: int, *, only_kerbs: bool) -> list[Place]:
    position = pose_of(graph, *place)[0]
    against = lane_against(graph, place, classes)
    is_near = against and portable.dist(pose_of(graph, *against)[0], position) < _ACROSS_THE_ROAD
    sides = [place, against] if against and is_near else [place]
    return [
        (beside, min(s, float(graph.lanes[beside].length)))
        for slot, s in sides
        for beside in (
            [slot]
            if only_kerbs
            else [slot, *abreast(graph, slot, LEFT), *abreast(graph, slot, RIGHT)]
        )
        if graph.lanes[beside].viable & classes
    ]


def _round_junction(
    graph: Graph, connector: Row, point: Position, classes: int, back: float
) -> list[Place]:
    """The ends of the lanes that lead into it, unless it is so large that they lie far off."""
    lanes = graph.lanes
    own = (
        (lanes["source"] == connector.source)
        & lanes["is_connector"]
        & (lanes["viable"] & classes != 0)
    )
    origins = sorted(set(lanes["origin"][own].tolist()), key=lanes["id"].__getitem__)
    ends = [(it, float(max(lanes[it].usable_to - back, lanes[it].length / 2))) for it in origins]
    distances = [portable.dist(pose_of(graph, *it)[0], point) for it in ends]
    return [
        it
        for it, far in zip(ends, distances, strict=True)
        if far < min(distances) + 2 * _ACROSS_THE_ROAD
    ]


def kerb_ahead(world: World, car: Row) -> Place | None:
    """The first place on its way at which it can stop in comfort, clear of the junctions."""
    graph, classes = world.graph, class_bit(car)
    if (start := start_of(graph, car)) is None:
        return None
    speed, kerb = max(float(car.motion.speed), 0.0), LEFT if world.globals[0].left_hand else RIGHT
    slot, s = start[0], start[1] + speed * speed / (2 * _PULLS_OVER_IN[0]) + _PULLS_OVER_IN[1]
    for index in range(1, _MOST_LANES):
        lane = graph.lanes[slot]
        beside = [it for it in abreast(graph, slot, kerb) if graph.lanes[it].viable & classes]
        outer = graph.lanes[[slot, *beside][-1]]
        first = outer.usable_from + _CLEAR_OF_JUNCTIONS + car.spec.length
        place = max(s, first) + SHORTEST_LONG_CHANGE * len(beside)
        if (
            not lane.is_connector
            and place < outer.usable_to - _CLEAR_OF_JUNCTIONS - car.spec.length / 2
        ):
            return [slot, *beside][-1], float(place)
        s -= lane.length
        slot = (
            route_lane(car, index)
            if index < route_count(car)
            else straight_on(graph, slot, classes)
        )
        if slot == NONE:
            break
    return None


def waypoints_along(
    graph: Graph, lanes: Sequence[int], end: float | None, *, loops: bool
) -> list[Waypoint]:
    """One for each lane. Those that are loaded have to lead into one another."""
    slots = [find_lane(graph, it) for it in lanes]
    joined = [*zip(lanes, slots, strict=True), *([(lanes[0], slots[0])] * loops)]
    for (one, before), (other, after) in pairwise(joined):
        if NONE not in (before, after) and before != after:
            lane = graph.lanes[before]
            if after not in (
                *graph.links[lane.first_link : lane.first_link + lane.link_count],
                *lane.change,
            ):
                raise ArgumentError(
                    f"lane {one} neither leads into lane {other} nor lies beside it"
                )
    return [Waypoint(lane=it) for it in lanes[:-1]] + [
        Waypoint(lane=lanes[-1], s=0.0 if loops else math.inf if end is None else end)
    ]
