"""Two-way roads on which two cars cannot pass. They get passing places, and cars take turns.

Between two passing places the lanes run on top of one another, so that stretch becomes a junction.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from drivengine_core.bake.polylines import needed
from drivengine_core.records import Floats
from drivengine_core.repair.contacts import room_to_pass
from drivengine_core.repair.survey import Survey, Track
from drivengine_core.roads.document import CrossSection, Node, Road, Slot
from drivengine_core.roads.sections import NARROWEST_LANE

_ROOMY = 2.7  # m: wider lanes touch only in a sharp bend, which a junction takes in anyway
_SPARE = 0.2  # m between the cars in a passing place
_WIDEST = 3.4  # m for a lane there
_PLACE = 30.0  # m of passing place: room for the turn before it, and for a few cars
_LONGEST_STRETCH = 90.0  # m between two
_SHORTEST_STRETCH = 20.0
_TAPER = 7.0  # m


class _SingleTrack(NamedTuple):
    road: Road  # with its passing places
    width: float  # m, at the narrowest place
    point: Floats


def with_passing_places(survey: Survey, must_wait: tuple[bool, bool]) -> _SingleTrack | None:
    """`must_wait` says for its start and its end whether cars have nowhere to wait beyond it."""
    if not (pair := _opposed_pair(survey)):
        return None
    widths, along = (pair[0].widths + pair[1].widths) / 2, survey.along
    if widths.min() >= _ROOMY or widths.min() < NARROWEST_LANE / 2:
        return None
    wanted = room_to_pass(survey.spine.points)
    is_narrow = (widths < np.minimum(wanted, _ROOMY)) | (widths < NARROWEST_LANE)
    if not is_narrow.any():
        return None
    roomy, apart = np.zeros(len(along)), np.full(len(along), np.inf)
    for start, end in _passing_places(along, is_narrow, must_wait):
        distances = np.maximum(start - along, along - end).clip(0.0)
        most = wanted[distances < _TAPER].max(initial=0.0)
        roomy[distances < apart] = min(most + _SPARE, _WIDEST)
        apart = np.minimum(apart, distances)
    # Where a car does not fit into its half, both directions keep to the middle of the road.
    too_narrow = along[widths < NARROWEST_LANE]
    own = widths * (1 - _nearness(_distances(along, too_narrow)))
    new = own + (np.maximum(roomy, widths) - own) * _nearness(apart)
    row = int(widths.argmin())
    road = _with_widths(survey, {it.slot.key for it in pair}, new)
    return _SingleTrack(road, 2 * float(widths[row]), survey.spine.points[row])


def _opposed_pair(survey: Survey) -> tuple[Track, Track] | None:
    """The road's lanes, if it has just one each way and they lie side by side."""
    tracks = list(survey.tracks.values())
    if len(tracks) != 2 or tracks[0].step == tracks[1].step:
        return None
    slots = _left_to_right(survey.road.nodes[0].section)
    places = [place for place, slot in enumerate(slots) if slot.key in survey.tracks]
    between = sum(slot.width for slot in slots[places[0] + 1 : places[-1]])
    return (tracks[0], tracks[1]) if between < _SPARE else None


def _passing_places(
    along: Floats, is_narrow: NDArray[np.bool], must_wait: tuple[bool, bool]
) -> Iterator[tuple[float, float]]:
    """From and to which distance. One of no length only lets the road join the next."""
    length = float(along[-1])
    bounds = np.flatnonzero(np.diff(is_narrow, prepend=False, append=False)).reshape(-1, 2)
    runs = along[bounds - (0, 1)]
    is_first = np.append(True, runs[1:, 0] - runs[:-1, 1] > _PLACE + 2 * _TAPER)
    for start, end in zip(runs[is_first, 0], runs[np.roll(is_first, -1), 1], strict=True):
        if start < _PLACE:
            yield 0.0, (start := _PLACE * must_wait[0])
        if end > length - _PLACE:
            yield (end := length - _PLACE * must_wait[1]), length
        count = math.ceil((end - start + _PLACE) / (_LONGEST_STRETCH + _PLACE))
        stride = (end - start + _PLACE) / max(count, 1)
        yield from ((start + n * stride - _PLACE, start + n * stride) for n in range(1, count))
        if end - start < _SHORTEST_STRETCH and any(must_wait):
            yield min(start, end), max(start, end)


def _distances(along: Floats, places: Floats) -> Floats:
    """To the nearest of some places, which are in order."""
    places = np.concatenate([[-np.inf], places, [np.inf]])
    after = places.searchsorted(along)
    return np.minimum(along - places[after - 1], places[after] - along)


def _nearness(distances: Floats) -> Floats:
    share: Floats = (1 - distances / _TAPER).clip(0.0)
    return share * share * (3 - 2 * share)


def _left_to_right(section: CrossSection) -> list[Slot]:
    return [*reversed(section.left), *section.right]


def _with_widths(survey: Survey, keys: set[int], widths: Floats) -> Road:
    """With these lanes so wide at each station, about the same middle."""
    is_node = needed(survey.along, widths[:, None], 0.01)
    is_node[survey.spine.firsts] = True

    def resized(slots: tuple[Slot, ...], width: float) -> tuple[Slot, ...]:
        return tuple(replace(it, width=width) if it.key in keys else it for it in slots)

    def middle(section: CrossSection) -> float:
        """How far the middle of the two lanes lies to the left of the spine."""
        slots = _left_to_right(section)
        first = next(place for place, slot in enumerate(slots) if slot.key in keys)
        left_edge = sum(it.width for it in section.left) - sum(it.width for it in slots[:first])
        return section.offset + left_edge - sum(it.width for it in slots if it.key in keys) / 2

    def node(row: int) -> Node:
        old, width = survey.node_at(row), round(float(widths[row]), 3)
        new = replace(
            old.section,
            left=resized(old.section.left, width),
            right=resized(old.section.right, width),
        )
        offset = round(new.offset + middle(old.section) - middle(new), 4)
        return replace(old, section=replace(new, offset=offset))

    nodes = tuple(map(node, np.flatnonzero(is_node).tolist()))
    return replace(survey.road, nodes=nodes, lane_curves=())


def shared_rows(survey: Survey) -> NDArray[np.int64]:
    """The stations of such a road at which the two directions keep to the middle."""
    return np.flatnonzero(next(iter(survey.tracks.values())).widths < NARROWEST_LANE)
