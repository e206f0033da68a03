"""A path off the lanes, and the wheel and pedals that follow it at walking pace.

A path is a row of short arcs of the rear axle. The sign of such a leg is its gear, and its size
is 1 for a turn to the right, 2 for straight on and 3 for a turn to the left.
"""

import math

from drivengine_core.lanes.geometry import clamp, wrapped
from drivengine_core.records import Row
from drivengine_core.traffic.models.footprint import Rectangle, outline
from drivengine_core.traffic.models.pedals import (
    GRAVITY,
    brake_for,
    throttle_for,
    work_brake_lights,
    work_pedals,
)
from drivengine_core.traffic.models.steering import turn_wheel, wheel_angle
from drivengine_core.traffic.models.trailer import tractor_curvature, trailer_wheelbase
from drivengine_core.traffic.state.enums import PathState
from drivengine_core.traffic.state.facts import is_articulated
from drivengine_core.traffic.state.schedule import wake
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

STRAIGHT = 2

IN_LINE = 0.17  # radians from its lane, within which a path ends
AT_WORST = 1.0  # m by which a nose or a tail may then be out of line
_SHORTEST_LEG = 1.25  # m, which leaves any cell of the search's grid
_SHARE_OF_LOCK = 0.88  # the rest is for corrections
_FORWARDS, _BACKWARDS = 2.5, 1.6  # m/s
_SETTLING = 2.5  # m
_OFF_THE_PATH = 0.45  # m or radians, from which it needs a new one

Pose = tuple[float, float, float]  # x, y and yaw of the rear axle


@helper
def leg_length(car: Row) -> float:
    return clamp(0.2 * car.spec.length, _SHORTEST_LEG, turning_radius(car) * _sharpest_turn(car))


@helper
def turning_radius(car: Row) -> float:
    tightest = car.spec.wheelbase / portable.tan(car.spec.steering_lock) / _SHARE_OF_LOCK
    if is_articulated(car):
        tightest = 1.5 * trailer_wheelbase(car)
    return float(max(tightest, _SHORTEST_LEG / _sharpest_turn(car)))


@helper
def _sharpest_turn(car: Row) -> float:
    """Of one leg, in radians. Any more, and from some headings no path could end in line."""
    return 1.9 * min(IN_LINE, 0.8 * AT_WORST / (float(car.spec.length) / 2))


@helper
def wobble(car: Row) -> float:
    """How far to either side of a path its nose may really swing."""
    return 0.04 * float(car.spec.length)


@helper
def gear_of(leg: int) -> int:
    return 1 if leg > 0 else -1


@helper
def pose_of(car: Row) -> Pose:
    x, y = outline(car, -car.spec.rear_axle)[:2]
    return x, y, car.motion.yaw


@helper
def body_at(car: Row, pose: Pose) -> Rectangle:
    cos, sin = portable.cos_sin(pose[2])
    x, y = pose[0] + car.spec.rear_axle * cos, pose[1] + car.spec.rear_axle * sin
    return x, y, cos, sin, car.spec.length / 2, car.spec.width / 2


@helper
def after_leg(car: Row, pose: Pose, leg: int) -> Pose:
    return along_leg(car, pose, leg, 1.0)


@helper
def along_leg(car: Row, pose: Pose, leg: int, share: float) -> Pose:
    travel = share * gear_of(leg) * leg_length(car)
    return along_arc(pose, travel, travel * (abs(leg) - STRAIGHT) / turning_radius(car))


@helper
def along_arc(pose: Pose, travel: float, turned: float) -> Pose:
    x, y, yaw = pose
    middle = yaw + turned / 2
    return x + travel * portable.cos(middle), y + travel * portable.sin(middle), yaw + turned


@helper
def share_driven(car: Row) -> float:
    """Of the leg that it is on."""
    x, y = pose_of(car)[:2]
    return portable.hypot(x - car.path.x, y - car.path.y) / leg_length(car)


@helper
def has_path(car: Row) -> bool:
    return bool(car.path.state >= PathState.PROPOSED)


@helper
def set_leg(car: Row, index: int, leg: int) -> None:
    car.path.legs[index] = leg


@helper
def propose_path(car: Row, count: int) -> None:
    """The first `count` of the legs that have been set, from where the car is."""
    path = car.path
    path.x, path.y, path.yaw = pose_of(car)
    path.state, path.leg, path.leg_count = PathState.PROPOSED, 0, count
    car.controller.effort_trim = 0.0


@helper
def set_path_state(car: Row, state: PathState) -> None:
    car.path.state = state


@helper
def drop_path(car: Row) -> None:
    car.path.state = PathState.NONE


@helper
def follow_path(car: Row, dt: float) -> None:
    """A car that has to wait steers along it too, while it brakes."""
    path, spec, length = car.path, car.spec, leg_length(car)
    leg = path.legs[path.leg]
    gear, curvature = gear_of(leg), (abs(leg) - STRAIGHT) / turning_radius(car)
    x, y, yaw = pose_of(car)
    cos, sin = portable.cos_sin(path.yaw)
    along = (x - path.x) * cos + (y - path.y) * sin
    aside = (y - path.y) * cos - (x - path.x) * sin - curvature * along * along / 2
    askew = wrapped(yaw - path.yaw - curvature * along)
    left = length - gear * along

    last = path.leg
    while last + 1 < path.leg_count and gear_of(path.legs[last + 1]) == gear:
        last += 1
    if last > path.leg and left < 0.2 * abs(car.motion.speed):  # the wheel takes time to turn
        curvature = (abs(path.legs[path.leg + 1]) - STRAIGHT) / turning_radius(car)
    curvature -= aside / square(_SETTLING) + gear * 1.8 * askew / _SETTLING
    curvature = tractor_curvature(car, curvature)
    turn_wheel(car, curvature, dt)

    angle = clamp(
        portable.atan(curvature * spec.wheelbase), -spec.steering_lock, spec.steering_lock
    )
    to_halt = max(left + (last - path.leg) * length, 0.0)
    speed = min(
        _FORWARDS if gear > 0 else _BACKWARDS, car.search.pace, math.sqrt(0.1 + 2.0 * to_halt)
    )
    speed *= clamp(1.4 - 2 * abs(angle - wheel_angle(car)), 0.2, 1.0)
    if path.state == PathState.FOLLOWING:
        keep_speed(car, gear, speed, dt)
    else:
        work_pedals(car, dt)

    if left <= 0:
        path.x, path.y, path.yaw = after_leg(car, (path.x, path.y, path.yaw), leg)
        path.leg += 1
    is_finished = path.leg == path.leg_count
    if is_finished or max(abs(aside), abs(askew), left - 2 * length) > _OFF_THE_PATH:
        path.state = PathState.FINISHED if is_finished else PathState.NONE
        car.controller.is_holding |= gear < 0  # or it would roll on, past the end of its path
        wake(car)


@helper
def keep_speed(car: Row, gear: int, speed: float, dt: float) -> None:
    """The trim builds up until the car climbs a kerb, or is plainly getting nowhere."""
    motion, own = car.motion, car.controller
    lacking, rolls_the_other_way = speed - gear * motion.speed, gear * motion.speed < -0.2
    own.effort_trim = clamp(own.effort_trim + 1.5 * lacking * dt, 0.0, 3.5)
    if lacking < -0.2 or rolls_the_other_way:
        own.effort_trim *= max(1 - 5 * dt, 0.0)
    effort = min(2.5 * lacking, 2.0) + own.effort_trim + gear * GRAVITY * motion.grade
    if rolls_the_other_way:
        own.throttle, own.brake = 0.0, 0.5
    else:
        own.throttle = gear * throttle_for(car, effort)
        own.brake = brake_for(car, -effort)
    own.demand, own.last_speed, own.is_holding = 0.0, motion.speed, False
    work_brake_lights(car, dt)
