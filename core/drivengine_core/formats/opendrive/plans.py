"""A signal plan from a junction's controllers. OpenDRIVE carries no timings."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

from drivengine_core.formats.opendrive.elements import KMH
from drivengine_core.formats.opendrive.movements import Mouth, Way
from drivengine_core.formats.opendrive.right_of_way import face_each_other
from drivengine_core.formats.opendrive.signals import Controller, Signals
from drivengine_core.roads.document import MovementFilter, Port, SignalPlan
from drivengine_core.roads.timing import phases_in_turn

_Stage = list[Way]  # the ways that have green together

_LONGEST_RED = 90.0  # s
_SHORTEST_GREEN, _LONGEST_GREEN = 12.0, 16.0  # s
_UNKNOWN_SPEED = 50 * KMH


def signal_plan(
    junction: int, arms: Mapping[Port, int], ways: Sequence[Way], signals: Signals
) -> SignalPlan:
    fastest = max(way.origin.slot.speed_limit or _UNKNOWN_SPEED for way in ways)
    _, amber, all_red = (phase.duration for phase in phases_in_turn([_LONGEST_GREEN], fastest))
    others, change = _LONGEST_RED - all_red, amber + all_red  # s for all the other stages, and each
    stages = _stages(ways, signals)
    while len(stages) > 1 + others // (_SHORTEST_GREEN + change):
        smallest = stages.pop(min(range(len(stages)), key=lambda index: len(stages[index])))
        min(stages, key=lambda stage: (*_clashes(stage, smallest), len(stage))).extend(smallest)
    green = min(math.floor(others / max(len(stages) - 1, 1) - change), _LONGEST_GREEN)
    groups = tuple(
        tuple(MovementFilter.of(junction, way.movement(arms)) for way in stage) for stage in stages
    )
    return SignalPlan(groups, phases_in_turn([float(green)] * len(groups), fastest))


def _stages(ways: Sequence[Way], signals: Signals) -> list[_Stage]:
    """One for each controller. A way with none goes with its arm, and an arm with its opposite."""
    controllers = [signals.controller(way.passage) for way in ways]
    if len(set(controllers)) == 1:  # one controller of every light does not tell them apart
        controllers = [None] * len(ways)
    of_arm = {way.origin.port: it for way, it in zip(ways, controllers, strict=True) if it}
    controlled: dict[Controller, _Stage] = defaultdict(list)
    by_arm: dict[Port, _Stage] = defaultdict(list)
    for way, own in zip(ways, controllers, strict=True):
        controller = own or of_arm.get(way.origin.port)
        (controlled[controller] if controller else by_arm[way.origin.port]).append(way)
    stages = [controlled[controller] for controller in sorted(controlled)]
    for arm in by_arm.values():
        if opposite := next((stage for stage in stages if not _clashes(stage, arm)[0]), None):
            opposite.extend(arm)
        else:
            stages.append(arm)
    return stages


def _clashes(one: _Stage, other: _Stage) -> tuple[int, int]:
    """How many pairs of their arms would cross, and how many would face each other."""
    pairs = product(_approaches(one), _approaches(other))
    facing = [face_each_other(a, b) for a, b in pairs if a.port != b.port]
    return facing.count(False), facing.count(True)


def _approaches(stage: _Stage) -> list[Mouth]:
    return list({way.origin.port: way.origin for way in stage}.values())
