"""A driver's side of the junctions ahead: what it asks of each, and how it drives meanwhile.

Until it is cleared a car drives so that it can stop at the line, so a refusal is always safe.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.conflicts import limit_for_conflicts
from drivengine_core.traffic.junctions.exits import SHORT_LINK
from drivengine_core.traffic.junctions.lights import held_by_control, is_exempt, may_turn_on_red
from drivengine_core.traffic.junctions.membership import forget_line
from drivengine_core.traffic.junctions.players import limit_for_players
from drivengine_core.traffic.junctions.right_of_way import judge, may_go_first, queue_ahead
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict_gently, stop_within
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, nose_of, tier_on
from drivengine_core.traffic.state.requests import Ask, awaits_answer, request_of_junction
from drivengine_core.traffic.state.reservations import (
    is_committed,
    length_in_zones,
    nose_in,
    reservation_of,
)
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import FIRST_IN_SEQUENCE, NOT_IN_SEQUENCE, World, time_of
from drivengine_kernels import helper

_SHORT_OF_LINE = 0.5  # m from the nose of a waiting car to the line
_UNDECIDED = 0.6  # s: longer than from any decision to the next
_HALTED = 0.5  # m/s, from where a car comes to a stand before it can pull away
_AT_THE_LINE = 3.0  # m
_HEARD_WITHIN = 25.0, 7.0  # m and s from its line, together, within which a siren holds a junction
_SLIDES_SECONDS = 1.5  # after a knock
_SHEDS_SPEED_IN = 4.0  # s of its hardest braking, for which the shortest amber, of 3 s, will do
_CAREFUL_SPEED = 6.0  # m/s


@helper
def limit_for_junctions(world: World, car: Row, is_afresh: bool) -> None:
    """It stops at its first request, as the answer bears on the junctions beyond."""
    may_ask = True
    forget_line(car)
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        lane, notes = world.graph.lanes[reservation.lane], reservation.notes
        to_line = lane.stop_line - nose_in(reservation, car)
        notes.keeps_back = to_line > _SHORT_OF_LINE / 2 + _UNDECIDED * abs(car.motion.speed)
        _watch_line(world, car, reservation, to_line)
        if time_of(world) < car.appeals.halts_until and reservation.number > car.place.lanes_driven:
            may_ask = False  # whoever overtakes it will be there first
        if may_ask:
            _seek_clearance(world, car, index, to_line, is_afresh)
            limit_for_conflicts(world, car, reservation)
            if reservation.clearance != Clearance.NOT_YET and not awaits_answer(car):
                limit_for_players(world, car, index)
        else:
            notes.refusal = Reason.QUEUE
            if reservation.clearance != Clearance.NOT_YET:
                request_of_junction(car, Ask.WITHDRAWAL, index)
        if awaits_answer(car):
            return
        is_cleared = reservation.clearance != Clearance.NOT_YET
        notes.is_excused |= is_cleared and is_exempt(world, car, lane)
        may_ask = may_ask and reservation.clearance == Clearance.THROUGH


@helper
def allow_blocking(car: Row) -> None:
    """Let it enter the next junction without room beyond."""
    car.approach.may_block_junction = True


@helper
def has_run_red_light(world: World, car: Row) -> bool:
    """True once, in the frame in which its nose crosses the line, unless it is shoved over."""
    if nose_of(car) <= car.approach.line_s:
        return False
    aspect = aspect_of(world, world.graph.lanes[car.approach.line_lane])
    forget_line(car)
    is_shoved = time_of(world) < car.sample.knocked_until + _SLIDES_SECONDS
    return bool(aspect < Aspect.AMBER and not is_shoved)


@helper
def _watch_line(world: World, car: Row, reservation: Row, to_line: float) -> None:
    """Note whether the light or the sign binds this car, and take care if it does not."""
    lane, notes = world.graph.lanes[reservation.lane], reservation.notes
    is_heard = to_line < _HEARD_WITHIN[0] + _HEARD_WITHIN[1] * car.motion.speed
    notes.is_urgent = is_heard and is_exempt(world, car, lane)
    is_let_off, has_no_right = notes.is_urgent or notes.is_excused, lane.rule == Rule.STOP
    if lane.rule == Rule.SIGNAL:
        aspect = aspect_of(world, lane)
        has_no_right = aspect < Aspect.AMBER
        is_bound = not is_let_off and not may_turn_on_red(notes, aspect)
        if to_line >= 0 and is_bound:
            _limit_for_amber(car, to_line)
        if to_line >= 0 and car.approach.line_s == math.inf and is_bound:
            car.approach.line_s, car.approach.line_lane = nose_of(car) + to_line, reservation.lane
    if is_let_off and has_no_right and to_line > 0:
        careful = longitudinal.slowing(car, _CAREFUL_SPEED, to_line)
        restrict_gently(car, careful, Reason.TAKING_CARE, NONE)


@helper
def _limit_for_amber(car: Row, to_line: float) -> None:
    """With little grip or weak brakes, a faster car could neither stop for amber nor get past."""
    braking = car.style.hardest_braking
    speed = _SHEDS_SPEED_IN * braking
    if car.motion.speed > speed - 1:
        careful = longitudinal.slowing(car, speed, to_line - speed * speed / (2 * braking))
        restrict_gently(car, careful, Reason.TAKING_CARE, NONE)


@helper
def _seek_clearance(world: World, car: Row, index: int, to_line: float, is_afresh: bool) -> None:
    reservation = reservation_of(world, car, index)
    notes, is_cleared = reservation.notes, reservation.clearance != Clearance.NOT_YET
    is_inside = car.place.lanes_driven >= reservation.number
    if to_line < _AT_THE_LINE and car.motion.speed < _HALTED:
        notes.has_halted, notes.waiting_since = True, min(notes.waiting_since, time_of(world))

    reason, blocker = Reason.OPEN_ROAD, NONE
    if not is_inside and (to_line > 0 or not is_cleared):
        reason = held_by_control(world, car, reservation, to_line)
    if reason != Reason.OPEN_ROAD:
        stop_within(car, to_line - _line_gap(car, to_line), reason, NONE)
    if is_cleared and reason != Reason.OPEN_ROAD and not is_committed(world, car, index):
        request_of_junction(car, Ask.WITHDRAWAL, index)
    elif is_cleared and is_afresh:
        _review(world, car, index, to_line)
    elif not is_cleared and is_inside:  # it was put or pushed here, and had best leave
        request_of_junction(car, Ask.WAY_OUT, index)
    if reservation.clearance == Clearance.THROUGH:
        return

    if reason == Reason.OPEN_ROAD and not awaits_answer(car):
        reason, blocker = _ask(world, car, index)
    notes.refusal = reason
    if is_cleared:
        lane = world.graph.lanes[reservation.lane]
        to_line = lane.wait_line[tier_on(car, lane)] - nose_in(reservation, car)
    stop_within(car, to_line - _SHORT_OF_LINE, reason, blocker)


@helper
def _line_gap(car: Row, to_line: float) -> float:
    """Its own, unless that takes hard braking, or more than the room that it was promised."""
    own, spare = car.personality, to_line - braking_distance(car, car.style.amber_braking)
    return clamp(spare, _SHORT_OF_LINE, min(own.line_gap, own.queue_gap))


@helper
def _ask(world: World, car: Row, index: int) -> tuple[Reason, int]:
    """Returns what holds the car, and who."""
    verdict = judge(world, car, index)
    if verdict.last == car.membership.count:  # it has to join the next junction as well
        last = reservation_of(world, car, verdict.last - 1)
        car.approach.join_to_s = last.start_s + world.graph.lanes[last.lane].length + 2 * SHORT_LINK
    if verdict.clearance.value > reservation_of(world, car, index).clearance:
        request_of_junction(car, Ask.CLEARANCE, index)
    return verdict.reason, verdict.blocker


@helper
def _review(world: World, car: Row, index: int, to_line: float) -> None:
    """Keep a clearance from holding up others while the car cannot use it."""
    reservation = reservation_of(world, car, index)
    lane, sequence = world.graph.lanes[reservation.lane], reservation.sequence
    latest, holder = queue_ahead(world, car, reservation)
    can_stop = braking_distance(car, car.style.braking) < to_line
    clear_s = reservation.start_s + lane.clear[tier_on(car, lane)] + length_in_zones(car)
    is_held = car.wait.is_stalled or car.obstruction.standing_s < clear_s
    is_behind_holder = car.motion.speed < STANDING and car.decision.waits_for == holder
    is_in_sequence = FIRST_IN_SEQUENCE < sequence < NOT_IN_SEQUENCE
    is_waiting = car.wait.is_stalled or car.wait.reason == Reason.CLEARED_EARLIER
    may_let_go = is_held and not is_committed(world, car, index)
    if can_stop and (may_let_go or latest == NOT_IN_SEQUENCE):
        request_of_junction(car, Ask.WITHDRAWAL, index)
    elif (to_line > 0 or is_behind_holder) and sequence < latest < NOT_IN_SEQUENCE:
        request_of_junction(car, Ask.GO_LAST, index)  # behind the car that has cut in
    elif is_waiting and to_line <= 0 and is_in_sequence and may_go_first(world, car, reservation):
        request_of_junction(car, Ask.GO_FIRST, index)
