"""Finds where cars on different lines could touch, other than by running into the one ahead."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.lanes.spatial import cell_key
from drivengine_core.records import NONE, Floats, Row, Table, layout
from drivengine_core.roads import curves
from drivengine_core.roads.sections import NARROWEST_LANE
from drivengine_core.vehicles import TIGHTEST_RADIUS, VehicleClass
from drivengine_kernels import helper, kernel

_HALF_BODY = 1.15  # m: half a van, and something for errors of steering
_HALF_LONG_BODY = 1.4
# In a bend, a van's nose swings out and its rear wheels cut in, by these m² times the curvature.
_SWING, _CUT = 7.5, 1.4
_HEADROOM = 3.9  # m from one deck to the next, below which only cars and vans fit under it
_IN_LINE = 10.0  # m along one path within which two places belong to one queue
_CELL = 5.0  # m: no less than the widest disc

Indices = NDArray[np.int64]
# What the bodies that pass a point of a strand cover.
_DISC = layout(cell="i8", x="f8", y="f8", z="f8", radius="f8", s="f8", strand="i8", group="i8")


class Strand(NamedTuple):
    """A line that cars drive."""

    points: Floats
    widths: Floats
    group: int = NONE  # strands of one group are kept apart already, as by a junction's conflicts


class _Contacts(NamedTuple):
    """Points are counted through all strands, end to end."""

    firsts: Indices  # of each strand
    pairs: Indices  # (n, 2)
    low: Indices  # the points that have another deck close above them
    tightness: Floats  # of the bend at each point, with 1 for the most that a car can steer


@helper
def _touch(a: Row, b: Row) -> bool:
    if a.strand == b.strand and abs(a.s - b.s) < _IN_LINE:
        return False
    if a.group == b.group != NONE or abs(a.z - b.z) > _HEADROOM:
        return False
    return bool(math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius)


@kernel(_DISC, np.zeros(0, np.int64), np.zeros((0, 2), np.int64))
def _write_pairs(discs: Table, cells: Indices, pairs: Indices) -> int:
    """Discs are in order of cell. Pairs beyond the table's end are only counted."""
    count, beside = 0, 0
    for one in range(len(discs)):
        while beside < len(discs) and cells[beside] < cells[one] + cell_key(1, -1):
            beside += 1
        for other, last in ((one + 1, cell_key(0, 1)), (beside, cell_key(1, 1))):
            while other < len(discs) and cells[other] <= cells[one] + last:
                if _touch(discs[one], discs[other]):
                    if count < len(pairs):
                        pairs[count, 0], pairs[count, 1] = one, other
                    count += 1
                other += 1
    return count


def find_contacts(strands: Sequence[Strand], joins: Iterable[tuple[int, int, float]]) -> _Contacts:
    """Each join is a strand, one that it leads into, and the metres from its end to that one."""
    counts = np.array([len(strand.points) for strand in strands])
    firsts = counts.cumsum() - counts
    owner = np.arange(len(strands)).repeat(counts)
    points = np.concatenate([strand.points for strand in strands])
    widths = np.concatenate([strand.widths for strand in strands])
    along = curves.distances_along(points)
    along -= along[firsts][owner]
    bend = _bends(curves.flat(points), firsts[owner], (firsts + counts - 1)[owner])
    is_wide = widths >= NARROWEST_LANE
    tightness = np.abs(bend) * TIGHTEST_RADIUS[VehicleClass.CAR] * is_wide
    bend /= np.maximum(tightness, 1.0)

    discs = np.zeros(len(points), _DISC)
    middles = curves.flat(points) - bend * (_SWING - _CUT) / 2
    discs["x"], discs["y"], discs["z"] = middles.real, middles.imag, points[:, 2]
    swept = _HALF_BODY + np.abs(bend) * (_SWING + _CUT) / 2
    discs["radius"] = np.maximum(swept, np.minimum(widths / 2 - 0.05, _HALF_LONG_BODY))
    discs["s"], discs["strand"] = along, owner
    discs["group"] = np.array([strand.group for strand in strands])[owner]
    discs["cell"] = (discs["x"] // _CELL).astype(np.int64) * (1 << 32)
    discs["cell"] += (discs["y"] // _CELL).astype(np.int64)
    order = np.flatnonzero(is_wide)[np.argsort(discs["cell"][is_wide], kind="stable")]
    discs, pairs = discs[order], np.zeros((len(order), 2), np.int64)
    while (count := _write_pairs(discs, discs["cell"].copy(), pairs)) > len(pairs):
        pairs = np.zeros((count, 2), np.int64)
    pairs = order[pairs[:count]]

    lengths = along[firsts + counts - 1]
    keys, gaps = _gaps(joins, lengths)
    for one, other in (pairs.T, pairs.T[::-1]):
        key = owner[one] * len(strands) + owner[other]
        place = np.searchsorted(keys, key).clip(max=len(keys) - 1)
        apart = lengths[owner[one]] - along[one] + gaps[place] + along[other]
        pairs[(keys[place] == key) & (apart < _IN_LINE)] = 0
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    rise = points[pairs[:, 1], 2] - points[pairs[:, 0], 2]
    is_apart = np.abs(rise) > SAME_DECK
    low = np.where(rise > 0, pairs[:, 0], pairs[:, 1])[is_apart]
    return _Contacts(firsts, pairs[~is_apart], low, tightness)


def curvatures(points: Floats) -> Floats:
    """Of a line whose points are about a metre apart, to either side."""
    last = np.full(len(points), len(points) - 1)
    return np.abs(_bends(curves.flat(points), np.zeros_like(last), last))


def room_to_pass(points: Floats) -> Floats:
    """How far apart two lines beside this one have to be, for their cars to pass each other."""
    return 2 * _HALF_BODY + curvatures(points) * (_SWING + _CUT)


def _bends(plan: NDArray[np.complex128], first: Indices, last: Indices) -> NDArray[np.complex128]:
    """The curvature at each point as a vector towards the centre, from neighbours in its strand."""
    middle = np.minimum(np.maximum(np.arange(len(plan)), first + 1), last - 1)
    before = plan[middle] - plan[np.maximum(middle - 2, first)]
    after = plan[np.minimum(middle + 2, last)] - plan[middle]
    lengths = np.abs(before).clip(1e-6), np.abs(after).clip(1e-6)
    bends: NDArray[np.complex128] = (after / lengths[1] - before / lengths[0]) / np.maximum(
        (lengths[0] + lengths[1]) / 2, 0.8
    )
    return bends


def _gaps(joins: Iterable[tuple[int, int, float]], lengths: Floats) -> tuple[Indices, Floats]:
    """For each pair of strands of which one soon leads into the other: a key, and the gap."""
    onward, found = defaultdict(list), {NONE: math.inf}
    for origin, target, gap in joins:
        onward[origin].append((target, gap))
    for origin in list(onward):
        pending = list(onward[origin])
        while pending:
            target, gap = pending.pop()
            if gap < min(found.get(key := origin * len(lengths) + target, math.inf), _IN_LINE):
                found[key], beyond = gap, gap + lengths[target]
                pending += [(it, beyond + max(more, 0.0)) for it, more in onward.get(target, ())]
    keys = sorted(found)
    return np.array(keys), np.array([found[key] for key in keys])
