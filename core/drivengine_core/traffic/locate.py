"""Keeps each car's place on the lanes in step with where its body is.

A car follows its route. It is matched afresh, by distance, heading and height, only when it has
been moved or has strayed.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import (
    SAME_DECK,
    last_segment,
    pose_at,
    relative_to,
    segment_at,
    wrapped,
)
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.basics import plan_shift, planned_offset, report, shift_length
from drivengine_core.traffic.lists import link, unlink
from drivengine_core.traffic.membership import leave_from
from drivengine_core.traffic.state import World
from drivengine_core.traffic.structs import EventKind

_STRAYED = 3.5  # m from where it means to be
_TURNED_AWAY = 1.9  # radians from its lane
_MATCH_REACH = 8.0  # m
_HEADING_WEIGHT = 4.0  # m per radian
_WHOLE_ROUTE = -(1 << 30)


@helper
def put_on_lane(world: World, car: Row, slot: int, s: float) -> None:
    """The odometer runs on, so the junctions that the tail is still in stay valid."""
    car.lane, car.s, car.lane_start = slot, s, car.progress - s
    car.segment = segment_at(world.graph.points, world.graph.lanes[slot], s)
    car.offset = relative_to(world.graph.points[car.segment], car.x, car.y)[1]
    car.route[0], car.route[1], car.route_count = slot, NONE, 1
    car.route_end, car.line_at = car.lane_start + world.graph.lanes[slot].length, math.inf
    car.wish_side = car.goal_number = car.signalled_side = NONE
    car.is_passing, car.claimed_until, car.backs_until = False, -math.inf, -math.inf
    car.has_new_goal = car.goal_lane != NONE
    link(world.cars, world.occupancy[slot], car)


@helper
def lift_off_lanes(world: World, car: Row) -> None:
    if car.lane != NONE:
        leave_from(world.passages, world.occupancy, car, _WHOLE_ROUTE)
        unlink(world.cars, world.occupancy[car.lane], car)
        car.lane, car.route_count, car.left_behind = NONE, 0, NONE


@helper
def locate(world: World, car: Row) -> None:
    lanes, points = world.graph.lanes, world.graph.points
    s, offset = relative_to(points[car.segment], car.x, car.y)
    while s < points[car.segment].s and car.segment > lanes[car.lane].first_point:
        car.segment -= 1
        s, offset = relative_to(points[car.segment], car.x, car.y)
    while s > points[car.segment + 1].s:
        if car.segment < last_segment(lanes[car.lane]):
            car.segment += 1
        elif car.route_count > 1:
            _enter_next_lane(world, car)
        else:
            break
        s, offset = relative_to(points[car.segment], car.x, car.y)
    car.s, car.offset, car.progress = s, offset, car.lane_start + s
    if car.ahead != NONE and world.cars[car.ahead].s < s:
        unlink(world.cars, world.occupancy[car.lane], car)
        link(world.cars, world.occupancy[car.lane], car)


@helper
def _enter_next_lane(world: World, car: Row) -> None:
    unlink(world.cars, world.occupancy[car.lane], car)
    car.lane_start += world.graph.lanes[car.lane].length
    car.route_count -= 1
    car.lanes_driven += 1
    for index in range(car.route_count):
        car.route[index] = car.route[index + 1]
    car.route[car.route_count] = NONE
    car.lane = car.route[0]
    car.segment = world.graph.lanes[car.lane].first_point
    car.s = relative_to(world.graph.points[car.segment], car.x, car.y)[0]
    link(world.cars, world.occupancy[car.lane], car)


@helper
def _has_strayed(world: World, car: Row) -> bool:
    _, _, z, heading = pose_at(world.graph.points[car.segment], car.s)
    return bool(
        abs(car.offset - planned_offset(car, car.progress)[0]) > _STRAYED
        or abs(wrapped(car.yaw - heading)) > _TURNED_AWAY
        or abs(car.z - z) > SAME_DECK
        or not -_STRAYED < car.s < world.graph.lanes[car.lane].length + _STRAYED
    )


@helper
def keep_on_lanes(world: World, car: Row) -> bool:
    """Whether the car has a lane, after matching it afresh if it has to be."""
    if car.lane != NONE and (car.has_jumped or _has_strayed(world, car)):
        lift_off_lanes(world, car)
        world.common[0].rematches += 1
    car.has_jumped = False
    if car.lane != NONE:
        return True
    position, classes = (car.x, car.y, car.z), 1 << car.route_class
    slot, s = match_lane(world.graph, position, _MATCH_REACH, car.yaw, _HEADING_WEIGHT, classes)
    if slot != NONE:
        put_on_lane(world, car, slot, s)
        locate(world, car)
        plan_shift(car, 0.0, shift_length(car, car.offset))
        if _has_strayed(world, car):
            lift_off_lanes(world, car)
    if car.lane == NONE and not car.is_lost:
        report(world, car, EventKind.CAR_LOST)
    car.is_lost = car.lane == NONE
    return not car.is_lost
