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
from drivengine_core.records import Row, Table, grown
from drivengine_core.traffic import placement
from drivengine_core.traffic.exchange import LARGEST_VALUE, Flaw, store_transforms
from drivengine_core.traffic.personality import Personality, set_personality
from drivengine_core.traffic.roster import MOST_CARS
from drivengine_core.traffic.runtime import Runtime
from drivengine_core.traffic.structs import Body, Cause
from drivengine_core.vehicles import VehicleSpec, routing_class

Result = TypeVar("Result")

_LARGEST_OBSTACLE = 100.0  # m
_ASK_AGAIN_AFTER = 10.0  # s, for an ambient car that was refused a body
_SHAKEN_FOR = 1.0  # s that a driver brakes after a contact
_FLAWS = {
    Flaw.NOT_PHYSICAL: "is not physical, so the host does not own its transform",
    Flaw.NOT_FINITE: "has a transform that is NaN, infinite or out of range",
    Flaw.NOT_A_ROTATION: "has a rotation that is not a unit quaternion",
}


class Input(ABC, Generic[Result]):
    __slots__ = ()

    @abstractmethod
    def apply(self, runtime: Runtime) -> Result: ...


@dataclass(slots=True)
class Step(Input[None]):
    dt: float

    def apply(self, runtime: Runtime) -> None:
        if not 0 <= self.dt < math.inf:
            raise ArgumentError(f"dt must be finite and not negative, but is {self.dt}")
        runtime.advance(self.dt)


@dataclass(slots=True)
class Populate(Input[None]):
    count: int
    physical: int

    def apply(self, runtime: Runtime) -> None:
        if not 0 <= self.count <= MOST_CARS:
            raise ArgumentError(f"the number of cars must be 0 to {MOST_CARS}, not {self.count}")
        if not 0 <= self.physical <= self.count:
            raise ArgumentError(f"{self.physical} of {self.count} cars cannot be physical")
        runtime.look_afresh()
        runtime.population.set_target(self.count, self.physical)


@dataclass(slots=True)
class Spawn(Input[int | None]):
    lane: int
    distance: float
    spec: VehicleSpec
    speed: float
    physical: bool

    def apply(self, runtime: Runtime) -> int | None:
        roster, kind = runtime.roster, routing_class(self.spec)
        slot, _ = checked_place(roster.world.graph, self.lane, self.distance)
        if not roster.world.graph.lanes[slot].viable >> kind & 1:
            raise ArgumentError(f"lane {self.lane} is closed to a {kind.name.lower()}")
        runtime.look_afresh()
        place = roster.world, slot, self.distance
        if placement.free_road_ahead(*place, self.spec.length, self.speed) < 0:
            return None
        car = roster.add(self.spec, Body.KINEMATIC, self.speed)
        placement.set_down(roster.world, int(car.slot), slot, self.distance)
        if self.physical:
            roster.set_body(car, Body.PENDING)
        return int(car.id)


@dataclass(slots=True)
class Adopt(Input[int]):
    transform: Table  # one row, whose car is filled in
    spec: VehicleSpec

    def apply(self, runtime: Runtime) -> int:
        _check_rotations(self.transform, "the transform")
        car = runtime.roster.add(self.spec, Body.PHYSICAL, 0.0)
        self.transform["car"], car.sample_age = car.id, 1e3  # it has no past to blend with
        store_transforms(runtime.roster.world.cars, self.transform)
        car.sample_age, car.last_speed, car.is_holding = 0.0, car.speed, abs(car.speed) < 0.2
        car.brake = float(car.is_holding)
        return int(car.id)


@dataclass(slots=True)
class Remove(Input[None]):
    car: int

    def apply(self, runtime: Runtime) -> None:
        car = runtime.roster.car(self.car)
        runtime.population.owed_anywhere += bool(car.is_ambient)
        runtime.roster.remove(car, Cause.BY_THE_HOST)


@dataclass(slots=True)
class SetPhysical(Input[None]):
    car: int
    physical: bool

    def apply(self, runtime: Runtime) -> None:
        car = runtime.roster.car(self.car)
        if self.physical != (car.body != Body.KINEMATIC):
            runtime.roster.set_body(car, Body.PENDING if self.physical else Body.KINEMATIC)


@dataclass(slots=True)
class AnswerBodyWanted(Input[None]):
    car: int
    confirmed: bool

    def apply(self, runtime: Runtime) -> None:
        car = runtime.roster.car(self.car)
        if car.body != Body.PENDING:
            raise ArgumentError(f"car {self.car} is not waiting for a body")
        runtime.roster.set_body(car, Body.PHYSICAL if self.confirmed else Body.KINEMATIC)
        if not self.confirmed:
            car.asks_for_body_at = runtime.roster.common.time + _ASK_AGAIN_AFTER


@dataclass(slots=True)
class SetPersonality(Input[None]):
    car: int
    personality: Personality

    def apply(self, runtime: Runtime) -> None:
        set_personality(runtime.roster.car(self.car), self.personality)


@dataclass(slots=True)
class WriteTransforms(Input[None]):
    transforms: Table

    def apply(self, runtime: Runtime) -> None:
        index, flaw = store_transforms(runtime.roster.world.cars, self.transforms)
        if flaw == Flaw.UNKNOWN_CAR:
            raise UnknownIdError(f"row {index}: there is no car {self.transforms['car'][index]}")
        if flaw != Flaw.NONE:
            raise ArgumentError(f"row {index}: car {self.transforms['car'][index]} {_FLAWS[flaw]}")


@dataclass(slots=True)
class WriteObstacles(Input[None]):
    obstacles: Table

    def apply(self, runtime: Runtime) -> None:
        count, roster = len(self.obstacles), runtime.roster
        numbers = self.obstacles.view(np.float64).reshape(count, self.obstacles.itemsize // 8)
        _require((np.abs(numbers) < LARGEST_VALUE).all(axis=1), "an obstacle", "is not finite")
        sizes = np.stack([self.obstacles["length"], self.obstacles["width"]])
        fits = ((sizes > 0) & (sizes <= _LARGEST_OBSTACLE)).all(axis=0)
        _require(
            fits, "an obstacle", f"must measure more than 0 and at most {_LARGEST_OBSTACLE:.0f} m"
        )
        _check_rotations(self.obstacles, "an obstacle")
        if count > len(roster.world.obstacles):
            roster.world = replace(roster.world, obstacles=grown(roster.world.obstacles, 2 * count))
        if count != roster.common.obstacle_count:
            roster.common.obstacle_count, roster.common.marks_at = count, 0.0
        roster.world.obstacles[:count] = self.obstacles


@dataclass(slots=True)
class WriteContacts(Input[None]):
    contacts: Table

    def apply(self, runtime: Runtime) -> None:
        others = self.contacts["other_car"][self.contacts["has_other_car"]]
        cars: list[Row] = [runtime.roster.car(it) for it in [*self.contacts["car"], *others]]
        runtime.contacts += len(self.contacts)
        for car in cars:
            car.knocked_until = runtime.roster.common.time + _SHAKEN_FOR


def _require(holds: Table | np.bool, subject: str, complaint: str) -> None:
    if not holds.all():
        raise ArgumentError(f"row {holds.argmin()}: {subject} {complaint}")


def _check_rotations(rows: Table, subject: str) -> None:
    is_unit = np.abs(np.square(rows["rotation"]).sum(axis=1) - 1) < 0.2
    _require(is_unit, subject, "has a rotation that is not a unit quaternion")
