"""Which cars can do with fewer decisions and moves. `state/schedule.py` keeps the times."""

from drivengine_core.lanes.layouts import BayKind
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.body import drive_body
from drivengine_core.traffic.perception.occupancy import is_out_of_lane
from drivengine_core.traffic.perception.readiness import READY, first_blocker
from drivengine_core.traffic.routing.conduct import wants_to_race
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.stages.tasks import has_to_be_briefed
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import BodyRule, Manoeuvre, Reason
from drivengine_core.traffic.state.facts import is_in_bay, is_on_lane, is_parked
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.schedule import (
    DISTANT_PAUSE,
    RESTING_PAUSE,
    begin_stride,
    come_to_rest,
    fall_asleep,
    may_skip_beat,
)
from drivengine_core.traffic.state.structs import Alarm, Body, Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

# What may hold a distant driver for a few beats: it changes slowly, or is tracked as a stop.
_STEADY_LIMITS = (
    *(Reason.OPEN_ROAD, Reason.BEND, Reason.CAR_AHEAD),
    *(Reason.LIGHT, Reason.QUEUE, Reason.JUNCTION_AHEAD),
)


@helper
def move_car(world: World, car: Row, dt: float, is_far: bool, is_watched: bool) -> None:
    """`is_far` from every viewer; and `is_watched` if there are any."""
    is_changing = car.driver.manoeuvre == Manoeuvre.CHANGE_LANE
    is_as_before = car.schedule.is_distant and car.schedule.decided_at < time_of(world)
    may_stride = is_far and (is_as_before or not car.obstruction.is_near) and _is_ordinary(car)
    is_distant = may_stride and (is_changing or _keeps_lane(world, car))
    seconds = begin_stride(car, time_of(world), dt, is_distant, is_changing)
    if not drive_body(world.graph, car, seconds):
        return
    if _is_ordinary(car) and _keeps_lane(world, car):
        come_to_rest(car)
    elif is_in_bay(car) and is_parked(car) and car.berth.kind == BayKind.PARKING:
        fall_asleep(car, is_watched)


@helper
def _is_ordinary(car: Row) -> bool:
    is_ours = car.body.kind == Body.KINEMATIC and car.body.rule != BodyRule.ALWAYS
    is_driving_on = is_on_lane(car) and not car.driver.is_reversing
    return bool(is_ours and is_driving_on and car.conduct.alarm == Alarm.OFF)


@helper
def _keeps_lane(world: World, car: Row) -> bool:
    """Then others need to know only its place on that."""
    return bool(car.driver.manoeuvre == Manoeuvre.KEEP_LANE and not is_out_of_lane(world, car))


@helper
def decision_holds(world: World, car: Row) -> bool:
    """Whether the last one will do for another beat."""
    now, schedule, decision = time_of(world), car.schedule, car.decision
    if schedule.is_at_rest and decision.reason in (Reason.CAR_AHEAD, Reason.LIGHT):
        is_free_to = may_skip_beat(car, now, RESTING_PAUSE) and _is_undisturbed(world, car)
        return bool(is_free_to and _has_to_stay(world, car))
    if not schedule.is_distant or schedule.is_astride or decision.reason not in _STEADY_LIMITS:
        return False
    is_gentle = schedule.is_at_rest or decision.acceleration >= -car.style.braking
    return bool(
        is_gentle and may_skip_beat(car, now, DISTANT_PAUSE) and _is_undisturbed(world, car)
    )


@helper
def _is_undisturbed(world: World, car: Row) -> bool:
    """It wants nothing new, and nobody wants anything of it."""
    appeals = car.appeals
    busy_until = max(appeals.makes_way_until, appeals.courtesy_until, appeals.halts_until)
    wants = car.route.is_stale or car.manoeuvre.signalled_side != NONE or car.obstruction.is_near
    wants = (
        wants
        or has_to_be_briefed(car)
        or wants_to_race(car)
        or time_of(world) < appeals.escorted_until
    )
    return bool(not wants and time_of(world) >= busy_until and first_blocker(world, car) == READY)


@helper
def _has_to_stay(world: World, car: Row) -> bool:
    """At a red light or behind a standing car, with no clearance that others might wait on."""
    if car.membership.count > 0 and reservation_of(world, car, 0).clearance != Clearance.NOT_YET:
        return False
    if car.decision.reason == Reason.LIGHT:
        lane = car.approach.line_lane
        return bool(lane != NONE and aspect_of(world, world.graph.lanes[lane]) == Aspect.RED)
    leader = find_car(world.cars, car.decision.waits_for)
    return bool(leader != NONE and world.cars[leader].motion.speed == 0)
