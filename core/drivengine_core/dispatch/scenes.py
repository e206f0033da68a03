"""Where on the lanes a responder has to go. Places are kept by id, as slots do not last."""

import math
from typing import NamedTuple

from drivengine_core.lanes import places, routes, spatial
from drivengine_core.lanes.graph import Graph, find_lane
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.places import Place, Position
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state import World
from drivengine_core.traffic.stretches import AHEAD, BEHIND
from drivengine_core.vehicles import VehicleSpec, routing_class

ON_FOOT = 60.0  # m from a lane within which a crew can work
IN_SIGHT = 200.0  # m from a lane within which the police follow a suspect
_ROOM_BEHIND = 18.0  # m of lane, for the next responder to stop on
_INTO_THE_TURN = 0.4  # of a connector, from where it is plain which one a suspect has taken
_BESIDE_ITS_LANE = 30.0  # m, for a responder that is parked or has been knocked off


class Post(NamedTuple):
    lane: int  # its id
    s: float


def class_bit(spec: VehicleSpec) -> int:
    return 1 << routing_class(spec)


def post_at(world: World, position: Position, spec: VehicleSpec) -> Post | None:
    """At the kerb near a scene, and clear of the junctions."""
    graph, classes = world.graph, class_bit(spec)
    slot, s = spatial.nearest_lane(graph, position, ON_FOOT, classes)
    if slot == NONE:
        return None
    if graph.lanes[slot].is_connector:
        slot, s = _beyond(graph, slot), 0.0
    for beside in abreast(graph, slot, LEFT if world.common[0].left_hand else RIGHT):
        lane = graph.lanes[beside]
        if lane.viable & classes and lane.usable_from < s < lane.usable_to:
            slot = beside
    lane = graph.lanes[slot]
    first = lane.usable_from + BEHIND + _ROOM_BEHIND + spec.length / 2
    last = lane.usable_to - AHEAD - spec.length / 2
    middle = (lane.usable_from + lane.usable_to) / 2
    return Post(int(lane.id), float(min(max(s, first), max(last, middle))))


def place_of_suspect(
    graph: Graph, position: Position, heading: float | None, classes: int
) -> Place | None:
    """On the lane that it drives along, or else on the nearest."""
    if heading is not None and (
        place := places.lane_along(graph, position, heading, 15.0, classes)
    ):
        return place
    slot, s = spatial.nearest_lane(graph, position, IN_SIGHT, classes)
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


def position_of(car: Row) -> Position:
    return float(car.x), float(car.y), float(car.z)


def time_for(world: World, car: Row, post: Post) -> float:
    """The `travel_time` of a car from where it is."""
    classes, start = 1 << int(car.route_class), (int(car.lane), float(car.s))
    if car.lane != NONE:
        return travel_time(world, start, post, classes)
    near = places.lane_along(world.graph, position_of(car), car.yaw, _BESIDE_ITS_LANE, classes)
    return travel_time(world, near, post, classes)


def travel_time(world: World, start: Place | None, post: Post, classes: int) -> float:
    """With no traffic and no lights. Infinite if there is no way."""
    if start is None or (goal := place_of(world.graph, post)) is None:
        return math.inf
    count, seconds = routes.route(world.graph, world.router, start, goal, classes)
    return seconds if count else math.inf


def _beyond(graph: Graph, connector: int) -> int:
    return int(graph.links[graph.lanes[connector].first_link])
