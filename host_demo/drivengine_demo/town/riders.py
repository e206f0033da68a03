"""Two-wheelers have no bodies. One that the player's car is about to hit gets one for a while."""

import numpy as np

from drivengine import Body, Simulation
from drivengine_demo.arrays import Rows
from drivengine_demo.car_queries import TWO_WHEELERS
from drivengine_demo.player.player import Player

_WARNING = 0.4, 0.35  # m and s, together
_KEPT_FOR = 15.0  # s


class Riders:
    def __init__(self, simulation: Simulation, player: Player) -> None:
        self._simulation, self._player = simulation, player
        self._solid: dict[int, float] = {}  # the seconds that each has left

    def update(self, near: Rows, dt: float) -> None:
        player, simulation = self._player, self._simulation
        bikes = near[
            np.isin(near["vehicle_class"], TWO_WHEELERS) & (near["body"] == Body.KINEMATIC.value)
        ]
        for bike in bikes if player.is_driving else ():
            closing = np.linalg.norm(bike["velocity"] - player.velocity)
            reach = (player.length + bike["length"]) / 2 + _WARNING[0] + _WARNING[1] * closing
            is_near = np.linalg.norm(bike["position"] - player.position) < reach
            if is_near and bike["car"] not in self._solid and simulation.has_car(int(bike["car"])):
                simulation.set_physical(int(bike["car"]), True)
                self._solid[int(bike["car"])] = _KEPT_FOR
        for car in list(self._solid):
            self._solid[car] -= dt
            if self._solid[car] < 0:
                del self._solid[car]
                if simulation.has_car(car) and car != player.car:
                    simulation.set_physical(car, None)
