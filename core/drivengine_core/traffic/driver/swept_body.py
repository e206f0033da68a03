"""Sweeps the body of a car that is out of line along its real curve, past the bodies round it.

On its lane's line a car is kept from the others by gaps and by the baked conflict zones. Off that
line, in a turn that is closed to its size, or swinging by an obstacle in a bend, it goes only as
far as this shows to be free.
"""

from drivengine_core.lanes.geometry import pose_at
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict_gently, stop_within
from drivengine_core.traffic.models.footprint import Rectangle, gap_between, outline
from drivengine_core.traffic.models.lateral import LateralPlan, is_shifting, offset_on, plan_of
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.models.motion_primitives import along_arc, body_at, pose_of
from drivengine_core.traffic.perception.neighbours import (
    look_around,
    look_at_obstacles,
    look_beside,
    look_close,
    rectangle_of,
)
from drivengine_core.traffic.perception.place import stray_of
from drivengine_core.traffic.state.enums import Manoeuvre, Reason
from drivengine_core.traffic.state.facts import is_in_traffic, nose_of, segment_ahead
from drivengine_core.traffic.state.reservations import is_oversize
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable

_MARGIN = 0.15  # m
_FINEST_STEP, _COARSEST_STEP = 0.4, 1.9  # m
_SETTLING = 4.0  # m in which steering takes up most of an error
_OFF_LINE = 0.6  # m
_FLAT_FROM = 3.2  # lengths of the car: a lane change that takes more needs only its gaps
_OVERSIZE_SPEED = 5.0  # m/s
_OTHERS_BRAKING = 4.0  # m/s², for those that come the other way or crawl
_CRAWLING = 4.0  # m/s
_SHUNTING = 2.0  # m/s
_UNWINDING = 0.5  # s in which the wheels come back from full lock


@helper
def limit_for_sweep(world: World, car: Row) -> None:
    reach = braking_distance(car, car.style.braking) + 0.5 * car.motion.speed + 3.0
    is_in_line = abs(car.place.offset) < _OFF_LINE and not is_shifting(car)
    is_change = car.driver.manoeuvre == Manoeuvre.CHANGE_LANE
    if is_oversize(world, car):
        careful = longitudinal.slowing(car, _OVERSIZE_SPEED, 0.0)
        restrict_gently(car, careful, Reason.BEND, NONE)
        count = look_around(world, car, reach)
    elif is_in_line or (is_change and car.lateral.length > _FLAT_FROM * car.spec.length):
        count = look_at_obstacles(world, car, reach)
    else:
        count = look_beside(world, car, reach) if is_change else look_around(world, car, reach)
    if count == 0:
        return
    free, index = free_sweep(world, car, world.scratch.neighbours[:count], plan_of(car), reach)
    if index == NONE:
        return
    body = world.scratch.neighbours[index]
    reason = _reason_for(world, body)
    stop_within(car, free, reason, body.owner)
    # The occupancies have found most obstacles already, and place them better than a sweep does.
    is_known = car.obstruction.obstacle_s <= nose_of(car) + free + _COARSEST_STEP + 0.5
    if reason == Reason.OBSTACLE and not body.is_moving and not is_known:
        car.obstruction.obstacle_s = nose_of(car) + free


@helper
def limit_for_wheels(world: World, car: Row) -> None:
    """A sweep takes the wheels to point along the line. After a manoeuvre they may not yet, and a
    car that stands askew waits for them if they would take it into a body."""
    motion = car.motion
    if not 0 <= motion.speed < _SHUNTING or stray_of(world.graph, car) < _OFF_LINE:
        return
    travel = _FINEST_STEP / 2 + _UNWINDING * motion.speed
    index = met_by_wheels(world, car, travel, _MARGIN / 2)
    if index != NONE:
        body = world.scratch.neighbours[index]
        stop_within(car, 0.0, _reason_for(world, body), body.owner)


@helper
def met_by_wheels(world: World, car: Row, travel: float, margin: float) -> int:
    """The neighbour that the wheels, as they are, take the car into; or NONE. It may go back."""
    there = body_at(car, along_arc(pose_of(car), travel, travel * car.controller.steered))
    for index in range(look_close(world, car, 2 * abs(travel))):
        body = world.scratch.neighbours[index]
        gap = gap_between(there, rectangle_of(body))
        if not body.is_moving and gap < min(margin, body.gap - 0.02):
            return index
    return NONE


@helper
def _reason_for(world: World, body: Row) -> Reason:
    is_obstacle = body.slot == NONE or not is_in_traffic(world.cars[body.slot])
    return Reason.OBSTACLE if is_obstacle else Reason.IN_THE_WAY


@helper
def free_sweep(
    world: World, car: Row, neighbours: Table, plan: LateralPlan, reach: float
) -> tuple[float, int]:
    """How far the car can go on that line, and the neighbour that it then meets, or NONE."""
    graph, place, spec = world.graph, car.place, car.spec
    rear_x, rear_y = outline(car, -spec.rear_axle)[:2]
    error, pace = place.offset - offset_on(plan, place.odometer)[0], max(car.motion.speed, 1.0)
    travel = 0.0
    while travel < reach and len(neighbours) > 0:
        free, travel = travel, travel + min(_FINEST_STEP + 0.1 * travel, _COARSEST_STEP)
        segment, s = segment_ahead(graph, car, travel)
        point = graph.points[segment]
        x, y = pose_at(point, s)[:2]
        offset = offset_on(plan, place.odometer + travel)[0] + error * portable.exp(
            -travel / _SETTLING
        )
        x, y = x - offset * point.sin, y + offset * point.cos
        trail = max(portable.hypot(x - rear_x, y - rear_y), 1e-6)
        cos, sin = (x - rear_x) / trail, (y - rear_y) / trail  # the rear axle follows the centre
        rear_x, rear_y = x - cos * spec.rear_axle, y - sin * spec.rear_axle
        swept = x, y, cos, sin, spec.length / 2, spec.width / 2
        for index in range(len(neighbours)):
            if _meets(car, swept, neighbours[index], travel / pace):
                return free, index
    return reach, NONE


@helper
def _meets(car: Row, swept: Rectangle, body: Row, seconds: float) -> bool:
    """After so many seconds. A car may move away from a body that is too near already."""
    cos, sin = swept[2], swept[3]
    if body.is_moving:
        ahead = (body.x - car.motion.x) * cos + (body.y - car.motion.y) * sin
        speed, onward = portable.hypot(body.vx, body.vy), body.vx * cos + body.vy * sin
        if ahead + body.half_length < -swept[4]:  # it follows, and keeps its own distance
            return False
        if onward < speed / 2 or speed < _CRAWLING:
            seconds = min(seconds, speed / (2 * _OTHERS_BRAKING))
    x, y = body.x + body.vx * seconds, body.y + body.vy * seconds
    if abs(x - swept[0]) + abs(y - swept[1]) > 1.5 * (body.half_length + swept[4]) + 4.0:
        return False
    gap = gap_between(swept, (x, y, body.cos, body.sin, body.half_length, body.half_width))
    return bool(gap < min(_MARGIN, body.gap - 0.02))
