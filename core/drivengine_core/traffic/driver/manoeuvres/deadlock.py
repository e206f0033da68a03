"""What a car does when waiting does not help. Every step is counted, and none moves a car."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.reversing import room_behind, want_to_back
from drivengine_core.traffic.junctions.approach import allow_blocking
from drivengine_core.traffic.perception.clear_way import Care, Way, room_ahead
from drivengine_core.traffic.perception.wait_graph import Queue, queue_of
from drivengine_core.traffic.routing.goals import keeps_goal, keeps_to_route
from drivengine_core.traffic.routing.planning import (
    append_lane,
    cut_route,
    give_up_change,
    waits_to_change,
)
from drivengine_core.traffic.routing.wander import look_into_dead_end
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    bumper_gap,
    is_articulated,
    next_connector,
    nose_of,
    queue_space,
    route_count,
    route_lane,
    standoff,
    would_choose,
)
from drivengine_core.traffic.state.parts import ROUTE_LANES
from drivengine_core.traffic.state.requests import Ask, Tally, request_of_junction, tally
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_LOOK_AFTER = 4.0  # s of standing
_LOOK_EVERY = 1.0  # s
_CREEP_AFTER = 6.0  # s of waiting for an exit, in a cycle
_OTHER_EXIT_AFTER = 9.0  # s of waiting for an exit, in a cycle or not
_STARVED_AFTER = 75.0  # s of standing
_REVERSE_AFTER = 8.0  # s of standing in a cycle
_FUTILE_AFTER = 25.0  # s of waiting to change lanes, in a cycle or for nothing
_HOPELESS_AFTER = 120.0  # s of waiting to change lanes at all

_OF_AN_EXIT = Care(reaction=0.0, margin=0.0, half_width=1.2, foresight=0.0, slowest=-math.inf)


@helper
def escalate(world: World, car: Row) -> None:
    now, wait, reversal = time_of(world), car.wait, car.reversal
    standing, reason = now - wait.still_since, car.decision.reason
    is_busy = now < max(wait.looks_at, reversal.backs_until, reversal.paused_until)
    if standing < _LOOK_AFTER or is_busy:
        return
    wait.looks_at = now + _LOOK_EVERY
    if reason == Reason.OBSTACLE:
        _get_past_obstacle(world, car)
        return
    queue = queue_of(world, car)
    is_at_rest = now - queue.moved_at > 1.0 and not queue.is_backing
    is_locked = queue.is_cycle and queue.head == car.slot and is_at_rest
    is_hopeless = standing > (_FUTILE_AFTER if queue.head == car.slot else _HOPELESS_AFTER)
    if reason == Reason.EXIT_FULL:
        _get_through_junction(world, car, queue, is_locked)
    elif reason == Reason.END_OF_LANE and car.goal.lane != NONE and is_hopeless:
        if waits_to_change(car):
            give_up_change(world, car)
    elif is_locked and world.cars[queue.follower].shown.reason == Reason.CLEARED_EARLIER:
        request_of_junction(car, Ask.GO_LAST, 0)  # it cannot use its turn
    elif is_locked and standing > _REVERSE_AFTER and _is_across(world, car, queue.follower):
        want_to_back(world, car, _lacking(car, world.cars[queue.follower]), 2.0)
        request_of_junction(car, Ask.GO_LAST, 0)
        tally(car, Tally.REVERSALS)
    elif standing > _STARVED_AFTER and _is_kept_at_line(world, car):
        _get_through_junction(world, car, queue, False)


@helper
def _is_kept_at_line(world: World, car: Row) -> bool:
    """By cars that stand in the junction, as those do which were let in without room beyond."""
    if car.decision.reason not in (Reason.IN_THE_WAY, Reason.CLEARED_EARLIER):
        return False
    return bool(
        car.membership.count and reservation_of(world, car, 0).clearance == Clearance.NOT_YET
    )


@helper
def _get_through_junction(world: World, car: Row, queue: Queue, is_locked: bool) -> None:
    """Its exit is full: for good, or of one car after another that gets there first."""
    now, wait = time_of(world), car.wait
    has_waited_longest = wait.exit_seconds >= max(queue.longest_exit_seconds, _CREEP_AFTER)
    head = world.cars[queue.head].shown
    will_flow = now - head.still_since < 1.0 or head.reason == Reason.LIGHT
    is_starved = now - wait.still_since > _STARVED_AFTER and will_flow and not queue.is_cycle
    if ((is_locked and has_waited_longest) or is_starved) and not car.approach.may_block_junction:
        allow_blocking(car)
        tally(car, Tally.CREEPS)
        return
    is_weary = wait.exit_seconds > _OTHER_EXIT_AFTER or car.decision.reason != Reason.EXIT_FULL
    is_at_gate = head.reason == Reason.GATE or car.obstruction.excuse == Reason.GATE
    if is_weary and not is_at_gate and _take_other_exit(world, car, queue.is_cycle):
        wait.exit_seconds = 0.0


@helper
def _get_past_obstacle(world: World, car: Row) -> None:
    obstacle_s, holder = car.obstruction.obstacle_s, find_car(world.cars, car.decision.waits_for)
    lacking = standoff(car) - (obstacle_s - nose_of(car))
    is_hemming_in = holder != NONE and world.cars[holder].shown.is_hemmed_in
    lane_end_s = car.place.lane_start_s + world.graph.lanes[car.place.lane].length
    if not world.graph.lanes[car.place.lane].is_connector:  # it does not back into a junction
        lacking = min(lacking, car.place.s - car.spec.length / 2 - 1.0)
    if lacking > 1.0 and (car.manoeuvre.signalled_side != NONE or is_hemming_in):
        want_to_back(world, car, lacking, 0.0)
    elif lane_end_s < obstacle_s < math.inf:
        _take_other_exit(world, car, True)


@helper
def _is_across(world: World, car: Row, follower: int) -> bool:
    """Whether backing would free the other, which a car that is simply behind would not be."""
    if is_articulated(car):  # it would fold
        return False
    other = world.cars[follower]
    is_beside = other.place.lane != car.place.lane and abs(car.place.offset) > 0.6
    reason = other.shown.reason
    is_in_gap = reason == Reason.END_OF_LANE and other.place.s >= car.place.s
    if (
        reason != Reason.IN_THE_WAY
        and not (reason == Reason.CAR_AHEAD and is_beside)
        and not is_in_gap
    ):
        return False
    is_overdue = time_of(world) - car.wait.still_since > 2 * _REVERSE_AFTER
    return bool(is_overdue or room_behind(world, car) > 2.0)


@helper
def _take_other_exit(world: World, car: Row, may_come_back: bool) -> bool:
    """A dead end, or a way back to its own exit, gains nothing unless it frees a lock."""
    graph, index = world.graph, next_connector(world.graph, car)
    if keeps_to_route(car) or index == 0 or index >= min(route_count(car), ROUTE_LANES - 1):
        return False
    own_exit = graph.links[graph.lanes[route_lane(car, index)].first_link]
    shunned = NONE if may_come_back else own_exit
    origin, best, most = graph.lanes[route_lane(car, index - 1)], NONE, 2 * queue_space(car)
    for link in range(origin.first_link, origin.first_link + origin.link_count):
        slot = graph.links[link]
        is_futile = not may_come_back and look_into_dead_end(world, graph.lanes[slot])[0]
        if (
            slot != route_lane(car, index)
            and would_choose(car, graph.lanes[slot])
            and not is_futile
        ):
            beyond = graph.links[graph.lanes[slot].first_link]
            is_open = _free_length(world, car, slot) > graph.lanes[slot].length
            free = _free_length(world, car, beyond) if is_open else 0.0
            if free > most and keeps_goal(world, car, beyond, 0.0, shunned):
                best, most = slot, free
    if best != NONE:
        cut_route(graph, car, index - 1)
        append_lane(graph, car, best)
        tally(car, Tally.OTHER_EXITS)
    return best != NONE


@helper
def _free_length(world: World, car: Row, slot: int) -> float:
    """From the start of a lane to the first thing on it."""
    way = Way(slot, -2 * car.spec.length, 0.0, 0.0, car.style.braking, car.id)
    return room_ahead(world, way, _OF_AN_EXIT)


@helper
def _lacking(car: Row, other: Row) -> float:
    """How far to back up: a little, or far enough to let in a car that is waiting beside it."""
    if other.shown.reason != Reason.END_OF_LANE:
        return 4.0
    return max(2.0 - bumper_gap(car, other, other.place.s - car.place.s), 1.0)
