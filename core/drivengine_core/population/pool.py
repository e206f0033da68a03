"""Which cars there are and who moves each, with the events that tell the host so."""

import heapq
import math
from collections import Counter, deque
from dataclasses import replace

import numpy as np
from msgspec.structs import asdict

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.population import placement
from drivengine_core.population.personality import draw_personality, set_personality
from drivengine_core.records import NONE, Row, Table, resized
from drivengine_core.traffic.exchange import SLOT_BITS, write_cars
from drivengine_core.traffic.stages.step import HAPPENINGS_PER_CAR, LONGEST_STEP
from drivengine_core.traffic.state.car import CAR, NO_CAUSE, PASSAGES_PER_CAR
from drivengine_core.traffic.state.structs import CAR_STATE, Body, Cause, EventKind
from drivengine_core.traffic.state.world import World, empty_world
from drivengine_core.vehicles import VehicleSpec, routing_class, size_tier

MOST_CARS = 1 << SLOT_BITS
_SLOTS_AND_SIDES = (
    *("lane", "ahead", "behind", "waits_for", "exit_blocker", "left_behind", "courtesy_for"),
    *("goal_lane", "goal_number", "wish_number", "wish_side", "wanted_arm", "signalled_side"),
)


def vacant_car() -> Table:
    """One `CAR` row. A driver may still look at the slot of a car that has gone, and finds this."""
    row = np.zeros(1, CAR)
    for name in (*_SLOTS_AND_SIDES, "route", "line_lane", "halts_for", "obstructed_by"):
        row[name] = NONE
    for name in ("closest_approach", "stop_at", "line_at", "obstacle_at", "obstructed_at"):
        row[name] = math.inf
    for name in ("claimed_until", "changed_at", "shift_start", "seen_at"):
        row[name] = -math.inf
    return row


_VACANT = vacant_car().view(np.uint8)


class VehiclePool:
    def __init__(self, seed: int) -> None:
        self.world: World = empty_world()
        self.rng = np.random.default_rng(seed)
        self.specs: dict[int, VehicleSpec] = {}  # by car id
        self.events: deque[tuple[float | int, ...]] = deque()  # as `EVENT` rows
        self.event_counts: Counter[EventKind] = Counter()
        self.cause_counts: Counter[tuple[EventKind, Cause]] = Counter()
        self.body_counts: Counter[Body] = Counter()
        self.ambient_count = 0
        self.free_slots: list[int] = []  # a heap

    @property
    def common(self) -> Row:
        return self.world.common[0]

    @property
    def cars(self) -> Table:
        """The slots that have ever been used. A free one has the id 0."""
        return self.world.cars[: self.slots_used]

    @property
    def slots_used(self) -> int:
        return len(self.specs) + len(self.free_slots)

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
        self.events.append((float(self.common.time), *subjects, *flags, kind, cause or NO_CAUSE))

    def add(self, spec: VehicleSpec, body: Body, speed: float, is_ambient: bool = False) -> Row:
        """A new car that is on no lane yet."""
        route_class = routing_class(spec)
        slot = self._take_slot()
        self.world.cars[slot : slot + 1].view(np.uint8)[:] = _VACANT
        car = self.world.cars[slot]
        car.id = (self.event_counts[EventKind.CAR_ADDED] + 1) << SLOT_BITS | slot
        car.slot, car.body, car.is_ambient = slot, body, is_ambient
        car.tier, car.rear_axle, car.route_class = size_tier(spec), spec.rear_axle, route_class
        car.random = self.rng.integers(1 << 63)
        for name, value in asdict(spec).items():
            if name != "axle_offset":
                car[name] = value
        set_personality(car, draw_personality(self.rng, spec.vehicle_class))
        car.speed = car.last_speed = speed
        car.is_grounded, car.is_holding, car.still_since = True, speed == 0, self.common.time
        car.brake, car.has_driver, car.added_at = float(car.is_holding), True, self.common.time
        self.specs[int(car.id)] = spec
        self.body_counts[body] += 1
        self.ambient_count += is_ambient
        self.announce(EventKind.CAR_ADDED, car)
        return car

    def remove(self, car: Row, cause: Cause) -> None:
        if car.recovery_cause != NO_CAUSE:  # the host has its body, and never moved it
            car.recovery_cause = NO_CAUSE
            self._count_as(car, Body.PHYSICAL)
        self.set_body(car, Body.KINEMATIC)
        self.announce(EventKind.CAR_REMOVED, car, cause=cause)
        placement.lift(self.world, int(car.slot))
        del self.specs[int(car.id)]
        self.body_counts[Body.KINEMATIC] -= 1
        self.ambient_count -= bool(car.is_ambient)
        heapq.heappush(self.free_slots, slot := int(car.slot))
        self.world.cars[slot : slot + 1].view(np.uint8)[:] = _VACANT

    def put_back(self, car: Row, lane: int, s: float, cause: Cause) -> None:
        """Stand a car on a lane. One that has a body is pending until the host has moved that."""
        placement.lift(self.world, int(car.slot))
        car.speed = car.last_speed = car.demand = car.throttle = car.steering = car.rear_slide = 0.0
        car.brake, car.is_holding, car.is_grounded = 1.0, True, True
        car.has_jumped = car.is_lost = car.is_reversing = False
        car.shift_start, car.shift_to, car.still_since = -math.inf, 0.0, self.common.time
        placement.set_down(self.world, int(car.slot), lane, s)
        self.common.marks_at = 0.0
        if car.body == Body.PHYSICAL:
            self._count_as(car, Body.PENDING)
            car.recovery_cause = cause
            self.announce(EventKind.RECOVERY_WANTED, car, cause=cause)
        else:
            self.announce(EventKind.CAR_RECOVERED, car, cause=cause)

    def set_body(self, car: Row, body: Body) -> None:
        if body == car.body:
            return
        host_has_body = car.body == Body.PHYSICAL or car.recovery_cause != NO_CAUSE
        if car.recovery_cause != NO_CAUSE:
            self.announce(EventKind.CAR_RECOVERED, car, cause=Cause(car.recovery_cause))
            car.recovery_cause = NO_CAUSE
        if body == Body.PHYSICAL:  # until the host's first transform, it is where it was left
            state = self.state_of(car)[0]
            car.rotation, car.velocity = state.rotation, state.velocity
            car.has_new_sample, car.sample_age = False, 0.0
        elif body == Body.PENDING:
            self.announce(EventKind.BODY_WANTED, car)
        elif host_has_body:
            self.announce(EventKind.BODY_RELEASED, car)
            if car.body == Body.PHYSICAL:  # the body has moved on since its last transform
                age = min(car.sample_age, LONGEST_STEP)
                car.x, car.y, car.z = (car.x, car.y, car.z) + car.velocity * age
                car.yaw += car.yaw_rate * age
            car.is_grounded, car.rear_slide = True, 0.0
        self._count_as(car, body)

    def reserve(self, more: int) -> None:
        """Make room for so many more cars."""
        world, capacity = self.world, min(len(self.specs) + more, MOST_CARS)
        if capacity > len(world.cars):
            self.world = replace(
                world,
                cars=resized(world.cars, capacity),
                passages=resized(world.passages, capacity * PASSAGES_PER_CAR),
                happenings=resized(world.happenings, capacity * HAPPENINGS_PER_CAR),
            )

    def _count_as(self, car: Row, body: Body) -> None:
        car.effort_trim = car.curvature_trim = 0.0  # they were learnt on the other body
        self.body_counts[Body(car.body)] -= 1
        self.body_counts[body] += 1
        car.body = body

    def _take_slot(self) -> int:
        if self.free_slots:
            return heapq.heappop(self.free_slots)
        slot = int(self.common.slots_used)
        if slot == MOST_CARS:
            raise ArgumentError(f"a simulation holds at most {MOST_CARS} cars")
        if slot == len(self.world.cars):
            self.reserve(max(slot // 8, 64))
        self.common.slots_used += 1
        return slot
