"""Going round a standing obstacle without changing lanes: within the lane, or in the oncoming one.

A car that uses the oncoming lane claims the whole stretch first, as a mark that others stop for.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import place_on
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_change import ask_for_room
from drivengine_core.traffic.driver.road_ahead import (
    PASSING_SPEED,
    SIDE_ROOM,
    shift_is_clear,
    sight,
)
from drivengine_core.traffic.junctions.exits import queue_space
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.lane_lists import follower_from, neighbours_at
from drivengine_core.traffic.perception.occupancy import mark_car
from drivengine_core.traffic.state.basics import STANDING, nose_of, plan_shift, shift_length
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.world import World

_WAIT_FIRST = 3.0  # s, in case it drives on
_INSIST_AFTER = 8.0  # s at the head of the queue, from when oncoming cars are asked to wait
_SQUEEZE_AFTER = 10.0  # s of the same, from when a pass may end inside the junction ahead
_CONVOY_FOR = 15.0  # s for which cars may follow one another past a waiting oncoming car
_MARGIN = 5.0  # m. A car that has waited for a pass stands nearer, and so gets the next turn.
_EXTRA_ROOM = 0.3  # m


@helper
def _obstacle_span(
    world: World, car: Row, start: float, reach: float
) -> tuple[float, float, float]:
    """`s_to`, right and left of the row of obstacles that begins within `reach` of `start`."""
    end, right, left = -math.inf, math.inf, -math.inf
    half_width, has_grown = car.width / 2 + SIDE_ROOM + 0.1, True
    while has_grown:
        index, has_grown = world.occupancy[car.lane].first_mark, False
        while index != NONE:
            mark = world.marks[index]
            index = mark.next
            is_in_lane = mark.is_obstacle and mark.right < half_width and mark.left > -half_width
            is_next = mark.s_to > start and mark.s_from < max(start, end) + reach
            if is_in_lane and is_next and abs(mark.speed) < 2.0:
                has_grown |= mark.s_to > end
                end, right, left = max(end, mark.s_to), min(right, mark.right), max(left, mark.left)
    return end, right, left


@helper
def _room_to_return(car: Row) -> float:
    """Between two obstacles, to pull in and out again."""
    return float(car.length + 6 * car.wheelbase)


@helper
def start_passing(world: World, car: Row) -> None:
    lane, now = world.graph.lanes[car.lane], world.common[0].time
    gap = car.obstacle_at - nose_of(car)
    if gap > sight(car) or lane.is_connector:
        return
    end, right, left = _obstacle_span(
        world, car, car.s + car.length / 2 + gap, _room_to_return(car)
    )
    if end == -math.inf:
        return
    reach, width = car.width / 2 + SIDE_ROOM + _EXTRA_ROOM, world.graph.points[car.segment].width
    target = left + reach if left < -right else right - reach
    needs_oncoming = abs(target) > (width - car.width) / 2
    if needs_oncoming:
        target = right - reach if world.common[0].left_hand else left + reach
        has_waited = now - car.obstacle_since > _WAIT_FIRST and car.speed < 3.0
        if lane.oncoming == NONE or abs(target) > width + _EXTRA_ROOM or not has_waited:
            return
    length = shift_length(car, target - car.offset)
    span = end - car.s + car.length + 1.5 * length + 2.0  # until the nose is back in lane
    is_overdue = car.reason == Reason.OBSTACLE and now - car.held_since > _SQUEEZE_AFTER
    last = end + car.length + 3.0 if is_overdue else car.s + span  # where the nose has to get to
    if needs_oncoming and (last > lane.usable_to or not _is_free_beyond(world, car, car.s + span)):
        return
    side = LEFT if target > 0 else RIGHT
    if needs_oncoming and car.signalled_side != side:
        car.signalled_side, car.signalled_at = side, now
    if needs_oncoming and not _is_oncoming_clear(world, car, span):
        return
    if shift_is_clear(world, car, target, length, end - car.s):
        plan_shift(car, target, length)
        car.is_passing, car.passed_at = True, car.lane_start + end + car.length / 2
        if needs_oncoming:
            car.claimed_until = car.progress + span
            mark_car(world, car)


@helper
def keep_passing(world: World, car: Row) -> None:
    """Pull in when nothing is left to pass, and let go of the oncoming lane when back."""
    if car.shift_to == 0:
        if car.progress > car.shift_start + car.shift_length:
            car.is_passing, car.claimed_until = False, -math.inf
        return
    lane, length = world.graph.lanes[car.lane], shift_length(car, car.offset)
    road_left = lane.length - car.s - car.length / 2
    if car.claimed_until > -math.inf:
        length = min(length, max(road_left, 3 * car.wheelbase))
        car.claimed_until = max(car.claimed_until, nose_of(car) + length + 2.0)
    tail, reach = car.s - car.length / 2, _room_to_return(car) + car.length
    is_past = (
        car.progress > car.passed_at and _obstacle_span(world, car, tail, reach)[0] == -math.inf
    )
    if is_past or lane.is_connector:
        plan_shift(car, 0.0, length)


@helper
def _is_free_beyond(world: World, car: Row, s: float) -> bool:
    """Whether the car will be able to get back into its lane by `s`."""
    slot = car.ahead
    while slot != NONE:
        other = world.cars[slot]
        if other.s - other.length / 2 > s:
            break
        if other.speed < STANDING:
            return False
        s, slot = s + queue_space(other), other.ahead
    return bool(s < world.graph.lanes[car.lane].usable_to or car.ahead == NONE)


@helper
def _is_oncoming_clear(world: World, car: Row, span: float) -> bool:
    slot = world.graph.lanes[car.lane].oncoming
    abreast = place_on(world.graph.points, world.graph.lanes[slot], car.x, car.y, car.z)[0]
    far_end = abreast - span
    seconds = longitudinal.time_to_cover(span, car.speed, car.acceleration, 0.6 * PASSING_SPEED)
    index = world.occupancy[slot].first_mark
    while index != NONE:
        mark = world.marks[index]
        index = mark.next
        is_moving_in = (
            mark.is_obstacle and mark.speed > STANDING and mark.right < 1 and mark.left > -1
        )
        if is_moving_in and mark.s_from < abreast and mark.s_to + mark.speed * seconds > far_end:
            return False
    coming = neighbours_at(world.cars, world.occupancy[slot], abreast + car.length)[0]
    coming, distance = follower_from(world, slot, coming, far_end)
    if coming == NONE:
        return True
    other, now = world.cars[coming], world.common[0].time
    spare = distance - other.length / 2 - other.speed**2 / (2 * other.braking)
    if car.ahead != NONE and world.cars[car.ahead].is_passing and other.speed < STANDING:
        return bool(spare > 0 and now - other.still_since < _CONVOY_FOR)
    if car.reason != Reason.OBSTACLE or now - car.held_since < _INSIST_AFTER:
        return bool(spare > other.speed * seconds + _MARGIN)
    ask_for_room(world, car, slot, far_end - _MARGIN)
    return bool(spare > _MARGIN)
