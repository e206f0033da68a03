"""A car with a siren goes round a queue in the oncoming lane, which it claims as for any pass.

It is back in its lane before the next junction, so it crosses that in the usual order. The cars
that it overtakes halt for it, and those at the head of the queue drive on to let it in.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.manoeuvres.passing import first_oncoming, pull_out
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift
from drivengine_core.traffic.driver.traffic_ahead import shift_is_clear, would_touch
from drivengine_core.traffic.junctions.exits import reserved_on
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict_gently
from drivengine_core.traffic.models.lateral import (
    is_shifting,
    plan_towards,
    shift_length,
    shift_speed,
)
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.perception.clear_way import (
    Care,
    fits_oncoming,
    is_way_clear,
    oncoming_way,
)
from drivengine_core.traffic.routing.destinations import ends_at_goal
from drivengine_core.traffic.routing.planning import has_to_change
from drivengine_core.traffic.state.enums import Manoeuvre, Reason
from drivengine_core.traffic.state.facts import (
    bumper_gap,
    cruise_on,
    has_siren,
    nose_of,
    passes,
    shortest_shift,
    sight,
)
from drivengine_core.traffic.state.requests import Ask, appeal, request_oncoming_lane
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_SIDE_ROOM = 0.75  # m
_FASTEST = 15.0  # m/s beside the cars that it overtakes
_CRAWLING_BELOW = 3.0  # m/s. A faster car is worth halting only on a long road.
_LONG_ROAD = 150.0  # m
_CLEAR_OF_JUNCTION = 30.0  # m of the oncoming lane, for cars that are cleared into it to stop on
_STRAIGHT_ENOUGH = 80.0  # m of radius
_STUCK_AFTER = 4.0  # s
_REST = 2.0  # s between attempts

_CARE = Care(reaction=0.5, margin=3.0, half_width=1.0, foresight=5.0, slowest=-math.inf)


@helper
def start_overtaking(world: World, car: Row) -> None:
    graph, place, length = world.graph, car.place, car.spec.length
    lane = graph.lanes[place.lane]
    is_resting = time_of(world) < car.history.overtakes_at
    if lane.oncoming == NONE or place.ahead == NONE or is_resting or is_shifting(car):
        return
    leader = world.cars[place.ahead]
    end = min(lane.usable_to, place.s + road_left(graph, place.lane, place.s))
    if ends_at_goal(car):
        end = min(end, car.route.goal_s - place.lane_start_s)
    is_slow = leader.motion.speed < _CRAWLING_BELOW or (
        leader.motion.speed < 0.85 * cruise_on(car, lane) and end - place.s > _LONG_ROAD
    )
    is_due = is_slow and leader.place.s - place.s < 0.7 * sight(car) and place.s > length / 2
    if not is_due or has_to_change(graph, car) or lane.tightest_radius < _STRAIGHT_ENOUGH:
        return

    least_room = shortest_shift(car) + 1.5 * length + 1.0  # from the last nose to its own
    last, passed, aside = _row_ahead(world, car, end - least_room, least_room)
    if last == NONE or aside > graph.points[place.segment].width + 0.3:
        return
    target, out = -aside if world.globals[0].left_hand else aside, shift_length(car, aside)
    back = clamp(end - passed - least_room + shortest_shift(car), shortest_shift(car), out * 1.3)
    span = passed + back + 1.5 * length + 1.0 - place.s
    if (
        car.obstruction.standing_s >= place.odometer + span
        and _is_oncoming_free(world, car, span)
        and fits_oncoming(graph, car, oncoming_way(graph, car, span, 0.0), target)
        and shift_is_clear(world, car, target, out, span)
        and not would_touch(
            world, car, plan_towards(car, target, out), leader, leader.place.s - place.s
        )
    ):
        passed_s = place.lane_start_s + passed + length / 2
        request_oncoming_lane(car, Ask.OVERTAKE, (target, out, back), passed_s, span, 0.0)
        appeal(car, Ask.HALT, last, 0.0)


@helper
def grant_overtaking(world: World, car: Row) -> None:
    """For `resolve`. Another car may have claimed the oncoming lane in the same step."""
    asked = car.requests
    is_clear = shift_is_clear(world, car, asked.offset, asked.length, asked.span)
    if is_clear and _is_oncoming_free(world, car, asked.span):
        pull_out(world, car, Manoeuvre.OVERTAKE)
        car.history.overtakes_at = time_of(world)


@helper
def keep_overtaking(world: World, car: Row) -> None:
    """Pull in once the last has been passed. If it cannot get on, it lets them all go."""
    now, manoeuvre, last, slot = time_of(world), car.manoeuvre, NONE, int(car.place.ahead)
    is_stuck = now - max(car.wait.still_since, car.history.overtakes_at) > _STUCK_AFTER
    while slot != NONE and not is_stuck:
        other = world.cars[slot]
        last = (
            slot if other.appeals.halts_for == car.id and now < other.appeals.halts_until else last
        )
        slot = other.place.ahead
    back = manoeuvre.return_length
    claimed_s = manoeuvre.claimed_s = max(manoeuvre.claimed_s, nose_of(car) + back + 1.0)
    if last != NONE:
        appeal(car, Ask.HALT, last, 0.0)
    elif _is_clear_of(world, car, car.place.behind) and _is_clear_of(world, car, car.place.ahead):
        begin_manoeuvre(car, Manoeuvre.PASS)  # which ends when it is back in its lane
        manoeuvre.claimed_s, car.history.overtakes_at = claimed_s, now + _REST
        plan_shift(car, 0.0, back)


@helper
def limit_for_overtaking(car: Row) -> None:
    """Come to the end of the row slowly enough for the bends of the way back."""
    if car.driver.manoeuvre != Manoeuvre.OVERTAKE:
        return
    speed = min(shift_speed(car, car.lateral.to_offset, car.manoeuvre.return_length), _FASTEST)
    slowing = min(
        longitudinal.slowing(car, speed, car.manoeuvre.passed_s - car.place.odometer),
        longitudinal.slowing(car, _FASTEST, 0.0),
    )
    restrict_gently(car, slowing, Reason.MOVING_OVER, NONE)


@helper
def _row_ahead(world: World, car: Row, end: float, room: float) -> tuple[int, float, float]:
    """The last car that can halt before `end`, up to a gap of `room`; `s` of where its nose will
    be; and how far the car has to move over to miss them all."""
    last, passed, aside, slot = NONE, 0.0, 0.0, int(car.place.ahead)
    while slot != NONE:
        other = world.cars[slot]
        is_unruly = passes(other.shown.manoeuvre) or has_siren(other)
        if is_unruly or abs(other.place.offset) > 1.0:
            return NONE, 0.0, 0.0
        nose = other.place.s + other.spec.length / 2 + 0.6 * other.motion.speed
        nose += braking_distance(other, other.style.braking)
        if nose > end or (last != NONE and other.place.s - passed > 2 * room):
            break
        aside = max(aside, (other.spec.width + car.spec.width) / 2 + _SIDE_ROOM)
        last, passed, slot = slot, max(passed, nose), other.place.ahead
    return last, passed, aside


@helper
def _is_oncoming_free(world: World, car: Row, span: float) -> bool:
    """Nobody is on that stretch, and whoever comes can stop short of it, outside the junction."""
    way = oncoming_way(world.graph, car, span, _CARE.margin)
    if way.tail < _CLEAR_OF_JUNCTION and reserved_on(world, way.lane, car, -math.inf) > 0:
        return False
    coming = first_oncoming(world, way)
    is_passing = coming != NONE and passes(world.cars[coming].shown.manoeuvre)
    return not is_passing and is_way_clear(world, way, _CARE)


@helper
def _is_clear_of(world: World, car: Row, slot: int) -> bool:
    if slot == NONE:
        return True
    other = world.cars[slot]
    gap = bumper_gap(car, other, abs(other.place.s - car.place.s))
    is_behind = other.place.s < car.place.s
    gaining = max(other.motion.speed - car.motion.speed, 0.0) if is_behind else 0.0
    return bool(gap > 0.3 + gaining * (0.5 + gaining / (2 * other.style.braking)))
