"""Land that follows the roads: just under the lowest one at each place, and smooth between them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from drivengine import Material
from drivengine_demo.arrays import Floats, Indices
from drivengine_demo.land.ceilings import ceilings
from drivengine_demo.land.relief import cut_back, filled
from drivengine_demo.land.triangulation import TILE, triangulate

ROUGHNESS = 0.2  # m by which the triangles may differ from `heights_at`, away from roads
_ROUGHNESS_AT_ROADS = 0.025  # m, which has to be less than the depth
_DEPTH = 0.04  # m under a road
_KERB = 0.15  # m by which pavements and medians stand above the land beside them
_VERGE = 2.0  # m beside a road in which the land stays as low, for the overhang of a turning bus
_STEEPEST = 0.5  # rise over run, along each axis
_FINEST_CELL = 2.0  # m
_MOST_CELLS = 4e6  # about: larger maps get larger cells
_BORDER = 60.0  # m of shaped land beyond the roads, at least
_APRON = 1000.0  # m for which the land runs on from there


class Terrain:
    """Its `triangles` are (n, 3, 3) corners, anticlockwise from above. It keeps the `surface`."""

    def __init__(self, surface: NDArray[Any]) -> None:
        self.surface = surface
        surface = surface[surface["material"] != Material.KERB]
        roads = surface["corners"].copy()
        roads[surface["material"] != Material.ASPHALT, :, 2] -= _KERB
        plan = roads.reshape(-1, 3)[:, :2] if len(roads) else np.zeros((1, 2))
        low, high = plan.min(axis=0) - _BORDER, plan.max(axis=0) + _BORDER
        size = high - low
        fitting = np.sqrt(size.prod() / _MOST_CELLS), size.max() * TILE / _MOST_CELLS
        self._cell = float(max(_FINEST_CELL, *fitting))
        self._cells: Indices = TILE * np.ceil(size / self._cell / TILE).astype(np.int64)
        self._origin = np.append((low + high - self._cells * self._cell) / 2, 0.0)
        columns, rows = self._cells + 1
        highest = ceilings(roads - self._origin, (columns, rows), self._cell, _VERGE) - _DEPTH
        is_by_road = np.isfinite(highest)
        if not is_by_road.any():
            highest[:] = -_DEPTH
        self._heights = cut_back(filled(highest), _STEEPEST * self._cell)
        corners = triangulate(self._heights, is_by_road, _ROUGHNESS_AT_ROADS, ROUGHNESS)
        self.triangles = np.concatenate([self._points(corners), self._apron(corners)])

    def heights_at(self, points: Floats) -> Floats:
        """The height of the land under or over each of (..., 2 or 3) points."""
        places = ((points[..., :2] - self._origin[:2]) / self._cell).reshape(-1, 2)
        heights = map_coordinates(self._heights, places.T, order=1, mode="nearest")
        return np.asarray(heights, float).reshape(points.shape[:-1])

    def _points(self, indices: Indices) -> Floats:
        heights = self._heights[indices[..., 0], indices[..., 1]]
        return np.asarray(np.dstack([indices * self._cell, heights]) + self._origin)

    def _apron(self, corners: Indices) -> Floats:
        """Each side on the rim of the grid, drawn outwards at its own height."""
        outwards = (corners == self._cells).astype(np.int8) - (corners == 0)
        following = np.roll(outwards, -1, axis=1)
        triangle, first = np.nonzero(((outwards == following) & (outwards != 0)).any(axis=2))
        ends = triangle[:, None], (first[:, None] + np.arange(2)) % 3
        inner = self._points(corners[ends])
        outer = inner.copy()
        outer[..., :2] += _APRON * outwards[ends]
        quads = np.concatenate([inner, outer], axis=1)
        return quads[:, [(1, 0, 2), (1, 2, 3)]].reshape(-1, 3, 3)
