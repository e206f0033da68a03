"""Players at junctions: whom a driver has to let by, and what a standing one is waiting for.

A player holds no reservation and takes no turn. So a driver, even a cleared one, keeps out of the
way of one who has priority or plainly will not stop, and never insists against one.
"""

import math

from drivengine_core.lanes.layouts import Overlap, Rule
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.junctions.gaps import has_priority, own_aspect
from drivengine_core.traffic.junctions.timing import time_to_clear
from drivengine_core.traffic.models.decision import stop_within
from drivengine_core.traffic.models.longitudinal import (
    braking_distance,
    time_to_cover,
)
from drivengine_core.traffic.perception.lane_lists import neighbours_at
from drivengine_core.traffic.perception.prediction import cannot_stop
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, passes, sight, tier_on
from drivengine_core.traffic.state.requests import Ask, request_of_junction
from drivengine_core.traffic.state.reservations import (
    is_committed,
    length_in_zones,
    nose_in,
    reservation_of,
)
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World, occupancies_held
from drivengine_core.vehicles import ENVELOPES, LARGE, SMALL
from drivengine_kernels import helper

_MOVING = 0.5  # m/s
_ACCELERATION = 2.0  # m/s² that a player may use, up to the limit
_BRAKING = 4.0  # m/s² beyond which a player is taken not to stop
_SMALL_LENGTH = ENVELOPES[SMALL].length + 0.5  # m along a lane
_DEEP_INSIDE = 40.0  # m past the line, from where a car waits for a player at the zone itself
_SHORT_OF_ZONE = 0.5  # m
_MARGIN_TO_ENTER, _MARGIN_TO_GO_ON = 1.5, 0.3  # s between a driver leaving a zone and a player
_CRAWLING = 3.0  # m/s below which a player may be waiting
_NEAR_LIGHT, _NEAR_LINE, _NEAR_CAR = 40.0, 10.0, 12.0  # m
_SHORTEST_GAP = 8.0  # s that a player is expected to take


@helper
def awaited_player(world: World, car: Row, reservation: Row) -> tuple[float, int]:
    """Where the first zone begins that the car has to leave to a player, and to whom; or NONE."""
    lane = world.graph.lanes[reservation.lane]
    tier = tier_on(car, lane)
    nearest, awaited, passed = math.inf, NONE, NONE  # the last two are rows of expectations
    if not world.globals[0].expects_players:
        return nearest, awaited
    nose, is_cleared = nose_in(reservation, car), reservation.clearance == Clearance.THROUGH
    margin = _MARGIN_TO_GO_ON if is_cleared else _MARGIN_TO_ENTER
    to_stop = braking_distance(car, car.style.hardest_braking)
    for index in range(
        lane.first_conflict[tier], lane.first_conflict[tier] + lane.conflict_count[tier]
    ):
        zone = world.graph.conflicts[index]
        if zone.enter > max(lane.stop_line + _DEEP_INSIDE, nose + sight(car)):
            continue
        row = world.lane_heads[zone.other].first_expectation
        while row != NONE and zone.overlap != Overlap.SPLIT:
            it, this = world.occupancies[row], row
            row = it.next
            if not _claims(world, lane, zone, it) or nose - length_in_zones(car) > zone.leave:
                continue
            if is_cleared and to_stop > zone.enter - nose + 0.3:
                passed = this if passed == NONE or it.is_evident else passed
            elif zone.enter < nearest and _is_close(world, car, lane, zone, nose, it, margin):
                nearest, awaited = zone.enter, this
    if awaited == NONE or (passed != NONE and _had_best_get_on(world, passed, awaited)):
        return nearest, NONE
    return nearest, world.occupancies[awaited].owner


@helper
def _had_best_get_on(world: World, passed: int, awaited: int) -> bool:
    """Whether the way that a car is across already is the likelier one for the player to take."""
    one, other = world.occupancies[passed], world.occupancies[awaited]
    return bool(passed == awaited or (one.owner == other.owner and not other.is_evident))


@helper
def limit_for_players(world: World, car: Row, index: int) -> None:
    """For a car that is cleared. It goes back on that if it still can."""
    reservation = reservation_of(world, car, index)
    enter, player = awaited_player(world, car, reservation)
    if player != NONE:
        nose = nose_in(reservation, car)
        to_line = world.graph.lanes[reservation.lane].stop_line - nose
        can_stop = braking_distance(car, car.style.firm_braking) < to_line
        is_through = reservation.clearance == Clearance.THROUGH
        if can_stop and is_through and not is_committed(world, car, index):
            request_of_junction(car, Ask.WITHDRAWAL, index)
        stop_within(car, enter - _SHORT_OF_ZONE - nose, Reason.GIVING_WAY, player)


@helper
def _claims(world: World, lane: Row, zone: Row, it: Row) -> bool:
    their_lane = world.graph.lanes[zone.other]
    tier = SMALL if it.s_to - it.s_from <= _SMALL_LENGTH else LARGE
    if it.speed < _MOVING or tier != zone.other_tier or it.s_from > zone.other_leave:
        return False
    has_entered = it.s_to > their_lane.stop_line + 1.0
    is_abreast = (
        world.graph.lanes[their_lane.origin].source == world.graph.lanes[lane.origin].source
    )
    is_likely = it.is_evident or is_abreast  # then a turn would show too late
    is_coming = has_entered or cannot_stop(it, zone.other_enter, _BRAKING)
    if it.is_urgent or (is_likely and is_coming):
        return True
    is_halting = their_lane.rule == Rule.STOP and not has_entered
    if their_lane.rule == Rule.SIGNAL and aspect_of(world, their_lane) < Aspect.PERMITTED:
        return bool(has_entered and zone.gives_way)
    return not is_halting and has_priority(world, zone, own_aspect(world, lane))


@helper
def _is_close(
    world: World, car: Row, lane: Row, zone: Row, nose: float, it: Row, margin: float
) -> bool:
    """Whether the two could be in the zone at about the same time."""
    gone = (min(zone.other_leave, zone.enter - zone.lag) - it.s_from) / it.speed
    if gone + margin < time_to_cover(zone.enter - nose, car.motion.speed, 3.0, 1e3):
        return False
    top = max(it.speed, world.graph.lanes[zone.other].speed_limit)
    comes = time_to_cover(zone.other_enter - it.s_to, it.speed, _ACCELERATION, top)
    return comes < time_to_clear(car, lane, zone, nose, it.speed) + margin


@helper
def excuse_players(world: World) -> None:
    """Note on the occupancies of each slow player what it has to wait for, if anything."""
    rows = world.occupancies[: occupancies_held(world)]
    for it in rows:
        if it.is_expected and it.speed < _CRAWLING and rows[it.source].excuse != Reason.LIGHT:
            excuse = _excuse_on(world, it)
            if excuse != Reason.OPEN_ROAD:
                _excuse_body(rows, it.source, excuse)


@helper
def _excuse_on(world: World, it: Row) -> Reason:
    lane = world.graph.lanes[it.lane]
    to_line = lane.stop_line - it.s_to
    is_at_light = lane.is_connector and lane.rule == Rule.SIGNAL and to_line > it.s_from - it.s_to
    if is_at_light and to_line < _NEAR_LIGHT and aspect_of(world, lane) < Aspect.PERMITTED:
        return Reason.LIGHT
    if _is_queue_at(world, it.lane, it.s_to):
        return Reason.QUEUE
    if not lane.is_connector or to_line > _NEAR_LINE:
        return Reason.OPEN_ROAD
    if lane.link_count > 0 and _is_queue_at(world, world.graph.links[lane.first_link], -4.0):
        return Reason.EXIT_FULL
    return Reason.GIVING_WAY if _has_rival(world, lane, it) else Reason.OPEN_ROAD


@helper
def _is_queue_at(world: World, slot: int, s: float) -> bool:
    ahead = neighbours_at(world, slot, s)[1]
    if ahead == NONE:
        return False
    leader = world.cars[ahead]
    is_near = leader.place.s - leader.spec.length / 2 - s < _NEAR_CAR
    return bool(is_near and leader.motion.speed < _CRAWLING and not passes(leader.shown.manoeuvre))


@helper
def _has_rival(world: World, lane: Row, it: Row) -> bool:
    """Whether a car that goes first is crossing the player's way, or is about to."""
    first = lane.first_conflict[SMALL]
    for index in range(first, first + lane.conflict_count[SMALL]):
        zone = world.graph.conflicts[index]
        member = world.lane_heads[zone.other].first_reservation
        while member != NONE and zone.overlap != Overlap.SPLIT and it.s_to < zone.enter + 1.0:
            theirs = world.reservations[member]
            member, other = theirs.next, world.cars[theirs.car]
            nose, speed = nose_in(theirs, other), other.motion.speed
            is_due = zone.other_enter - nose < _SHORTEST_GAP * speed + _NEAR_LINE
            if speed > STANDING and is_due and nose - length_in_zones(other) < zone.other_leave:
                is_cleared = theirs.clearance != Clearance.NOT_YET
                if is_cleared or has_priority(world, zone, own_aspect(world, lane)):
                    return True
    return False


@helper
def _excuse_body(rows: Table, index: int, excuse: Reason) -> None:
    """One body's occupancies lie together, round this one."""
    owner = rows[index].owner
    while index > 0 and rows[index - 1].owner == owner:
        index -= 1
    while index < len(rows) and rows[index].owner == owner:
        rows[index].excuse, index = excuse, index + 1
