"""The one funnel: everything that changes a simulation is one of these values, in native units.

Each input checks all that it can before it changes anything.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.graph import checked_place
from drivengine_core.population import placement
from drivengine_core.population.personality import Personality, set_personality
from drivengine_core.population.physics_lod import set_body_rule
from drivengine_core.records import Floats, Row, Table, resized
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.exchange import LARGEST_VALUE, TransformError, store_transforms
from drivengine_core.traffic.models.body import USUAL_IMPACT, adopt_body, knock
from drivengine_core.traffic.state.enums import NO_CAUSE, BodyRule
from drivengine_core.traffic.state.spots import note_spot
from drivengine_core.traffic.state.structs import Body, Cause, CommandSource
from drivengine_core.vehicles import VehicleClass, VehicleSpec, routing_class

_Result = TypeVar("_Result")

_LARGEST_OBSTACLE = 100.0  # m
_A_LORRY = "an articulated lorry, which passes junctions only after the command AllowTrailers"
_BODY_RULES = {True: BodyRule.ALWAYS, False: BodyRule.NEVER, None: BodyRule.BUDGET}
_COMPLAINTS = {
    TransformError.NOT_PHYSICAL: "is not physical, so the host does not own its transform",
    TransformError.NOT_FINITE: "has a transform that is NaN, infinite or out of range",
    TransformError.NOT_A_ROTATION: "has a rotation that is not a unit quaternion",
    TransformError.NO_TRAILER: "has no trailer",
}


class Input(ABC, Generic[_Result]):
    __slots__ = ()

    @abstractmethod
    def apply(self, runtime: Runtime) -> _Result: ...


@dataclass(slots=True)
class Step(Input[None]):
    dt: float

    def apply(self, runtime: Runtime) -> None:
        if not 0 <= self.dt < math.inf:
            raise ArgumentError(f"dt must be finite and not negative, but is {self.dt}")
        runtime.advance(self.dt)


@dataclass(slots=True)
class Spawn(Input[int | None]):
    lane: int
    distance: float
    spec: VehicleSpec
    speed: float
    physical: bool | None

    def apply(self, runtime: Runtime) -> int | None:
        pool, kind = runtime.pool, routing_class(self.spec)
        slot, _ = checked_place(pool.world.graph, self.lane, self.distance)
        if not pool.world.graph.lanes[slot].viable >> kind & 1:
            who = _A_LORRY if kind == VehicleClass.ARTICULATED else f"a {kind.name.lower()}"
            raise ArgumentError(f"lane {self.lane} is closed to {who}")
        runtime.look_afresh()
        place = pool.world, slot, self.distance
        if placement.free_road_ahead(*place, self.spec.overall_length, self.speed) < 0:
            return None
        car = pool.add_at(self.spec, (slot, self.distance, self.speed))
        SetPhysical(int(car.id), self.physical).apply(runtime)
        return int(car.id)


@dataclass(slots=True)
class Adopt(Input[int]):
    transform: Table  # one row, whose car does not count
    spec: VehicleSpec

    def apply(self, runtime: Runtime) -> int:
        _check_rotations(self.transform, "the transform")
        car = runtime.pool.add(self.spec, Body.PHYSICAL)
        adopt_body(car, self.transform[0])
        note_spot(runtime.pool.world.spots, car)
        set_body_rule(car, BodyRule.ADOPTED)
        return int(car.id)


@dataclass(slots=True)
class Remove(Input[None]):
    car: int

    def apply(self, runtime: Runtime) -> None:
        runtime.population.replace(runtime.pool.car(self.car), Cause.BY_THE_HOST)


@dataclass(slots=True)
class SetPhysical(Input[None]):
    car: int
    physical: bool | None  # None: as the budget allows

    def apply(self, runtime: Runtime) -> None:
        car = runtime.pool.car(self.car)
        if self.physical is False and car.host.command_source == CommandSource.PLAYER:
            raise ArgumentError(f"car {self.car} needs its body while a player drives it")
        if not (self.physical and car.body.rule == BodyRule.ADOPTED):
            set_body_rule(car, _BODY_RULES[self.physical])
        runtime.watch()
        runtime.review_bodies(0 if self.physical is not None else 1)


@dataclass(slots=True)
class AnswerBodyWanted(Input[None]):
    car: int
    confirmed: bool

    def apply(self, runtime: Runtime) -> None:
        car = runtime.pool.car(self.car)
        if car.body.kind != Body.PENDING:
            raise ArgumentError(f"car {self.car} is not waiting for a body")
        if self.confirmed:
            runtime.pool.set_body(car, Body.PHYSICAL)
        elif car.body.recovery_cause != NO_CAUSE:
            runtime.recovery.refuse(car)
        else:
            runtime.lod.refuse(car)


@dataclass(slots=True)
class SetPersonality(Input[None]):
    car: int
    personality: Personality

    def apply(self, runtime: Runtime) -> None:
        set_personality(runtime.pool.car(self.car), self.personality)


@dataclass(slots=True)
class WriteTransforms(Input[None]):
    transforms: Table

    def apply(self, runtime: Runtime) -> None:
        _store(runtime, self.transforms, of_trailers=False)


@dataclass(slots=True)
class WriteTrailers(Input[None]):
    trailers: Table

    def apply(self, runtime: Runtime) -> None:
        _store(runtime, self.trailers, of_trailers=True)


def _store(runtime: Runtime, transforms: Table, *, of_trailers: bool) -> None:
    index, error = store_transforms(runtime.pool.world, transforms, of_trailers)
    if error == TransformError.UNKNOWN_CAR:
        raise UnknownIdError(f"row {index}: there is no car {transforms['car'][index]}")
    if error != TransformError.NONE:
        raise ArgumentError(f"row {index}: car {transforms['car'][index]} {_COMPLAINTS[error]}")


@dataclass(slots=True)
class WriteObstacles(Input[None]):
    obstacles: Table

    def apply(self, runtime: Runtime) -> None:
        count, pool = len(self.obstacles), runtime.pool
        require_finite(self.obstacles, "an obstacle")
        sizes = np.stack([self.obstacles["length"], self.obstacles["width"]])
        fits = ((sizes > 0) & (sizes <= _LARGEST_OBSTACLE)).all(axis=0)
        require(
            fits, "an obstacle", f"must measure more than 0 and at most {_LARGEST_OBSTACLE:.0f} m"
        )
        _check_rotations(self.obstacles, "an obstacle")
        if count > len(pool.world.obstacles):
            pool.world = replace(pool.world, obstacles=resized(pool.world.obstacles, 2 * count))
        if count != pool.globals.obstacle_count:
            pool.globals.obstacle_count, pool.globals.occupancies_at = count, 0.0
        pool.world.obstacles[:count] = self.obstacles


@dataclass(slots=True)
class WriteContacts(Input[None]):
    contacts: Table

    def apply(self, runtime: Runtime) -> None:
        _knock_all(runtime, self.contacts, np.full(len(self.contacts), USUAL_IMPACT))


@dataclass(slots=True)
class WriteImpacts(Input[None]):
    impacts: Table

    def apply(self, runtime: Runtime) -> None:
        speeds = self.impacts["speed"]
        is_valid = (speeds >= 0) & (speeds < LARGEST_VALUE)
        require(is_valid, "an impact", "has a speed that is negative or not finite")
        _knock_all(runtime, self.impacts, speeds)


def _knock_all(runtime: Runtime, rows: Table, speeds: Floats) -> None:
    has_other = rows["has_other_car"]
    cars: list[Row] = [runtime.pool.car(it) for it in [*rows["car"], *rows["other_car"][has_other]]]
    runtime.contacts += len(rows)
    for car, speed in zip(cars, [*speeds, *speeds[has_other]], strict=True):
        knock(car, runtime.pool.globals.time, speed)


def require(holds: Table | np.bool, subject: str, complaint: str) -> None:
    if not holds.all():
        raise ArgumentError(f"row {holds.argmin()}: {subject} {complaint}")


def require_finite(rows: Table, subject: str) -> None:
    """For rows that hold nothing but floats."""
    numbers = rows.view(np.float64).reshape(len(rows), rows.itemsize // 8)
    require((np.abs(numbers) < LARGEST_VALUE).all(axis=1), subject, "is not finite")


def _check_rotations(rows: Table, subject: str) -> None:
    is_unit = np.abs(np.square(rows["rotation"]).sum(axis=1) - 1) < 0.2
    require(is_unit, subject, "has a rotation that is not a unit quaternion")
