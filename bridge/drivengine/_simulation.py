"""The object that runs traffic."""

from typing import Annotated, TypeVar

import msgspec
import numpy as np

from drivengine._boundary import Boundary, check_buffer, check_seed, instance, integer, real
from drivengine._network import Network
from drivengine._values import Approach, LanePlace, Stats, Transform
from drivengine_core.quantities import Seconds, measure
from drivengine_core.records import Row, Table
from drivengine_core.traffic import exchange, inputs, insight, signal_inputs
from drivengine_core.traffic.personality import Personality, personality_of
from drivengine_core.traffic.runtime import Runtime
from drivengine_core.traffic.structs import (
    CAR_STATE,
    CONTACT,
    CONTROLS,
    EVENT,
    OBSTACLE,
    SIGNAL_STATE,
    TRANSFORM,
    Advice,
    Body,
    Bulb,
    Colour,
    EventKind,
)
from drivengine_core.vehicles import STANDARD_SPECS, VehicleClass, VehicleSpec
from drivengine_units.frames import NATIVE, Frame

Result = TypeVar("Result")
_Speed = Annotated[float, measure("length", 0.0, 100.0)]
_Clock = Annotated[float, msgspec.Meta(ge=-1e11, le=1e11)]
_Hour = Annotated[float, msgspec.Meta(ge=0.0, le=24.0)]
_Share = Annotated[float, msgspec.Meta(ge=0.0, le=1.0)]
_Bulbs = Annotated[int, msgspec.Meta(ge=0, le=7)]
_EVENTS_AT_ONCE = 256


class Simulation:
    """Traffic on one network. Each frame: write transforms, `step`, then read what you need.

    It takes one caller at a time, from any thread. Everything passed or returned is in `frame`.
    """

    def __init__(self, network: Network, *, seed: int = 1, frame: Frame = NATIVE) -> None:
        self._boundary = Boundary(frame)
        self._runtime = Runtime(check_seed(seed))
        self.set_network(network)

    def _submit(self, change: inputs.Input[Result]) -> Result:
        return change.apply(self._runtime)

    @property
    def frame(self) -> Frame:
        return self._boundary.frame

    @property
    def network(self) -> Network:
        """The network being driven, in this simulation's frame."""
        return self._network

    def set_network(self, network: Network) -> None:
        """Carry on with another bake. Cars whose way has changed find the nearest lane."""
        self._submit(inputs.LoadNetwork(instance(network, Network, "network")._baked))
        self._network = network.in_frame(self.frame)

    # Cars

    def populate(self, count: int, *, physical: int = 0) -> None:
        """Keep `count` ambient cars on the road, and ask for bodies for `physical` of them.

        They are spread over the map at once. One that leaves by an open edge is replaced at an
        open edge. If not all of them fit, `stats().shortfall` says so.
        """
        self._submit(inputs.Populate(integer(count, "count"), integer(physical, "physical")))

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
        physical: bool = False,
    ) -> int | None:
        """Add a car and return its id, or None if there is no room for it at `place`."""
        native: LanePlace = self._boundary.take(place, LanePlace, "place")
        speed = self._boundary.take(speed, _Speed, "speed")
        return self._submit(
            inputs.Spawn(native.lane, native.distance, self._spec(spec), speed, bool(physical))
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

    def set_physical(self, car: int, physical: bool) -> None:
        """Ask the host for a body for this car, or give its body back."""
        self._submit(inputs.SetPhysical(integer(car, "car"), bool(physical)))

    def confirm_body(self, car: int) -> None:
        """Answer `BODY_WANTED`: a body now stands at `transform_of(car)`, and the host owns it."""
        self._submit(inputs.AnswerBodyWanted(integer(car, "car"), confirmed=True))

    def refuse_body(self, car: int) -> None:
        """Answer `BODY_WANTED`: the car stays kinematic."""
        self._submit(inputs.AnswerBodyWanted(integer(car, "car"), confirmed=False))

    def has_car(self, car: int) -> bool:
        return integer(car, "car") in self._runtime.roster.specs

    def spec_of(self, car: int) -> VehicleSpec:
        return self._boundary.give(self._runtime.roster.specs[int(self._car(car).id)])

    def state_of(self, car: int) -> Row:
        """One `CAR_STATE` row."""
        return self._boundary.give_table(self._runtime.roster.state_of(self._car(car)))[0]

    def transform_of(self, car: int) -> Transform:
        record = self._car(car)
        state = self._runtime.roster.state_of(record)[0]
        motion = (tuple(state[name].tolist()) for name in ("position", "rotation", "velocity"))
        position, rotation, velocity = motion
        spin = 0.0, 0.0, float(record.yaw_rate)
        return self._boundary.give(
            Transform(position, rotation, velocity, spin, bool(record.is_grounded))
        )

    def personality_of(self, car: int) -> Personality:
        return self._boundary.give(personality_of(self._car(car)))

    def set_personality(self, car: int, personality: Personality) -> None:
        native = self._boundary.take(personality, Personality, "personality")
        self._submit(inputs.SetPersonality(integer(car, "car"), native))

    def set_destination(self, car: int, place: LanePlace | None, *, stop: bool = True) -> None:
        """Send a car to a place, or with None let it wander again.

        An `ARRIVED` or a `NO_ROUTE` event follows. With `stop` the car then stays parked, and
        traffic goes round it, until this is called again.
        """
        native: LanePlace | None = self._boundary.take(place, LanePlace | None, "place")
        goal = None if native is None else (native.lane, native.distance)
        self._submit(inputs.SetDestination(integer(car, "car"), goal, bool(stop)))

    def explain(self, car: int) -> str:
        """What a driver is doing, why, and for whom it waits, as JSON. Its shape may change."""
        decision = insight.decision_of(self._runtime.roster.world, self._car(car))
        return msgspec.json.encode(self._boundary.give(decision)).decode()

    def _car(self, car: int) -> Row:
        return self._runtime.roster.car(integer(car, "car"))

    def _spec(self, spec: VehicleSpec | None) -> VehicleSpec:
        if spec is None:
            return STANDARD_SPECS[VehicleClass.CAR]
        native: VehicleSpec = self._boundary.take(spec, VehicleSpec, "spec")
        return native

    # Junctions and signals. A light is named by the connector that it governs.

    def junction_members(self) -> Table:
        """`JUNCTION_MEMBER` rows, by junction and then in order of right of way."""
        return insight.junction_members(self._runtime.roster.world)

    def set_clock(self, seconds: float) -> None:
        """Set the clock that fixed-time plans run by. Equal clocks give equal lights."""
        self._submit(signal_inputs.SetClock(self._boundary.take(seconds, _Clock, "seconds")))

    def announce_train(self, junction: int, *, arrives_in: float, duration: float) -> None:
        """Close a rail crossing for a train. Announce it at least 16 s ahead to have it clear."""
        self._submit(
            signal_inputs.AnnounceTrain(
                integer(junction, "junction"),
                self._boundary.take(arrives_in, Seconds, "arrives_in"),
                self._boundary.take(duration, Seconds, "duration"),
            )
        )

    def advise(self, light: int, approach: Approach) -> Advice:
        """What the drivers' stop policy says to a vehicle of the host's own. It changes nothing."""
        world = self._runtime.roster.world
        slot = signal_inputs.light_slot(world.graph, integer(light, "light"))
        native: Approach = self._boundary.take(approach, Approach, "approach")
        return exchange.advise(world, slot, native.distance, native.speed, native.amber_braking)

    def override_light(self, light: int, colour: Colour | None) -> None:
        """Show a colour whatever the phase, or with None stop that. Drivers obey the phase."""
        colour = self._boundary.take(colour, Colour | None, "colour")
        self._submit(signal_inputs.OverrideLight(integer(light, "light"), colour))

    def set_light_damage(self, light: int, bulbs: Bulb) -> None:
        """Say which bulbs are broken. A light shows `DARK` while one of those should be lit."""
        bits = self._boundary.take(integer(bulbs, "bulbs"), _Bulbs, "bulbs")
        self._submit(signal_inputs.DamageLight(integer(light, "light"), bits))

    def set_daylight(self, *, hour: float, overcast: float = 0.0) -> None:
        """Set the lights' brightness from the time of day (0 to 24) and the weather (0 to 1)."""
        self._submit(
            signal_inputs.SetDaylight(
                self._boundary.take(hour, _Hour, "hour"),
                self._boundary.take(overcast, _Share, "overcast"),
            )
        )

    # Gather

    def write_transforms(self, transforms: Table) -> None:
        """Say where physical cars are, in `TRANSFORM` rows. One bad row refuses them all."""
        rows = self._boundary.take_table(transforms, TRANSFORM, "TRANSFORM")
        self._submit(inputs.WriteTransforms(rows))

    def write_obstacles(self, obstacles: Table) -> None:
        """Replace the `OBSTACLE` rows: what traffic has to avoid, such as the player."""
        rows = self._boundary.take_table(obstacles, OBSTACLE, "OBSTACLE")
        self._submit(inputs.WriteObstacles(rows))

    def write_contacts(self, contacts: Table) -> None:
        """Report, in `CONTACT` rows, the touches that began since the last step."""
        self._submit(inputs.WriteContacts(self._boundary.take_table(contacts, CONTACT, "CONTACT")))

    # Step

    def step(self, dt: float) -> None:
        """Advance by `dt` seconds. A long step is subdivided, and clamped to one second."""
        self._submit(inputs.Step(real(dt, "dt")))

    # Scatter. Each read fills the start of a buffer and returns how many rows it wrote.

    def car_buffer(self) -> Table:
        """A `CAR_STATE` buffer for the cars that there are, and those that `populate` may add."""
        return np.zeros(self._most_cars(), CAR_STATE)

    def controls_buffer(self) -> Table:
        return np.zeros(self._most_cars(), CONTROLS)

    def signal_buffer(self) -> Table:
        return np.zeros(len(self._runtime.signalled), SIGNAL_STATE)

    def event_buffer(self) -> Table:
        return np.zeros(_EVENTS_AT_ONCE, EVENT)

    def _most_cars(self) -> int:
        return len(self._runtime.roster.specs) + self._runtime.population.shortfall

    def read_cars(self, buffer: Table) -> int:
        """Every car, as `CAR_STATE` rows."""
        roster = self._runtime.roster
        check_buffer(buffer, CAR_STATE, "CAR_STATE", len(roster.specs))
        count = exchange.write_cars(roster.world, 0, int(roster.common.slots_used), buffer)
        self._boundary.give_table(buffer[:count])
        return count

    def read_controls(self, buffer: Table) -> int:
        """The `CONTROLS` of every physical car, in an order that holds until one changes."""
        roster = self._runtime.roster
        check_buffer(buffer, CONTROLS, "CONTROLS", roster.body_counts[Body.PHYSICAL])
        return exchange.write_controls(roster.world, buffer)

    def read_signals(self, buffer: Table) -> int:
        """Every light, as `SIGNAL_STATE` rows in order of lane id."""
        signalled = self._runtime.signalled
        check_buffer(buffer, SIGNAL_STATE, "SIGNAL_STATE", len(signalled))
        exchange.write_signals(self._runtime.roster.world, signalled, buffer)
        self._runtime.lamps.present(buffer[: len(signalled)])
        return len(signalled)

    def read_events(self, buffer: Table) -> int:
        """Take the oldest `EVENT` rows. Those that do not fit wait for the next call."""
        check_buffer(buffer, EVENT, "EVENT", 0)
        events = self._runtime.roster.events
        count = min(len(buffer), len(events))
        for index in range(count):
            buffer[index] = events.popleft()
        return count

    def stats(self) -> Stats:
        runtime, roster = self._runtime, self._runtime.roster
        return Stats(
            time=float(roster.common.time),
            cars=len(roster.specs),
            physical_cars=roster.body_counts[Body.PHYSICAL],
            shortfall=runtime.population.shortfall,
            contacts=runtime.contacts,
            red_light_violations=roster.event_counts[EventKind.RED_LIGHT_RUN],
            recoveries=int(roster.common.rematches),
            lane_changes=int(roster.common.lane_changes),
            reroutes=int(roster.common.reroutes),
            creeps=int(roster.common.creeps),
            other_exits=int(roster.common.other_exits),
            reversals=int(roster.common.reversals),
            hitches=roster.event_counts[EventKind.HITCH],
            dropped_seconds=runtime.dropped_seconds,
        )

    def state_hash(self) -> str:
        """Equal for equal seeds and inputs, on one machine and one version."""
        return self._runtime.state_hash()
