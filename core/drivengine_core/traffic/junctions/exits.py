"""Exit reservation: a car is cleared into a junction only if it will be able to leave it."""

from enum import IntEnum

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.road_ahead import standoff
from drivengine_core.traffic.junctions.membership import is_cleared_beyond
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World

_ROLLING = 1.0  # m/s above which a car is trusted to close up on the one ahead
SHORT_LINK = 30.0  # m between junctions, below which cars may be cleared through both
_CLAIM_AFTER = 4.0  # s before a full exit, after which later comers leave the car its room


class Room(IntEnum):
    ENOUGH = 0
    FULL = 1
    TOO_SHORT = 2  # but the car could carry on through the next junction


@helper
def queue_space(car: Row) -> float:
    return float(car.length + car.queue_gap + 0.4)


@helper
def reserved_on(world: World, slot: int, car: Row, waiting_since: float) -> float:
    """The metres of a lane that are promised to other cars in or before the junction."""
    graph, reserved = world.graph, 0.0
    lane = graph.lanes[slot]
    for link in range(lane.first_feeder, lane.first_feeder + lane.feeder_count):
        member = world.occupancy[graph.links[link]].first_passage
        while member != NONE:
            theirs = world.passages[member]
            member, other = theirs.next, world.cars[theirs.car]
            if other.slot == car.slot or other.lanes_driven > theirs.route_number:
                continue
            if theirs.clearance != Clearance.NOT_YET:
                counts = not is_cleared_beyond(world.passages, other, theirs.route_number)
            else:
                counts = other.exit_wait > _CLAIM_AFTER and theirs.waiting_since < waiting_since
            if counts:
                reserved += queue_space(other)
    return reserved


@helper
def exit_room(world: World, car: Row, passage: Row) -> tuple[Room, int]:
    """Whether the car will fit beyond a connector once those ahead close up, and who is last."""
    lanes = world.graph.lanes
    connector, first = lanes[passage.lane], passage.route_number - car.lanes_driven + 1
    if first >= car.route_count:
        return Room.FULL, NONE
    needed = connector.clear[car.tier] - connector.length + queue_space(car)
    needed += reserved_on(world, car.route[first], car, passage.waiting_since)
    unobstructed = (
        min(car.obstructed_at, car.obstacle_at - standoff(car)) - passage.start - connector.length
    )
    if needed > unobstructed:
        return Room.FULL, NONE
    start, last = 0.0, NONE
    for index in range(first, car.route_count):
        lane = lanes[car.route[index]]
        if lane.is_connector:
            if start + lane.stop_line >= needed:
                return Room.ENOUGH, NONE
            return Room.TOO_SHORT if start < SHORT_LINK else Room.FULL, last
        slot = world.occupancy[car.route[index]].rear_car
        while slot != NONE:
            other = world.cars[slot]
            if start + other.s - other.length / 2 >= needed:
                return Room.ENOUGH, NONE
            if other.speed < _ROLLING:
                return Room.FULL, slot
            if not is_cleared_beyond(world.passages, other, other.lanes_driven):
                needed, last = needed + queue_space(other), slot
            if needed > unobstructed:
                return Room.FULL, slot
            slot = other.ahead
        start += lane.usable_to
    is_open = lanes[car.route[car.route_count - 1]].is_exit or car.goal_number != NONE
    if is_open or start >= needed:
        return Room.ENOUGH, NONE
    return Room.TOO_SHORT if start < SHORT_LINK else Room.FULL, last  # it has to plan farther
