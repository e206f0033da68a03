"""Points against outlines, lines and boxes, as seen from above."""

import math

import numpy as np

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.layouts import BOUNDS
from drivengine_core.records import NO_FLAGS, Flags, Floats, Row, Table, layout
from drivengine_kernels import helper, kernel

CAPSULE = layout(start=("f8", 2), end=("f8", 2), radius="f8")  # all that is near a straight line

_PAIRS, _STORED_BOUNDS = np.zeros((0, 2)), np.frombuffer(b"", BOUNDS)


def are_inside(outline: Floats, points: Floats) -> Flags:
    """Both are (n, 2). A point on the outline is inside."""
    is_inside = ((points >= outline.min(axis=0)) & (points <= outline.max(axis=0))).all(axis=1)
    _unmark_outside(outline, points, is_inside)
    return np.asarray(is_inside)


@kernel(_PAIRS, _PAIRS, NO_FLAGS)
def _unmark_outside(outline: Floats, points: Floats, is_inside: Flags) -> None:
    for index in range(len(points)):
        is_inside[index] = is_inside[index] and _holds(outline, points[index, 0], points[index, 1])


@helper
def _holds(outline: Floats, x: float, y: float) -> bool:
    """By the number of sides that a ray to the east crosses."""
    is_odd = False
    for corner in range(len(outline)):
        x0, y0 = outline[corner - 1, 0] - x, outline[corner - 1, 1] - y
        x1, y1 = outline[corner, 0] - x, outline[corner, 1] - y
        turn = x0 * y1 - x1 * y0
        if turn == 0 and x0 * x1 + y0 * y1 <= 0:
            return True
        is_odd ^= (y0 > 0) != (y1 > 0) and (turn > 0) == (y1 > y0)
    return is_odd


def gaps_to(bounds: Table, capsules: Table) -> tuple[Floats, Floats]:
    """For each `BOUNDS` row: how far it is from the nearest `CAPSULE`'s line, and from any of
    their rims. The second is negative within one."""
    to_line, to_rim = np.full((2, len(bounds)), math.inf)
    _lower_gaps(bounds, capsules, to_line, to_rim)
    return to_line, to_rim


@kernel(_STORED_BOUNDS, CAPSULE, np.zeros(0), np.zeros(0))
def _lower_gaps(bounds: Table, capsules: Table, to_line: Floats, to_rim: Floats) -> None:
    for index in range(len(bounds)):
        box = bounds[index]
        for capsule in capsules:
            start, end = capsule.start, capsule.end
            least = _gap_to_point(box, start[0], start[1]) - abs(end[0] - start[0])
            if least - abs(end[1] - start[1]) < max(to_line[index], to_rim[index] + capsule.radius):
                gap = _gap_to_line(box, start[0], start[1], end[0] - start[0], end[1] - start[1])
                to_line[index] = min(to_line[index], gap)
                to_rim[index] = min(to_rim[index], gap - capsule.radius)


@helper
def _gap_to_point(box: Row, x: float, y: float) -> float:
    east, north = clamp(x, box.low[0], box.high[0]) - x, clamp(y, box.low[1], box.high[1]) - y
    return math.sqrt(east * east + north * north)


@helper
def _gap_to_line(box: Row, x: float, y: float, east: float, north: float) -> float:
    """Unless the two cross, they are nearest at an end of the line or at a corner of the box."""
    gap = min(_gap_to_point(box, x, y), _gap_to_point(box, x + east, y + north))
    square, on_the_left = max(east * east + north * north, 1e-30), 0
    for corner_x in (box.low[0] - x, box.high[0] - x):
        for corner_y in (box.low[1] - y, box.high[1] - y):
            share = clamp((corner_x * east + corner_y * north) / square, 0.0, 1.0)
            gap = min(gap, _gap_to_point(box, x + share * east, y + share * north))
            on_the_left += east * corner_y > north * corner_x
    overlaps = min(x, x + east) <= box.high[0] and max(x, x + east) >= box.low[0]
    overlaps &= min(y, y + north) <= box.high[1] and max(y, y + north) >= box.low[1]
    return 0.0 if overlaps and 0 < on_the_left < 4 else gap
