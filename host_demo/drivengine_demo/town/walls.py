"""Makes buildings solid as the player comes near, since every body slows PyBullet's step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine_demo.physics.ground import add_box
from drivengine_demo.town.meshes import Floats

_REACH = 150.0  # m, which is farther than the player can knock another car
_STRIDE = 20.0  # m that the player moves between searches


class Walls:
    def __init__(self, client: int, buildings: NDArray[Any]) -> None:
        self._client, self._buildings = client, buildings
        self._centres = KDTree(buildings["centre"][:, :2])
        self._solid: set[int] = set()
        self._searched_at = np.full(2, np.inf)

    def harden_near(self, point: Floats) -> None:
        if np.linalg.norm(point[:2] - self._searched_at) > _STRIDE:
            self._searched_at = point[:2].copy()
            near = set(self._centres.query_ball_point(point[:2], _REACH))
            for centre, half_size, yaw in self._buildings[sorted(near - self._solid)].tolist():
                add_box(self._client, centre, half_size, yaw)
            self._solid |= near
