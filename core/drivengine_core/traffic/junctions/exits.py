"""Exit reservation: a car is cleared into a junction only if it will be able to leave it."""

from enum import IntEnum

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import (
    queue_space,
    route_count,
    route_lane,
    standoff,
    tier_on,
)
from drivengine_core.traffic.state.reservations import is_cleared_beyond, length_in_zones
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_ROLLING = 1.0  # m/s above which a car is trusted to close up on the one ahead
SHORT_LINK = 30.0  # m between junctions, below which cars may be cleared through both
_CLAIM_AFTER = 4.0  # s before a full exit, after which later comers leave the car its room


class Room(IntEnum):
    ENOUGH = 0
    FULL = 1
    TOO_SHORT = 2  # but the car could carry on through the next junction


@helper
def reserved_on(world: World, slot: int, car: Row, waiting_since: float) -> float:
    """The metres of a lane that are promised to other cars in or before the junction."""
    graph, reserved = world.graph, 0.0
    lane = graph.lanes[slot]
    for link in range(lane.first_feeder, lane.first_feeder + lane.feeder_count):
        member = world.lane_heads[graph.links[link]].first_reservation
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            if other.slot == car.slot or other.place.lanes_driven > theirs.number:
                continue
            if theirs.clearance != Clearance.NOT_YET:
                counts = not is_cleared_beyond(world, other, theirs.number)
            else:
                is_earlier = theirs.waiting_since < waiting_since
                counts = is_earlier and other.shown.exit_seconds > _CLAIM_AFTER
            if counts:
                reserved += queue_space(other)
    return reserved


@helper
def exit_room(world: World, car: Row, reservation: Row) -> tuple[Room, int]:
    """Whether the car will fit beyond a connector once those ahead close up, and who is last."""
    lanes = world.graph.lanes
    connector, first = lanes[reservation.lane], reservation.number - car.place.lanes_driven + 1
    if first >= route_count(car):
        return Room.FULL, NONE
    needed = connector.clear[tier_on(car, connector)] - connector.length + queue_space(car)
    needed += (length_in_zones(car) - car.spec.length) / 2
    needed += reserved_on(world, route_lane(car, first), car, reservation.notes.waiting_since)
    free_s = min(car.obstruction.standing_s, car.obstruction.obstacle_s - standoff(car))
    unobstructed = free_s - reservation.start_s - connector.length
    if needed > unobstructed:
        return Room.FULL, NONE
    start, last = 0.0, NONE
    for index in range(first, route_count(car)):
        lane = lanes[route_lane(car, index)]
        if lane.is_connector:
            if start + lane.stop_line >= needed:
                return Room.ENOUGH, NONE
            return Room.TOO_SHORT if start < SHORT_LINK else Room.FULL, last
        slot = world.lane_heads[route_lane(car, index)].rear_car
        while slot != NONE:
            other = world.cars[slot]
            if start + other.place.s - other.spec.length / 2 >= needed:
                return Room.ENOUGH, NONE
            if other.motion.speed < _ROLLING:
                return Room.FULL, other.id
            if not is_cleared_beyond(world, other, other.place.lanes_driven):
                needed, last = needed + queue_space(other), other.id
            if needed > unobstructed:
                return Room.FULL, other.id
            slot = other.place.ahead
        start += lane.usable_to
    is_open = lanes[route_lane(car, route_count(car) - 1)].is_exit or car.route.goal_number != NONE
    if is_open or start >= needed:
        return Room.ENOUGH, NONE
    return Room.TOO_SHORT if start < SHORT_LINK else Room.FULL, last  # it has to plan farther
