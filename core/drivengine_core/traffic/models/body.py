"""A car's body from frame to frame: the host's transforms, the controls, and hand-overs."""

import math
from itertools import pairwise

from drivengine_core.lanes.geometry import clamp, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.bicycle import hitch_now, move, pose_now, rest_on_ground
from drivengine_core.traffic.models.footprint import attitude
from drivengine_core.traffic.models.learning.feel import feel_response
from drivengine_core.traffic.models.motion_primitives import follow_path
from drivengine_core.traffic.models.parking import follow_curve
from drivengine_core.traffic.models.pedals import HOLD_BELOW, work_pedals
from drivengine_core.traffic.models.steering import steady_slip, steer
from drivengine_core.traffic.models.trailer import (
    hitch_to,
    settle_hitch,
    tractor_pose,
    trailer_grade,
    trailer_pose,
    trailer_rates,
    yaw_behind,
)
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import PathState
from drivengine_core.traffic.state.facts import is_articulated, is_shunting
from drivengine_core.traffic.state.schedule import keep_step
from drivengine_core.traffic.state.structs import Body
from drivengine_core.vehicles import GUIDE_POINTS, TOWING
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

LONGEST_STEP = 0.11  # s: longer ones are subdivided
KNOCK_SECONDS = 1.0  # that a contact lasts
USUAL_IMPACT = 4.0  # m/s, for a contact whose strength the host does not give

# Drivers take a transform in whole parts of a unit, so many to each. A recording needs no more.
POSITION_GRAIN, TURN_GRAIN, SPEED_GRAIN = 1 << 12, 1 << 16, 1 << 12

_JUMP = 3.0  # m beyond what its speed explains, from which a car counts as moved by the host
# For how long a driver brakes after an impact of each speed. Below the first it is only a scrape.
_SHOCKS = (1.0, 0.5), (USUAL_IMPACT, 1.5), (14.0, 4.0)


@helper
def drive_body(graph: Graph, car: Row, dt: float) -> bool:
    """Work the controls; and move the car, unless the host's physics does.

    Returns whether it stands, and further calls would change nothing until it decides again.
    """
    sample, own, car.motion.has_jumped = car.sample, car.controller, False
    if car.body.kind != Body.PHYSICAL:
        was_held = own.is_holding and own.last_speed == 0 and car.motion.speed == 0
        before = own.steering, own.hesitation_seconds
        rest_on_ground(graph, car, dt)
        _work_controls(graph, car, dt)
        move(car, dt)
        is_held = was_held and own.is_holding and car.motion.speed == 0
        return bool(is_held and before == (own.steering, own.hesitation_seconds))
    if sample.is_new:  # without one, the loops would learn from a car that seems stuck
        age = clamp(sample.age_seconds, 1e-3, 2 * LONGEST_STEP) if sample.age_seconds > 0 else dt
        feel_response(car, age)
        _work_controls(graph, car, age)
        sample.is_new, sample.age_seconds = False, 0.0
    sample.age_seconds += dt
    return False


@helper
def _work_controls(graph: Graph, car: Row, dt: float) -> None:
    if car.place.lane == NONE and car.path.state >= PathState.WAITING:
        follow_path(car, dt)
    elif is_shunting(car):
        follow_curve(graph, car, dt)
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
    motion, sample, rest = car.motion, car.sample, car.remainder
    x, rest.position[0] = _split(transform.position[0], POSITION_GRAIN)
    y, rest.position[1] = _split(transform.position[1], POSITION_GRAIN)
    z, rest.position[2] = _split(transform.position[2], POSITION_GRAIN)
    for axis in range(3):
        sample.velocity[axis], rest.velocity[axis] = _split(transform.velocity[axis], SPEED_GRAIN)
    for axis in range(4):
        sample.rotation[axis], rest.rotation[axis] = _split(transform.rotation[axis], TURN_GRAIN)
    before, (yaw, grade) = _driven_pose(car), attitude(sample.rotation)
    moved = math.sqrt(square(x - before[0]) + square(y - before[1]) + square(z - before[2]))
    has_jumped = moved > _JUMP + 1.5 * abs(motion.speed) * sample.age_seconds
    motion.has_jumped |= has_jumped
    # The body dives and squats on its springs, so the road's grade is what is left on average.
    motion.grade += (clamp(grade, -1.0, 1.0) - motion.grade) * min(sample.age_seconds / 0.3, 1.0)
    trail = car.spec.rear_axle
    if is_articulated(car):
        is_drawn = not has_jumped and moved < _JUMP
        hitch_to(
            car, (x, y, z, yaw), yaw_behind(car, (x, y, z, yaw)) if is_drawn else yaw, motion.grade
        )
        trail = car.rig.tractor_rear_axle
    else:
        motion.x, motion.y, motion.z, motion.yaw = x, y, z, yaw
    cos, sin, velocity = portable.cos(yaw), portable.sin(yaw), sample.velocity
    motion.speed = velocity[0] * cos + velocity[1] * sin
    motion.yaw_rate, rest.yaw_rate = _split(transform.angular_velocity[2], SPEED_GRAIN)
    motion.rear_slide = velocity[1] * cos - velocity[0] * sin - motion.yaw_rate * trail
    motion.is_grounded, sample.is_new = transform.grounded, True


@helper
def take_trailer(car: Row, transform: Row) -> None:
    """Its kingpin is on the tractor, so only its attitude counts."""
    yaw, grade = attitude(transform.rotation)
    hitch_to(car, _driven_pose(car), yaw, clamp(grade, -1.0, 1.0))


@helper
def _driven_pose(car: Row) -> tuple[float, float, float, float]:
    """Of the body that the driver sits in."""
    pose = car.motion.x, car.motion.y, car.motion.z, car.motion.yaw
    return tractor_pose(car, pose, car.hitch.angle) if is_articulated(car) else pose


@helper
def _split(value: float, grain: int) -> tuple[float, float]:
    """The two add up to it exactly."""
    rounded = portable.nearest_whole(value * grain) / grain
    return rounded, value - rounded


@helper
def write_motion(car: Row, now: float, out: Row) -> None:
    """Into a `CAR_STATE` row."""
    x, y, z, yaw, out.speed = pose_now(car, now)
    grade, trail = car.motion.grade, car.spec.rear_axle
    if is_articulated(car):
        x, y, z, yaw = tractor_pose(car, (x, y, z, yaw), hitch_now(car, now))
        grade, trail, out.length = (
            car.hitch.tractor_grade,
            car.rig.tractor_rear_axle,
            car.rig.tractor_length,
        )
    out.position[0], out.position[1], out.position[2], out.yaw = x, y, z, yaw
    if car.body.kind == Body.PHYSICAL:
        _write_transform(car, out)
    else:
        _write_rolling(out, grade, car.motion.yaw_rate * trail)


@helper
def write_trailer_motion(car: Row, now: float, out: Row) -> None:
    x, y, z, yaw, speed = pose_now(car, now)
    out.position[0], out.position[1], out.position[2], out.yaw = trailer_pose(car, (x, y, z, yaw))
    out.speed, yaw_rate = trailer_rates(car, speed)
    trail = car.spec.rear_axle - (car.spec.length - car.rig.trailer_length) / 2
    out.length = car.rig.trailer_length
    _write_rolling(out, trailer_grade(car), yaw_rate * trail)


@helper
def _write_rolling(out: Row, grade: float, sideways: float) -> None:
    """The rotation and the velocity, from the row's yaw and speed."""
    half_cos, half_sin = portable.cos_sin(out.yaw / 2)
    slope_cos = 1 / math.sqrt(1 + grade * grade)
    pitch_cos = math.sqrt((1 + slope_cos) / 2)  # of half the pitch, which is positive nose down
    pitch_sin = -grade * slope_cos / (2 * pitch_cos)
    out.rotation[0], out.rotation[1] = -half_sin * pitch_sin, half_cos * pitch_sin
    out.rotation[2], out.rotation[3] = half_sin * pitch_cos, half_cos * pitch_cos
    cos, sin = half_cos * half_cos - half_sin * half_sin, 2 * half_cos * half_sin
    out.velocity[0] = out.speed * cos - sideways * sin
    out.velocity[1] = out.speed * sin + sideways * cos
    out.velocity[2] = out.speed * grade


@helper
def _write_transform(car: Row, out: Row) -> None:
    """Just as the host gave it."""
    sample, rest = car.sample, car.remainder
    for axis in range(3):
        out.position[axis] += rest.position[axis]
        out.velocity[axis] = sample.velocity[axis] + rest.velocity[axis]
    for axis in range(4):
        out.rotation[axis] = sample.rotation[axis] + rest.rotation[axis]
    out.yaw = attitude(out.rotation)[0]
    cos, sin = portable.cos_sin(out.yaw)
    out.speed = out.velocity[0] * cos + out.velocity[1] * sin


@helper
def pose_on(car: Row, point: Row, s: float, speed: float) -> None:
    """Put the body on a lane, as it would be if it had driven there."""
    motion = car.motion
    car.controller = BLANK[0].controller
    car.remainder = BLANK[0].remainder
    controller = car.controller
    controller.sin_slip_angle = steady_slip(car, point.curvature)
    controller.wanted_curvature = controller.path_curvature = point.curvature
    controller.last_speed = speed
    controller.is_holding, controller.brake = speed == 0, 1.0 if speed == 0 else 0.0
    motion.x, motion.y, motion.z, heading = pose_at(point, s)
    motion.yaw, motion.grade = (
        wrapped(heading - portable.asin(controller.sin_slip_angle)),
        point.grade,
    )
    motion.speed, motion.yaw_rate, motion.rear_slide = speed, point.curvature * speed, 0.0
    motion.is_grounded, motion.has_jumped = True, False
    if is_articulated(car):
        settle_hitch(car, controller.sin_slip_angle)
        inward = GUIDE_POINTS[TOWING] * controller.sin_slip_angle
        shift_body(car, motion.yaw, inward, 0.0)


@helper
def turn_body(car: Row, angle: float) -> None:
    """Of a new car, where it stands."""
    car.motion.yaw, car.motion.grade = (
        wrapped(car.motion.yaw + angle),
        car.motion.grade * portable.cos(angle),
    )


@helper
def shift_body(car: Row, yaw: float, offset: float, rise: float) -> None:
    """Of a new car: to the left of where it stands, facing that way."""
    motion, (cos, sin) = car.motion, portable.cos_sin(yaw)
    motion.x, motion.y, motion.z = motion.x - offset * sin, motion.y + offset * cos, motion.z + rise
    motion.yaw = wrapped(yaw)


def adopt_body(car: Row, transform: Row) -> None:
    """For a new car, whose body the host already has."""
    car.sample.age_seconds = 1e3  # it has no past to blend with
    take_transform(car, transform)
    if is_articulated(car):
        take_trailer(car, transform)  # in line, until the host says otherwise
    car.sample.age_seconds, car.controller.last_speed = 0.0, car.motion.speed
    car.controller.is_holding = car.controller.brake = abs(car.motion.speed) < HOLD_BELOW


def hand_to_host(car: Row, state: Row) -> None:
    """Until the host's first transform, the body is as its `CAR_STATE` was."""
    sample = car.sample
    sample.rotation, sample.velocity = state.rotation, state.velocity
    sample.is_new, sample.age_seconds = False, 0.0


def catch_up(car: Row, now: float) -> None:
    """Bring a distant car's motion to the present, before the host takes it over."""
    motion, angle = car.motion, hitch_now(car, now) if is_articulated(car) else 0.0
    motion.x, motion.y, motion.z, motion.yaw, motion.speed = pose_now(car, now)
    car.hitch.angle = angle
    keep_step(car)


def take_from_host(car: Row) -> None:
    motion = car.motion
    if car.body.kind == Body.PHYSICAL:  # the body has moved on since its last transform
        age = min(car.sample.age_seconds, LONGEST_STEP)
        *place, yaw = _driven_pose(car)
        pose = *(place + car.sample.velocity * age), yaw + motion.yaw_rate * age
        if is_articulated(car):
            hitch_to(car, pose, yaw_behind(car, pose), motion.grade)
        else:
            motion.x, motion.y, motion.z, motion.yaw = pose
    motion.is_grounded, motion.rear_slide, car.remainder = True, 0.0, BLANK[0].remainder


def knock(car: Row, now: float, speed: float) -> None:
    """`speed` is that at which the two bodies met, along the normal of their contact."""
    sample = car.sample
    shock = _shock_seconds(speed)
    sample.shock_seconds = max(shock, sample.shock_seconds if now < sample.knocked_until else 0.0)
    sample.knocked_until = now + KNOCK_SECONDS


def _shock_seconds(speed: float) -> float:
    for (slower, shorter), (faster, longer) in pairwise(_SHOCKS):
        if slower <= speed < faster:
            return shorter + (longer - shorter) * float(speed - slower) / (faster - slower)
    return 0.0 if speed < _SHOCKS[0][0] else _SHOCKS[-1][1]
