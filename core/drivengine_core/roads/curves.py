"""The curve through a chain of points and directions: one cubic from each point to the next."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.roads.document import Node, Waypoint

Chain = Sequence[Node | Waypoint]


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
    return np.concatenate([[0.0], np.cumsum(plan_length(np.diff(points, axis=0)))])


def leftward(tangents: Floats) -> Floats:
    """The level unit vectors to the left of plan-unit tangents."""
    return tangents[..., [1, 0, 2]] * (-1.0, 1.0, 0.0)


def turn_angle(before: Floats, after: Floats) -> float:
    """From one direction to another, in radians, positive to the left."""
    cross = before[0] * after[1] - before[1] * after[0]
    return float(np.arctan2(cross, before[0] * after[0] + before[1] * after[1]))


def directions(chain: Chain) -> Floats:
    """The plan-unit direction at each point: its own, or a circle's through its neighbours."""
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


def spans(chain: Chain, step: float) -> list[tuple[Floats, Floats]]:
    """Points and tangents about `step` apart from each link to the next, both ends included."""
    links = zip(np.array([link.point for link in chain]), directions(chain), strict=True)
    return [
        cubic(a, a_direction, b, b_direction, 3 + int(plan_length(b - a) / step))
        for (a, a_direction), (b, b_direction) in pairwise(links)
    ]


def stitched(pieces: Sequence[Floats]) -> Floats:
    """Join pieces of which each begins with the last row of the one before."""
    return np.concatenate([pieces[0], *(piece[1:] for piece in pieces[1:])])


def trace(chain: Chain, step: float) -> Floats:
    return stitched([points for points, _ in spans(chain, step)])
