"""Reads a car's reservations. Each car's share of their table is a ring."""

from drivengine_core.jit import helper
from drivengine_core.records import Row
from drivengine_core.traffic.state.facts import nose_of
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World


@helper
def reservation_slot(car: Row, index: int) -> int:
    place = (car.membership.first + index) % RESERVATIONS_PER_CAR
    return int(car.slot * RESERVATIONS_PER_CAR + place)


@helper
def reservation_of(world: World, car: Row, index: int) -> Row:
    return world.reservations[reservation_slot(car, index)]


@helper
def nose_in(reservation: Row, car: Row) -> float:
    """`s` of the car's nose along the connector, which is negative before it."""
    return float(nose_of(car) - reservation.start_s)


@helper
def is_cleared_beyond(world: World, car: Row, number: int) -> bool:
    """Whether the car may drive through the first junction that comes after this lane."""
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.number > number:
            return bool(reservation.clearance == Clearance.THROUGH)
    return False
