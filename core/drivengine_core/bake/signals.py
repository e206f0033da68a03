"""Bakes signal plans, and ties each connector of a signalled junction to its group."""

from collections.abc import Sequence

import numpy as np

from drivengine_core.bake.connectors import Connector, describe
from drivengine_core.bake.drafts import Draft
from drivengine_core.lanes.layouts import PHASE, PLAN, Turn
from drivengine_core.lanes.network import ProblemKind
from drivengine_core.roads.document import (
    MOST_GROUPS,
    Arm,
    Junction,
    MovementFilter,
    Phase,
    SignalPlan,
)
from drivengine_core.roads.movements import angle_between
from drivengine_core.roads.timing import phases_in_turn

_GREEN = 16.0  # s
_OPPOSITE_WITHIN = np.radians(40)


def _bits(groups: tuple[int, ...]) -> int:
    return sum({1 << group for group in groups})


def add_plan(draft: Draft, plan: SignalPlan) -> None:
    phases, header = np.zeros(len(plan.phases), PHASE), np.zeros(1, PLAN)
    for row, phase in zip(phases, plan.phases, strict=True):
        row.duration, row.longest = phase.duration, phase.longest or phase.duration
        row.protected, row.permitted = _bits(phase.protected), _bits(phase.permitted)
        row.amber, row.pedestrians = _bits(phase.amber), phase.pedestrians
    header["id"], header["offset"] = draft.source, plan.offset
    header["cycle"], header["phase_count"] = phases["duration"].sum(), len(phases)
    header["rail_groups"] = _bits(plan.rail_groups)
    header["is_actuated"] = any(phase.longest is not None for phase in plan.phases)
    header["has_pedestrians"] = phases["pedestrians"].any()
    draft.phases.append(phases)
    draft.plans.append(header)


def assign_groups(
    draft: Draft,
    junction: Junction,
    connectors: Sequence[Connector],
    plan: SignalPlan | None,
    left_hand: bool,
) -> None:
    plan_id = junction.signal_plan or draft.source
    if plan is None:
        make = _rail_plan if junction.control == "rail_crossing" else _usual_plan
        add_plan(draft, plan := make(draft.source, connectors))
    kerb_side = Turn.LEFT if left_hand else Turn.RIGHT
    served = {group for phase in plan.phases for group in phase.protected + phase.permitted}
    for connector in connectors:
        record = connector.lane.record
        groups = (
            group
            for group, filters in enumerate(plan.groups)
            if any(it.matches(draft.source, connector.movement) for it in filters)
        )
        if (group := next(groups, None)) in served:
            record.plan, record.group = plan_id, group
            record.turns_on_red = plan.turn_on_red and record.turn == kerb_side
        else:
            what = f"{describe(connector.movement)} never gets green in signal plan {plan_id}"
            draft.report(ProblemKind.NO_SIGNAL, connector.lane.start[0], what)
            record.classes = 0


def _rail_plan(junction: int, connectors: Sequence[Connector]) -> SignalPlan:
    everything = tuple(MovementFilter(junction, it.from_arm.id) for it in connectors)
    return SignalPlan((everything,), (Phase(_GREEN, permitted=(0,)),), rail_groups=(0,))


def _usual_plan(junction: int, connectors: Sequence[Connector]) -> SignalPlan:
    """Opposite arms share a green."""
    axes: list[list[Arm]] = []
    for arm in dict.fromkeys(connector.from_arm for connector in connectors):
        lone = (axis for axis in axes if len(axis) == 1)
        facing = (axis for axis in lone if abs(angle_between(axis[0], arm)) < _OPPOSITE_WITHIN)
        if axis := next(facing, None):
            axis.append(arm)
        else:
            axes.append([arm])
    groups = tuple(
        tuple(MovementFilter(junction, arm.id) for arm in axis) for axis in axes[:MOST_GROUPS]
    )
    fastest = max(float(connector.origin.record.speed_limit) for connector in connectors)
    return SignalPlan(groups, phases_in_turn([_GREEN] * len(groups), fastest))
