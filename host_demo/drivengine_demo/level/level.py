"""What stands still in the town, and has to be made again when the roads change."""

from typing import Any

import numpy as np

from drivengine import Network
from drivengine_demo.level import spawn_points
from drivengine_demo.level.centre_lines import centre_lines
from drivengine_demo.level.plots import plan_buildings
from drivengine_demo.physics.host import BulletHost
from drivengine_demo.physics.walls import Walls


class Site:
    """The host has to have laid the ground of the same network."""

    def __init__(self, network: Network, host: BulletHost, seed: int) -> None:
        self._network, self._lines = network, centre_lines(network)
        self.terrain, rng = host.terrain, np.random.default_rng(seed)
        self.buildings = plan_buildings(self._lines, network.surface(), self.terrain, rng)
        self.walls = Walls(host.client, self.buildings)
        self.spots = spawn_points.lane_spots(self._lines)

    def starting_spot(self) -> Any:
        return spawn_points.starting_spot(self.spots, self._lines, self._network.lights())
