"""A simulation's calls about the population, readiness, and a designer's verbs."""

import math
from typing import Annotated

from msgspec import Meta

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine_core.lanes.areas import Area
from drivengine_core.population.ranges import Ranges
from drivengine_core.quantities import Point, SpeedLimit
from drivengine_core.runtime import city_inputs
from drivengine_core.traffic.driver.speed_zones import limit_at
from drivengine_core.traffic.perception import readiness
from drivengine_core.traffic.perception.readiness import Readiness, ReadinessSummary
from drivengine_core.traffic.state.structs import CommandSource
from drivengine_core.vehicles import VehicleClass

_Density = Annotated[float, Meta(ge=0.0, le=150.0)]


class CityCalls(Calls):
    def populate(self, count: int, *, physical: int = 0) -> None:
        """Keep `count` ambient cars on the road, and spend up to `physical` bodies.

        With viewers, the cars are kept round them and the nearest get the bodies. Without, they
        are spread over the map. If not all of them fit, `stats().shortfall` says so.
        """
        self._submit(city_inputs.Populate(integer(count, "count"), integer(physical, "physical")))

    def set_density(self, cars_per_km: float | None) -> None:
        """Keep so many cars on each km of lane, within the count of `populate`; None spends it all.

        It is a km in every frame. Until `populate` is called, the count is 2,000.
        """
        density = self._boundary.take(cars_per_km, _Density | None, "cars_per_km")
        self._submit(city_inputs.SetDensity(density))

    def repopulate(self) -> None:
        """Spread the ambient cars afresh round the viewers, in view too: for a cut or a load."""
        self._submit(city_inputs.Repopulate())

    def ranges(self) -> Ranges:
        """The distances from a viewer within which cars appear and get bodies."""
        return self._boundary.give(self._runtime.interest.ranges)

    def set_ranges(self, ranges: Ranges) -> None:
        """Say how far from a viewer cars appear and get bodies.

        Raises `ArgumentError` unless `inner` is less than `outer`.
        """
        self._submit(city_inputs.SetRanges(self._boundary.take(ranges, Ranges, "ranges")))

    def pool_size(self, vehicle_class: VehicleClass) -> int:
        """How many bodies of a class's `standard_spec` cover the budget, whatever comes near."""
        kind = self._boundary.take(vehicle_class, VehicleClass, "vehicle_class")
        return self._runtime.catalogue.standard_pool_size(kind, self._runtime.lod.budget)

    def clear_area(self, area: Area) -> int:
        """Remove the ambient cars in an area, in view too, and return how many there were."""
        return self._submit(city_inputs.ClearArea(self._boundary.take(area, Area, "area")))

    def set_protected(self, car: int, is_protected: bool) -> None:
        """Keep an ambient car from being recycled or cleared. Other cars never are."""
        self._submit(city_inputs.SetFact(integer(car, "car"), "is_protected", bool(is_protected)))

    def set_hidden(self, car: int, is_hidden: bool) -> None:
        """Say that no camera can see a car, such as behind a wall, until you say otherwise."""
        self._submit(city_inputs.SetFact(integer(car, "car"), "is_hidden", bool(is_hidden)))

    def add_speed_zone(self, area: Area, limit: float) -> int:
        """Lower the speed limit in an area, and return the zone's id. There may be 64."""
        native = self._boundary.take(area, Area, "area")
        limit = self._boundary.take(limit, SpeedLimit, "limit")
        return self._submit(city_inputs.AddSpeedZone(native, limit))

    def remove_speed_zone(self, zone: int) -> None:
        """Undo `add_speed_zone`, by the id that it returned."""
        self._submit(city_inputs.RemoveSpeedZone(integer(zone, "zone")))

    def speed_zone_limit(self, point: tuple[float, float, float]) -> float | None:
        """The lowest limit of the speed zones that hold a point, or None if none does."""
        limit = limit_at(self._runtime.pool.world, self._boundary.take(point, Point, "point"))
        return None if limit == math.inf else self._boundary.give_number(limit, SpeedLimit)

    def readiness(self, car: int) -> Readiness:
        """The first thing that keeps a car out of traffic. It takes a stale id too."""
        pool, number = self._runtime.pool, integer(car, "car")
        slot = int(pool.car(number).slot) if number in pool.specs else None
        return readiness.readiness_of(pool.world, slot)

    def readiness_summary(self) -> ReadinessSummary:
        """How many cars are fit to drive, and what keeps the others out of traffic."""
        return readiness.readiness_summary(self._runtime.pool.world)

    def set_traffic_enabled(self, enabled: bool) -> None:
        """While it is off, every car pulls up and stands, and none is added or recycled."""
        self._submit(city_inputs.SetTrafficEnabled(bool(enabled)))

    def set_dummy(self, car: int, dummy: bool) -> None:
        """Make a car a dormant prop that traffic goes round, or wake it."""
        self._submit(city_inputs.SetFact(integer(car, "car"), "is_dummy", bool(dummy)))

    def set_driver_seated(self, car: int, seated: bool) -> None:
        """Say that the driver has left the seat, or is back."""
        self._submit(city_inputs.SetFact(integer(car, "car"), "has_driver", bool(seated)))

    def set_command_source(self, car: int, source: CommandSource) -> None:
        """Hand a car to the `PLAYER`, take it back for the `AI`, or leave it to `NOBODY`.

        A player's car gets a body. Go on writing its transform, and traffic will avoid it.
        """
        source = self._boundary.take(source, CommandSource, "source")
        self._submit(city_inputs.SetCommandSource(integer(car, "car"), source))
