"""Learns the grip of a slippery road. It is the road's, so all bodies learn it together.

Tyres that hold say only that there is at least so much. It shows when they let go: the tail slides,
or more brake has no more effect. One that lets go below what others have just shown has met with
something of its own, such as a kerb.
"""

import math

from drivengine_core.records import Row
from drivengine_core.traffic.models.learning.feel import sideways_acceleration, swing_of
from drivengine_core.traffic.models.pedals import GRAVITY
from drivengine_core.traffic.state.facts import is_racing
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

GENTLE = 1.3  # m/s² that even ice gives

_SLIDING = 1.5, 0.012  # times the slip that the tyres should have, and rad on top
_SLIPPERY = 4.0  # m/s², above which a racing car may well slide on a dry road
_SHOWN_FADES = 0.03  # m/s² a second
_HEEDED_FOR, _FADES_IN = 120.0, 120.0  # s after the last slide; and s in which grip then rises by 1


@helper
def learnt_grip(world: World) -> float:
    """As a coefficient of friction. It is infinite before any slide."""
    traction = world.globals[0].traction
    faded = max(time_of(world) - traction.slid_at - _HEEDED_FOR, 0.0) / _FADES_IN
    return float(traction.limit / GRAVITY + faded) if traction.limit > 0 else math.inf


@helper
def learn_grip(world: World, car: Row, lesson: Row) -> None:
    traction, now = world.globals[0].traction, time_of(world)
    used = portable.hypot(car.feel.effort, sideways_acceleration(car) + swing_of(car))
    traction.shown = max(traction.shown - _SHOWN_FADES * (now - traction.shown_at), 0.0)
    traction.shown_at = now
    if is_sliding(car, lesson) or _skids(car, lesson):
        is_own_fault = is_racing(car) and used > _SLIPPERY
        if used > max(GENTLE, 0.8 * traction.shown) and not is_own_fault:
            traction.limit += (used - traction.limit) * (0.2 if traction.limit > 0 else 1.0)
            traction.slid_at = now
    elif used > traction.shown:
        traction.shown += 0.2 * min(used - traction.shown, 1.0)  # a jolt shows nothing
    if traction.shown > 1.25 * traction.limit:
        traction.limit = 0.0


@helper
def is_sliding(car: Row, lesson: Row) -> bool:
    feel = car.feel
    usual = lesson.compliance.value if lesson.compliance.weight > 5 else 0.025
    most = (
        _SLIDING[0] * usual * (abs(sideways_acceleration(car)) + abs(swing_of(car))) + _SLIDING[1]
    )
    return bool(feel.speed > 4.0 and abs(feel.slide) > most * feel.speed)


@helper
def _skids(car: Row, lesson: Row) -> bool:
    feel = car.feel
    is_numb = feel.least_brake > max(1.3 * feel.bitten_brake, feel.bitten_brake + 0.1)
    falls_short = -feel.effort < 0.5 * lesson.sure_brake * feel.least_brake
    return bool(feel.effort < -GENTLE and (is_numb or (falls_short and feel.least_brake > 0.7)))
