"""Plans a car's route a little way ahead, towards its destination or at random.

The route can always be driven as it stands. A lane change is only a wish beside it, so that one
that is missed means another route and never a stop.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.routes import find_route
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.road_ahead import standoff
from drivengine_core.traffic.junctions.membership import leave_from, passage_slot
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.locate import lift_off_lanes
from drivengine_core.traffic.routing import wander
from drivengine_core.traffic.state.basics import (
    STANDING,
    may_drive,
    nose_of,
    report,
    shortest_shift,
    would_choose,
)
from drivengine_core.traffic.state.car import ROUTE_LANES, Reason
from drivengine_core.traffic.state.structs import Clearance, EventKind
from drivengine_core.traffic.state.world import World

_ARRIVED_WITHIN = 1.0  # m
_LONGEST_WAIT = 40.0  # s for a gap, before a car takes an avoided lane after all


@helper
def append_lane(graph: Graph, car: Row, slot: int) -> None:
    car.route[car.route_count] = slot
    car.route_count += 1
    car.route_end += graph.lanes[slot].length


@helper
def cut_route(world: World, car: Row, last: int) -> None:
    """Forget the route, and the junctions, beyond this index."""
    leave_from(world.passages, world.occupancy, car, last + 1)
    while car.route_count > last + 1:
        car.route_count -= 1
        car.route_end -= world.graph.lanes[car.route[car.route_count]].length
        car.route[car.route_count] = NONE
    car.wish_side = car.wish_number = car.goal_number = NONE


@helper
def last_committed(world: World, car: Row) -> int:
    """The index of the route up to which the car is cleared, and has to keep to it."""
    last = 0
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        if passage.clearance != Clearance.NOT_YET:
            last = max(last, passage.route_number - car.lanes_driven + 1)
    return min(last, int(car.route_count) - 1)


@helper
def _wish(graph: Graph, car: Row, side: int, arm: int, is_needed: bool) -> None:
    """Wish to have changed lanes by the end of the route as it stands."""
    last = graph.lanes[car.route[car.route_count - 1]]
    car.wish_side, car.wanted_arm, car.wish_is_needed = side, arm, is_needed
    car.wish_number = car.lanes_driven + car.route_count - 1
    car.wish_by = car.route_end - last.length + last.usable_to


@helper
def _head_for_goal(world: World, car: Row) -> None:
    """Append the quickest way on, as far as its first lane change."""
    graph, path = world.graph, world.router.path
    last = car.route[car.route_count - 1]
    lane_start = car.route_end - graph.lanes[last].length
    earliest = car.progress + (
        car.speed**2 / (2 * longitudinal.FIRM_BRAKING) if car.stops_at_goal else 0.0
    )
    s = min(max(earliest - lane_start, 0.0), graph.lanes[last].length)
    goal = int(car.goal_lane), float(car.goal_s)
    count = find_route(graph, world.router, (int(last), s), goal, 1 << car.route_class)[0]
    if count == 0:
        car.goal_lane = NONE
        report(world, car, EventKind.NO_ROUTE)
        return
    for place in range(1, count):
        for side in (LEFT, RIGHT):
            if graph.lanes[path[place - 1]].change[side] == path[place]:
                _wish(graph, car, side, NONE, True)
                if place == count - 1:
                    car.wish_by = car.route_end - graph.lanes[path[place - 1]].length + car.goal_s
                return
        if car.route_count == ROUTE_LANES:
            return
        append_lane(graph, car, path[place])
    car.goal_number = car.lanes_driven + car.route_count - 1
    car.goal_at = car.route_end - graph.lanes[car.goal_lane].length + car.goal_s


@helper
def _wander_on(world: World, car: Row, last: int) -> int:
    """The next lane, or NONE where this one ends or has to be left."""
    graph = world.graph
    own = wander.choose_from_lane(graph, car, last)[0]
    is_decided = car.wish_number == car.lanes_driven + car.route_count - 1
    side, car.changes_due = NONE, 0
    if own == NONE or not would_choose(car, graph.lanes[own]):
        side, changes = _way_out(graph, car, last, own != NONE)
        if own != NONE and (side == NONE or not _can_wait_for_gap(world, car, last, changes)):
            return own
        own, car.changes_due = NONE, changes
    if car.wish_side != NONE or graph.lanes[last].is_exit:
        return own
    if own == NONE:
        _wish(graph, car, side, NONE, True)
        car.wish_by -= (car.changes_due - 1) * shortest_shift(car)
    elif graph.lanes[own].is_connector and car.goal_lane == NONE:
        arm = car.wanted_arm
        if not is_decided or arm == NONE:
            arm = graph.lanes[wander.choose_from_road(graph, car, last)].to_arm
        if wander.way_to_arm(graph, car, last, arm) != NONE:
            return wander.way_to_arm(graph, car, last, arm)
        for side in (LEFT, RIGHT):
            beside = graph.lanes[last].change[side]
            while beside != NONE and wander.way_to_arm(graph, car, beside, arm) == NONE:
                beside = graph.lanes[beside].change[side]
            if beside != NONE:
                _wish(graph, car, side, arm, False)
    return own


@helper
def _can_wait_for_gap(world: World, car: Row, last: int, changes: int) -> bool:
    """Whether the car can still stop with enough of its last lane left to change lanes in."""
    lane, needed = world.graph.lanes[last], changes * shortest_shift(car)
    left = lane.usable_to - lane.usable_from - car.length
    stopping = car.speed**2 / (2 * longitudinal.FIRM_BRAKING)
    can_stop = car.route_end - nose_of(car) - stopping > needed
    return bool(
        left > needed and can_stop and world.common[0].time - car.still_since < _LONGEST_WAIT
    )


@helper
def _way_out(graph: Graph, car: Row, slot: int, is_choosy: bool) -> tuple[int, int]:
    """The side of the nearest lane that leads on, and how many changes it takes.

    A choosy car counts no way on that it avoids.
    """
    best, fewest = NONE, 0
    for side in (LEFT, RIGHT):
        beside, changes = graph.lanes[slot].change[side], 1
        while beside != NONE and may_drive(car, graph.lanes[beside]):
            onward = beside
            if not graph.lanes[beside].is_exit:
                onward = wander.choose_from_lane(graph, car, beside)[0]
            if onward != NONE and (
                not is_choosy
                or (
                    would_choose(car, graph.lanes[beside])
                    and would_choose(car, graph.lanes[onward])
                )
            ):
                if best == NONE or changes < fewest:
                    best, fewest = side, changes
                break
            beside, changes = graph.lanes[beside].change[side], changes + 1
    return best, fewest


@helper
def plan_route(world: World, car: Row, horizon: float) -> None:
    """Plan at least `horizon` ahead, and never only as far as a connector."""
    graph = world.graph
    if car.wish_side != NONE and car.lanes_driven > car.wish_number:
        car.wish_side, car.has_new_goal = NONE, car.goal_lane != NONE
        world.common[0].reroutes += car.has_new_goal
    if car.has_new_goal:
        cut_route(world, car, last_committed(world, car))
    needs_search = car.has_new_goal
    car.has_new_goal = False
    while car.route_count < ROUTE_LANES:
        last = car.route[car.route_count - 1]
        is_far_enough = (
            car.route_end > car.progress + horizon and not graph.lanes[last].is_connector
        )
        if (is_far_enough and not needs_search) or ends_at_goal(car):
            break
        needs_search = False
        if car.goal_lane != NONE and car.goal_number == NONE and car.wish_side == NONE:
            _head_for_goal(world, car)
            continue
        onward = _wander_on(world, car, last)
        if onward == NONE:
            break
        append_lane(graph, car, onward)


@helper
def ends_at_goal(car: Row) -> bool:
    return bool(car.stops_at_goal and car.goal_number != NONE)


@helper
def mind_goal(world: World, car: Row) -> None:
    """A car that has arrived and stopped leaves the lanes, so that traffic goes round it."""
    if car.goal_number == NONE:
        return
    if car.stops_at_goal and car.goal_at < car.obstacle_at + 2.5 * shortest_shift(car) + car.length:
        # An obstacle on the place, or too near to pull in after: stop behind it instead.
        behind = car.obstacle_at - standoff(car) - car.length / 2
        car.goal_at, car.obstacle_at = min(car.goal_at, behind), math.inf
    remaining = car.goal_at - car.progress
    if car.stops_at_goal:
        longitudinal.stop_within(car, remaining, Reason.DESTINATION, NONE)
        car.is_parked = remaining < _ARRIVED_WITHIN and car.is_holding and car.speed < STANDING
    if car.is_parked or (remaining <= 0 and not car.stops_at_goal):
        car.goal_lane = car.goal_number = NONE
        report(world, car, EventKind.ARRIVED)
    if car.is_parked:
        lift_off_lanes(world, car)
