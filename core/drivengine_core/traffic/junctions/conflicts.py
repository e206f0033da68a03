"""Keeps cleared cars apart inside a junction.

Each clearance has a place in one sequence, and in every conflict zone the earlier one goes first.
As that is a total order, cleared cars can never wait for one another in a circle.
"""

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.longitudinal import following, time_to_cover
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import tier_on
from drivengine_core.traffic.state.reservations import nose_in
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import NOT_IN_SEQUENCE, World

_SHORT_OF_ZONE = 0.5  # m


@helper
def sequence_in(reservation: Row, lane: Row, tier: int, enter: float) -> int:
    """The reservation's turn in the zone that begins at `enter`."""
    return int(reservation.entry_sequence if enter < lane.wait_line[tier] else reservation.sequence)


@helper
def is_within(reservation: Row, lane: Row, nose: float, enter: float) -> bool:
    """Where lanes lie close a zone reaches back past the line, and waiting there is no entry."""
    is_cleared = reservation.clearance != Clearance.NOT_YET
    return bool(nose > enter and (is_cleared or nose > lane.stop_line))


@helper
def limit_for_conflicts(world: World, car: Row, reservation: Row) -> None:
    lane = world.graph.lanes[reservation.lane]
    tier = tier_on(car, lane)
    tail, first = nose_in(reservation, car) - car.spec.length, lane.first_conflict[tier]
    for index in range(first, first + lane.conflict_count[tier]):
        zone = world.graph.conflicts[index]
        if reservation.clearance == Clearance.NOT_YET and zone.overlap != Overlap.SPLIT:
            return  # the splits come first
        member = world.lane_heads[zone.other].first_reservation
        if member == NONE or tail > zone.leave:
            continue
        sequence = sequence_in(reservation, lane, tier, zone.enter)
        if sequence == NOT_IN_SEQUENCE and zone.overlap != Overlap.SPLIT:
            continue
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            is_meant = tier_on(other, world.graph.lanes[zone.other]) == zone.other_tier
            if is_meant and other.slot != car.slot:
                _limit_for_member(world, car, nose_in(reservation, car), sequence, zone, theirs)


@helper
def _limit_for_member(
    world: World, car: Row, nose: float, sequence: int, zone: Row, theirs: Row
) -> None:
    other, their_lane = world.cars[theirs.car], world.graph.lanes[zone.other]
    their_nose = nose_in(theirs, other)
    their_tail = their_nose - other.spec.length
    if their_tail > zone.other_leave:
        return
    gap, standing_gap = their_tail + zone.lag - nose, car.personality.queue_gap / 2
    if zone.overlap == Overlap.SPLIT:
        has_entered = other.place.lanes_driven >= theirs.number  # before that it is simply ahead
        if their_nose > nose and has_entered:
            restrict(car, following(car, other, gap, standing_gap), Reason.CAR_AHEAD, other.id)
        return

    is_inside = nose > zone.enter
    they_are_inside = is_within(theirs, their_lane, their_nose, zone.other_enter)
    their_sequence = sequence_in(theirs, their_lane, zone.other_tier, zone.other_enter)
    if is_inside == they_are_inside and (is_inside or their_sequence == sequence):
        they_go_first = gap > nose - car.spec.length + zone.other_lag - their_nose
    elif is_inside or they_are_inside:
        they_go_first = they_are_inside
    else:
        they_go_first = their_sequence < sequence
    if not they_go_first:
        return

    # Either be able to stop short of the zone, or trail the other as if it led on our own lane.
    acceleration = longitudinal.stopping(car, zone.enter - _SHORT_OF_ZONE - nose)
    arrival = time_to_cover(zone.enter - nose, car.motion.speed, car.personality.acceleration, 1e3)
    if gap > 0 or their_tail + other.motion.speed * arrival + zone.lag - zone.enter > 1.0:
        acceleration = max(acceleration, following(car, other, gap, standing_gap))
    reason = Reason.IN_THE_WAY if they_are_inside else Reason.CLEARED_EARLIER
    restrict(car, acceleration, reason, other.id)


@helper
def stalled_ahead(world: World, car: Row, reservation: Row) -> tuple[int, int]:
    """Of the cleared cars that have yet to cross this one's path: the id of one that is stalled
    short of it, and of one that is not.

    If there are only stalled ones, the car can go before them all without upsetting the order.
    """
    lane, tail = world.graph.lanes[reservation.lane], nose_in(reservation, car) - car.spec.length
    stalled, busy, first = NONE, NONE, lane.first_conflict[tier_on(car, lane)]
    for index in range(first, first + lane.conflict_count[tier_on(car, lane)]):
        zone = world.graph.conflicts[index]
        member = world.lane_heads[zone.other].first_reservation
        while member != NONE and zone.overlap != Overlap.SPLIT and tail <= zone.leave:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            nose, their_lane = nose_in(theirs, other), world.graph.lanes[zone.other]
            if tier_on(other, their_lane) != zone.other_tier:
                continue
            sequence = sequence_in(theirs, their_lane, zone.other_tier, zone.other_enter)
            if sequence == NOT_IN_SEQUENCE or nose - other.spec.length > zone.other_leave:
                continue
            if other.shown.is_stalled and nose <= zone.other_enter:
                stalled = other.id
            else:
                busy = other.id
    return stalled, busy
