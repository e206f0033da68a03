"""Turns a car's path into steering, every frame.

It steers ahead by the lag that it has learnt, and closes in on the path in a time to match.
Each step waits for the one before, so the slow divisions are bracketed to be done meanwhile.
"""

import math

from drivengine_core.lanes.geometry import clamp, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.lateral import offset_on, plan_of
from drivengine_core.traffic.models.racing import racing_curvature
from drivengine_core.traffic.models.trailer import (
    bending_distance,
    guide_place,
    guide_trail,
    kingpin_lead,
    tractor_curvature,
    trailer_rates,
    trailer_wheelbase,
)
from drivengine_core.traffic.state.enums import Mode
from drivengine_core.traffic.state.facts import STANDING, is_articulated, is_racing, segment_ahead
from drivengine_core.traffic.state.structs import Body
from drivengine_core.vehicles import GUIDE_POINTS
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

STEERING_RATE = 1.6  # radians a second at the wheels
_YAW_DAMPING = 0.4  # well below 1, from where any delay would make it ring


@helper
def steady_slip(car: Row, curvature: float) -> float:
    """The sine of the angle from the body to its path, once it has settled into such a bend."""
    return clamp(curvature * guide_trail(car), -0.8, 0.8)


@helper
def curvature_of(car: Row) -> float:
    """Of the way that the body really goes."""
    return float(car.motion.yaw_rate / max(car.motion.speed, 1.0))


@helper
def _curvature_ahead(graph: Graph, car: Row, distance: float) -> float:
    bend = offset_on(plan_of(car), car.place.odometer + distance)[2]
    segment = segment_ahead(graph, car, distance + GUIDE_POINTS[car.spec.tier])[0]
    return float(graph.points[segment].curvature) + bend


@helper
def _follow_path(graph: Graph, car: Row, dt: float) -> tuple[float, float]:
    """The curvature for the rear axle that the path asks for, and that which leads back to it."""
    place, own, handling = car.place, car.controller, car.handling
    segment, s, _ = guide_place(graph, car)
    point, speed = graph.points[segment], max(car.motion.speed, 0.0)
    offset, slope, bend = offset_on(plan_of(car), place.odometer)
    travel, trail = speed * dt, guide_trail(car)
    if is_articulated(car):
        travel = trailer_rates(car, speed)[0] * dt
    drift_lag = handling.compliance * speed  # s by which soft tyres' course follows the body

    # The rear axle trails the centre, so in a bend the body points outside of the path.
    steady = steady_slip(car, point.curvature + bend)
    own.sin_slip_angle += (steady - own.sin_slip_angle) * (travel / (trail + travel / 2))
    lag = max(handling.steering_lag + drift_lag, 0.05)
    slip, preview = own.sin_slip_angle, speed * (lag + dt / 2)
    coming = steady_slip(car, _curvature_ahead(graph, car, preview))
    is_towing = is_articulated(car)
    bending = bending_distance(car) if is_towing else 0.0
    lead = bending - kingpin_lead(car) if is_towing else preview  # bending takes in the lag
    wanted_slip = slip + (coming - slip) * min(lead / trail, 1.0)

    # The tyres' real slip is left out: steering against the yaw is what catches a slide.
    drift = -drift_lag * speed * (point.curvature + bend)
    slip_angle = portable.asin(slip) if is_towing else slip * (1 + slip * slip * (1 / 6))
    course = car.motion.yaw + slip_angle + drift
    heading = pose_at(point, s)[3] + slope / (1 + slope * slope / 3)
    seconds = max(0.5, 4 * dt, 0.25 + 1.5 * (handling.steering_lag + dt) + drift_lag)
    settling = max(2.5, speed * seconds, 1.2 * trail) + 2 * bending  # m
    error = clamp(place.offset - offset, -0.8 * settling, 0.8 * settling)
    gain = 1 / settling
    own.offset_integral = clamp(own.offset_integral + error * (0.1 * travel * gain), -0.3, 0.3)
    return (
        wanted_slip / (math.sqrt(1 - wanted_slip * wanted_slip) * trail),
        -((error + own.offset_integral) * gain + 1.8 * wrapped(course - heading)) * gain,
    )


@helper
def steer(graph: Graph, car: Row, dt: float) -> None:
    if is_racing(car):
        _steer_for_aim(car, dt)
    elif car.place.lane == NONE or not car.motion.is_grounded:
        if car.driver.mode == Mode.LEAVING:
            turn_wheel(car, tractor_curvature(car, _leaving_curvature(car)), dt)
    elif car.driver.is_reversing:
        turn_wheel(car, tractor_curvature(car, _reversing_curvature(graph, car)), dt)
    else:
        along, back = _follow_path(graph, car, dt)
        if is_articulated(car):
            along, back = tractor_curvature(car, along + back), 0.0
        trim = _trim_for_body(car, along, back, dt) if car.body.kind == Body.PHYSICAL else 0.0
        turn_wheel(car, along + back + trim, dt)


@helper
def _steer_for_aim(car: Row, dt: float) -> None:
    if car.driver.is_reversing or car.motion.speed < -STANDING:
        turn_wheel(car, car.race.backing_curvature, dt)
        return
    wanted = racing_curvature(car)
    trim = _trim_for_body(car, wanted, 0.0, dt) if car.body.kind == Body.PHYSICAL else 0.0
    turn_wheel(car, wanted + trim, dt)


@helper
def _trim_for_body(car: Row, along: float, back: float, dt: float) -> float:
    """Damps the yaw, and makes up for whatever the lesson has wrong."""
    motion, own, lag = car.motion, car.controller, car.handling.steering_lag
    driven, trust = curvature_of(car), clamp(motion.speed / 3 - 0.5, 0.0, 1.0)
    missed = (own.wanted_curvature - driven) * trust
    damping = _YAW_DAMPING * (own.path_curvature - driven) * trust
    own.curvature_trim += (missed / (0.3 + 3 * lag) - 0.3 * own.curvature_trim) * dt
    own.curvature_trim = clamp(own.curvature_trim, -0.05, 0.05)
    own.path_curvature += (along - own.path_curvature) * dt / (lag + dt)
    own.wanted_curvature += (along + back + damping - own.wanted_curvature) * dt / (lag + dt)
    return float(damping + (own.curvature_trim - car.handling.oversteer * driven) * trust)


@helper
def _leaving_curvature(car: Row) -> float:
    """Along the straight line on from the end of its last lane."""
    motion, aim, settling = car.motion, car.search, max(6.0, car.motion.speed)
    cos, sin = portable.cos_sin(aim.aim_yaw)
    error = (motion.y - aim.aim_y) * cos - (motion.x - aim.aim_x) * sin
    return float(-error / square(settling) - 1.8 * wrapped(motion.yaw - aim.aim_yaw) / settling)


@helper
def _reversing_curvature(graph: Graph, car: Row) -> float:
    """Backwards the rear axle leads, so that is what is held on the path."""
    place, settling = (
        car.place,
        2.0 * (trailer_wheelbase(car) if is_articulated(car) else car.spec.wheelbase),
    )
    point = graph.points[place.segment]
    offset, slope, bend = offset_on(plan_of(car), place.odometer)
    curvature = point.curvature + bend
    slip = car.controller.sin_slip_angle = steady_slip(car, curvature)
    askew = wrapped(car.motion.yaw + slip - pose_at(point, place.s)[3] - slope)
    error = place.offset - offset - askew * car.spec.rear_axle
    return float(curvature - error / square(settling) + 1.8 * askew / settling)


@helper
def turn_wheel(car: Row, curvature: float, dt: float) -> None:
    spec, angle, turn = car.spec, wheel_angle(car), STEERING_RATE * dt
    own, curvature = car.controller, curvature * (1 / car.handling.steering_gain)
    wanted = portable.atan(curvature * spec.wheelbase)
    angle = clamp(
        clamp(wanted, angle - turn, angle + turn), -spec.steering_lock, spec.steering_lock
    )
    own.steered = curvature if angle == wanted else portable.tan(angle) / spec.wheelbase
    share = _raised(abs(angle) / spec.steering_lock, 1 / spec.steering_exponent)
    own.steering = math.copysign(share, -angle)


@helper
def wheel_angle(car: Row) -> float:
    """Positive to the left, where the steering input is positive to the right."""
    share = _raised(abs(car.controller.steering), car.spec.steering_exponent)
    return math.copysign(share * car.spec.steering_lock, -car.controller.steering)


@helper
def _raised(share: float, exponent: float) -> float:
    return share if exponent == 1 else portable.power(share, exponent)
