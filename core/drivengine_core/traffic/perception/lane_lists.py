"""Each lane's cars as a linked list, in order of `s`."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import route_count, route_lane
from drivengine_core.traffic.state.world import World


@helper
def neighbours_at(world: World, lane: int, s: float) -> tuple[int, int]:
    """The cars of a lane just behind and just ahead of `s`."""
    behind, ahead = NONE, int(world.lane_heads[lane].rear_car)
    while ahead != NONE and world.cars[ahead].place.s <= s:
        behind, ahead = ahead, world.cars[ahead].place.ahead
    return behind, ahead


@helper
def link(world: World, car: Row) -> None:
    place, heads = car.place, world.lane_heads[car.place.lane]
    place.listed_lane = place.lane
    place.behind, place.ahead = neighbours_at(world, place.lane, place.s)
    if place.behind == NONE:
        heads.rear_car = car.slot
    else:
        world.cars[place.behind].place.ahead = car.slot
    if place.ahead == NONE:
        heads.front_car = car.slot
    else:
        world.cars[place.ahead].place.behind = car.slot


@helper
def unlink(world: World, car: Row) -> None:
    place, heads = car.place, world.lane_heads[car.place.listed_lane]
    if place.behind == NONE:
        heads.rear_car = place.ahead
    else:
        world.cars[place.behind].place.ahead = place.ahead
    if place.ahead == NONE:
        heads.front_car = place.behind
    else:
        world.cars[place.ahead].place.behind = place.behind
    place.ahead = place.behind = place.listed_lane = NONE


@helper
def is_misfiled(world: World, car: Row) -> bool:
    """Whether it has driven onto another lane, or past the car ahead."""
    place = car.place
    if place.lane != place.listed_lane:
        return True
    if place.ahead == NONE:
        return False
    ahead = world.cars[place.ahead].place
    return bool(ahead.s < place.s and ahead.lane == place.lane)


@helper
def follower_from(world: World, slot: int, nearest: int, s: float) -> tuple[int, float]:
    """`nearest`, or if NONE the next car to come onto the lane; and from its centre to `s`."""
    if nearest != NONE:
        return nearest, s - world.cars[nearest].place.s
    follower, distance = _nearest_upstream(world, slot)
    return follower, distance + s


@helper
def _nearest_upstream(world: World, slot: int) -> tuple[int, float]:
    """The car nearest to a lane's start on the two lanes before it, and its centre's distance."""
    graph = world.graph
    nearest, least = NONE, math.inf
    lane = graph.lanes[slot]
    for link_index in range(lane.first_feeder, lane.first_feeder + lane.feeder_count):
        feeder = graph.lanes[graph.links[link_index]]
        front = world.lane_heads[graph.links[link_index]].front_car
        if front != NONE:
            if feeder.length - world.cars[front].place.s < least:
                nearest, least = front, feeder.length - world.cars[front].place.s
            continue
        for earlier in range(feeder.first_feeder, feeder.first_feeder + feeder.feeder_count):
            front = world.lane_heads[graph.links[earlier]].front_car
            if front != NONE and world.cars[front].shown.next_lane == graph.links[link_index]:
                before = graph.lanes[graph.links[earlier]].length - world.cars[front].place.s
                if feeder.length + before < least:
                    nearest, least = front, feeder.length + before
    return nearest, least


@helper
def leader_of(world: World, car: Row, reach: float) -> tuple[int, float]:
    """The next car along the route, or NONE if there is none near; and from centre to centre."""
    return leader_from(world, car, car.place.ahead, reach)


@helper
def leader_from(world: World, car: Row, nearest: int, reach: float) -> tuple[int, float]:
    """The same, if `nearest` were the next on the car's own lane."""
    start = -car.place.s
    for index in range(route_count(car)):
        slot = route_lane(car, index)
        leader = nearest if index == 0 else world.lane_heads[slot].rear_car
        if leader != NONE and leader != car.slot:
            return leader, start + world.cars[leader].place.s
        start += world.graph.lanes[slot].length
        if start > reach:
            break
    return NONE, math.inf


@helper
def first_car_from(world: World, slot: int, reach: float) -> tuple[int, float]:
    """On a lane or beyond it, up to where it forks; and its centre's distance from the start."""
    lanes, start = world.graph.lanes, 0.0
    while start < reach:
        rear = world.lane_heads[slot].rear_car
        if rear != NONE:
            return rear, start + world.cars[rear].place.s
        if lanes[slot].link_count != 1:
            break
        start, slot = start + lanes[slot].length, world.graph.links[lanes[slot].first_link]
    return NONE, math.inf
