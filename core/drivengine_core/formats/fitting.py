"""Chooses the few points of a densely sampled curve that a road document needs to redraw it."""

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import Waypoint

_TOLERANCE = 0.005  # m
_HEADING_LEVER = 1.0  # m: turns an error of direction into one of position


def fit(points: Floats, tangents: Floats, channels: Floats) -> list[int]:
    """The samples to keep, so that cubics match the points and straight lines the channels.

    `channels` has one row for each sample, in metres.
    """
    along = curves.distances_along(points)
    kept, pending = [0], [len(points) - 1]
    while pending:
        first, last = kept[-1], pending[-1]
        part = slice(first, last + 1)
        if last - first > 1 and (
            _error(along[part], points[part], tangents[part], channels[part]) > _TOLERANCE
        ):
            pending.append((first + last) // 2)
        else:
            kept.append(pending.pop())
    return kept


def _error(along: Floats, points: Floats, tangents: Floats, channels: Floats) -> float:
    share = (along - along[0]) / max(along[-1] - along[0], 1e-12)
    drawn, drawn_tangents = curves.cubic(
        points[0], tangents[0], points[-1], tangents[-1], 2 * len(points)
    )
    drawn_along = curves.distances_along(drawn)
    columns = np.column_stack([drawn, drawn_tangents * _HEADING_LEVER]).T
    found = np.column_stack([np.interp(share * drawn_along[-1], drawn_along, c) for c in columns])
    wanted = np.column_stack([points, tangents * _HEADING_LEVER])
    straight = channels[0] + share[:, None] * (channels[-1] - channels[0])
    return float(max(np.abs(found - wanted).max(), np.abs(straight - channels).max(initial=0.0)))


def waypoints_through(points: Floats) -> tuple[Waypoint, ...] | None:
    """A curve through dense points, or None if they span next to nothing."""
    points = points[np.diff(curves.distances_along(points), prepend=-1.0) > 0.02]
    if len(points) < 3:
        return None
    along = curves.distances_along(points)
    tangents = curves.plan_unit(np.gradient(points, along, axis=0, edge_order=2))
    return tuple(
        Waypoint(rounded(points[index], 4), rounded(tangents[index], 6))
        for index in fit(points, tangents, np.zeros((len(points), 0)))
    )


def rounded(vector: Floats, digits: int) -> tuple[float, float, float]:
    """Without the digits that would only make the document longer."""
    return curves.triple(vector.round(digits))
