"""Get to a place before the clock runs out, by the GPS."""

import math

from drivengine import Simulation
from drivengine_demo.missions.mission import Mission
from drivengine_demo.player.player import Player

_TRIP = 900.0  # m
_ALLOWANCE, _TO_SET_OFF = 1.25, 10.0  # times what empty roads would take at the limit, and s
_THERE, _STANDING = 10.0, 1.5  # m and m/s


class Delivery(Mission):
    title = "DELIVERY"
    briefing = "Follow the blue line, and stop at the beam before the time is up"

    def __init__(self, simulation: Simulation, player: Player) -> None:
        super().__init__(simulation, player)
        place, way = self.place_away(_TRIP)
        self._door = simulation.pose_of(place).position
        self._left = _ALLOWANCE * way.seconds + _TO_SET_OFF  # s
        self.gps.lead_to(self._door)

    def update(self, dt: float) -> list[str]:
        self._left -= dt
        is_there = math.dist(self.player.position, self._door) < _THERE
        if is_there and abs(self.player.speed) < _STANDING:
            self.win(f"delivered, with {self._left:.0f} s to spare")
        elif self._left <= 0:
            self.lose("you are too late")
        return [f"{max(self._left, 0):.0f} s", "stop here" if is_there else self.gps.advice]
