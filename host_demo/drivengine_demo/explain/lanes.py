"""The lanes of a network, as curves that are measured and cut in bulk."""

import numpy as np
from numpy.typing import ArrayLike

from drivengine import Network
from drivengine_demo.arrays import Floats, Rows, runs
from drivengine_demo.explain.shapes import bands

_TANGENT_REACH = 0.4  # m either way
_PIECE = 1.0  # m: the longest straight piece of a stretch


class Lanes:
    """A lane is named by its row in `table`. Distances are in m from its start."""

    def __init__(self, network: Network) -> None:
        self.table, points = network.lanes(), network.lane_points()
        self._ids = np.ascontiguousarray(self.table["lane"])
        self._owners, self._distances = self.rows_of(points["lane"]), points["distance"]
        self._ends = np.zeros(len(self.table))
        np.maximum.at(self._ends, self._owners, self._distances)
        # End to end, with gaps between them, all the lanes are one curve to interpolate along.
        self._starts = np.cumsum(self._ends + 1) - self._ends - 1
        self._along = self._starts[self._owners] + self._distances
        self._axes = np.ascontiguousarray(points["position"].T)

    def rows_of(self, ids: ArrayLike) -> Rows:
        return np.asarray(np.searchsorted(self._ids, np.asarray(ids)))

    def points(self, rows: Rows, distances: Floats) -> Floats:
        along = self._starts[rows] + np.clip(distances, 0.0, self._ends[rows])
        return np.stack([np.interp(along, self._along, axis) for axis in self._axes], axis=-1)

    def poses(self, rows: Rows, distances: Floats) -> tuple[Floats, Floats]:
        """The points, and the unit vectors along which traffic drives there."""
        steps = np.array([0.0, -_TANGENT_REACH, _TANGENT_REACH])
        near = self.points(rows[..., None], distances[..., None] + steps)
        forward = near[..., 2, :] - near[..., 1, :]
        lengths = np.linalg.norm(forward, axis=-1, keepdims=True)
        return near[..., 0, :], forward / np.maximum(lengths, 1e-9)

    def straight_pieces(self) -> tuple[Rows, Floats]:
        """The lane of each straight piece of the network, and the (n, 2) distances of its ends."""
        first = np.flatnonzero(self._owners[1:] == self._owners[:-1])
        return self._owners[first], self._distances[first[:, None] + (0, 1)]

    def ribbon(self, rows: Rows, starts: Floats, ends: Floats, width: float) -> Floats:
        """The corners of triangles that cover stretches of lanes."""
        stretch, shares = divided(np.ceil((ends - starts) / _PIECE))
        distances = starts[stretch, None] + shares * (ends - starts)[stretch, None]
        return bands(*self.poses(rows[stretch, None], distances), width)


def divided(counts: Floats) -> tuple[Rows, Floats]:
    """Cut things into so many equal parts. Gives each part's thing, and its ends from 0 to 1."""
    parts = np.maximum(counts, 0).astype(int)
    things, numbers = runs(parts)
    return things, (numbers[:, None] + (0, 1)) / parts[things, None]
