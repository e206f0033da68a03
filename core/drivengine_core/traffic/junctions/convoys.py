"""Convoys on a single track: a long zone that cars pass through in both directions.

In the order of their arrival, each car could have the whole track to itself. So while one
direction waits, a newcomer joins it, ahead of those who wait at the other end for the turn after.
Nobody joins once the track is that direction's, so each turn is of a bounded length.
"""

from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.conflicts import sequence_in
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.state.facts import tier_on
from drivengine_core.traffic.state.reservations import length_in_zones, nose_in
from drivengine_core.traffic.state.world import FIRST_IN_SEQUENCE, NOT_IN_SEQUENCE, World
from drivengine_kernels import helper

_LONG_ZONE = 40.0  # m
_NOTICE = 2.0  # s that a moving car has, before it must brake for one that is put before it


@helper
def turn_in_convoy(world: World, car: Row, reservation: Row, after: int) -> int:
    """A sequence later than `after`, its own queue's latest; or NOT_IN_SEQUENCE with no convoy."""
    holder = _next_turn(world, car, reservation, NONE, True)
    if holder == NOT_IN_SEQUENCE:
        return NOT_IN_SEQUENCE
    leader = after if after > holder else _next_turn(world, car, reservation, holder, False)
    if leader == NOT_IN_SEQUENCE:
        return NOT_IN_SEQUENCE
    before = _next_turn(world, car, reservation, leader, True)
    after = max(_last_to_follow(world, car, reservation, before), leader, FIRST_IN_SEQUENCE)
    return (after + before) // 2 if after + 1 < before < NOT_IN_SEQUENCE else NOT_IN_SEQUENCE


@helper
def _next_turn(world: World, car: Row, reservation: Row, after: int, is_oncoming: bool) -> int:
    """The first sequence after that one, of the cars in one direction of the track.

    It is that for driving through: a car may have been let up to its wait line long before.
    """
    lane, found = world.graph.lanes[reservation.lane], NOT_IN_SEQUENCE
    first = lane.first_conflict[tier_on(car, lane)]
    for zone in world.graph.conflicts[first : first + lane.conflict_count[tier_on(car, lane)]]:
        is_head_on = 2 * (zone.enter - zone.lag) > zone.other_enter + zone.other_leave
        if zone.leave - zone.enter < _LONG_ZONE or is_head_on != is_oncoming:
            continue
        member = world.lane_heads[zone.other].first_reservation
        while member != NONE:
            theirs = world.reservations[member]
            if theirs.sequence > after and _turn_of(world, theirs, zone) != NOT_IN_SEQUENCE:
                found = min(found, theirs.sequence)
            member = theirs.next
    return found


@helper
def _last_to_follow(world: World, car: Row, reservation: Row, before: int) -> int:
    """The latest sequence that is earlier than `before`, or of a car that cannot be passed."""
    lane, found = world.graph.lanes[reservation.lane], NONE
    first = lane.first_conflict[tier_on(car, lane)]
    for zone in world.graph.conflicts[first : first + lane.conflict_count[tier_on(car, lane)]]:
        member = world.lane_heads[zone.other].first_reservation
        while member != NONE:
            theirs = world.reservations[member]
            member, other, sequence = (
                theirs.next,
                world.cars[theirs.car],
                _turn_of(world, theirs, zone),
            )
            stops_within = (
                braking_distance(other, other.style.braking) + _NOTICE * other.motion.speed
            )
            can_wait = nose_in(theirs, other) + stops_within < zone.other_enter
            if sequence != NOT_IN_SEQUENCE and (sequence < before or not can_wait):
                found = max(found, sequence)
    return found


@helper
def _turn_of(world: World, theirs: Row, zone: Row) -> int:
    """NOT_IN_SEQUENCE for a member that is not cleared into the zone, or has left it."""
    other, lane = world.cars[theirs.car], world.graph.lanes[zone.other]
    is_meant = zone.overlap != Overlap.SPLIT and tier_on(other, lane) == zone.other_tier
    if not is_meant or nose_in(theirs, other) - length_in_zones(other) > zone.other_leave:
        return NOT_IN_SEQUENCE
    return sequence_in(theirs, lane, zone.other_tier, zone.other_enter)
