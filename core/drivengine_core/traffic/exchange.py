"""Kernels that copy between the cars and a host's buffers."""

import math
from enum import IntEnum

import numpy as np

from drivengine_core.lanes.areas import AREA, is_in_area
from drivengine_core.lanes.graph import Slots
from drivengine_core.lanes.layouts import LANE
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.junctions.gaps import has_priority
from drivengine_core.traffic.models.bicycle import pose_now
from drivengine_core.traffic.models.body import (
    take_trailer,
    take_transform,
    write_motion,
    write_trailer_motion,
)
from drivengine_core.traffic.models.longitudinal import EMERGENCY_BRAKING
from drivengine_core.traffic.models.pedals import GRAVITY
from drivengine_core.traffic.signals.aspects import (
    Aspect,
    current_phase,
    light_of,
    stop_policy,
)
from drivengine_core.traffic.state.car import CARS_AHEAD, bytes_before, find_car
from drivengine_core.traffic.state.enums import NO_CAUSE, Role
from drivengine_core.traffic.state.facts import (
    is_articulated,
    is_in_bay,
    is_on_lane,
    is_parked,
    is_two_wheeler,
)
from drivengine_core.traffic.state.fields import offset_of
from drivengine_core.traffic.state.spots import next_near, note_spot
from drivengine_core.traffic.state.structs import (
    CAR_DETAIL,
    CAR_STATE,
    CONTROLS,
    SIGNAL_STATE,
    TRANSFORM,
    Advice,
    Body,
    Colour,
    CommandSource,
)
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_core.vehicles import SMALL
from drivengine_kernels import helper, kernel, portable, prefetch
from drivengine_kernels.portable import square

LARGEST_VALUE = 1e9
_SHOWN_BYTES, _UP_TO_LANE_ID = bytes_before("decision"), offset_of(LANE, "id") + 8


class TransformError(IntEnum):
    NONE = 0
    UNKNOWN_CAR = 1
    NOT_PHYSICAL = 2
    NOT_FINITE = 3
    NOT_A_ROTATION = 4
    NO_TRAILER = 5


@helper
def _error_in(row: Row) -> TransformError:
    size = abs(row.rotation[3])
    for axis in range(3):
        size += abs(row.position[axis]) + abs(row.velocity[axis]) + abs(row.rotation[axis])
        size += abs(row.angular_velocity[axis])
    if not size < LARGEST_VALUE:
        return TransformError.NOT_FINITE
    turn = row.rotation
    norm = square(turn[0]) + square(turn[1]) + square(turn[2]) + square(turn[3])
    return TransformError.NONE if 0.8 < norm < 1.2 else TransformError.NOT_A_ROTATION


@kernel(ANY_WORLD, TRANSFORM, bool)
def store_transforms(
    world: World, transforms: Table, of_trailers: bool
) -> tuple[int, TransformError]:
    """Store all of them, or none and return the first bad row and what is wrong with it."""
    cars = world.cars
    for index in range(len(transforms)):
        row = transforms[index]
        slot = find_car(cars, row.car)
        if slot == NONE:
            return index, TransformError.UNKNOWN_CAR
        if cars[slot].body.kind != Body.PHYSICAL and cars[slot].body.recovery_cause == NO_CAUSE:
            return index, TransformError.NOT_PHYSICAL
        if of_trailers and not is_articulated(cars[slot]):
            return index, TransformError.NO_TRAILER
        if _error_in(row) != TransformError.NONE:
            return index, _error_in(row)
    for index in range(len(transforms)):
        row = transforms[index]
        car = cars[find_car(cars, row.car)]
        if car.body.kind == Body.PHYSICAL:  # else the host has yet to move the body to its recovery
            if of_trailers:
                take_trailer(car, row)
            else:
                take_transform(car, row)
            note_spot(world.spots, car)
    return 0, TransformError.NONE


@kernel(ANY_WORLD, int, int, CAR_STATE)
def write_cars(world: World, first: int, last: int, out: Table) -> int:
    """The cars in the slots from `first` up to `last`."""
    count, lanes = 0, world.graph.lanes
    for slot in range(first, last):
        prefetch(world.cars, slot + 2 * CARS_AHEAD, _SHOWN_BYTES)
        if slot + CARS_AHEAD < last:
            prefetch(lanes, world.cars[slot + CARS_AHEAD].place.lane, _UP_TO_LANE_ID)
        if world.cars[slot].id != 0:
            _write_car(world, world.cars[slot], out[count])
            count += 1
    return count


@kernel(ANY_WORLD, AREA, CAR_STATE)
def write_cars_in(world: World, area: Table, out: Table) -> int:
    """Those whose centres are in it, if they all fit. Their slots are left in `world.listed`."""
    count, end, within = 0, world.globals[0].slots_used, area[0]
    slot = next_near(world.spots, 0, end, within.x, within.y, within.radius)
    while slot < end:
        x, y, z = pose_now(world.cars[slot], time_of(world))[:3]
        if world.cars[slot].id != 0 and is_in_area(within, x, y, z, 0.0):
            world.listed[count], count = slot, count + 1
        slot = next_near(world.spots, slot + 1, end, within.x, within.y, within.radius)
    for row in range(count if count <= len(out) else 0):
        _write_car(world, world.cars[world.listed[row]], out[row])
    return count


@helper
def _write_car(world: World, car: Row, row: Row) -> None:
    spec, controls, row.car = car.spec, car.controller, car.id
    row.length, row.width, row.vehicle_class = spec.length, spec.width, spec.vehicle_class
    write_motion(car, time_of(world), row)
    row.service, row.alarm, row.body = spec.service, car.conduct.alarm, car.body.kind
    row.has_lane, row.command_source = car.place.lane != NONE, car.host.command_source
    row.lane = world.graph.lanes[car.place.lane].id if row.has_lane else 0
    row.distance = car.place.s if row.has_lane else 0.0
    row.steering, row.throttle, row.brake = controls.steering, controls.throttle, controls.brake
    if is_two_wheeler(spec) and car.body.kind != Body.PHYSICAL:
        _lean(row, -portable.atan(car.motion.speed * car.motion.yaw_rate / GRAVITY))
    row.indicator = car.driver.indicator
    is_off = _is_left_parked(car) and is_in_bay(car)
    row.brake_lights = controls.brake_light_seconds > 0 and not is_off
    if car.host.command_source == CommandSource.PLAYER:
        row.steering, row.throttle, row.brake, row.brake_lights = 0.0, 0.0, 0.0, False


@helper
def _lean(row: Row, to_the_right: float) -> None:
    """Rolls the row's rotation about its own forward axis."""
    cos, sin = portable.cos_sin(to_the_right / 2)
    turn = row.rotation
    x, y, z, w = turn[0], turn[1], turn[2], turn[3]
    turn[0], turn[1] = x * cos + w * sin, y * cos + z * sin
    turn[2], turn[3] = z * cos - y * sin, w * cos - x * sin


@kernel(ANY_WORLD, int, CAR_STATE)
def write_upright(world: World, slot: int, out: Table) -> None:
    """Only the motion, and with no lean: how to place a body."""
    write_motion(world.cars[slot], time_of(world), out[0])


@kernel(ANY_WORLD, int, int, CAR_STATE)
def _write_trailers(world: World, first: int, last: int, out: Table) -> int:
    """As many as fit. Returns how many there are."""
    count = 0
    for slot in range(first, last):
        car = world.cars[slot]
        if car.id != 0 and is_articulated(car):
            if count < len(out):
                _write_car(world, car, out[count])
                write_trailer_motion(car, time_of(world), out[count])
                out[count].steering = out[count].throttle = 0.0
            count += 1
    return count


def trailers_among(world: World, first: int, last: int) -> Table:
    """`CAR_STATE` rows, for the lorries in the slots from `first` up to `last`."""
    rows = np.zeros(_write_trailers(world, first, last, np.zeros(0, CAR_STATE)), CAR_STATE)
    if len(rows):
        _write_trailers(world, first, last, rows)
    return rows


@helper
def _is_left_parked(car: Row) -> bool:
    """The first test spares most cars a look at the rest of their records."""
    if is_on_lane(car) or car.host.command_source == CommandSource.PLAYER:
        return False
    return bool(is_parked(car) and car.presence.role != Role.LINE_BUS)


@kernel(ANY_WORLD, CONTROLS)
def write_controls(world: World, out: Table) -> int:
    count = 0
    for slot in range(world.globals[0].slots_used):
        car = world.cars[slot]
        if (
            car.id != 0
            and car.body.kind == Body.PHYSICAL
            and car.host.command_source != CommandSource.PLAYER
        ):
            row = out[count]
            row.car, row.steering = car.id, car.controller.steering
            row.throttle, row.brake = car.controller.throttle, car.controller.brake
            count += 1
    return count


@kernel(ANY_WORLD, ANY_WORLD.graph.links, SIGNAL_STATE)
def write_signals(world: World, signalled: Slots, out: Table) -> None:
    for index in range(len(signalled)):
        lane, row = world.graph.lanes[signalled[index]], out[index]
        aspect, remaining = light_of(world, lane)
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
    light = light_of(world, lane)
    return stop_policy(light, gives_way, distance, speed, 0.0, amber_braking, EMERGENCY_BRAKING)


def details_of(world: World) -> Table:
    """`CAR_DETAIL` rows, in the order of `write_cars`."""
    return _details(world, np.flatnonzero(world.cars["id"]).astype(world.listed.dtype))


def details_in(world: World, area: Table) -> Table:
    """The same, in the order of `write_cars_in`."""
    return _details(world, world.listed[: write_cars_in(world, area, np.zeros(0, CAR_STATE))])


def _details(world: World, slots: Slots) -> Table:
    rows = np.zeros(len(slots), CAR_DETAIL)
    _write_details(world, slots, rows)
    return rows


@kernel(ANY_WORLD, ANY_WORLD.listed, CAR_DETAIL)
def _write_details(world: World, slots: Slots, out: Table) -> None:
    for index in range(len(slots)):
        car, row = world.cars[slots[index]], out[index]
        row.car, row.is_parked = car.id, _is_left_parked(car)
        row.vehicle_type = max(car.spec.vehicle_type, 0)
        row.has_vehicle_type = car.spec.vehicle_type != NONE
