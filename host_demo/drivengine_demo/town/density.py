"""How much traffic there is, in steps that a key goes through."""

import math

import numpy as np
from msgspec.structs import replace

from drivengine import Simulation
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.car_queries import civilians
from drivengine_demo.level.level import Level
from drivengine_demo.level.spawn_points import SPACING
from drivengine_demo.player.player import Player
from drivengine_demo.town.notices import Notices

DEFAULT_BUDGET, DEFAULT_BODIES = 1000, 40
DEFAULT_DENSITY = 11
_DENSITIES = (0, 2, 4, 8, DEFAULT_DENSITY, 18, 26, 40, 60)  # cars for each km of lane
_NOTICEABLY_LESS = 0.7


class Density:
    """A budget that was asked for starts all spent, which is the step above the densest."""

    def __init__(
        self, simulation: Simulation, player: Player, level: Level, notices: Notices
    ) -> None:
        self._simulation, self._player = simulation, player
        self._level, self._notices = level, notices
        self._budget = 0
        self.cars_per_km: int | None = None

    def populate(self, cars: int | None, physical: int) -> None:
        self._budget = DEFAULT_BUDGET if cars is None else cars
        self.cars_per_km = DEFAULT_DENSITY if cars is None else None
        self._simulation.set_density(self.cars_per_km)
        self._simulation.populate(self._budget, physical=physical)
        if physical > DEFAULT_BODIES:  # the usual range holds too few cars to use them
            ranges = self._simulation.ranges()
            wider = min(ranges.bodies * math.sqrt(physical / DEFAULT_BODIES), ranges.outer)
            self._simulation.set_ranges(replace(ranges, bodies=wider))

    def more(self) -> None:
        now = self.cars_per_km
        self._set(None if now is None else min((it for it in _DENSITIES if it > now), default=None))

    def less(self) -> None:
        now = _NOTICEABLY_LESS * self._measured() if self.cars_per_km is None else self.cars_per_km
        self._set(max((it for it in _DENSITIES if it < now), default=0))

    def _set(self, cars_per_km: int | None) -> None:
        self.cars_per_km = cars_per_km
        self._simulation.set_density(cars_per_km)
        if cars_per_km is None:
            self._notices.say(f"Traffic: the whole budget of {self._budget} cars")
        else:
            self._notices.say(f"Traffic: {cars_per_km} cars a km of lane, {self._budget} at most")

    def _measured(self) -> float:
        """Roughly, round the player."""
        cars, spots = (
            (np.linalg.norm(rows["position"] - self._player.position, axis=1) < VIEW_DISTANCE).sum()
            for rows in (
                civilians(self._simulation, self._player.car),
                self._level.spots,
            )
        )
        return float(1000 * cars / (SPACING * max(spots, 1)))
