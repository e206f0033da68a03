"""What each rank of street is like: its lanes, its speed limit and its names."""

from collections.abc import Iterator
from functools import cache
from itertools import count, product

import numpy as np
from msgspec.structs import replace

from drivengine_core.roads.document import CrossSection, DrivingSide, Slot
from drivengine_core.roads.organic.streets import Rank, Street
from drivengine_core.roads.sections import street_section

SPEED_LIMITS = {Rank.STREET: 30 / 3.6, Rank.ROAD: 50 / 3.6, Rank.ARTERIAL: 60 / 3.6}
_NARROW = {"lane": 3.1, "pavement": 2.0}  # m, in a residential street
_BROAD = {"shoulder": 1.5}  # m, elsewhere: on a bend, a bus's rear wheels cut in
_ENDINGS = {
    Rank.STREET: ("Street", "Lane", "Row", "Walk"),
    Rank.ROAD: ("Road",),
    Rank.ARTERIAL: ("Avenue", "Way"),
}
_HEADS = "Alder Ash Beech Birch Elm Fern Hazel Holly King Lark Mill Oak Rose Stone Thorn Willow"
_TAILS = " bank bourne bridge brook croft dale field ford gate grove hill mead moor well wood"


@cache
def section_of(
    rank: Rank, is_one_way: bool, side: DrivingSide, at_roundabout: bool = False
) -> CrossSection:
    lanes = 2 if rank is Rank.ARTERIAL else 1
    section = street_section(lanes, 0 if is_one_way else lanes, side, SPEED_LIMITS[rank])
    if at_roundabout and rank is not Rank.STREET:  # whose kerbs run close beside its lanes
        return section
    widths = _NARROW if rank is Rank.STREET else _BROAD

    def resized(slot: Slot) -> Slot:
        is_only_lane = is_one_way and slot.kind == "lane"
        return slot if is_only_lane else replace(slot, width=widths.get(slot.kind, slot.width))

    left, right = (tuple(map(resized, it)) for it in (section.left, section.right))
    return replace(section, left=left, right=right)


@cache
def half_width(rank: Rank, is_one_way: bool) -> float:
    """From the middle to a kerb."""
    section = section_of(rank, is_one_way, "right")
    return sum(it.width for it in section.left + section.right if it.kind != "pavement") / 2


def names_of(streets: list[Street], rng: np.random.Generator) -> dict[Street, str]:
    names, stems = {streets[0]: "Ring Road"}, _stems(rng)
    for street in streets[1:]:
        endings = ("Close",) if street.is_close else _ENDINGS[street.rank]
        ending = endings[rng.integers(len(endings))]
        names[street] = names[street.continues] if street.continues else next(stems) % ending
    return names


def _stems(rng: np.random.Generator) -> Iterator[str]:
    """All different, each with a `%s` for its ending."""
    stems = [head + tail for head, tail in product(_HEADS.split(), _TAILS.split(" "))]
    for lap in count(1):
        for index in rng.permutation(len(stems)).tolist():
            yield f"{stems[index]} %s" + (f" {lap}" if lap > 1 else "")
