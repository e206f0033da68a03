"""Carries a lane change out: signals, waits for a gap or asks for one, and sets off.

A car belongs to its new lane from the moment that it sets off, and steers across from there. Until
its body has left the old lane it is a mark on that one.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import place_on
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_choice import is_on_wished_road, wanted_side
from drivengine_core.traffic.driver.road_ahead import shift_is_clear, sight
from drivengine_core.traffic.junctions.exits import queue_space, reserved_on
from drivengine_core.traffic.junctions.membership import leave_from, nose_in, passage_slot
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.lane_lists import (
    follower_from,
    leader_of,
    nearest_downstream,
    neighbours_at,
    unlink,
)
from drivengine_core.traffic.perception.locate import put_on_lane
from drivengine_core.traffic.perception.occupancy import mark_car
from drivengine_core.traffic.state.basics import (
    STANDING,
    next_connector,
    nose_of,
    plan_shift,
    shift_length,
    shortest_shift,
)
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World

_SIGNAL_FOR = 0.7  # s before setting off
_IMPOSITION = 1.0  # m/s² of braking that a change by choice may cost anyone
_NEEDED_IMPOSITION = 2.0
_QUICKEST = 2.6  # s that a change takes at least
_FAR = 150.0  # m beyond which the end of a lane does not matter


@helper
def change_lanes(world: World, car: Row) -> None:
    lane, now = world.graph.lanes[car.lane], world.common[0].time
    side, is_needed = NONE, False
    is_in_lane = car.s > car.length / 2 and abs(car.offset) < 1.5
    if is_in_lane and (lane.change[LEFT] != NONE or lane.change[RIGHT] != NONE):
        side, is_needed = wanted_side(world, car)
    if side != car.signalled_side:
        car.signalled_side, car.signalled_at = side, now
    if side == NONE:
        return
    target = lane.change[side]
    s, offset = place_on(world.graph.points, world.graph.lanes[target], car.x, car.y, car.z)
    room = road_left(world.graph, target, s) - car.length / 2
    room -= max(car.changes_due - 1, 0) * shortest_shift(car) if is_needed else 0.0
    is_cornered = car.reason == Reason.END_OF_LANE or (is_needed and car.obstacle_at < math.inf)
    if is_cornered and car.speed < STANDING:  # then the move may end beyond the line
        room = max(room, shortest_shift(car))
    length = min(shift_length(car, offset), room)
    if room < max(shortest_shift(car), _QUICKEST * car.speed) or not _may_let_go(world, car):
        car.signalled_side = NONE
    elif not _has_gap(world, car, target, s, _NEEDED_IMPOSITION if is_needed else _IMPOSITION):
        if is_needed:
            ask_for_room(world, car, target, s)
    elif now - car.signalled_at >= _SIGNAL_FOR and _can_pull_out(world, car, offset, length):
        _set_off(world, car, target, s, length)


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
def _may_let_go(world: World, car: Row) -> bool:
    """A change gives up the car's place in the junction ahead, so it must be able to stop there."""
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        if passage.route_number > car.lanes_driven:
            to_line = world.graph.lanes[passage.lane].stop_line - nose_in(passage, car)
            can_stop = car.speed**2 < 2 * car.braking * (to_line - 1.0)
            return bool(passage.clearance == Clearance.NOT_YET or can_stop)
    return True


@helper
def _can_follow(car: Row, gap: float, speed: float, imposition: float) -> bool:
    is_roomy = gap > 1.0 + 0.4 * car.speed
    return bool(
        is_roomy and longitudinal.following(car, gap, car.queue_gap / 2, speed, 0.0) > -imposition
    )


@helper
def _has_gap(world: World, car: Row, target: int, s: float, imposition: float) -> bool:
    cars, lane = world.cars, world.graph.lanes[target]
    behind, ahead = neighbours_at(cars, world.occupancy[target], s)
    behind, distance = follower_from(world, target, behind, s)
    if behind != NONE:
        gap = distance - (car.length + cars[behind].length) / 2
        if not _can_follow(cars[behind], gap, car.speed, imposition):
            return False
    distance = cars[ahead].s - s if ahead != NONE else 0.0
    if ahead == NONE:
        ahead, distance = nearest_downstream(world, target, sight(car))
        distance += lane.length - s
    if ahead != NONE:
        gap = distance - (car.length + cars[ahead].length) / 2
        if cars[ahead].is_overtaking or not _can_follow(car, gap, cars[ahead].speed, imposition):
            return False
    return _is_unmarked(world, car, target, s, imposition) and _is_unpromised(world, car, target)


@helper
def _is_unmarked(world: World, car: Row, target: int, s: float, imposition: float) -> bool:
    index, half = world.occupancy[target].first_mark, car.length / 2
    while index != NONE:
        mark = world.marks[index]
        index = mark.next
        if mark.owner == car.slot or mark.right > 1.6 or mark.left < -1.6:
            continue
        if mark.s_from + mark.s_to > 2 * s:
            gap = mark.s_from - s - half
            is_closed = mark.is_obstacle and mark.speed < STANDING and gap < sight(car)
            if is_closed or not _can_follow(car, gap, mark.speed, imposition):
                return False
        elif s - half - mark.s_to < 2.0 + 0.5 * mark.speed + 4 * max(mark.speed - car.speed, 0.0):
            return False
    return True


@helper
def _is_unpromised(world: World, car: Row, target: int) -> bool:
    """Whether the lane has room for this car as well as for those cleared into it."""
    reserved = reserved_on(world, target, car, math.inf)
    if reserved == 0 or (car.is_stalled and car.reason != Reason.CAR_AHEAD):  # it has no other way
        return True
    slot = world.occupancy[target].rear_car
    while slot != NONE:
        reserved, slot = reserved + queue_space(world.cars[slot]), world.cars[slot].ahead
    return reserved + queue_space(car) < road_left(world.graph, target, 0.0)


@helper
def ask_for_room(world: World, car: Row, target: int, s: float) -> None:
    """Ask the nearest car behind in that lane that can hold back in comfort."""
    slot = neighbours_at(world.cars, world.occupancy[target], s)[0]
    while slot != NONE:
        other = world.cars[slot]
        gap = s - other.s - (car.length + other.length) / 2
        if gap > 1.2 + max(other.speed**2 - car.speed**2, 0.0) / (2 * other.braking):
            other.courtesy_at, other.courtesy_for = nose_of(other) + gap, car.slot
            other.courtesy_until = world.common[0].time + 0.25
            return
        slot = other.behind


@helper
def _can_pull_out(world: World, car: Row, offset: float, length: float) -> bool:
    """Whether the car gets clear of its own lane before it reaches anything in it."""
    ahead, distance = leader_of(world, car, length + car.length)
    if ahead != NONE:
        leader, clear_after = world.cars[ahead], 0.6 * length
        gap = distance - (car.length + leader.length) / 2
        if gap + leader.speed * clear_after / max(car.speed, 3.0) < clear_after:
            return False
    return car.obstacle_at == math.inf or shift_is_clear(
        world, car, car.offset - offset, length, length
    )


@helper
def _set_off(world: World, car: Row, target: int, s: float, length: float) -> None:
    graph = world.graph
    index = next_connector(graph, car)
    if not is_on_wished_road(graph, car):
        car.wish_number = car.lanes_driven + index - 1
        car.wanted_arm = graph.lanes[car.route[index]].to_arm if index < car.route_count else NONE
    car.left_behind = leader_of(world, car, length + car.length)[0]
    leave_from(world.passages, world.occupancy, car, 1)
    unlink(world.cars, world.occupancy[car.lane], car)
    put_on_lane(world, car, target, s)
    plan_shift(car, 0.0, length)
    mark_car(world, car)
    car.changed_at = world.common[0].time
    world.common[0].lane_changes += 1


@helper
def mind_lane_changes(world: World, car: Row) -> None:
    """Make room for a car that has asked, and slow down for a change that is running late."""
    if world.common[0].time < car.courtesy_until:
        other = world.cars[car.courtesy_for]
        acceleration = longitudinal.following(
            car, car.courtesy_at - nose_of(car), 3.0, other.speed, 0.0
        )
        longitudinal.restrict(car, max(acceleration, -car.braking), Reason.MAKING_ROOM, other.slot)
    if car.wish_is_needed and is_on_wished_road(world.graph, car):
        to_last_chance = car.wish_by - nose_of(car) - shortest_shift(car) - 6.0
        if to_last_chance > -5.0:
            acceleration = max(longitudinal.slowing(car, 3.5, to_last_chance), -car.braking)
            longitudinal.restrict(car, acceleration, Reason.SEEKING_A_GAP, NONE)
