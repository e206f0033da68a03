"""A decision starts with no limits, and each thing that the driver minds can only tighten it."""

import math

from drivengine_core.records import Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.state.enums import Reason
from drivengine_kernels import helper


@helper
def begin_decision(car: Row) -> None:
    decision = car.decision
    decision.acceleration = decision.lowest_acceleration = decision.stop_s = math.inf


@helper
def restrict(car: Row, acceleration: float, reason: Reason, waits_for: int) -> None:
    car.decision.acceleration = min(car.decision.acceleration, acceleration)
    _note(car, acceleration, reason, waits_for)


@helper
def restrict_gently(car: Row, acceleration: float, reason: Reason, waits_for: int) -> None:
    """With no more than comfortable braking."""
    restrict(car, max(acceleration, -car.style.braking), reason, waits_for)


@helper
def stop_within(car: Row, distance: float, reason: Reason, waits_for: int) -> None:
    """Control tracks a stop every frame, which is what makes it exact."""
    car.decision.stop_s = min(car.decision.stop_s, car.place.odometer + distance)
    _note(car, longitudinal.stopping(car, distance), reason, waits_for)


@helper
def give_reason(car: Row, reason: Reason, waits_for: int) -> None:
    car.decision.reason, car.decision.waits_for = reason, waits_for


@helper
def _note(car: Row, acceleration: float, reason: Reason, waits_for: int) -> None:
    if acceleration < car.decision.lowest_acceleration:
        car.decision.lowest_acceleration = acceleration
        give_reason(car, reason, waits_for)
