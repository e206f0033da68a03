"""A planned move sideways: half a cosine wave from one offset to another, along the odometer."""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import Row
from drivengine_core.traffic.state.facts import shortest_shift
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_SHIFT_SECONDS = 3.2  # for one lane
_GENTLER, _TOWN_SPEED = 0.08, 16.0  # s more for each m/s above this, as a bend may be using grip
_SHIFT_TRACTION = 6.0  # m/s², with less than which it takes longer

LateralPlan = tuple[float, float, float, float]  # where it starts, its length, from and to


@helper
def plan_of(car: Row) -> LateralPlan:
    lateral = car.lateral
    return lateral.start_s, lateral.length, lateral.from_offset, lateral.to_offset


@helper
def plan_towards(car: Row, target: float, length: float) -> LateralPlan:
    """One that would begin where the car is."""
    is_slight = abs(target - car.place.offset) < 0.1  # steering takes care of so little
    return -math.inf if is_slight else car.place.odometer, length, car.place.offset, target


@helper
def offset_on(plan: LateralPlan, odometer: float) -> tuple[float, float, float]:
    """The offset from the lane there, with its slope and curvature."""
    start, length, from_offset, to_offset = plan
    if odometer >= start + length:
        return to_offset, 0.0, 0.0
    if odometer < start:
        return from_offset, 0.0, 0.0
    rate, half = math.pi / length, (to_offset - from_offset) / 2
    phase = (odometer - start) * rate
    return (
        from_offset + half * (1 - portable.cos(phase)),
        half * rate * portable.sin(phase),
        half * rate * rate * portable.cos(phase),
    )


@helper
def lateral_error(car: Row) -> float:
    """How far to the left the car is of where it means to be."""
    return float(car.place.offset - offset_on(plan_of(car), car.place.odometer)[0])


@helper
def shift_length(car: Row, sideways: float) -> float:
    """How much road a comfortable move takes, at this speed and with this wheelbase."""
    share = math.sqrt(clamp(abs(sideways) / 3.5, 0.1, 4.0))
    speed = float(car.motion.speed)
    at_speed = _SHIFT_SECONDS + _GENTLER * max(speed - _TOWN_SPEED, 0.0)
    seconds = max(at_speed, _SHIFT_SECONDS * math.sqrt(_SHIFT_TRACTION / car.style.traction))
    return share * max(seconds * speed, shortest_shift(car))


@helper
def shift_speed(car: Row, sideways: float, length: float) -> float:
    """The fastest at which the bends of such a move are comfortable."""
    sharpest = abs(sideways) / 2 * square(math.pi / length)
    return math.sqrt(car.style.cornering / max(sharpest, 1e-6))


@helper
def is_shifting(car: Row) -> bool:
    return bool(car.place.odometer < car.lateral.start_s + car.lateral.length)
