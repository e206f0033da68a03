"""The usual movements of a junction whose author has listed none."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.layouts import Turn
from drivengine_core.roads.curves import turn_angle
from drivengine_core.roads.document import Arm, Junction, Movement, Port, Road
from drivengine_core.roads.sections import NARROWEST_LANE

_STRAIGHT_WITHIN = np.radians(35)
_U_TURN_BEYOND = np.radians(160)


class ArmLanes(NamedTuple):
    """The keys of the lanes at an arm, from left to right as seen from the junction."""

    incoming: list[int]
    outgoing: list[int]


def lanes_at(road: Road, port: Port) -> ArmLanes:
    section = road.nodes[port.index].section
    slots = [*reversed(section.left), *section.right][:: round(port.inward)]
    lanes = [it for it in slots if it.kind == "lane" and it.width >= NARROWEST_LANE]
    arriving = "backward" if port.end == "start" else "forward"
    return ArmLanes(
        [it.key for it in lanes if it.direction == arriving],
        [it.key for it in lanes if it.direction != arriving],
    )


def angle_between(origin: Arm, target: Arm) -> float:
    """How far a car turns to the left from one arm into another."""
    return turn_angle((-origin.direction[0], -origin.direction[1]), target.direction)


def turn_between(junction: Junction, origin: Arm, target: Arm) -> Turn:
    angle = angle_between(origin, target)
    if abs(angle) > _U_TURN_BEYOND:
        return Turn.U_TURN
    if abs(angle) < _STRAIGHT_WITHIN or len(junction.arms) == 2:  # two arms make only a bend
        return Turn.STRAIGHT
    return Turn.LEFT if angle > 0 else Turn.RIGHT


def usual_movements(
    junction: Junction, mouths: Mapping[int, ArmLanes], left_hand: bool
) -> Iterator[Movement]:
    """Straight on from every lane, and each turn from the lanes on its side."""
    arms = [arm for arm in junction.arms if arm.id in mouths]
    for origin in arms:
        entries = mouths[origin.id].incoming[::-1]  # from the driver's left
        targets = [arm for arm in arms if arm is not origin or len(junction.arms) == 1]
        targets = [arm for arm in targets if mouths[arm.id].outgoing]
        targets.sort(key=lambda arm: -angle_between(origin, arm))
        straight = (it for it in targets if turn_between(junction, origin, it) == Turn.STRAIGHT)
        ahead = min(straight, key=lambda arm: abs(angle_between(origin, arm)), default=None)
        for place, target in enumerate(targets):
            exits = mouths[target.id].outgoing
            from_right = angle_between(origin, target) < (
                angle_between(origin, ahead) if ahead else 0
            )
            if target is ahead or target is origin:
                lanes, from_right = entries, not left_hand
            elif ahead:
                lanes = entries[-1:] if from_right else entries[:1]
            else:
                first = place * len(entries) // len(targets)
                lanes = entries[first : max(first + 1, (place + 1) * len(entries) // len(targets))]
            if from_right:
                lanes, exits = lanes[::-1], exits[::-1]
            for index, lane in enumerate(lanes):
                yield Movement(origin.id, lane, target.id, exits[min(index, len(exits) - 1)])
