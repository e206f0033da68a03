"""Turns a decision into steering and pedals, every frame.

Both loops close on what the body really did, so a host need not declare mass, power or gains.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp, pose_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.lateral import offset_on, plan_of
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import Mode, Reason
from drivengine_core.traffic.state.facts import segment_ahead
from drivengine_core.traffic.state.structs import Body
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE

ROLLING_RESISTANCE = 0.12  # m/s²
GRAVITY = 9.81

HOLD_BELOW = 0.2  # m/s
_STEERING_RATE = 1.6  # radians a second at the wheels
_YAW_DAMPING = 0.4  # well below 1, from where any delay would make it ring
_JERK_UP, _JERK_DOWN = 5.0, 12.0  # m/s³
_SET_OFF_ABOVE = 0.7  # m/s² that has to be wanted before a held car moves
_COASTING = 0.15  # m/s² of effort that is not worth changing pedals for
_SKID = 0.1  # rad of slip
_DRAG = 0.5  # m/s² of trim that the air may account for
_LEAST_TRACTION = 0.15  # m/s²
_FORESEEN = 0.3  # of its reaction time
_AJAR = 1e-4  # of the throttle
_REVERSING_SPEED = 1.0  # m/s
_BRAKE_LIGHTS_LINGER = 0.6  # s


@helper
def steady_slip(car: Row, curvature: float) -> float:
    """The sine of the angle from the body to its path, once it has settled into such a bend."""
    return clamp(curvature * car.spec.rear_axle, -0.8, 0.8)


@helper
def forget_trims(car: Row) -> None:
    """What was learnt on another body, or off the lanes."""
    controller = car.controller
    controller.offset_integral = controller.curvature_trim = controller.effort_trim = 0.0
    car.feel = BLANK[0].feel


@helper
def _curvature_ahead(graph: Graph, car: Row, distance: float) -> float:
    bend = offset_on(plan_of(car), car.place.odometer + distance)[2]
    return float(graph.points[segment_ahead(graph, car, distance)[0]].curvature) + bend


@helper
def _follow_path(graph: Graph, car: Row, dt: float) -> tuple[float, float]:
    """The curvature for the rear axle that the path asks for, and that which leads back to it."""
    place, own, handling = car.place, car.controller, car.handling
    point, speed = graph.points[place.segment], max(car.motion.speed, 0.0)
    offset, slope, bend = offset_on(plan_of(car), place.odometer)
    travel, trail = speed * dt, car.spec.rear_axle
    drift_lag = handling.compliance * speed  # s by which soft tyres' course follows the body

    # The rear axle trails the centre, so in a bend the body points outside of the path.
    steady = steady_slip(car, point.curvature + bend)
    own.sin_slip_angle += (steady - own.sin_slip_angle) * travel / (trail + travel / 2)
    lag = max(handling.steering_lag + drift_lag, 0.05)
    slip, preview = own.sin_slip_angle, speed * (lag + dt / 2)
    coming = steady_slip(car, _curvature_ahead(graph, car, preview))
    wanted_slip = slip + (coming - slip) * min(preview / trail, 1.0)

    # The tyres' real slip is left out: steering against the yaw is what catches a slide.
    drift = -drift_lag * speed * (point.curvature + bend)
    course = car.motion.yaw + slip * (1 + slip * slip / 6) + drift
    heading = pose_at(point, place.s)[3] + slope / (1 + slope * slope / 3)
    seconds = max(0.5, 4 * dt, 0.25 + 1.5 * (handling.steering_lag + dt) + drift_lag)
    settling = max(2.5, speed * seconds, 1.2 * trail)  # m
    error = clamp(place.offset - offset, -0.8 * settling, 0.8 * settling)
    own.offset_integral = clamp(own.offset_integral + 0.1 * error * travel / settling, -0.3, 0.3)
    return (
        wanted_slip / (math.sqrt(1 - wanted_slip * wanted_slip) * trail),
        -(error + own.offset_integral) / settling**2 - 1.8 * wrapped(course - heading) / settling,
    )


@helper
def steer(graph: Graph, car: Row, dt: float) -> None:
    if car.place.lane == NONE or not car.motion.is_grounded:
        if car.driver.mode == Mode.LEAVING:
            turn_wheel(car, _leaving_curvature(car), dt)
    elif car.driver.is_reversing:
        turn_wheel(car, _reversing_curvature(graph, car), dt)
    else:
        along, back = _follow_path(graph, car, dt)
        trim = _trim_for_body(car, along, back, dt) if car.body.kind == Body.PHYSICAL else 0.0
        turn_wheel(car, along + back + trim, dt)


@helper
def _trim_for_body(car: Row, along: float, back: float, dt: float) -> float:
    """Damps the yaw, and makes up for whatever the lesson has wrong."""
    motion, own, lag = car.motion, car.controller, car.handling.steering_lag
    driven, trust = (
        motion.yaw_rate / max(motion.speed, 1.0),
        clamp(motion.speed / 3 - 0.5, 0.0, 1.0),
    )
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
    cos, sin = math.cos(aim.aim_yaw), math.sin(aim.aim_yaw)
    error = (motion.y - aim.aim_y) * cos - (motion.x - aim.aim_x) * sin
    return float(-error / settling**2 - 1.8 * wrapped(motion.yaw - aim.aim_yaw) / settling)


@helper
def _reversing_curvature(graph: Graph, car: Row) -> float:
    """Backwards the rear axle leads, so that is what is held on the path."""
    place, settling = car.place, 2.0 * car.spec.wheelbase
    point = graph.points[place.segment]
    offset, slope, bend = offset_on(plan_of(car), place.odometer)
    curvature = point.curvature + bend
    slip = car.controller.sin_slip_angle = steady_slip(car, curvature)
    askew = wrapped(car.motion.yaw + slip - pose_at(point, place.s)[3] - slope)
    error = place.offset - offset - askew * car.spec.rear_axle
    return float(curvature - error / settling**2 + 1.8 * askew / settling)


@helper
def turn_wheel(car: Row, curvature: float, dt: float) -> None:
    spec, angle, turn = car.spec, wheel_angle(car), _STEERING_RATE * dt
    wanted = math.atan(curvature * spec.wheelbase / car.handling.steering_gain)
    angle = clamp(wanted, angle - turn, angle + turn)
    share = min(abs(angle) / spec.steering_lock, 1.0)
    car.controller.steering = math.copysign(_raised(share, 1 / spec.steering_exponent), -angle)


@helper
def wheel_angle(car: Row) -> float:
    """Positive to the left, where the steering input is positive to the right."""
    share = _raised(abs(car.controller.steering), car.spec.steering_exponent)
    return math.copysign(share * car.spec.steering_lock, -car.controller.steering)


@helper
def _raised(share: float, exponent: float) -> float:
    """With `**`, LLVM would drop the short cut and call `pow` for every car."""
    return share if exponent == 1.0 or share == 0 else math.exp(exponent * math.log(share))


@helper
def work_pedals(car: Row, dt: float) -> None:
    if car.driver.is_reversing and car.place.lane != NONE:
        _reverse(car)
    else:
        _drive_forwards(car, dt)
    work_brake_lights(car, dt)


@helper
def throttle_for(car: Row, effort: float) -> float:
    """What is learnt is about the host's body. The built-in one is the same for every car."""
    full = car.handling.full_throttle if car.body.kind == Body.PHYSICAL else FULL_THROTTLE
    return clamp(effort / full, 0.0, 1.0)


@helper
def brake_for(car: Row, effort: float) -> float:
    full = car.handling.full_brake if car.body.kind == Body.PHYSICAL else FULL_BRAKE
    return clamp(effort / full, 0.0, 1.0)


@helper
def work_brake_lights(car: Row, dt: float) -> None:
    own = car.controller
    own.brake_light_seconds -= dt
    if own.brake > 0.04:
        own.brake_light_seconds = _BRAKE_LIGHTS_LINGER


@helper
def _reverse(car: Row) -> None:
    motion, own = car.motion, car.controller
    effort = 2.0 * (-_REVERSING_SPEED - motion.speed) - ROLLING_RESISTANCE + GRAVITY * motion.grade
    own.throttle = -throttle_for(car, -effort)
    own.brake = brake_for(car, effort)
    own.demand, own.last_speed, own.is_holding = 0.0, motion.speed, False


@helper
def _is_skidding(car: Row) -> bool:
    motion = car.motion
    return bool(motion.speed > 3.0 and abs(motion.rear_slide) > _SKID * motion.speed)


@helper
def _spare_traction(car: Row) -> float:
    """What cornering leaves for the pedals."""
    if _is_skidding(car):
        return _LEAST_TRACTION
    sideways = car.motion.speed * car.motion.yaw_rate
    return math.sqrt(max(car.style.traction**2 - sideways**2, _LEAST_TRACTION**2))


@helper
def _reaction_time(car: Row) -> float:
    """To what holds it now. A driver sees a gap coming, and its queue begin to move."""
    if car.decision.reason == Reason.LIGHT:
        return float(car.personality.reaction_time)
    is_queueing = car.decision.reason == Reason.CAR_AHEAD and car.approach.line_s < math.inf
    return float(_FORESEEN * car.personality.reaction_time * is_queueing)


@helper
def _drive_forwards(car: Row, dt: float) -> None:
    motion, own = car.motion, car.controller
    to_stop = min(car.decision.stop_s - car.place.odometer, 1e6)
    wanted = min(car.decision.acceleration, longitudinal.stopping(car, to_stop))
    if car.body.kind == Body.PHYSICAL and wanted > -1.1 * car.style.braking:
        spare = _spare_traction(car)
        wanted = clamp(wanted, -spare, spare)
    gained, own.last_speed = motion.speed - own.last_speed, motion.speed
    is_saturated = own.throttle >= 1.0 or own.brake >= 1.0
    if motion.is_grounded and not own.is_holding:
        missed = clamp(own.demand * dt - gained, -3 * dt, 3 * dt)  # a knock teaches nothing
        if not is_saturated or missed * own.effort_trim < 0:
            own.effort_trim = clamp(own.effort_trim + 2.0 * missed, -5.0, 5.0)
    if own.throttle > _AJAR and own.effort_trim > _DRAG and (wanted < 0 or _is_skidding(car)):
        own.effort_trim -= _JERK_DOWN * dt  # it was for a weak engine, or for spinning wheels

    if own.is_holding:
        is_free = wanted >= min(_SET_OFF_ABOVE, 0.6 * car.style.acceleration)
        own.hesitation_seconds = own.hesitation_seconds - dt if is_free else _reaction_time(car)
        own.is_holding = not is_free or own.hesitation_seconds > 0
    else:
        own.is_holding = motion.speed < HOLD_BELOW and wanted <= 0.05
    if own.is_holding:
        own.demand, own.throttle, own.effort_trim = 0.0, 0.0, 0.0
        own.brake = 1.0 if motion.speed > -HOLD_BELOW else 0.4
    else:
        own.demand = clamp(wanted, own.demand - _JERK_DOWN * dt, own.demand + _JERK_UP * dt)
        effort = own.demand + own.effort_trim + ROLLING_RESISTANCE + GRAVITY * motion.grade
        brakes = effort < (0.0 if own.brake > 0 else -_COASTING)
        drives = effort > (0.0 if own.throttle > _AJAR else _COASTING)
        is_ajar = car.handling.keeps_throttle_ajar and motion.speed > 1.0
        own.throttle = throttle_for(car, effort) if drives else _AJAR * is_ajar
        own.brake = brake_for(car, -effort) if brakes else 0.0
