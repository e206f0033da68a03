"""Keeps cleared cars apart inside a junction.

Each clearance has a place in one sequence, and in every conflict zone the earlier one goes first.
As that is a total order, cleared cars can never wait for one another in a circle. The one
exception is that a car need not wait for one that is still far off, if it can get right through.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.timing import is_far_off
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.longitudinal import following, time_to_cover
from drivengine_core.traffic.perception.lane_lists import leader_of
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import bumper_gap, sight, tier_on
from drivengine_core.traffic.state.reservations import nose_in
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import NOT_IN_SEQUENCE, World

_SHORT_OF_ZONE = 0.5  # m
_ROLLING = 1.0  # m/s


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
    held_at, has_skipped = _limit_for_zones(world, car, reservation, math.inf)
    if has_skipped:
        leader, distance = leader_of(world, car, sight(car))
        if leader != NONE and world.cars[leader].motion.speed < _ROLLING:
            gap = bumper_gap(car, world.cars[leader], distance) - car.personality.queue_gap
            held_at = min(held_at, nose_in(reservation, car) + gap)
        _limit_for_zones(world, car, reservation, held_at)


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
            if is_far_off(car, lane, zone, other, tail + car.spec.length, nose):
                continue
            if other.shown.is_stalled and nose <= zone.other_enter:
                stalled = other.id
            else:
                busy = other.id
    return stalled, busy


@helper
def _limit_for_zones(
    world: World, car: Row, reservation: Row, free_to: float
) -> tuple[float, bool]:
    """Returns where its nose may first be held, and whether it goes before one that is far off.

    It does that only in zones that it has left with its nose at `free_to`.
    """
    lane, nose = world.graph.lanes[reservation.lane], nose_in(reservation, car)
    tier, held_at, has_skipped = tier_on(car, lane), math.inf, False
    first = lane.first_conflict[tier]
    for index in range(first, first + lane.conflict_count[tier]):
        zone = world.graph.conflicts[index]
        if reservation.clearance == Clearance.NOT_YET and zone.overlap != Overlap.SPLIT:
            break  # the splits come first
        member = world.lane_heads[zone.other].first_reservation
        if member == NONE or nose - car.spec.length > zone.leave:
            continue
        sequence = sequence_in(reservation, lane, tier, zone.enter)
        if sequence == NOT_IN_SEQUENCE and zone.overlap != Overlap.SPLIT:
            continue
        may_skip = zone.overlap != Overlap.SPLIT and zone.leave + car.spec.length + 1.0 < free_to
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            is_meant = tier_on(other, world.graph.lanes[zone.other]) == zone.other_tier
            if not is_meant or other.slot == car.slot:
                continue
            if not _goes_first(world, car, nose, sequence, zone, theirs):
                continue
            if may_skip and is_far_off(car, lane, zone, other, nose, nose_in(theirs, other)):
                has_skipped = True
            else:
                _yield_to(world, car, nose, zone, theirs)
                held_at = held_at if zone.overlap == Overlap.SPLIT else min(held_at, zone.enter)
    return held_at, has_skipped


@helper
def _goes_first(world: World, car: Row, nose: float, sequence: int, zone: Row, theirs: Row) -> bool:
    """Whether another member has yet to leave a zone, and comes before the car there."""
    other, their_lane = world.cars[theirs.car], world.graph.lanes[zone.other]
    their_nose = nose_in(theirs, other)
    their_tail = their_nose - other.spec.length
    if their_tail > zone.other_leave:
        return False
    if zone.overlap == Overlap.SPLIT:  # before it has entered, it is simply ahead
        return bool(their_nose > nose and other.place.lanes_driven >= theirs.number)
    is_inside = nose > zone.enter
    they_are_inside = is_within(theirs, their_lane, their_nose, zone.other_enter)
    their_sequence = sequence_in(theirs, their_lane, zone.other_tier, zone.other_enter)
    if is_inside != they_are_inside:
        return they_are_inside
    if is_inside or their_sequence == sequence:
        their_lead = their_tail + zone.lag - nose
        return bool(their_lead > nose - car.spec.length + zone.other_lag - their_nose)
    return their_sequence < sequence


@helper
def _yield_to(world: World, car: Row, nose: float, zone: Row, theirs: Row) -> None:
    other = world.cars[theirs.car]
    their_nose = nose_in(theirs, other)
    gap = their_nose - other.spec.length + zone.lag - nose
    trailing = following(car, other, gap, car.personality.queue_gap / 2)
    if zone.overlap == Overlap.SPLIT:
        restrict(car, trailing, Reason.CAR_AHEAD, other.id)
        return
    # Either be able to stop short of the zone, or trail the other as if it led on our own lane.
    acceleration = longitudinal.stopping(car, zone.enter - _SHORT_OF_ZONE - nose)
    arrival = time_to_cover(zone.enter - nose, car.motion.speed, car.personality.acceleration, 1e3)
    if gap > 0 or gap + nose + other.motion.speed * arrival - zone.enter > 1.0:
        acceleration = max(acceleration, trailing)
    is_there = is_within(theirs, world.graph.lanes[zone.other], their_nose, zone.other_enter)
    restrict(car, acceleration, Reason.IN_THE_WAY if is_there else Reason.CLEARED_EARLIER, other.id)
