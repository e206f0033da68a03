"""Gives heights to a flat net, so that streets which cross without a junction pass over each other.

Every street is a stiff beam on a soft bed. Junctions tie the beams together, and crossings prise
them apart. Streets that overlap and are not parted are welded, or one would be a step in the other.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.sparse import coo_array, csr_array
from scipy.sparse.linalg import spsolve
from scipy.spatial import KDTree

from drivengine_core.formats.sumo.streets import Street
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.records import Floats
from drivengine_core.roads import curves

CLEARANCE = 4.8  # m from one road surface to the one above
_SHORTEST_RAMP = 55.0  # m by road between two places, below which they stay on one level
_KNOT_STEP = 5.0  # m
_VERGE = 1.5  # m by which the asphalt may grow, where streets are merged into a junction
_HIGHEST_STEP = 1.8  # m between streets that overlap, above which they are left as two decks
_SIDE_ROOM = 3.0  # m beside a street that is kept clear too
_REACH = 500.0  # m from a crossing within which streets may bend
_TIE = 1e5  # weights, against 1 for each metre of street that lies a metre off the ground
_PRISE = 3e4
_WELD, _VERGE_WELD = 3e4, 1e3
_STEEPEST = 0.14
_BLAME_REACH = 80.0  # m
_ROUNDS = 48
_SETTLING = 4  # rounds after which the grades are looked at

_Indices = NDArray[np.int64]


class _Crossing(NamedTuple):
    upper: Street
    lower: Street
    point: Floats


class _Knots(NamedTuple):
    """Points along all streets, end to end."""

    points: Floats
    along: Floats
    street: _Indices
    firsts: _Indices  # of each street, and then the count


def separate_levels(streets: Sequence[Street]) -> list[_Crossing]:
    """Raise and lower the streets' spines. Returns one crossing for each pair that was parted."""
    knots = _knots(streets)
    upper, lower = _overlaps(streets, knots)
    if not len(upper):
        return []
    lifts, is_parted = _solve(streets, knots, upper, lower)
    upper, lower = upper[is_parted], lower[is_parted]
    for index, street in enumerate(streets):
        rows = slice(*knots.firsts[index : index + 2])
        _lift(street, knots.along[rows], lifts[rows])
    pairs = dict(
        zip(zip(knots.street[upper], knots.street[lower], strict=True), upper, strict=True)
    )
    return [_Crossing(streets[a], streets[b], knots.points[row]) for (a, b), row in pairs.items()]


def _knots(streets: Sequence[Street]) -> _Knots:
    """Along the middle of each street, which its spine need not be."""
    points, stations = [], []
    for street in streets:
        along = curves.distances_along(street.spine)
        stations.append(np.linspace(0.0, along[-1], 2 + int(along[-1] / _KNOT_STEP)))
        on_spine = curves.at_distances(street.spine, along, stations[-1])
        left = curves.leftward(curves.plan_unit(np.gradient(on_spine, axis=0)))
        points.append(on_spine + left * (street.left_edge - street.width / 2))
    counts = np.array([len(it) for it in stations])
    owners, firsts = np.arange(len(streets)).repeat(counts), np.append(0, counts.cumsum())
    return _Knots(np.concatenate(points), np.concatenate(stations), owners, firsts)


def _overlaps(streets: Sequence[Street], knots: _Knots) -> tuple[_Indices, _Indices]:
    """Pairs of knots, of which the first has to lie above the second."""
    reach = (np.array([it.width for it in streets]).clip(max=30.0) / 2 + _SIDE_ROOM)[knots.street]
    a, b = KDTree(knots.points[:, :2]).query_pairs(2 * reach.max(), output_type="ndarray").T
    gaps = knots.points[a] - knots.points[b]
    near = (curves.plan_length(gaps) < reach[a] + reach[b]) & (np.abs(gaps[:, 2]) < SAME_DECK)
    near &= knots.street[a] != knots.street[b]
    order = np.lexsort([b[near], a[near], knots.street[b[near]], knots.street[a[near]]])
    a, b = a[near][order], b[near][order]
    lines = np.asarray(shapely.linestrings(knots.points[:, :2], indices=knots.street))
    firsts = np.flatnonzero(np.diff(_pair_of(knots.street[a], knots.street[b]), prepend=-1))
    ones, others = knots.street[a[firsts]], knots.street[b[firsts]]
    layers = np.array([street.edge.layer for street in streets])
    wanted = (layers[ones] != layers[others]) | shapely.crosses(lines[ones], lines[others])
    gaps = curves.plan_length(knots.points[a] - knots.points[b]) - reach[a] - reach[b]
    wanted &= np.minimum.reduceat(np.append(gaps, 0.0), firsts) < -2 * _SIDE_ROOM
    by_road, signs = _ByRoad(streets, knots), np.zeros(len(a))
    for first, last in compress(pairwise([*firsts, len(a)]), wanted):
        one, other = a[first:last], b[first:last]
        higher = np.median(knots.points[one, 2] - knots.points[other, 2])
        ranks = [_rank(streets[knots.street[it[0]]]) for it in (one, other)]
        is_above = higher > 0 if abs(higher) > 1.0 else ranks[0] > ranks[1]
        is_far = by_road.between(one, other) > _SHORTEST_RAMP
        is_long = is_far.any() and np.ptp(knots.along[one[is_far]]) > _SHORTEST_RAMP
        if is_far.all() or is_long:
            signs[first:last] = is_far * (1 if is_above else -1)
    return np.where(signs > 0, a, b)[signs != 0], np.where(signs > 0, b, a)[signs != 0]


def _seams(streets: Sequence[Street], knots: _Knots) -> tuple[_Indices, _Indices, Floats, Floats]:
    """Knots that touch another street; its knot before there; the share to its next; a weight."""
    half = (np.array([it.width for it in streets]).clip(max=30.0) / 2)[knots.street]
    reach, plan = 2 * half.max() + _KNOT_STEP, curves.flat(knots.points)
    pairs = KDTree(knots.points[:, :2]).query_pairs(reach, output_type="ndarray")
    a, b = np.concatenate([pairs, pairs[:, ::-1]]).T
    is_apart = (knots.street[a] != knots.street[b]) & ~np.isin(b + 1, knots.firsts)
    a, b = a[is_apart], b[is_apart]
    step = plan[b + 1] - plan[b]
    place = (plan[a] - plan[b]) * step.conj() / np.abs(step).clip(1e-6) ** 2
    apart = np.abs(place.imag * step) - half[a] - half[b]
    touches = (np.abs(place.real - 0.5) < 0.55) & (apart < _VERGE)
    touches &= np.abs(knots.points[a, 2] - knots.points[b, 2]) < SAME_DECK
    weights = np.where(apart < 0, _WELD, _VERGE_WELD)
    return a[touches], b[touches], place.real[touches], weights[touches]


def _rank(street: Street) -> tuple[int, float]:
    """With no layers to go by, the faster street is the bridge."""
    return street.edge.layer, max(lane.speed for lane in street.edge.lanes)


class _ByRoad:
    """Short distances along the streets, whichever way their traffic runs."""

    def __init__(self, streets: Sequence[Street], knots: _Knots) -> None:
        self._streets, self._knots = streets, knots
        self._onward: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for street, length in zip(streets, knots.along[knots.firsts[1:] - 1], strict=True):
            self._onward[street.edge.origin].append((length, street.edge.target))
            self._onward[street.edge.target].append((length, street.edge.origin))
        self._around = cache(self._search)

    def _search(self, start: str) -> dict[str, float]:
        found: dict[str, float] = {}
        heap = [(0.0, start)]
        while heap and heap[0][0] < _SHORTEST_RAMP:
            distance, place = heapq.heappop(heap)
            if found.setdefault(place, distance) == distance:
                for length, other in self._onward[place]:
                    if other not in found:
                        heapq.heappush(heap, (distance + length, other))
        return found

    def _to_ends(self, rows: _Indices) -> list[tuple[str, Floats]]:
        index, along = self._knots.street[rows[0]], self._knots.along
        edge, length = self._streets[index].edge, along[self._knots.firsts[index + 1] - 1]
        return [(edge.origin, along[rows]), (edge.target, length - along[rows])]

    def between(self, one: _Indices, other: _Indices) -> Floats:
        """For pairs of knots of two streets."""
        ways = [
            ours + self._around(start).get(end, np.inf) + theirs
            for start, ours in self._to_ends(one)
            for end, theirs in self._to_ends(other)
        ]
        least: Floats = np.min(ways, axis=0)
        return least


def _equations(size: int, weights: Any, *terms: tuple[_Indices, Any]) -> "csr_array[np.float64]":
    """One row for each weight: the sum of its terms, each a column times a factor."""
    count = len(terms[0][0])
    values = np.concatenate([np.broadcast_to(np.sqrt(weights) * it, count) for _, it in terms])
    places = np.tile(np.arange(count), len(terms)), np.concatenate([it for it, _ in terms])
    return coo_array((values, places), shape=(count, size)).tocsr()


def _stiffness(streets: Sequence[Street], knots: _Knots) -> "csr_array[np.float64]":
    """Over the knots' lifts, and then each junction's lift and its slope in x and in y."""
    count, (firsts, lasts) = len(knots.along), (knots.firsts[:-1], knots.firsts[1:] - 1)
    names = [it.edge.origin for it in streets] + [it.edge.target for it in streets]
    place = np.unique(names, return_inverse=True)[1]
    size, plane = count + 3 * (place.max() + 1), count + 3 * place
    ends, inner = np.append(firsts, lasts), np.append(firsts + 1, lasts - 1)
    plan = curves.flat(knots.points)
    middles = np.zeros(place.max() + 1, complex)
    np.add.at(middles, place, plan[ends] / np.bincount(place)[place])
    step = (knots.along[lasts] / (lasts - firsts))[knots.street]
    speeds = np.array([_rank(street)[1] for street in streets])
    bending = (np.maximum(1.6 * speeds, 25.0) ** 4)[knots.street] / step.clip(1.0) ** 3
    rows = np.setdiff1d(np.arange(count), ends)
    across = 1j * (plan[inner] - plan[ends]) / np.abs(plan[inner] - plan[ends]).clip(1e-6)
    systems = [
        _equations(size, np.append(step, np.ones(size - count)), (np.arange(size), 1.0)),
        _equations(size, bending[rows], (rows - 1, 1.0), (rows, -2.0), (rows + 1, 1.0)),
        # No street is banked, so only a junction whose arms are in line can slope.
        _equations(size, 30 * _TIE, (plane + 1, across.real), (plane + 2, across.imag)),
    ]
    for tied in (ends, inner):
        away = plan[tied] - middles[place]
        terms = (tied, -1.0), (plane, 1.0), (plane + 1, away.real), (plane + 2, away.imag)
        systems.append(_equations(size, _TIE, *terms))
    return sum((it.T @ it for it in systems[1:]), systems[0].T @ systems[0]).tocsr()


def _solve(
    streets: Sequence[Street], knots: _Knots, upper: _Indices, lower: _Indices
) -> tuple[Floats, NDArray[np.bool]]:
    """How far each knot is lifted, and which pairs could be parted.

    The welds come after that is settled, and tear where it gets too steep: none costs a bridge.
    """
    stiffness = _stiffness(streets, knots)
    size, count = stiffness.shape[0], len(knots.along)
    distances = KDTree(knots.points[upper]).query(knots.points, distance_upper_bound=_REACH)[0]
    free = np.append(np.flatnonzero(distances < _REACH), np.arange(count, size))
    wanted = CLEARANCE - knots.points[upper, 2] + knots.points[lower, 2]
    # Where the net gives no layers, both give way alike, and so stay near the height that it gives.
    evenness = 0.0 if any(street.edge.layer for street in streets) else _PRISE / 10
    one, other, share, weights = _seams(streets, knots)
    steps = _equations(size, weights, (one, 1.0), (other, share - 1), (other + 1, -share))
    is_wanted, is_touching = np.ones((2, len(upper)), bool)
    lifts, prised = np.zeros(size), stiffness[free][:, free]
    for has_welds in (False, True):
        is_parted = np.isin(_pair_of(one, other), _pair_of(upper, lower)[is_wanted])
        is_welded = ~is_parted & has_welds & (np.abs(lifts[one] - lifts[other]) < _HIGHEST_STEP)
        for turn in range(_ROUNDS):
            above, below = upper[is_touching], lower[is_touching]
            gaps = _equations(size, _PRISE, (above, 1.0), (below, -1.0))[:, free]
            sums = _equations(size, evenness, (above, 1.0), (below, 1.0))[:, free]
            welds = steps[np.flatnonzero(is_welded)][:, free]
            matrix = prised + gaps.T @ gaps + sums.T @ sums + welds.T @ welds
            lifts[free] = spsolve(matrix.tocsc(), gaps.T @ wanted[is_touching] * _PRISE**0.5)
            lacking = (wanted - lifts[upper] + lifts[lower]) * is_wanted
            was_touching, is_touching = is_touching, lacking > 0
            is_settled = (was_touching == is_touching).all()
            if turn % _SETTLING == _SETTLING - 1 or is_settled:
                if has_welds:
                    strains = np.abs(np.asarray(steps @ lifts)) * is_welded
                    given_up = _to_blame(knots, lifts[:count], one, other, strains)
                    is_welded &= ~given_up
                else:
                    given_up = _to_blame(knots, lifts[:count], upper, lower, lacking.clip(0.0))
                    is_wanted, is_touching = is_wanted & ~given_up, is_touching & ~given_up
                if is_settled and not given_up.any():
                    break
    return lifts[:count], is_wanted


def _pair_of(ones: _Indices, others: _Indices) -> _Indices:
    """One number for each pair of indices, in either order."""
    pairs: _Indices = np.minimum(ones, others) << 32 | np.maximum(ones, others)
    return pairs


def _to_blame(
    knots: _Knots, lifts: Floats, ones: _Indices, others: _Indices, strains: Floats
) -> NDArray[np.bool]:
    """Among pairs of knots: for each place that is too steep, the overlap that pushes hardest."""
    pairs = np.unique(_pair_of(knots.street[ones], knots.street[others]), return_inverse=True)[1]
    runs, forces = np.diff(knots.along), np.bincount(pairs, strains)[pairs]
    steep = np.flatnonzero((runs > 0) & (np.abs(np.diff(lifts)) > _STEEPEST * runs + 0.01))
    pushing = np.flatnonzero(forces > 0)
    near = KDTree(knots.points[ones[pushing]]).query_ball_point(knots.points[steep], _BLAME_REACH)
    return np.isin(pairs, [pairs[pushing[it][forces[pushing[it]].argmax()]] for it in near if it])


def _lift(street: Street, stations: Floats, lifts: Floats) -> None:
    if np.abs(lifts).max() < 0.002:
        return
    lift, along = CubicSpline(stations, lifts), curves.distances_along(street.spine)
    if len(along) == 2:
        dense = np.linspace(0.0, along[-1], 2 + int(along[-1]))
        street.spine, along = curves.at_distances(street.spine, along, dense), dense
    street.spine = street.spine + np.outer(lift(along), (0.0, 0.0, 1.0))
    street.ends[:, 2] = (street.ends[:, 2] + lift(along[[0, -1]], 1)).clip(-0.9, 0.9)
