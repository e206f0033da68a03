"""The fires of bad crashes. One burns until a crew has put it out, or with none until it dies."""

import math
from dataclasses import dataclass

from drivengine import Simulation
from drivengine_demo.geometry.scars import Blaze, Patch

_SAME_FIRE = 6.0  # m
_KINDLES, _BURNS_ALONE, _DIES, _SMOKES = 1.5, 60.0, 10.0, 10.0  # s
_LOWEST = 0.25  # of its strength, just before a crew has it out
_ASKED_EVERY = 0.25  # s


@dataclass
class _Fire:
    patch: Patch
    incident: int | None
    strength: float = 0.0
    alone_for: float = 0.0  # s with no call open
    out_for: float = 0.0  # s
    work_done: float = 0.0  # by the crews, from 0 to 1


class Fires:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._fires: list[_Fire] = []
        self._unasked_for = 0.0  # s

    @property
    def blazes(self) -> list[Blaze]:
        return [Blaze(it.patch, it.strength) for it in self._fires]

    def light(self, patch: Patch, incident: int | None) -> None:
        """`incident` is the call to the fire brigade, if it was accepted."""
        near = [it for it in self._fires if math.dist(it.patch.point, patch.point) < _SAME_FIRE]
        if all(it.out_for for it in near):
            self._fires.append(_Fire(patch, incident))
        for fire in near:
            fire.incident = fire.incident if fire.out_for else incident

    def sweep_up(self) -> None:
        """For when the ground has changed."""
        self._fires = []

    def age(self, dt: float) -> None:
        if not self._fires:
            return
        self._unasked_for += dt
        if self._unasked_for >= _ASKED_EVERY:
            self._unasked_for = 0.0
            self._ask_dispatch()
        for fire in self._fires:
            fire.alone_for = fire.alone_for + dt if fire.incident is None else 0.0
            left = min(1 - fire.work_done, 1 - (fire.alone_for - _BURNS_ALONE) / _DIES)
            if fire.out_for or left <= 0:
                fire.strength, fire.out_for = 0.0, fire.out_for + dt
            else:
                fire.strength = min(fire.strength + dt / _KINDLES, _LOWEST + (1 - _LOWEST) * left)
        self._fires = [it for it in self._fires if it.out_for < _SMOKES]

    def _ask_dispatch(self) -> None:
        progress = {it.incident: it.progress for it in self._simulation.incidents()}
        for fire in self._fires:
            if fire.incident in progress:
                fire.work_done = progress[fire.incident]
            else:
                fire.incident = None
