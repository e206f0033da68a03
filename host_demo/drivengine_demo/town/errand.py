"""One car that is protected and sent to a place."""

from typing import Any

import numpy as np

from drivengine import EventKind, LanePlace, Simulation
from drivengine_demo.arrays import Floats
from drivengine_demo.car_queries import civilians, nearest_car
from drivengine_demo.level.level import Level
from drivengine_demo.player.player import Player
from drivengine_demo.town.notices import Notices

_REACH = 150.0  # m within which a car is looked for
_AHEAD = 100.0  # m from the player, near which it is sent


class Errand:
    def __init__(
        self, simulation: Simulation, player: Player, level: Level, notices: Notices
    ) -> None:
        self._simulation, self._player = simulation, player
        self._level, self._notices = level, notices
        self.car: int | None = None
        self.goal: Floats = np.zeros(3)  # while there is a car

    def toggle(self) -> None:
        if self.car is None:
            self._begin()
        else:
            self.end("The car is free to go")

    def end(self, why: str) -> None:
        if self.car is not None and self._simulation.has_car(self.car):
            self._simulation.set_destination(self.car, None)
            self._simulation.set_protected(self.car, False)
        self.car = None
        self._notices.say(why)

    def hear(self, event: Any) -> None:
        if not event.has_car or event.car != self.car:
            return
        if event.kind == EventKind.ARRIVED:
            self._notices.say("The car has arrived")
        elif event.kind == EventKind.NO_ROUTE:
            self.end("The car has no route to the marker")
        elif event.kind == EventKind.CAR_REMOVED:
            self.end("The car has left the map")

    def _begin(self) -> None:
        simulation, player = self._simulation, self._player
        car = nearest_car(civilians(simulation, player.car), player.position, _REACH)
        if car is None:
            self._notices.say(f"There is no car within {_REACH:.0f} m to send")
            return
        spots = self._level.spots
        distances = np.linalg.norm(spots["position"] - player.ahead(_AHEAD), axis=1)
        spot = spots[distances.argmin()]
        place = LanePlace(int(spot["lane"]), float(spot["distance"]))
        simulation.set_destination(car, place, stop=not spot["is_in_junction"])
        simulation.set_protected(car, True)
        self.car, self.goal = car, spot["position"].copy()
        self._notices.say("The nearest car is protected, and on its way to the marker")
