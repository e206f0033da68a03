"""The way into a parking bay and out of it: two arcs of the rear axle, laid along the lane.

`travel` is measured along the lane, from where the rear axle is when the car is deepest in the bay.
"""

import math

from drivengine_core.lanes.bays import BAY_DEPTH, BAY_LENGTH
from drivengine_core.lanes.geometry import clamp, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import Row
from drivengine_core.traffic.models.motion_primitives import keep_speed
from drivengine_core.traffic.models.pedals import work_pedals
from drivengine_core.traffic.models.steering import turn_wheel, wheel_angle
from drivengine_core.traffic.state.enums import Berthing
from drivengine_core.traffic.state.facts import is_two_wheeler
from drivengine_core.vehicles import ENVELOPES, SMALL
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_KERB_GAP = 0.17  # m
_PASSES_BY = 0.45  # m beside the bays, before it reverses
_SHARE_OF_LOCK = 0.85  # the rest is for corrections
_GENTLER = 2.0  # times as wide is the arc in the lane, so that the nose swings out little
_NOSE_ROOM, _TAIL_ROOM = 0.2, 0.25  # m to the longest neighbours
_LEAST_SETBACK = 0.7  # m, in which it straightens up
_SETTLING = 2.0  # m
_THERE = 0.04  # m
_NEIGHBOUR = BAY_LENGTH - ENVELOPES[SMALL].length / 2  # m from the middle of a bay
_WIDEST = ENVELOPES[SMALL].width


@helper
def _radius(spec: Row) -> float:
    return float(spec.wheelbase / portable.tan(spec.steering_lock) / _SHARE_OF_LOCK)


@helper
def setback_of(spec: Row) -> float:
    """How far behind the middle of a bay it has to be, for its nose to clear the car ahead."""
    radius, nose = _radius(spec), spec.length / 2 + spec.rear_axle
    needed = math.sqrt(nose * nose + radius * 2 * spec.width) + _NOSE_ROOM
    return max(needed - spec.rear_axle - _NEIGHBOUR, _LEAST_SETBACK)


@helper
def fits_a_bay(spec: Row) -> bool:
    is_short = setback_of(spec) + spec.length / 2 + _TAIL_ROOM <= _NEIGHBOUR
    return bool(is_short and spec.width <= _WIDEST and not is_two_wheeler(spec))


@helper
def offset_in_bay(spec: Row, kerb: float) -> float:
    return float(kerb - math.copysign(spec.width / 2 + _KERB_GAP, kerb))


@helper
def offset_beside_bay(spec: Row, kerb: float) -> float:
    return math.copysign(max(abs(kerb) - BAY_DEPTH - _PASSES_BY - spec.width / 2, 0.0), kerb)


@helper
def curve_length(spec: Row, sideways: float) -> float:
    radii = (1 + _GENTLER) * _radius(spec)
    return math.sqrt(max(abs(sideways) * (2 * radii - abs(sideways)), 0.0))


@helper
def curve_at(car: Row, travel: float) -> tuple[float, float, float]:
    """The rear axle's offset there, with the heading and the curvature relative to the lane."""
    berth, length = car.berth, length_of(car)
    is_inner, sign = travel < length / (1 + _GENTLER), math.copysign(1.0, berth.outer - berth.inner)
    radius = _radius(car.spec) * (1.0 if is_inner else _GENTLER)
    run = clamp(travel if is_inner else length - travel, 0.0, 0.95 * radius)
    rise = sign * (radius - math.sqrt(radius * radius - run * run))
    bend = sign / radius * (0 < travel < length) * (1.0 if is_inner else -1.0)
    offset = berth.inner + rise if is_inner else berth.outer - rise
    return float(offset), sign * portable.asin(run / radius), bend


@helper
def length_of(car: Row) -> float:
    return curve_length(car.spec, car.berth.outer - car.berth.inner)


@helper
def rear_axle_of(graph: Graph, car: Row) -> tuple[float, float, float]:
    """Its travel, its offset, and the car's heading relative to the lane there."""
    place, trail, point = car.place, car.spec.rear_axle, graph.points[car.place.segment]
    askew = wrapped(car.motion.yaw - pose_at(point, place.s)[3])
    cos, sin = portable.cos_sin(askew)
    travel = place.s - trail * cos - (car.berth.s - setback_of(car.spec) - trail)
    offset = place.offset - trail * sin - point.curvature * trail * trail / 2
    return float(travel), float(offset), askew + point.curvature * trail


@helper
def gear_in(stage: int) -> int:
    return -1 if stage == Berthing.REVERSING or stage == Berthing.MAKING_ROOM else 1


@helper
def left_to_go(car: Row, travel: float) -> float:
    """Until its stage is over. It is 0 once it is there."""
    stage = car.berth.stage
    if gear_in(stage) < 0:
        left = travel
    else:
        left = (length_of(car) if stage == Berthing.PULLING_OUT else setback_of(car.spec)) - travel
    return left if left > _THERE else 0.0


@helper
def follow_curve(graph: Graph, car: Row, dt: float) -> None:
    berth, spec, gear = car.berth, car.spec, gear_in(car.berth.stage)
    travel, offset, heading = rear_axle_of(graph, car)
    wanted, course, bend = curve_at(car, travel)
    if berth.stage == Berthing.STRAIGHTENING or berth.stage == Berthing.MAKING_ROOM:
        curvature = -gear * 2 * heading / _LEAST_SETBACK
    else:
        coming = travel + gear * (0.03 + 0.2 * abs(car.motion.speed))  # the wheel takes time
        bend = curve_at(car, coming)[2] if coming > 0 else bend
        aside = (offset - wanted) * portable.cos(course)
        curvature = bend - aside / square(_SETTLING) - gear * 1.8 * (heading - course) / _SETTLING
    curvature += graph.points[car.place.segment].curvature
    turn_wheel(car, curvature, dt)

    angle = clamp(
        portable.atan(curvature * spec.wheelbase), -spec.steering_lock, spec.steering_lock
    )
    left, speed = left_to_go(car, travel), berth.pace
    if berth.stage != Berthing.PULLING_OUT:
        speed = min(speed, math.sqrt(0.02 + left)) * (left > 0)
    if speed > 0:
        keep_speed(car, gear, speed * clamp(1.3 - 2 * abs(angle - wheel_angle(car)), 0.15, 1.0), dt)
    else:
        car.controller.is_holding |= abs(car.motion.speed) < 0.5
        work_pedals(car, dt)
