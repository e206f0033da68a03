"""Where a driver is going: its goal, and the waypoints after that."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.enums import GoalKind
from drivengine_core.traffic.state.facts import is_in_bay
from drivengine_core.traffic.state.requests import report
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.traffic.state.task_parts import WAYPOINTS_AHEAD
from drivengine_kernels import helper


@helper
def set_goal(car: Row, kind: GoalKind, lane: int, s: float) -> None:
    """The lane is NONE for a goal that has no destination."""
    car.goal.kind, car.goal.lane, car.goal.s = kind, lane, s
    car.route.goal_number, car.route.misses = NONE, 0


@helper
def send(car: Row, lane: int, s: float, stops: bool) -> None:
    """To a place; or with NONE, nowhere in particular. It plans its route afresh."""
    kind = GoalKind.STOP_AT if stops else GoalKind.GO_TO
    set_goal(car, GoalKind.WANDER if lane == NONE else kind, lane, s)
    distrust_route(car)
    if is_in_bay(car):
        wake(car)


@helper
def distrust_route(car: Row) -> None:
    car.route.is_stale = True


@helper
def ends_at_goal(car: Row) -> bool:
    return bool(car.goal.kind == GoalKind.STOP_AT and car.route.goal_number != NONE)


@helper
def stop_short(car: Row, odometer: float) -> None:
    """Of a destination that the route has reached."""
    car.route.goal_s = min(car.route.goal_s, odometer)


@helper
def give_up_goal(car: Row) -> None:
    """No way leads there. One that moves may come within reach again."""
    if car.goal.kind != GoalKind.MAKE_FOR:
        report(car, EventKind.NO_ROUTE)
    set_goal(car, GoalKind.WANDER, NONE, 0.0)


@helper
def add_waypoint(car: Row, lane_id: int, s: float) -> None:
    """If there is room for it."""
    own = car.waypoints
    if own.count < WAYPOINTS_AHEAD:
        own.lane_ids[own.count], own.s[own.count], own.count = lane_id, s, own.count + 1


@helper
def forget_waypoints(car: Row) -> None:
    car.waypoints.count = 0
