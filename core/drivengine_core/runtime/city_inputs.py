"""The inputs that concern viewers, the population, readiness, and a designer's verbs."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.population import placement
from drivengine_core.population.ground import EVERYWHERE, MOST_TILES, tiles_of
from drivengine_core.population.physics_lod import set_body_rule
from drivengine_core.population.pool import MOST_CARS
from drivengine_core.population.ranges import Ranges
from drivengine_core.population.viewers import MOST_VIEWERS
from drivengine_core.records import Table
from drivengine_core.runtime.inputs import Input, require, require_finite
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.routing.conduct import set_alarm
from drivengine_core.traffic.state.enums import NO_CAUSE
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import Alarm, Cause, CommandSource
from drivengine_core.traffic.state.world import MOST_SPEED_ZONES
from drivengine_kernels import portable


@dataclass(slots=True)
class WriteViewers(Input[None]):
    viewers: Table

    def apply(self, runtime: Runtime) -> None:
        viewers = self.viewers.copy()
        if len(viewers) > MOST_VIEWERS:
            raise ArgumentError(f"there may be {MOST_VIEWERS} viewers, not {len(viewers)}")
        require_finite(viewers, "a viewer")
        for index, (_, _, direction, field_of_view, view_distance) in enumerate(viewers.tolist()):
            if (length := portable.norm(direction)) < 1e-9:
                raise ArgumentError(f"row {index}: a viewer has a direction of zero")
            if not 0 < field_of_view <= math.tau + 1e-9:
                raise ArgumentError(f"row {index}: a field of view is above 0 and at most a turn")
            if view_distance < 0:
                raise ArgumentError(f"row {index}: a viewer has a negative view distance")
            viewers["direction"][index] /= length
        if len(viewers) != len(runtime.interest.viewers):
            runtime.population.reconsider()
            runtime.parked.viewers_changed()
        runtime.interest.viewers = viewers


@dataclass(slots=True)
class WriteGround(Input[None]):
    ground: Table | None  # None: everywhere

    def apply(self, runtime: Runtime) -> None:
        tiles = EVERYWHERE
        if self.ground is not None:
            if len(self.ground) > MOST_TILES:
                raise ArgumentError(f"there may be {MOST_TILES} tiles, not {len(self.ground)}")
            require_finite(self.ground, "a tile")
            tiles = tiles_of(self.ground)
            has_area = (tiles["west"] < tiles["east"]) & (tiles["south"] < tiles["north"])
            require(has_area, "a tile", "has no area when seen from above")
        runtime.lod.tiles = tiles


@dataclass(slots=True)
class SetRanges(Input[None]):
    ranges: Ranges

    def apply(self, runtime: Runtime) -> None:
        if self.ranges.inner >= self.ranges.outer:
            raise ArgumentError("ranges: inner must be less than outer")
        runtime.interest.ranges = self.ranges
        runtime.population.reconsider()


def settle(runtime: Runtime) -> None:
    """Before the first step nothing has been shown yet, so cars may be put in view."""
    runtime.look_afresh()
    runtime.population.settle(in_view := runtime.pool.globals.time == 0)
    runtime.watch()
    runtime.review_bodies(math.inf if in_view else 0)


@dataclass(slots=True)
class Populate(Input[None]):
    count: int
    physical: int

    def apply(self, runtime: Runtime) -> None:
        for name, number in (("cars", self.count), ("physical cars", self.physical)):
            if not 0 <= number <= MOST_CARS:
                raise ArgumentError(f"the number of {name} must be 0 to {MOST_CARS}, not {number}")
        runtime.population.budget, runtime.lod.budget = self.count, self.physical
        settle(runtime)


@dataclass(slots=True)
class SetDensity(Input[None]):
    cars_per_km: float | None

    def apply(self, runtime: Runtime) -> None:
        runtime.population.density = None if self.cars_per_km is None else self.cars_per_km / 1000
        settle(runtime)


@dataclass(slots=True)
class Repopulate(Input[None]):
    def apply(self, runtime: Runtime) -> None:
        runtime.look_afresh()
        runtime.population.start_afresh()
        runtime.people.start_afresh()
        runtime.parked.start_afresh()
        runtime.watch()
        runtime.review_bodies()


@dataclass(slots=True)
class ClearArea(Input[int]):
    area: Area

    def apply(self, runtime: Runtime) -> int:
        return runtime.population.clear(area_row(self.area))


@dataclass(slots=True)
class AddSpeedZone(Input[int]):
    area: Area
    limit: float

    def apply(self, runtime: Runtime) -> int:
        own, zones = runtime.pool.globals, runtime.pool.world.speed_zones
        if own.speed_zone_count == MOST_SPEED_ZONES:
            raise ArgumentError(f"there are {MOST_SPEED_ZONES} speed zones, which is the limit")
        own.last_speed_zone += 1
        zones[own.speed_zone_count] = own.last_speed_zone, area_row(self.area)[0], self.limit
        own.speed_zone_count += 1
        return int(own.last_speed_zone)


@dataclass(slots=True)
class RemoveSpeedZone(Input[None]):
    zone: int

    def apply(self, runtime: Runtime) -> None:
        own = runtime.pool.globals
        zones = runtime.pool.world.speed_zones[: own.speed_zone_count]
        if self.zone not in zones["id"].tolist():
            raise UnknownIdError(f"there is no speed zone {self.zone}")
        zones[:-1] = zones[np.flatnonzero(zones["id"] != self.zone)]
        own.speed_zone_count -= 1


@dataclass(slots=True)
class SetTrafficEnabled(Input[None]):
    enabled: bool

    def apply(self, runtime: Runtime) -> None:
        runtime.pool.globals.is_disabled = not self.enabled
        runtime.population.reconsider()


@dataclass(slots=True)
class SetFact(Input[None]):
    car: int
    fact: Literal["is_dummy", "has_driver", "is_protected", "is_hidden"]
    holds: bool

    def apply(self, runtime: Runtime) -> None:
        runtime.pool.car(self.car).host[self.fact] = self.holds


@dataclass(slots=True)
class SetAlarm(Input[None]):
    car: int
    alarm: Alarm

    def apply(self, runtime: Runtime) -> None:
        set_alarm(runtime.pool.car(self.car), self.alarm)


@dataclass(slots=True)
class SetCommandSource(Input[None]):
    car: int
    source: CommandSource

    def apply(self, runtime: Runtime) -> None:
        pool = runtime.pool
        car = pool.car(self.car)
        car.host.command_source = self.source
        wake(car)
        if self.source == CommandSource.PLAYER:  # its junctions are free at once
            runtime.tasks.end(car, Cause.TAKEN_OVER)
            runtime.parked.drive_off(car)
            if car.body.recovery_cause != NO_CAUSE:
                runtime.recovery.refuse(car)
            placement.lift(pool.world, int(car.slot))
            set_body_rule(car, car.body.rule)  # it needs a body at once
            pool.globals.occupancies_at = 0.0
        runtime.review_bodies(0)
