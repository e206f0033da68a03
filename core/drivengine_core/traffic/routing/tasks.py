"""Gives a driver its task, or a fright. `tracking.py` then keeps its goal with the target."""

from drivengine_core.lanes.places import Position
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.routing.conduct import renew_conduct
from drivengine_core.traffic.routing.destinations import forget_waypoints, set_goal
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import NO_CAUSE, NO_TASK, GoalKind
from drivengine_core.traffic.state.facts import STANDING, has_target
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import Cause
from drivengine_kernels import helper, portable

_USUAL_LENGTH = 4.5  # m, of whatever is at a point


def begin_task(car: Row, kind: int, now: float, *, is_endless: bool = False) -> None:
    """Or with NO_TASK, end one. The car keeps its route for as long as that serves."""
    car.task.kind, car.task.is_endless = kind, is_endless
    car.task.convoy_connector = 0
    car.target.reached_at = car.target.apart_at = now
    if car.fright.response != NO_CAUSE:
        car.fright.calm_at = now
    if not has_target(car) and car.goal.kind == GoalKind.MAKE_FOR:
        set_goal(car, GoalKind.WANDER, NONE, 0.0)
    if not has_target(car):
        forget_waypoints(car)
        car.target, car.trail = BLANK[0].target, BLANK[0].trail
    elif car.goal.kind != GoalKind.MAKE_FOR:
        set_goal(car, GoalKind.WANDER, NONE, 0.0)
    wake(car)


def set_station(car: Row, distance: float, aside: float) -> None:
    """Where it is to keep, from its target."""
    car.target.distance, car.target.aside = distance, aside


def aim_at_car(car: Row, other: int) -> None:
    car.target.car = other


@helper
def aim_at_point(car: Row, point: Position, velocity: tuple[float, float], now: float) -> None:
    target = car.target
    target.car, target.told_at, target.sighted_at, target.length = NONE, now, now, _USUAL_LENGTH
    target.x, target.y, target.z = point
    note_velocity(car, velocity)


@helper
def note_velocity(car: Row, velocity: tuple[float, float]) -> None:
    """Of its target, which keeps its heading while it stands."""
    car.target.speed = portable.hypot(velocity[0], velocity[1])
    if car.target.speed > STANDING:
        car.target.yaw = portable.atan2(velocity[1], velocity[0])


@helper
def frighten(car: Row, response: Cause, threat: Position, now: float, seconds: float) -> None:
    car.fright.response, car.fright.calm_at = response, max(car.fright.calm_at, now + seconds)
    aim_at_point(car, threat, (0.0, 0.0), now)
    renew_conduct(car)
    wake(car)


@helper
def calm_down(car: Row) -> None:
    if car.task.kind == NO_TASK and car.goal.kind == GoalKind.MAKE_FOR:
        set_goal(car, GoalKind.WANDER, NONE, 0.0)
        forget_waypoints(car)
    car.fright.response = NO_CAUSE
    renew_conduct(car)
