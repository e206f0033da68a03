"""Turn restrictions that run through several junctions.

A lane does not remember where its cars came from. So those junctions become one, which then lacks
the banned way through.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from drivengine_core.repair.turns import Turn
from drivengine_core.roads.document import ClassName, Port

LONGEST_BAN = 300.0  # m of road between its first junction and its last


class Ban(NamedTuple):
    """Some classes may not drive along these roads, one after the other."""

    roads: tuple[Port, ...]  # each by the end that it is driven towards
    classes: tuple[ClassName, ...]


def banned_classes(bans: Iterable[Ban], turns: Sequence[Turn]) -> set[ClassName]:
    """From a way through these turns."""
    if len(turns) < 2:
        return set()
    last = turns[-1].target.arm.port
    driven = [turn.origin.arm.port for turn in turns]
    driven.append(Port(last.road, "start" if last.end == "end" else "end"))
    return {
        name
        for ban in bans
        for first in range(len(driven))
        if tuple(driven[first : first + len(ban.roads)]) == ban.roads
        for name in ban.classes
    }
