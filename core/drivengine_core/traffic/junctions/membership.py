"""Cars join and leave junctions. A junction with no members has no state and takes no time."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.car import PASSAGES_PER_CAR, Reason
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import NO_TICKET, World


@helper
def passage_slot(car: Row, index: int) -> int:
    """Where the car's `index`th passage is stored. Each car's share of the table is a ring."""
    return int(car.slot * PASSAGES_PER_CAR + (car.first_passage + index) % PASSAGES_PER_CAR)


@helper
def nose_in(passage: Row, car: Row) -> float:
    """`s` of the car's nose along the connector, which is negative before it."""
    return float(car.progress + car.length / 2 - passage.start)


@helper
def withdraw(passage: Row) -> None:
    passage.clearance, passage.is_bridging, passage.is_excused = Clearance.NOT_YET, False, False
    passage.entry_ticket = passage.ticket = NO_TICKET


@helper
def _unlist(passages: Table, occupancy: Table, slot: int) -> None:
    lane = occupancy[passages[slot].lane]
    if lane.first_passage == slot:
        lane.first_passage = passages[slot].next
        return
    before = lane.first_passage
    while passages[before].next != slot:
        before = passages[before].next
    passages[before].next = passages[slot].next


@helper
def leave_from(passages: Table, occupancy: Table, car: Row, route_index: int) -> None:
    """Leave the junctions that lie at or after this index of the route."""
    while car.passage_count > 0:
        slot = passage_slot(car, car.passage_count - 1)
        if passages[slot].route_number - car.lanes_driven < route_index:
            break
        _unlist(passages, occupancy, slot)
        car.passage_count -= 1


@helper
def update_membership(world: World, car: Row, horizon: float) -> float:
    """Leave what the tail has cleared and join what lies within `horizon`.

    Returns the odometer at the first connector that there was no room to join, or infinity.
    """
    lanes, passages = world.graph.lanes, world.passages
    while car.passage_count > 0:
        first = passages[passage_slot(car, 0)]
        if nose_in(first, car) - car.length <= lanes[first.lane].release[car.tier]:
            break
        _unlist(passages, world.occupancy, passage_slot(car, 0))
        car.first_passage = (car.first_passage + 1) % PASSAGES_PER_CAR
        car.passage_count -= 1
    joined = -1
    if car.passage_count > 0:
        joined = passages[passage_slot(car, car.passage_count - 1)].route_number - car.lanes_driven
    start = car.lane_start
    for index in range(car.route_count):
        if start > car.progress + horizon:
            break
        slot = car.route[index]
        if index > joined and lanes[slot].is_connector:
            if car.passage_count == PASSAGES_PER_CAR:
                return float(start + lanes[slot].stop_line)
            _join(passages, world.occupancy[slot], car, index, start)
        start += lanes[slot].length
    return math.inf


@helper
def _join(passages: Table, occupancy: Row, car: Row, route_index: int, start: float) -> None:
    slot = passage_slot(car, car.passage_count)
    car.passage_count += 1
    passage = passages[slot]
    passage.car, passage.lane, passage.start = car.slot, car.route[route_index], start
    passage.route_number = car.lanes_driven + route_index
    passage.refusal, passage.waiting_since = Reason.JUNCTION_AHEAD, math.inf
    passage.is_held_by_light = passage.has_halted = passage.is_urgent = False
    withdraw(passage)
    passage.next, occupancy.first_passage = occupancy.first_passage, slot


@helper
def is_cleared_beyond(passages: Table, car: Row, route_number: int) -> bool:
    """Whether the car may drive through the first junction that comes after this lane."""
    for index in range(car.passage_count):
        passage = passages[passage_slot(car, index)]
        if passage.route_number > route_number:
            return bool(passage.clearance == Clearance.THROUGH)
    return False
