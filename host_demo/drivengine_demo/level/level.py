"""A map as the game uses it."""

from typing import Any

import numpy as np

from drivengine import Network, VehicleClass
from drivengine_demo.arrays import Rows
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level import spawn_points
from drivengine_demo.level.centre_lines import centre_lines
from drivengine_demo.level.plots import plan_buildings


def takes_cars(network: Network) -> bool:
    return bool((network.lanes()["classes"] >> VehicleClass.CAR & 1).any())


class Level:
    """Keep the level and not its parts, since `load` replaces them all when the roads change."""

    def __init__(self, network: Network, terrain: Terrain, seed: int) -> None:
        self._seed = seed
        self.load(network, terrain)

    def load(self, network: Network, terrain: Terrain) -> None:
        self.network, self.terrain = network, terrain
        self._lines, rng = centre_lines(network), np.random.default_rng(self._seed)
        self.buildings = plan_buildings(self._lines, network.surface(), terrain, rng)
        self._spots: Rows | None = None

    @property
    def spots(self) -> Rows:
        """`SPOT` rows where a car can be put. The network needs a lane that takes cars."""
        if self._spots is None:
            self._spots = spawn_points.lane_spots(self._lines)
        return self._spots

    def starting_spot(self) -> Any:
        return spawn_points.starting_spot(self.spots, self._lines, self.network.lights())
