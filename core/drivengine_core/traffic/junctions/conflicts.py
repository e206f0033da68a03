"""Keeps cleared cars apart inside a junction.

Each clearance comes with a ticket, and in every conflict zone the earlier ticket goes first.
Tickets are in one total order, so cleared cars can never wait for one another in a circle.
"""

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.membership import nose_in
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import NO_TICKET, World

_SHORT_OF_ZONE = 0.5  # m


@helper
def ticket_for(passage: Row, lane: Row, tier: int, enter: float) -> int:
    """The passage's ticket in the zone that begins at `enter`."""
    return int(passage.entry_ticket if enter < lane.wait_line[tier] else passage.ticket)


@helper
def is_within(passage: Row, lane: Row, nose: float, enter: float) -> bool:
    """Where lanes lie close a zone reaches back past the line, and waiting there is no entry."""
    return bool(nose > enter and (passage.clearance != Clearance.NOT_YET or nose > lane.stop_line))


@helper
def mind_conflicts(world: World, car: Row, passage: Row) -> None:
    lane, tail = world.graph.lanes[passage.lane], nose_in(passage, car) - car.length
    first = lane.first_conflict[car.tier]
    for index in range(first, first + lane.conflict_count[car.tier]):
        zone = world.graph.conflicts[index]
        if passage.clearance == Clearance.NOT_YET and zone.overlap != Overlap.SPLIT:
            return  # the splits come first
        member = world.occupancy[zone.other].first_passage
        if member == NONE or tail > zone.leave:
            continue
        ticket = ticket_for(passage, lane, car.tier, zone.enter)
        if ticket == NO_TICKET and zone.overlap != Overlap.SPLIT:
            continue
        while member != NONE:
            theirs = world.passages[member]
            other = world.cars[theirs.car]
            if other.tier == zone.other_tier and other.slot != car.slot:
                _mind_member(
                    car, passage, ticket, zone, other, theirs, world.graph.lanes[zone.other]
                )
            member = theirs.next


@helper
def _mind_member(
    car: Row, passage: Row, ticket: int, zone: Row, other: Row, theirs: Row, their_lane: Row
) -> None:
    nose, their_nose = nose_in(passage, car), nose_in(theirs, other)
    their_tail = their_nose - other.length
    if their_tail > zone.other_leave:
        return
    gap = their_tail + zone.lag - nose
    if zone.overlap == Overlap.SPLIT:
        has_entered = other.lanes_driven >= theirs.route_number  # before that it is simply ahead
        if their_nose > nose and has_entered:
            acceleration = longitudinal.following(
                car, gap, car.queue_gap / 2, other.speed, -other.demand
            )
            longitudinal.restrict(car, acceleration, Reason.CAR_AHEAD, other.slot)
        return
    is_inside = nose > zone.enter
    they_are_inside = is_within(theirs, their_lane, their_nose, zone.other_enter)
    their_ticket = ticket_for(theirs, their_lane, other.tier, zone.other_enter)
    if is_inside == they_are_inside and (is_inside or their_ticket == ticket):
        they_go_first = gap > nose - car.length + zone.other_lag - their_nose
    elif is_inside or they_are_inside:
        they_go_first = they_are_inside
    else:
        they_go_first = their_ticket < ticket
    if not they_go_first:
        return
    # Either be able to stop short of the zone, or trail the other as if it led on our own lane.
    acceleration = longitudinal.stopping(car, zone.enter - _SHORT_OF_ZONE - nose)
    arrival = longitudinal.time_to_cover(zone.enter - nose, car.speed, car.acceleration, 1e3)
    if gap > 0 or their_tail + other.speed * arrival + zone.lag - zone.enter > 1.0:
        trailing = longitudinal.following(car, gap, car.queue_gap / 2, other.speed, -other.demand)
        acceleration = max(acceleration, trailing)
    reason = Reason.IN_THE_WAY if they_are_inside else Reason.CLEARED_EARLIER
    longitudinal.restrict(car, acceleration, reason, other.slot)


@helper
def stalled_ahead(world: World, car: Row, passage: Row) -> tuple[int, int]:
    """Of the cleared cars that have yet to cross this one's path: one that is stalled short of
    it, and one that is not.

    If there are only stalled ones, the car can go before them all without upsetting the order.
    """
    lane, tail = world.graph.lanes[passage.lane], nose_in(passage, car) - car.length
    stalled, busy, first = NONE, NONE, lane.first_conflict[car.tier]
    for index in range(first, first + lane.conflict_count[car.tier]):
        zone = world.graph.conflicts[index]
        member = world.occupancy[zone.other].first_passage
        while member != NONE and zone.overlap != Overlap.SPLIT and tail <= zone.leave:
            theirs = world.passages[member]
            member, other = theirs.next, world.cars[theirs.car]
            if other.tier != zone.other_tier or theirs.clearance == Clearance.NOT_YET:
                continue
            nose = nose_in(theirs, other)
            ticket = ticket_for(theirs, world.graph.lanes[zone.other], other.tier, zone.other_enter)
            if ticket == NO_TICKET or nose - other.length > zone.other_leave:
                continue
            if other.is_stalled and nose <= zone.other_enter:
                stalled = other.slot
            else:
                busy = other.slot
    return stalled, busy
