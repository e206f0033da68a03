"""A driver's decision, about ten times a second: which way, how fast, and where to stop.

A driver writes only its own car. Of the others it reads no private part, and whatever else has to
change it requests.
"""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.admission import (
    has_to_drive_on,
    settle_mode,
    why_out_of_traffic,
)
from drivengine_core.traffic.driver.arrival import limit_for_goal
from drivengine_core.traffic.driver.berthing import (
    limit_for_berth,
    review_berth,
    shunt,
    wait_to_pull_out,
)
from drivengine_core.traffic.driver.crossings import limit_for_crossings
from drivengine_core.traffic.driver.cycling import limit_for_cycling, think_of_moving_over
from drivengine_core.traffic.driver.fright import limit_for_fright
from drivengine_core.traffic.driver.gates import limit_for_gates
from drivengine_core.traffic.driver.horn import protest_at_knock, update_horn
from drivengine_core.traffic.driver.indicators import indicator_of
from drivengine_core.traffic.driver.line import keep_line
from drivengine_core.traffic.driver.manoeuvres.deadlock import escalate
from drivengine_core.traffic.driver.manoeuvres.discipline import limit_for_undertaking
from drivengine_core.traffic.driver.manoeuvres.lane_change import (
    change_lanes,
    limit_for_lane_changes,
)
from drivengine_core.traffic.driver.manoeuvres.overtaking import (
    keep_overtaking,
    limit_for_overtaking,
    start_overtaking,
)
from drivengine_core.traffic.driver.manoeuvres.passing import (
    keep_passing,
    limit_for_passing,
    start_passing,
)
from drivengine_core.traffic.driver.manoeuvres.reversing import limit_for_backing
from drivengine_core.traffic.driver.manoeuvres.sirens import limit_for_sirens, pull_aside
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift
from drivengine_core.traffic.driver.off_lane.beyond_the_edge import (
    limit_beyond_the_edge,
    limit_for_open_end,
)
from drivengine_core.traffic.driver.off_lane.detours import stop_pushing, update_blockage
from drivengine_core.traffic.driver.off_lane.leaving import give_up_leaving
from drivengine_core.traffic.driver.off_lane.rejoining import steer_freely
from drivengine_core.traffic.driver.racing.racer import race
from drivengine_core.traffic.driver.road_ahead import limit_for_road
from drivengine_core.traffic.driver.speed_zones import limit_for_speed_zones
from drivengine_core.traffic.driver.station import limit_for_task
from drivengine_core.traffic.driver.swept_body import limit_for_sweep, limit_for_wheels
from drivengine_core.traffic.driver.traffic_ahead import (
    limit_for_leader,
    limit_for_occupancies,
    limit_for_shift,
    shift_is_clear,
    to_obstacle,
    update_doubt,
)
from drivengine_core.traffic.driver.trouble import feel_body, feel_knock, update_trouble
from drivengine_core.traffic.junctions.approach import limit_for_junctions
from drivengine_core.traffic.junctions.membership import horizon_of, review_membership
from drivengine_core.traffic.models.decision import begin_decision, restrict, stop_within
from drivengine_core.traffic.models.lateral import is_shifting, shift_length
from drivengine_core.traffic.perception.readiness import READY, first_blocker, may_steer
from drivengine_core.traffic.routing.planning import plan_route
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Manoeuvre, Mode, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    has_siren,
    is_cycling,
    is_in_bay,
    is_lost,
    is_on_lane,
    is_racing,
    is_shunting,
    nose_of,
    sight,
)
from drivengine_core.traffic.state.requests import awaits_answer
from drivengine_core.traffic.state.schedule import begin_beat
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_BEYOND_JUNCTIONS = 50.0  # m of route past the last junction joined, to reserve room on
_STALLED_AFTER = 3.0  # s


@helper
def choose(world: World, car: Row) -> None:
    """What to do about things, going by what held the car at its last decision."""
    elapsed = begin_beat(car, time_of(world))
    _take_stock(world, car, elapsed)
    was_hit, is_pressed = feel_knock(world, car), feel_body(world, car, elapsed)
    review_berth(world, car)
    settle_mode(world, car)
    blocker = first_blocker(world, car)
    if may_steer(car, blocker):
        if was_hit:
            protest_at_knock(world, car)
        if is_pressed and not awaits_answer(car):
            stop_pushing(world, car)
    if is_on_lane(car) and blocker == READY and car.driver.manoeuvre != Manoeuvre.BERTH:
        _manoeuvre(world, car)
        pull_aside(world, car)
        keep_line(world, car, elapsed)
        escalate(world, car)
        update_horn(world, car, elapsed)
        update_blockage(world, car, elapsed)
        if is_on_lane(car) and not awaits_answer(car):
            think_of_moving_over(world, car)
    elif car.driver.mode == Mode.LEAVING:
        give_up_leaving(world, car)
    update_trouble(world, car, elapsed)


@helper
def set_limits(world: World, car: Row, is_afresh: bool) -> None:
    """How fast, and where to stop. It is called again when a request has been answered."""
    if awaits_answer(car):
        return
    if is_shunting(car):
        begin_decision(car)
        shunt(world, car)
    if is_shunting(car):
        return
    if is_on_lane(car):
        plan_route(world, car, horizon_of(car) + _BEYOND_JUNCTIONS)
        unjoined_s = review_membership(world, car)
        if not awaits_answer(car):
            _limit_on_lane(world, car, unjoined_s, is_afresh)
        return
    if is_racing(car):
        race(world, car)
        return
    begin_decision(car)
    if is_cycling(car):
        limit_for_cycling(world, car)
        return
    if car.driver.mode == Mode.LEAVING and first_blocker(world, car) == READY:
        limit_beyond_the_edge(world, car)
        return
    restrict(car, -car.style.firm_braking, why_out_of_traffic(world, car), NONE)
    if is_lost(car):
        steer_freely(world, car)
    elif is_in_bay(car) and first_blocker(world, car) == READY:
        wait_to_pull_out(world, car)


@helper
def _limit_on_lane(world: World, car: Row, unjoined_s: float, is_afresh: bool) -> None:
    begin_decision(car)
    if time_of(world) < car.driver.shaken_until:
        restrict(car, -car.style.firm_braking, Reason.KNOCKED, NONE)
    stop_within(car, min(unjoined_s - nose_of(car), 1e6), Reason.JUNCTION_AHEAD, NONE)
    limit_for_road(world.graph, car)
    limit_for_speed_zones(world, car)
    limit_for_open_end(world, car)
    limit_for_leader(world, car)
    limit_for_occupancies(world, car)
    limit_for_gates(world, car)
    limit_for_crossings(world, car)
    limit_for_shift(world, car)
    limit_for_passing(car)
    limit_for_sweep(world, car)
    limit_for_wheels(world, car)
    limit_for_task(world, car)
    limit_for_fright(world, car)
    limit_for_lane_changes(world, car)
    limit_for_undertaking(world, car)
    limit_for_sirens(world, car)
    limit_for_overtaking(car)
    limit_for_junctions(world, car, is_afresh)
    limit_for_backing(world, car)
    if first_blocker(world, car) != READY and not has_to_drive_on(world, car):
        restrict(car, -car.style.braking, why_out_of_traffic(world, car), NONE)
        car.driver.is_reversing = False
    if not awaits_answer(car):
        car.driver.indicator = indicator_of(world, car)
        _update_stall(world, car)
        if car.berth.next_bay == 0:
            limit_for_goal(car)
        elif car.route.goal_number != NONE:
            limit_for_berth(world, car)


@helper
def _take_stock(world: World, car: Row, elapsed: float) -> None:
    """How long the car has been held, and by what."""
    now, wait = time_of(world), car.wait
    if abs(car.motion.speed) > STANDING:
        wait.still_since, wait.exit_seconds, wait.exit_blocker = now, 0.0, NONE
    elif car.decision.reason == Reason.EXIT_FULL:
        wait.exit_seconds += elapsed
        wait.exit_blocker = car.decision.waits_for
    if to_obstacle(car) > sight(car):
        car.obstruction.obstacle_since = now
    update_doubt(car, elapsed)


@helper
def _update_stall(world: World, car: Row) -> None:
    """It is held for a while by what right of way will not move, or by a car that is."""
    now, wait, reason = time_of(world), car.wait, car.decision.reason
    if reason != wait.reason or abs(car.motion.speed) > STANDING:
        wait.held_since, wait.reason = now, reason
    if reason in (Reason.CAR_AHEAD, Reason.IN_THE_WAY, Reason.CLEARED_EARLIER):
        awaited = find_car(world.cars, car.decision.waits_for)
        is_behind_stalled = awaited != NONE and world.cars[awaited].shown.is_stalled
        wait.is_stalled = is_behind_stalled and now - wait.held_since > 1.0
    else:
        wait.is_stalled = now - wait.held_since > _STALLED_AFTER


@helper
def _manoeuvre(world: World, car: Row) -> None:
    manoeuvre, reason = car.driver.manoeuvre, car.decision.reason
    is_blocked = car.wait.is_stalled and reason in (Reason.OBSTACLE, Reason.END_OF_LANE)
    if manoeuvre == Manoeuvre.CHANGE_LANE and not is_shifting(car):
        begin_manoeuvre(car, Manoeuvre.KEEP_LANE)
    if time_of(world) < max(car.reversal.backs_until, car.appeals.halts_until):
        return
    if manoeuvre == Manoeuvre.OVERTAKE:
        keep_overtaking(world, car)
    elif manoeuvre == Manoeuvre.PASS and not is_blocked:
        keep_passing(world, car)
    elif is_blocked or not is_shifting(car):
        length = shift_length(car, car.place.offset)
        is_off_course = is_shifting(car) and reason == Reason.OBSTACLE
        if is_off_course and shift_is_clear(world, car, 0.0, length, sight(car)):
            plan_shift(car, 0.0, length)  # the obstacle has moved, and a fresh curve misses it
            return
        change_lanes(world, car)
        if awaits_answer(car):
            return
        if to_obstacle(car) < math.inf:
            start_passing(world, car)
        elif has_siren(car):
            start_overtaking(world, car)
