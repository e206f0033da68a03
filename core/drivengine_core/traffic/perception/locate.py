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
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.membership import leave_from
from drivengine_core.traffic.models.motion_primitives import drop_path, has_path
from drivengine_core.traffic.perception.lane_lists import link, unlink
from drivengine_core.traffic.state.basics import (
    plan_shift,
    planned_offset,
    report,
    shift_length,
    steady_swing,
)
from drivengine_core.traffic.state.car import NO_CAUSE
from drivengine_core.traffic.state.structs import Cause, EventKind
from drivengine_core.traffic.state.world import World

_STRAYED = 3.5  # m from where it means to be
_TURNED_AWAY = 1.9  # radians from its lane
_ASIDE, _ASKEW = 1.3, 0.55  # m and radians from which following the lane is no way back to it
_UNDER_WAY = 4.0  # m/s above which it is, from any offset
_REELING_FOR = 2.0  # s after being shaken
_MATCH_REACH = 8.0  # m
_HEADING_WEIGHT = 4.0  # m per radian
_WHOLE_ROUTE = -(1 << 30)


@helper
def put_on_lane(world: World, car: Row, slot: int, s: float) -> None:
    """The odometer runs on, so the junctions that the tail is still in stay valid."""
    if car.lane == NONE:
        _start_afresh(car)
    car.lane, car.s, car.lane_start = slot, s, car.progress - s
    car.segment = segment_at(world.graph.points, world.graph.lanes[slot], s)
    car.offset = relative_to(world.graph.points[car.segment], car.x, car.y)[1]
    car.route[0], car.route[1], car.route_count = slot, NONE, 1
    car.route_end, car.line_at = car.lane_start + world.graph.lanes[slot].length, math.inf
    car.wish_side = car.goal_number = car.signalled_side = NONE
    car.is_passing, car.claimed_until, car.backs_until = False, -math.inf, -math.inf
    car.is_aside = car.is_overtaking = False
    car.has_new_goal = car.goal_lane != NONE
    link(world.cars, world.occupancy[slot], car)


@helper
def _start_afresh(car: Row) -> None:
    """Forget whatever happened off the lanes."""
    if car.is_lost or car.trouble != NO_CAUSE:
        car.offset_integral = car.slip = car.curvature_error = car.curvature_trim = 0.0
        car.effort_trim = 0.0
    drop_path(car)
    car.shift_start, car.shift_to, car.trouble = -math.inf, 0.0, NO_CAUSE
    car.is_lost = car.is_reversing = car.is_detouring = car.is_backing_off = False
    car.is_falling = car.knows_ground = car.is_far_from_lanes = car.moves_soon = False
    car.awaits_traffic = car.has_finished_path = False
    car.tilted_for = car.pushing_for = car.trying_for = car.anchored_for = 0.0
    car.failed_pushes = car.failed_searches = car.wall_count = 0


@helper
def lift_off_lanes(world: World, car: Row) -> None:
    if car.lane != NONE:
        leave_from(world.passages, world.occupancy, car, _WHOLE_ROUTE)
        unlink(world.cars, world.occupancy[car.lane], car)
        car.lane, car.route_count, car.left_behind = NONE, 0, NONE
        car.is_aside = car.is_overtaking = False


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
def _is_out_of_line(graph: Graph, car: Row, segment: int, s: float, aside: float) -> bool:
    """Whether the car needs a path to its lane, being this far from where it should be."""
    point = graph.points[segment]
    swing = steady_swing(car, point.curvature)
    askew = wrapped(car.yaw - pose_at(point, s)[3])
    is_askew = min(abs(askew), abs(askew + swing)) > _ASKEW
    return bool(is_askew or (abs(aside) > _ASIDE and car.speed < _UNDER_WAY))


@helper
def _is_thrown_off(world: World, car: Row) -> bool:
    if car.last_knock == 0 or world.common[0].time > car.last_knock + _REELING_FOR:
        return False
    aside = car.offset - planned_offset(car, car.progress)[0]
    return _is_out_of_line(world.graph, car, car.segment, car.s, aside)


@helper
def _may_rejoin(car: Row) -> bool:
    if car.tilted_for > 0 or car.is_falling or has_path(car):
        return False
    has_arrived = car.has_finished_path and not car.is_backing_off
    return bool(has_arrived or not (car.is_detouring or car.trouble == Cause.WEDGED))


@helper
def _rejoin(world: World, car: Row) -> None:
    graph, position, classes = world.graph, (car.x, car.y, car.z), 1 << car.route_class
    slot, s = match_lane(graph, position, _MATCH_REACH, car.yaw, _HEADING_WEIGHT, classes)
    if slot == NONE:
        return
    segment = segment_at(graph.points, graph.lanes[slot], s)
    along, offset = relative_to(graph.points[segment], car.x, car.y)
    height = car.z - pose_at(graph.points[segment], s)[2]
    is_near = max(abs(along - s), abs(offset)) < _STRAYED and abs(height) < SAME_DECK
    if is_near and not _is_out_of_line(graph, car, segment, s, offset):
        record = car.failed_pushes, car.trying_for, car.anchored_for  # it has yet to get away
        put_on_lane(world, car, slot, s)
        car.failed_pushes, car.trying_for, car.anchored_for = record
        locate(world, car)
        plan_shift(car, 0.0, shift_length(car, car.offset))
        car.unsettled_at = max(world.common[0].time, 1e-9)


@helper
def keep_on_lanes(world: World, car: Row) -> bool:
    """Whether the car has a lane, after matching it afresh if it has to be."""
    if car.lane != NONE and (
        car.has_jumped or _has_strayed(world, car) or _is_thrown_off(world, car)
    ):
        lift_off_lanes(world, car)
        world.common[0].rematches += 1
    if car.has_jumped:
        drop_path(car)
        car.is_detouring, car.trouble, car.searches_at = False, NO_CAUSE, 0.0
    car.has_jumped = False
    if car.lane != NONE:
        return True
    if _may_rejoin(car):
        _rejoin(world, car)
    if car.lane == NONE and not car.is_lost:
        report(world, car, EventKind.CAR_LOST)
    car.is_lost, car.has_finished_path = car.lane == NONE, False
    return not car.is_lost
