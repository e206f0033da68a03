"""The room that vehicles and people need beyond the asphalt, where nothing solid may stand."""

import numpy as np
from scipy.spatial import KDTree

from drivengine import VehicleClass
from drivengine_demo.arrays import Flags, Floats, runs
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.atlas import Atlas

_STRIDE, _WALKING_STRIDE = 1.5, 0.8  # m between the discs along a lane, and along a walkway
_LARGE = 1 << VehicleClass.BUS | 1 << VehicleClass.TRUCK | 1 << VehicleClass.ARTICULATED
# m from a centre line to the side of a small and of a large vehicle, as it strays a little. In a
# bend its nose swings out by so many m² times the curvature, up to a limit.
_HALF_WIDTHS, _SWINGS, _MOST_SWINGS = np.array([(1.3, 1.55), (6.0, 30.0), (1.0, 2.8)])
_BEND = 5.0  # m before and after a place, between which the curvature is measured
_OUT_OF_LANE = 0.3  # m: between junctions, the bake closes a lane to what would swing out farther
_ROUND_A_BAY = 0.9  # m that a corner sweeps over the kerb, on the way in or out
_RUN_IN = 3.0  # m before and after a bay
_SAME_LEVEL = 4.5  # m between heights


class Discs:
    def __init__(self, centres: Floats, radii: Floats) -> None:
        self._heights, self._radii = centres[:, 2], radii
        self._index = KDTree(centres[:, :2], balanced_tree=False)

    def are_clear(self, points: Floats, radius: float, rise: float = _SAME_LEVEL) -> Flags:
        """Whether a post at each of (..., 3) points touches none within `rise` of its level."""
        flat, reach = points.reshape(-1, 3), radius + self._radii.max(initial=0.0)
        pairs = KDTree(flat[:, :2]).sparse_distance_matrix(
            self._index, reach, output_type="ndarray"
        )
        touches = pairs["v"] < radius + self._radii[pairs["j"]]
        touches &= np.abs(flat[pairs["i"], 2] - self._heights[pairs["j"]]) < rise
        is_clear = np.ones(len(flat), bool)
        is_clear[pairs["i"][touches]] = False
        return is_clear.reshape(points.shape[:-1])


def swept_by_vehicles(atlas: Atlas, box: Box) -> Discs:
    lines = atlas.lines
    spots = lines.spaced(box, lines.is_open, _STRIDE)
    before, after = (lines.spots(spots["row"], spots["distance"] + it) for it in (-_BEND, _BEND))
    turns = sum(np.abs(np.angle(np.exp(1j * (it["yaw"] - spots["yaw"])))) for it in (before, after))
    curvatures = turns / np.maximum(after["distance"] - before["distance"], _STRIDE)
    size = (lines.lanes["classes"][spots["row"]] & _LARGE != 0).astype(int)
    radii = _HALF_WIDTHS[size] + np.minimum(_SWINGS[size] * curvatures, _MOST_SWINGS[size])
    radii = np.minimum(
        radii, np.where(spots["is_in_junction"], np.inf, spots["width"] / 2 + _OUT_OF_LANE)
    )
    bays = atlas.bays.meeting(box)
    along = np.multiply.outer(bays["length"] / 2 + _RUN_IN, np.linspace(-1, 1, 13))
    in_bays = placed(along[..., None] * (1, 0, 0), bays["position"], bays["yaw"]).reshape(-1, 3)
    round_bays = (bays["width"] / 2 + _ROUND_A_BAY).repeat(along.shape[1])
    return Discs(np.concatenate([spots["position"], in_bays]), np.append(radii, round_bays))


def walked_by_people(atlas: Atlas, box: Box) -> Discs:
    strips = atlas.walkways.meeting(box)
    starts, steps = strips["ends"][:, 0], strips["ends"][:, 1] - strips["ends"][:, 0]
    counts = 1 + (np.linalg.norm(steps, axis=1) / _WALKING_STRIDE).astype(np.int64)
    owners, numbers = runs(counts)
    centres = starts[owners] + steps[owners] * (numbers / counts[owners])[:, None]
    return Discs(centres, strips["width"][owners] / 2)
