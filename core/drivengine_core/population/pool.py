"""Which cars there are and who moves each, with the events that tell the host so."""

import heapq
from collections import Counter
from functools import lru_cache

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.population import placement
from drivengine_core.population.events import EventQueue
from drivengine_core.population.personality import draw_personality, set_personality
from drivengine_core.records import Row, Table
from drivengine_core.traffic.driver.seating import start_afresh
from drivengine_core.traffic.exchange import write_cars
from drivengine_core.traffic.models.body import catch_up, forget_trims, hand_to_host, take_from_host
from drivengine_core.traffic.routing.wander import seed_choices
from drivengine_core.traffic.state.car import BLANK, CAR, SLOT_BITS
from drivengine_core.traffic.state.enums import NO_CAUSE, Role
from drivengine_core.traffic.state.facts import has_task
from drivengine_core.traffic.state.structs import CAR_STATE, Body, Cause, EventKind
from drivengine_core.traffic.state.world import World, empty_world
from drivengine_core.vehicles import TOP_SPEEDS, VehicleSpec, rig_of, routing_class, size_tier

MOST_CARS = 1 << SLOT_BITS
_SPARE_SLOTS = 64  # for responders
_BLANK = BLANK.view(np.uint8)
_SPEC_FIELDS = CAR["spec"].names or ()


class VehiclePool:
    def __init__(self, seed: int) -> None:
        self.world: World = empty_world()
        self.rng = np.random.default_rng(seed)
        self.specs: dict[int, VehicleSpec] = {}  # by car id
        self.events = EventQueue()
        self.event_counts: Counter[EventKind] = Counter()
        self.cause_counts: Counter[tuple[EventKind, Cause]] = Counter()
        self.body_counts: Counter[Body] = Counter()
        self.role_counts: Counter[Role] = Counter()  # of the ambient cars
        self.free_slots: list[int] = []  # a heap

    @property
    def globals(self) -> Row:
        return self.world.globals[0]

    @property
    def cars(self) -> Table:
        """The slots that have ever been used. A free one has the id 0."""
        return self.world.cars[: self.slots_used]

    @property
    def slots_used(self) -> int:
        return len(self.specs) + len(self.free_slots)

    @property
    def ambient_count(self) -> int:
        """Of those that are traffic."""
        return self.role_counts[Role.TRAFFIC]

    def car(self, car_id: int) -> Row:
        if car_id not in self.specs:
            raise UnknownIdError(f"there is no car {car_id}")
        return self.world.cars[car_id % MOST_CARS]

    def state_of(self, car: Row) -> Table:
        """One `CAR_STATE` row."""
        out = np.zeros(1, CAR_STATE)
        write_cars(self.world, int(car.slot), int(car.slot) + 1, out)
        return out

    def announce(
        self,
        kind: EventKind,
        car: Row | int | None = None,  # an id serves for a car that may be gone
        *,
        cause: Cause | None = None,
        region: int | None = None,
        incident: int | None = None,
    ) -> None:
        self.event_counts[kind] += 1
        if cause is not None:
            self.cause_counts[kind, cause] += 1
        subjects = (
            (car or 0) if isinstance(car, int | None) else int(car.id),
            region or 0,
            incident or 0,
        )
        flags = car is not None, region is not None, incident is not None, cause is not None
        event = float(self.globals.time), *subjects, *flags, kind, cause or NO_CAUSE
        self.events.put(event, self.slots_used)

    def add(self, spec: VehicleSpec, body: Body, is_ambient: bool = False) -> Row:
        """A new car that is on no lane yet."""
        record = spec_record(spec)
        slot = self._take_slot()
        self.world.cars[slot : slot + 1].view(np.uint8)[:] = _BLANK
        car, now = self.world.cars[slot], float(self.globals.time)
        car.id, car.slot = (self.event_counts[EventKind.CAR_ADDED] + 1) << SLOT_BITS | slot, slot
        car.spec = record
        if rig := rig_of(spec):
            car.rig = rig
        car.body.kind, car.presence.is_ambient, car.presence.added_at = body, is_ambient, now
        seed_choices(car, int(self.rng.integers(1 << 63)))
        set_personality(car, draw_personality(self.rng, spec.vehicle_class))
        start_afresh(car, now)
        self.specs[int(car.id)] = spec
        self.body_counts[body] += 1
        self.role_counts[Role.TRAFFIC] += is_ambient
        self.announce(EventKind.CAR_ADDED, car)
        return car

    def add_at(
        self, spec: VehicleSpec, place: tuple[int, float, float], is_ambient: bool = False
    ) -> Row:
        """A new kinematic car: on a lane's slot, at a distance along it, and with a speed."""
        car = self.add(spec, Body.KINEMATIC, is_ambient)
        placement.set_down(self.world, int(car.slot), *place)
        return car

    def cast(self, car: Row, role: Role) -> None:
        """For an ambient car."""
        self.role_counts[Role(car.presence.role)] -= 1
        self.role_counts[role] += 1
        car.presence.role = role

    def remove(self, car: Row, cause: Cause) -> None:
        if car.body.recovery_cause != NO_CAUSE:  # the host has its body, and never moved it
            car.body.recovery_cause = NO_CAUSE
            self._count_as(car, Body.PHYSICAL)
        if has_task(car):
            self.announce(EventKind.TASK_ENDED, car, cause=cause)
        self.set_body(car, Body.KINEMATIC)
        self.announce(EventKind.CAR_REMOVED, car, cause=cause)
        placement.lift(self.world, int(car.slot))
        del self.specs[int(car.id)]
        self.body_counts[Body.KINEMATIC] -= 1
        self.role_counts[Role(car.presence.role)] -= bool(car.presence.is_ambient)
        heapq.heappush(self.free_slots, slot := int(car.slot))
        self.world.cars[slot : slot + 1].view(np.uint8)[:] = _BLANK

    def put_back(self, car: Row, lane: int, s: float, cause: Cause) -> None:
        """Stand a car on a lane. One that has a body is pending until the host has moved that."""
        placement.set_down(self.world, int(car.slot), lane, s, 0.0)
        self.globals.occupancies_at = 0.0
        if car.body.kind == Body.PHYSICAL:
            self._count_as(car, Body.PENDING)
            car.body.recovery_cause = cause
            self.announce(EventKind.RECOVERY_WANTED, car, cause=cause)
        else:
            self.announce(EventKind.CAR_RECOVERED, car, cause=cause)

    def set_body(self, car: Row, body: Body) -> None:
        if body == car.body.kind:
            return
        catch_up(car, float(self.globals.time))
        host_has_body = car.body.kind == Body.PHYSICAL or car.body.recovery_cause != NO_CAUSE
        if car.body.recovery_cause != NO_CAUSE:
            self.announce(EventKind.CAR_RECOVERED, car, cause=Cause(car.body.recovery_cause))
            car.body.recovery_cause = NO_CAUSE
        if body == Body.PHYSICAL:
            hand_to_host(car, self.state_of(car)[0])
        elif body == Body.PENDING:
            self.announce(EventKind.BODY_WANTED, car)
        elif host_has_body:
            self.announce(EventKind.BODY_RELEASED, car)
            take_from_host(car)
        self._count_as(car, body)

    def reserve(self, more: int) -> None:
        """Make room for so many more cars, and a few: growing copies them all."""
        if (capacity := min(len(self.specs) + more + _SPARE_SLOTS, MOST_CARS)) > len(
            self.world.cars
        ):
            self.world = self.world.with_room_for(capacity)

    def _count_as(self, car: Row, body: Body) -> None:
        forget_trims(car)
        self.body_counts[Body(car.body.kind)] -= 1
        self.body_counts[body] += 1
        car.body.kind = body

    def _take_slot(self) -> int:
        if self.free_slots:
            return heapq.heappop(self.free_slots)
        slot = int(self.globals.slots_used)
        if slot == MOST_CARS:
            raise ArgumentError(f"a simulation holds at most {MOST_CARS} cars")
        if slot == len(self.world.cars):
            self.reserve(slot // 8)
        self.globals.slots_used += 1
        return slot


@lru_cache
def spec_record(spec: VehicleSpec) -> Row:
    """As a car's `spec` part. What is not declared keeps that part's default."""
    known = {name: getattr(spec, name, None) for name in _SPEC_FIELDS}
    known |= {"route_class": routing_class(spec), "tier": size_tier(spec)}
    known["top_speed"] = spec.top_speed or TOP_SPEEDS.get(spec.vehicle_class)
    if rig := rig_of(spec):
        known |= {"length": spec.overall_length, "rear_axle": rig.trailer_axle}
    values = tuple(BLANK[0].spec[name] if it is None else it for name, it in known.items())
    return np.array([values], CAR["spec"])[0]
