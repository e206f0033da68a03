"""Keeps the lanes, their picture and the traffic in step with the document, a little each frame."""

import time

from drivengine import Network, Problem, Simulation
from drivengine_demo.studio.baked import Baked
from drivengine_demo.studio.changes.limits import UNITS
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.network_view import NetworkView

_BUDGET, _LONG_BUDGET = 0.012, 0.04  # s of a frame: for an edit, and once the work has proved long
_LONG = 0.4  # s


class Works:
    def __init__(self, edits: Edits, view: NetworkView, simulation: Simulation) -> None:
        self._edits, self._view, self._simulation = edits, view, simulation
        self.network: Network | None = None  # the last that was baked
        self.problems: list[Problem] = []
        self._revision: int | None = None  # of that network
        self._driven: Network | None = None
        self._idle_at = time.perf_counter()

    @property
    def is_done(self) -> bool:
        is_baked = self._revision == self._edits.editor.revision
        return is_baked and self._view.progress == 1 and self._driven is self.network

    def progress(self) -> tuple[str, float] | None:
        """What is being done and how far it has got, if it takes long enough to be worth saying."""
        if self.is_done or (self._driven and time.perf_counter() - self._idle_at < _LONG):
            return None
        if self._edits.layout.progress < 1:
            return "Reading the roads", self._edits.layout.progress
        if self._revision != self._edits.editor.revision:
            return "Baking lanes", self._edits.editor.bake_progress()
        return "Drawing", self._view.progress

    def update(self) -> None:
        editor, now = self._edits.editor, time.perf_counter()
        deadline = now + (_BUDGET if now - self._idle_at < _LONG else _LONG_BUDGET)
        self._edits.layout.read_until(deadline)
        if self._edits.layout.progress == 1 and self._revision != editor.revision:
            network = editor.bake_for(max(deadline - time.perf_counter(), 0.0))
            if network is not None:
                if self.network is None:  # it is slow to read, and no tool changes it
                    self._edits.speed_unit = UNITS[network.speed_unit]
                self.network, self._revision = network, editor.revision
                self.problems, self._edits.baked = network.problems(), Baked(network)
        if self.network is not None and time.perf_counter() < deadline:
            self._view.update(self.network, deadline)
            # It cannot be done in parts, so it waits for a frame that has time left.
            if self._driven is not self.network and time.perf_counter() < deadline:
                self._simulation.set_network(self.network)
                self._driven = self.network
        if self.is_done:
            self._idle_at = time.perf_counter()
