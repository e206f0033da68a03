"""Gap acceptance: whether a car can cross a junction without holding up those with priority."""

import math

from drivengine_core.lanes.layouts import Overlap, Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.conflicts import is_within, sequence_in
from drivengine_core.traffic.junctions.timing import MARGIN, is_far_off, spare_time, time_to_wait
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, hurries, tier_on
from drivengine_core.traffic.state.reservations import length_in_zones, nose_in
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import NOT_IN_SEQUENCE, World, time_of
from drivengine_kernels import helper

_LONGEST_PAUSE = 1.5  # s that a car may expect to spend inside, waiting for those cleared earlier
_AFTER_YOU = 0.8  # s less of that, where both have had to stop
_PATIENCE = 50.0  # s at the line, after which a car takes its turn and the main road lets it
_OVERDUE = 60.0  # s at the line, after which it also enters a junction that is never empty
_QUEUEING_BELOW = 5.0  # m/s
_STUCK_AFTER = 1.5  # s of standing


@helper
def own_aspect(world: World, lane: Row) -> Aspect:
    """Without a light, it is as if the light were green for all."""
    return aspect_of(world, lane) if lane.rule == Rule.SIGNAL else Aspect.PERMITTED


@helper
def has_priority(world: World, zone: Row, ours: Aspect) -> bool:
    """Whether the other connector of a zone goes before ours."""
    other = world.graph.lanes[zone.other]
    if other.rule != Rule.SIGNAL:
        return bool(zone.gives_way)
    aspect = aspect_of(world, other)
    if aspect < Aspect.PERMITTED:
        return False
    return bool(zone.gives_way) if aspect == ours else aspect > ours


@helper
def _contends(world: World, theirs: Row, other: Row, waiting_since: float) -> bool:
    """Nobody gives way to a car that is itself held up, unless that car has waited longer."""
    if theirs.refusal == Reason.GIVING_WAY:
        return bool(other.motion.speed > STANDING or theirs.waiting_since < waiting_since)
    if theirs.refusal == Reason.JUNCTION_AHEAD:
        ahead = other.place.ahead
        is_next = ahead != NONE and world.cars[ahead].shown.reason == Reason.OPEN_ROAD
        return bool(other.motion.speed > 1.0 or is_next)  # in a queue that is setting off
    return bool(theirs.refusal == Reason.LIGHT)  # which, as it has priority, has just turned green


@helper
def _calls_for_way(theirs: Row, other: Row, is_overdue: bool) -> bool:
    """Not even a siren holds a junction that it cannot use. An overdue car takes the next turn."""
    is_rushing_up = theirs.refusal == Reason.JUNCTION_AHEAD and other.motion.speed > _QUEUEING_BELOW
    if is_overdue and (theirs.clearance != Clearance.NOT_YET or not is_rushing_up):
        return False
    can_use_it = theirs.refusal != Reason.EXIT_FULL and not other.shown.is_stalled
    return bool(theirs.is_urgent and can_use_it)


@helper
def judge_crossing(
    world: World, car: Row, reservation: Row, waiting_since: float, is_bridging: bool
) -> tuple[Clearance, Reason, int]:
    """The most that the other members allow; and if that is not all, why and because of whom."""
    lanes, now = world.graph.lanes, time_of(world)
    lane, nose = lanes[reservation.lane], nose_in(reservation, car)
    aspect = own_aspect(world, lane)
    is_inside = reservation.clearance == Clearance.TO_WAIT_LINE
    insists = now - waiting_since > _PATIENCE
    is_overdue = now - waiting_since > _OVERDUE
    if lane.rule == Rule.MERGE:  # the main road makes room before a slip road has to slow much
        insists = car.motion.speed < 0.85 * lane.speed_limit * car.style.speed_factor
    if aspect < Aspect.PERMITTED:  # it is clearing the junction, or else turning on red
        insists = is_inside
    is_hurrying = hurries(car, lane, now)
    insists |= is_hurrying
    pause, slack, early_slack = 0.0, math.inf, math.inf  # s
    blocker, rival, in_the_way = NONE, NONE, NONE
    first = lane.first_conflict[tier_on(car, lane)]
    for index in range(first, first + lane.conflict_count[tier_on(car, lane)]):
        zone = world.graph.conflicts[index]
        member = world.lane_heads[zone.other].first_reservation
        is_early = zone.enter < lane.wait_line[tier_on(car, lane)]
        if member == NONE or zone.overlap == Overlap.SPLIT or (is_early and is_inside):
            continue
        their_lane = lanes[zone.other]
        is_minor = not insists and has_priority(world, zone, aspect)
        takes_turns = not insists and lane.rule == their_lane.rule == Rule.STOP
        while member != NONE:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            their_nose = nose_in(theirs, other)
            gives_way = is_minor or (takes_turns and theirs.waiting_since < waiting_since)
            to_leave = zone.other_leave - their_nose + length_in_zones(other)
            if (
                tier_on(other, their_lane) != zone.other_tier
                or other.slot == car.slot
                or to_leave < 0
            ):
                continue
            if not (is_hurrying or is_inside) and _calls_for_way(theirs, other, is_overdue):
                return Clearance.NOT_YET, Reason.MAKING_WAY, other.id
            sequence = sequence_in(theirs, their_lane, zone.other_tier, zone.other_enter)
            if sequence != NOT_IN_SEQUENCE:
                within = is_within(theirs, their_lane, their_nose, zone.other_enter)
                is_busy = within and now - other.shown.still_since > _STUCK_AFTER
                is_for_our_exit = zone.overlap == Overlap.MERGE and car.approach.may_block_junction
                if is_overdue and (is_for_our_exit or not other.shown.is_stalled):
                    is_busy = False  # it will move on when we could, so queue up behind it
                else:
                    is_busy |= is_bridging and theirs.is_bridging
                if is_busy or (theirs.clearance == Clearance.TO_WAIT_LINE and not is_inside):
                    if is_early:
                        return Clearance.NOT_YET, Reason.IN_THE_WAY, other.id
                    in_the_way = other.id
                elif gives_way and not other.shown.is_stalled:
                    wait = time_to_wait(world.graph, car, zone, other, (nose, their_nose))
                    wait += _AFTER_YOU * takes_turns
                    if is_far_off(world.graph, car, zone, other, (nose, their_nose)):
                        spare = spare_time(world.graph, car, zone, other, (nose, their_nose))
                        if spare < slack:
                            slack, rival = spare, other.id
                    elif wait > pause:
                        pause, blocker = wait, other.id
            elif gives_way and _contends(world, theirs, other, waiting_since):
                spare = spare_time(world.graph, car, zone, other, (nose, their_nose))
                early_slack = min(early_slack, spare) if is_early else early_slack
                if spare < slack:
                    slack, rival = spare, other.id
            if (
                is_early
                and theirs.refusal == Reason.IN_THE_WAY
                and theirs.waiting_since < waiting_since
            ):
                early_slack = -math.inf  # the turn to wait inside is theirs
    if in_the_way == NONE and pause <= _LONGEST_PAUSE and slack >= pause + MARGIN:
        return Clearance.THROUGH, Reason.OPEN_ROAD, NONE
    may_enter = lane.wait_line[tier_on(car, lane)] > lane.stop_line and early_slack >= MARGIN
    most = Clearance.TO_WAIT_LINE if may_enter and in_the_way == NONE else Clearance.NOT_YET
    if in_the_way != NONE:
        return most, Reason.IN_THE_WAY, in_the_way
    return most, Reason.GIVING_WAY, blocker if pause > _LONGEST_PAUSE else rival
