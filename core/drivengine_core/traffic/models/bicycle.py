"""The built-in body: a bicycle model that the driver works through the same three controls."""

import math

from drivengine_core.lanes.geometry import KERB_HEIGHT, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.motion_primitives import has_path
from drivengine_core.traffic.models.pedals import GRAVITY, ROLLING_RESISTANCE
from drivengine_core.traffic.models.trailer import rest_tractor, towed
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.facts import is_articulated, is_racing
from drivengine_core.traffic.state.schedule import lead_of
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE
from drivengine_kernels import helper, portable


@helper
def move(car: Row, dt: float) -> None:
    motion, controls = car.motion, car.controller
    push = controls.throttle * FULL_THROTTLE - GRAVITY * motion.grade
    friction = (controls.brake * FULL_BRAKE + ROLLING_RESISTANCE) * dt
    free = motion.speed + push * dt
    speed = math.copysign(max(abs(free) - friction, 0.0), free)
    travel, motion.speed = (motion.speed + speed) / 2 * dt, speed
    if travel == 0:
        motion.yaw_rate = 0.0
        return
    motion.yaw_rate, turned = speed * controls.steered, travel * controls.steered
    if is_articulated(car):
        travel, turned, car.hitch.angle = towed(car, travel)
    motion.x, motion.y, motion.z, motion.yaw = _pose_after(car, travel, turned)


@helper
def _pose_after(car: Row, travel: float, turned: float) -> tuple[float, float, float, float]:
    """Once its rearmost axle has rolled and turned by so much."""
    motion = car.motion
    cos, sin = portable.cos_sin(motion.yaw + turned / 2)
    x = motion.x + travel * cos - turned * car.spec.rear_axle * sin
    y = motion.y + travel * sin + turned * car.spec.rear_axle * cos
    return x, y, motion.z + travel * motion.grade, wrapped(motion.yaw + turned)


@helper
def _trace_back(car: Row, lead: float) -> tuple[float, float]:
    """The travel to where a distant car was so many seconds ago, and its speed there."""
    speed = car.motion.speed
    gained = (speed - car.controller.last_speed) * lead / car.schedule.stride_seconds
    return (gained / 2 - speed) * lead, max(speed - gained, 0.0)


@helper
def hitch_now(car: Row, now: float) -> float:
    lead = lead_of(car, now)
    return float(car.hitch.angle) if lead == 0 else towed(car, _trace_back(car, lead)[0])[2]


@helper
def pose_now(car: Row, now: float) -> tuple[float, float, float, float, float]:
    """x, y, z, yaw and speed. Those of a distant car are traced back along its last move."""
    motion, lead = car.motion, lead_of(car, now)
    if lead == 0:
        return motion.x, motion.y, motion.z, motion.yaw, motion.speed
    travel, speed = _trace_back(car, lead)
    turned = travel * car.controller.steered
    if is_articulated(car):
        travel, turned, _ = towed(car, travel)
    x, y, z, yaw = _pose_after(car, travel, turned)
    return x, y, z, yaw, speed


@helper
def rest_on_ground(graph: Graph, car: Row, dt: float) -> None:
    """Off the lanes, all that is known of the ground is the height of what it aims for."""
    motion, search, race = car.motion, car.search, car.race
    if car.place.lane != NONE:
        point = graph.points[car.place.segment]
        motion.z, motion.grade = pose_at(point, car.place.s)[2], point.grade
        if is_racing(car) and race.is_on_pavement:
            motion.z += KERB_HEIGHT
        elif car.driver.manoeuvre == Manoeuvre.BERTH:
            motion.z += car.berth.bank * car.place.offset
    elif motion.speed != 0:
        motion.grade = 0.0
        if is_racing(car):
            _climb_to(car, (race.aim_x, race.aim_y, race.aim_z), dt)
        elif has_path(car) and not search.is_backing_off:
            _climb_to(car, (search.aim_x, search.aim_y, search.aim_z), dt)
    if is_articulated(car):
        rest_tractor(graph, car)


@helper
def _climb_to(car: Row, point: tuple[float, float, float], dt: float) -> None:
    motion = car.motion
    distance = max(portable.hypot(point[0] - motion.x, point[1] - motion.y), 1.0)
    motion.z += (point[2] - motion.z) * min(dt * abs(motion.speed) / distance, 1.0)
