"""Keeps as many ambient cars on the road as the host has asked for."""

import math
from dataclasses import dataclass

import numpy as np

from drivengine_core.lanes.graph import Graph, Slots
from drivengine_core.records import Floats, Row
from drivengine_core.traffic import placement
from drivengine_core.traffic.roster import Roster
from drivengine_core.traffic.structs import Body, Cause
from drivengine_core.vehicles import STANDARD_SPECS, VehicleClass, VehicleSpec

_SHARES = {
    VehicleClass.CAR: 0.84,
    VehicleClass.VAN: 0.12,
    VehicleClass.BUS: 0.02,
    VehicleClass.TRUCK: 0.02,
}
_BEHIND = 6.0  # m from a lane's start to a new car's tail, which keeps it out of junctions
_AHEAD = 6.0  # m from its nose to the lane's end, which keeps it behind any stop line
_ATTEMPTS = 200  # random places tried for one car before the road counts as full
_RETRY = 0.25  # s


@dataclass(frozen=True)
class _Places:
    """Where one class of vehicle can be put."""

    lanes: Slots
    cumulative: Floats  # m of room, summed over `lanes`
    entries: Slots


def _places(graph: Graph, spec: VehicleSpec) -> _Places:
    lanes = graph.lanes
    viable = lanes["viable"] >> spec.vehicle_class & 1 == 1
    viable_links = np.concatenate([[0], np.cumsum(viable[graph.links])])
    leads_on = (
        viable_links[lanes["first_link"] + lanes["link_count"]] > viable_links[lanes["first_link"]]
    )
    usable = viable & ~lanes["is_connector"] & (leads_on | lanes["is_exit"])
    room = lanes["usable_to"] - lanes["usable_from"] - _BEHIND - _AHEAD - spec.length
    roomy = np.flatnonzero(usable & (room > 0))
    entries = np.flatnonzero(usable & lanes["is_entry"] & (lanes["length"] > spec.length + 1))
    return _Places(roomy, np.cumsum(room[roomy]), entries)


class Population:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._places: dict[VehicleClass, _Places] = {}
        self.wanted = self.wanted_physical = 0
        self.owed_anywhere = 0  # other missing cars come in where the map is open
        self._retry_at = 0.0

    @property
    def shortfall(self) -> int:
        return self.wanted - self._roster.ambient_count

    def survey(self, graph: Graph) -> None:
        self._places = {kind: _places(graph, spec) for kind, spec in STANDARD_SPECS.items()}
        self.owed_anywhere = self.shortfall  # a new network may have room that the old one lacked

    def set_target(self, count: int, physical: int) -> None:
        self.wanted, self.wanted_physical = count, physical
        for car in self._ambient()[count:]:
            self._roster.remove(car, Cause.SURPLUS)
        for car in [car for car in self._ambient() if car.body != Body.KINEMATIC][physical:]:
            self._roster.set_body(car, Body.KINEMATIC)
        self.owed_anywhere, self._retry_at = count - self._roster.ambient_count, 0.0
        self.top_up()

    def top_up(self) -> None:
        roster = self._roster
        if roster.common.time < self._retry_at:
            return
        self._retry_at = float(roster.common.time) + _RETRY
        while roster.ambient_count < self.wanted and self._add_one(self.owed_anywhere > 0):
            self.owed_anywhere = max(self.owed_anywhere - 1, 0)
        self.owed_anywhere = 0
        if self.wanted_physical:
            cars = roster.cars
            ambient = (cars["id"] != 0) & cars["is_ambient"]
            missing = self.wanted_physical - (ambient & (cars["body"] != Body.KINEMATIC)).sum()
            may_ask = cars["asks_for_body_at"] <= roster.common.time
            candidates = np.flatnonzero(ambient & (cars["body"] == Body.KINEMATIC) & may_ask)
            for slot in candidates[np.argsort(-cars["id"][candidates])][: max(missing, 0)]:
                roster.set_body(cars[slot], Body.PENDING)

    def _ambient(self) -> list[Row]:
        """The oldest first."""
        cars = self._roster.cars
        slots = np.flatnonzero((cars["id"] != 0) & cars["is_ambient"])
        return [cars[slot] for slot in slots[np.argsort(cars["id"][slots])]]

    def _add_one(self, anywhere: bool) -> bool:
        rng = self._roster.rng
        drawn = list(_SHARES)[np.searchsorted(np.cumsum(list(_SHARES.values()))[:-1], rng.random())]
        add = self._add_anywhere if anywhere else self._add_at_entry
        return any(add(STANDARD_SPECS[kind]) for kind in dict.fromkeys([drawn, VehicleClass.CAR]))

    def _add_anywhere(self, spec: VehicleSpec) -> bool:
        roster, places = self._roster, self._places[spec.vehicle_class]
        for _ in range(_ATTEMPTS if len(places.lanes) else 0):
            drawn = roster.rng.random() * places.cumulative[-1]
            index = int(np.searchsorted(places.cumulative, drawn))
            slot = int(places.lanes[index])
            last = roster.world.graph.lanes[slot].usable_to - _AHEAD - spec.length / 2
            s = float(last - (places.cumulative[index] - drawn))
            if placement.free_road_ahead(roster.world, slot, s, spec.length, 0.0) >= 0:
                self._add(spec, slot, s, 0.0)
                return True
        return False

    def _add_at_entry(self, spec: VehicleSpec) -> bool:
        roster, s = self._roster, spec.length / 2 + 0.5
        for slot in roster.rng.permutation(self._places[spec.vehicle_class].entries).tolist():
            if (free := placement.free_road_ahead(roster.world, slot, s, spec.length, 0.0)) > 2.0:
                lane = roster.world.graph.lanes[slot]
                free = max(min(free, lane.usable_to - spec.length - _AHEAD), 0.0)
                speed = min(0.8 * lane.speed_limit, math.sqrt(2 * min(free, lane.tightest_radius)))
                self._add(spec, slot, s, float(speed))
                return True
        return False

    def _add(self, spec: VehicleSpec, slot: int, s: float, speed: float) -> None:
        car = self._roster.add(spec, Body.KINEMATIC, speed, is_ambient=True)
        placement.set_down(self._roster.world, int(car.slot), slot, s)
