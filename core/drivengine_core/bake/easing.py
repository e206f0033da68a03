"""Widens the bends of a smooth line by swinging out before and after them, as at a hairpin.

Moving a line sideways by d changes its curvature k by d'' + k² d. Each round solves for the d that
takes the excess off, against a pull back to the centre line.
"""

import cmath
import math

import numpy as np

from drivengine_core.records import Floats, Row, Table, layout
from drivengine_kernels import helper, kernel

_ROUNDS = 14
_PATIENCE = 3  # rounds that fail to widen the worst bend by this factor
_PROGRESS = 1.01
_LONGEST_MOVE = 0.4  # m in one round
_TIGHT_WEIGHT = 40.0  # against 1 for keeping the curvature elsewhere
_PULL = 5e-5  # for each m² off the centre line
_PINNED = 1e6
_SEARCH = 24  # points of the centre line, either side of the last one's, that may be the nearest

_STATION = layout(
    point="c16",  # seen from above
    z="f8",
    left="c16",  # a unit vector
    curvature="f8",  # 1/m, positive to the left
    off="f8",  # m from the centre line
    aside="f8",  # the part of that which is to the left
    pull="f8",
    bands=("f8", 3),  # its row of a symmetric matrix, from the diagonal rightwards
    move="f8",  # m to the left; until that is solved for, the right-hand side
)
_MATRIX = np.zeros((0, 0))


@helper
def _plan(points: Floats, row: int) -> complex:
    return complex(points[row, 0], points[row, 1])


@helper
def _space_evenly(line: Floats, stations: Table) -> float:
    """Returns the metres from each station to the next."""
    length = 0.0
    for row in range(len(line) - 1):
        length += abs(_plan(line, row + 1) - _plan(line, row))
    step, row, passed = length / (len(line) - 1), 0, 0.0
    for index in range(len(stations)):
        chord = _plan(line, row + 1) - _plan(line, row)
        while row + 2 < len(line) and passed + abs(chord) < index * step:
            row, passed = row + 1, passed + abs(chord)
            chord = _plan(line, row + 1) - _plan(line, row)
        share = min((index * step - passed) / max(abs(chord), 1e-9), 1.0)
        stations[index].point = _plan(line, row) + share * chord
        stations[index].z = line[row, 2] + share * (line[row + 1, 2] - line[row, 2])
    return step


@helper
def _measure_bends(stations: Table, directions: Floats, step: float) -> float:
    """Returns the radius of the worst."""
    last, before, most = len(stations) - 1, _plan(directions, 0), 1e-6
    for index in range(len(stations)):
        own = stations[index]
        after = stations[index + 1].point - own.point if index < last else _plan(directions, 1)
        after /= max(abs(after), 1e-9)
        own.curvature = cmath.phase(after * before.conjugate()) / step
        own.curvature *= 1.0 if 0 < index < last else 2.0
        own.left = 1j * before * cmath.exp(0.5j * own.curvature * step)
        before, most = after, max(most, abs(own.curvature))
    return 1 / most


@helper
def _measure_offsets(stations: Table, centre: Floats) -> float:
    """Returns the greatest."""
    nearest, most = 0, 0.0
    for index in range(len(stations)):
        own, least = stations[index], math.inf
        for row in range(max(nearest - _SEARCH, 0), min(nearest + _SEARCH + 1, len(centre))):
            gap = own.point - _plan(centre, row)
            squared = gap.real**2 + gap.imag**2
            if squared < least:
                least = squared
                nearest = row
        own.off = math.sqrt(least)
        own.aside = ((own.point - _plan(centre, nearest)) * own.left.conjugate()).real
        most = max(most, own.off)
    return most


@helper
def _clear(own: Row, is_end: bool) -> None:
    own.bands[0], own.bands[1], own.bands[2] = own.pull + _PINNED * is_end, 0.0, 0.0
    own.move = -own.pull * own.aside


@helper
def _write_equations(stations: Table, step: float, most: float) -> None:
    """Least squares over rows of the form side * (d[i - 1] + d[i + 1]) + middle * d[i]."""
    last = len(stations) - 1
    for index in range(len(stations)):
        _clear(stations[index], index == 0 or index == last)
    for index in range(len(stations)):
        own = stations[index]
        weight = _TIGHT_WEIGHT if abs(own.curvature) > 0.9 * most else 1.0
        change = weight * (min(max(own.curvature, -most), most) - own.curvature)
        # Beyond an end, the line is its own mirror image.
        side = (1.0 if 0 < index < last else 2.0) / step**2
        middle = own.curvature**2 - 2 / step**2
        own.bands[0] += weight * middle**2
        own.move += middle * change
        for beside in (index - 1, index + 1):
            if 0 <= beside <= last:
                stations[beside].bands[0] += weight * side**2
                stations[beside].move += side * change
                stations[min(beside, index)].bands[1] += weight * middle * side
        if 0 < index < last:
            stations[index - 1].bands[2] += weight * side**2


@helper
def _solve(stations: Table) -> float:
    """By Gaussian elimination within the bands. Returns the longest move."""
    count, longest = len(stations), 1e-9
    for index in range(count):
        own = stations[index]
        for down in range(1, min(3, count - index)):
            below, factor = stations[index + down], own.bands[down] / own.bands[0]
            below.move -= factor * own.move
            for band in range(down, 3):
                below.bands[band - down] -= factor * own.bands[band]
    for index in range(count - 1, -1, -1):
        own = stations[index]
        for down in range(1, min(3, count - index)):
            own.move -= own.bands[down] * stations[index + down].move
        own.move /= own.bands[0]
        longest = max(longest, abs(own.move))
    stations[0].move = stations[count - 1].move = 0.0
    return longest


@helper
def _write_line(stations: Table, share: float, line: Floats) -> None:
    """With this share of each station's move."""
    for index in range(len(stations)):
        own = stations[index]
        point = own.point + own.left * own.move * share
        line[index, 0], line[index, 1], line[index, 2] = point.real, point.imag, own.z


@kernel(_MATRIX, _MATRIX, _MATRIX, (0.0, 0.0), _STATION, _MATRIX)
def _ease(
    line: Floats,
    centre: Floats,
    directions: Floats,
    limits: tuple[float, float],
    stations: Table,
    best: Floats,
) -> float:
    (wanted_radius, farthest), widest, stalled = limits, 0.0, 0
    for _ in range(_ROUNDS):
        step = _space_evenly(line, stations)
        radius = _measure_bends(stations, directions, step)
        is_near = _measure_offsets(stations, centre) < 1.15 * farthest
        stalled = 0 if radius > _PROGRESS * widest else stalled + 1
        if radius > widest and (is_near or widest == 0):
            widest = radius
            _write_line(stations, 0.0, best)
        if widest >= wanted_radius or stalled == _PATIENCE:
            break
        for index in range(len(stations)):
            stations[index].pull *= min(max(stations[index].off / farthest, 1.0), 1.3) ** 8
        _write_equations(stations, step, 0.9 / wanted_radius)
        _write_line(stations, min(1.0, _LONGEST_MOVE / _solve(stations)), line)
    return widest


def eased(
    line: Floats, centre: Floats, directions: Floats, wanted_radius: float, farthest: float
) -> tuple[Floats, float]:
    """The line with the same ends and `directions` there, and the radius of its worst bend."""
    stations, best = np.zeros(len(line), _STATION), line.copy()
    stations["pull"] = _PULL
    given = line.copy(), np.ascontiguousarray(centre), directions
    return best, _ease(*given, (wanted_radius, farthest), stations, best)
