"""Which lane a driver would rather be in: for its route, round an obstacle, or to overtake."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.road_ahead import sight, standoff
from drivengine_core.traffic.junctions.exits import queue_space
from drivengine_core.traffic.perception.lane_lists import neighbours_at
from drivengine_core.traffic.routing import wander
from drivengine_core.traffic.state.basics import (
    STANDING,
    cruise_on,
    may_drive,
    next_connector,
    nose_of,
    would_choose,
)
from drivengine_core.traffic.state.world import World

_REST = 6.0  # s after a change before the next one by choice
_WORTH_OVERTAKING = 2.0  # m/s
_NEAR_GOAL = 300.0  # m from its destination, within which a car makes no change by choice


@helper
def wanted_side(world: World, car: Row) -> tuple[int, bool]:
    """LEFT, RIGHT or NONE; and whether the change is needed, rather than by choice."""
    graph = world.graph
    lane, inner = graph.lanes[car.lane], RIGHT if world.common[0].left_hand else LEFT
    if car.obstacle_at - nose_of(car) < min(sight(car), lane.length - car.s):
        for side in (inner, 1 - inner):
            if (
                _is_open(graph, car, lane.change[side])
                and _prospect(world, car, lane.change[side]) >= 0
            ):
                return side, True
    elif car.obstacle_at < math.inf and _is_exit_closed(world, car, car.lane):
        for side in (inner, 1 - inner):
            target = lane.change[side]
            if _is_open(graph, car, target) and not _is_exit_closed(world, car, target):
                return side, True
    if is_on_wished_road(graph, car):
        side = car.wish_side
        return side if _is_open(graph, car, lane.change[side]) else NONE, car.wish_is_needed
    now = world.common[0].time
    is_ushered = now < car.ushered_until
    has_cause = is_ushered or (car.ahead != NONE and now >= car.makes_way_until)
    if now < car.changed_at + _REST or not has_cause or car.speed < 2.0:
        return NONE, False
    own = -_WORTH_OVERTAKING - 0.5 if is_ushered else _prospect(world, car, car.lane)
    for side in (1 - inner, inner) if is_ushered else (inner, 1 - inner):
        target = lane.change[side]
        is_better = (
            _is_open(graph, car, target) and _prospect(world, car, target) > own + _WORTH_OVERTAKING
        )
        is_better = is_better and would_choose(car, graph.lanes[target])
        if is_better and _keeps_route(graph, car, target):
            return side, False
    return NONE, False


@helper
def is_on_wished_road(graph: Graph, car: Row) -> bool:
    if car.wish_side == NONE:
        return False
    for index in range(car.wish_number - car.lanes_driven + 1):
        if graph.lanes[car.route[index]].is_connector:
            return False
    return True


@helper
def _is_open(graph: Graph, car: Row, slot: int) -> bool:
    return (
        slot != NONE
        and may_drive(car, graph.lanes[slot])
        and car.s > graph.lanes[slot].usable_from - 5
    )


@helper
def _has_obstacle(world: World, slot: int, s_from: float, s_to: float) -> bool:
    """Whether one stands in the middle of this part of a lane."""
    index = world.occupancy[slot].first_mark
    while index != NONE:
        mark = world.marks[index]
        is_there = mark.s_to > s_from and mark.s_from < s_to and mark.right < 1 and mark.left > -1
        if is_there and mark.is_obstacle and abs(mark.speed) < STANDING:
            return True
        index = mark.next
    return False


@helper
def _is_exit_closed(world: World, car: Row, slot: int) -> bool:
    """Whether a lane has no way, or an obstructed one, to where the car will leave the junction."""
    graph = world.graph
    if car.route_count < 2 or not graph.lanes[car.route[1]].is_connector:
        return False
    way = wander.way_to_arm(graph, car, slot, graph.lanes[car.route[1]].to_arm)
    if way == NONE or _has_obstacle(world, way, 0.0, math.inf):
        return True
    beyond = graph.links[graph.lanes[way].first_link]
    return _has_obstacle(world, beyond, 0.0, standoff(car) + 2 * queue_space(car))


@helper
def _prospect(world: World, car: Row, slot: int) -> float:
    """The speed that a lane promises over the next seconds; negative if an obstacle closes it."""
    if _has_obstacle(world, slot, car.s - car.length, car.s + 1.5 * sight(car)):
        return -1.0
    cruise = cruise_on(car, world.graph.lanes[slot])
    ahead = (
        car.ahead
        if slot == car.lane
        else neighbours_at(world.cars, world.occupancy[slot], car.s)[1]
    )
    if ahead == NONE:
        return cruise
    leader = world.cars[ahead]
    spare = leader.s - car.s - car.length - car.headway * car.speed
    return min(cruise, max(float(leader.speed + spare / 6.0), 0.0))


@helper
def _keeps_route(graph: Graph, car: Row, target: int) -> bool:
    """Whether another lane leads where the car is going, as far as it has planned."""
    if car.goal_number != NONE and car.goal_at - car.progress < _NEAR_GOAL:
        return False
    index = next_connector(graph, car)
    for _ in range(index - 1):
        if graph.lanes[target].link_count != 1:
            return False
        target = graph.links[graph.lanes[target].first_link]
    if index == car.route_count:
        return bool(
            graph.lanes[target].is_exit or wander.choose_from_lane(graph, car, target)[0] != NONE
        )
    return wander.way_to_arm(graph, car, target, graph.lanes[car.route[index]].to_arm) != NONE
