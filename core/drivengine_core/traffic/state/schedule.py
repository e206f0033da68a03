"""When a driver decides."""

from drivengine_core.records import Row
from drivengine_kernels import helper

DECISION_PERIOD = 0.1  # s


@helper
def is_due(car: Row, now: float) -> bool:
    return bool(now >= car.schedule.decide_at or car.motion.has_jumped)


@helper
def begin_beat(car: Row, now: float, dt: float) -> float:
    """Book the next decision. Returns the seconds since the last one."""
    schedule = car.schedule
    elapsed, schedule.decided_at = min(now - schedule.decided_at, 2 * DECISION_PERIOD), now
    # Each car keeps to its own beat, which spreads the decisions over the frames.
    beat = (now + dt / 2) / DECISION_PERIOD + car.slot * 0.618034
    schedule.decide_at = now + (1 - beat % 1) * DECISION_PERIOD
    return float(elapsed)


@helper
def wake(car: Row) -> None:
    """Have it decide in the next step, out of turn."""
    car.schedule.decide_at = 0.0


@helper
def scatter(value: float) -> float:
    """A number in [0, 1) that looks random, and leaves the car's own stream alone."""
    return value * 7919.618034 % 1.0
