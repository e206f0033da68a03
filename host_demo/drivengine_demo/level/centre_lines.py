"""The lanes of a network as lines that things can be placed along."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine import Network, VehicleClass
from drivengine_demo.arrays import Floats

SPOT = np.dtype(
    [
        ("lane", "i8"),
        ("distance", "f8"),
        ("position", "f8", 3),
        ("yaw", "f8"),
        ("grade", "f8"),  # rise over run
        ("width", "f8"),
        ("is_in_junction", "?"),
    ]
)
_CHORD = 1.0  # m before and after a spot, between which its direction is measured


@dataclass(frozen=True)
class CentreLine:
    lane: int
    length: float
    speed_limit: float
    is_connector: bool
    takes_cars: bool
    points: NDArray[Any]  # LANE_POINT rows

    def spots(self, distances: Floats) -> NDArray[Any]:
        """A `SPOT` row for each distance from the lane's start."""
        spots = np.zeros(len(distances), SPOT)
        x, y, z = (self._at(distances + _CHORD) - self._at(distances - _CHORD)).T
        spots["lane"], spots["distance"] = self.lane, distances
        spots["position"], spots["yaw"] = self._at(distances), np.arctan2(y, x)
        spots["grade"] = z / np.maximum(np.hypot(x, y), 1e-6)
        spots["width"] = np.interp(distances, self.points["distance"], self.points["width"])
        spots["is_in_junction"] = self.is_connector
        return spots

    def _at(self, distances: Floats) -> Floats:
        known, axes = self.points["distance"], self.points["position"].T
        return np.column_stack([np.interp(distances, known, axis) for axis in axes])


def centre_lines(network: Network) -> list[CentreLine]:
    points = network.lane_points()
    by_lane = np.split(points, np.flatnonzero(np.diff(points["lane"])) + 1) if len(points) else []
    return [
        CentreLine(
            int(lane["lane"]),
            float(lane["length"]),
            float(lane["speed_limit"]),
            bool(lane["is_connector"]),
            bool(lane["classes"] >> VehicleClass.CAR & 1),
            rows,
        )
        for lane, rows in zip(network.lanes(), by_lane, strict=True)
    ]


def seen_from_above(surface: NDArray[Any]) -> shapely.STRtree:
    """An index of the plans of `TRIANGLE` rows. Upright ones, such as kerbs, have none."""
    plans = np.asarray(shapely.polygons(surface["corners"][:, :, :2]))
    return shapely.STRtree(plans[shapely.area(plans) > 1e-9])
