"""The people of the town. One whom the player's car hits is thrown, lies a while, and gets up."""

from dataclasses import dataclass

import numpy as np

from drivengine import Area, Pose, Simulation
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.player.player import Player
from drivengine_demo.town.wanted import Wanted

DEFAULT_PEOPLE = 250

_BODY_RADIUS = 0.25  # m
_HURTS_FROM = 1.5  # m/s
_THROWN = 0.7, 2.5  # times the car's velocity, and m/s sideways
_SLIDES = 7.0  # m/s²
_LIES_FOR = 5.0  # s
_WITNESSED_WITHIN = 25.0  # m


@dataclass
class _Fall:
    position: Floats
    velocity: Floats
    yaw: float
    seconds: float = 0.0


def everybody(simulation: Simulation) -> Rows:
    buffer = simulation.people_buffer()
    return buffer[: simulation.read_people(buffer)]


class Pedestrians:
    def __init__(self, simulation: Simulation, player: Player, wanted: Wanted) -> None:
        self._simulation, self._player, self._wanted = simulation, player, wanted
        self.falls: dict[int, _Fall] = {}  # by person

    def age(self, dt: float) -> None:
        if self._player.is_driving and abs(self._player.speed) > _HURTS_FROM:
            self._knock_down()
        for person, fall in list(self.falls.items()):
            speed = float(np.linalg.norm(fall.velocity))
            fall.velocity *= max(1 - _SLIDES * dt / max(speed, 1e-6), 0.0)
            fall.position, fall.seconds = fall.position + fall.velocity * dt, fall.seconds + dt
            x, y, z = fall.position.tolist()
            self._simulation.take_over_person(person, Pose((x, y, z), fall.yaw))
            if fall.seconds > _LIES_FOR:
                self._simulation.hand_back_person(person)
                del self.falls[person]

    def _knock_down(self) -> None:
        people, player = everybody(self._simulation), self._player
        east, north, up = (people["position"] - player.position).T
        local = (east + 1j * north) * np.exp(-1j * player.yaw)
        is_hit = (np.abs(local.real) < player.length / 2 + _BODY_RADIUS) & (np.abs(up) < 2.0)
        is_hit &= np.abs(local.imag) < player.spec.width / 2 + _BODY_RADIUS
        for row in np.flatnonzero(is_hit & ~np.isin(people["person"], list(self.falls))):
            left = np.array([-np.sin(player.yaw), np.cos(player.yaw), 0.0])
            velocity = (
                _THROWN[0] * player.velocity + np.copysign(_THROWN[1], local.imag[row]) * left
            )
            position = people["position"][row].copy()
            self.falls[int(people["person"][row])] = _Fall(position, velocity, player.yaw + np.pi)
            x, y, z = position.tolist()
            self._simulation.report_threat(Area((x, y, z), _WITNESSED_WITHIN))
            self._wanted.witness("You have hit a pedestrian")
