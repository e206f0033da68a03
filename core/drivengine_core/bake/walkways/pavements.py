"""The walkways of a road: one along each side, and the crossings between its junctions."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.stretches import Stretch
from drivengine_core.bake.walkways.lines import (
    KINDS,
    Footing,
    Joint,
    add_crossing,
    add_walkway,
    packed_id,
)
from drivengine_core.lanes.geometry import KERB_HEIGHT
from drivengine_core.lanes.layouts import LEFT, RIGHT, WalkwayKind
from drivengine_core.records import Flags, Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossingKind, Road, RoadEnd
from drivengine_core.roads.spines import FEATURE_REACH

_NARROWEST = 1.0  # m of pavement that people walk on
_VERGE_WIDTH, _WIDEST_SHOULDER = 2.0, 4.4  # m; the second is how far out a verge may begin
_FASTEST_STREET = 17.0  # m/s of speed limit. A faster one gets no verge.
_CROSSING_WIDTH = 3.0  # m
_AT_THE_END = 5.0  # m within which a crossing is that of the junction, or one with another
_SWUNG_OVER = 12.0  # m at either end of a road
BEFORE_A_RING = 8.5  # m, which leaves room for a car between the zebra and the line


class _Side(NamedTuple):
    """A centre line, with a point for each of the road's samples."""

    points: Floats
    is_kept: Flags  # not where it would run backwards, inside a tight bend
    width: float
    kind: WalkwayKind


def lay_pavements(
    draft: Draft, road: Road, stretches: Sequence[Stretch], at_rings: Collection[RoadEnd]
) -> dict[RoadEnd, Footing]:
    """`at_rings` are the ends that meet a roundabout."""
    spans = sum(it.last_node - it.first_node for it in stretches)
    if road.kind == "motorway" or spans < len(road.nodes) - 1 or not draft.lanes:
        return {}
    is_slow = all(lane.record.speed_limit < _FASTEST_STREET for lane in draft.lanes)
    sides = [_side_of(stretches, it, road.kind == "street" and is_slow) for it in (LEFT, RIGHT)]
    middle = np.concatenate([it.edges[[0, -1]].mean(axis=0) for it in stretches])
    crossings, of_arms = _crossings_of(road, middle, at_rings)
    rows = _cuts(curves.distances_along(middle), crossings)
    lefts, rights = (_add_side(draft, sides[it], it, rows) for it in (LEFT, RIGHT))
    for row, one, other in zip(rows, lefts, rights, strict=True):
        if row in crossings and one and other:
            add_crossing(draft, (one, other), crossings[row], _CROSSING_WIDTH)
    return {
        "start": Footing(lefts[0], rights[0], of_arms.get("start")),
        "end": Footing(rights[-1], lefts[-1], of_arms.get("end")),
    }


def _cuts(along: Floats, crossings: Collection[int]) -> list[int]:
    """The samples between which each walkway runs.

    A bus swings over the pavement as it leaves a junction, which is to narrow only a short one.
    """
    rows = {0, *crossings, len(along) - 1}
    for distance in (_SWUNG_OVER, along[-1] - _SWUNG_OVER) if along[-1] > 3 * _SWUNG_OVER else ():
        if all(abs(along[row] - distance) > _AT_THE_END for row in crossings):
            rows.add(int(along.searchsorted(distance)))
    return sorted(rows)


def _side_of(stretches: Sequence[Stretch], side: int, may_be_verge: bool) -> _Side | None:
    kerbs, widths = zip(*(_kerb_of(it, side) for it in stretches), strict=True)
    is_paved = min(widths) > 0
    if not (is_paved or may_be_verge):
        return None
    width, tangents = min(widths) or _VERGE_WIDTH, np.concatenate([it.tangents for it in stretches])
    points = np.concatenate(kerbs) + curves.leftward(tangents) * width / (2 if side == LEFT else -2)
    points[:, 2] += KERB_HEIGHT * is_paved
    gained = (np.diff(points, axis=0, prepend=points[:1]) * tangents)[:, :2].sum(axis=1).cumsum()
    is_kept = (gained >= np.maximum.accumulate(gained)) & (gained <= gained[-1])
    return _Side(points, is_kept, width, WalkwayKind.PAVEMENT if is_paved else WalkwayKind.VERGE)


def _kerb_of(stretch: Stretch, side: int) -> tuple[Floats, float]:
    """The inner edge of the pavement and its width; or else where a verge would begin, and 0."""
    inward = 1 if side == LEFT else -1
    slots, edges, widths = (
        stretch.slots[::inward],
        stretch.edges[::inward],
        stretch.widths[::inward],
    )
    beside = next((place for place, it in enumerate(slots) if it.kind == "lane"), 0)
    for kind, places in groupby(reversed(range(beside)), lambda place: slots[place].kind):
        run = list(places)
        if kind == "pavement" and (width := float(widths[run].sum(axis=0).min())) >= _NARROWEST:
            return edges[run[0] + 1], width
    share = _WIDEST_SHOULDER / widths[:beside].sum(axis=0).clip(min=_WIDEST_SHOULDER)
    return edges[beside] + share[:, None] * (edges[0] - edges[beside]), 0.0


def _crossings_of(
    road: Road, middle: Floats, at_rings: Collection[RoadEnd]
) -> tuple[dict[int, WalkwayKind], dict[RoadEnd, CrossingKind]]:
    """Those of the road, by sample; and those that it asks of its junctions."""
    along, of_arms = curves.distances_along(middle), dict[RoadEnd, CrossingKind]()
    found: dict[int, WalkwayKind] = {}

    def is_taken(distance: float, within: float) -> bool:
        return any(abs(along[row] - distance) < within for row in found)

    for crossing in road.crossings:
        gaps = np.linalg.norm(middle - crossing.point, axis=1)
        if gaps[row := int(gaps.argmin())] > FEATURE_REACH:
            continue  # the road has been moved away
        if min(along[row], along[-1] - along[row]) < _AT_THE_END:
            of_arms["start" if along[row] < along[-1] / 2 else "end"] = crossing.kind
        elif crossing.kind != "none" and not is_taken(along[row], _AT_THE_END):
            found[row] = KINDS[crossing.kind]
    for end in at_rings if along[-1] > 2 * BEFORE_A_RING else ():
        distance = BEFORE_A_RING if end == "start" else along[-1] - BEFORE_A_RING
        if end not in of_arms and not is_taken(distance, 2 * BEFORE_A_RING):
            found[int(np.abs(along - distance).argmin())] = WalkwayKind.ZEBRA
        of_arms.setdefault(end, "none")
    return found, of_arms


def _add_side(draft: Draft, side: _Side | None, hand: int, rows: list[int]) -> list[Joint | None]:
    """Cut at these samples. Returns the joint at each."""
    if side is None:
        return [None] * len(rows)
    joints = [
        Joint(packed_id(draft, 2 * number + hand), side.points[row], side.width, side.kind)
        for number, row in zip([0, *range(2, len(rows)), 1], rows, strict=True)
    ]
    step = -1 if hand == LEFT else 1
    for (first, last), (one, other) in zip(pairwise(rows), pairwise(joints), strict=True):
        between = side.points[first + 1 : last][side.is_kept[first + 1 : last]]
        add_walkway(draft, (other, one) if hand == LEFT else (one, other), between[::step])
    return [*joints]
