"""The curve through a chain of points and directions: one cubic from each point to the next."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine_core.records import Floats
from drivengine_core.roads.document import Curve, Node, Waypoint

Chain = Sequence[Node | Waypoint]
Pose = tuple[Floats, Floats]  # a point and a plan-unit direction

_GENTLE_RADIUS = 150.0  # m


def triple(vector: Floats) -> tuple[float, float, float]:
    x, y, z = vector.tolist()
    return x, y, z


def plan_length(vectors: Floats) -> Floats:
    lengths: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def plan_unit(vectors: Floats) -> Floats:
    """Scaled to length 1 seen from above, which makes the third component a grade."""
    return vectors / np.maximum(plan_length(vectors), 1e-12)[..., None]


def distances_along(points: Floats) -> Floats:
    along = np.zeros(len(points))
    plan_length(points[1:] - points[:-1]).cumsum(out=along[1:])
    return along


def leftward(tangents: Floats) -> Floats:
    """The level unit vectors to the left of plan-unit tangents."""
    return tangents[..., [1, 0, 2]] * (-1.0, 1.0, 0.0)


def turn_angle(before: Floats | Sequence[float], after: Floats | Sequence[float]) -> float:
    """From one direction to another, in radians, positive to the left."""
    cross = before[0] * after[1] - before[1] * after[0]
    return math.atan2(cross, before[0] * after[0] + before[1] * after[1])


def flat(vectors: Floats) -> NDArray[np.complex128]:
    """Seen from above, as complex numbers."""
    return vectors[..., 0] + 1j * vectors[..., 1]


def directions(chain: Chain) -> Floats:
    """The plan-unit direction at each point: its own, or a circle's through its neighbours."""
    if all(link.direction for link in chain):
        return plan_unit(np.array([link.direction for link in chain]))
    steps = np.diff([link.point for link in chain], axis=0)
    chords, lengths = plan_unit(steps), plan_length(steps)[:, None]
    inner = plan_unit(chords[:-1] * lengths[1:] + chords[1:] * lengths[:-1])
    found = np.concatenate([chords[:1], inner, chords[-1:]])
    for index, link in enumerate(chain):
        if link.direction is not None:
            found[index] = plan_unit(np.array(link.direction))
    return found


def cubic(
    start: Floats, start_direction: Floats, end: Floats, end_direction: Floats, count: int
) -> tuple[Floats, Floats]:
    """`count` points and plan-unit tangents of a cubic, as near to a circular arc as can be."""
    chord = end - start
    bend = abs(turn_angle(start_direction, chord)) + abs(turn_angle(chord, end_direction))
    reach = (
        float(plan_length(chord)) / np.cos(bend / 4) ** 2 if bend < 4 else 4 * plan_length(chord)
    )
    first, last = start_direction * reach, end_direction * reach
    square, cube = 3 * chord - 2 * first - last, first + last - 2 * chord
    t = np.linspace(0.0, 1.0, count)[:, None]
    points = start + t * (first + t * (square + t * cube))
    return points, plan_unit(first + t * (2 * square + 3 * t * cube))


class Samples(NamedTuple):
    """Points along a chain, among which are its links."""

    points: Floats
    tangents: Floats  # plan-unit
    firsts: NDArray[np.int64]  # the row of each link
    spans: NDArray[np.int64]  # for each row, the span that it begins or lies in


def sampled(chain: Chain, step: float, gentle_step: float | None = None) -> Samples:
    """Points at most about `step` apart, and at least one between successive links.

    Spans that hardly bend take `gentle_step`.
    """
    links = np.array([link.point for link in chain])
    chords = links[1:] - links[:-1]
    lengths = plan_length(chords)
    leaving, arriving = _span_directions(chain, chords)
    turns = (np.angle(flat(it) * flat(chords).conj()) for it in (leaving, arriving))
    bend = np.abs(next(turns)) + np.abs(next(turns))
    reach = (lengths * np.where(bend < 4, np.cos(bend.clip(max=4) / 4) ** -2, 4.0))[:, None]
    first, last = leaving * reach, arriving * reach
    climb = np.abs(first[:, 2] - chords[:, 2]) + np.abs(last[:, 2] - chords[:, 2])
    is_gentle = (bend + climb / lengths) * _GENTLE_RADIUS < lengths
    counts = 2 + (lengths / np.where(is_gentle, gentle_step or step, step)).astype(np.int64)
    firsts = np.concatenate([[0], counts.cumsum()])
    spans = np.append(np.arange(len(counts)).repeat(counts), len(counts) - 1)
    t = ((np.arange(len(spans)) - firsts[spans]) / counts[spans])[:, None]
    terms = np.array([links[:-1], first, 3 * chords - 2 * first - last, first + last - 2 * chords])
    start, linear, square, cube = terms.take(spans, axis=1)
    points = start + t * (linear + t * (square + t * cube))
    tangents = plan_unit(linear + t * (2 * square + 3 * t * cube))
    # Exactly, so that a road's end is the same to the last bit however the rest of it changes.
    points[-1], tangents[0], tangents[-1] = links[-1], leaving[0], arriving[-1]
    return Samples(points, tangents, firsts, spans)


def _span_directions(chain: Chain, chords: Floats) -> tuple[Floats, Floats]:
    """With which each span leaves its first link and arrives at its last."""
    corners = np.array([_is_corner(link) for link in chain])[:, None]
    straight = plan_unit(chords)
    if corners.all():
        return straight, straight
    found = directions(chain)
    return np.where(corners[:-1], straight, found[:-1]), np.where(corners[1:], straight, found[1:])


def _is_corner(link: Node | Waypoint) -> bool:
    return isinstance(link, Waypoint) and link.corner


def has_corners(chain: Chain) -> bool:
    return any(map(_is_corner, chain))


def at_distances(points: Floats, along: Floats, wanted: Floats) -> Floats:
    """Points of a polyline, given how far along it each of its own lies."""
    return np.array([np.interp(wanted, along, axis) for axis in points.T]).T


def without_repeats(points: Floats) -> Floats:
    """Less the points that lie within a centimetre of the one before."""
    return points.compress(np.append(True, plan_length(points[1:] - points[:-1]) > 0.01), axis=0)


def part_of(points: Floats, start: float, end: float) -> Floats:
    """A polyline between two distances along it."""
    along = distances_along(points)
    inner = along[(along > start + 0.02) & (along < end - 0.02)]
    return at_distances(points, along, np.array([start, *inner, end]))


def polyline(points: Floats) -> Curve:
    return tuple(Waypoint((x, y, z), corner=True) for x, y, z in points.round(3).tolist())


def stitched(pieces: Sequence[Floats]) -> Floats:
    """Join pieces of which each begins with the last row of the one before."""
    return np.concatenate([pieces[0], *(piece[1:] for piece in pieces[1:])])


def trace(chain: Chain, step: float) -> Floats:
    """A polyline along a chain. One of corners alone needs no points between them."""
    if all(map(_is_corner, chain)):
        return np.array([link.point for link in chain])
    return sampled(chain, step).points


def densified(points: Floats, step: float) -> Floats:
    """With points added, so that there are at least three and none are over `step` apart."""
    along = distances_along(points)
    added = np.arange(1, count := 2 + int(along[-1] / step)) * (along[-1] / count)
    return at_distances(points, along, np.sort(np.concatenate([along, added])))
