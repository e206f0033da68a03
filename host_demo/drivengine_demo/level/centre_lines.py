"""The lanes of a network as lines that things can be placed along."""

import numpy as np
from numpy.typing import ArrayLike

from drivengine import Network, RoadType
from drivengine_demo.arrays import Flags, Floats, Indices, Rows, runs
from drivengine_demo.geometry.boxes import Box, BoxIndex

SPOT = np.dtype(
    [
        ("lane", "i8"),
        ("row", "i8"),
        ("distance", "f8"),
        ("position", "f8", 3),
        ("yaw", "f8"),
        ("grade", "f8"),  # rise over run
        ("width", "f8"),
        ("is_in_junction", "?"),
    ]
)
RURAL_SPEED = 75 / 3.6  # m/s: a road with a higher limit is no street
_CHORD = 1.0  # m before and after a spot, between which its direction is measured


class CentreLines:
    """A lane is known here by its row of `lanes`."""

    def __init__(self, network: Network) -> None:
        self.lanes = lanes = network.lanes()
        self.kerb_side = 1.0 if network.left_hand else -1.0  # along the driver's left
        self.is_open: Flags = lanes["classes"] != 0
        self.is_road: Flags = self.is_open & ~lanes["is_connector"]
        is_slow = (lanes["road_type"] == RoadType.STREET) & (lanes["speed_limit"] <= RURAL_SPEED)
        self.is_street: Flags = self.is_road & is_slow
        self._ids = lanes["lane"].copy()
        # All lanes lie end to end along one scale, so that one interpolation serves for them all.
        points = network.lane_points()
        firsts = np.searchsorted(points["lane"], self._ids)
        self.lengths: Floats = np.maximum.reduceat(points["distance"], firsts)
        self._starts = np.cumsum(self.lengths + 4 * _CHORD) - self.lengths
        self._scale = self._starts[self.rows_of(points["lane"])] + points["distance"]
        self._columns = np.ascontiguousarray([*points["position"].T, points["width"]])
        extremes = (it.reduceat(points["position"], firsts) for it in (np.minimum, np.maximum))
        self._index = BoxIndex(*extremes)

    def rows_of(self, lanes: Indices) -> Indices:
        return np.searchsorted(self._ids, lanes)

    def meeting(self, box: Box, wanted: Flags) -> Indices:
        """The rows of the `wanted` lanes that may pass through a box."""
        rows = self._index.meeting(box)
        return rows[wanted[rows]]

    def spots(self, rows: Indices, distances: ArrayLike) -> Rows:
        """`SPOT` rows, at these distances from the starts of lanes, or else at their ends."""
        spots = np.zeros(len(rows), SPOT)
        if len(rows):
            middles = np.clip(distances, 0.0, self.lengths[rows])
            before, here, after = (self._at(rows, middles + it) for it in (-_CHORD, 0, _CHORD))
            x, y, z, _ = after - before
            spots["lane"], spots["row"], spots["distance"] = self._ids[rows], rows, middles
            spots["position"], spots["width"] = here[:3].T, here[3]
            spots["yaw"], spots["grade"] = np.arctan2(y, x), z / np.maximum(np.hypot(x, y), 1e-6)
            spots["is_in_junction"] = self.lanes["is_connector"][rows]
        return spots

    def spaced(self, box: Box, wanted: Flags, spacing: float) -> Rows:
        """The spots in a box, of those that are spread evenly along the `wanted` lanes."""
        rows = self.meeting(box, wanted)
        counts = np.ceil(self.lengths[rows] / spacing).astype(np.int64)
        owners, numbers = runs(counts)
        spots = self.spots(
            rows[owners], (numbers + 0.5) * self.lengths[rows[owners]] / counts[owners]
        )
        return spots[box.holds(spots["position"])]

    def _at(self, rows: Indices, distances: Floats) -> Floats:
        along = self._starts[rows] + np.clip(distances, 0.0, self.lengths[rows])
        return np.array([np.interp(along, self._scale, column) for column in self._columns])


def leftwards(yaws: Floats) -> Floats:
    return np.column_stack([-np.sin(yaws), np.cos(yaws), 0 * yaws])


def aside(spots: Rows, leftward: ArrayLike) -> Floats:
    return np.asarray(spots["position"] + np.reshape(leftward, (-1, 1)) * leftwards(spots["yaw"]))
