"""What a driver feels of a host's body, frame by frame: smoothed controls, and their effects.

A pedal acts with an unknown lag. So it is followed by two bounds: one that rises slowly and falls
at once, and one that does the opposite. Whatever the lag, what the pedal does lies between them.
"""

from drivengine_core.records import Row
from drivengine_core.traffic.models.pedals import GRAVITY, ROLLING_RESISTANCE
from drivengine_core.traffic.models.steering import curvature_of
from drivengine_kernels import helper
from drivengine_kernels.portable import square

_SMOOTHING = 0.25  # s
_PEDAL_LAG = 0.9  # s at most, with the smoothing of its effect
_AIR_DRAG = 3e-4  # m/s² for each (m/s)²
_JUST_SHUT, _SHARP_DRAG = 0.25, 0.7  # s, and m/s²
_BITE = 0.1  # m/s² more than before, which shows that more brake still has an effect


@helper
def feel_response(car: Row, dt: float) -> None:
    """Before the controls are worked, as it compares the last ones with what they did."""
    feel, motion, controls = car.feel, car.motion, car.controller
    share = dt / (_SMOOTHING + dt) if feel.rolling_seconds > 0 else 1.0
    steered = car.controller.steered
    feel.steered += (steered - feel.steered) * share
    feel.driven += (curvature_of(car) - feel.driven) * share
    feel.speed += (motion.speed - feel.speed) * share
    feel.slide += (motion.rear_slide - feel.slide) * share
    feel.effort += (_effort(car) - feel.effort) * min(2 * share, 1.0)
    is_rolling = motion.is_grounded and motion.speed > 1.0 and not motion.has_jumped
    feel.rolling_seconds = feel.rolling_seconds + dt if is_rolling else 0.0

    _feel_engine_braking(car, dt)

    kept = _PEDAL_LAG / (_PEDAL_LAG + dt)
    throttle, brake = max(controls.throttle, 0.0), controls.brake
    feel.least_throttle = throttle - max(throttle - feel.least_throttle, 0.0) * kept
    feel.most_throttle = throttle + max(feel.most_throttle - throttle, 0.0) * kept
    feel.least_brake = brake - max(brake - feel.least_brake, 0.0) * kept
    feel.most_brake = brake + max(feel.most_brake - brake, 0.0) * kept
    if abs(feel.effort - feel.bitten_effort) > _BITE or feel.most_brake < feel.bitten_brake:
        feel.bitten_effort, feel.bitten_brake = feel.effort, feel.most_brake


@helper
def _feel_engine_braking(car: Row, dt: float) -> None:
    """Counts the frames, just after the throttle has shut, that only the engine can explain."""
    feel, controls = car.feel, car.controller
    feel.shut_seconds = feel.shut_seconds + dt if controls.throttle == 0 else 0.0
    effort = (car.motion.speed - controls.last_speed) / dt + _resistance(car)
    is_coasting = 0 < feel.shut_seconds < _JUST_SHUT and feel.most_brake < 0.04
    if is_coasting and feel.rolling_seconds > 0 and abs(sideways_acceleration(car)) < 1.5:
        by_brakes = 2 * feel.most_brake * car.handling.full_brake
        feel.drags = feel.drags + 1 if effort < -_SHARP_DRAG - by_brakes else 0


@helper
def curvature_change_of(car: Row) -> float:
    """In 1/m a second."""
    return float((curvature_of(car) - car.feel.driven) / _SMOOTHING)


@helper
def sideways_acceleration(car: Row) -> float:
    """Of the rear axle, to the left."""
    feel = car.feel
    return float(
        feel.driven * square(feel.speed) + (car.motion.rear_slide - feel.slide) / _SMOOTHING
    )


@helper
def swing_of(car: Row) -> float:
    """By how much the centre accelerates more to the left than the rear axle."""
    return float(curvature_change_of(car) * car.feel.speed * car.spec.rear_axle)


@helper
def _effort(car: Row) -> float:
    """The acceleration that is due to the pedals."""
    return float((car.motion.speed - car.feel.speed) / _SMOOTHING + _resistance(car))


@helper
def _resistance(car: Row) -> float:
    return float(
        ROLLING_RESISTANCE + _AIR_DRAG * square(car.motion.speed) + GRAVITY * car.motion.grade
    )
