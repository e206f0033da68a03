"""Who is where, for all that does not need to know it in every frame."""

import numpy as np

from drivengine import Alarm, Body, Service, Simulation
from drivengine_demo.car_queries import all_cars
from drivengine_demo.player.player import Player

_NEAR = 220.0  # m
_PERIOD = 0.1  # s


class Survey:
    """Its tables are `CAR_STATE` rows without the player's. Each survey makes new ones."""

    def __init__(self, simulation: Simulation, player: Player) -> None:
        self._simulation, self._player = simulation, player
        self.take()

    def pass_time(self, dt: float) -> bool:
        """Returns whether a new survey was due."""
        self.age += dt
        if is_due := self.age > _PERIOD - dt / 2:
            self.take()
        return is_due

    def take(self) -> None:
        cars, is_parked = all_cars(self._simulation), self._simulation.car_details()["is_parked"]
        x, y, _ = self._player.position.tolist()
        squares = (cars["position"][:, 0] - x) ** 2 + (cars["position"][:, 1] - y) ** 2
        is_other = cars["car"] != self._player.car
        near = np.flatnonzero(is_other & (squares < _NEAR**2))
        near = near[squares[near].argsort()]
        self.near, self.is_parked = cars.take(near), is_parked[near]  # the nearest first
        self.responders = cars.compress(is_other & (cars["service"] != Service.CIVILIAN))
        has_strayed = is_other & (cars["body"] == Body.PHYSICAL) & ~cars["has_lane"]
        self.strays = cars.compress(has_strayed)  # bodies that have no lane
        self.own_alarm = Alarm(cars["alarm"][~is_other].max(initial=Alarm.OFF))
        self.count = int(np.count_nonzero(is_other & ~is_parked))
        self.age: float = 0.0  # s
