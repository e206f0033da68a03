"""Going round what stands or crawls, without changing lanes: within the lane, or in the oncoming.

A car that uses the oncoming lane claims the whole stretch first, as an occupancy to stop for.
"""

import math

from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.joining import ask_for_room
from drivengine_core.traffic.driver.manoeuvres.lane_change import signal
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift
from drivengine_core.traffic.driver.swept_body import free_sweep
from drivengine_core.traffic.driver.traffic_ahead import SIDE_ROOM, shift_is_clear, to_obstacle
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.lateral import is_shifting, plan_towards, shift_length
from drivengine_core.traffic.models.longitudinal import time_to_cover
from drivengine_core.traffic.perception.clear_way import (
    Care,
    Way,
    fits_oncoming,
    is_way_clear,
    oncoming_way,
)
from drivengine_core.traffic.perception.lane_lists import look_upstream
from drivengine_core.traffic.perception.neighbours import look_around
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.state.enums import Manoeuvre, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    cruise_on,
    has_siren,
    is_worth_passing,
    nose_of,
    passes,
    queue_space,
    sight,
)
from drivengine_core.traffic.state.requests import Ask, request_oncoming_lane
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_PASSING_SPEED = 8.0  # m/s faster than what it passes
_WAIT_FIRST = 3.0  # s, in case it drives on
_INSIST_AFTER = 8.0  # s at the head of the queue, from when oncoming cars are asked to wait
_SQUEEZE_AFTER = 10.0  # s of the same, from when a pass may end inside the junction ahead
_CONVOY_SECONDS = 15.0  # for which cars may follow one another past a waiting oncoming car
_MARGIN = 5.0  # m. A car that has waited for a pass stands nearer, and so gets the next turn.
_EXTRA_ROOM = 0.3  # m


@helper
def start_passing(world: World, car: Row) -> None:
    place, spec, now = car.place, car.spec, time_of(world)
    lane, gap = world.graph.lanes[place.lane], to_obstacle(car)
    if gap > sight(car) or lane.is_connector:
        return
    start = place.s + spec.length / 2 + gap
    end, right, left, pace = _obstacle_row(world, car, start, _room_to_return(car))
    is_first = place.ahead == NONE or world.cars[place.ahead].place.s > end
    if end == -math.inf or (pace > 0 and not is_first):
        return
    end += pace * _time_to_pass(world, car, end - place.s + spec.length, pace)
    reach, width = spec.width / 2 + SIDE_ROOM + _EXTRA_ROOM, world.graph.points[place.segment].width
    target = left + reach if left < -right else right - reach
    passed_s = place.lane_start_s + end + spec.length / 2
    if abs(target) <= (width - spec.width) / 2:
        length = shift_length(car, target - place.offset)
        if _can_move_over(world, car, target, length, end - place.s):
            begin_manoeuvre(car, Manoeuvre.PASS)
            plan_shift(car, target, length)
            car.manoeuvre.passed_s, car.manoeuvre.pace = passed_s, pace
        return

    target = right - reach if world.globals[0].left_hand else left + reach
    has_waited = now - car.obstruction.obstacle_since > _WAIT_FIRST and car.motion.speed < pace + 3
    if lane.oncoming == NONE or abs(target) > width + _EXTRA_ROOM or not has_waited:
        return
    length = shift_length(car, target - place.offset)
    span = end - place.s + spec.length + 1.5 * length + 2.0 + 3 * pace  # until the nose is back in
    is_overdue = _held_seconds(world, car) > _SQUEEZE_AFTER
    last = end + spec.length + 3.0 if is_overdue else place.s + span  # for the nose to get to
    if last > lane.usable_to or not _is_free_beyond(world, car, place.s + span):
        return
    if not fits_oncoming(world.graph, car, oncoming_way(world.graph, car, span, _MARGIN), target):
        return
    if car.manoeuvre.signalled_side == NONE:  # or its signal for a lane change would start afresh
        signal(car, LEFT if target > 0 else RIGHT, now)
    is_clear = _is_oncoming_clear(world, car, span, pace)
    if is_clear and _can_move_over(world, car, target, length, end - place.s):
        request_oncoming_lane(car, Ask.PASS, (target, length, 0.0), passed_s, span, pace)


@helper
def grant_passing(world: World, car: Row) -> None:
    """For `resolve`. Another car may have claimed the oncoming lane in the same step."""
    asked = car.requests
    reach = asked.passed_s - car.place.odometer - car.spec.length / 2
    is_clear = shift_is_clear(world, car, asked.offset, asked.length, reach)
    if is_clear and _is_oncoming_clear(world, car, asked.span, asked.pace):
        pull_out(world, car, Manoeuvre.PASS)
        car.manoeuvre.pace = asked.pace


@helper
def pull_out(world: World, car: Row, kind: Manoeuvre) -> None:
    """Into the oncoming lane, as the car has requested."""
    asked, manoeuvre = car.requests, car.manoeuvre
    begin_manoeuvre(car, kind)
    plan_shift(car, asked.offset, asked.length)
    manoeuvre.passed_s, manoeuvre.return_length = asked.passed_s, asked.return_length
    manoeuvre.claimed_s = car.place.odometer + asked.span
    occupy(world, car)


@helper
def keep_passing(world: World, car: Row) -> None:
    """Pull in when nothing is left to pass, and let go of the oncoming lane when back."""
    place, manoeuvre, half = car.place, car.manoeuvre, car.spec.length / 2
    if car.lateral.to_offset == 0:
        if not is_shifting(car):
            begin_manoeuvre(car, Manoeuvre.KEEP_LANE)
        return
    lane, length = world.graph.lanes[place.lane], shift_length(car, place.offset)
    if manoeuvre.claimed_s > -math.inf:
        length = min(length, max(lane.length - place.s - half, 3 * car.spec.wheelbase))
        manoeuvre.claimed_s = max(manoeuvre.claimed_s, nose_of(car) + length + 2.0)
    tail = place.s - half - manoeuvre.pace / 2
    end = _obstacle_row(world, car, tail, _room_to_return(car) + 2 * half)[0]
    rival = _speed_abreast(world, car)
    manoeuvre.drops_back = rival > manoeuvre.pace + 2.0 and rival > car.motion.speed - 2.0
    is_due = place.odometer > manoeuvre.passed_s or (manoeuvre.pace > 0 and not is_shifting(car))
    if (is_due and end == -math.inf and rival == -math.inf) or lane.is_connector:
        manoeuvre.drops_back = False
        plan_shift(car, 0.0, length)


@helper
def first_oncoming(world: World, way: Way) -> int:
    """The slot of the car that would come to that stretch first, or NONE."""
    first, least = NONE, math.inf
    for row in world.scratch.upstream[: look_upstream(world, way.lane, way.nose)]:
        if row.car != NONE and row.distance - world.cars[row.car].place.s < least:
            first, least = row.car, row.distance - world.cars[row.car].place.s
    return first


@helper
def _obstacle_row(
    world: World, car: Row, start: float, reach: float
) -> tuple[float, float, float, float]:
    """`s_to`, right, left and speed of the obstacles that begin within `reach` of `start`."""
    end, right, left, pace, has_grown = -math.inf, math.inf, -math.inf, 0.0, True
    cruise = cruise_on(car, world.graph.lanes[car.place.lane])
    while has_grown:
        index, has_grown = world.lane_heads[car.place.lane].first_occupancy, False
        while index != NONE:
            it = world.occupancies[index]
            index = it.next
            is_next = it.s_to > start and it.s_from < max(start, end) + reach
            if is_next and _is_in_lane(car, it) and is_worth_passing(it, cruise):
                has_grown |= it.s_to > end
                end, right, left = max(end, it.s_to), min(right, it.right), max(left, it.left)
                pace = max(pace, it.speed if it.speed > STANDING else 0.0)
    return end, right, left, pace


@helper
def _room_to_return(car: Row) -> float:
    """Between two obstacles, to pull in and out again."""
    return float(car.spec.length + 6 * car.spec.wheelbase)


@helper
def _held_seconds(world: World, car: Row) -> float:
    """For which it has stood first before the obstacle."""
    return time_of(world) - car.wait.held_since if car.decision.reason == Reason.OBSTACLE else 0.0


@helper
def _is_free_beyond(world: World, car: Row, s: float) -> bool:
    """Whether the car will be able to get back into its lane by `s`."""
    slot = car.place.ahead
    while slot != NONE:
        other = world.cars[slot]
        if other.place.s - other.spec.length / 2 > s:
            break
        if other.motion.speed < STANDING:
            return False
        s, slot = s + queue_space(other), other.place.ahead
    return bool(s < world.graph.lanes[car.place.lane].usable_to or car.place.ahead == NONE)


@helper
def _is_oncoming_clear(world: World, car: Row, span: float, pace: float) -> bool:
    """At first nobody must have to slow down for it. Later they only have to be able to."""
    seconds = time_to_cover(
        span, car.motion.speed, car.style.acceleration, 0.6 * _PASSING_SPEED + pace
    )
    way = oncoming_way(world.graph, car, span, _MARGIN)
    coming, ahead = first_oncoming(world, way), car.place.ahead
    reaction, margin = seconds, _MARGIN
    is_in_convoy = ahead != NONE and passes(world.cars[ahead].shown.manoeuvre)
    if is_in_convoy and coming != NONE and world.cars[coming].motion.speed < STANDING:
        if time_of(world) - world.cars[coming].shown.still_since > _CONVOY_SECONDS:
            return False
        reaction, margin = 0.0, 0.0
    elif _held_seconds(world, car) >= _INSIST_AFTER:
        ask_for_room(world, car, way.lane, way.tail - _MARGIN, 0.0)
        reaction = 0.0
    # What stands there, `shift_is_clear` has seen; and a pass under way ahead is one to follow.
    return is_way_clear(world, way, Care(reaction, margin, 1.0, seconds, STANDING))


@helper
def limit_for_passing(car: Row) -> None:
    if car.driver.manoeuvre == Manoeuvre.PASS and not has_siren(car):
        speed = _PASSING_SPEED + car.manoeuvre.pace
        restrict(car, longitudinal.slowing(car, speed, 0.0), Reason.MOVING_OVER, NONE)
    if car.manoeuvre.drops_back:
        restrict(car, -car.style.braking, Reason.MOVING_OVER, NONE)


@helper
def _time_to_pass(world: World, car: Row, gain: float, pace: float) -> float:
    """To gain so many metres on something, with time to pull out."""
    ahead = min(cruise_on(car, world.graph.lanes[car.place.lane]) - pace, _PASSING_SPEED)
    acceleration = 0.7 * car.style.acceleration
    return 2.0 + time_to_cover(gain, car.motion.speed - pace, acceleration, max(ahead, 1.0))


@helper
def _can_move_over(world: World, car: Row, target: float, length: float, reach: float) -> bool:
    if not shift_is_clear(world, car, target, length, reach):
        return False
    neighbours = world.scratch.neighbours[: look_around(world, car, length)]
    return free_sweep(world, car, neighbours, plan_towards(car, target, length), length)[1] == NONE


@helper
def _speed_abreast(world: World, car: Row) -> float:
    """Of the fastest obstacle in its own lane beside it, or minus infinity."""
    fastest, index = -math.inf, world.lane_heads[car.place.lane].first_occupancy
    reach = car.spec.length / 2 + 1.0
    while index != NONE:
        it = world.occupancies[index]
        if _is_in_lane(car, it) and it.s_from - reach < car.place.s < it.s_to + reach:
            fastest = max(fastest, it.speed)
        index = it.next
    return fastest


@helper
def _is_in_lane(car: Row, it: Row) -> bool:
    half_width = car.spec.width / 2 + SIDE_ROOM + 0.1
    return bool(it.is_obstacle and it.right < half_width and it.left > -half_width)
