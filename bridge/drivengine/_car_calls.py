"""A simulation's calls about single cars."""

from typing import Annotated

import msgspec
import numpy as np

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine._values import LanePlace, Transform
from drivengine_core.population.personality import Personality, personality_of
from drivengine_core.quantities import measure
from drivengine_core.records import Row
from drivengine_core.runtime import inputs
from drivengine_core.traffic import explain
from drivengine_core.traffic.exchange import write_upright
from drivengine_core.traffic.state.structs import CAR_STATE, TRANSFORM, Body
from drivengine_core.vehicles import STANDARD_SPECS, VehicleClass, VehicleSpec

_Speed = Annotated[float, measure("length", 0.0, 100.0)]


class CarCalls(Calls):
    def standard_spec(self, vehicle_class: VehicleClass = VehicleClass.CAR) -> VehicleSpec:
        """The vehicle that `populate` uses for a class."""
        kind = self._boundary.take(vehicle_class, VehicleClass, "vehicle_class")
        return self._boundary.give(STANDARD_SPECS[kind])

    def spawn(
        self,
        place: LanePlace,
        spec: VehicleSpec | None = None,
        *,
        speed: float = 0.0,
        physical: bool | None = None,
    ) -> int | None:
        """Add a car and return its id, or None if there is no room for it at `place`.

        With no `spec` it is the standard car. It starts at `speed`, and `physical` is as in
        `set_physical`. Raises `ArgumentError` if the lane is closed to such a vehicle.
        """
        native: LanePlace = self._boundary.take(place, LanePlace, "place")
        speed = self._boundary.take(speed, _Speed, "speed")
        return self._submit(
            inputs.Spawn(native.lane, native.distance, self._spec(spec), speed, _choice(physical))
        )

    def adopt(self, transform: Transform, spec: VehicleSpec | None = None) -> int:
        """Start driving a body that the host already has, and return the car's id."""
        native: Transform = self._boundary.take(transform, Transform, "transform")
        row = np.zeros(1, TRANSFORM)
        for name in Transform.__struct_fields__:
            row[name] = getattr(native, name)
        return self._submit(inputs.Adopt(row, self._spec(spec)))

    def remove(self, car: int) -> None:
        """Remove a car. An ambient one is replaced elsewhere."""
        self._submit(inputs.Remove(integer(car, "car")))

    def set_physical(self, car: int, physical: bool | None) -> None:
        """Keep this car physical, or kinematic; or with None leave that to the budget.

        Raises `ArgumentError` if that would take the body from a car that a player drives.
        """
        self._submit(inputs.SetPhysical(integer(car, "car"), _choice(physical)))

    def wants_body(self, car: int) -> bool:
        """Whether `BODY_WANTED` or `RECOVERY_WANTED` still holds. It takes a stale id too."""
        return self.has_car(car) and bool(self._car(car).body.kind == Body.PENDING)

    def confirm_body(self, car: int) -> None:
        """Answer `BODY_WANTED` or `RECOVERY_WANTED`: a body now stands at `transform_of(car)`.

        Raises `ArgumentError` unless `wants_body(car)`.
        """
        self._submit(inputs.AnswerBodyWanted(integer(car, "car"), confirmed=True))

    def refuse_body(self, car: int) -> None:
        """Answer `BODY_WANTED` or `RECOVERY_WANTED` with no.

        The car stays kinematic, or its body stays where it was. Raises `ArgumentError` unless
        `wants_body(car)`.
        """
        self._submit(inputs.AnswerBodyWanted(integer(car, "car"), confirmed=False))

    def has_car(self, car: int) -> bool:
        """Whether an id names a car that is still there. Ids are never used again."""
        return integer(car, "car") in self._runtime.pool.specs

    def spec_of(self, car: int) -> VehicleSpec:
        """A car's size, steering, class and type."""
        return self._boundary.give(self._runtime.pool.specs[int(self._car(car).id)])

    def state_of(self, car: int) -> Row:
        """One car's `CAR_STATE` row. For many cars, `read_cars` is far quicker."""
        return self._boundary.give_table(self._runtime.pool.state_of(self._car(car)))[0]

    def transform_of(self, car: int) -> Transform:
        """Where a car is and how it moves, which is how to place a body for it."""
        record = self._car(car)
        state = np.zeros(1, CAR_STATE)
        write_upright(self._runtime.pool.world, int(record.slot), state)
        motion = (tuple(state[name][0].tolist()) for name in ("position", "rotation", "velocity"))
        position, rotation, velocity = motion
        spin = 0.0, 0.0, float(record.motion.yaw_rate + record.remainder.yaw_rate)
        return self._boundary.give(
            Transform(position, rotation, velocity, spin, bool(record.motion.is_grounded))
        )

    def personality_of(self, car: int) -> Personality:
        """A driver's habits, as drawn from the seed or as you have set them."""
        return self._boundary.give(personality_of(self._car(car)))

    def set_personality(self, car: int, personality: Personality) -> None:
        """Replace a driver's habits, to make it bolder or more timid."""
        native = self._boundary.take(personality, Personality, "personality")
        self._submit(inputs.SetPersonality(integer(car, "car"), native))

    def explain(self, car: int) -> str:
        """What a driver is doing, why, and for whom it waits, as JSON. Its shape may change."""
        decision = explain.decision_of(self._runtime.pool.world, self._car(car))
        return msgspec.json.encode(self._boundary.give(decision)).decode()

    def _spec(self, spec: VehicleSpec | None) -> VehicleSpec:
        if spec is None:
            return STANDARD_SPECS[VehicleClass.CAR]
        native: VehicleSpec = self._boundary.take(spec, VehicleSpec, "spec")
        return native


def _choice(physical: bool | None) -> bool | None:
    return None if physical is None else bool(physical)
