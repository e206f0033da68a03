"""Joins the simulation's signals to the host's lights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from drivengine._boundary import integer
from drivengine._replication import Replica, traffic_source
from drivengine._simulation import Simulation
from drivengine_core.errors import ArgumentError
from drivengine_core.traffic.state.structs import SIGNAL_STATE, Colour

_Light = Callable[[Colour], None]


@dataclass
class _Lamp:
    light: _Light
    shown: Colour | None = None


class SignalDirector:
    """Calls each light when its colour changes, and only then."""

    def __init__(self, simulation: Simulation | Replica) -> None:
        self._simulation = traffic_source(simulation)
        self._lights: dict[int, list[_Lamp]] = {}
        self._revision: int | None = None
        self._readings = np.zeros(0, SIGNAL_STATE)
        self._seen = np.zeros(0, np.uint8)  # 0 where the lights have to be looked at again
        self._is_stale = True
        self._unmatched = self._calls = 0

    @property
    def unmatched(self) -> int:
        """How many signals of the last update had no light.

        Above 0, the level's lights were made from another bake.
        """
        return self._unmatched

    @property
    def calls(self) -> int:
        """How many calls the lights have had."""
        return self._calls

    def add_light(self, lane: int, light: _Light) -> None:
        """Tie a light to the connector that it governs. It gets its colour at the next update."""
        if not callable(light):
            raise ArgumentError(f"a light must be callable, and {light!r} is not")
        self._lights.setdefault(integer(lane, "lane"), []).append(_Lamp(light))
        self._is_stale = True

    def remove_lights(self, lane: int) -> None:
        """Untie all the lights of a connector."""
        self._lights.pop(integer(lane, "lane"), None)
        self._is_stale = True

    def update(self) -> None:
        """Call the lights whose colour has changed. Do this once a frame, after the step."""
        self._read()
        lanes, colours = self._readings["lane"], self._readings["colour"]
        if self._is_stale:
            self._unmatched = sum(lane not in self._lights for lane in lanes.tolist())
            self._seen, self._is_stale = np.zeros(len(lanes), np.uint8), False
        for index in np.flatnonzero(colours != self._seen).tolist():
            lamps, colour = self._lights.get(int(lanes[index]), []), Colour(colours[index])
            for lamp in [lamp for lamp in lamps if lamp.shown != colour]:
                lamp.shown = colour
                self._calls += 1
                lamp.light(colour)
            self._seen[index] = colour

    def _read(self) -> None:
        if isinstance(self._simulation, Replica):
            before, self._readings = self._readings, self._simulation.signals()
            self._is_stale |= not np.array_equal(before["lane"], self._readings["lane"])
            return
        if self._revision != self._simulation.road_revision:
            self._revision, self._is_stale = self._simulation.road_revision, True
            self._readings = self._simulation.signal_buffer()
        self._simulation.read_signals(self._readings)
