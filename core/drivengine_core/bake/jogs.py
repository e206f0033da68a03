"""Takes the jogs out of a centre line: where it steps sideways or doubles back, and then runs on.

No smoother can do that. It would keep the jog's length, as points that bunch up or run backwards.
"""

import cmath
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.roads import curves

_STEP = 0.5  # m between the points that a step is spread over
_HARMLESS = 0.08  # m: a step that a smoother takes in its stride
_SHARP = 0.7  # radians, at the corners where a jog begins and ends
_RUNS_ON_WITHIN = 0.6  # radians between the line before a jog and after it
_CHORD = 1.5  # m over which those directions are taken
_LONGEST = 25.0  # m along a jog
_WIDEST = 4.0  # m sideways: a lane


def joined_up(parts: Sequence[Floats], speed: float, least_step: float) -> Floats:
    """One line from several, with each step between them spread over about a second."""
    parts = [part for part in parts if len(part)]
    steps = [after[0] - before[-1] for before, after in pairwise(parts)]
    if not steps or curves.plan_length(np.array(steps)).max() < least_step:
        return np.concatenate(parts)
    parts = [curves.densified(part, _STEP) if len(part) > 1 else part for part in parts]
    points = np.concatenate(parts)
    gaps = curves.plan_length(np.diff(points, axis=0))
    seams = np.cumsum([len(part) for part in parts[:-1]])
    gaps[seams - 1] = 0.0
    along = np.append(0.0, gaps.cumsum())
    for seam, step in zip(seams, steps, strict=True):
        if (size := float(curves.plan_length(step))) >= least_step:
            reach = max(0.35 * speed, 4.0) * np.sqrt(max(size, 0.3))
            first, last = max(along[seam] - reach, 0.0), min(along[seam] + reach, along[-1])
            share = ((along - first) / max(last - first, 1e-6)).clip(0.0, 1.0)
            points += np.outer(
                share * share * (3 - 2 * share) - (np.arange(len(along)) >= seam), step
            )
    return points


def without_jogs(centre: Floats, start: Floats, end: Floats, speed: float) -> Floats:
    """`start` and `end` are the directions in which cars come to the line and leave it."""
    chords = np.diff(curves.flat(centre))
    lengths = abs(chords)
    counts = lengths > _HARMLESS
    chords = np.concatenate([[complex(*start[:2])], chords[counts], [complex(*end[:2])]])
    is_sharp = abs(np.angle(chords[1:] * chords[:-1].conj())) > _SHARP
    if np.count_nonzero(is_sharp) < 2:
        return centre
    line = np.concatenate([centre[:1] - start * _CHORD, centre, centre[-1:] + end * _CHORD])
    along = curves.distances_along(line) - _CHORD
    corners = np.append(0.0, lengths.cumsum()[counts])[is_sharp]
    length, cuts = float(along[-2]), [0.0]
    for first, last in _jogs(line, along, corners):
        cuts += [max(first, cuts[-1]), min(max(last, cuts[-1]), length)]
    kept = np.reshape([*cuts, length], (-1, 2))
    if len(kept) == 1 or np.diff(kept).sum() < curves.plan_length(centre[-1] - centre[0]) / 2:
        return centre
    return joined_up([curves.part_of(centre, *it) for it in kept], speed, 0.0)


def _jogs(line: Floats, along: Floats, corners: Floats) -> Iterator[tuple[float, float]]:
    """The distances between which each lies, with half of what it runs over twice on each side."""
    before, at, after = (
        curves.flat(curves.at_distances(line, along, corners + it)).tolist()
        for it in (-_CHORD, 0.0, _CHORD)
    )
    first = 0
    while first < len(corners):
        arriving, last = cmath.rect(1.0, cmath.phase(at[first] - before[first])), first
        for other in range(first + 1, np.searchsorted(corners, corners[first] + _LONGEST)):
            step, leaving = (
                (at[other] - at[first]) / arriving,
                (after[other] - at[other]) / arriving,
            )
            is_abrupt = step.real < abs(step.imag) < _WIDEST
            if is_abrupt and abs(cmath.phase(leaving)) < _RUNS_ON_WITHIN:
                overlap, last = max(-step.real, 0.0) / 2, other
                yield corners[first] - overlap, corners[last] + overlap
                break
        first = last + 1
