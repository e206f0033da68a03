"""Feeds a simulation its roads region by region, as a game does from its files."""

from collections.abc import Iterable
from typing import Any

from drivengine import Network, Simulation
from drivengine.host import RegionStreamer


class Regions:
    """Turns the simulation into a streamed one, with no region loaded."""

    def __init__(self, simulation: Simulation, network: Network) -> None:
        manifest, self._stored = network.split()
        simulation.set_network(manifest)
        self._simulation, self._streamer = simulation, RegionStreamer(simulation, self._stored.get)

    @property
    def total(self) -> int:
        return len(self._stored)

    @property
    def loaded(self) -> int:
        return sum(self._simulation.region_state(region).is_loaded for region in self._stored)

    def update(self, events: Iterable[Any]) -> None:
        self._streamer.update(events)

    def catch_up(self) -> None:
        """Answer every request now, before a new scene is shown."""
        while self._streamer.pending:
            self._streamer.update(())
