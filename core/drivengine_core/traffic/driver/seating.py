"""Puts cars on the lanes, takes them off, and shows each driver to the others.

All of it writes what other drivers read, so it is never called while they decide.
"""

import math

from drivengine_core.lanes.bays import BAY_LENGTH
from drivengine_core.lanes.layouts import BayKind
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import plan_shift, set_mode
from drivengine_core.traffic.junctions.membership import leave_off_route
from drivengine_core.traffic.models.lateral import shift_length
from drivengine_core.traffic.models.racing import lookahead
from drivengine_core.traffic.perception.place import enter_lane, follow_route, leave_lane
from drivengine_core.traffic.perception.wait_graph import holder_of
from drivengine_core.traffic.routing.planning import begin_route
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import Berthing, Mode, PathState
from drivengine_core.traffic.state.facts import (
    is_cycling,
    is_in_traffic,
    is_lost,
    is_on_lane,
    is_racing,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.schedule import keep_step
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper


@helper
def seat(world: World, car: Row, lane: int, s: float) -> None:
    """On a lane, from another one or from none."""
    set_mode(car, Mode.ON_LANE)
    enter_lane(world, car, lane, s)
    _start_route(world, car)


@helper
def unseat(world: World, car: Row) -> None:
    """Out of its lane and every junction."""
    if is_on_lane(car) or is_cycling(car):
        set_mode(car, Mode.UNPLACED)
    leave_lane(world, car)
    _start_route(world, car)


@helper
def has_left_lane(car: Row) -> bool:
    """Whether it has yet to be unseated. Racers and cyclists keep lanes, though in no list."""
    if is_racing(car):
        return is_in_traffic(car)
    return bool(car.place.lane != NONE and not (is_on_lane(car) or is_cycling(car)))


@helper
def _start_route(world: World, car: Row) -> None:
    begin_route(world.graph, car)
    leave_off_route(world, car)
    show(car)


@helper
def grant_rejoining(world: World, car: Row) -> None:
    seat(world, car, car.requests.lane, car.requests.s)
    follow_route(world.graph, car)
    plan_shift(car, 0.0, shift_length(car, car.place.offset))
    car.history.unsettled_at = time_of(world)


@helper
def start_afresh(car: Row, now: float) -> None:
    """For a driver whose car has been put down: a new one, or one that was recovered."""
    car.trouble, car.wait = BLANK[0].trouble, BLANK[0].wait
    car.wait.still_since = car.wait.held_since = now
    keep_step(car)


@helper
def show(car: Row) -> None:
    shown, wait = car.shown, car.wait
    shown.is_leaving, shown.is_racing = car.driver.mode == Mode.LEAVING, is_racing(car)
    shown.waits_for = holder_of(car) if is_on_lane(car) or shown.is_leaving else NONE
    shown.reason, shown.manoeuvre = car.decision.reason, car.driver.manoeuvre
    shown.signalled_side, shown.obstacle_s = (
        car.manoeuvre.signalled_side,
        car.obstruction.obstacle_s,
    )
    shown.next_lane = route_lane(car, 1) if route_count(car) > 1 else NONE
    shown.shift_end_s = car.lateral.start_s + car.lateral.length
    shown.to_offset = car.lateral.to_offset
    if is_racing(car):
        shown.to_offset = car.race.offset
        shown.shift_end_s = car.place.odometer + 1.5 * lookahead(car, car.motion.speed)
    shown.still_since, shown.is_stalled = wait.still_since, wait.is_stalled
    shown.exit_seconds, shown.may_block_junction = (
        wait.exit_seconds,
        car.approach.may_block_junction,
    )
    shown.backs_until, shown.back_to_s = car.reversal.backs_until, car.reversal.to_s
    shown.has_path = is_lost(car) and car.path.state >= PathState.WAITING
    shown.is_hemmed_in = is_lost(car) and car.search.failures > 1
    berth, shown.free_from = car.berth, math.inf
    shown.bay = berth.bay
    if berth.kind == BayKind.PARKING and Berthing.NONE < berth.stage < Berthing.PULLING_OUT:
        shown.free_from = berth.s - BAY_LENGTH / 2
    shown.unjammed_until = car.history.unjammed_until
