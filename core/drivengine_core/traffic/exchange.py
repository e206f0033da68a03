"""Kernels that copy between the cars and a host's buffers."""

import math
from enum import IntEnum

from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.graph import Slots
from drivengine_core.prefetch import prefetch
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.junctions.gaps import has_priority
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of, current_phase, stop_policy
from drivengine_core.traffic.state.basics import attitude
from drivengine_core.traffic.state.car import CAR, CARS_AHEAD, HOT_BYTES, NO_CAUSE
from drivengine_core.traffic.state.structs import (
    CAR_STATE,
    CONTROLS,
    SIGNAL_STATE,
    TRANSFORM,
    Advice,
    Body,
    Colour,
    CommandSource,
)
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_core.vehicles import SMALL

SLOT_BITS = 20  # of a car's id; the rest counts the cars that were added before it
LARGEST_VALUE = 1e9
_JUMP = 3.0  # m beyond what its speed explains, from which a car counts as moved by the host


class TransformError(IntEnum):
    NONE = 0
    UNKNOWN_CAR = 1
    NOT_PHYSICAL = 2
    NOT_FINITE = 3
    NOT_A_ROTATION = 4


@helper
def _flaw(row: Row) -> TransformError:
    size = abs(row.rotation[3])
    for axis in range(3):
        size += abs(row.position[axis]) + abs(row.velocity[axis]) + abs(row.rotation[axis])
        size += abs(row.angular_velocity[axis])
    if not size < LARGEST_VALUE:
        return TransformError.NOT_FINITE
    norm = row.rotation[0] ** 2 + row.rotation[1] ** 2 + row.rotation[2] ** 2 + row.rotation[3] ** 2
    return TransformError.NONE if 0.8 < norm < 1.2 else TransformError.NOT_A_ROTATION


@kernel(CAR, TRANSFORM)
def store_transforms(cars: Table, transforms: Table) -> tuple[int, TransformError]:
    """Store all of them, or none and return the first bad row and what is wrong with it."""
    for index in range(len(transforms)):
        row = transforms[index]
        slot = row.car & ((1 << SLOT_BITS) - 1)
        if row.car <= 0 or slot >= len(cars) or cars[slot].id != row.car:
            return index, TransformError.UNKNOWN_CAR
        if cars[slot].body != Body.PHYSICAL and cars[slot].recovery_cause == NO_CAUSE:
            return index, TransformError.NOT_PHYSICAL
        if _flaw(row) != TransformError.NONE:
            return index, _flaw(row)
    for index in range(len(transforms)):
        row = transforms[index]
        car = cars[row.car & ((1 << SLOT_BITS) - 1)]
        if car.body == Body.PHYSICAL:  # else the host has yet to move the body to its recovery
            _store(car, row)
    return 0, TransformError.NONE


@helper
def _store(car: Row, row: Row) -> None:
    x, y, z = row.position[0], row.position[1], row.position[2]
    moved = math.sqrt((x - car.x) ** 2 + (y - car.y) ** 2 + (z - car.z) ** 2)
    car.has_jumped |= moved > _JUMP + 1.5 * abs(car.speed) * car.sample_age
    car.x, car.y, car.z = x, y, z
    car.yaw, grade = attitude(row.rotation)
    # The body dives and squats on its springs, so the road's grade is what is left on average.
    car.grade += (min(max(grade, -1.0), 1.0) - car.grade) * min(car.sample_age / 0.3, 1.0)
    cos, sin = math.cos(car.yaw), math.sin(car.yaw)
    car.speed = row.velocity[0] * cos + row.velocity[1] * sin
    car.yaw_rate = row.angular_velocity[2]
    car.rear_slide = row.velocity[1] * cos - row.velocity[0] * sin - car.yaw_rate * car.rear_axle
    car.is_grounded, car.has_new_sample = row.grounded, True
    for axis in range(3):
        car.rotation[axis], car.velocity[axis] = row.rotation[axis], row.velocity[axis]
    car.rotation[3] = row.rotation[3]


@helper
def _write_model_motion(car: Row, row: Row) -> None:
    half_cos, half_sin = math.cos(car.yaw / 2), math.sin(car.yaw / 2)
    slope_cos = 1 / math.sqrt(1 + car.grade * car.grade)
    pitch_cos = math.sqrt((1 + slope_cos) / 2)  # of half the pitch, which is positive nose down
    pitch_sin = -car.grade * slope_cos / (2 * pitch_cos)
    row.rotation[0], row.rotation[1] = -half_sin * pitch_sin, half_cos * pitch_sin
    row.rotation[2], row.rotation[3] = half_sin * pitch_cos, half_cos * pitch_cos
    cos, sin = half_cos * half_cos - half_sin * half_sin, 2 * half_cos * half_sin
    sideways = car.yaw_rate * car.rear_axle
    row.velocity[0] = car.speed * cos - sideways * sin
    row.velocity[1] = car.speed * sin + sideways * cos
    row.velocity[2] = car.speed * car.grade


@kernel(ANY_WORLD, int, int, CAR_STATE)
def write_cars(world: World, first: int, last: int, out: Table) -> int:
    """The cars in the slots from `first` up to `last`."""
    count = 0
    for slot in range(first, last):
        prefetch(world.cars, slot + CARS_AHEAD, HOT_BYTES)
        car = world.cars[slot]
        if car.id == 0:
            continue
        row = out[count]
        count += 1
        row.car, row.yaw, row.speed = car.id, car.yaw, car.speed
        row.position[0], row.position[1], row.position[2] = car.x, car.y, car.z
        if car.body == Body.PHYSICAL:
            for axis in range(3):
                row.rotation[axis], row.velocity[axis] = car.rotation[axis], car.velocity[axis]
            row.rotation[3] = car.rotation[3]
        else:
            _write_model_motion(car, row)
        row.length, row.width, row.vehicle_class = car.length, car.width, car.vehicle_class
        row.steering, row.throttle, row.brake = car.steering, car.throttle, car.brake
        row.has_lane, row.command_source = car.lane != NONE, car.command_source
        row.service, row.alarm = car.service, car.alarm
        row.lane = world.graph.lanes[car.lane].id if row.has_lane else 0
        row.distance = car.s if row.has_lane else 0.0
        row.body, row.indicator, row.brake_lights = (
            car.body,
            car.indicator,
            car.brake_lights_for > 0,
        )
        if car.command_source == CommandSource.PLAYER:
            row.steering, row.throttle, row.brake, row.brake_lights = 0.0, 0.0, 0.0, False
    return count


@kernel(ANY_WORLD, CONTROLS)
def write_controls(world: World, out: Table) -> int:
    count = 0
    for slot in range(world.common[0].slots_used):
        car = world.cars[slot]
        if car.id != 0 and car.body == Body.PHYSICAL and car.command_source != CommandSource.PLAYER:
            row = out[count]
            row.car, row.steering = car.id, car.steering
            row.throttle, row.brake = car.throttle, car.brake
            count += 1
    return count


@kernel(ANY_WORLD, ANY_WORLD.graph.links, SIGNAL_STATE)
def write_signals(world: World, signalled: Slots, out: Table) -> None:
    for index in range(len(signalled)):
        lane, row = world.graph.lanes[signalled[index]], out[index]
        aspect, remaining = aspect_of(world, lane)
        plan = world.graph.plans[lane.plan]
        row.lane, row.is_protected = lane.id, aspect == Aspect.PROTECTED
        row.pedestrians = world.graph.phases[
            plan.first_phase + current_phase(world, lane.plan)[0]
        ].pedestrians
        row.has_remaining = remaining < math.inf and (
            aspect == Aspect.AMBER or not plan.is_actuated
        )
        row.remaining = remaining if row.has_remaining else 0.0
        if aspect >= Aspect.PERMITTED:
            row.phase_colour = Colour.GREEN
        else:
            row.phase_colour = Colour.AMBER if aspect == Aspect.AMBER else Colour.RED


@kernel(ANY_WORLD, int, float, float, float)
def advise(world: World, slot: int, distance: float, speed: float, amber_braking: float) -> Advice:
    lane, gives_way = world.graph.lanes[slot], False
    for index in range(
        lane.first_conflict[SMALL], lane.first_conflict[SMALL] + lane.conflict_count[SMALL]
    ):
        gives_way |= has_priority(world, world.graph.conflicts[index], Aspect.PERMITTED)
    return stop_policy(aspect_of(world, lane), gives_way, distance, speed, amber_braking)
