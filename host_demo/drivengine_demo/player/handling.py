"""From what the player asks for to a steering wheel and pedals."""

import math

from drivengine import VehicleSpec
from drivengine_demo.physics.chassis import GRAVITY, Chassis
from drivengine_demo.player.intent import Intent

ENGINE_BRAKE = 0.05  # of the pedal
_HOLDING_BRAKE = 0.7
_STANDING = 0.5  # m/s below which the car may change direction

_CORNERING = 9.5  # m/s² that full steering asks for, which is just within the tyres' grip
_OF_TIPPING = 0.55  # the share that it asks at most of what would tip the vehicle over
_KEY_TIME, _CENTRE_TIME, _STICK_TIME = 0.2, 0.08, 0.04  # s: time constants
_HANDBRAKE_LOCK = 1.6  # times the usual steering, to throw the tail out
_FREE_SLIP = math.radians(6.0)  # beyond which the front wheels swing into a slide, as casters do
_SLIDES_FROM = 3.0  # m/s


class Wheel:
    """Steers by less at higher speeds, and catches a slide once the handbrake is let go."""

    def __init__(self) -> None:
        self._turned = 0.0  # -1 to 1 of the steering that the speed allows, positive to the right

    def turn(
        self,
        intent: Intent,
        spec: VehicleSpec,
        chassis: Chassis,
        motion: tuple[float, float],
        grip: float,
        dt: float,
    ) -> float:
        """Returns the steering of `CONTROLS`. `motion` is in m/s forwards and to the left."""
        (speed, drift), keys = motion, intent.right - intent.left
        lag = _KEY_TIME if keys else _STICK_TIME if intent.stick else _CENTRE_TIME
        self._turned += ((keys or intent.stick) - self._turned) * dt / (dt + lag)
        tipping = GRAVITY * spec.width / 2 / chassis.centre_height
        cornering = min(_CORNERING * grip, _OF_TIPPING * tipping)
        safe = min(math.atan2(cornering * spec.wheelbase, speed**2 + drift**2), spec.steering_lock)
        angle = self._turned * safe
        if intent.handbrake:
            angle *= _HANDBRAKE_LOCK
        elif speed > _SLIDES_FROM:
            slip = math.atan2(-drift, speed)  # positive when the car moves to the right of its nose
            # In any tight turn the middle of a car moves inwards of its nose, with no slide.
            slip -= math.atan(math.tan(angle) * spec.rear_axle / spec.wheelbase)
            angle += math.copysign(max(abs(slip) - _FREE_SLIP - abs(angle) / 2, 0.0), slip)
        return min(max(angle / spec.steering_lock, -1.0), 1.0)


def pedals(intent: Intent, speed: float) -> tuple[float, float]:
    """Throttle and brake. A pedal that opposes the motion brakes first, and then drives."""
    forward, backward = float(intent.forward), float(intent.backward)
    if intent.full_brake:
        return 0.0, 1.0
    if speed > _STANDING and backward:
        return 0.0, backward
    if speed < -_STANDING and forward:
        return 0.0, forward
    is_standing = abs(speed) <= _STANDING
    if is_standing and (intent.handbrake or bool(forward) == bool(backward)):
        return 0.0, _HOLDING_BRAKE
    return (forward - backward, 0.0) if forward or backward else (0.0, ENGINE_BRAKE)
