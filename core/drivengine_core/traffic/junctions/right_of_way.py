"""Whether a member of a junction may be cleared. Nothing here writes.

A driver judges its own case, and asks only if it would be cleared. `resolve` judges it again, as
another car may have been cleared in the same step.
"""

import math
from typing import NamedTuple

from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.conflicts import Predecessors, predecessors
from drivengine_core.traffic.junctions.convoys import turn_in_convoy
from drivengine_core.traffic.junctions.exits import SHORT_LINK, Room, exit_room
from drivengine_core.traffic.junctions.gaps import judge_crossing
from drivengine_core.traffic.junctions.lights import is_green_on_arrival
from drivengine_core.traffic.junctions.players import awaited_player
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import tier_on
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import (
    FIRST_IN_SEQUENCE,
    NOT_IN_SEQUENCE,
    SEQUENCE_STEP,
    World,
)
from drivengine_kernels import helper

_LOOKING_DISTANCE = 6.0  # m before a give-way line from which the main road can be seen
_UNDER_WAY = 2.0  # m/s


class Verdict(NamedTuple):
    clearance: Clearance
    reason: Reason  # why that is not all the way
    blocker: int  # a car's id, or NONE
    last: int  # the index of the last reservation that has to be cleared along with it
    sequence: int  # before some that were cleared earlier; or NOT_IN_SEQUENCE, to come last


@helper
def judge(world: World, car: Row, index: int) -> Verdict:
    """One junction, and with it those after it that leave no room to wait between."""
    reservation = reservation_of(world, car, index)
    lane = world.graph.lanes[reservation.lane]
    if lane.stop_line - nose_in(reservation, car) > _asking_distance(world, car, index):
        return _refusal(Reason.JUNCTION_AHEAD, NONE, index)

    has_entered = reservation.clearance == Clearance.TO_WAIT_LINE
    may_block = car.approach.may_block_junction and car.obstruction.standing_s == math.inf
    waiting_since, last, room = reservation.notes.waiting_since, index - 1, Room.TOO_SHORT
    while room == Room.TOO_SHORT and last < RESERVATIONS_PER_CAR - 1:  # it can look no farther
        last += 1
        if last == car.membership.count:  # the next junction is too close, and not yet joined
            return _refusal(Reason.EXIT_FULL, NONE, last)
        onward = reservation_of(world, car, last)
        latest, blocker = queue_ahead(world, car, onward)
        if latest == NOT_IN_SEQUENCE:
            return _refusal(Reason.QUEUE if last == index else Reason.EXIT_FULL, blocker, last)
        if last > index and not is_green_on_arrival(world, car, onward, waiting_since):
            return _refusal(Reason.EXIT_FULL, NONE, last)
        if has_entered or may_block:
            break
        room, blocker = exit_room(world, car, onward)
        if room == Room.FULL:
            return _refusal(Reason.EXIT_FULL, blocker, last)

    earlier = predecessors(world, car, reservation)
    stalled = earlier.stalled
    sequence = (
        _sequence_among(world, car, index, earlier, latest) if last == index else NOT_IN_SEQUENCE
    )
    if stalled != NONE and sequence == NOT_IN_SEQUENCE:
        return _refusal(Reason.CLEARED_EARLIER, stalled, last)
    for place in range(index, last + 1):
        onward = reservation_of(world, car, place)
        most, reason, blocker = judge_crossing(world, car, onward, waiting_since, last > index)
        enter, player = awaited_player(world, car, onward)
        if player != NONE and most != Clearance.NOT_YET:
            wait_line = lane.wait_line[tier_on(car, lane)]
            may_wait_inside = lane.stop_line < wait_line <= enter
            most = Clearance.TO_WAIT_LINE if may_wait_inside else Clearance.NOT_YET
            reason, blocker = Reason.GIVING_WAY, player
        if most != Clearance.THROUGH:
            may_enter = last == index and stalled == NONE
            most = most if may_enter else Clearance.NOT_YET
            return Verdict(most, reason, blocker, last, NOT_IN_SEQUENCE)
    return Verdict(Clearance.THROUGH, Reason.OPEN_ROAD, NONE, last, sequence)


@helper
def _sequence_among(world: World, car: Row, index: int, earlier: Predecessors, latest: int) -> int:
    """A turn before those that it can pass, but after its own queue's `latest`."""
    if earlier.stalled != NONE:
        goes_first = earlier.can_be_passed and latest <= FIRST_IN_SEQUENCE
        return FIRST_IN_SEQUENCE if goes_first else NOT_IN_SEQUENCE
    if index > 0:
        latest = max(latest, reservation_of(world, car, index - 1).sequence)
    before = earlier.first_far
    after = max(earlier.last_near, latest, before - SEQUENCE_STEP, FIRST_IN_SEQUENCE)
    if after + 1 < before < NOT_IN_SEQUENCE:
        return (after + before) // 2
    return turn_in_convoy(world, car, reservation_of(world, car, index), latest)


@helper
def _asking_distance(world: World, car: Row, index: int) -> float:
    """Before a short link it asks early, as those behind it can follow only once it is cleared."""
    reservation, speed = reservation_of(world, car, index), max(car.motion.speed, 0.0)
    reach = speed * speed / (2 * car.style.braking) + 1.2 * speed + 6.0
    if world.graph.lanes[reservation.lane].rule == Rule.GIVE_WAY:
        return float(min(reach, _LOOKING_DISTANCE))
    if index > 0 and speed > _UNDER_WAY:
        before = reservation_of(world, car, index - 1)
        link = reservation.start_s - before.start_s - world.graph.lanes[before.lane].length
        if link < SHORT_LINK and nose_in(before, car) > 0:
            return float(max(reach, 2 * SHORT_LINK))
    return float(reach)


@helper
def _refusal(reason: Reason, blocker: int, last: int) -> Verdict:
    return Verdict(Clearance.NOT_YET, reason, blocker, last, NOT_IN_SEQUENCE)


@helper
def queue_ahead(world: World, car: Row, reservation: Row) -> tuple[int, int]:
    """The latest sequence among the cars that come before this one from its lane, and whose."""
    graph, nose = world.graph, nose_in(reservation, car)
    origin = graph.lanes[graph.lanes[reservation.lane].origin]
    latest, holder = -1, NONE
    for link in range(origin.first_link, origin.first_link + origin.link_count):
        member = world.lane_heads[graph.links[link]].first_reservation
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            if theirs.sequence <= latest:
                continue
            to_go = theirs.number - other.place.lanes_driven
            is_behind_earlier_line = theirs.refusal == Reason.QUEUE and to_go > 1
            is_ahead = nose_in(theirs, other) > nose and not is_behind_earlier_line
            if is_ahead and to_go >= 0:
                latest, holder = theirs.sequence, other.id
    return latest, holder


@helper
def may_go_first(world: World, car: Row, reservation: Row) -> bool:
    """Whether its own way is free, and everyone who was cleared before it can be passed."""
    if queue_ahead(world, car, reservation)[0] > FIRST_IN_SEQUENCE:
        return False
    is_free = car.obstruction.standing_s == math.inf
    return bool(is_free and predecessors(world, car, reservation).can_be_passed)
