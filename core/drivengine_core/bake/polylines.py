"""From densely sampled curves to the few points that a lane keeps."""

import numpy as np
from numpy.typing import NDArray

from drivengine_core.jit import kernel
from drivengine_core.lanes.layouts import POINT
from drivengine_core.records import Floats, Table
from drivengine_core.roads.curves import distances_along, plan_unit

TOLERANCE = 0.004  # m in each coordinate, which with the sampling keeps a lane within 1 cm
_HEADING_LEVER = 1.0  # m: turns an error of heading into one of position
_HEADING_WINDOW = 2.0  # m
_RADIUS_WINDOW = 3.0  # m: a car cannot follow, and so does not feel, anything shorter


@kernel(np.zeros(0), np.zeros((0, 0)), float, np.zeros(0, bool))
def _mark_kept(along: Floats, channels: Floats, tolerance: float, kept: NDArray[np.bool]) -> None:
    """Douglas-Peucker over any number of channels, with the marks as its stack."""
    first, last = 0, len(along) - 1
    kept[first] = kept[last] = True
    while first < len(along) - 1:
        worst, most = first, tolerance
        for row in range(first + 1, last):
            share = (along[row] - along[first]) / (along[last] - along[first])
            for column in range(channels.shape[1]):
                low, high = channels[first, column], channels[last, column]
                error = abs(low + share * (high - low) - channels[row, column])
                if error > most:
                    worst, most = row, error
        if worst > first:
            kept[worst], last = True, worst
        else:
            first, last = last, last + 1
            while last < len(along) and not kept[last]:
                last += 1


def needed(along: Floats, channels: Floats, tolerance: float) -> NDArray[np.bool]:
    """The rows between which straight lines stay within `tolerance` of every channel."""
    kept = np.zeros(len(along), bool)
    _mark_kept(np.ascontiguousarray(along), np.ascontiguousarray(channels), tolerance, kept)
    return kept


def lane_points(centre: Floats, widths: Floats) -> Table:
    """The points of a lane, from at least three samples in driving order."""
    distinct = np.diff(distances_along(centre), prepend=-1.0) > 1e-6
    if distinct.sum() < 3:  # a curve folded into a point still needs a direction
        centre = centre[0] + np.outer(np.arange(3), (1e-3, 0.0, 0.0))
        return lane_points(centre, np.full(3, widths[0]))
    centre, widths = centre[distinct], widths[distinct]
    along = distances_along(centre)
    headings = _headings(along, centre)
    kept = needed(
        along, np.column_stack([centre, headings * _HEADING_LEVER, widths / 4]), TOLERANCE
    )
    points = np.zeros(kept.sum(), POINT)
    points["x"], points["y"], points["z"] = centre[kept].T
    points["s"], points["heading"] = distances_along(centre[kept]), headings[kept]
    points["width"] = widths[kept]
    segments = points[:-1]
    segments["cos"], segments["sin"], segments["grade"] = plan_unit(np.diff(centre[kept], axis=0)).T
    segments["curvature"] = np.diff(points["heading"]) / np.diff(points["s"]).clip(1e-9)
    return points


def _headings(along: Floats, centre: Floats) -> Floats:
    """Each from a chord about its point: exact on an arc, and blind to a small step in a map."""
    plan = centre[:, 0] - centre[0, 0] + 1j * (centre[:, 1] - centre[0, 1])
    reach = np.minimum(np.minimum(along, along[-1] - along), _HEADING_WINDOW / 2)
    tangents = np.interp(along + reach, along, plan) - np.interp(along - reach, along, plan)
    for end, near, far in ((0, 1, 2), (-1, -2, -3)):  # of the circle through three samples
        tangents[end] = (
            (plan[near] - plan[end]) * (plan[far] - plan[end]) / (plan[far] - plan[near])
        )
    tangents[-1] *= -1
    headings: Floats = np.unwrap(np.angle(tangents))
    return headings


def positions(points: Table) -> Floats:
    return np.column_stack([points["x"], points["y"], points["z"]])


def tightest_bend(points: Table) -> tuple[float, Floats]:
    """The smallest radius of a lane, and where it is."""
    s, heading = points["s"], points["heading"]
    reach = _RADIUS_WINDOW / 2
    middles = np.concatenate([s - reach, s + reach]).clip(
        0.0, s[-1]
    )  # a window's end on each point
    turned = np.abs(np.interp(middles + reach, s, heading) - np.interp(middles - reach, s, heading))
    place = np.array([np.interp(middles[turned.argmax()], s, points[axis]) for axis in "xyz"])
    return _RADIUS_WINDOW / max(float(turned.max()), 1e-6), place
