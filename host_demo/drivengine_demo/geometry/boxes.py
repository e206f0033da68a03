"""Finds the rows of a large table that lie in a part of the map."""

from typing import NamedTuple

import numpy as np
import shapely

from drivengine_demo.arrays import Flags, Floats, Indices

_GROUP = 64  # rows


class Box(NamedTuple):
    """A part of the map, in m."""

    west: float
    south: float
    east: float
    north: float

    @property
    def plan(self) -> shapely.Polygon:
        return shapely.box(*self)

    def grown(self, margin: float) -> "Box":
        return Box(self.west - margin, self.south - margin, self.east + margin, self.north + margin)

    def holds(self, points: Floats) -> Flags:
        """A point on the line between two boxes is in just one of them."""
        x, y = points[..., 0], points[..., 1]
        return np.asarray((x >= self.west) & (x < self.east) & (y >= self.south) & (y < self.north))


class BoxIndex:
    """Rows that follow one another have to lie together, mostly. It then needs no sorting."""

    def __init__(self, lows: Floats, highs: Floats) -> None:
        self._rows = np.column_stack([lows[:, :2], -highs[:, :2]])
        self._groups = np.minimum.reduceat(self._rows, np.arange(0, len(lows), _GROUP))

    @classmethod
    def of_shapes(cls, shapes: Floats) -> "BoxIndex":
        """From (n, corners, 2 or 3) points."""
        corners = shapes[..., :2].swapaxes(0, 1)
        return cls(np.minimum.reduce([*corners]), np.maximum.reduce([*corners]))

    def meeting(self, box: Box) -> Indices:
        limits = box.east, box.north, -box.west, -box.south
        groups = np.flatnonzero((self._groups <= limits).all(axis=1))
        rows = (_GROUP * groups[:, None] + np.arange(_GROUP)).ravel()
        rows = rows[rows < len(self._rows)]
        return rows[(self._rows[rows] <= limits).all(axis=1)]
