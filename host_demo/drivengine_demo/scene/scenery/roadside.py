"""What all the scenery of a map is planned from: its lanes, its paving and its land."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree

from drivengine import Network, RoadType
from drivengine_demo.arrays import Flags, Floats, Indices
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.plots import RURAL_SPEED
from drivengine_demo.scene.scenery.paving import Paving, runs

PLACE = np.dtype([("row", "i8"), ("position", "f8", 3), ("yaw", "f8"), ("width", "f8")])
_CHORD = 1.0  # m before and after a place, between which its direction is measured
_SETBACKS = (0.8, 1.4, 2.2, 3.2, 4.4, 5.8, 7.2)  # m from a lane's side, beyond any hard shoulder
_SOUNDING = 3.0  # m between the places that stand for all the lanes
_NEXT_LANE = 2.2  # m from a lane's side, and round there, within which the next one runs
_POST_MARGIN = 0.55  # m to any asphalt
_MOST_DROP = 1.2  # m from a lane to the foot of what stands beside it


class Roadside:
    """A lane is known here by its row of `lanes`."""

    def __init__(self, network: Network, terrain: Terrain, seed: int) -> None:
        self.seed = seed
        self.network, self.terrain, self.paving = network, terrain, Paving(network.surface())
        self.lanes = lanes = network.lanes()
        self.kerb_side = 1.0 if network.left_hand else -1.0  # along the driver's left
        self.is_road: Flags = ~lanes["is_connector"] & (lanes["classes"] != 0)
        is_slow = (lanes["road_type"] == RoadType.STREET) & (lanes["speed_limit"] <= RURAL_SPEED)
        self.is_street: Flags = self.is_road & is_slow
        self.rim, self.rim_is_asphalt = self.paving.rim()
        # All lanes lie end to end along one scale, so that one interpolation serves for them all.
        points = network.lane_points()
        self._starts = np.cumsum(lanes["length"] + 4 * _CHORD) - lanes["length"]
        self._scale = self._starts[self.rows_of(points["lane"])] + points["distance"]
        self._columns = np.vstack([points["position"].T, points["width"]])
        self._lengths = np.maximum.reduceat(
            points["distance"], np.searchsorted(points["lane"], lanes["lane"])
        )
        self._soundings = self.spaced(self.is_road, _SOUNDING)
        self._lane_index = KDTree(self._soundings["position"])

    def lanes_nearest(self, points: Floats) -> Indices:
        """The row of the nearest lane that `is_road`, of which there has to be one."""
        return np.asarray(self._soundings["row"][self._lane_index.query(points)[1]])

    def rows_of(self, lanes: Indices) -> Indices:
        return np.searchsorted(self.lanes["lane"], lanes)

    def places(self, rows: Indices, distances: ArrayLike) -> NDArray[Any]:
        """`PLACE` rows, at these distances from the starts of lanes, or else at their ends."""
        places = np.zeros(len(rows), PLACE)
        if len(rows):
            middles = np.clip(distances, 0.0, self._lengths[rows])
            before, here, after = (self._at(rows, middles + it) for it in (-_CHORD, 0, _CHORD))
            places["row"], places["position"], places["width"] = rows, here[:3].T, here[3]
            places["yaw"] = np.arctan2(after[1] - before[1], after[0] - before[0])
        return places

    def spaced(self, wanted: Flags, spacing: float) -> NDArray[Any]:
        """Places spread evenly along the `wanted` lanes, about `spacing` m apart."""
        counts = np.ceil(self._lengths / spacing).astype(int) * wanted
        rows, numbers = runs(counts)
        return self.places(rows, (numbers + 0.5) * self._lengths[rows] / counts[rows])

    def beside(self, places: NDArray[Any], side: float) -> tuple[Floats, Flags]:
        """Feet for posts on one side of lanes, 1 for the left, and whether each has found room."""
        feet, has_room = places["position"].copy(), np.zeros(len(places), bool)
        next_lanes = aside(places, side * (places["width"] / 2 + _NEXT_LANE))
        is_outermost = self._lane_index.query(next_lanes)[0] > _NEXT_LANE
        for setback in _SETBACKS:
            rows = np.flatnonzero(is_outermost & ~has_room)
            lanes = places[rows]
            points = aside(lanes, side * (lanes["width"] / 2 + setback))
            is_clear = self.paving.is_clear(points, _POST_MARGIN, only_asphalt=True)
            points[:, 2] = np.fmax(self.paving.heights_at(points), self.terrain.heights_at(points))
            is_level = np.abs(points[:, 2] - lanes["position"][:, 2]) < _MOST_DROP
            feet[rows], has_room[rows] = points, is_clear & is_level
        return feet, has_room

    def _at(self, rows: Indices, distances: Floats) -> Floats:
        along = self._starts[rows] + np.clip(distances, 0.0, self._lengths[rows])
        return np.array([np.interp(along, self._scale, column) for column in self._columns])


def aside(places: NDArray[Any], leftward: ArrayLike) -> Floats:
    left = np.column_stack([-np.sin(places["yaw"]), np.cos(places["yaw"]), 0 * places["yaw"]])
    return np.asarray(places["position"] + np.reshape(leftward, (-1, 1)) * left)


def thinned(points: Floats, spacing: float) -> Flags:
    """Of two points that are closer than `spacing`, the earlier one stays."""
    stays = np.ones(len(points), bool)
    pairs = KDTree(points).query_pairs(spacing, output_type="ndarray")
    for earlier, later in pairs[np.argsort(pairs[:, 0])].tolist():
        if stays[earlier]:
            stays[later] = False
    return stays


def distances_to(known: Floats, points: Floats) -> Floats:
    """From each point to the nearest of those that are `known`, or infinity."""
    return np.asarray(KDTree(known).query(points)[0])
