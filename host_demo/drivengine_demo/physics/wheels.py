"""Suspension and tyres: from each body's motion and the ground under its wheels to one wrench.

Wheels are in the order front left, front right, rear left, rear right.
"""

import math
from typing import Any

import numpy as np

from drivengine_demo.arrays import Rows
from drivengine_demo.physics.chassis import GRAVITY
from drivengine_kernels import helper, kernel

Vector = tuple[float, float, float]

MOUNT_HEIGHT = 0.6  # m above the road, at rest, from which a wheel's ray is cast
_RIDE_FREQUENCY = 9.5  # rad/s
_RIDE_DAMPING = 0.45  # of critical
_SAG = GRAVITY / _RIDE_FREQUENCY**2  # m by which the springs give under the car's weight
_BUMP_STOP = 0.12  # m beyond that
_RAY_LENGTH = MOUNT_HEIGHT + _SAG + 0.3
_RECAST_AFTER = 0.5  # m: in between, a wheel rolls on the plane that its last ray found
_WALL = 0.3  # the upward part of a normal, below which a surface is too steep to roll on

_GRIP = 1.05  # the coefficient of friction
_SKID_GRIP = 0.7  # the same for a locked wheel
_SKIDS_FROM = 0.5  # m/s: below that, a locked wheel holds as a braked one does
_TYRE_STIFFNESS = 260.0  # m/s² for each metre by which the tread is pulled aside
_TYRE_DAMPING = 14.0  # 1/s
_RELAXATION = 0.55  # m of rolling in which the tread springs back
_ROLLING_RESISTANCE = 0.12  # m/s²
_DRAG = 3e-4  # m/s² for each (m/s)²
_FASTEST_REVERSE = 8.0  # m/s

_FIELDS = np.dtype(
    [
        # What it is.
        ("mass", "f8"),
        ("design_mass", "f8"),  # that the engine, brakes and tyres were made for
        ("centre_height", "f8"),
        ("wheel_radius", "f8"),
        ("drive", "f8"),
        ("power", "f8"),
        ("brakes", "f8"),
        ("steering_lock", "f8"),
        ("steering_exponent", "f8"),
        ("steering_lag", "f8"),
        ("front_axle", "f8"),  # x of each axle, from the centre
        ("rear_axle", "f8"),
        ("half_track", "f8"),
        ("is_towed", "?"),  # its front rests on a tractor, and has no wheels
        # What its driver does.
        ("steering", "f8"),
        ("throttle", "f8"),
        ("brake", "f8"),
        ("handbrake", "?"),  # locks the rear wheels. Only a player has one.
        # Its motion, from PyBullet.
        ("centre", "f8", 3),  # of mass
        ("rotation", "f8", 4),
        ("velocity", "f8", 3),
        ("spin", "f8", 3),
        # Its wheels.
        ("wheel_angle", "f8"),  # of the front ones, positive to the left
        ("wheel_roll", "f8"),  # how far they have turned on their axles
        ("travel", "f8", 4),  # how far each is pushed up from where it rests
        ("tread", "f8", (4, 2)),  # how far each contact patch is pulled, along and across
        ("ground_point", "f8", (4, 3)),
        ("ground_normal", "f8", (4, 3)),
        ("has_ground", "u1", 4),
        ("grounded", "?"),
    ],
    align=True,
)
VEHICLE = np.dtype((np.record, _FIELDS))

_INDICES, _ROWS, _BLOCKS = np.zeros(0, np.int64), np.zeros((0, 3)), np.zeros((0, 3, 3))
_PACKED = np.frombuffer(b"").reshape(0, 3)  # read-only


@helper
def _vector(array: Rows) -> Vector:
    return array[0], array[1], array[2]


@helper
def _plus(a: Vector, b: Vector, times: float) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@helper
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@helper
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@helper
def _rotated(car: Any, local: Vector) -> Vector:
    axis = _vector(car.rotation)
    turn = _cross(axis, _plus(_cross(axis, local), local, car.rotation[3]))
    return _plus(local, turn, 2.0)


@helper
def _mount(car: Any, wheel: int) -> Vector:
    """Where a wheel's ray starts, from the centre of mass."""
    x = car.front_axle if wheel < 2 else car.rear_axle
    y = car.half_track if wheel % 2 == 0 else -car.half_track
    return _rotated(car, (x, y, MOUNT_HEIGHT - car.centre_height))


@kernel(VEHICLE, _INDICES, _INDICES, _BLOCKS)
def due_rays(vehicles: Rows, active: Rows, wheels: Rows, rays: Rows) -> int:
    """List the wheels that need a new ray, as 4 * vehicle + wheel, with its start and end."""
    count = 0
    for index in active:
        car = vehicles[index]
        down = _rotated(car, (0.0, 0.0, -1.0))
        for wheel in range(4):
            start = _plus(_vector(car.centre), _mount(car, wheel), 1.0)
            away = _plus(_plus(start, down, MOUNT_HEIGHT), _vector(car.ground_point[wheel]), -1.0)
            if not car.has_ground[wheel] or _dot(away, away) > _RECAST_AFTER**2:
                wheels[count] = 4 * index + wheel
                rays[0, count], rays[1, count] = start, _plus(start, down, _RAY_LENGTH)
                count += 1
    return count


@helper
def _spring(
    car: Any, wheel: int, arm: Vector, down: Vector, normal: Vector
) -> tuple[float, Vector]:
    """The load on a wheel, and its contact patch from the centre of mass."""
    facing = -_dot(down, normal)
    above = _plus(_plus(_vector(car.centre), arm, 1.0), _vector(car.ground_point[wheel]), -1.0)
    length = _dot(above, normal) / max(facing, 1e-3)
    travel = MOUNT_HEIGHT - length
    if not car.has_ground[wheel] or facing < 0.3 or travel < -_SAG:
        car.travel[wheel] = -_SAG
        return 0.0, arm
    car.travel[wheel] = min(travel, 2 * _BUMP_STOP)
    rising = _dot(_plus(_vector(car.velocity), _cross(_vector(car.spin), arm), 1.0), normal)
    squeeze = _SAG + travel + 4 * min(max(travel - _BUMP_STOP, 0.0), 0.1)
    push = _RIDE_FREQUENCY * (_RIDE_FREQUENCY * squeeze - 2 * _RIDE_DAMPING * rising)
    other_axle = -car.rear_axle if wheel < 2 else car.front_axle
    carried = car.mass * other_axle / (car.front_axle - car.rear_axle) / 2
    return max(carried * push, 0.0), _plus(arm, down, length)


@helper
def _tyre(
    car: Any, wheel: int, load: float, rolling: float, sliding: float, dt: float
) -> tuple[float, float]:
    """The force along and across a wheel. The tread is a spring, so a parked car does not creep.

    A slippery road counts as less `load`, since only its product with the friction matters.
    """
    quarter, tread = car.design_mass / 4, car.tread[wheel]
    is_locked, slip = car.handbrake and wheel >= 2, math.hypot(rolling, sliding)
    if is_locked and slip > _SKIDS_FROM:
        tread[:] = 0.0
        return -_SKID_GRIP * load * rolling / slip, -_SKID_GRIP * load * sliding / slip
    throttle, brake = (0.0, 1.0) if is_locked else (car.throttle, car.brake)
    drive = throttle * min(car.drive, car.power / max(abs(rolling), 0.1))
    if rolling < -_FASTEST_REVERSE:
        drive = max(drive, 0.0)
    friction = brake * car.brakes + _ROLLING_RESISTANCE
    reach = friction / _TYRE_STIFFNESS
    tread[0] = min(max(tread[0] + rolling * dt, -reach), reach)
    held = min(max(_TYRE_STIFFNESS * tread[0] + _TYRE_DAMPING * rolling, -friction), friction)
    pulled = (tread[1] + sliding * dt) / (1 + abs(rolling) * dt / _RELAXATION)
    across = -quarter * (_TYRE_STIFFNESS * pulled + _TYRE_DAMPING * (pulled - tread[1]) / dt)
    across *= 1.0 if wheel < 2 else 1.25  # stiffer at the back, for a car that runs straight
    along = quarter * (drive - held)
    within_grip = min(_GRIP * load / max(math.hypot(along, across), 1e-9), 1.0)
    tread[1] = pulled * within_grip
    return along * within_grip, across * within_grip


@kernel(VEHICLE, _INDICES, float, float, _BLOCKS)
def wheel_forces(vehicles: Rows, active: Rows, grip: float, dt: float, wrenches: Rows) -> None:
    """Write each active vehicle's force, the point at which it acts, and its torque."""
    for row in range(len(active)):
        car = vehicles[active[row]]
        wanted = math.copysign(abs(car.steering) ** car.steering_exponent, -car.steering)
        car.wheel_angle += (
            (wanted * car.steering_lock - car.wheel_angle) * dt / (car.steering_lag + dt)
        )
        curvature = math.tan(car.wheel_angle) / (car.front_axle - car.rear_axle)
        velocity, down = _vector(car.velocity), _rotated(car, (0.0, 0.0, -1.0))
        drag = -_DRAG * car.design_mass * math.sqrt(_dot(velocity, velocity))
        force, torque = _plus((0.0, 0.0, 0.0), velocity, drag), (0.0, 0.0, 0.0)
        car.grounded = False
        for wheel in range(4):
            normal = _vector(car.ground_normal[wheel])
            load, patch = _spring(car, wheel, _mount(car, wheel), down, normal)
            if load == 0 or (car.is_towed and wheel < 2):
                car.tread[wheel] = 0.0
                continue
            car.grounded, angle = True, 0.0
            if wheel < 2:  # Ackermann: the inner wheel turns farther
                inward = curvature * (car.half_track if wheel == 0 else -car.half_track)
                angle = math.atan2(math.tan(car.wheel_angle), 1 - inward)
            left = _cross(normal, _rotated(car, (math.cos(angle), math.sin(angle), 0.0)))
            left = _plus((0.0, 0.0, 0.0), left, 1 / math.sqrt(_dot(left, left)))
            forward = _cross(left, normal)
            motion = _plus(velocity, _cross(_vector(car.spin), patch), 1.0)
            rolling = _dot(motion, forward)
            along, across = _tyre(car, wheel, grip * load, rolling, _dot(motion, left), dt)
            push = _plus(_plus(_plus((0.0, 0.0, 0.0), normal, load), forward, along), left, across)
            force, torque = _plus(force, push, 1.0), _plus(torque, _cross(patch, push), 1.0)
            car.wheel_roll += rolling * dt / car.wheel_radius / 4
        wrenches[row, 0], wrenches[row, 1], wrenches[row, 2] = force, _vector(car.centre), torque


@kernel(VEHICLE, _INDICES, _ROWS, _ROWS)
def footprints(vehicles: Rows, indices: Rows, positions: Rows, velocities: Rows) -> None:
    """The place and the velocity of the point at road level under each centre of mass."""
    for row in range(len(indices)):
        car = vehicles[indices[row]]
        arm = _rotated(car, (0.0, 0.0, -car.centre_height))
        positions[row] = _plus(_vector(car.centre), arm, 1.0)
        velocities[row] = _plus(_vector(car.velocity), _cross(_vector(car.spin), arm), 1.0)


@kernel(VEHICLE, _INDICES, _PACKED)
def store_ground(vehicles: Rows, wheels: Rows, hits: Rows) -> None:
    """For wheels as `due_rays` lists them: the body that each ray hit, the point and the normal."""
    for row in range(len(wheels)):
        car, wheel = vehicles[wheels[row] // 4], wheels[row] % 4
        point, normal = _vector(hits[row, 1:]), _vector(hits[row, 4:])
        car.has_ground[wheel] = hits[row, 0] >= 0
        car.ground_point[wheel], car.ground_normal[wheel] = point, normal
        if abs(normal[2]) < _WALL:  # a leaning ray meets a kerb's face, which a tyre would grip
            car.ground_normal[wheel] = 0.0, 0.0, 1.0


@kernel(VEHICLE, _INDICES, _PACKED)
def store_motion(vehicles: Rows, active: Rows, motions: Rows) -> None:
    for row in range(len(active)):
        car, motion = vehicles[active[row]], motions[row]
        car.centre[:], car.rotation[:3] = _vector(motion), _vector(motion[3:])
        car.rotation[3] = motion[6]
        car.velocity[:], car.spin[:] = _vector(motion[7:]), _vector(motion[10:])
