"""Which regions a streamed simulation wants, and the routes that wait for them."""

from drivengine_core.records import Row, Table
from drivengine_core.traffic.loading import LoadedRoads
from drivengine_core.traffic.roster import Roster


class Streaming:
    def __init__(self, roster: Roster, roads: LoadedRoads) -> None:
        self._roster, self._roads = roster, roads

    def update(self, viewers: Table, reach: float) -> None:
        """After every step. Roads are needed within `reach` of each `VIEWER` row."""

    def defers_route(self, _car: Row) -> bool:
        """Whether a car that has found no route will wait for regions instead of giving up."""
        return False
