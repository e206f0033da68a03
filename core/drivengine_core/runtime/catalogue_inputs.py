"""The inputs that say which vehicles there are, and where."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError
from drivengine_core.population.catalogue import EVERYWHERE, MOST_TYPES, Mix
from drivengine_core.runtime.city_inputs import settle
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.vehicles import VehicleSpec, routing_class


@dataclass(slots=True)
class SetVehicleType(Input[None]):
    spec: VehicleSpec

    def apply(self, runtime: Runtime) -> None:
        types, number = runtime.catalogue.types, self.spec.vehicle_type
        if number is None:
            raise ArgumentError("spec: give it a vehicle_type, the number that mixes know it by")
        if number not in types and len(types) == MOST_TYPES:
            raise ArgumentError(f"there are {MOST_TYPES} vehicle types, which is the limit")
        routing_class(self.spec)  # which refuses one that cannot be driven
        types[number] = self.spec
        runtime.population.forget_places()


@dataclass(slots=True)
class SetMix(Input[None]):
    zone: str | None  # None: everywhere
    weights: Mix

    def apply(self, runtime: Runtime) -> None:
        catalogue = runtime.catalogue
        if self.zone is not None:
            _check_zone(runtime, self.zone)
        for weight in self.weights:
            catalogue.spec_of(weight.vehicle_type)
        catalogue.credits.pop(key := self.zone or EVERYWHERE, None)
        catalogue.mixes.pop(key, None)
        if self.weights:
            catalogue.mixes[key] = self.weights
        runtime.population.forget_places()


@dataclass(slots=True)
class SetZoneDensity(Input[None]):
    zone: str
    factor: float

    def apply(self, runtime: Runtime) -> None:
        _check_zone(runtime, self.zone)
        runtime.catalogue.densities.pop(self.zone, None)
        if self.factor != 1:
            runtime.catalogue.densities[self.zone] = self.factor
        runtime.population.forget_places()
        settle(runtime)


def _check_zone(runtime: Runtime, zone: str) -> None:
    """What was said of a zone can still be unsaid after an edit has removed it."""
    if zone not in runtime.catalogue.zones:
        runtime.catalogue.zoning().relations_of(zone)
