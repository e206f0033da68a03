"""Two-wheelers have no bodies. One that the player's car is about to hit gets one for a while."""

import numpy as np

from drivengine import Body, Simulation
from drivengine_demo.arrays import Rows
from drivengine_demo.car_queries import is_two_wheeler
from drivengine_demo.player.player import Player

_WARNING = 0.4, 0.35  # m and s, together
_KEPT_FOR = 15.0  # s


class Riders:
    def __init__(self, simulation: Simulation, player: Player) -> None:
        self._simulation, self._player = simulation, player
        self._solid: dict[int, float] = {}  # the seconds that each has left

    def update(self, near: Rows, dt: float) -> None:
        player, simulation = self._player, self._simulation
        for car in self._about_to_be_hit(near) if player.is_driving else ():
            if car not in self._solid and simulation.has_car(car):
                simulation.set_physical(car, True)
                self._solid[car] = _KEPT_FOR
        for car in list(self._solid):
            self._solid[car] -= dt
            if self._solid[car] < 0:
                del self._solid[car]
                if simulation.has_car(car) and car != player.car:
                    simulation.set_physical(car, None)

    def _about_to_be_hit(self, near: Rows) -> list[int]:
        player, bikes = self._player, near.compress(is_two_wheeler(near))
        closing = np.linalg.norm(bikes["velocity"] - player.velocity, axis=1)
        reach = (player.length + bikes["length"]) / 2 + _WARNING[0] + _WARNING[1] * closing
        is_near = np.linalg.norm(bikes["position"] - player.position, axis=1) < reach
        return [*bikes["car"][is_near & (bikes["body"] == Body.KINEMATIC.value)].tolist()]
