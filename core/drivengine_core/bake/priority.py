"""Who gives way to whom in a junction, and what each driver does at the line."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine_core.bake.connectors import Connector
from drivengine_core.lanes.layouts import Rule, Turn
from drivengine_core.roads.document import Arm, Junction
from drivengine_core.roads.movements import angle_between

SIGNALLED = ("signals", "rail_crossing")
_ONCOMING_BEYOND = np.radians(135)
_RULES_FOR_ALL = {
    "all_way_stop": Rule.STOP,
    "roundabout": Rule.GIVE_WAY,
    "zipper": Rule.FREE,
    **dict.fromkeys(SIGNALLED, Rule.SIGNAL),
}


class Priorities(NamedTuple):
    """Square tables over a junction's connectors: a row's relation to each column."""

    gives_way: NDArray[np.bool] | None  # None: whoever joins a ring gives way to those on it
    waits_inside_for: NDArray[np.bool]


def assign_priorities(
    junction: Junction, connectors: Sequence[Connector], left_hand: bool
) -> Priorities:
    """Set each connector's rule. Among equals, the kerb side and oncoming traffic go first."""
    listed = [connector.movement.gives_way_to for connector in connectors]
    approaches = {connector.from_arm for connector in connectors}
    rules = _arm_rules(junction, approaches, is_ordered=None not in listed)
    for connector in connectors:
        connector.lane.record.rule = rules[connector.from_arm]
        connector.lane.record.is_roundabout = junction.control == "roundabout"
    rule = np.array([rules[connector.from_arm] for connector in connectors])
    arm = np.array([connector.from_arm.id for connector in connectors])
    turn = np.array([connector.lane.record.turn for connector in connectors])
    heading = np.array([connector.origin.points["heading"][-1] for connector in connectors])

    # How the other's approach is turned from ours: to the left if it comes from our right.
    relative = (heading - heading[:, None] + np.pi) % (2 * np.pi) - np.pi
    oncoming = np.abs(relative) > _ONCOMING_BEYOND
    from_kerb_side = (relative < 0) == left_hand
    cuts_across = (turn == (Turn.RIGHT if left_hand else Turn.LEFT)) | (turn == Turn.U_TURN)
    across_oncoming = oncoming & cuts_across[:, None] & ~cuts_across
    among_equals = np.where(oncoming, across_oncoming, from_kerb_side) & (arm != arm[:, None])

    minor = (rule != Rule.FREE) & (rule != Rule.SIGNAL)
    gives_way = np.where(minor == minor[:, None], among_equals, minor[:, None])
    if junction.control == "zipper" or (rule == Rule.STOP).all():
        gives_way[:] = False  # first come, first served
    ways = [(it.movement.from_arm, it.movement.to_arm) for it in connectors]
    for row, earlier in enumerate(listed):
        if earlier is not None:
            gives_way[row] = [way in earlier for way in ways]
    has_priority = ~minor & (junction.control in ("priority", *SIGNALLED))
    waits_inside_for = gives_way & across_oncoming & has_priority[:, None]
    return Priorities(None if junction.control == "roundabout" else gives_way, waits_inside_for)


def _arm_rules(junction: Junction, approaches: set[Arm], is_ordered: bool) -> dict[Arm, Rule]:
    if junction.control in _RULES_FOR_ALL:
        return dict.fromkeys(approaches, _RULES_FOR_ALL[junction.control])
    signs = {arm: arm.sign for arm in approaches}
    needs_main_road = junction.control in ("priority", "merge") and len(junction.arms) > 2
    if needs_main_road and not (is_ordered or any(signs.values())):
        main_road = min(combinations(junction.arms, 2), key=lambda it: abs(angle_between(*it)))
        signs = {arm: None if arm in main_road else "give_way" for arm in approaches}
    giving_way = Rule.MERGE if junction.control == "merge" else Rule.GIVE_WAY
    rules = {"give_way": giving_way, "stop": Rule.STOP, None: Rule.FREE}
    return {arm: rules[sign] for arm, sign in signs.items()}
