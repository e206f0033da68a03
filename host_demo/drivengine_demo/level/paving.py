"""A part of the road surface, as something to ask where there is room and how high it lies."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine import Material
from drivengine_demo.arrays import Flags, Floats, runs
from drivengine_demo.geometry.boxes import Box

_SAME_LEVEL = 1.0  # m between heights that count as one road's
_LONGEST_PIECE = 6.0  # m of rim
_SEAM = 0.3  # m: a narrower gap between two surfaces has no rim
_WELD = 0.01  # m within which corners are one


class Paving:
    """Upright triangles, such as kerbs, are no part of it."""

    def __init__(self, surface: NDArray[Any]) -> None:
        corners = surface["corners"]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        lies = normals[:, 2] > np.maximum(np.hypot(normals[:, 0], normals[:, 1]), 1e-9)
        self._corners, self._grades = corners[lies], -normals[lies, :2] / normals[lies, 2:]
        self._is_asphalt = surface["material"][lies] == Material.ASPHALT
        self.plans = shapely.STRtree(np.asarray(shapely.polygons(self._corners[..., :2])))

    def heights_at(self, points: Floats, *, only_asphalt: bool = False) -> Floats:
        """Of the top surface at about the level of each of (..., 3) points, or NaN."""
        flat = points.reshape(-1, 3)
        rows, heights = self._near(flat, _WELD, only_asphalt)
        is_level = np.abs(heights - flat[rows, 2]) < _SAME_LEVEL
        tops = np.full(len(flat), np.nan)
        np.fmax.at(tops, rows[is_level], heights[is_level])
        return tops.reshape(points.shape[:-1])

    def is_clear(
        self,
        points: Floats,
        radius: float,
        between: tuple[float, float] = (-np.inf, np.inf),
        *,
        only_asphalt: bool = False,
    ) -> Flags:
        """Whether there is no surface within `radius`, `between` two heights over each point."""
        flat = points.reshape(-1, 3)
        rows, heights = self._near(flat, radius, only_asphalt)
        rises = heights - flat[rows, 2]
        is_clear = np.ones(len(flat), bool)
        is_clear[rows[(rises > between[0]) & (rises < between[1])]] = False
        return is_clear.reshape(points.shape[:-1])

    def rim(self, box: Box) -> tuple[Floats, Flags]:
        """(n, 2, 3) pieces of outline, with the surface to their left, and if that is asphalt."""
        sides = np.stack([self._corners, np.roll(self._corners, -1, axis=1)], 2).reshape(-1, 2, 3)
        x, y, z = np.round(sides.sum(axis=1) / _WELD).astype(np.int64).T
        keys = (x * 1_000_000_007 + y) * 1_000_003 + z  # it may wrap round, as a hash does
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        unshared = first[counts == 1]
        lengths = np.linalg.norm(sides[unshared, 1, :2] - sides[unshared, 0, :2], axis=1)
        counts = np.ceil((lengths - _WELD) / _LONGEST_PIECE).astype(int)
        side, number = runs(counts)
        shares = (number[:, None] + (0, 1)) / counts[side, None]
        starts, ends = sides[unshared[side]].swapaxes(0, 1)
        pieces = starts[:, None] + shares[..., None] * (ends - starts)[:, None]
        is_own = box.holds(pieces.mean(axis=1))
        pieces, side = pieces[is_own], side[is_own]
        is_outer = np.isnan(self.heights_at(pieces.mean(axis=1) + _SEAM * outwards(pieces)))
        return pieces[is_outer], self._is_asphalt[unshared[side] // 3][is_outer]

    def _near(self, points: Floats, radius: float, only_asphalt: bool) -> tuple[Any, Floats]:
        """For each point and triangle near it: the point's row, and the plane's height there."""
        plans = np.asarray(shapely.points(points[:, :2]))
        rows, triangles = self.plans.query(plans, "dwithin", radius)
        if only_asphalt:
            rows, triangles = (it[self._is_asphalt[triangles]] for it in (rows, triangles))
        origins = self._corners[triangles, 0]
        rises = ((points[rows, :2] - origins[:, :2]) * self._grades[triangles]).sum(axis=1)
        return rows, origins[:, 2] + rises


def outwards(pieces: Floats) -> Floats:
    """Level, with a length of 1, and to the right of each of (n, 2, 3) pieces."""
    ways = np.cross(pieces[:, 1] - pieces[:, 0], (0.0, 0.0, 1.0))
    return np.asarray(ways / np.linalg.norm(ways, axis=1, keepdims=True))
