"""What a driver has been told to do, and how it may behave meanwhile."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.enums import TaskKind
from drivengine_core.traffic.state.structs import Alarm
from drivengine_kernels import helper

_HASTE = 1.35  # times its usual speed, under a siren


@helper
def set_task(car: Row, kind: TaskKind, lane: int, s: float) -> None:
    """The lane is NONE for a task that has no destination."""
    car.task.kind, car.task.lane, car.task.s = kind, lane, s
    car.route.goal_number, car.route.misses = NONE, 0


def send(car: Row, lane: int, s: float, stops: bool) -> None:
    """To a place; or with NONE, nowhere in particular. It plans its route afresh."""
    kind = TaskKind.STOP_AT if stops else TaskKind.GO_TO
    set_task(car, TaskKind.WANDER if lane == NONE else kind, lane, s)
    distrust_route(car)


@helper
def distrust_route(car: Row) -> None:
    car.route.is_stale = True


@helper
def ends_at_goal(car: Row) -> bool:
    return bool(car.task.kind == TaskKind.STOP_AT and car.route.goal_number != NONE)


@helper
def stop_short(car: Row, odometer: float) -> None:
    """Of a destination that the route has reached."""
    car.route.goal_s = min(car.route.goal_s, odometer)


def set_alarm(car: Row, alarm: Alarm) -> None:
    conduct, is_emergency = car.conduct, alarm == Alarm.SIREN
    conduct.alarm, conduct.haste = alarm, _HASTE if is_emergency else 1.0
    conduct.may_run_red = conduct.may_use_oncoming = is_emergency
