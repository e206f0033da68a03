"""A driver's decision, about ten times a second: which way, how fast, and where to stop."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import LEFT, Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.deadlock import escalate
from drivengine_core.traffic.driver.manoeuvres.lane_change import change_lanes, mind_lane_changes
from drivengine_core.traffic.driver.manoeuvres.overtaking import (
    keep_overtaking,
    mind_overtaking,
    start_overtaking,
)
from drivengine_core.traffic.driver.manoeuvres.passing import keep_passing, start_passing
from drivengine_core.traffic.driver.manoeuvres.reversing import mind_backing
from drivengine_core.traffic.driver.manoeuvres.sirens import mind_sirens, pull_aside
from drivengine_core.traffic.driver.road_ahead import (
    mind_leader,
    mind_marks,
    mind_road,
    mind_shift,
    shift_is_clear,
    sight,
)
from drivengine_core.traffic.driver.speed_zones import mind_speed_zones
from drivengine_core.traffic.junctions.clearance import mind_junctions
from drivengine_core.traffic.junctions.membership import nose_in, passage_slot, update_membership
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.locate import keep_on_lanes, lift_off_lanes
from drivengine_core.traffic.perception.readiness import READY, first_blocker, may_steer
from drivengine_core.traffic.routing.planning import ends_at_goal, mind_goal, plan_route
from drivengine_core.traffic.state.basics import (
    STANDING,
    is_shifting,
    nose_of,
    plan_shift,
    shift_length,
)
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Alarm, Blocker, CommandSource, Indicator
from drivengine_core.traffic.state.world import World

DECISION_PERIOD = 0.1  # s
_KNOWN_TO_JUNCTIONS = 7.0  # s ahead, at least, so that others can judge their gaps
_BEYOND_JUNCTIONS = 50.0  # m of route past the last junction joined, to reserve room on
_STALLED_AFTER = 3.0  # s
_INDICATE_BEFORE = 30.0  # m


@helper
def decide(world: World, car: Row) -> None:
    _take_stock(world, car)
    last_reason = car.reason
    is_driving = _stays_on_lanes(world, car) and keep_on_lanes(world, car)
    is_admitted = first_blocker(world, car) == READY
    if is_driving and is_admitted:  # these two go by what held the car at its last decision
        _manoeuvre(world, car)
        pull_aside(world, car)
        escalate(world, car)
    car.wanted_acceleration = car.urgency = car.stop_at = math.inf
    car.obstructed_at, car.obstacle_at, car.obstructed_by = math.inf, math.inf, NONE
    if not is_driving:
        longitudinal.restrict(
            car, -longitudinal.FIRM_BRAKING, _why_out_of_traffic(world, car), NONE
        )
        car.indicator, car.is_reversing = Indicator.OFF, False
        return
    if world.common[0].time < car.shaken_until:
        longitudinal.restrict(car, -longitudinal.FIRM_BRAKING, Reason.KNOCKED, NONE)
    horizon = max(sight(car), _KNOWN_TO_JUNCTIONS * car.speed, 70.0, car.joins_until - car.progress)
    plan_route(world, car, horizon + _BEYOND_JUNCTIONS)
    unjoined = update_membership(world, car, horizon)
    longitudinal.stop_within(car, min(unjoined - nose_of(car), 1e6), Reason.JUNCTION_AHEAD, NONE)
    mind_road(world.graph, car, ends_at_goal(car))
    mind_speed_zones(world, car)
    mind_leader(world, car)
    if world.common[0].mark_count > 0:
        mind_marks(world, car)
    mind_shift(world, car)
    mind_lane_changes(world, car)
    mind_sirens(world, car)
    if car.is_overtaking:
        mind_overtaking(car)
    mind_junctions(world, car)
    mind_backing(world, car)
    if not is_admitted and not _has_to_drive_on(world, car):
        longitudinal.restrict(car, -car.braking, _why_out_of_traffic(world, car), NONE)
        car.is_reversing = False
    car.indicator, car.is_stalled = _indicator(world, car), _is_stalled(world, car, last_reason)
    mind_goal(world, car)


@helper
def _stays_on_lanes(world: World, car: Row) -> bool:
    """A car that the gate refuses pulls up along its lane, and is then an obstacle to go round."""
    blocker = first_blocker(world, car)
    if may_steer(car, blocker):
        return True
    if car.lane == NONE:
        return False
    has_pulled_up = car.is_holding and not _has_to_drive_on(world, car)
    if car.command_source == CommandSource.PLAYER or (
        has_pulled_up and blocker != Blocker.TRAFFIC_DISABLED
    ):
        lift_off_lanes(world, car)
    return bool(car.lane != NONE)


@helper
def _has_to_drive_on(world: World, car: Row) -> bool:
    """One that only waits for its route does not do so in a junction, or across its mouth."""
    if first_blocker(world, car) != Blocker.NO_ROUTE or car.passage_count == 0:
        return False
    return bool(nose_in(world.passages[passage_slot(car, 0)], car) > -sight(car))


@helper
def _why_out_of_traffic(world: World, car: Row) -> Reason:
    blocker = first_blocker(world, car)
    if blocker == Blocker.NO_ROUTE:
        return Reason.DESTINATION if car.is_parked else Reason.ROADS_NOT_LOADED
    return Reason.OFF_THE_LANES if blocker == Blocker.NO_LANE else Reason.NOT_READY


@helper
def _take_stock(world: World, car: Row) -> None:
    """How long the car has been held, and by what."""
    now = world.common[0].time
    if abs(car.speed) > STANDING:
        car.still_since, car.exit_wait, car.exit_blocker = now, 0.0, NONE
    elif car.reason == Reason.EXIT_FULL:
        car.exit_wait, car.exit_blocker = car.exit_wait + DECISION_PERIOD, car.waits_for
    if car.obstacle_at - nose_of(car) > sight(car):
        car.obstacle_since = now


@helper
def _is_stalled(world: World, car: Row, last_reason: int) -> bool:
    """Held for a while by what the order of tickets will not move, or by a car that is."""
    now = world.common[0].time
    if car.reason != last_reason or abs(car.speed) > STANDING:
        car.held_since = now
    if car.reason in (Reason.CAR_AHEAD, Reason.IN_THE_WAY, Reason.CLEARED_EARLIER):
        is_awaited_stalled = car.waits_for != NONE and world.cars[car.waits_for].is_stalled
        return bool(is_awaited_stalled and now - car.held_since > 1.0)
    return bool(now - car.held_since > _STALLED_AFTER)


@helper
def _manoeuvre(world: World, car: Row) -> None:
    is_blocked = car.is_stalled and car.reason in (Reason.OBSTACLE, Reason.END_OF_LANE)
    if world.common[0].time < max(car.backs_until, car.halts_until):
        return
    if car.is_overtaking:
        keep_overtaking(world, car)
    elif car.is_passing and not is_blocked:
        keep_passing(world, car)
    elif is_blocked or not is_shifting(car):
        length = shift_length(car, car.offset)
        is_off_course = is_shifting(car) and car.reason == Reason.OBSTACLE
        if is_off_course and shift_is_clear(world, car, 0.0, length, sight(car)):
            plan_shift(car, 0.0, length)  # the obstacle has moved, and a fresh curve misses it
            return
        lane = car.lane
        change_lanes(world, car)
        if car.lane == lane and car.obstacle_at < math.inf:
            start_passing(world, car)
        elif car.lane == lane and car.alarm == Alarm.SIREN:
            start_overtaking(world, car)


@helper
def _indicator(world: World, car: Row) -> Indicator:
    if is_shifting(car) and abs(car.shift_to - car.shift_from) > 1.0:
        return Indicator.LEFT if car.shift_to > car.shift_from else Indicator.RIGHT
    if car.is_aside:
        return Indicator.LEFT if car.shift_to > 0 else Indicator.RIGHT
    if car.signalled_side != NONE and not car.is_passing:
        return Indicator.LEFT if car.signalled_side == LEFT else Indicator.RIGHT
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        if passage.route_number < car.lanes_driven:
            continue
        turn = world.graph.lanes[passage.lane].turn
        if turn == Turn.STRAIGHT or nose_in(passage, car) < -max(_INDICATE_BEFORE, 3 * car.speed):
            break
        is_left = turn == Turn.LEFT or (turn == Turn.U_TURN and not world.common[0].left_hand)
        return Indicator.LEFT if is_left else Indicator.RIGHT
    return Indicator.OFF
