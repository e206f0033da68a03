"""Closes lanes that run along on top of another road's, as on carriageways mapped too close.

Left open, they would make the whole stretch one junction, which cars take turns to drive through.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from drivengine_core.records import Floats
from drivengine_core.repair.contacts import Strand, find_contacts
from drivengine_core.repair.survey import Survey, takes_cars
from drivengine_core.roads.document import ClassName, CrossSection, Road, Slot

_LONGEST_OVERLAP = 50  # stations, which are about a metre apart
_STRIDE = 2


def lanes_to_close(surveys: Mapping[int, Survey]) -> Iterator[tuple[int, int, Floats]]:
    """The road, the slot and a place of each. Every direction keeps a lane for cars."""
    lanes = [(road, key) for road, survey in surveys.items() for key in survey.tracks]
    tracks = [surveys[road].tracks[key] for road, key in lanes]
    strands = [
        Strand(it.points[::_STRIDE], it.open_widths[::_STRIDE], road)
        for (road, _), it in zip(lanes, tracks, strict=True)
    ]
    if not strands:
        return
    contacts = find_contacts(strands, ())
    owners = np.searchsorted(contacts.firsts, contacts.pairs, "right") - 1
    touches: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for (one, other), (here, there) in zip(owners.tolist(), contacts.pairs.tolist(), strict=True):
        touches[one][other].add(here)
        touches[other][one].add(there)
    for_cars = Counter(
        (road, it.step) for (road, _), it in zip(lanes, tracks, strict=True) if takes_cars(it.slot)
    )
    closed: set[int] = set()

    def overlap(lane: int) -> list[int]:
        return sorted(
            {row for it, rows in touches[lane].items() if it not in closed for row in rows}
        )

    for lane in sorted(touches, key=lambda it: -len(overlap(it))):
        (road, key), track, rows = lanes[lane], tracks[lane], overlap(lane)
        if len(rows) * _STRIDE > _LONGEST_OVERLAP and for_cars[road, track.step] > takes_cars(
            track.slot
        ):
            closed.add(lane)
            for_cars[road, track.step] -= takes_cars(track.slot)
            yield road, key, strands[lane].points[rows[len(rows) // 2] - contacts.firsts[lane]]


def with_lanes_kept_for(road: Road, keys: Collection[int], classes: Sequence[ClassName]) -> Road:
    """With these lanes closed to every other class."""

    def narrowed(slot: Slot) -> Slot:
        own = (it for it in classes if slot.classes is None or it in slot.classes)
        return replace(slot, classes=tuple(own)) if slot.key in keys else slot

    def section(old: CrossSection) -> CrossSection:
        left, right = (tuple(map(narrowed, side)) for side in (old.left, old.right))
        return replace(old, left=left, right=right)

    return replace(road, nodes=tuple(replace(it, section=section(it.section)) for it in road.nodes))
