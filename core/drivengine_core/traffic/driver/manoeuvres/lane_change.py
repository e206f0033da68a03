"""Carries a lane change out: signals, waits for a gap or asks for one, and sets off.

A car belongs to its new lane from the moment that it sets off, and steers across from there. Until
its body has left the old lane it is an occupancy on that one.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.discipline import inner_side
from drivengine_core.traffic.driver.manoeuvres.joining import (
    LEAST_GAP,
    ask_for_room,
    limit_for_joining,
)
from drivengine_core.traffic.driver.manoeuvres.lane_choice import (
    has_obstacle,
    is_asked_over,
    wanted_side,
)
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift
from drivengine_core.traffic.driver.seating import seat
from drivengine_core.traffic.driver.traffic_ahead import shift_is_clear, to_obstacle
from drivengine_core.traffic.junctions.exits import reserved_on
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict_gently
from drivengine_core.traffic.models.lateral import shift_length
from drivengine_core.traffic.models.longitudinal import (
    braking_distance,
    following,
    gipps_acceleration,
)
from drivengine_core.traffic.perception.clear_way import Care, blocker_of, is_way_clear, way_for
from drivengine_core.traffic.perception.lane_lists import leader_of, neighbours_at
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.routing.goals import keeps_goal
from drivengine_core.traffic.routing.planning import has_to_change, keep_turn
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import GoalKind, Manoeuvre, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    bumper_gap,
    nose_of,
    queue_space,
    shortest_shift,
    sight,
)
from drivengine_core.traffic.state.requests import Tally, request_lane_change, tally
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_SIGNAL_SECONDS = 0.7  # before setting off
_QUICKEST = 2.6  # s that a change takes at least
_MOST_SHORT = 0.45  # m
_FAR = 150.0  # m beyond which the end of a lane does not matter

_BY_CHOICE = Care(reaction=1.0, margin=1.0, half_width=1.6, foresight=4.0, slowest=-math.inf)
_OF_NEED = _BY_CHOICE._replace(reaction=0.75)


@helper
def change_lanes(world: World, car: Row) -> None:
    lane, place, manoeuvre = world.graph.lanes[car.place.lane], car.place, car.manoeuvre
    side, is_needed, manoeuvre.gap_blocker = NONE, False, NONE
    is_clear_of_junction = place.s > car.spec.length / 2 or car.motion.speed < STANDING
    has_neighbour = lane.change[LEFT] != NONE or lane.change[RIGHT] != NONE
    if has_neighbour and is_clear_of_junction:
        side, is_needed = wanted_side(world, car)
    signal(car, side, time_of(world))
    if side == NONE:
        return

    target = lane.change[side]
    s, offset = abreast_on(world.graph, car, target)
    room = road_left(world.graph, target, s) - car.spec.length / 2
    if is_needed and has_to_change(world.graph, car):
        room -= max(car.next_change.count - 1, 0) * shortest_shift(car)
    is_obstructed = is_needed and car.obstruction.obstacle_s < math.inf
    is_cornered = is_obstructed or car.decision.reason == Reason.END_OF_LANE
    if is_cornered and car.motion.speed < STANDING:  # then the move may end beyond the line
        room = max(room, shortest_shift(car))
    length = min(shift_length(car, offset), room)
    if room < max(shortest_shift(car), _QUICKEST * car.motion.speed) or not _may_let_go(world, car):
        manoeuvre.signalled_side = NONE
        return
    is_keen = is_needed or (side == inner_side(world) and is_asked_over(world, car))
    manoeuvre.gap_blocker = blocker_of(world, way_for(car, target, s), _care(is_keen))
    if manoeuvre.gap_blocker != NONE or not _has_room(world, car, target, s):
        if is_keen:
            ask_for_room(world, car, target, s, 0.0)
    elif time_of(world) - manoeuvre.signalled_at >= _SIGNAL_SECONDS:
        if not is_needed and not keeps_goal(world, car, target, s + length + sight(car) / 2, NONE):
            car.history.changed_lane_at = time_of(world)
        elif _can_pull_out(world, car, offset, length):
            request_lane_change(car, target, s, length, is_keen)


@helper
def grant_lane_change(world: World, car: Row) -> None:
    """For `resolve`. Another car may have taken the gap in the same step."""
    asked = car.requests
    has_gap = is_way_clear(world, way_for(car, asked.lane, asked.s), _care(asked.is_needed))
    if not has_gap or not _has_room(world, car, asked.lane, asked.s):
        return
    leader = leader_of(world, car, asked.length + car.spec.length)[0]
    keep_turn(world.graph, car)
    seat(world, car, asked.lane, asked.s)
    begin_manoeuvre(car, Manoeuvre.CHANGE_LANE)
    car.manoeuvre.left_behind = NONE if leader == NONE else world.cars[leader].id
    car.history.changed_lane_at = time_of(world)
    plan_shift(car, _short_of_centre(world.graph, car, asked.length), asked.length)
    occupy(world, car)
    tally(car, Tally.LANE_CHANGES)


@helper
def _short_of_centre(graph: Graph, car: Row, length: float) -> float:
    """The offset at which a change ends. In a steep one, a long nose would swing past the far edge
    of the lane, where cars may be parked."""
    sideways, steepness = car.place.offset, 0.65 * math.pi * car.spec.length / length
    swing = abs(sideways) / 2 * (math.sqrt(1 + steepness * steepness) - 1)
    room = (graph.points[car.place.segment].width - car.spec.width) / 2
    return math.copysign(clamp(swing - room, 0.0, _MOST_SHORT), sideways)


@helper
def signal(car: Row, side: int, now: float) -> None:
    if side != car.manoeuvre.signalled_side:
        car.manoeuvre.signalled_side, car.manoeuvre.signalled_at = side, now


@helper
def road_left(graph: Graph, slot: int, s: float) -> float:
    """From a place to the next stop line, or to where its lane ends."""
    left = -s
    while left < _FAR:
        lane = graph.lanes[slot]
        if lane.link_count == 0:
            return float(left + lane.usable_to)
        slot, left = graph.links[lane.first_link], left + lane.length
        if graph.lanes[slot].is_connector:
            return float(left + graph.lanes[slot].stop_line)
    return left


@helper
def limit_for_lane_changes(world: World, car: Row) -> None:
    """Make room for a car that has asked, and slow down for a change that is running late."""
    appeals = car.appeals
    if time_of(world) < appeals.courtesy_until:
        slot, gap = find_car(world.cars, appeals.courtesy_for), appeals.courtesy_s - nose_of(car)
        if slot != NONE:
            acceleration = gipps_acceleration(car, gap, 3.0, world.cars[slot].motion.speed, 0.0)
            restrict_gently(car, acceleration, Reason.MAKING_ROOM, appeals.courtesy_for)
    _fall_in_behind(world, car)
    limit_for_joining(world, car)
    if has_to_change(world.graph, car):
        to_last_chance = car.next_change.by_s - nose_of(car) - shortest_shift(car) - 6.0
        if to_last_chance > -5.0:
            acceleration = longitudinal.slowing(car, 3.5, to_last_chance)
            restrict_gently(car, acceleration, Reason.SEEKING_A_GAP, NONE)


@helper
def _fall_in_behind(world: World, car: Row) -> None:
    """Of two cars that want each other's lanes, the one behind lets the other go first.

    Beside one that stands before an obstacle it is too late for that: it has to drive on.
    """
    slot, side = find_car(world.cars, car.manoeuvre.gap_blocker), car.manoeuvre.signalled_side
    if slot == NONE or side == NONE or world.cars[slot].shown.signalled_side != 1 - side:
        return
    other = world.cars[slot]
    is_beside = other.place.lane == world.graph.lanes[car.place.lane].change[side]
    ahead = other.place.s - car.place.s
    if is_beside and (ahead > 0 or (ahead == 0 and other.id < car.id)):
        gap = bumper_gap(car, other, ahead)
        if gap > LEAST_GAP or other.shown.reason != Reason.OBSTACLE:
            restrict_gently(car, following(car, other, gap, 3.0), Reason.MAKING_ROOM, other.id)


@helper
def _may_let_go(world: World, car: Row) -> bool:
    """A change gives up the car's place in the junction ahead, so it must be able to stop there."""
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.number > car.place.lanes_driven:
            to_line = world.graph.lanes[reservation.lane].stop_line - nose_in(reservation, car)
            can_stop = braking_distance(car, car.style.braking) < to_line - 1.0
            return bool(reservation.clearance == Clearance.NOT_YET or can_stop)
    return True


@helper
def _has_room(world: World, car: Row, target: int, s: float) -> bool:
    """An obstacle there counts unless the car will have stopped, or moved on again, before it."""
    reach = min(sight(car), car.obstruction.obstacle_s - nose_of(car) - shortest_shift(car))
    if target == car.goal.lane and car.goal.kind == GoalKind.STOP_AT and car.goal.s > s:
        reach = min(reach, car.goal.s - s)
    reach = max(reach, shortest_shift(car)) + car.spec.length / 2
    if has_obstacle(world, target, s, s + reach) or _is_warned_off(world, target, s, s + reach):
        return False
    return _is_unpromised(world, car, target)


@helper
def _is_warned_off(world: World, target: int, s_from: float, s_to: float) -> bool:
    """A player may seem to wait for a light, and a driver who has stood behind it know better."""
    slot = neighbours_at(world, target, s_from)[0]
    if slot == NONE:
        return False
    other = world.cars[slot]
    return bool(s_from < other.shown.obstacle_s - other.place.lane_start_s < s_to)


@helper
def _is_unpromised(world: World, car: Row, target: int) -> bool:
    """Whether the lane has room for this car as well as for those cleared into it."""
    reserved = reserved_on(world, target, car, math.inf)
    has_no_other_way = car.wait.is_stalled and car.decision.reason != Reason.CAR_AHEAD
    if reserved == 0 or has_no_other_way:
        return True
    slot = world.lane_heads[target].rear_car
    while slot != NONE:
        reserved, slot = reserved + queue_space(world.cars[slot]), world.cars[slot].place.ahead
    return reserved + queue_space(car) < road_left(world.graph, target, 0.0)


@helper
def _can_pull_out(world: World, car: Row, offset: float, length: float) -> bool:
    """Whether the car gets clear of its own lane before it reaches anything in it."""
    ahead, distance = leader_of(world, car, length + car.spec.length)
    if ahead != NONE:
        leader, clear_after = world.cars[ahead], 0.6 * length
        moved_on = leader.motion.speed * clear_after / max(car.motion.speed, 3.0)
        if bumper_gap(car, leader, distance) + moved_on < clear_after:
            car.manoeuvre.gap_blocker = leader.id
            return False
    target = car.place.offset - offset
    return to_obstacle(car) == math.inf or shift_is_clear(world, car, target, length, length)


@helper
def _care(is_needed: bool) -> Care:
    return _OF_NEED if is_needed else _BY_CHOICE
