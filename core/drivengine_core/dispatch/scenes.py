"""Where on the lanes a responder has to go. Places are kept by id, as slots do not last."""

import math
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes import coverage, places, routes, spatial
from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.graph import Graph, find_lane
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.places import Place, Position
from drivengine_core.lanes.plane import share_along
from drivengine_core.population.stretches import AHEAD, BEHIND
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import position_of
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import VehicleSpec, routing_class

ON_FOOT = 120.0  # m from its vehicle within which a crew can work
OUT_OF_THE_WAY = 1e4  # s of toll for a lane that no longer way leads to
_IN_SIGHT = 200.0  # m from a lane within which the police follow a suspect
_ROOM_BEHIND = 18.0  # m of lane, for the next responder to stop on
_ROOM_AHEAD = 15.0  # m, for traffic to get back into the lane
_APPROACH = 100.0  # m of road before a lane, on which a responder could be brought in
_MOST_OPTIONS = 6
_LADEN_PACE = 1.5  # m/s of a crew that carries its gear
_CLIMBING = 5.0  # m on the level that a metre of height is worth
_OFF_THE_KERB, _IN_THE_WAY = 8.0, 20.0  # s
_INTO_THE_TURN = 0.4  # of a connector, from where it is plain which one a suspect has taken
_BESIDE_ITS_LANE = 30.0  # m, for a responder that is parked or has been knocked off


class Post(NamedTuple):
    lane: int  # its id
    s: float


class Option(NamedTuple):
    toll: float  # s that it is worth driving to avoid this post
    post: Post


Options = tuple[Option, ...]  # the best first


def only(post: Post | None) -> Options:
    return () if post is None else (Option(0.0, post),)


def class_bit(spec: VehicleSpec) -> int:
    return 1 << routing_class(spec)


def options_at(world: World, position: Position, spec: VehicleSpec) -> Options:
    """The few best places to stop near a scene: at the kerb, and where traffic can get by."""
    graph, classes, (x, y, z) = world.graph, class_bit(spec), position
    kerb, found = LEFT if world.globals[0].left_hand else RIGHT, []
    slots = np.flatnonzero((graph.lanes["viable"] & classes != 0) & ~graph.lanes["is_connector"])
    within = np.array([(x, y, z, ON_FOOT, np.inf)], AREA)
    for slot in slots[coverage.lengths_within(graph, slots, within) > 0].tolist():
        lane, s = graph.lanes[slot], _stop_on(graph, slot, position, spec.length)
        east, north, up = np.subtract(places.pose_of(graph, slot, s)[0], position)
        is_passable = lane.oncoming != NONE or lane.change[1 - kerb] != NONE
        toll = math.hypot(east, north, _CLIMBING * up) / _LADEN_PACE
        toll += _OFF_THE_KERB if lane.change[kerb] != NONE else _IN_THE_WAY * (not is_passable)
        toll += _IN_THE_WAY * (lane.usable_to - lane.usable_from < 2 * _ROOM_BEHIND)
        toll += OUT_OF_THE_WAY * (not _has_approach(graph, slot, classes))
        found.append(Option(float(toll), Post(int(lane.id), s)))
    return tuple(sorted(found)[:_MOST_OPTIONS])


def _has_approach(graph: Graph, goal: int, classes: int) -> bool:
    open_lanes, seen = [(goal, 0.0)], {goal}
    while open_lanes:
        slot, metres = open_lanes.pop()
        lane = graph.lanes[slot]
        if metres + lane.length > _APPROACH or lane.is_entry:
            return True
        feeders = graph.links[lane.first_feeder : lane.first_feeder + lane.feeder_count].tolist()
        before = [(it, metres + float(lane.length)) for it in feeders]
        before += [(it, metres) for it in lane.change.tolist() if it != NONE]
        open_lanes += [
            it for it in before if it[0] not in seen and graph.lanes[it[0]].viable & classes
        ]
        seen.update(it for it, _ in before)
    return False


def _stop_on(graph: Graph, slot: int, position: Position, length: float) -> float:
    """Near the position, but clear of the junctions."""
    lane = graph.lanes[slot]
    points = graph.points[lane.first_point : lane.first_point + lane.point_count]
    s = share_along(points["x"], points["y"], *position[:2]) * lane.length
    first = lane.usable_from + BEHIND + _ROOM_BEHIND + length / 2
    last = max(lane.usable_to - AHEAD - _ROOM_AHEAD, (lane.usable_from + lane.usable_to) / 2)
    return float(min(max(s, first), last))


def place_of_suspect(
    graph: Graph, position: Position, heading: float | None, classes: int
) -> Place | None:
    """On the lane that it drives along, or else on the nearest."""
    if heading is not None and (
        place := places.lane_along(graph, position, heading, 15.0, classes)
    ):
        return place
    slot, s = spatial.nearest_lane(graph, position, _IN_SIGHT, classes)
    return None if slot == NONE else (slot, s)


def post_behind(graph: Graph, place: Place) -> Post:
    """Where a pursuer can go without guessing which way the suspect will turn."""
    slot, s = place
    lane = graph.lanes[slot]
    if lane.is_connector and s > _INTO_THE_TURN * lane.length:
        lane = graph.lanes[_beyond(graph, slot)]
        s = min(BEHIND + AHEAD, lane.length)
    elif lane.is_connector:
        lane = graph.lanes[lane.origin]
        s = max(lane.length - AHEAD, 0.0)
    return Post(int(lane.id), float(s))


def abreast(graph: Graph, slot: int, side: int) -> list[int]:
    """The lanes that lie to one side of a lane, the nearest first."""
    found = []
    while (slot := int(graph.lanes[slot].change[side])) != NONE:
        found.append(slot)
    return found


def place_of(graph: Graph, post: Post) -> Place | None:
    """None if its lane is gone."""
    slot = find_lane(graph, post.lane)
    return None if slot == NONE else (slot, min(post.s, float(graph.lanes[slot].length)))


def start_of(graph: Graph, car: Row) -> Place | None:
    """The first place at which a car could stop."""
    if car.place.lane == NONE:
        classes = 1 << int(car.spec.route_class)
        return places.lane_along(graph, position_of(car), car.motion.yaw, _BESIDE_ITS_LANE, classes)
    stop = car.place.s + max(car.motion.speed, 0.0) ** 2 / (2 * car.style.firm_braking)
    return int(car.place.lane), float(min(stop, graph.lanes[car.place.lane].length))


def best_option(world: World, start: Place | None, options: Options, classes: int) -> Option | None:
    """With the travel time added to its toll, as if there were no traffic. None if no way leads."""
    found = []
    for toll, post in options:
        if start is not None and (goal := place_of(world.graph, post)) is not None:
            count, seconds = routes.route(world.graph, world.router, start, goal, classes)
            found += [Option(toll + seconds, post)] if count else []
    return min(found, default=None)


def best_option_for(world: World, car: Row, options: Options) -> Option | None:
    return best_option(world, start_of(world.graph, car), options, 1 << int(car.spec.route_class))


def _beyond(graph: Graph, connector: int) -> int:
    return int(graph.links[graph.lanes[connector].first_link])
