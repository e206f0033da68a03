"""A car's body from frame to frame: the host's transforms, the controls, and hand-overs."""

import math

import numpy as np

from drivengine_core.lanes.geometry import clamp, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.bicycle import move, rest_on_ground
from drivengine_core.traffic.models.footprint import attitude
from drivengine_core.traffic.models.learning.feel import feel_response
from drivengine_core.traffic.models.motion_primitives import follow_path
from drivengine_core.traffic.models.pedals import HOLD_BELOW, work_pedals
from drivengine_core.traffic.models.steering import steady_slip, steer
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import PathState
from drivengine_core.traffic.state.structs import Body
from drivengine_kernels import helper

LONGEST_STEP = 0.11  # s: longer ones are subdivided
KNOCK_SECONDS = 1.0  # that a contact lasts
USUAL_IMPACT = 4.0  # m/s, for a contact whose strength the host does not give

_JUMP = 3.0  # m beyond what its speed explains, from which a car counts as moved by the host
# For how long a driver brakes after an impact of each speed. Below the first it is only a scrape.
_IMPACT_SPEEDS, _SHOCK_SECONDS = (1.0, USUAL_IMPACT, 14.0), (0.5, 1.5, 4.0)


@helper
def drive_body(graph: Graph, car: Row, dt: float) -> None:
    """Work the controls; and move the car, unless the host's physics does."""
    sample, car.motion.has_jumped = car.sample, False
    if car.body.kind != Body.PHYSICAL:
        rest_on_ground(graph, car, dt)
        _work_controls(graph, car, dt)
        move(car, dt)
        return
    if sample.is_new:  # without one, the loops would learn from a car that seems stuck
        age = clamp(sample.age_seconds, 1e-3, 2 * LONGEST_STEP) if sample.age_seconds > 0 else dt
        feel_response(car, age)
        _work_controls(graph, car, age)
        sample.is_new, sample.age_seconds = False, 0.0
    sample.age_seconds += dt


@helper
def _work_controls(graph: Graph, car: Row, dt: float) -> None:
    if car.place.lane == NONE and car.path.state >= PathState.WAITING:
        follow_path(car, dt)
    else:
        steer(graph, car, dt)
        work_pedals(car, dt)


@helper
def forget_trims(car: Row) -> None:
    """They were for another body, or for driving off the lanes."""
    controller = car.controller
    controller.offset_integral = controller.curvature_trim = controller.effort_trim = 0.0
    car.feel = BLANK[0].feel


@helper
def take_transform(car: Row, transform: Row) -> None:
    motion, sample = car.motion, car.sample
    x, y, z = transform.position[0], transform.position[1], transform.position[2]
    moved = math.sqrt((x - motion.x) ** 2 + (y - motion.y) ** 2 + (z - motion.z) ** 2)
    motion.has_jumped |= moved > _JUMP + 1.5 * abs(motion.speed) * sample.age_seconds
    motion.x, motion.y, motion.z = x, y, z
    motion.yaw, grade = attitude(transform.rotation)
    # The body dives and squats on its springs, so the road's grade is what is left on average.
    motion.grade += (clamp(grade, -1.0, 1.0) - motion.grade) * min(sample.age_seconds / 0.3, 1.0)
    cos, sin, velocity = math.cos(motion.yaw), math.sin(motion.yaw), transform.velocity
    motion.speed = velocity[0] * cos + velocity[1] * sin
    motion.yaw_rate = transform.angular_velocity[2]
    motion.rear_slide = velocity[1] * cos - velocity[0] * sin - motion.yaw_rate * car.spec.rear_axle
    motion.is_grounded, sample.is_new = transform.grounded, True
    for axis in range(3):
        sample.rotation[axis], sample.velocity[axis] = transform.rotation[axis], velocity[axis]
    sample.rotation[3] = transform.rotation[3]


@helper
def write_motion(car: Row, out: Row) -> None:
    """Into a row that has a position, a rotation and a velocity."""
    motion = car.motion
    out.position[0], out.position[1], out.position[2] = motion.x, motion.y, motion.z
    if car.body.kind == Body.PHYSICAL:
        for axis in range(3):
            out.rotation[axis] = car.sample.rotation[axis]
            out.velocity[axis] = car.sample.velocity[axis]
        out.rotation[3] = car.sample.rotation[3]
        return
    half_cos, half_sin = math.cos(motion.yaw / 2), math.sin(motion.yaw / 2)
    slope_cos = 1 / math.sqrt(1 + motion.grade * motion.grade)
    pitch_cos = math.sqrt((1 + slope_cos) / 2)  # of half the pitch, which is positive nose down
    pitch_sin = -motion.grade * slope_cos / (2 * pitch_cos)
    out.rotation[0], out.rotation[1] = -half_sin * pitch_sin, half_cos * pitch_sin
    out.rotation[2], out.rotation[3] = half_sin * pitch_cos, half_cos * pitch_cos
    cos, sin = half_cos * half_cos - half_sin * half_sin, 2 * half_cos * half_sin
    sideways = motion.yaw_rate * car.spec.rear_axle
    out.velocity[0] = motion.speed * cos - sideways * sin
    out.velocity[1] = motion.speed * sin + sideways * cos
    out.velocity[2] = motion.speed * motion.grade


@helper
def pose_on(car: Row, point: Row, s: float, speed: float) -> None:
    """Put the body on a lane, as it would be if it had driven there."""
    motion = car.motion
    car.controller = BLANK[0].controller
    controller = car.controller
    controller.sin_slip_angle = steady_slip(car, point.curvature)
    controller.wanted_curvature = controller.path_curvature = point.curvature
    controller.last_speed = speed
    controller.is_holding, controller.brake = speed == 0, 1.0 if speed == 0 else 0.0
    motion.x, motion.y, motion.z, heading = pose_at(point, s)
    motion.yaw, motion.grade = wrapped(heading - math.asin(controller.sin_slip_angle)), point.grade
    motion.speed, motion.yaw_rate, motion.rear_slide = speed, point.curvature * speed, 0.0
    motion.is_grounded, motion.has_jumped = True, False


def adopt_body(car: Row, transform: Row) -> None:
    """For a new car, whose body the host already has."""
    car.sample.age_seconds = 1e3  # it has no past to blend with
    take_transform(car, transform)
    car.sample.age_seconds, car.controller.last_speed = 0.0, car.motion.speed
    car.controller.is_holding = car.controller.brake = abs(car.motion.speed) < HOLD_BELOW


def hand_to_host(car: Row, state: Row) -> None:
    """Until the host's first transform, the body is as its `CAR_STATE` was."""
    sample = car.sample
    sample.rotation, sample.velocity = state.rotation, state.velocity
    sample.is_new, sample.age_seconds = False, 0.0


def take_from_host(car: Row) -> None:
    motion = car.motion
    if car.body.kind == Body.PHYSICAL:  # the body has moved on since its last transform
        age = min(car.sample.age_seconds, LONGEST_STEP)
        motion.x, motion.y, motion.z = (motion.x, motion.y, motion.z) + car.sample.velocity * age
        motion.yaw += motion.yaw_rate * age
    motion.is_grounded, motion.rear_slide = True, 0.0


def knock(car: Row, now: float, speed: float) -> None:
    """`speed` is that at which the two bodies met, along the normal of their contact."""
    sample = car.sample
    shock = float(np.interp(speed, _IMPACT_SPEEDS, _SHOCK_SECONDS, left=0.0))
    sample.shock_seconds = max(shock, sample.shock_seconds if now < sample.knocked_until else 0.0)
    sample.knocked_until = now + KNOCK_SECONDS
