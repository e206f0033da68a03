"""What a driver with a task, a fright or a race does before it decides, one car after another."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.racing.bearings import take_bearings
from drivengine_core.traffic.routing.sighting import sight_target, to_target
from drivengine_core.traffic.routing.tasks import calm_down
from drivengine_core.traffic.routing.tracking import outcome_of, track_target
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import NO_CAUSE, NO_TASK, Reason
from drivengine_core.traffic.state.facts import has_target, is_racing
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import Cause, EventKind, TaskKind
from drivengine_core.traffic.state.world import World, post_event, time_of
from drivengine_kernels import helper, wide

_ESCORTED_SECONDS = 0.5
_BRIEFED_WITHIN = 2.0  # s
_LONGEST_QUEUE = 30  # cars


@helper
def has_to_be_briefed(car: Row) -> bool:
    return bool(has_target(car) or is_racing(car) or car.fright.response != NO_CAUSE)


@helper
def brief(world: World, car: Row) -> None:
    if car.fright.response != NO_CAUSE and time_of(world) >= car.fright.calm_at:
        calm_down(car)
        post_event(world, car.slot, EventKind.DRIVER_CALMED.value, NO_CAUSE)
    is_sighted = has_target(car) and sight_target(world, car)
    if is_racing(car):
        world.globals[0].racing_until = time_of(world) + _BRIEFED_WITHIN
        take_bearings(world, car)
    if is_sighted:
        track_target(world, car)
        _ask_to_wait(world, car)
    if car.task.kind != NO_TASK and has_target(car) and not car.task.is_endless:
        cause = outcome_of(world, car) if is_sighted else Cause.TARGET_GONE.value
        if cause != NO_CAUSE:
            post_event(world, car.slot, EventKind.TASK_ENDED.value, cause)


@helper
def _ask_to_wait(world: World, car: Row) -> None:
    """Of several escorts, a car minds the farthest; but not one that it would only hold up."""
    slot, now = find_car(world.cars, car.target.car), time_of(world)
    if car.task.kind != TaskKind.ESCORT or slot == NONE or car.target.gap < 0:
        return
    if not _is_queued_behind(world, car, slot):
        appeals = world.cars[slot].appeals
        gap = to_target(car) - car.target.distance
        if gap > appeals.escort_gap or now > appeals.escorted_until - _ESCORTED_SECONDS / 2:
            appeals.escort_gap, appeals.escorted_until = gap, now + _ESCORTED_SECONDS


@helper
def _is_queued_behind(world: World, car: Row, slot: int) -> bool:
    holder = wide(car.slot)
    for _ in range(_LONGEST_QUEUE):
        if (
            holder in (wide(slot), wide(NONE))
            or world.cars[holder].shown.reason != Reason.CAR_AHEAD
        ):
            break
        holder = wide(find_car(world.cars, world.cars[holder].shown.waits_for))
    return holder == slot


def hoot_at(car: Row, until: float) -> None:
    car.appeals.hooted_until = until
    wake(car)
