"""What a driver minds along its route, junctions apart: limits, bends, cars and obstacles."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import last_segment, place_on
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.perception.lane_lists import leader_from
from drivengine_core.traffic.state.basics import (
    STANDING,
    cruise_on,
    is_shifting,
    nose_of,
    plan_shift,
    planned_offset,
    shortest_shift,
)
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Alarm
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import SMALL

SIDE_ROOM = 0.3  # m that a driver leaves beside an obstacle
PASSING_SPEED = 8.0  # m/s
_STRANDED_AFTER = 8.0  # s, from when traffic flows past an overtaker that stands beside it

_Extent = tuple[float, float, float, float]  # from and to on the odometer, then right and left


@helper
def sight(car: Row) -> float:
    """How far ahead of the centre anything can change what the driver does now."""
    speed = max(car.speed, 0.0)
    return float(speed * speed / (2 * car.braking) + 2 * speed + 20.0 + car.length)


@helper
def mind_road(graph: Graph, car: Row, ends_at_goal: bool) -> None:
    cruise = cruise_on(car, graph.lanes[car.lane])
    longitudinal.restrict(car, longitudinal.cruising(car, cruise), Reason.OPEN_ROAD, NONE)
    reach, start = sight(car), car.lane_start - nose_of(car)
    for index in range(car.route_count):
        lane = graph.lanes[car.route[index]]
        if start > reach:
            return
        limit = cruise_on(car, lane)
        if limit < cruise:
            longitudinal.restrict(
                car, longitudinal.slowing(car, limit, start), Reason.OPEN_ROAD, NONE
            )
        if lane.tightest_radius * car.cornering < cruise * cruise:
            _mind_bends(graph, car, lane, car.segment if index == 0 else lane.first_point, start)
        start += lane.length
    if not lane.is_exit and not ends_at_goal:  # leave enough road to change lanes from a stand
        to_end = start - lane.length + (lane.usable_to if car.tier == SMALL else lane.roomy_to)
        to_finish = min(car.shift_start + car.shift_length + 0.5 - car.progress, to_end - 0.5)
        to_wait = to_end - max(car.changes_due, 1) * shortest_shift(car) - 2.0
        longitudinal.stop_within(car, max(to_wait, to_finish), Reason.END_OF_LANE, NONE)


@helper
def _mind_bends(graph: Graph, car: Row, lane: Row, first: int, start: float) -> None:
    reach, sharpest = sight(car), 1e-4
    slowest = math.sqrt(car.cornering / (1.2 / lane.tightest_radius))
    if longitudinal.slowing(car, slowest, start + graph.points[first].s) >= car.wanted_acceleration:
        return  # not even its sharpest bend would matter
    for index in range(first, last_segment(lane) + 1):
        point = graph.points[index]
        if start + point.s > reach:
            break
        if abs(point.curvature) > sharpest:  # a gentler bend farther on asks for nothing more
            sharpest = abs(point.curvature)
            speed = math.sqrt(car.cornering / min(sharpest, 1.2 / lane.tightest_radius))
            longitudinal.restrict(
                car, longitudinal.slowing(car, speed, start + point.s), Reason.BEND, NONE
            )


@helper
def _follow_car(car: Row, leader: Row, distance: float) -> None:
    """`distance` is from centre to centre."""
    gap = distance - (car.length + leader.length) / 2
    acceleration = longitudinal.following(car, gap, car.queue_gap, leader.speed, -leader.demand)
    longitudinal.restrict(car, acceleration, Reason.CAR_AHEAD, leader.slot)


@helper
def mind_leader(world: World, car: Row) -> None:
    """Where a siren overtakes, the cars of one lane stand abreast, so several may matter."""
    now, reach = world.common[0].time, sight(car)
    leader, distance = leader_from(world, car, car.ahead, reach)
    while leader != NONE:
        other = world.cars[leader]
        is_overtaken = car.is_overtaking and now < other.halts_until and other.lane == car.lane
        if not (is_overtaken or other.is_overtaking):
            _follow_car(car, other, distance)
            return
        if would_touch(world, car, other, distance):
            _follow_car(car, other, distance)
        elif other.is_overtaking and now - other.still_since < _STRANDED_AFTER:
            gap = distance - (car.length + other.length) / 2  # leave it room to come back
            gently = max(
                longitudinal.following(car, gap, car.queue_gap, other.speed, 0.0), -car.braking
            )
            longitudinal.restrict(car, gently, Reason.MAKING_WAY, leader)
        if other.lane == car.lane:
            leader, distance = leader_from(world, car, other.ahead, reach)
        else:
            leader, distance = other.ahead, distance + world.cars[other.ahead].s - other.s


@helper
def would_touch(world: World, car: Row, other: Row, distance: float) -> bool:
    """Whether the car's line runs into one that is this far ahead on its lanes, and braking."""
    tail = car.progress + distance - other.length / 2
    rest = tail + other.speed**2 / (2 * longitudinal.EMERGENCY_BRAKING)
    half = other.width / 2 + (0.3 if is_shifting(other) else 0.0)
    extent = rest, rest + other.length, other.offset - half, other.offset + half
    return _is_in_path(car, extent, world.graph.points[other.segment].curvature, SIDE_ROOM)


@helper
def _is_in_path(car: Row, extent: _Extent, curvature: float, room: float) -> bool:
    """Whether the body would come within `room` of something, on the line that it means to take."""
    start, end, right, left = extent
    half = car.length / 2
    # The body lags the path by its rear axle, and its nose swings wide in a bend.
    near = planned_offset(car, max(start - car.rear_axle, car.progress))[0]
    far = planned_offset(car, end + car.rear_axle)[0]
    swing = curvature * half * (half + 2 * car.rear_axle) / 2
    reach = car.width / 2 + room
    return bool(
        right < max(near, far) + reach + max(-swing, 0.0)
        and left > min(near, far) - reach - max(swing, 0.0)
    )


@helper
def _is_mark_in_path(car: Row, mark: Row, lane_start: float, room: float) -> bool:
    extent = lane_start + mark.s_from, lane_start + mark.s_to, mark.right, mark.left
    is_ahead = extent[0] + extent[1] > 2 * car.progress and mark.owner != car.slot
    return bool(is_ahead and _is_in_path(car, extent, mark.curvature, room))


@helper
def shift_is_clear(world: World, car: Row, target: float, length: float, reach: float) -> bool:
    """Whether a sideways move begun now would miss every mark within `reach` on this lane."""
    planned = car.shift_start, car.shift_length, car.shift_from, car.shift_to
    plan_shift(car, target, length)
    index, is_clear = world.occupancy[car.lane].first_mark, True
    while index != NONE and is_clear:
        mark = world.marks[index]
        is_near = mark.s_from < car.s + reach + car.length and mark.speed < car.speed + 1.0
        is_clear = not (is_near and _is_mark_in_path(car, mark, car.lane_start, SIDE_ROOM + 0.1))
        index = mark.next
    car.shift_start, car.shift_length, car.shift_from, car.shift_to = planned
    return is_clear


@helper
def mind_shift(world: World, car: Row) -> None:
    """A sideways move is a pair of bends, and passes close to the car ahead in the old lane."""
    if car.is_passing and not (car.alarm == Alarm.SIREN or car.is_overtaking):
        longitudinal.restrict(
            car, longitudinal.slowing(car, PASSING_SPEED, 0.0), Reason.MOVING_OVER, NONE
        )
    if not is_shifting(car):
        car.left_behind, car.shift_start = NONE, -math.inf  # or reversing would take it up again
        return
    sharpest = abs(car.shift_to - car.shift_from) / 2 * (math.pi / car.shift_length) ** 2
    speed = math.sqrt(car.cornering / max(sharpest, 1e-6))
    longitudinal.restrict(
        car, max(longitudinal.slowing(car, speed, 0.0), -car.braking), Reason.MOVING_OVER, NONE
    )
    if car.left_behind != NONE and world.cars[car.left_behind].id != 0:
        other, lane = world.cars[car.left_behind], world.graph.lanes[car.lane]
        s, offset = place_on(world.graph.points, lane, other.x, other.y, other.z)
        tail, half_width = car.lane_start + s - other.length / 2, other.width / 2
        # Where its tail would come to rest if it braked now is what the body has to miss.
        at_rest = tail + other.speed**2 / (2 * longitudinal.EMERGENCY_BRAKING)
        extent = at_rest, at_rest + other.length, offset - half_width, offset + half_width
        if s > car.s and _is_in_path(car, extent, 0.0, SIDE_ROOM):
            _follow_car(car, other, s - car.s)


@helper
def mind_marks(world: World, car: Row) -> None:
    reach, start = car.progress + 2 * sight(car), car.lane_start
    for index in range(car.route_count):
        if start > reach:
            return
        slot = world.occupancy[car.route[index]].first_mark
        while slot != NONE:
            mark = world.marks[slot]
            if _is_mark_in_path(car, mark, start, SIDE_ROOM):
                _yield_to_mark(car, mark, start + mark.s_from - nose_of(car))
            slot = mark.next
        start += world.graph.lanes[car.route[index]].length


@helper
def standoff(car: Row) -> float:
    """How far short of an obstacle a car stops, so that it can steer round it."""
    return 0.7 * shortest_shift(car)


@helper
def _yield_to_mark(car: Row, mark: Row, gap: float) -> None:
    if mark.speed < -STANDING:  # it comes this way, so only a share of the gap is ours
        gap *= max(car.speed, 1.0) / (max(car.speed, 1.0) - mark.speed)
    acceleration = longitudinal.following(car, gap, car.queue_gap, mark.speed, 0.0)
    if mark.is_claim:
        if car.speed > 1.0 and car.speed**2 > 2 * longitudinal.FIRM_BRAKING * gap:
            return  # it is too late to stop, and the other gives way
        longitudinal.restrict(
            car, max(acceleration, -longitudinal.FIRM_BRAKING), Reason.MAKING_ROOM, mark.owner
        )
    elif mark.is_obstacle:
        if mark.speed < 3.0:
            roomy = longitudinal.following(car, gap, standoff(car), mark.speed, 0.0)
            acceleration = min(acceleration, max(roomy, -car.braking))
        longitudinal.restrict(car, acceleration, Reason.OBSTACLE, max(mark.owner, NONE))
    else:
        longitudinal.restrict(car, acceleration, Reason.CAR_AHEAD, mark.owner)
    if abs(mark.speed) < STANDING:
        if nose_of(car) + gap < car.obstructed_at:
            car.obstructed_at, car.obstructed_by = nose_of(car) + gap, mark.owner
        if mark.is_obstacle and not mark.moves_soon:
            car.obstacle_at = min(car.obstacle_at, nose_of(car) + gap)
