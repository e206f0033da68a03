"""Keeps a camera out of the buildings and the land, and seldom has to search either."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine_demo.land.terrain import Terrain

_MARGIN = 0.9  # m, which keeps the corners of the near plane out of walls and banks
_STRIDE = 8.0  # m that are moved between searches for buildings
_STEEPER_THAN_LAND = 1.0  # rise over run


class CameraCollider:
    def __init__(self, terrain: Terrain, buildings: NDArray[Any]) -> None:
        self._terrain, self._centres = terrain, KDTree(buildings["centre"][:, :2])
        halves, yaws = buildings["half_size"][:, :2] + _MARGIN, buildings["yaw"]
        self._plans = np.column_stack([buildings["centre"][:, :2], halves, yaws])
        self._widest = float(np.hypot(*halves.T).max(initial=0.0))
        self._near: list[list[float]] = []
        self._searched = math.inf, math.inf, 0.0  # where, and how far
        self._sounded = math.inf, math.inf, 0.0  # a point on the land

    def room(self, x: float, y: float, yaw: float, length: float) -> float:
        """How much of a level line of this `length` is clear of buildings."""
        if math.dist((x, y), self._searched[:2]) + length > self._searched[2]:
            self._searched = x, y, length + _STRIDE
            found = self._centres.query_ball_point((x, y), length + _STRIDE + self._widest)
            self._near = self._plans[found].tolist()
        for plan in self._near:
            length = _cut_short(x, y, yaw, length, plan)
        return length

    def lifted(self, x: float, y: float, z: float) -> float:
        """The height `z`, or more if the land is in the way."""
        away = math.dist((x, y), self._sounded[:2])
        if z - _MARGIN < self._sounded[2] + _STEEPER_THAN_LAND * away:
            self._sounded = x, y, float(self._terrain.heights_at(np.array((x, y))))
        return max(z, self._sounded[2] + _MARGIN)


def _cut_short(x: float, y: float, yaw: float, length: float, plan: list[float]) -> float:
    """The line is within a rectangle where it is between both pairs of its sides."""
    middle_x, middle_y, half_width, half_depth, turn = plan
    x, y, cos, sin = x - middle_x, y - middle_y, math.cos(turn), math.sin(turn)
    enters, leaves = 0.0, length
    for start, way, half in (
        (x * cos + y * sin, math.cos(yaw - turn), half_width),
        (y * cos - x * sin, math.sin(yaw - turn), half_depth),
    ):
        middle, spread = -start / (way or 1e-12), half / (abs(way) or 1e-12)
        enters, leaves = max(enters, middle - spread), min(leaves, middle + spread)
        if enters > leaves:
            return length
    return enters
