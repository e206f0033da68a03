"""Signal plans as a table of phases and groups. A junction gets its own at the first change."""

import math
from typing import Any, Literal

from msgspec.structs import replace

from drivengine import CommandError, RoadEditor
from drivengine.roads import (
    AddSignalPlan,
    Arm,
    ChangeSignalPlan,
    MovementFilter,
    Phase,
    SetControl,
    SignalPlan,
)
from drivengine_demo.studio.baked import Baked

Light = Literal["permitted", "protected", "amber", "red"]

_NEXT: dict[Light, Light] = {
    "red": "permitted",
    "permitted": "protected",
    "protected": "amber",
    "amber": "red",
}
_LISTED: tuple[Light, ...] = "permitted", "protected", "amber"
_GREEN, _ALL_RED = 16.0, 1.0  # s
_SHORTEST, _LONGEST = 0.1, 86_400.0  # s, as in a `Phase`
_OPPOSITE_WITHIN = math.radians(40)


def plan_of(editor: RoadEditor, baked: Baked, number: int) -> SignalPlan | None:
    """The junction's own plan, or else the usual one. None if no lane leads into it.

    The bridge does not give the usual plan, so this follows the bake's rule. A test holds it to it.
    """
    junction = editor.junction(number)
    if junction.signal_plan is not None:
        return editor.signal_plan(junction.signal_plan)
    axes: list[list[Arm]] = []
    for arm in sorted((it for it in junction.arms if _leads_in(editor, it)), key=lambda it: it.id):
        if axis := next((it for it in axes if len(it) == 1 and _are_opposite(it[0], arm)), None):
            axis.append(arm)
        else:
            axes.append([arm])
    amber = max(3.0, round(baked.fastest_approach(number) / 6 + 0.7, 1))
    phases = tuple(
        phase
        for it in range(len(axes))
        for phase in (Phase(_GREEN, permitted=(it,)), Phase(amber, amber=(it,)), Phase(_ALL_RED))
    )
    groups = tuple(tuple(MovementFilter(number, arm.id) for arm in axis) for axis in axes)
    return SignalPlan(groups, phases) if axes else None


def set_plan(editor: RoadEditor, number: int, before: SignalPlan, plan: SignalPlan) -> None:
    """It refuses to take the last green from a group, as the bake would close its lanes."""
    if starved := _served(before) - _served(plan):
        raise CommandError(
            f"group {group_name(min(starved))} would never get green: "
            "give it green in another phase first"
        )
    for place, phase in enumerate(plan.phases, 1):
        if not all(_SHORTEST <= it <= _LONGEST for it in (phase.duration, phase.longest or 1)):
            raise CommandError(f"a phase lasts from {_SHORTEST} to {_LONGEST:.0f} s")
        if phase.longest is not None and phase.longest < phase.duration:
            raise CommandError(f"the longest time of phase {place} would be below its seconds")
    if not plan.phases:
        raise CommandError("a plan needs a phase")
    if not 0 <= plan.offset <= _LONGEST:
        raise CommandError(f"an offset is from 0 to {_LONGEST:.0f} s")
    if (own := editor.junction(number).signal_plan) is not None:
        editor.apply(ChangeSignalPlan(own, plan))
    elif plan != before:
        (made,) = editor.apply(AddSignalPlan(plan))
        editor.apply(SetControl(number, "signals", made))


def group_name(group: int) -> str:
    return chr(ord("A") + group % 26) + str(group // 26 or "")


def light_of(phase: Phase, group: int) -> Light:
    return next((it for it in _LISTED if group in getattr(phase, it)), "red")


def with_phase(plan: SignalPlan, index: int, **fields: Any) -> SignalPlan:
    return with_phases(plan, index, replace(plan.phases[index], **fields))


def with_phases(plan: SignalPlan, index: int, *phases: Phase) -> SignalPlan:
    """In place of one."""
    return replace(plan, phases=plan.phases[:index] + phases + plan.phases[index + 1 :])


def with_next_light(plan: SignalPlan, index: int, group: int) -> SignalPlan:
    """From red to green, green with right of way, amber, and red again."""
    phase = plan.phases[index]
    wanted = _NEXT[light_of(phase, group)]
    lists: dict[str, tuple[int, ...]] = {
        it: tuple(sorted({*getattr(phase, it)} - {group} | ({group} if it == wanted else set())))
        for it in _LISTED
    }
    return with_phase(plan, index, **lists)


def _served(plan: SignalPlan) -> set[int]:
    return {it for phase in plan.phases for it in phase.protected + phase.permitted}


def _leads_in(editor: RoadEditor, arm: Arm) -> bool:
    section = editor.road(arm.port.road).nodes[arm.port.index].section
    arriving = "backward" if arm.port.end == "start" else "forward"
    return any(
        it.kind == "lane" and it.direction == arriving for it in section.left + section.right
    )


def _are_opposite(one: Arm, other: Arm) -> bool:
    first, second = (math.atan2(it.direction[1], it.direction[0]) for it in (one, other))
    return abs(math.remainder(first - second - math.pi, math.tau)) < _OPPOSITE_WITHIN
