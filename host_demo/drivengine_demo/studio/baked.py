"""What the studio asks of a bake. Each table is read once, and only if it is needed."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from drivengine import BayKind, LanePlace, Network, Rule, VehicleClass, WalkwayKind
from drivengine.roads import Zone
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.level.crossings import crossings_of
from drivengine_demo.studio.curves import triple

_CROSSINGS = WalkwayKind.UNMARKED, WalkwayKind.ZEBRA, WalkwayKind.SIGNALLED
_LANE_OF_A_STOP = 8.0  # m from the stop, at most


class Baked:
    def __init__(self, network: Network) -> None:
        self.network = network

    @cached_property
    def lanes(self) -> Rows:
        return self.network.lanes()

    @cached_property
    def bays(self) -> Rows:
        """`BAY` rows, the bus stops among them."""
        return self.network.bays()

    @cached_property
    def stops(self) -> Rows:
        return np.asarray(self.bays[self.bays["kind"] != BayKind.PARKING])

    @cached_property
    def zones(self) -> dict[str, Zone]:
        return {it.name: it for it in sorted(self.network.zones(), key=lambda it: it.name)}

    @cached_property
    def bus_lines(self) -> dict[str, Rows]:
        """The stops of each, in the order in which it calls."""
        rows = {stop: row for row, stop in enumerate(self.stops["bay"].tolist())}
        return {
            line.name: self.stops[[rows[it] for it in line.stops]]
            for line in self.network.bus_lines()
        }

    @cached_property
    def crossings(self) -> dict[WalkwayKind, Rows]:
        return {kind: crossings_of(self.network, [kind]) for kind in _CROSSINGS}

    def limits_of(self, road: int) -> list[float]:
        """Those of its lanes in m/s, from the lowest up."""
        return sorted({*self.lanes["speed_limit"][self.lanes["source"] == road].tolist()})

    def fastest_approach(self, junction: int) -> float:
        """In m/s."""
        approaches = self.lanes["approach"][self.lanes["source"] == junction]
        limits = self.lanes["speed_limit"][np.isin(self.lanes["lane"], approaches)]
        return float(limits.max(initial=0.0))

    def signed_ways(self, junctions: Collection[int]) -> Rows:
        """A `LANE` row for a connector from each lane that has to stop or give way at its line."""
        lanes = self.lanes[np.isin(self.lanes["source"], [*junctions])]
        is_signed = np.isin(lanes["rule"], [Rule.GIVE_WAY.value, Rule.STOP.value, Rule.MERGE.value])
        lanes = lanes[is_signed & lanes["is_connector"] & (lanes["classes"] != 0)]
        return np.asarray(lanes[np.unique(lanes["approach"], return_index=True)[1]])

    def bus_way(self, start: Rows, goal: Rows) -> Floats | None:
        """The points of a bus's route from one stop to another, if there is one."""
        first, last = self._place_of(start), self._place_of(goal)
        found = self.network.directions(first, last, VehicleClass.BUS) if first and last else None
        return np.array(found.points) if found else None

    def _place_of(self, stop: Rows) -> LanePlace | None:
        point, yaw = triple(stop["position"]), float(stop["yaw"])
        pair = self.network.lane_pair(point, yaw, _LANE_OF_A_STOP, VehicleClass.BUS)
        return pair.along if pair else None


def kerbs_of(stops: Rows) -> Floats:
    """The point of the kerb beside each `BAY` row."""
    aside = np.where(stops["is_on_left"], 0.5, -0.5) * stops["width"]
    lefts = np.column_stack([-np.sin(stops["yaw"]), np.cos(stops["yaw"]), 0 * aside])
    return np.asarray(stops["position"] + aside[:, None] * lefts)
