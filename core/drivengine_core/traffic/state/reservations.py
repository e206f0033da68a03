"""Reads a car's reservations. Each car's share of their table is a ring."""

from drivengine_core.records import Row
from drivengine_core.traffic.state.facts import tier_on
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import SMALL, STANDARD_SPECS, VehicleClass
from drivengine_kernels import helper

_SHORTEST_IN_TIER = tuple(
    STANDARD_SPECS[it].overall_length
    for it in (VehicleClass.CAR, VehicleClass.TRUCK, VehicleClass.ARTICULATED)
)


@helper
def reservation_slot(car: Row, index: int) -> int:
    place = (car.membership.first + index) % RESERVATIONS_PER_CAR
    return int(car.slot * RESERVATIONS_PER_CAR + place)


@helper
def reservation_of(world: World, car: Row, index: int) -> Row:
    return world.reservations[reservation_slot(car, index)]


@helper
def length_in_zones(car: Row) -> float:
    """Zones are measured at the ends of their tier's envelope. A much shorter body would be farther
    round a turn with its nose there, and out of the envelope; so it counts as longer than it is."""
    return max(float(car.spec.length), _SHORTEST_IN_TIER[car.spec.tier])


@helper
def nose_in(reservation: Row, car: Row) -> float:
    """`s` of the car's nose along the connector, which is negative before it."""
    return float(car.place.odometer + length_in_zones(car) / 2 - reservation.start_s)


@helper
def is_cleared_beyond(world: World, car: Row, number: int) -> bool:
    """Whether the car may drive through the first junction that comes after this lane."""
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.number > number:
            return bool(reservation.clearance == Clearance.THROUGH)
    return False


@helper
def is_oversize(world: World, car: Row) -> bool:
    """Whether it is at a connector whose zones were not drawn for a body as large as its own."""
    for index in range(car.membership.count if car.spec.tier != SMALL else 0):
        reservation = reservation_of(world, car, index)
        is_near = nose_in(reservation, car) > -car.spec.length
        if is_near and tier_on(car, world.graph.lanes[reservation.lane]) < car.spec.tier:
            return True
    return False


@helper
def is_committed(world: World, car: Row, index: int) -> bool:
    """Whether it has to keep a clearance, having no room to wait after the junction before."""
    return bool(index > 0 and reservation_of(world, car, index).is_bridging)
