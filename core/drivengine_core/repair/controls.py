"""The right of way in a mended junction, from that in the junctions which it takes in."""

from collections.abc import Mapping, Sequence

from drivengine_core.repair.passages import Passage
from drivengine_core.repair.turns import Turn
from drivengine_core.roads.document import Control, Junction, Sign

# The first of these that a cluster holds becomes its own.
_STRICTEST_FIRST: tuple[Control, ...] = ("signals", "rail_crossing", "all_way_stop", "zipper")
_MERGING_SPEED = 19.0  # m/s
_MERGING_ANGLE = 0.6  # radians

Way = tuple[int, int]  # from and to arm


def control_of(junctions: Sequence[Junction], turns: Sequence[Turn]) -> Control:
    controls = {junction.control for junction in junctions}
    if strict := [control for control in _STRICTEST_FIRST if control in controls]:
        return strict[0]
    if len(controls) == 1 and controls != {"priority"}:
        return controls.pop()
    is_fast = max((turn.speed for turn in turns), default=0.0) > _MERGING_SPEED
    merges = is_fast and all(turn.angle < _MERGING_ANGLE for turn in turns)
    return "merge" if merges else "priority"


def sign_of(passages: Sequence[Passage]) -> Sign | None:
    """For an arm: the sign that all the ways from it come to first."""
    met = ((turn.origin.arm.sign for turn in passage.turns) for passage in passages)
    signs = {next(filter(None, own), None) for own in met}
    return None if None in signs else min(filter(None, signs), default=None)


def priorities(ways: Mapping[Passage, Way]) -> dict[Passage, tuple[Way, ...] | None]:
    """Whom each passage gives way to. Of two that would each give way, neither does."""
    if all(turn.movement.gives_way_to is None for it in ways for turn in it.turns):
        return dict.fromkeys(ways)
    users: dict[tuple[int, int, int], set[Way]] = {}
    for passage, way in ways.items():
        for turn in passage.turns:
            key = turn.junction, turn.movement.from_arm, turn.movement.to_arm
            users.setdefault(key, set()).add(way)
    earlier: dict[Way, set[Way]] = {way: set() for way in ways.values()}
    for passage, way in ways.items():
        for turn in passage.turns:
            for other in turn.movement.gives_way_to or ():
                earlier[way] |= users.get((turn.junction, *other), set())
    return {
        passage: tuple(sorted(it for it in earlier[way] if way not in earlier[it]))
        for passage, way in ways.items()
    }
