"""Points on a lane, and where a point lies relative to one."""

import math

import numpy as np

from drivengine_core.records import Floats, Row, Table
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

EXIT_SETBACK = 4.0  # m from a junction, for a lane that leaves the map there
KERB_HEIGHT = 0.15  # m from the asphalt to the top of a pavement
SAME_DECK = 2.5  # m of height within which two things can meet


@helper
def wrapped(angle: float) -> float:
    if abs(angle) < 3.0:  # nearly always, and the rest is slow
        return angle
    return angle - 2 * math.pi * math.floor(angle / (2 * math.pi) + 0.5)


@helper
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@helper
def last_segment(lane: Row) -> int:
    return int(lane.first_point + lane.point_count - 2)


@helper
def segment_at(points: Table, lane: Row, s: float) -> int:
    low, high = int(lane.first_point), last_segment(lane)
    while low < high:
        middle = (low + high + 1) // 2
        if points[middle].s <= s:
            low = middle
        else:
            high = middle - 1
    return low


@helper
def pose_at(point: Row, s: float) -> tuple[float, float, float, float]:
    """x, y, z and heading at `s`, on the segment that begins at `point`."""
    along = s - point.s
    return (
        point.x + along * point.cos,
        point.y + along * point.sin,
        point.z + along * point.grade,
        point.heading + along * point.curvature,
    )


@helper
def pose_on_lane(points: Table, lane: Row, s: float) -> tuple[float, float, float, float]:
    return pose_at(points[segment_at(points, lane, s)], s)


@helper
def relative_to(point: Row, x: float, y: float) -> tuple[float, float]:
    """`s` and the offset to the left, on the line through the segment that begins at `point`."""
    dx, dy = x - point.x, y - point.y
    return point.s + dx * point.cos + dy * point.sin, dy * point.cos - dx * point.sin


@helper
def nearest_segment(points: Table, lane: Row, x: float, y: float, z: float) -> tuple[int, float]:
    """The segment of a lane that is nearest to a point, and the distance to it in space."""
    best, least = int(lane.first_point), math.inf
    for index in range(lane.first_point, last_segment(lane) + 1):
        point = points[index]
        s, offset = relative_to(point, x, y)
        within = clamp(s, point.s, points[index + 1].s)
        height = z - point.z - (within - point.s) * point.grade
        squared = square(s - within) + square(offset) + square(height)
        if squared < least:
            best, least = index, squared
    return best, math.sqrt(least)


@helper
def place_on(points: Table, lane: Row, x: float, y: float, z: float) -> tuple[float, float]:
    """`s` and offset of a point, which may lie beyond either end of the lane."""
    return relative_to(points[nearest_segment(points, lane, x, y, z)[0]], x, y)


@helper
def half_extents(length: float, width: float, angle: float) -> tuple[float, float]:
    """How far a box reaches from its centre along and across a direction at `angle` to it."""
    cos, sin = abs(portable.cos(angle)), abs(portable.sin(angle))
    return (length * cos + width * sin) / 2, (length * sin + width * cos) / 2


@helper
def edge_of(lane: Row) -> float:
    """`s` on an exit at which a nose leaves the map."""
    return float(max(lane.usable_to, lane.length - EXIT_SETBACK))


def positions(points: Table) -> Floats:
    return np.column_stack([points["x"], points["y"], points["z"]])


@helper
def trailing(
    lead: tuple[float, float], axle: tuple[float, float], distance: float
) -> tuple[float, float, float, float]:
    """Where an axle is drawn to, so far behind a point that has moved; and its direction."""
    east, north = lead[0] - axle[0], lead[1] - axle[1]
    apart = max(portable.hypot(east, north), 1e-6)
    cos, sin = east / apart, north / apart
    return lead[0] - distance * cos, lead[1] - distance * sin, cos, sin
