"""Widens the bends of a smooth line by swinging out before and after them, as at a hairpin.

Moving a line sideways by d changes its curvature k by d'' + k² d. Each round solves for the d that
takes the excess off, against a pull back to the centre line.
"""

import numpy as np
from scipy.linalg import solveh_banded
from scipy.spatial import KDTree

from drivengine_core.records import Floats
from drivengine_core.roads import curves

_ROUNDS = 14
_PATIENCE = 3  # rounds that fail to widen the worst bend by this factor
_PROGRESS = 1.01
_LONGEST_MOVE = 0.4  # m in one round
_TIGHT_WEIGHT = 40.0  # against 1 for keeping the curvature elsewhere
_PULL = 5e-5  # for each m² off the centre line
_PINNED = 1e6


def eased(
    line: Floats, centre: Floats, directions: Floats, wanted_radius: float, farthest: float
) -> tuple[Floats, float]:
    """The line with the same ends and `directions` there, and the radius of its worst bend."""
    nearest, outer = KDTree(centre[:, :2]), curves.flat(directions)
    best, widest, pull = line, 0.0, np.full(len(line), _PULL)
    stalled = 0
    for _ in range(_ROUNDS):
        along = curves.distances_along(line)
        step = along[-1] / (len(line) - 1)
        line = curves.at_distances(line, along, np.arange(len(line)) * step)
        chords = np.concatenate([outer[:1], np.diff(curves.flat(line)), outer[1:]])
        chords /= np.abs(chords).clip(1e-9)
        curvature = np.angle(chords[1:] * chords[:-1].conj()) / step
        curvature[[0, -1]] *= 2
        left = 1j * chords[:-1] * np.exp(0.5j * curvature * step)
        distances, rows = map(np.asarray, nearest.query(line[:, :2]))
        radius = 1 / max(float(np.abs(curvature).max()), 1e-6)
        stalled = 0 if radius > _PROGRESS * widest else stalled + 1
        if radius > widest and (distances.max() < 1.15 * farthest or not widest):
            best, widest = line, radius
        if widest >= wanted_radius or stalled == _PATIENCE:
            break
        aside = (curves.flat(line - centre[rows]) * left.conj()).real
        pull *= (distances / farthest).clip(1.0, 1.3) ** 8
        moves = _moves(curvature, step, 0.9 / wanted_radius, aside, pull)
        moves = left * moves * min(1.0, _LONGEST_MOVE / max(np.abs(moves).max(), 1e-9))
        line = line + np.column_stack([moves.real, moves.imag, np.zeros(len(line))])
    return best, widest


def _moves(curvature: Floats, step: float, most: float, aside: Floats, pull: Floats) -> Floats:
    """Least squares over rows of the form side * (d[i - 1] + d[i + 1]) + own * d[i]."""
    weight = np.where(np.abs(curvature) > 0.9 * most, _TIGHT_WEIGHT, 1.0)
    side, own = np.full(len(weight), step**-2), curvature**2 - 2 * step**-2
    side[[0, -1]] *= 2  # beyond an end, the line is its own mirror image
    change = weight * (curvature.clip(-most, most) - curvature)

    def from_neighbours(values: Floats) -> Floats:
        return np.convolve(values, (1.0, 0.0, 1.0), "same")

    bands = np.zeros((3, len(weight)))
    bands[0] = weight * own**2 + from_neighbours(weight * side**2) + pull
    bands[0, [0, -1]] += _PINNED
    bands[1, :-1] = (weight * own * side)[:-1] + (weight * own * side)[1:]
    bands[2, :-2] = (weight * side**2)[1:-1]
    forces = own * change + from_neighbours(side * change) - pull * aside
    moves: Floats = solveh_banded(bands, forces, lower=True, check_finite=False)
    moves[[0, -1]] = 0.0
    return moves
