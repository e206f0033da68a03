"""Keeps cleared cars apart inside a junction.

Each clearance has a place in one sequence, and in every conflict zone the earlier one goes first.
As that is a total order, cleared cars can never wait for one another in a circle.
"""

from typing import NamedTuple

from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.timing import is_far_off
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.longitudinal import following, time_to_cover
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import tier_on
from drivengine_core.traffic.state.reservations import length_in_zones, nose_in
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import FIRST_IN_SEQUENCE, NOT_IN_SEQUENCE, World
from drivengine_kernels import helper

_SHORT_OF_ZONE = 0.5  # m
_WELL_IN = 10.0  # m along a connector, from where a tail is no danger to a car at the line


class Predecessors(NamedTuple):
    """The cleared cars that would cross a car's path before it.

    If each is stalled or far off, the car can go before them all without upsetting the order. It
    can also go between the others and those that are far off, if these all come later.
    """

    stalled: int  # the id of one that is stalled short of that path, or NONE
    can_be_passed: bool  # there are some, and all of that kind
    last_near: int  # the latest sequence among those that it cannot pass
    first_far: int  # the earliest among those that are far off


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
    lane, nose = world.graph.lanes[reservation.lane], nose_in(reservation, car)
    tier = tier_on(car, lane)
    first = lane.first_conflict[tier]
    for index in range(first, first + lane.conflict_count[tier]):
        zone = world.graph.conflicts[index]
        if reservation.clearance == Clearance.NOT_YET and zone.overlap != Overlap.SPLIT:
            return  # the splits come first
        member = world.lane_heads[zone.other].first_reservation
        if member == NONE or nose - length_in_zones(car) > zone.leave:
            continue
        sequence = sequence_in(reservation, lane, tier, zone.enter)
        if sequence == NOT_IN_SEQUENCE and zone.overlap != Overlap.SPLIT:
            continue
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            if theirs.keeps_back and (
                theirs.clearance == Clearance.NOT_YET or zone.overlap == Overlap.SPLIT
            ):
                continue  # most members are such, and this saves reading their cars
            is_meant = tier_on(other, world.graph.lanes[zone.other]) == zone.other_tier
            is_meant = is_meant and other.slot != car.slot
            if is_meant and _goes_first(world, car, nose, sequence, zone, theirs):
                _yield_to(world, car, nose, zone, theirs)


@helper
def predecessors(world: World, car: Row, reservation: Row) -> Predecessors:
    lane, nose = world.graph.lanes[reservation.lane], nose_in(reservation, car)
    tier, stalled, last_near, first_far = tier_on(car, lane), NONE, NONE, NOT_IN_SEQUENCE
    first = lane.first_conflict[tier]
    for index in range(first, first + lane.conflict_count[tier]):
        zone = world.graph.conflicts[index]
        if zone.overlap == Overlap.SPLIT or nose - length_in_zones(car) > zone.leave:
            continue
        member = world.lane_heads[zone.other].first_reservation
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            if theirs.clearance == Clearance.NOT_YET:
                continue
            their_nose, their_lane = nose_in(theirs, other), world.graph.lanes[zone.other]
            if tier_on(other, their_lane) != zone.other_tier:
                continue
            sequence = sequence_in(theirs, their_lane, zone.other_tier, zone.other_enter)
            if (
                sequence == NOT_IN_SEQUENCE
                or their_nose - length_in_zones(other) > zone.other_leave
            ):
                continue
            if their_nose > zone.other_enter:
                last_near = max(last_near, sequence)
            elif sequence > reservation.sequence:
                continue
            elif sequence > FIRST_IN_SEQUENCE and is_far_off(
                world.graph, car, zone, other, (nose, their_nose)
            ):
                first_far = min(first_far, sequence)
            elif other.shown.is_stalled:
                stalled = other.id
            else:
                last_near = max(last_near, sequence)
    can_be_passed = (stalled != NONE or first_far < NOT_IN_SEQUENCE) and last_near == NONE
    return Predecessors(stalled, can_be_passed, last_near, first_far)


@helper
def _goes_first(world: World, car: Row, nose: float, sequence: int, zone: Row, theirs: Row) -> bool:
    """Whether another member has yet to leave a zone, and comes before the car there."""
    other, their_lane = world.cars[theirs.car], world.graph.lanes[zone.other]
    their_nose = nose_in(theirs, other)
    their_tail = their_nose - length_in_zones(other)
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
        return bool(their_lead > nose - length_in_zones(car) + zone.other_lag - their_nose)
    return their_sequence < sequence


@helper
def _yield_to(world: World, car: Row, nose: float, zone: Row, theirs: Row) -> None:
    other = world.cars[theirs.car]
    their_nose = nose_in(theirs, other)
    their_tail = their_nose - length_in_zones(other)
    gap = their_tail + zone.lag - nose
    trailing = following(car, other, gap, car.personality.queue_gap / 2)
    if zone.overlap == Overlap.SPLIT:
        if nose < 0 and their_tail > _WELL_IN:  # its way may come back to ours
            to_line = world.graph.lanes[zone.other].stop_line - nose
            trailing = max(trailing, longitudinal.stopping(car, to_line - _SHORT_OF_ZONE))
        restrict(car, trailing, Reason.CAR_AHEAD, other.id)
        return
    # Either be able to stop short of the zone, or trail the other as if it led on our own lane.
    acceleration = longitudinal.stopping(car, zone.enter - _SHORT_OF_ZONE - nose)
    arrival = time_to_cover(zone.enter - nose, car.motion.speed, car.style.acceleration, 1e3)
    if gap > 0 or gap + nose + other.motion.speed * arrival - zone.enter > 1.0:
        acceleration = max(acceleration, trailing)
    is_there = is_within(theirs, world.graph.lanes[zone.other], their_nose, zone.other_enter)
    restrict(car, acceleration, Reason.IN_THE_WAY if is_there else Reason.CLEARED_EARLIER, other.id)
