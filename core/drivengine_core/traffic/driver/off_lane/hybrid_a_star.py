"""Finds a path from where a car stands onto a lane: a best-first search over its legs."""

import math
from enum import IntEnum

import numpy as np

from drivengine_core.lanes.geometry import (
    clamp,
    nearest_segment,
    pose_at,
    relative_to,
    segment_at,
    wrapped,
)
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.off_lane.ground_grid import (
    cell_at,
    corner_round,
    corners_off_road,
    draw_roads,
    farthest_out,
    off_paving,
)
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.motion_primitives import (
    AT_WORST,
    IN_LINE,
    Pose,
    after_leg,
    along_leg,
    body_at,
    gear_of,
    leg_length,
    pose_of,
    set_leg,
    turning_radius,
)
from drivengine_core.traffic.models.steering import steady_slip
from drivengine_core.traffic.perception.neighbours import spare_room
from drivengine_core.traffic.state.parts import LEGS_PER_CAR
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable

_MARGIN = 0.45  # m that a path keeps from standing bodies
_IN_LANE = 0.6  # m within which a path ends
_GREED = 1.7  # how much more the way still to go counts than the way so far
# Costs, as metres of driving forwards.
_REVERSING = 2.0  # for each metre
_OFF_ROAD = 0.3  # for each metre and corner
_GEAR_CHANGE = 4.0
_WHEEL_CHANGE = 0.4


class Ground(IntEnum):
    """What a path may use."""

    ROAD = 0
    PAVING = 1  # pavements too. Beyond them stand the host's posts and walls, which nobody sees.
    ANY = 2


@helper
def end_range(car: Row, lane: Row) -> tuple[float, float]:
    """Between which `s` a path may end: on a road, with the nose short of the line."""
    if lane.is_connector:
        return 0.0, float(lane.length)
    return lane.usable_from + 1.0, lane.usable_to - car.spec.length / 2 - 1.5


@helper
def find_path(
    world: World, car: Row, neighbours: Table, slot: int, earliest: float, ground: Ground
) -> int:
    """Set the legs of a path onto this lane, at `earliest` or beyond. Returns how many, or 0."""
    graph, poses, grid = world.graph, world.scratch.poses, world.scratch.grid
    lane, motion, aim = graph.lanes[slot], car.motion, car.search
    corner = corner_round((motion.x + aim.aim_x) / 2, (motion.y + aim.aim_y) / 2)
    draw_roads(graph, grid, corner, motion.z)
    allowed = farthest_out(grid, corner, outline(car, 0.0))
    first, last = end_range(car, lane)
    first, length = min(max(first, earliest), last), leg_length(car)
    root = poses[0]
    root.x, root.y, root.yaw = pose_of(car)
    root.cost, root.rank, root.parent, root.leg, root.queued = 0.0, 1.0, NONE, 0, 0
    count, waiting = 1, 1
    while waiting > 0 and count + 6 <= len(poses):
        index, waiting = _pop(poses, waiting), waiting - 1
        here = poses[index]
        if here.rank == here.cost:
            return _keep_path(poses, index, car)
        for leg in (2, 1, 3, -2, -1, -3):
            pose = after_leg(car, (here.x, here.y, here.yaw), leg)
            cell = cell_at(corner, pose[0], pose[1])
            heading = math.floor(pose[2] * 16 / math.pi + 0.5) % 32
            bit = np.uint64(1) << np.uint64(heading + (32 if leg < 0 else 0))
            if cell == NONE or grid[cell].visited & bit:
                continue
            body = body_at(car, pose)
            room = spare_room(neighbours, body, _MARGIN)
            off_road = corners_off_road(grid, corner, body)
            if room < 0 or (ground == Ground.ROAD and off_road > 0):
                continue
            is_risky = ground == Ground.PAVING and off_road > 0
            if is_risky and off_paving(grid, corner, body) > allowed:
                continue
            # A corner may swing by between the ends of a leg, most of all where there is no margin.
            step = 0.5 if room == _MARGIN and index > 0 else 0.1
            if not is_leg_free(
                car, neighbours, (here.x, here.y, here.yaw), leg, (0.0, step), _MARGIN
            ):
                continue
            grid[cell].visited |= bit
            cost = (1.0 if leg > 0 else _REVERSING) + _OFF_ROAD * off_road + 2 * (_MARGIN - room)
            cost = here.cost + cost * length + _WHEEL_CHANGE * abs(abs(leg) - abs(here.leg))
            if gear_of(leg) != (-1 if here.leg < 0 else 1):
                cost += _GEAR_CHANGE
            onward = poses[count]
            onward.x, onward.y, onward.yaw = pose
            onward.cost, onward.parent, onward.leg = cost, index, leg
            onward.rank = cost + _GREED * _way_to_go(graph, car, lane, (first, last), pose)
            _push(poses, waiting, count)
            count, waiting = count + 1, waiting + 1
    return 0


@helper
def is_leg_free(
    car: Row, neighbours: Table, pose: Pose, leg: int, shares: tuple[float, float], margin: float
) -> bool:
    """`shares` are of the leg: what lies behind the car, and from one test to the next."""
    share, step = shares
    while share + step < 0.99:
        share += step
        if spare_room(neighbours, body_at(car, along_leg(car, pose, leg, share)), margin) < 0:
            return False
    return True


@helper
def _way_to_go(graph: Graph, car: Row, lane: Row, span: tuple[float, float], pose: Pose) -> float:
    """A guess in metres, which is 0 where a path may end."""
    x, y = body_at(car, pose)[:2]
    point = graph.points[nearest_segment(graph.points, lane, x, y, car.search.aim_z)[0]]
    s, offset = relative_to(point, x, y)
    within = clamp(s, span[0], span[1])
    heading = pose_at(point, clamp(s, 0.0, lane.length))[3]
    askew = wrapped(pose[2] + steady_slip(car, point.curvature) - heading)
    is_in_line = abs(askew) < IN_LINE and abs(offset) + abs(askew) * car.spec.length / 2 < AT_WORST
    if s == within and abs(offset) < _IN_LANE and is_in_line:
        return 0.0
    radius = turning_radius(car)
    if s < span[0]:
        point = graph.points[segment_at(graph.points, lane, span[0])]
        s, offset = relative_to(point, x, y)
        askew = wrapped(pose[2] - point.heading)
    approach = portable.atan2(-offset, max(within - s, radius))
    turns = abs(wrapped(askew - approach)) + 0.5 * abs(approach)
    return 0.01 + portable.hypot(s - within, offset) + radius * turns


@helper
def _keep_path(poses: Table, end: int, car: Row) -> int:
    """Of a path that is too long to remember, the beginning."""
    count, index = 0, end
    while poses[index].parent != NONE:
        count, index = count + 1, poses[index].parent
    for place in range(count - 1, -1, -1):
        if place < LEGS_PER_CAR:
            set_leg(car, place, poses[end].leg)
        end = poses[end].parent
    return min(count, LEGS_PER_CAR)


@helper
def _push(poses: Table, size: int, index: int) -> None:
    place = size
    while place > 0 and poses[poses[(place - 1) // 2].queued].rank > poses[index].rank:
        poses[place].queued = poses[(place - 1) // 2].queued
        place = (place - 1) // 2
    poses[place].queued = index


@helper
def _pop(poses: Table, size: int) -> int:
    best, moved, place = int(poses[0].queued), poses[size - 1].queued, 0
    while 2 * place + 1 < size - 1:
        child = 2 * place + 1
        if poses[poses[child + 1].queued].rank < poses[poses[child].queued].rank:
            child += 1
        if poses[poses[child].queued].rank >= poses[moved].rank:
            break
        poses[place].queued, place = poses[child].queued, child
    poses[place].queued = moved
    return best
