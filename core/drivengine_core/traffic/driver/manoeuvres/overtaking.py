"""A car with a siren goes round a queue in the oncoming lane, which it claims as for any pass.

It is back in its lane before the next junction, so it crosses that by the usual tickets. The cars
that it overtakes halt for it, and those at the head of the queue drive on to let it in.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp, place_on
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.manoeuvres.lane_choice import is_on_wished_road
from drivengine_core.traffic.driver.manoeuvres.sirens import HEARD_FOR
from drivengine_core.traffic.driver.road_ahead import shift_is_clear, sight, would_touch
from drivengine_core.traffic.junctions.exits import reserved_on
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.lane_lists import follower_from, neighbours_at
from drivengine_core.traffic.perception.occupancy import mark_car
from drivengine_core.traffic.routing.planning import ends_at_goal
from drivengine_core.traffic.state.basics import (
    cruise_on,
    is_shifting,
    nose_of,
    plan_shift,
    shift_length,
    shortest_shift,
)
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Alarm
from drivengine_core.traffic.state.world import World

_SIDE_ROOM = 0.75  # m
_FASTEST = 15.0  # m/s beside the cars that it overtakes
_CRAWLING_BELOW = 3.0  # m/s. A faster car is worth halting only on a long road.
_LONG_ROAD = 150.0  # m
_CLEAR_OF_JUNCTION = 30.0  # m of the oncoming lane, for cars that are cleared into it to stop on
_STRAIGHT_ENOUGH = 80.0  # m of radius
_STUCK_AFTER = 4.0  # s
_REST = 2.0  # s between attempts


@helper
def start_overtaking(world: World, car: Row) -> None:
    graph, now = world.graph, world.common[0].time
    lane = graph.lanes[car.lane]
    if lane.oncoming == NONE or car.ahead == NONE or now < car.overtakes_at or is_shifting(car):
        return
    leader = world.cars[car.ahead]
    end = min(lane.usable_to, car.s + road_left(graph, car.lane, car.s))
    if ends_at_goal(car):
        end = min(end, car.goal_at - car.lane_start)
    is_slow = leader.speed < _CRAWLING_BELOW or (
        leader.speed < 0.85 * cruise_on(car, lane) and end - car.s > _LONG_ROAD
    )
    is_due = leader.s - car.s < 0.7 * sight(car) and car.s > car.length / 2
    is_bound = car.wish_is_needed and is_on_wished_road(graph, car)
    if not (is_slow and is_due) or is_bound or lane.tightest_radius < _STRAIGHT_ENOUGH:
        return
    least_room = shortest_shift(car) + 1.5 * car.length + 1.0  # from the last nose to its own
    last, passed, aside = _row_ahead(world, car, end - least_room, least_room)
    if last == NONE or aside > graph.points[car.segment].width + 0.3:
        return
    target = -aside if world.common[0].left_hand else aside
    length = shift_length(car, aside)
    back = clamp(end - passed - least_room + shortest_shift(car), shortest_shift(car), length * 1.3)
    span = passed + back + 1.5 * car.length + 1.0 - car.s
    if car.obstructed_at < car.progress + span or not _is_oncoming_free(world, car, span):
        return
    if not shift_is_clear(world, car, target, length, span):
        return
    shift_from, shift_to = car.shift_from, car.shift_to
    plan_shift(car, target, length)
    if would_touch(world, car, leader, leader.s - car.s):
        car.shift_start, car.shift_from, car.shift_to = -math.inf, shift_from, shift_to
        return
    car.is_overtaking = car.is_passing = True
    car.overtakes_at = now
    car.passed_at, car.return_length = car.lane_start + passed + car.length / 2, back
    car.claimed_until = car.progress + span
    _halt_up_to(world, car, last)
    mark_car(world, car)


@helper
def _row_ahead(world: World, car: Row, end: float, room: float) -> tuple[int, float, float]:
    """The last car that can halt before `end`, up to a gap of `room`; `s` of where its nose will
    be; and how far the car has to move over to miss them all."""
    last, passed, aside, slot = NONE, 0.0, 0.0, int(car.ahead)
    while slot != NONE:
        other = world.cars[slot]
        rest = other.s + other.speed * (0.6 + other.speed / (2 * other.braking))
        is_unruly = other.is_passing or other.alarm == Alarm.SIREN or abs(other.offset) > 1.0
        if is_unruly:
            return NONE, 0.0, 0.0
        if rest + other.length / 2 > end or (last != NONE and other.s - passed > 2 * room):
            break
        last, passed = slot, max(passed, rest + other.length / 2)
        aside, slot = max(aside, (other.width + car.width) / 2 + _SIDE_ROOM), other.ahead
    return last, passed, aside


@helper
def _is_oncoming_free(world: World, car: Row, span: float) -> bool:
    """Nobody is on that stretch, and whoever comes can stop short of it, outside the junction."""
    slot = world.graph.lanes[car.lane].oncoming
    abreast = place_on(world.graph.points, world.graph.lanes[slot], car.x, car.y, car.z)[0]
    far_end = abreast - span
    if far_end < _CLEAR_OF_JUNCTION and reserved_on(world, slot, car, -math.inf) > 0:
        return False
    index = world.occupancy[slot].first_mark
    while index != NONE:
        mark = world.marks[index]
        index = mark.next
        is_in_lane = mark.owner != car.slot and mark.right < 1.0 and mark.left > -1.0
        if is_in_lane and mark.s_from < abreast and mark.s_to + 5 * max(mark.speed, 0) > far_end:
            return False
    coming = neighbours_at(world.cars, world.occupancy[slot], abreast + car.length)[0]
    coming, distance = follower_from(world, slot, coming, far_end)
    if coming == NONE:
        return True
    other = world.cars[coming]
    spare = distance - other.length / 2 - other.speed * (0.5 + other.speed / (2 * other.braking))
    return bool(spare > 3.0 and not other.is_passing)


@helper
def _halt_up_to(world: World, car: Row, last: int) -> None:
    slot = NONE if last == NONE else int(car.ahead)
    while slot != NONE:
        other = world.cars[slot]
        other.halts_until, other.halts_for = world.common[0].time + HEARD_FOR, car.slot
        slot = NONE if slot == last else other.ahead


@helper
def keep_overtaking(world: World, car: Row) -> None:
    """Pull in once the last has been passed. If it cannot get on, it lets them all go."""
    now, last, slot = world.common[0].time, NONE, int(car.ahead)
    is_stuck = now - max(car.still_since, car.overtakes_at) > _STUCK_AFTER
    while slot != NONE and not is_stuck:
        other = world.cars[slot]
        last = slot if other.halts_for == car.slot and now < other.halts_until else last
        slot = other.ahead
    _halt_up_to(world, car, last)
    car.claimed_until = max(car.claimed_until, nose_of(car) + car.return_length + 1.0)
    if (
        last == NONE
        and _is_clear_of(world, car, car.behind)
        and _is_clear_of(world, car, car.ahead)
    ):
        car.is_overtaking, car.overtakes_at = False, now + _REST
        plan_shift(car, 0.0, car.return_length)


@helper
def _is_clear_of(world: World, car: Row, slot: int) -> bool:
    if slot == NONE:
        return True
    other = world.cars[slot]
    gap = abs(other.s - car.s) - (other.length + car.length) / 2
    gaining = max(other.speed - car.speed, 0.0) if other.s < car.s else 0.0
    return bool(gap > 0.3 + gaining * (0.5 + gaining / (2 * other.braking)))


@helper
def mind_overtaking(car: Row) -> None:
    """Come to the end of the row slowly enough for the bends of the way back."""
    sharpest = abs(car.shift_to) / 2 * (math.pi / car.return_length) ** 2
    speed = min(math.sqrt(car.cornering / sharpest), _FASTEST)
    slowing = min(
        longitudinal.slowing(car, speed, car.passed_at - car.progress),
        longitudinal.slowing(car, _FASTEST, 0.0),
    )
    longitudinal.restrict(car, max(slowing, -car.braking), Reason.MOVING_OVER, NONE)
