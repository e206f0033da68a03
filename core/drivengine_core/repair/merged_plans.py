"""One signal plan that shows the lights of several, for a junction that has taken in theirs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.roads.document import Phase, SignalPlan

_SHORTEST_STAGE = 6.0  # s: a shorter phase is an amber or an all-red, and keeps its time
_USUAL_GREEN = 20.0  # s for a phase whose length traffic would decide
_TICK = 0.5  # s to which changes are rounded, so that nearly equal ones coincide


def merged_plan(plans: Sequence[SignalPlan]) -> SignalPlan:
    """Every plan runs once in the longest cycle. They keep their offsets from the first."""
    times = [np.array([_usual_time(phase) for phase in plan.phases]) for plan in plans]
    cycle = max(float(it.sum()) for it in times)
    shifts = [plan.offset - plans[0].offset for plan in plans]
    starts = [np.append(0.0, _stretched(it, cycle).cumsum()[:-1]) for it in times]
    changes = np.concatenate([(own + it) % cycle for own, it in zip(starts, shifts, strict=True)])
    changes = np.unique(np.round(changes / _TICK) * _TICK)
    firsts = np.cumsum([0, *(len(plan.groups) for plan in plans)]).tolist()

    def phase(start: float, end: float) -> Phase:
        shown = [
            (plan.phases[own.searchsorted(((start + end) / 2 - shift) % cycle, "right") - 1], first)
            for plan, own, shift, first in zip(plans, starts, shifts, firsts, strict=False)
        ]
        return Phase(
            end - start,
            tuple(first + group for it, first in shown for group in it.protected),
            tuple(first + group for it, first in shown for group in it.permitted),
            tuple(first + group for it, first in shown for group in it.amber),
        )

    bounds = [0.0, *changes[(changes > 0) & (changes <= cycle - _TICK)].tolist(), cycle]
    phases = tuple(phase(start, end) for start, end in pairwise(bounds))
    return SignalPlan(tuple(it for plan in plans for it in plan.groups), phases, plans[0].offset)


def _usual_time(phase: Phase) -> float:
    return min(max(_USUAL_GREEN, phase.duration), phase.longest or phase.duration)


def _stretched(times: Floats, cycle: float) -> Floats:
    """With the time that the cycle lacks shared among its stages."""
    shares = times * (times >= min(_SHORTEST_STAGE, times.max()))
    return times + shares * float((cycle - times.sum()) / shares.sum())
