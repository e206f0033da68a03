"""Lanes that come to a junction and have no way on, with too little road to change lanes in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from drivengine_core.bake.roads import class_bits
from drivengine_core.lanes.layouts import SHORTEST_CHANGE, SHORTEST_LONG_CHANGE
from drivengine_core.repair.survey import Track
from drivengine_core.repair.turns import LaneEnd, Turn, centre_of
from drivengine_core.vehicles import SHORT_CLASSES

_LOST_TO_JUNCTIONS = 15.0  # m of a road that may yet be taken in


def stranded_lanes(turns: Sequence[Turn]) -> Iterator[tuple[LaneEnd, Turn | None]]:
    """Each, with a turn that merges it into the way of a lane beside it, if there is one."""
    by_arm: dict[int, list[Turn]] = defaultdict(list)
    for turn in turns:
        if turn.classes and not turn.is_tight_u_turn:
            by_arm[turn.origin.arm.id].append(turn)
    for own in by_arm.values():
        arm, survey, model = own[0].origin
        served = {turn.movement.from_slot for turn in own}
        for key, track in survey.tracks.items():
            end = LaneEnd(arm, survey, track)
            is_open = track.slot.classes != () and track.is_wide(survey.row_at(arm.port.end, 0))
            if key not in served and track.step == model.step and is_open:
                beside = sorted(own, key=lambda it: (_apart(it.origin, end), it.angle))
                if not _may_change(end, beside[0].origin.track):
                    yield end, next(filter(None, (_merged(end, it) for it in beside)), None)


def _apart(one: LaneEnd, other: LaneEnd) -> int:
    """In lanes."""
    keys = list(one.survey.tracks)
    return abs(keys.index(one.track.slot.key) - keys.index(other.track.slot.key))


def _may_change(end: LaneEnd, into: Track) -> bool:
    slot = end.track.slot
    classes = class_bits(slot.classes) & class_bits(into.slot.classes)
    each = SHORTEST_CHANGE if classes & SHORT_CLASSES else SHORTEST_LONG_CHANGE
    room = each * _apart(end, end._replace(track=into)) + _LOST_TO_JUNCTIONS
    keys = list(end.survey.tracks)  # from left to right
    is_to_the_right = (keys.index(into.slot.key) - keys.index(slot.key)) * end.track.step > 0
    is_allowed = slot.change_right if is_to_the_right else slot.change_left
    return bool(classes and is_allowed and end.survey.along[-1] >= room)


def _merged(end: LaneEnd, model: Turn) -> Turn | None:
    movement = replace(model.movement, from_slot=end.track.slot.key, curve=None, classes=None)
    centre = centre_of(movement, end.pose(), model.target.pose())
    turn = Turn(model.junction, movement, end, model.target, centre, np.zeros((0, 3)))
    turn.modelled_on = model.movement
    return turn if turn.classes else None
