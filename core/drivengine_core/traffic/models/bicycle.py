"""The built-in body: a bicycle model that the driver works through the same three controls."""

import math

from drivengine_core.lanes.geometry import pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.motion_primitives import has_path
from drivengine_core.traffic.models.pedals import GRAVITY, ROLLING_RESISTANCE
from drivengine_core.traffic.models.steering import wheel_angle
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE
from drivengine_kernels import helper


@helper
def move(car: Row, dt: float) -> None:
    motion, controls, rear_axle = car.motion, car.controller, car.spec.rear_axle
    push = controls.throttle * FULL_THROTTLE - GRAVITY * motion.grade
    friction = (controls.brake * FULL_BRAKE + ROLLING_RESISTANCE) * dt
    free = motion.speed + push * dt
    speed = math.copysign(max(abs(free) - friction, 0.0), free)
    travel, motion.speed = (motion.speed + speed) / 2 * dt, speed
    if travel == 0:
        motion.yaw_rate = 0.0
        return
    curvature = math.tan(wheel_angle(car)) / car.spec.wheelbase
    turned = travel * curvature
    cos, sin = math.cos(motion.yaw + turned / 2), math.sin(motion.yaw + turned / 2)
    motion.x += travel * cos - turned * rear_axle * sin
    motion.y += travel * sin + turned * rear_axle * cos
    motion.z += travel * motion.grade
    motion.yaw, motion.yaw_rate = wrapped(motion.yaw + turned), speed * curvature


@helper
def rest_on_ground(graph: Graph, car: Row, dt: float) -> None:
    """Off the lanes, all that is known of the ground is the height of the lane that it aims for."""
    motion, search = car.motion, car.search
    if car.place.lane != NONE:
        point = graph.points[car.place.segment]
        motion.z, motion.grade = pose_at(point, car.place.s)[2], point.grade
    elif motion.speed != 0:
        motion.grade = 0.0
        if has_path(car) and not search.is_backing_off:
            distance = max(math.hypot(search.aim_x - motion.x, search.aim_y - motion.y), 1.0)
            motion.z += (search.aim_z - motion.z) * min(dt * abs(motion.speed) / distance, 1.0)
