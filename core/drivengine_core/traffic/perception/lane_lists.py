"""Each lane's cars as a linked list, in order of `s`."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.world import World


@helper
def neighbours_at(cars: Table, occupancy: Row, s: float) -> tuple[int, int]:
    """The cars of a lane just behind and just ahead of `s`."""
    behind, ahead = NONE, int(occupancy.rear_car)
    while ahead != NONE and cars[ahead].s <= s:
        behind, ahead = ahead, cars[ahead].ahead
    return behind, ahead


@helper
def link(cars: Table, occupancy: Row, car: Row) -> None:
    car.behind, car.ahead = neighbours_at(cars, occupancy, car.s)
    if car.behind == NONE:
        occupancy.rear_car = car.slot
    else:
        cars[car.behind].ahead = car.slot
    if car.ahead == NONE:
        occupancy.front_car = car.slot
    else:
        cars[car.ahead].behind = car.slot


@helper
def unlink(cars: Table, occupancy: Row, car: Row) -> None:
    if car.behind == NONE:
        occupancy.rear_car = car.ahead
    else:
        cars[car.behind].ahead = car.ahead
    if car.ahead == NONE:
        occupancy.front_car = car.behind
    else:
        cars[car.ahead].behind = car.behind
    car.ahead = car.behind = NONE


@helper
def follower_from(world: World, slot: int, nearest: int, s: float) -> tuple[int, float]:
    """`nearest`, or if NONE the next car to come onto the lane; and from its centre to `s`."""
    if nearest != NONE:
        return nearest, s - world.cars[nearest].s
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
        front = world.occupancy[graph.links[link_index]].front_car
        if front != NONE:
            if feeder.length - world.cars[front].s < least:
                nearest, least = front, feeder.length - world.cars[front].s
            continue
        for earlier in range(feeder.first_feeder, feeder.first_feeder + feeder.feeder_count):
            front = world.occupancy[graph.links[earlier]].front_car
            if front != NONE and world.cars[front].route[1] == graph.links[link_index]:
                before = graph.lanes[graph.links[earlier]].length - world.cars[front].s
                if feeder.length + before < least:
                    nearest, least = front, feeder.length + before
    return nearest, least


@helper
def leader_of(world: World, car: Row, reach: float) -> tuple[int, float]:
    """The next car along the route, or NONE if there is none near; and from centre to centre."""
    return leader_from(world, car, car.ahead, reach)


@helper
def leader_from(world: World, car: Row, nearest: int, reach: float) -> tuple[int, float]:
    """The same, if `nearest` were the next on the car's own lane."""
    start = -car.s
    for index in range(car.route_count):
        slot = car.route[index]
        leader = nearest if index == 0 else world.occupancy[slot].rear_car
        if leader != NONE and leader != car.slot:
            return leader, start + world.cars[leader].s
        start += world.graph.lanes[slot].length
        if start > reach:
            break
    return NONE, math.inf


@helper
def nearest_downstream(world: World, slot: int, reach: float) -> tuple[int, float]:
    """The first car beyond a lane, up to where it forks; and its centre's distance from the end."""
    lanes, start = world.graph.lanes, 0.0
    while lanes[slot].link_count == 1 and start < reach:
        slot = world.graph.links[lanes[slot].first_link]
        rear = world.occupancy[slot].rear_car
        if rear != NONE:
            return rear, start + world.cars[rear].s
        start += lanes[slot].length
    return NONE, math.inf
