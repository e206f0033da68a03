"""Projects obstacles, and cars that are out of their lanes, onto the lanes that they cover."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import (
    SAME_DECK,
    clamp,
    half_extents,
    nearest_segment,
    place_on,
    pose_at,
    relative_to,
    wrapped,
)
from drivengine_core.lanes.spatial import cell_entries, cell_span
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.basics import attitude, is_shifting
from drivengine_core.traffic.state import World

_OUT_OF_LANE = 0.6  # m of offset from which a car may be in the way of other lanes, at most
_BESIDE = 3.5  # m from a centre line within which a mark can matter
_ANTICIPATION = 2.0  # s for which an obstacle's sideways motion is extended

Box = tuple[float, float, float, float, float, float]  # x, y, z, yaw, length, width


@helper
def refresh_marks(world: World) -> None:
    """Marks beyond the table's end are counted, so that the caller can grow it and call again."""
    common = world.common[0]
    for index in range(min(common.mark_count, len(world.marks))):
        world.occupancy[world.marks[index].lane].first_mark = NONE
    common.mark_count = 0
    for index in range(common.obstacle_count):
        obstacle = world.obstacles[index]
        x, y, z = obstacle.position[0], obstacle.position[1], obstacle.position[2]
        box = x, y, z, attitude(obstacle.rotation)[0], obstacle.length, obstacle.width
        _mark_lanes(world, box, (obstacle.velocity[0], obstacle.velocity[1]), -2 - index)
    for slot in range(common.slots_used):
        car = world.cars[slot]
        if car.id != 0 and _is_out_of_lane(world, car):
            mark_car(world, car)


@helper
def _is_out_of_lane(world: World, car: Row) -> bool:
    if car.lane == NONE or car.is_passing or is_shifting(car):
        return True
    askew = wrapped(car.yaw + car.swing - pose_at(world.graph.points[car.segment], car.s)[3])
    spare = (world.graph.points[car.segment].width - car.width) / 2
    return bool(abs(car.offset) + abs(askew) * car.length / 2 > clamp(spare, 0.25, _OUT_OF_LANE))


@helper
def mark_car(world: World, car: Row) -> None:
    box = car.x, car.y, car.z, car.yaw, car.length, car.width
    velocity = car.speed * math.cos(car.yaw), car.speed * math.sin(car.yaw)
    _mark_lanes(world, box, velocity, car.slot)
    if car.lane != NONE and car.claimed_until > car.progress:
        slot = world.graph.lanes[car.lane].oncoming
        if slot != NONE:
            s = place_on(world.graph.points, world.graph.lanes[slot], car.x, car.y, car.z)[0]
            claimed = s - (car.claimed_until - car.progress), s, -1.0, 1.0
            _add_mark(world, slot, claimed, 0.0, 0.0, car.slot)


@helper
def _mark_lanes(world: World, box: Box, velocity: tuple[float, float], owner: int) -> None:
    x, y, _, _, length, width = box
    foresight = _ANTICIPATION if owner < 0 else 0.0  # a car's own driver keeps it out of trouble
    travel = min(math.hypot(velocity[0], velocity[1]) * foresight, 30.0)
    reach = math.hypot(length, width) / 2 + travel + 1.0
    west, east = cell_span(x, reach)
    for column in range(west, east + 1):
        first, last = cell_entries(world.graph, column, y, reach)
        for entry in range(first, last):
            slot = world.graph.cell_lanes[entry]
            latest = world.occupancy[slot].first_mark
            is_marked = latest != NONE and world.marks[latest].owner == owner
            if not is_marked and (owner < 0 or world.cars[owner].lane != slot):
                _mark_lane(world, slot, box, velocity, foresight, owner)


@helper
def _mark_lane(
    world: World, slot: int, box: Box, velocity: tuple[float, float], foresight: float, owner: int
) -> None:
    x, y, z, yaw, length, width = box
    lane = world.graph.lanes[slot]
    point = world.graph.points[nearest_segment(world.graph.points, lane, x, y, z)[0]]
    s, offset = relative_to(point, x, y)
    half_s, half_offset = half_extents(length, width, yaw - point.heading)
    drift = (velocity[1] * point.cos - velocity[0] * point.sin) * foresight
    right, left = offset - half_offset + min(drift, 0.0), offset + half_offset + max(drift, 0.0)
    height = pose_at(point, clamp(s, 0.0, lane.length))[2]
    beside = right > _BESIDE or left < -_BESIDE
    if beside or s + half_s < 0 or s - half_s > lane.length or abs(z - height) > SAME_DECK:
        return
    speed = velocity[0] * point.cos + velocity[1] * point.sin
    _add_mark(world, slot, (s - half_s, s + half_s, right, left), speed, point.curvature, owner)


@helper
def _add_mark(
    world: World,
    slot: int,
    extent: tuple[float, float, float, float],
    speed: float,
    curvature: float,
    owner: int,
) -> None:
    common = world.common[0]
    common.mark_count += 1
    if common.mark_count <= len(world.marks):
        mark, occupancy = world.marks[common.mark_count - 1], world.occupancy[slot]
        mark.s_from, mark.s_to, mark.right, mark.left = extent
        mark.speed, mark.curvature, mark.lane, mark.owner = speed, curvature, slot, owner
        mark.is_obstacle = owner < 0 or world.cars[owner].lane == NONE
        mark.next, occupancy.first_mark = occupancy.first_mark, common.mark_count - 1
