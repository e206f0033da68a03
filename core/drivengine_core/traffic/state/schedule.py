"""When a driver decides, and when its car is moved.

Each driver has a beat of its own, ten times a second, on which it decides unless little can have
changed. A car is moved in every step, with two exceptions. One at *rest* stands, and would do
nothing new until its next decision. A *distant* one is moved on each beat as far as the next, so
its motion leads the clock.
"""

import math

from drivengine_core.records import Row
from drivengine_kernels import helper, portable

BEAT = 0.1  # s
# Beats from one decision to the next, at most: for a distant car, and for one at rest.
DISTANT_PAUSE, RESTING_PAUSE = 3, 6
_DISTRICT = 256.0  # m


@helper
def _beats_at(car: Row, now: float) -> float:
    """Irrational offsets spread the beats evenly over the frames. The distant cars of one district
    share theirs: they read the same roads and one another, which are then fetched only once."""
    if not car.schedule.is_distant:
        return float(now / BEAT + (car.slot + 0.5) * 0.618034)
    column, row = math.floor(car.motion.x / _DISTRICT), math.floor(car.motion.y / _DISTRICT)
    return float(now / BEAT + (column + 0.5) * 0.618034 + row * 2.414214)


@helper
def is_on_beat(car: Row, now: float) -> bool:
    return bool(now >= car.schedule.decide_at)


@helper
def is_nth_beat(car: Row, now: float, every: int) -> bool:
    return math.floor(_beats_at(car, now)) % every == 0


@helper
def may_skip_beat(car: Row, now: float, pause: int) -> bool:
    schedule = car.schedule
    is_woken = schedule.decide_at <= schedule.decided_at
    is_overdue = now - schedule.decided_at > (pause - 0.4) * BEAT
    return not (is_woken or is_overdue or is_nth_beat(car, now, pause))


@helper
def book_next_beat(car: Row, now: float) -> None:
    car.schedule.decide_at = now + (1 - portable.modulo(_beats_at(car, now), 1.0)) * BEAT


@helper
def begin_beat(car: Row, now: float) -> float:
    """Returns the seconds since the last decision."""
    schedule = car.schedule
    elapsed, schedule.decided_at = min(now - schedule.decided_at, (RESTING_PAUSE + 1) * BEAT), now
    book_next_beat(car, now)
    if schedule.is_at_rest:
        schedule.is_at_rest, schedule.moved_until = False, max(schedule.moved_until, now)
    return float(elapsed)


@helper
def wake(car: Row) -> None:
    """Have it decide in the next step, out of turn."""
    car.schedule.decide_at = 0.0


@helper
def is_to_move(car: Row, now: float) -> bool:
    return bool(not car.schedule.is_at_rest and now >= car.schedule.moved_until)


@helper
def lead_of(car: Row, now: float) -> float:
    """The seconds by which its motion is ahead of the clock. It may be up to a frame behind."""
    schedule = car.schedule
    strides = schedule.is_distant and not schedule.is_at_rest
    return float(schedule.moved_until - now) if strides else 0.0


@helper
def begin_stride(car: Row, now: float, dt: float, is_distant: bool, is_astride: bool) -> float:
    """Returns the seconds by which to move the car."""
    schedule = car.schedule
    beyond = max(schedule.decide_at - now - dt, 0.0) if is_distant else 0.0
    schedule.stride_seconds = dt + beyond - lead_of(car, now)
    schedule.is_distant, schedule.moved_until = is_distant, now + dt + beyond
    schedule.is_astride = is_distant and is_astride
    return float(schedule.stride_seconds)


@helper
def come_to_rest(car: Row) -> None:
    car.schedule.is_at_rest = True


@helper
def fall_asleep(car: Row, is_watched: bool) -> None:
    """A parked car is *dormant*: it neither decides nor moves until it is woken."""
    schedule = car.schedule
    schedule.is_at_rest, schedule.is_distant, schedule.decide_at = True, not is_watched, math.inf


@helper
def keep_step(car: Row) -> None:
    """Its motion has been set to that of the present. It is moved in the next step."""
    schedule = car.schedule
    schedule.is_distant = schedule.is_at_rest = schedule.is_astride = False
    schedule.moved_until = 0.0
    if schedule.decide_at == math.inf:
        wake(car)


@helper
def scatter(value: float) -> float:
    """A number in [0, 1) that looks random, and leaves the car's own stream alone."""
    return portable.modulo(value * 7919.618034, 1.0)
