"""Keeps a host's bodies in step with a simulation's physical cars."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import Generic, Protocol, TypeVar, runtime_checkable

import numpy as np

from drivengine._boundary import instance, real
from drivengine._simulation import Simulation
from drivengine._values import Transform
from drivengine_core.errors import ArgumentError
from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.structs import (
    CONTROLS,
    TRANSFORM,
    Body,
    CommandSource,
    EventKind,
)
from drivengine_core.vehicles import VehicleClass, VehicleSpec

HostBody = TypeVar("HostBody")
_Tractor_contra = TypeVar("_Tractor_contra", contravariant=True)


class Host(Protocol[HostBody]):
    """A physics engine, as the `Mirror` uses it. A body is whatever the host likes."""

    def create_body(self, spec: VehicleSpec) -> HostBody | None:
        """Make a parked body, or return None to leave the car kinematic."""

    def place_body(self, body: HostBody, transform: Transform) -> None:
        """Bring a parked body into the world, at ride height and already moving."""

    def park_body(self, body: HostBody) -> None:
        """Take a body out of the world, and keep it for later."""

    def read_transforms(self, bodies: Sequence[HostBody], out: Table) -> None:
        """Fill one `TRANSFORM` row for each body, leaving `car` as it is."""

    def apply_controls(self, bodies: Sequence[HostBody], controls: Table) -> None:
        """Set each body's steering, throttle and brake from its `CONTROLS` row."""


@runtime_checkable
class TowingHost(Protocol[_Tractor_contra]):
    """What a `Host` adds if its lorries have physical trailers.

    Each is made and parked with its tractor. With any other host a trailer is drawn along
    kinematically.
    """

    def place_trailer(self, body: _Tractor_contra, transform: Transform) -> None:
        """Bring in the trailer of a body that has just been placed."""

    def read_trailers(self, bodies: Sequence[_Tractor_contra], out: Table) -> None:
        """Fill one `TRANSFORM` row for the trailer of each body, leaving `car` as it is."""


class Mirror(Generic[HostBody]):
    """Runs a simulation's frames on a `Host`: call `tick` before each step of your physics.

    It gives cars bodies from a pool and takes them back, reads where the bodies are, steps the
    simulation, and applies the controls. Every physical car of the simulation has to come through
    it, and it reads all the events.
    """

    def __init__(self, simulation: Simulation, host: Host[HostBody]) -> None:
        self._simulation, self._host = instance(simulation, Simulation, "simulation"), host
        self._owned: dict[int, tuple[HostBody, VehicleSpec | None]] = {}  # no spec: not pooled
        self._pool: dict[VehicleSpec, list[HostBody]] = defaultdict(list)
        self._event_buffer = simulation.event_buffer()
        self._unhandled: deque[Row] = deque()  # an event stays here if the host raises on it
        self._unreported: list[Row] = []
        # After a step a car is a frame ahead of the physics, so it gets its body before the next.
        self._wanting: deque[int] = deque()
        # These are lined up anew only when a body comes or goes, or a player takes a wheel.
        self._bodies: tuple[HostBody, ...] = ()  # one for each row of `_transforms`
        self._transforms, self._controls = np.zeros(0, TRANSFORM), np.zeros(0, CONTROLS)
        self._driven: tuple[HostBody, ...] = ()  # one for each row of `_controls` that is in use
        self._driven_cars = b""
        self._towing: TowingHost[HostBody] | None = host if isinstance(host, TowingHost) else None
        self._lorries: set[int] = set()  # the cars that have a trailer's body
        self._tractors: tuple[HostBody, ...] = ()  # one for each row of `_trailers`
        self._trailers = np.zeros(0, TRANSFORM)
        self._is_stale = False

    def warm_up(self) -> None:
        """Make the bodies that the budget of `populate` may need, so that none is made in play."""
        in_use = Counter(spec for _, spec in self._owned.values())
        sim = self._simulation
        wanted = {sim.standard_spec(kind): sim.pool_size(kind) for kind in VehicleClass}
        wanted |= {sim.type_spec(it.vehicle_type): it.bodies for it in sim.pool_sizes()}
        for spec, bodies in wanted.items():
            pool, size = self._pool[spec], bodies - in_use[spec]
            while len(pool) < size and (body := self._host.create_body(spec)) is not None:
                pool.append(body)

    def body_of(self, car: int) -> HostBody | None:
        """A car's body, or None if it has none or the id names no car."""
        return self._owned[car][0] if car in self._owned else None

    def bodies(self) -> list[tuple[int, HostBody]]:
        """Each physical car with its body."""
        return [(car, body) for car, (body, _) in self._owned.items()]

    def adopt(self, body: HostBody, spec: VehicleSpec | None = None) -> int:
        """Drive one of the host's own bodies, and return its car's id.

        When the car ends, the body is parked but not reused. Raises `ArgumentError` if it has a car
        already.
        """
        for car, driven in self.bodies():
            if driven == body:
                raise ArgumentError(f"this body already belongs to car {car}")
        rows = np.zeros(1, TRANSFORM)
        self._host.read_transforms([body], rows)
        transform = Transform(*(rows[0][name].tolist() for name in Transform.__struct_fields__))
        car = self._simulation.adopt(transform, spec)
        self._owned[car], self._is_stale = (body, None), True
        self._note_trailer(car)
        return car

    def restore(self, snapshot: bytes, adopted: Mapping[int, HostBody] | None = None) -> None:
        """Restore the simulation, and put a body where each of its physical cars is.

        A car keeps a body that was adopted for it, or gets the parked one that `adopted` has.
        """
        self._simulation.restore(snapshot)
        adopted = dict(adopted or {})
        kept = ((car, body) for car, (body, spec) in self._owned.items() if spec is None)
        own = {car: body for car, body in kept if body not in adopted.values()} | adopted
        for car in list(self._owned):
            self._take_body(car)
        for queue in (self._unhandled, self._unreported, self._wanting):
            queue.clear()
        cars = self._simulation.car_buffer()
        for car, kind in cars[: self._simulation.read_cars(cars)][["car", "body"]].tolist():
            if kind != Body.KINEMATIC:
                self._embody(car, own.get(car))
        self._is_stale = True
        self.sync()

    def tick(self, dt: float) -> list[Row]:
        """Run `dt` seconds of traffic, before the host's physics. Returns the `EVENT` rows.

        Raises `ArgumentError` if a car has got a body in another way than through the mirror.
        """
        if not 0 <= real(dt, "dt") < math.inf:  # before the transforms change anything
            raise ArgumentError(f"dt must be finite and not negative, but is {dt}")
        self.sync()
        self._host.read_transforms(self._bodies, self._transforms)
        self._simulation.write_transforms(self._transforms)
        if self._towing and self._tractors:
            self._towing.read_trailers(self._tractors, self._trailers)
            self._simulation.write_trailers(self._trailers)
        self._simulation.step(dt)
        self._follow_events()
        controls = self._controls[: self._simulation.read_controls(self._controls)]
        if (cars := controls["car"].tobytes()) != self._driven_cars:
            self._driven = tuple(self._owned[car][0] for car in controls["car"].tolist())
            self._driven_cars = cars
        self._host.apply_controls(self._driven, controls)
        events, self._unreported = self._unreported, []
        return events

    def sync(self) -> None:
        """Give and take bodies as the events so far ask. `tick` does this by itself."""
        self._follow_events()
        while self._wanting:
            self._give_body(self._wanting[0])
            self._wanting.popleft()
        self._follow_events()

    def _follow_events(self) -> None:
        while self._unhandled or self._fetch_events():
            self._handle(self._unhandled[0])
            self._unreported.append(self._unhandled.popleft())
        if self._is_stale:
            self._line_up()

    def _fetch_events(self) -> int:
        if count := self._simulation.read_events(self._event_buffer):
            self._unhandled.extend(self._event_buffer[:count].copy())
        return count

    def _handle(self, event: Row) -> None:
        car, kind = int(event.car), int(event.kind)
        if kind == EventKind.BODY_RELEASED:
            self._take_body(car)
        elif kind == EventKind.RECOVERY_WANTED:
            self._move_body(car)
        elif kind == EventKind.BODY_WANTED:
            self._wanting.append(car)
        elif kind == EventKind.CAR_ADDED and self._kind_of_body(car) == Body.PHYSICAL:
            self._is_stale = True  # so that lining up checks where its body came from

    def _kind_of_body(self, car: int) -> Body | None:
        """Later calls may have overtaken an event."""
        return Body(self._simulation.state_of(car).body) if self._simulation.has_car(car) else None

    def _give_body(self, car: int) -> None:
        if (kind := self._kind_of_body(car)) == Body.PENDING and car not in self._owned:
            self._embody(car, None)
        self._is_stale |= kind == Body.PHYSICAL

    def _embody(self, car: int, own_body: HostBody | None) -> None:
        simulation, spec = self._simulation, self._simulation.spec_of(car)
        pool = self._pool[spec] if own_body is None else [own_body]
        if not pool and (body := self._host.create_body(spec)) is not None:
            pool.append(body)
        if pool:
            self._note_trailer(car)
            self._place(car, pool[-1])
            if simulation.wants_body(car):
                simulation.confirm_body(car)
            self._owned[car] = pool.pop(), (spec if own_body is None else None)
            self._is_stale = True
        elif simulation.wants_body(car):
            simulation.refuse_body(car)
        else:
            simulation.set_command_source(car, CommandSource.AI)
            simulation.set_physical(car, False)

    def _move_body(self, car: int) -> None:
        simulation = self._simulation
        if simulation.wants_body(car) and car in self._owned:
            body = self._owned[car][0]
            self._host.park_body(body)
            self._place(car, body)
            simulation.confirm_body(car)

    def _note_trailer(self, car: int) -> None:
        if self._towing and self._simulation.spec_of(car).vehicle_class == VehicleClass.ARTICULATED:
            self._lorries.add(car)

    def _place(self, car: int, body: HostBody) -> None:
        self._host.place_body(body, self._simulation.transform_of(car))
        if self._towing and car in self._lorries:
            self._towing.place_trailer(body, self._simulation.trailer_transform_of(car))

    def _take_body(self, car: int) -> None:
        if car in self._owned:
            self._host.park_body(self._owned[car][0])
            body, spec = self._owned.pop(car)
            self._lorries.discard(car)
            if spec is not None:
                self._pool[spec].append(body)
            self._is_stale = True

    def _line_up(self) -> None:
        self._controls = np.zeros(self._simulation.stats().physical_cars, CONTROLS)
        cars = self._controls["car"][: self._simulation.read_controls(self._controls)].tolist()
        if strangers := set(cars) - self._owned.keys():
            raise ArgumentError(
                f"car {min(strangers)} got its body past the mirror; use Mirror.adopt"
            )
        cars += sorted(self._owned.keys() - cars)  # the players'
        self._bodies = tuple(self._owned[car][0] for car in cars)
        self._transforms = np.zeros(len(cars), TRANSFORM)
        self._transforms["car"], self._driven_cars, self._is_stale = cars, b"", False
        self._driven, lorries = (), [car for car in cars if car in self._lorries]
        self._tractors = tuple(self._owned[car][0] for car in lorries)
        self._trailers = np.zeros(len(lorries), TRANSFORM)
        self._trailers["car"] = lorries
