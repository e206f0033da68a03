"""What a car does when waiting does not help. Every step is counted, and none moves a car."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.routes import find_route
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.reversing import room_behind, want_to_back
from drivengine_core.traffic.driver.road_ahead import standoff
from drivengine_core.traffic.junctions.clearance import go_last
from drivengine_core.traffic.junctions.exits import queue_space
from drivengine_core.traffic.routing.planning import append_lane, cut_route
from drivengine_core.traffic.state.basics import next_connector, nose_of, would_choose
from drivengine_core.traffic.state.car import ROUTE_LANES, Reason
from drivengine_core.traffic.state.world import World

_LOOK_AFTER = 4.0  # s of standing
_LOOK_EVERY = 1.0  # s
_CREEP_AFTER = 6.0  # s of waiting for an exit, in a cycle
_OTHER_EXIT_AFTER = 9.0  # s of waiting for an exit, in a cycle or not
_GIVE_UP_GOAL_AFTER = 45.0  # s of the same
_REVERSE_AFTER = 8.0  # s of standing in a cycle
_LONGEST_CYCLE = 600  # cars


@helper
def escalate(world: World, car: Row) -> None:
    common = world.common[0]
    standing = common.time - car.still_since
    if standing < _LOOK_AFTER or common.time < max(car.looks_at, car.backs_until, car.paused_until):
        return
    car.looks_at = common.time + _LOOK_EVERY
    if car.reason == Reason.OBSTACLE:
        lacking = standoff(car) - (car.obstacle_at - nose_of(car))
        is_hemming_in = car.waits_for != NONE and world.cars[car.waits_for].failed_searches > 1
        is_in_junction = car.obstacle_at > car.lane_start + world.graph.lanes[car.lane].length
        if lacking > 1.0 and (car.signalled_side != NONE or is_hemming_in):
            want_to_back(world, car, lacking, 0.0)
        elif is_in_junction and car.obstacle_at < math.inf and _take_other_exit(world, car):
            common.other_exits += 1
        return
    follower, is_longest = _cycle_through(world, car)
    if car.reason == Reason.EXIT_FULL:
        if follower != NONE and is_longest and car.exit_wait > _CREEP_AFTER and not car.creeps:
            car.creeps = True
            common.creeps += 1
        elif car.exit_wait > _OTHER_EXIT_AFTER and _take_other_exit(world, car):
            car.exit_wait = 0.0
            common.other_exits += 1
    elif follower != NONE and standing > _REVERSE_AFTER and _is_across(world, car, follower):
        want_to_back(world, car, 4.0, 2.0)
        go_last(world, car)
        common.reversals += 1


@helper
def _awaited(world: World, car: Row) -> int:
    """A red light hides whom a car is really waiting for, so its last full exit is remembered."""
    slot = car.exit_blocker if car.reason == Reason.LIGHT else car.waits_for
    if slot == NONE or world.cars[slot].id == 0:
        return NONE
    other, now = world.cars[slot], world.common[0].time
    return int(slot) if now - other.still_since > 1.0 and now >= other.backs_until else NONE


@helper
def _cycle_through(world: World, car: Row) -> tuple[int, bool]:
    """Who waits for this car in a cycle, or NONE; and whether it has waited longest for an exit."""
    slot, is_longest = int(car.slot), True
    for _ in range(_LONGEST_CYCLE):
        awaited = _awaited(world, world.cars[slot])
        if awaited == NONE:
            break
        if awaited == car.slot:
            return slot, is_longest
        slot, other = awaited, world.cars[awaited]
        is_longest &= other.exit_blocker == NONE or other.creeps or other.exit_wait <= car.exit_wait
    return NONE, False


@helper
def _is_across(world: World, car: Row, follower: int) -> bool:
    """Whether backing would free the other, which a car that is simply behind would not be."""
    other = world.cars[follower]
    is_beside = (
        other.reason == Reason.CAR_AHEAD and other.lane != car.lane and abs(car.offset) > 0.6
    )
    if other.reason != Reason.IN_THE_WAY and not is_beside:
        return False
    is_overdue = world.common[0].time - car.still_since > 2 * _REVERSE_AFTER
    return is_overdue or room_behind(world, car) > 2.0


@helper
def _take_other_exit(world: World, car: Row) -> bool:
    graph, index = world.graph, next_connector(world.graph, car)
    if graph.lanes[car.lane].is_connector or index >= min(car.route_count, ROUTE_LANES - 1):
        return False
    origin, best, most = graph.lanes[car.route[index - 1]], NONE, 2 * queue_space(car)
    for link in range(origin.first_link, origin.first_link + origin.link_count):
        slot = graph.links[link]
        if slot != car.route[index] and would_choose(car, graph.lanes[slot]):
            beyond = graph.links[graph.lanes[slot].first_link]
            free = _free_length(world, beyond) if _free_length(world, slot) == math.inf else 0.0
            if free > most and _keeps_goal(world, car, beyond):
                best, most = slot, free
    if best != NONE:
        cut_route(world, car, index - 1)
        append_lane(graph, car, best)
    return best != NONE


@helper
def _keeps_goal(world: World, car: Row, slot: int) -> bool:
    """A car gives up its destination for another exit only after a very long wait."""
    if car.goal_lane == NONE or car.exit_wait > _GIVE_UP_GOAL_AFTER:
        return True
    goal = int(car.goal_lane), float(car.goal_s)
    return find_route(world.graph, world.router, (slot, 0.0), goal, 1 << car.route_class)[0] > 0


@helper
def _free_length(world: World, slot: int) -> float:
    """From the start of a lane to the first thing on it."""
    rear = world.occupancy[slot].rear_car
    free = math.inf if rear == NONE else world.cars[rear].s - world.cars[rear].length / 2
    index = world.occupancy[slot].first_mark
    while index != NONE:
        mark = world.marks[index]
        if mark.right < 1.2 and mark.left > -1.2:
            free = min(free, mark.s_from)
        index = mark.next
    return free
