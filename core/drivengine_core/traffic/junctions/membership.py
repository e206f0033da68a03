"""Cars join and leave junctions. A junction with no members has no state and takes no time."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions import grants
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import route_count, route_lane, sight, tier_on
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.reservations import (
    length_in_zones,
    nose_in,
    reservation_of,
    reservation_slot,
)
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_KNOWN_SECONDS = 7.0  # for which a car is a member before it comes, so that others can judge gaps
_KNOWN_WITHIN = 70.0  # m


@helper
def horizon_of(car: Row) -> float:
    """How far ahead it is a member of the junctions on its route."""
    to_join = car.approach.join_to_s - car.place.odometer
    return max(sight(car), _KNOWN_SECONDS * float(car.motion.speed), _KNOWN_WITHIN, float(to_join))


@helper
def review_membership(world: World, car: Row) -> float:
    """Request whatever has to change. Returns the odometer at the line of a junction that the car
    has no room to join, or infinity."""
    count = car.membership.count
    if count > 0 and (_has_left(world, car) or _count_on_route(world, car) < count):
        request(car, Ask.MEMBERSHIP)
        return math.inf
    index, start = _next_to_join(world, car)
    if index == NONE:
        return math.inf
    if count < RESERVATIONS_PER_CAR:
        request(car, Ask.MEMBERSHIP)
    return float(start + world.graph.lanes[route_lane(car, index)].stop_line)


@helper
def update_membership(world: World, car: Row) -> None:
    """Leave what the tail has cleared or the route has lost, and join what has come near."""
    while car.membership.count > 0 and _has_left(world, car):
        _unlist(world, reservation_slot(car, 0))
        forget_first(car)
    leave_off_route(world, car)
    while car.membership.count < RESERVATIONS_PER_CAR:
        index, start = _next_to_join(world, car)
        if index == NONE:
            break
        _join(world, car, index, start)


@helper
def leave_off_route(world: World, car: Row) -> None:
    """The junctions that its route no longer leads through. Off the lanes, that is all."""
    _keep_first(world, car, 0 if car.place.lane == NONE else _count_on_route(world, car))


@helper
def leave_junctions(world: World, car: Row) -> None:
    _keep_first(world, car, 0)


@helper
def _keep_first(world: World, car: Row, kept: int) -> None:
    if kept < car.membership.count:
        forget_line(car)
    while car.membership.count > kept:
        car.membership.count -= 1
        _unlist(world, reservation_slot(car, car.membership.count))


@helper
def forget_first(car: Row) -> None:
    """A reservation that is in no list any more."""
    car.membership.first = (car.membership.first + 1) % RESERVATIONS_PER_CAR
    car.membership.count -= 1


@helper
def forget_line(car: Row) -> None:
    car.approach.line_s, car.approach.line_lane = math.inf, NONE


@helper
def _has_left(world: World, car: Row) -> bool:
    first = reservation_of(world, car, 0)
    tail = nose_in(first, car) - length_in_zones(car)
    lane = world.graph.lanes[first.lane]
    return bool(tail > lane.release[tier_on(car, lane)])


@helper
def _count_on_route(world: World, car: Row) -> int:
    for count in range(car.membership.count):
        reservation = reservation_of(world, car, count)
        index = reservation.number - car.place.lanes_driven
        if index > 0 and (index >= route_count(car) or route_lane(car, index) != reservation.lane):
            return count
    return int(car.membership.count)


@helper
def _next_to_join(world: World, car: Row) -> tuple[int, float]:
    """A connector's index in the route, or NONE; and the odometer at its start."""
    joined, start = -1, car.place.lane_start_s
    if car.membership.count > 0:
        last = reservation_of(world, car, car.membership.count - 1)
        joined = last.number - car.place.lanes_driven
    reach = car.place.odometer + horizon_of(car)
    for index in range(route_count(car)):
        if start > reach:
            break
        lane = world.graph.lanes[route_lane(car, index)]
        if index > joined and lane.is_connector:
            return index, start
        start += lane.length
    return NONE, 0.0


@helper
def _join(world: World, car: Row, index: int, start: float) -> None:
    slot, lane = reservation_slot(car, car.membership.count), route_lane(car, index)
    car.membership.count += 1
    reservation, heads = world.reservations[slot], world.lane_heads[lane]
    reservation.car, reservation.lane, reservation.start_s = car.slot, lane, start
    reservation.number = car.place.lanes_driven + index
    notes = reservation.notes
    notes.refusal, notes.waiting_since = Reason.JUNCTION_AHEAD, math.inf
    notes.is_held_by_light = notes.has_halted = notes.is_urgent = notes.keeps_back = False
    grants.show_notes(reservation)
    grants.withdraw(reservation)
    reservation.next, heads.first_reservation = heads.first_reservation, slot


@helper
def _unlist(world: World, slot: int) -> None:
    reservations = world.reservations
    heads = world.lane_heads[reservations[slot].lane]
    if heads.first_reservation == slot:
        heads.first_reservation = reservations[slot].next
        return
    before = heads.first_reservation
    while reservations[before].next != slot:
        before = reservations[before].next
    reservations[before].next = reservations[slot].next
