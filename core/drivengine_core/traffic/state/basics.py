"""Small facts about a car that many stages need."""

import math

import numpy as np

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import Row
from drivengine_core.traffic.state.car import NO_CAUSE
from drivengine_core.traffic.state.structs import Alarm, Body
from drivengine_core.traffic.state.world import World

_HASTE = 1.35  # times its usual speed, under a siren
STANDING = 0.3  # m/s below which a car or an obstacle counts as standing still


@helper
def draw(car: Row) -> float:
    """The next number in [0, 1) of the car's own stream (SplitMix64)."""
    car.random += np.uint64(0x9E3779B97F4A7C15)
    bits = (car.random ^ (car.random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@helper
def scatter(value: float) -> float:
    """A number in [0, 1) that looks random, and leaves the car's own stream alone."""
    return value * 7919.618034 % 1.0


@helper
def velocity_of(car: Row) -> tuple[float, float]:
    """Seen from above. A physical car may be sliding."""
    if car.body == Body.PHYSICAL:
        return car.velocity[0], car.velocity[1]
    return car.speed * math.cos(car.yaw), car.speed * math.sin(car.yaw)


@helper
def report(world: World, car: Row, kind: int) -> None:
    report_cause(world, car, kind, NO_CAUSE)


@helper
def report_cause(world: World, car: Row, kind: int, cause: int) -> None:
    common = world.common[0]
    happening = world.happenings[common.happening_count]
    happening.car, happening.kind, happening.cause = car.slot, kind, cause
    common.happening_count += 1


@helper
def nose_of(car: Row) -> float:
    return float(car.progress + car.length / 2)


@helper
def cruise_on(car: Row, lane: Row) -> float:
    """The speed that the car would like there."""
    return float(lane.speed_limit * car.speed_factor * (_HASTE if car.alarm == Alarm.SIREN else 1))


@helper
def hurries(world: World, car: Row) -> bool:
    """Whether it has a siren, or is in the way of one."""
    now = world.common[0].time
    return bool(car.alarm == Alarm.SIREN or car.halts_until <= now < car.ushered_until)


@helper
def may_drive(car: Row, lane: Row) -> bool:
    return bool(lane.viable >> car.route_class & 1)


@helper
def would_choose(car: Row, lane: Row) -> bool:
    return bool((lane.viable & ~lane.avoided_by) >> car.route_class & 1)


@helper
def planned_offset(car: Row, progress: float) -> tuple[float, float, float]:
    """The offset from its lane that the car means to have there, with its slope and curvature."""
    if progress >= car.shift_start + car.shift_length:
        return car.shift_to, 0.0, 0.0
    if progress < car.shift_start:
        return car.shift_from, 0.0, 0.0
    rate, half = math.pi / car.shift_length, (car.shift_to - car.shift_from) / 2
    phase = (progress - car.shift_start) * rate
    return (
        car.shift_from + half * (1 - math.cos(phase)),
        half * rate * math.sin(phase),
        half * rate * rate * math.cos(phase),
    )


@helper
def plan_shift(car: Row, target: float, length: float) -> None:
    car.shift_start, car.shift_length = car.progress, length
    car.shift_from, car.shift_to = car.offset, target
    if abs(target - car.offset) < 0.1:  # steering takes care of so little
        car.shift_start = -math.inf


@helper
def shift_length(car: Row, sideways: float) -> float:
    """How much road a comfortable sideways move takes, at this speed and with this wheelbase."""
    share = math.sqrt(clamp(abs(sideways) / 3.5, 0.1, 4.0))
    return share * max(3.2 * float(car.speed), shortest_shift(car))


@helper
def shortest_shift(car: Row) -> float:
    """The least road in which the car can move over by a lane."""
    return max(3.7 * float(car.wheelbase), 2.3 * float(car.length))


@helper
def is_shifting(car: Row) -> bool:
    return bool(car.progress < car.shift_start + car.shift_length)


@helper
def steady_swing(car: Row, curvature: float) -> float:
    """The sine of the angle from the body to its path, once it has settled into such a bend."""
    return clamp(curvature * car.rear_axle, -0.8, 0.8)


@helper
def attitude(rotation: Row) -> tuple[float, float]:
    """The yaw and the grade of the forward axis, from a quaternion of any length."""
    x, y, z, w = rotation[0], rotation[1], rotation[2], rotation[3]
    east, north, up = w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)
    return math.atan2(north, east), up / max(math.hypot(east, north), 1e-6)


@helper
def next_connector(graph: Graph, car: Row) -> int:
    """Its index in the route, or the route's length."""
    index = 0
    while index < car.route_count and not graph.lanes[car.route[index]].is_connector:
        index += 1
    return index
