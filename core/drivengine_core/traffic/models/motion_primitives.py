"""A path off the lanes, and the wheel and pedals that follow it at walking pace.

A path is a row of short arcs of the rear axle. The sign of such a leg is its gear, and its size
is 1 for a turn to the right, 2 for straight on and 3 for a turn to the left.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp, wrapped
from drivengine_core.records import Row
from drivengine_core.traffic.models import control
from drivengine_core.traffic.perception.neighbours import Rectangle

STRAIGHT = 2
_SHARE_OF_LOCK = 0.88  # the rest is for corrections
_FORWARDS, _BACKWARDS = 2.5, 1.6  # m/s
_SETTLING = 2.5  # m
_OFF_THE_PATH = 0.45  # m or radians, from which it needs a new one

Pose = tuple[float, float, float]  # x, y and yaw of the rear axle


@helper
def leg_length(car: Row) -> float:
    return max(1.25, 0.2 * float(car.length))


@helper
def turning_radius(car: Row) -> float:
    return float(car.wheelbase / math.tan(car.steering_lock) / _SHARE_OF_LOCK)


@helper
def gear_of(leg: int) -> int:
    return 1 if leg > 0 else -1


@helper
def pose_of(car: Row) -> Pose:
    cos, sin = math.cos(car.yaw), math.sin(car.yaw)
    return car.x - car.rear_axle * cos, car.y - car.rear_axle * sin, car.yaw


@helper
def body_at(car: Row, pose: Pose) -> Rectangle:
    cos, sin = math.cos(pose[2]), math.sin(pose[2])
    x, y = pose[0] + car.rear_axle * cos, pose[1] + car.rear_axle * sin
    return x, y, cos, sin, car.length / 2, car.width / 2


@helper
def after_leg(car: Row, pose: Pose, leg: int) -> Pose:
    travel = gear_of(leg) * leg_length(car)
    turned = travel * (abs(leg) - STRAIGHT) / turning_radius(car)
    x, y, yaw = pose
    middle = yaw + turned / 2
    return x + travel * math.cos(middle), y + travel * math.sin(middle), yaw + turned


@helper
def has_path(car: Row) -> bool:
    return bool(car.leg < car.leg_count)


@helper
def begin_path(car: Row, count: int) -> None:
    """The first `count` of `car.legs`, from where the car is."""
    car.leg_x, car.leg_y, car.leg_yaw = pose_of(car)
    car.leg, car.leg_count, car.effort_trim = 0, count, 0.0


@helper
def drop_path(car: Row) -> None:
    car.leg = car.leg_count = 0
    car.claims_path = car.follows_path = False


@helper
def follow_path(car: Row, dt: float) -> None:
    leg = car.legs[car.leg]
    gear, curvature = gear_of(leg), (abs(leg) - STRAIGHT) / turning_radius(car)
    x, y, yaw = pose_of(car)
    cos, sin = math.cos(car.leg_yaw), math.sin(car.leg_yaw)
    along = (x - car.leg_x) * cos + (y - car.leg_y) * sin
    aside = (y - car.leg_y) * cos - (x - car.leg_x) * sin - curvature * along * along / 2
    askew = wrapped(yaw - car.leg_yaw - curvature * along)
    left = leg_length(car) - gear * along
    last = car.leg
    while last + 1 < car.leg_count and gear_of(car.legs[last + 1]) == gear:
        last += 1
    if last > car.leg and left < 0.2 * abs(car.speed):  # the wheel takes time to turn
        curvature = (abs(car.legs[car.leg + 1]) - STRAIGHT) / turning_radius(car)
    curvature -= aside / _SETTLING**2 + gear * 1.8 * askew / _SETTLING
    control.turn_wheel(car, curvature, dt)
    angle = clamp(math.atan(curvature * car.wheelbase), -car.steering_lock, car.steering_lock)
    to_halt = max(left + (last - car.leg) * leg_length(car), 0.0)
    speed = min(_FORWARDS if gear > 0 else _BACKWARDS, math.sqrt(0.1 + 2.0 * to_halt))
    speed *= clamp(1.4 - 2 * abs(angle - control.wheel_angle(car)), 0.2, 1.0)
    _keep_speed(car, gear, speed, dt)
    if left <= 0:
        car.leg_x, car.leg_y, car.leg_yaw = after_leg(car, (car.leg_x, car.leg_y, car.leg_yaw), leg)
        car.leg += 1
    if not has_path(car) or max(abs(aside), abs(askew), left - 2 * leg_length(car)) > _OFF_THE_PATH:
        car.has_finished_path, car.decide_at = not has_path(car), 0.0
        drop_path(car)


@helper
def _keep_speed(car: Row, gear: int, speed: float, dt: float) -> None:
    """The trim builds up until the car climbs a kerb, or is plainly getting nowhere."""
    lacking = speed - gear * car.speed
    car.effort_trim = clamp(car.effort_trim + 1.5 * lacking * dt, 0.0, 3.5)
    if lacking < -0.2 or gear * car.speed < -0.2:
        car.effort_trim *= max(1 - 5 * dt, 0.0)
    effort = min(2.5 * lacking, 2.0) + car.effort_trim + gear * control.GRAVITY * car.grade
    if gear * car.speed < -0.2:  # it still rolls the other way
        car.throttle, car.brake = 0.0, 0.5
    else:
        car.throttle = gear * clamp(effort / control.FULL_THROTTLE, 0.0, 1.0)
        car.brake = clamp(-effort / control.FULL_BRAKE, 0.0, 1.0)
    car.demand, car.last_speed, car.is_holding, car.is_reversing = 0.0, car.speed, False, gear < 0
    control.work_brake_lights(car, dt)
