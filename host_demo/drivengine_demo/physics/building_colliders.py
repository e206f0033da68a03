"""Makes buildings solid where a car may hit them, since every body slows PyBullet's step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine_demo.arrays import Floats
from drivengine_demo.physics.ground import add_box

_REACH = 150.0  # m, which is farther than the player can knock another car
_STRIDE = 20.0  # m that the player moves between searches
_STRAY_REACH = 15.0  # m to a wall: half a bus, and its way in a long frame


class BuildingColliders:
    def __init__(self, client: int, buildings: NDArray[Any]) -> None:
        self._client, self._buildings = client, buildings
        self._centres = KDTree(buildings["centre"][:, :2])
        self._widest = float(np.hypot(*buildings["half_size"][:, :2].T).max(initial=0.0))
        self._solid: set[int] = set()
        self._searched_at = np.full(2, np.inf)

    def activate_round_player(self, point: Floats) -> None:
        if np.linalg.norm(point[:2] - self._searched_at) > _STRIDE:
            self._searched_at = point[:2].copy()
            self._activate(point, _REACH)

    def activate_round_strays(self, points: Floats) -> None:
        """For the bodies that have no lane, and drive over the land to find one."""
        for point in points:
            self._activate(point, _STRAY_REACH + self._widest)

    def _activate(self, point: Floats, reach: float) -> None:
        for building in sorted(set(self._centres.query_ball_point(point[:2], reach)) - self._solid):
            box = self._buildings[["centre", "half_size", "yaw"]][building].tolist()
            add_box(self._client, *box)
            self._solid.add(building)
