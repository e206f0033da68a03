"""Turns a decision into steering and pedals, every frame.

Both loops close on what the body really did, so a host declares no mass, power or gains.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp, last_segment, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import stopping
from drivengine_core.traffic.state.basics import planned_offset, steady_swing

# The first guess at any vehicle, and what a kinematic one is, in m/s².
FULL_THROTTLE = 4.0
FULL_BRAKE = 8.0
ROLLING_RESISTANCE = 0.12
GRAVITY = 9.81

_STEERING_RATE = 1.6  # radians a second at the wheels
_JERK_UP, _JERK_DOWN = 5.0, 12.0  # m/s³
_HOLD_BELOW = 0.2  # m/s
_SET_OFF_ABOVE = 0.7  # m/s² that has to be wanted before a held car moves
_COASTING = 0.15  # m/s² of effort that is not worth changing pedals for
_REVERSING_SPEED = 1.0  # m/s
_BRAKE_LIGHTS_LINGER = 0.6  # s


@helper
def _curvature_ahead(graph: Graph, car: Row, distance: float) -> float:
    index, segment, s = 0, car.segment, car.s + distance
    while s > graph.points[segment + 1].s:
        lane = graph.lanes[car.route[index]]
        if segment < last_segment(lane):
            segment += 1
        elif index + 1 < car.route_count:
            index, s = index + 1, s - lane.length
            segment = graph.lanes[car.route[index]].first_point
        else:
            break
    return float(graph.points[segment].curvature) + planned_offset(car, car.progress + distance)[2]


@helper
def _path_curvature(graph: Graph, car: Row, dt: float) -> float:
    """The curvature for the rear axle that keeps the car's centre on its path."""
    point, speed = graph.points[car.segment], max(car.speed, 0.0)
    offset, slope, bend = planned_offset(car, car.progress)
    travel, trail = speed * dt, car.rear_axle
    # The rear axle trails the centre, so in a bend the body points outside of the path.
    steady = steady_swing(car, point.curvature + bend)
    car.swing += (steady - car.swing) * travel / (trail + travel / 2)
    preview = speed * (0.05 + 0.008 * speed + dt / 2)
    coming = steady_swing(car, _curvature_ahead(graph, car, preview))
    swing = car.swing + (coming - car.swing) * min(preview / trail, 1.0)

    car.slip += (car.rear_slide / max(speed, 3.0) - car.slip) * dt / (0.15 + dt)
    course = car.yaw + car.swing * (1 + car.swing * car.swing / 6) + car.slip
    heading = point.heading + (car.s - point.s) * point.curvature + slope / (1 + slope * slope / 3)
    settling = max(2.5, speed * max(0.5, 4 * dt), 1.2 * trail)  # m
    error = clamp(car.offset - offset, -0.8 * settling, 0.8 * settling)
    car.offset_integral = clamp(car.offset_integral + 0.1 * error * travel / settling, -0.3, 0.3)
    return float(
        swing / (math.sqrt(1 - swing * swing) * trail)
        - (error + car.offset_integral) / (settling * settling)
        - 1.8 * wrapped(course - heading) / settling
    )


@helper
def steer(graph: Graph, car: Row, dt: float) -> None:
    if car.lane == NONE or not car.is_grounded:
        return
    if car.is_reversing:
        turn_wheel(car, _reversing_curvature(graph, car), dt)
        return
    # Tyres slip and steering lags, so also close a loop on the curvature really driven.
    trust = clamp((car.speed - 1.5) / 3.0, 0.0, 1.0)
    missed = (car.wanted_curvature - car.yaw_rate / max(car.speed, 1.0)) * trust
    car.curvature_error += (missed - car.curvature_error) * dt / (0.1 + 2 * dt)
    car.curvature_trim += (3.0 * car.curvature_error - 0.5 * car.curvature_trim) * dt
    car.curvature_trim = clamp(car.curvature_trim, -0.05, 0.05)
    car.wanted_curvature = _path_curvature(graph, car, dt)
    turn_wheel(
        car, car.wanted_curvature + 1.5 * car.curvature_error + car.curvature_trim * trust, dt
    )


@helper
def _reversing_curvature(graph: Graph, car: Row) -> float:
    """Backwards the rear axle leads, so that is what is held on the path."""
    point, settling = graph.points[car.segment], 2.0 * car.wheelbase
    offset, slope, bend = planned_offset(car, car.progress)
    curvature = point.curvature + bend
    car.swing = steady_swing(car, curvature)
    askew = wrapped(car.yaw + car.swing - pose_at(point, car.s)[3] - slope)
    error = car.offset - offset - askew * car.rear_axle
    return float(curvature - error / settling**2 + 1.8 * askew / settling)


@helper
def turn_wheel(car: Row, curvature: float, dt: float) -> None:
    angle, turn = wheel_angle(car), _STEERING_RATE * dt
    angle = clamp(math.atan(curvature * car.wheelbase), angle - turn, angle + turn)
    share = min(abs(angle) / car.steering_lock, 1.0)
    car.steering = math.copysign(_raised(share, 1 / car.steering_exponent), -angle)


@helper
def wheel_angle(car: Row) -> float:
    """Positive to the left, where the steering input is positive to the right."""
    share = _raised(abs(car.steering), car.steering_exponent)
    return math.copysign(share * car.steering_lock, -car.steering)


@helper
def _raised(share: float, exponent: float) -> float:
    """With `**`, LLVM would drop the short cut and call `pow` for every car."""
    return share if exponent == 1.0 else math.exp(exponent * math.log(share))


@helper
def work_pedals(car: Row, dt: float) -> None:
    if car.is_reversing and car.lane != NONE:
        _reverse(car)
    else:
        _drive_forwards(car, dt)
    work_brake_lights(car, dt)


@helper
def work_brake_lights(car: Row, dt: float) -> None:
    car.brake_lights_for = _BRAKE_LIGHTS_LINGER if car.brake > 0.04 else car.brake_lights_for - dt


@helper
def _reverse(car: Row) -> None:
    effort = 2.0 * (-_REVERSING_SPEED - car.speed) - ROLLING_RESISTANCE + GRAVITY * car.grade
    car.throttle, car.brake = (
        clamp(effort / FULL_THROTTLE, -1.0, 0.0),
        clamp(effort / FULL_BRAKE, 0.0, 1.0),
    )
    car.demand, car.last_speed, car.is_holding = 0.0, car.speed, False


@helper
def _drive_forwards(car: Row, dt: float) -> None:
    wanted = min(car.wanted_acceleration, stopping(car, min(car.stop_at - car.progress, 1e6)))
    gained, car.last_speed = car.speed - car.last_speed, car.speed
    is_saturated = car.throttle >= 1.0 or car.brake >= 1.0
    if car.is_grounded and not car.is_holding:
        missed = clamp(car.demand * dt - gained, -3 * dt, 3 * dt)  # a knock teaches nothing
        if not is_saturated or missed * car.effort_trim < 0:
            car.effort_trim = clamp(car.effort_trim + 2.0 * missed, -5.0, 5.0)
    if car.is_holding:
        car.is_holding = wanted < _SET_OFF_ABOVE
    else:
        car.is_holding = car.speed < _HOLD_BELOW and wanted <= 0.05
    if car.is_holding:
        car.demand, car.throttle, car.effort_trim = 0.0, 0.0, 0.0
        car.brake = 1.0 if car.speed > -_HOLD_BELOW else 0.4
    else:
        car.demand = clamp(wanted, car.demand - _JERK_DOWN * dt, car.demand + _JERK_UP * dt)
        effort = car.demand + car.effort_trim + ROLLING_RESISTANCE + GRAVITY * car.grade
        brakes = effort < (0.0 if car.brake > 0 else -_COASTING)
        drives = effort > (0.0 if car.throttle > 0 else _COASTING)
        car.throttle = min(effort / FULL_THROTTLE, 1.0) if drives else 0.0
        car.brake = min(-effort / FULL_BRAKE, 1.0) if brakes else 0.0
