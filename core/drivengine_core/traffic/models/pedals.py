"""Turns a decision into throttle and brake, every frame.

The loop closes on what the body really did, so a host need not declare mass, power or gains.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.racing import racing_demand
from drivengine_core.traffic.state.enums import NO_CAUSE, Reason
from drivengine_core.traffic.state.facts import is_racing
from drivengine_core.traffic.state.structs import Body
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE
from drivengine_kernels import helper
from drivengine_kernels.portable import square

ROLLING_RESISTANCE = 0.12  # m/s²
GRAVITY = 9.81

HOLD_BELOW = 0.2  # m/s
_JERK_UP, _JERK_DOWN = 5.0, 12.0  # m/s³
_SET_OFF_ABOVE = 0.7  # m/s² that has to be wanted before a held car moves
_COASTING = 0.15  # m/s² of effort that is not worth changing pedals for
_SKID = 0.1  # rad of slip
_DRAG = 0.5  # m/s² of trim that the air may account for
_LEAST_TRACTION = 0.15  # m/s²
_FORESEEN = 0.3  # of its reaction time
_AJAR = 1e-4  # of the throttle
_REVERSING_SPEED, _HASTY_REVERSING = 1.0, 2.2  # m/s
_BRAKE_LIGHTS_LINGER = 0.6  # s


@helper
def work_pedals(car: Row, dt: float) -> None:
    if car.driver.is_reversing and (car.place.lane != NONE or is_racing(car)):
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


def rouse(car: Row) -> None:
    """A driver who has yet to notice that it may go."""
    car.controller.hesitation_seconds = 0.0


@helper
def _reverse(car: Row) -> None:
    motion, own = car.motion, car.controller
    speed = (
        _HASTY_REVERSING if is_racing(car) or car.fright.response != NO_CAUSE else _REVERSING_SPEED
    )
    effort = 2.0 * (-speed - motion.speed) - ROLLING_RESISTANCE + GRAVITY * motion.grade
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
    return math.sqrt(max(square(car.style.traction) - square(sideways), square(_LEAST_TRACTION)))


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
    if car.body.kind == Body.PHYSICAL and wanted > (
        0.0 if is_racing(car) else -1.1 * car.style.braking
    ):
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
        own.is_holding = not is_free or own.hesitation_seconds > 0 or motion.speed < -HOLD_BELOW
    else:
        has_reversed = motion.speed < -HOLD_BELOW and own.throttle <= 0  # so it stops first
        own.is_holding = has_reversed or (motion.speed < HOLD_BELOW and wanted <= 0.05)
    if own.is_holding:
        own.demand, own.throttle, own.effort_trim = 0.0, 0.0, 0.0
        own.brake = 1.0 if motion.speed > -HOLD_BELOW else 0.4 + 0.4 * is_racing(car)
    else:
        if is_racing(car):
            own.demand = racing_demand(car, wanted, own.demand, motion.speed * motion.yaw_rate, dt)
        else:
            own.demand = clamp(wanted, own.demand - _JERK_DOWN * dt, own.demand + _JERK_UP * dt)
        effort = own.demand + own.effort_trim + ROLLING_RESISTANCE + GRAVITY * motion.grade
        brakes = effort < (0.0 if own.brake > 0 else -_COASTING)
        drives = effort > (0.0 if own.throttle > _AJAR else _COASTING)
        is_ajar = car.handling.keeps_throttle_ajar and motion.speed > 1.0
        own.throttle = throttle_for(car, effort) if drives else _AJAR * is_ajar
        own.brake = brake_for(car, -effort) if brakes else 0.0
