"""Keeps a host's characters in step with a simulation's people."""

from collections.abc import Callable

import numpy as np

from drivengine._boundary import ShortBufferError
from drivengine._replication import Replica, traffic_source
from drivengine._simulation import Simulation
from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.structs import PERSON_STATE


class PeopleMirror:
    """Reads everybody, and says who has come and who has gone since the last time."""

    def __init__(
        self,
        simulation: Simulation | Replica,
        on_come: Callable[[Row], None],
        on_go: Callable[[int], None],
    ) -> None:
        """`on_come` gets a `PERSON_STATE` row, and `on_go` an id."""
        self._simulation = traffic_source(simulation)
        self._on_come, self._on_go, self._buffer = on_come, on_go, np.zeros(0, PERSON_STATE)
        self._known: set[int] = set()
        self._settled_ids = b""

    def update(self) -> Table:
        """Call this once a frame, after the step. The rows last until the next call.

        Those who have gone come first, so that their characters can be used again.
        """
        people = self._read()
        if (ids := people["person"].tobytes()) != self._settled_ids:
            for person in sorted(self._known.difference(people["person"].tolist())):
                self._known.remove(person)
                self._on_go(person)
            for row in people[~np.isin(people["person"], list(self._known))]:
                self._on_come(row)
                self._known.add(int(row.person))
            self._settled_ids = ids
        return people

    def _read(self) -> Table:
        if isinstance(self._simulation, Replica):
            return self._simulation.people()
        try:
            count = self._simulation.read_people(self._buffer)
        except ShortBufferError:
            self._buffer = self._simulation.people_buffer()
            count = self._simulation.read_people(self._buffer)
        return self._buffer[:count]
