"""What a signal plan shows, and what a driver makes of it. Neither changes any state."""

import math
from enum import IntEnum

from drivengine_core.jit import helper
from drivengine_core.records import Row
from drivengine_core.traffic.laws import FIRM_BRAKING
from drivengine_core.traffic.state import World


class Aspect(IntEnum):
    RED = 0
    AMBER = 1
    PERMITTED = 2
    PROTECTED = 3


@helper
def _aspect_in(phase: Row, group: int) -> Aspect:
    if phase.protected >> group & 1:
        return Aspect.PROTECTED
    if phase.permitted >> group & 1:
        return Aspect.PERMITTED
    return Aspect.AMBER if phase.amber >> group & 1 else Aspect.RED


@helper
def aspect_of(world: World, lane: Row) -> tuple[Aspect, float]:
    """A connector's aspect and the seconds that it has left: a function of the clock alone."""
    plan, phases = world.graph.plans[lane.plan], world.graph.phases
    index, remaining = 0, -((world.common[0].clock - plan.offset) % plan.cycle)
    remaining += phases[plan.first_phase].duration
    while remaining <= 0 and index + 1 < plan.phase_count:
        index += 1
        remaining += phases[plan.first_phase + index].duration
    aspect = _aspect_in(phases[plan.first_phase + index], lane.group)
    for later in range(index + 1, index + plan.phase_count):
        phase = phases[plan.first_phase + later % plan.phase_count]
        if _aspect_in(phase, lane.group) != aspect:
            return aspect, remaining
        remaining += phase.duration
    return aspect, math.inf


@helper
def must_stop(
    aspect: Aspect, remaining: float, distance: float, speed: float, amber_braking: float
) -> bool:
    """The stop policy. `distance` is from the nose to the line."""
    if aspect >= Aspect.PERMITTED:
        return False
    needed = max(speed, 0.0) ** 2 / (2 * max(distance - 0.1, 0.02))
    if aspect == Aspect.RED:
        return needed < 2 * FIRM_BRAKING or speed < 2.0
    would_run_red = distance > speed * (remaining - 0.3)
    return needed <= (FIRM_BRAKING if would_run_red else amber_braking)
