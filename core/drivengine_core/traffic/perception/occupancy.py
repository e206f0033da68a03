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
from drivengine_core.traffic.models.motion_primitives import after_leg, body_at
from drivengine_core.traffic.state.basics import attitude, is_shifting, velocity_of
from drivengine_core.traffic.state.world import World

_OUT_OF_LANE = 0.6  # m of offset from which a car may be in the way of other lanes, at most
_BESIDE = 3.5  # m from a centre line within which a mark can matter
_CLAIMED_WITHIN = 1.7  # m of a centre line
_ANTICIPATION = 2.0  # s for which an obstacle's sideways motion is extended

_Box = tuple[float, float, float, float, float, float]  # x, y, z, yaw, length, width


@helper
def clear_marks(world: World) -> None:
    common = world.common[0]
    for index in range(min(common.mark_count, len(world.marks))):
        world.occupancy[world.marks[index].lane].first_mark = NONE
    common.mark_count = 0


@helper
def refresh_marks(world: World) -> None:
    """Marks beyond the table's end are counted, so that the caller can grow it and call again."""
    common = world.common[0]
    clear_marks(world)
    for index in range(common.obstacle_count):
        obstacle = world.obstacles[index]
        x, y, z = obstacle.position[0], obstacle.position[1], obstacle.position[2]
        box = x, y, z, attitude(obstacle.rotation)[0], obstacle.length, obstacle.width
        _mark_lanes(world, box, (obstacle.velocity[0], obstacle.velocity[1]), -2 - index, False)
    for slot in range(common.slots_used):
        car = world.cars[slot]
        if car.id != 0 and _is_out_of_lane(world, car):
            mark_car(world, car)
            if car.claims_path:
                _mark_path(world, car)


@helper
def _is_loose(world: World, car: Row) -> bool:
    """Whether it goes where no lane says: a player's car, or one that has been hit."""
    return bool(car.lane == NONE or world.common[0].time < car.shaken_until)


@helper
def _mark_path(world: World, car: Row) -> None:
    pose = car.leg_x, car.leg_y, car.leg_yaw
    for index in range(car.leg, car.leg_count):
        pose = after_leg(car, pose, car.legs[index])
        if (car.leg_count - index) % 2 == 1:
            x, y = body_at(car, pose)[:2]
            box = x, y, car.z, pose[2], car.length, car.width
            _mark_lanes(world, box, (0.0, 0.0), car.slot, True)


@helper
def _is_out_of_lane(world: World, car: Row) -> bool:
    if _is_loose(world, car) or car.is_passing or is_shifting(car):
        return True
    askew = wrapped(car.yaw + car.swing - pose_at(world.graph.points[car.segment], car.s)[3])
    spare = (world.graph.points[car.segment].width - car.width) / 2
    return bool(abs(car.offset) + abs(askew) * car.length / 2 > clamp(spare, 0.25, _OUT_OF_LANE))


@helper
def mark_car(world: World, car: Row) -> None:
    box = car.x, car.y, car.z, car.yaw, car.length, car.width
    velocity = car.speed * math.cos(car.yaw), car.speed * math.sin(car.yaw)
    _mark_lanes(
        world, box, velocity_of(car) if _is_loose(world, car) else velocity, car.slot, False
    )
    if car.lane != NONE and car.claimed_until > car.progress:
        slot = world.graph.lanes[car.lane].oncoming
        if slot != NONE:
            s = place_on(world.graph.points, world.graph.lanes[slot], car.x, car.y, car.z)[0]
            claimed = s - (car.claimed_until - car.progress), s, -1.0, 1.0
            _add_mark(world, slot, claimed, 0.0, 0.0, car.slot, False)


@helper
def _mark_lanes(
    world: World, box: _Box, velocity: tuple[float, float], owner: int, is_claim: bool
) -> None:
    x, y, _, _, length, width = box
    # A car's own driver keeps it out of trouble, for as long as that is in control.
    is_wild = owner < 0 or (
        _is_loose(world, world.cars[owner]) and world.cars[owner].leg_count == 0
    )
    foresight = _ANTICIPATION if is_wild else 0.0
    travel = min(math.hypot(velocity[0], velocity[1]) * foresight, 30.0)
    reach = math.hypot(length, width) / 2 + travel + 1.0
    west, east = cell_span(x, reach)
    for column in range(west, east + 1):
        first, last = cell_entries(world.graph, column, y, reach)
        for entry in range(first, last):
            slot = world.graph.cell_lanes[entry]
            latest = world.occupancy[slot].first_mark
            is_marked = latest != NONE and world.marks[latest].owner == owner
            if (is_claim or not is_marked) and (owner < 0 or world.cars[owner].lane != slot):
                _mark_lane(world, slot, box, velocity, foresight, owner, is_claim)


@helper
def _mark_lane(
    world: World,
    slot: int,
    box: _Box,
    velocity: tuple[float, float],
    foresight: float,
    owner: int,
    is_claim: bool,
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
    _add_mark(
        world, slot, (s - half_s, s + half_s, right, left), speed, point.curvature, owner, is_claim
    )


@helper
def _add_mark(
    world: World,
    slot: int,
    extent: tuple[float, float, float, float],
    speed: float,
    curvature: float,
    owner: int,
    is_claim: bool,
) -> None:
    common, latest = world.common[0], world.occupancy[slot].first_mark
    if is_claim and (extent[2] > _CLAIMED_WITHIN or extent[3] < -_CLAIMED_WITHIN):
        return
    if is_claim and latest != NONE:
        mark = world.marks[latest]
        if mark.is_claim and mark.owner == owner:  # one for each lane, so that none stops within it
            mark.s_from, mark.s_to = min(mark.s_from, extent[0]), max(mark.s_to, extent[1])
            mark.right, mark.left = min(mark.right, extent[2]), max(mark.left, extent[3])
            return
    common.mark_count += 1
    if common.mark_count <= len(world.marks):
        mark, occupancy = world.marks[common.mark_count - 1], world.occupancy[slot]
        mark.s_from, mark.s_to, mark.right, mark.left = extent
        mark.speed, mark.curvature, mark.lane, mark.owner = speed, curvature, slot, owner
        mark.is_obstacle = not is_claim and (owner < 0 or world.cars[owner].lane == NONE)
        mark.is_claim, mark.moves_soon = is_claim, owner >= 0 and world.cars[owner].moves_soon
        mark.next, occupancy.first_mark = occupancy.first_mark, common.mark_count - 1
