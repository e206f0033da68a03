"""The speed that a task asks for: to keep a station by the target, or to wait for an escort."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict, restrict_gently
from drivengine_core.traffic.models.longitudinal import braking_distance, gipps_acceleration
from drivengine_core.traffic.state.enums import NO_TASK, GoalKind, Reason
from drivengine_core.traffic.state.facts import STANDING, flees, has_target, nose_of
from drivengine_core.traffic.state.structs import TaskKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_CLOSES_IN, _CLOSING_BRAKING = 1.6, 4.0  # s, and m/s²
_RAMS_AT = 5.0  # m/s faster than its target
_BRAKES_BY = 2.5  # m/s slower than a target that it blocks
_CUTS_IN = 1.8  # s ahead of that
_ESCORT_RANGE, _ESCORT_SECONDS = 62.0, 2.0  # m, at which it is down to a crawl; and s to get there
_CRAWL = 1.5  # m/s. It never stops, as its escort may be in the queue behind it.
_IN_SIGHT = 180.0  # m


@helper
def pace_by_task(world: World, car: Row) -> tuple[float, Reason]:
    """For a racing car."""
    waiting = _pace_for_escort(world, car)
    if not has_target(car) or flees(car):
        return waiting, Reason.ESCORT
    target, kind = car.target, car.task.kind
    touching = (car.spec.length + target.length) / 2
    if kind == TaskKind.BLOCK:
        return min(_pace_to_block(car, touching), waiting), Reason.TARGET
    if kind == TaskKind.RAM:
        excess = target.gap
    else:  # the farther aside, the more it draws level
        excess = target.gap - target.distance - touching * (abs(target.aside) < car.spec.width)
    closing = _closing_speed(car, excess)
    if kind == TaskKind.RAM and excess > 0:
        closing = max(closing, _RAMS_AT)
    return min(max(float(target.speed + closing), 0.0), waiting), Reason.TARGET


@helper
def _closing_speed(car: Row, excess: float) -> float:
    braking = min(_CLOSING_BRAKING, 0.8 * car.style.braking)
    return min(excess / _CLOSES_IN, math.sqrt(2 * braking * max(excess, 0.0)))


@helper
def _pace_to_block(car: Row, touching: float) -> float:
    """It draws ahead until it has room to cut in, and slows down only once it is in line."""
    target, (cos, sin) = car.target, portable.cos_sin(car.target.yaw)
    aside = (car.motion.y - target.y) * cos - (car.motion.x - target.x) * sin
    lead = -float(target.gap) - touching
    if lead > 0 and abs(aside) < car.spec.width:
        return max(float(target.speed) - _BRAKES_BY, 0.0)
    wanted = target.distance + _CUTS_IN * target.speed
    return max(float(target.speed) + _closing_speed(car, wanted - lead), 0.0)


@helper
def has_overshot(car: Row) -> bool:
    """A target that stands, so that a racing car backs up to it."""
    target = car.target
    is_passed = has_target(car) and not flees(car) and target.gap < 0 and target.speed < STANDING
    return bool(
        is_passed and -target.gap > (car.spec.length + target.length) / 2 + target.distance + 1
    )


@helper
def _pace_for_escort(world: World, car: Row) -> float:
    if time_of(world) >= car.appeals.escorted_until:
        return math.inf
    return max((_ESCORT_RANGE - float(car.appeals.escort_gap)) / _ESCORT_SECONDS, _CRAWL)


@helper
def limit_for_task(world: World, car: Row) -> None:
    """For a car on a lane."""
    waiting, target, obstruction = _pace_for_escort(world, car), car.target, car.obstruction
    if waiting < math.inf:
        restrict(car, longitudinal.cruising(car, waiting), Reason.ESCORT, NONE)
    if car.task.kind == NO_TASK or not has_target(car) or flees(car) or target.gap > _IN_SIGHT:
        return
    gap = target.gap - (car.spec.length + target.length) / 2
    following = gipps_acceleration(car, gap, target.distance, target.speed, 0.0)
    if target.gap < 0:  # it drives on, as the target may be unable to get by
        following = longitudinal.cruising(car, max(target.speed - _BRAKES_BY, 2 * _CRAWL))
    restrict_gently(car, following, Reason.TARGET, NONE)
    if obstruction.obstacle_s > nose_of(car) + gap - 3.0:  # the target is not to be passed
        obstruction.obstacle_s = math.inf
    if obstruction.slow_s > nose_of(car) + gap - 3.0:
        obstruction.slow_s = math.inf
    _wait_for_turn(world, car)


@helper
def _wait_for_turn(world: World, car: Row) -> None:
    """It enters no junction before its target has shown which way it goes there."""
    route = car.route
    if route.goal_number == NONE or car.goal.kind != GoalKind.MAKE_FOR or car.target.gap < 0:
        return
    lane = world.graph.lanes[car.goal.lane]
    if lane.link_count > 1 and car.waypoints.count == 0:
        line = world.graph.lanes[world.graph.links[lane.first_link]].stop_line
        to_line = route.goal_s - car.goal.s + lane.length + line - nose_of(car)
        if braking_distance(car, car.style.firm_braking) < to_line:
            waiting = longitudinal.stopping(car, to_line - 0.3 * car.motion.speed - 2.0)
            restrict(car, waiting, Reason.TARGET, NONE)
