"""What a driver minds along its route, junctions apart: limits, bends, cars and obstacles."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import last_segment
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic import laws
from drivengine_core.traffic.basics import STANDING, nose_of, planned_offset
from drivengine_core.traffic.state import Reason, World

_SIDE_ROOM = 0.3  # m that a driver leaves beside an obstacle


@helper
def sight(car: Row) -> float:
    """How far ahead of the centre anything can change what the driver does now."""
    speed = max(car.speed, 0.0)
    return float(speed * speed / (2 * car.braking) + 2 * speed + 20.0 + car.length)


@helper
def mind_road(graph: Graph, car: Row) -> None:
    cruise = graph.lanes[car.lane].speed_limit * car.speed_factor
    laws.restrict(car, laws.cruising(car, cruise), Reason.OPEN_ROAD, NONE)
    reach, start = sight(car), car.lane_start - nose_of(car)
    for index in range(car.route_count):
        lane = graph.lanes[car.route[index]]
        if start > reach:
            return
        limit = lane.speed_limit * car.speed_factor
        if limit < cruise:
            laws.restrict(car, laws.slowing(car, limit, start), Reason.OPEN_ROAD, NONE)
        if lane.tightest_radius * car.cornering < cruise * cruise:
            _mind_bends(graph, car, lane, car.segment if index == 0 else lane.first_point, start)
        start += lane.length
    if not lane.is_exit:
        to_end = start - lane.length + lane.usable_to
        laws.stop_within(car, to_end - 1.0, Reason.END_OF_LANE, NONE)


@helper
def _mind_bends(graph: Graph, car: Row, lane: Row, first: int, start: float) -> None:
    reach, sharpest = sight(car), 1e-4
    for index in range(first, last_segment(lane) + 1):
        point = graph.points[index]
        if start + point.s > reach:
            break
        if abs(point.curvature) > sharpest:  # a gentler bend farther on asks for nothing more
            sharpest = abs(point.curvature)
            speed = math.sqrt(car.cornering / min(sharpest, 1.2 / lane.tightest_radius))
            laws.restrict(car, laws.slowing(car, speed, start + point.s), Reason.BEND, NONE)


@helper
def follow_car(car: Row, leader: Row, distance: float) -> None:
    """`distance` is from centre to centre."""
    gap = distance - (car.length + leader.length) / 2
    acceleration = laws.following(car, gap, car.queue_gap, leader.speed, -leader.demand)
    laws.restrict(car, acceleration, Reason.CAR_AHEAD, leader.slot)


@helper
def mind_leader(world: World, car: Row) -> None:
    reach, start = sight(car), -car.s
    for index in range(car.route_count):
        slot = car.route[index]
        leader = car.ahead if index == 0 else world.occupancy[slot].rear_car
        if leader != NONE and leader != car.slot:
            follow_car(car, world.cars[leader], start + world.cars[leader].s)
            return
        start += world.graph.lanes[slot].length
        if start > reach:
            return


@helper
def is_in_path(car: Row, mark: Row, lane_start: float) -> bool:
    """Whether the body would touch a mark on the line that the driver means to take."""
    half = car.length / 2
    # The body lags the path by its rear axle, and its nose swings wide in a bend.
    near = planned_offset(car, max(lane_start + mark.s_from - car.rear_axle, car.progress))[0]
    far = planned_offset(car, lane_start + mark.s_to + car.rear_axle)[0]
    swing = mark.curvature * half * (half + 2 * car.rear_axle) / 2
    reach = car.width / 2 + _SIDE_ROOM
    return bool(
        mark.right < max(near, far) + reach + max(-swing, 0.0)
        and mark.left > min(near, far) - reach - max(swing, 0.0)
    )


@helper
def mind_marks(world: World, car: Row) -> None:
    reach, start = car.progress + 2 * sight(car), car.lane_start
    for index in range(car.route_count):
        if start > reach:
            return
        slot = world.occupancy[car.route[index]].first_mark
        while slot != NONE:
            mark = world.marks[slot]
            is_ahead = start + (mark.s_from + mark.s_to) / 2 > car.progress
            if is_ahead and mark.owner != car.slot and is_in_path(car, mark, start):
                _yield_to_mark(car, mark, start + mark.s_from - nose_of(car))
            slot = mark.next
        start += world.graph.lanes[car.route[index]].length


@helper
def _yield_to_mark(car: Row, mark: Row, gap: float) -> None:
    if mark.speed < -STANDING:  # it comes this way, so only a share of the gap is ours
        gap *= max(car.speed, 1.0) / (max(car.speed, 1.0) - mark.speed)
    acceleration = laws.following(car, gap, car.queue_gap, mark.speed, 0.0)
    if mark.owner >= 0:
        laws.restrict(car, acceleration, Reason.CAR_AHEAD, mark.owner)
    else:
        laws.restrict(car, acceleration, Reason.OBSTACLE, NONE)
    if abs(mark.speed) < STANDING:
        car.obstructed_at = min(car.obstructed_at, nose_of(car) + gap)
