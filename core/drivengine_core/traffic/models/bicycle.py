"""The built-in body: a bicycle model that the driver works through the same three controls."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import wrapped
from drivengine_core.records import Row
from drivengine_core.traffic.models import control


@helper
def move(car: Row, dt: float) -> None:
    push = car.throttle * control.FULL_THROTTLE - control.GRAVITY * car.grade
    friction = (car.brake * control.FULL_BRAKE + control.ROLLING_RESISTANCE) * dt
    free = car.speed + push * dt
    speed = math.copysign(max(abs(free) - friction, 0.0), free)
    travel, car.speed = (car.speed + speed) / 2 * dt, speed
    if travel == 0:
        car.yaw_rate = 0.0
        return
    curvature = math.tan(control.wheel_angle(car)) / car.wheelbase
    turned = travel * curvature
    cos, sin = math.cos(car.yaw + turned / 2), math.sin(car.yaw + turned / 2)
    car.x += travel * cos - turned * car.rear_axle * sin
    car.y += travel * sin + turned * car.rear_axle * cos
    car.z += travel * car.grade
    car.yaw, car.yaw_rate = wrapped(car.yaw + turned), speed * curvature
