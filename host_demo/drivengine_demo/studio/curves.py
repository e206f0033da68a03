"""The course of a road, closely enough to point at it and to see what it crosses.

The bridge gives a road's shape only once it is baked, and a sketch or a drag needs it sooner. So
`smooth` follows the rule of the engine's spines, and a test holds it to the bake.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from drivengine.roads import CrossSection, Road
from drivengine_demo.arrays import Floats

Point = tuple[float, float, float]

SAME_NODE = 12.0  # m within which a road is held by a node that it has, and not by a new one
_STEP = 4.0  # m
_MOST_STEPS = 32  # from one point to the next


def triple(values: ArrayLike) -> Point:
    x, y, z = np.asarray(values, float).tolist()
    return x, y, z


def plan_unit(vectors: Floats) -> Floats:
    """Scaled to length 1 seen from above."""
    return np.asarray(vectors / np.maximum(np.hypot(vectors[..., :1], vectors[..., 1:2]), 1e-9))


def leftward(line: Floats) -> Floats:
    """The level unit vector to the left of each point of a line."""
    return np.asarray(plan_unit(np.gradient(line, axis=0))[:, [1, 0, 2]] * (-1.0, 1.0, 0.0))


def smooth(points: Floats, directions: Sequence[Point | None] = ()) -> tuple[Floats, Floats]:
    """A line through points, as a road's spine takes them, and how many points each row is past."""
    chords = np.diff(points, axis=0)
    lengths, ahead = np.hypot(chords[:, :1], chords[:, 1:2]), plan_unit(chords)
    ways = np.vstack([ahead[0], ahead[:-1] * lengths[1:] + ahead[1:] * lengths[:-1], ahead[-1]])
    for index, direction in enumerate(directions):
        if direction is not None:
            ways[index] = direction
    ways = plan_unit(ways)
    bend = sum(
        np.arccos((it * ahead)[:, :2].sum(axis=1).clip(-1, 1)) for it in (ways[1:], ways[:-1])
    )
    reach = lengths / np.cos(np.minimum(bend, 4.0) / 4)[:, None] ** 2  # as near to an arc as can be
    first, last = ways[:-1] * reach, ways[1:] * reach
    counts = np.minimum(1 + lengths[:, 0] // _STEP, _MOST_STEPS).astype(int)
    knots = np.append(0, counts.cumsum())
    places = np.interp(np.arange(knots[-1] + 1), knots, np.arange(len(knots)))
    spans = np.minimum(places.astype(int), len(chords) - 1)
    terms = np.array([points[:-1], first, 3 * chords - 2 * first - last, first + last - 2 * chords])
    t, (start, linear, square, cube) = (places - spans)[:, None], terms[:, spans]
    return start + t * (linear + t * (square + t * cube)), places


def spine_of(road: Road) -> Floats:
    nodes = road.nodes
    return smooth(np.array([it.point for it in nodes]), [it.direction for it in nodes])[0]


def middle_line(road: Road) -> tuple[Floats, float]:
    """The line half-way between a road's edges, and half of its greatest width."""
    nodes = road.nodes
    spine, places = smooth(np.array([it.point for it in nodes]), [it.direction for it in nodes])
    left, right = np.array([_edges(it.section) for it in nodes]).T
    shifts = np.interp(places, np.arange(len(nodes)), (left + right) / 2)
    return spine + shifts[:, None] * leftward(spine), float((left - right).max() / 2)


def _edges(section: CrossSection) -> tuple[float, float]:
    """In m to the left of the spine."""
    left, right = (sum(slot.width for slot in side) for side in (section.left, section.right))
    return section.offset + left, section.offset - right
