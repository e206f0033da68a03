"""Coming to a destination."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.models.decision import stop_within
from drivengine_core.traffic.routing.destinations import set_goal, stop_short
from drivengine_core.traffic.routing.goals import room_to_pull_in
from drivengine_core.traffic.state.enums import GoalKind, Mode, Reason
from drivengine_core.traffic.state.facts import STANDING, standoff
from drivengine_core.traffic.state.requests import report
from drivengine_core.traffic.state.structs import EventKind
from drivengine_kernels import helper

_ARRIVED_WITHIN = 1.0  # m


@helper
def limit_for_goal(car: Row) -> None:
    """A car that has arrived and stopped leaves the lanes, so that traffic goes round it."""
    route, obstruction = car.route, car.obstruction
    if route.goal_number == NONE or car.goal.kind == GoalKind.MAKE_FOR:
        return
    if car.goal.kind == GoalKind.GO_TO:
        if car.place.odometer >= route.goal_s:
            set_goal(car, GoalKind.WANDER, NONE, 0.0)
            report(car, EventKind.ARRIVED)
        return
    if route.goal_s < obstruction.obstacle_s + room_to_pull_in(car):
        # An obstacle on the place, or too near to pull in after: stop behind it instead.
        stop_short(car, obstruction.obstacle_s - standoff(car) - car.spec.length / 2)
        obstruction.obstacle_s = math.inf
    remaining = route.goal_s - car.place.odometer
    stop_within(car, remaining, Reason.DESTINATION, NONE)
    if remaining < _ARRIVED_WITHIN and car.controller.is_holding and car.motion.speed < STANDING:
        set_goal(car, GoalKind.STAY, NONE, 0.0)
        set_mode(car, Mode.INACTIVE)
        report(car, EventKind.ARRIVED)
