"""Kernels that find room for a car on a lane, put it there and take it away."""

import math

from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.geometry import pose_at, segment_at, wrapped
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import FIRM_BRAKING
from drivengine_core.traffic.perception.lane_lists import follower_from, neighbours_at
from drivengine_core.traffic.perception.locate import lift_off_lanes, put_on_lane
from drivengine_core.traffic.state.basics import steady_swing
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_core.vehicles import SMALL

_GAP = 1.0  # m between a new car and anything else
_BRAKING = 2.5  # m/s² that adding a car may cost it or the one behind


@helper
def _stopping_room(speed: float, leader_speed: float) -> float:
    """The gap in which a car can come down to its leader's speed."""
    closing = max(speed * speed - max(leader_speed, 0.0) ** 2, 0.0)
    return 0.5 * max(speed, 0.0) + closing / (2 * _BRAKING)


@helper
def _tail_for(leader: Row, speed: float) -> float:
    """How far a nose at this speed may reach towards a car."""
    return float(leader.s - leader.length / 2 - _stopping_room(speed, leader.speed))


@kernel(ANY_WORLD, int, float, float, float)
def free_road_ahead(world: World, slot: int, s: float, length: float, speed: float) -> float:
    """The free metres before the nose of a car put here, or less than 0 if it does not fit."""
    return room_ahead(world, slot, s, length, speed)


@helper
def room_ahead(world: World, slot: int, s: float, length: float, speed: float) -> float:
    lane, cars = world.graph.lanes[slot], world.cars
    behind, ahead = neighbours_at(cars, world.occupancy[slot], s)
    behind, distance = follower_from(world, slot, behind, s)
    if behind != NONE:
        gap = distance - (length + cars[behind].length) / 2
        if gap < _GAP + _stopping_room(cars[behind].speed, speed):
            return -1.0
    for index in range(
        lane.first_conflict[SMALL], lane.first_conflict[SMALL] + lane.conflict_count[SMALL]
    ):
        crossing = world.occupancy[world.graph.conflicts[index].other]
        if crossing.first_passage != NONE or crossing.rear_car != NONE:
            return -1.0
    free = math.inf
    if ahead != NONE:  # one that is overtaking hides those that stand beside it
        free = -math.inf if cars[ahead].is_overtaking else _tail_for(cars[ahead], speed)
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        onward = world.graph.lanes[world.graph.links[link]]
        if onward.is_connector and speed > 0:  # it may not be cleared
            free = min(free, lane.length + onward.stop_line - speed * speed / (2 * FIRM_BRAKING))
        beyond = world.occupancy[world.graph.links[link]].rear_car
        if beyond != NONE:
            free = min(free, lane.length + _tail_for(cars[beyond], speed))
    index = world.occupancy[slot].first_mark
    while index != NONE:
        mark = world.marks[index]
        reach = mark.s_to + _stopping_room(mark.speed, speed)  # a car may still be leaving the lane
        if reach > s - length / 2 - _GAP and mark.right < 1.5 and mark.left > -1.5:
            free = min(free, mark.s_from - _stopping_room(speed, mark.speed))
        index = mark.next
    return float(free - s - length / 2 - _GAP)


@kernel(ANY_WORLD, int, int, float)
def set_down(world: World, car_slot: int, slot: int, s: float) -> None:
    """Put a new car on a lane as it would be if it had driven there."""
    car, points = world.cars[car_slot], world.graph.points
    point = points[segment_at(points, world.graph.lanes[slot], s)]
    car.x, car.y, car.z, heading = pose_at(point, s)
    car.swing = steady_swing(car, point.curvature)
    car.yaw, car.grade = wrapped(heading - math.asin(car.swing)), point.grade
    car.wanted_curvature, car.yaw_rate = point.curvature, point.curvature * car.speed
    put_on_lane(world, car, slot, s)


@kernel(ANY_WORLD, int)
def lift(world: World, car_slot: int) -> None:
    """Take a car off its lane and out of every junction."""
    lift_off_lanes(world, world.cars[car_slot])
