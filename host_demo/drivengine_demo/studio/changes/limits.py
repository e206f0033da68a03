"""Speed limits, which the studio sets for all the lanes of a road at once."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from drivengine import CommandError, RoadEditor, SpeedUnit
from drivengine.roads import Road, SetCrossSection, Slot
from drivengine_demo.level.speed_units import NAMES, PER_METRE_A_SECOND

_LOWEST, _HIGHEST = 0.5, 100.0  # m/s, as in a `Slot`


class _LimitUnit(NamedTuple):
    name: str
    size: float  # m/s
    step: int  # between the limits that signs usually show


UNITS = {
    unit: _LimitUnit(NAMES[unit], 1 / PER_METRE_A_SECOND[unit], step)
    for unit, step in ((SpeedUnit.KMH, 10), (SpeedUnit.MPH, 5))
}


def own_limits(road: Road) -> list[float]:
    """Those that its lanes state, in m/s from the lowest up."""
    slots = (slot for node in road.nodes for slot in node.section.left + node.section.right)
    return sorted({it.speed_limit for it in slots if it.kind == "lane" and it.speed_limit})


def set_limit(editor: RoadEditor, road: int, limit: float | None, unit: _LimitUnit) -> None:
    """With None it has the usual limit for its kind."""
    speed = None if limit is None else limit * unit.size
    if speed is not None and not _LOWEST <= speed <= _HIGHEST:
        least, most = int(_LOWEST / unit.size) + 1, int(_HIGHEST / unit.size)
        raise CommandError(f"a speed limit is from {least} to {most} {unit.name}")

    def limited(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
        return tuple(replace(it, speed_limit=speed) if it.kind == "lane" else it for it in slots)

    commands = []
    for section, run in groupby(enumerate(editor.road(road).nodes), lambda it: it[1].section):
        nodes = [index for index, _ in run]
        changed = replace(section, left=limited(section.left), right=limited(section.right))
        commands.append(SetCrossSection(road, changed, nodes[0], nodes[-1]))
    editor.apply(*commands)


def in_words(limits: list[float], unit: _LimitUnit) -> str:
    """One figure, or the lowest and the highest. `limits` are in m/s, from the lowest up."""
    return "-".join(dict.fromkeys(f"{it / unit.size:.0f}" for it in limits[:1] + limits[-1:]))
