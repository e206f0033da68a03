"""Finds the rows of a large table that lie in a part of the map."""

from functools import reduce
from typing import NamedTuple

import numpy as np
import shapely

from drivengine_demo.arrays import Flags, Floats, Indices

_GROUP = 64  # rows
_CELL, _CELLS_IN_A_COLUMN = 100.0, 1e7  # m, and more than any map has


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
    """Groups of rows that lie together, each with the box round them all."""

    def __init__(self, lows: Floats, highs: Floats) -> None:
        column, row = (lows[:, :2] // _CELL).T
        self._order = np.argsort(column * _CELLS_IN_A_COLUMN + row)
        self._bounds = np.array([*lows.T[:2], *-highs.T[:2]]).take(self._order, axis=1)
        self._groups = np.minimum.reduceat(self._bounds, np.arange(0, len(lows), _GROUP), axis=1)

    @classmethod
    def of_shapes(cls, shapes: Floats) -> "BoxIndex":
        """From (n, corners, 2 or 3) points."""
        corners = shapes[..., :2].swapaxes(0, 1)
        return cls(reduce(np.minimum, corners), reduce(np.maximum, corners))

    def meeting(self, box: Box) -> Indices:
        """In rising order."""
        limits = np.array([[box.east], [box.north], [-box.west], [-box.south]])
        groups = np.flatnonzero((self._groups <= limits).all(axis=0))
        rows = (_GROUP * groups[:, None] + np.arange(_GROUP)).ravel()
        rows = rows[rows < len(self._order)]
        return np.sort(self._order[rows[(self._bounds.take(rows, axis=1) <= limits).all(axis=0)]])
