"""A simulation's calls about the host's own vehicle types."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.lanes.zones import Name
from drivengine_core.population.catalogue import Mix, PoolSize, Weight
from drivengine_core.records import Table
from drivengine_core.runtime import catalogue_inputs
from drivengine_core.traffic.exchange import details_in, details_of
from drivengine_core.vehicles import VehicleSpec

_Factor = Annotated[float, Meta(ge=0.0, le=100.0)]


class CatalogueCalls(Calls):
    def set_vehicle_type(self, spec: VehicleSpec) -> None:
        """Put a spec into the catalogue, under its `vehicle_type`. Cars keep the spec they have.

        Raises `ArgumentError` if it has no `vehicle_type`, or would be the 1,025th type.
        """
        self._submit(
            catalogue_inputs.SetVehicleType(self._boundary.take(spec, VehicleSpec, "spec"))
        )

    def type_spec(self, vehicle_type: int) -> VehicleSpec:
        """The spec that `set_vehicle_type` put into the catalogue under this number."""
        spec = self._runtime.catalogue.spec_of(integer(vehicle_type, "vehicle_type"))
        return self._boundary.give(spec)

    def set_mix(self, weights: Sequence[Weight]) -> None:
        """Say which types new ambient cars and responders have. With none, the standard ones."""
        self._submit(catalogue_inputs.SetMix(None, self._boundary.take(weights, Mix, "weights")))

    def set_zone_mix(self, zone: str, weights: Sequence[Weight]) -> None:
        """As `set_mix`, for the cars that appear in one of the map's zones."""
        name = self._boundary.take(zone, Name, "zone")
        self._submit(catalogue_inputs.SetMix(name, self._boundary.take(weights, Mix, "weights")))

    def set_zone_density(self, zone: str, factor: float) -> None:
        """Have so many times as many cars appear on each km of lane in one of the map's zones."""
        name = self._boundary.take(zone, Name, "zone")
        factor = self._boundary.take(factor, _Factor, "factor")
        self._submit(catalogue_inputs.SetZoneDensity(name, factor))

    def pool_sizes(self) -> list[PoolSize]:
        """How many bodies of each type in the catalogue cover the budget, whatever comes near."""
        return self._runtime.catalogue.pool_sizes(self._runtime.lod.budget)

    def car_details(self) -> Table:
        """Every car, as `CAR_DETAIL` rows in the order of `read_cars`."""
        return details_of(self._runtime.pool.world)

    def car_details_in(self, area: Area) -> Table:
        """The cars in an area, as `CAR_DETAIL` rows in the order of `read_cars_in`."""
        within = area_row(self._boundary.take(area, Area, "area"))
        return details_in(self._runtime.pool.world, within)
