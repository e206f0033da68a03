"""The cars that are sounding their horns, for the ear and the eye. Traffic hears the player's."""

from typing import Any

from drivengine import EventKind, Pose, Simulation
from drivengine_demo.player.player import Player

_HORN_FOR = 1.0  # s


class Horns:
    def __init__(self, simulation: Simulation, player: Player) -> None:
        self._simulation, self._player = simulation, player
        self.sounding: dict[int, float] = {}  # the seconds that are left, by car
        self._heard_for = 0.0  # s that are left of the player's

    def hear(self, event: Any) -> None:
        if event.kind == EventKind.HORN:
            self.sounding[int(event.car)] = _HORN_FOR

    def age(self, dt: float) -> None:
        self.sounding = {car: left - dt for car, left in self.sounding.items() if left > dt}
        self._heard_for -= dt
        if self._player.is_honking and self._heard_for <= 0:
            x, y, z = self._player.position.tolist()
            self._simulation.sound_horn(Pose((x, y, z), self._player.yaw))
            self._heard_for = _HORN_FOR
