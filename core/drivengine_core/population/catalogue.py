"""The host's own vehicle types, and which of them comes next: by zone, hour and service."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from drivengine_core.errors import UnknownIdError
from drivengine_core.lanes.zones import Zoning
from drivengine_core.quantities import Hour
from drivengine_core.vehicles import (
    RESPONDER_SPECS,
    STANDARD_SPECS,
    TWO_WHEELERS,
    Service,
    VehicleClass,
    VehicleSpec,
    VehicleType,
)

EVERYWHERE = ""  # the key of the mix for the whole map, which is no zone's name
MOST_TYPES = MOST_WEIGHTS = 1024
NOON = 12.0

_STANDARD_SHARES = {
    VehicleClass.CAR: 0.84,
    VehicleClass.VAN: 0.12,
    VehicleClass.BUS: 0.02,
    VehicleClass.TRUCK: 0.02,
}
_THRESHOLDS = np.cumsum(list(_STANDARD_SHARES.values()))[:-1]
_A_BUS = VehicleClass.BUS, Service.CIVILIAN
_POOL_MARGIN = 6  # standard deviations


class Weight(Struct, frozen=True, forbid_unknown_fields=True):
    """How common a vehicle type is in a mix. The hours may run through midnight."""

    vehicle_type: VehicleType
    weight: Annotated[float, Meta(ge=0.0, le=1e9)]
    from_hour: Hour = 0.0
    until_hour: Hour = 0.0  # the same hour means all day

    def holds_at(self, hour: float) -> bool:
        """Whether the weight counts at an hour of the day, from 0 to 24."""
        return (hour - self.from_hour) % 24 < ((self.until_hour - self.from_hour) % 24 or 24)


class PoolSize(Struct, frozen=True):
    """How many bodies of a vehicle type cover the budget."""

    vehicle_type: int
    bodies: int


Mix = Annotated[tuple[Weight, ...], Meta(max_length=MOST_WEIGHTS)]


class Catalogue:
    def __init__(self, zoning: Callable[[], Zoning]) -> None:
        self.zoning = zoning  # a live edit brings another
        self.types: dict[int, VehicleSpec] = {}
        self.mixes: dict[str, Mix] = {}  # by zone
        self.densities: dict[str, float] = {}  # factors, by zone
        self.credits: dict[str, dict[int, float]] = {}  # the cars that each mix owes each type
        self.hour = NOON

    @property
    def zones(self) -> frozenset[str]:
        """Those that have a mix or a density of their own."""
        return frozenset(self.mixes.keys() - {EVERYWHERE} | self.densities.keys())

    def spec_of(self, vehicle_type: int) -> VehicleSpec:
        if vehicle_type not in self.types:
            raise UnknownIdError(f"there is no vehicle type {vehicle_type}")
        return self.types[vehicle_type]

    def deal_civilian(self, zones: Sequence[str], rng: np.random.Generator) -> list[VehicleSpec]:
        """The vehicle that is due in these zones, and a short one for where that has no room."""
        if dealt := self._deal(zones, Service.CIVILIAN):
            return dealt
        drawn = list(_STANDARD_SHARES)[np.searchsorted(_THRESHOLDS, rng.random())]
        return [STANDARD_SPECS[kind] for kind in dict.fromkeys([drawn, VehicleClass.CAR])]

    def deal_bus(self) -> VehicleSpec:
        """The host's first, if it has any."""
        own = (self.types[it] for it in sorted(self.types))
        buses = (it for it in own if (it.vehicle_class, it.service) == _A_BUS)
        return next(buses, STANDARD_SPECS[VehicleClass.BUS])

    def zones_at(self, x: float, y: float, z: float) -> list[str]:
        """The smallest first; or none, while no zone has a mix."""
        return self.zoning().names_at((x, y, z)) if self.mixes.keys() - {EVERYWHERE} else []

    def deal_responder(self, zones: Sequence[str], service: Service) -> list[VehicleSpec]:
        return self._deal(zones, service) or [RESPONDER_SPECS[service]]

    def standard_pool_size(self, kind: VehicleClass, budget: int) -> int:
        is_used = not all(self._shares_all_day(EVERYWHERE))
        return _bodies_for(_STANDARD_SHARES.get(kind, 0.0) * is_used, budget)

    def pool_sizes(self, budget: int) -> list[PoolSize]:
        """By the largest share that each type has in any zone, at any hour."""
        largest: dict[int, float] = defaultdict(float)
        for shares in (it for zone in self.mixes for it in self._shares_all_day(zone)):
            largest.update({it: max(share, largest[it]) for it, share in shares.items()})
        return [
            PoolSize(number, _bodies_for(largest[number], budget) * _takes_bodies(it))
            for number, it in sorted(self.types.items())
        ]

    def _deal(self, zones: Sequence[str], service: Service) -> list[VehicleSpec]:
        """From the first mix that has any. Types take turns, so even a few cars show the shares."""
        for zone in (*zones, EVERYWHERE):
            if shares := self._shares(zone, service, self.hour):
                credits = self.credits.setdefault(zone, {})
                credits.update({it: credits.get(it, 0.0) + share for it, share in shares.items()})
                due = max(shares, key=credits.__getitem__)
                credits[due] -= 1
                shortest = min(shares, key=lambda it: _fallback_rank(self.types[it]))
                return [self.types[it] for it in dict.fromkeys([due, shortest])]
        return []

    def _shares(self, zone: str, service: Service, hour: float) -> dict[int, float]:
        weights: dict[int, float] = defaultdict(float)
        for it in self.mixes.get(zone, ()):
            if it.weight and it.holds_at(hour) and self.types[it.vehicle_type].service == service:
                weights[it.vehicle_type] += it.weight
        total = sum(weights.values())
        return {number: weight / total for number, weight in weights.items()}

    def _shares_all_day(self, zone: str) -> Iterable[dict[int, float]]:
        """Those of the civilians, from each hour at which they change."""
        changes = {
            hour for it in self.mixes.get(zone, ()) for hour in (it.from_hour, it.until_hour)
        }
        return (self._shares(zone, Service.CIVILIAN, hour) for hour in changes | {0.0})


def _fallback_rank(spec: VehicleSpec) -> tuple[bool, float]:
    """A bicycle is short, but no stand-in for a lorry on a motorway."""
    return not _takes_bodies(spec), spec.overall_length


def _takes_bodies(spec: VehicleSpec) -> bool:
    """From the budget."""
    return not TWO_WHEELERS >> spec.vehicle_class & 1


def _bodies_for(share: float, budget: int) -> int:
    spread = math.sqrt(budget * share * (1 - share))
    return min(math.ceil(budget * share + _POOL_MARGIN * spread), budget)
