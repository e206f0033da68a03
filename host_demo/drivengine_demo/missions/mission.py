"""What all missions have in common."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from drivengine import Cause, Conduct, Directions, LanePlace, Simulation
from drivengine_demo.car_queries import civilians, nearest_car
from drivengine_demo.missions.gps import Gps
from drivengine_demo.player.player import Player

_AHEAD = 30.0  # m from the player, near which its car is looked for
_LONGEST = 6.0  # m, of that
_ON_A_LANE = 10.0  # m
_DRAWS = 30  # of places, of which the one at the best distance is taken


class CannotBeginError(Exception):
    """Says why, in words for the player."""


class _Outcome(NamedTuple):
    is_won: bool
    words: str


class Mission(ABC):
    """Making one begins it. It is over once it has an `outcome`."""

    title: str
    briefing: str

    def __init__(self, simulation: Simulation, player: Player) -> None:
        self.simulation, self.player = simulation, player
        self.gps = Gps(simulation, player)
        self.quarry: int | None = None  # the car that it is about
        self.outcome: _Outcome | None = None

    @abstractmethod
    def update(self, dt: float) -> list[str]:
        """Returns the figures that the player is shown."""

    def task_ended(self, cause: Cause) -> None:
        """The quarry's."""
        self.lose(f"it is called off ({cause.name.lower().replace('_', ' ')})")

    def quarry_hit(self, speed: float) -> None:  # noqa: B027
        """By the player, at so many m/s."""

    def win(self, words: str) -> None:
        self.outcome = self.outcome or _Outcome(True, words)

    def lose(self, words: str) -> None:
        self.outcome = self.outcome or _Outcome(False, words)

    def close(self) -> None:
        """The quarry goes back to the traffic."""
        if self.quarry is not None and self.simulation.has_car(self.quarry):
            self.simulation.cancel_task(self.quarry)
            self.simulation.set_conduct(self.quarry, Conduct())
            if self.quarry != self.player.car:
                self.simulation.set_protected(self.quarry, False)
                self.simulation.set_physical(self.quarry, None)

    def pick_quarry(self) -> int:
        """A car that drives in front of the player. If there is none, one is put there."""
        simulation, player = self.simulation, self.player
        cars = civilians(simulation, player.car)
        is_along = np.cos(cars["yaw"] - player.yaw) > 0.5
        cars = cars[is_along & cars["has_lane"] & (cars["length"] < _LONGEST)]
        self.quarry = nearest_car(cars, player.ahead(_AHEAD), _AHEAD) or self._spawn_ahead()
        if self.quarry is None:
            raise CannotBeginError("there is no room for a car in front of you")
        simulation.set_protected(self.quarry, True)
        simulation.set_physical(self.quarry, True)
        return self.quarry

    def watch(self, car: int) -> tuple[float, float]:
        """How many m away it is, and its speed. The GPS leads to it."""
        state = self.simulation.state_of(car)
        self.gps.lead_to(state.position)
        return math.dist(state.position, self.player.position), abs(float(state.speed))

    def place_away(self, metres: float) -> tuple[LanePlace, Directions]:
        """A place that is about so far to drive to, and the way there."""
        seed = round(self.simulation.stats().time * _DRAWS)
        places = filter(None, (self.simulation.random_place(seed + it) for it in range(_DRAWS)))
        trips = [(place, way) for place in places if (way := self.gps.way_to(place))]
        if not trips:
            raise CannotBeginError("no road leads anywhere from here")
        return min(trips, key=lambda trip: abs(trip[1].length - metres))

    def _spawn_ahead(self) -> int | None:
        for share in (0.6, 1.0, 1.5, 2.0, 0.4):
            x, y, z = self.player.ahead(share * _AHEAD).tolist()
            lanes = self.simulation.lane_pair((x, y, z), self.player.yaw, _ON_A_LANE)
            if lanes and (car := self.simulation.spawn(lanes.along)):
                return car
        return None
