"""The bodies round a car that steers freely, as rectangles seen from above."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.footprint import Rectangle, attitude, gap_between, outline
from drivengine_core.traffic.state.facts import velocity_of
from drivengine_core.traffic.state.parts import WALLS_PER_CAR
from drivengine_core.traffic.state.world import World

_AROUND = 45.0  # m
_SECONDS_AROUND = 4.0  # of a body's travel, on top of that
_MOVING = 0.5  # m/s
WALL_DEPTH = 0.4  # m


@helper
def rectangle_of(body: Row) -> Rectangle:
    return body.x, body.y, body.cos, body.sin, body.half_length, body.half_width


@helper
def look_around(world: World, car: Row) -> int:
    """Fills `scratch.neighbours`, and says how far. It looks at every car, but few cars ask."""
    found, count, walls = world.scratch.neighbours, 0, car.walls
    for index in range(min(walls.count, WALLS_PER_CAR)):
        place = walls.x[index], walls.y[index], car.motion.z, walls.yaw[index]
        count = _note(found, count, car, place, (WALL_DEPTH, walls.width), (0.0, 0.0), NONE)
    for index in range(world.globals[0].obstacle_count):
        it = world.obstacles[index]
        place = it.position[0], it.position[1], it.position[2], attitude(it.rotation)[0]
        velocity = it.velocity[0], it.velocity[1]
        count = _note(found, count, car, place, (it.length, it.width), velocity, NONE)
    for slot in range(world.globals[0].slots_used):
        other = world.cars[slot]
        motion, size = other.motion, (other.spec.length, other.spec.width)
        is_near = abs(motion.x - car.motion.x) + abs(motion.y - car.motion.y) < 250.0
        if other.id != 0 and slot != car.slot and is_near:
            place = motion.x, motion.y, motion.z, motion.yaw
            count = _note(found, count, car, place, size, velocity_of(other), slot)
    return count


@helper
def _note(
    found: Table,
    count: int,
    car: Row,
    place: tuple[float, float, float, float],
    size: tuple[float, float],
    velocity: tuple[float, float],
    slot: int,
) -> int:
    """Returns the new count. In a full table, a body takes the place of the farthest."""
    x, y, z, yaw = place
    rectangle = x, y, math.cos(yaw), math.sin(yaw), size[0] / 2, size[1] / 2
    gap, speed = gap_between(outline(car, 0.0), rectangle), math.hypot(velocity[0], velocity[1])
    if gap > _AROUND + _SECONDS_AROUND * speed or abs(z - car.motion.z) > SAME_DECK + 0.1 * gap:
        return count
    index = count
    if count == len(found):
        index = 0
        for other in range(count):
            index = other if found[other].gap > found[index].gap else index
        if found[index].gap < gap:
            return count
    body = found[index]
    body.x, body.y, body.cos, body.sin, body.half_length, body.half_width = rectangle
    body.vx, body.vy = velocity
    body.gap, body.slot, body.is_moving = gap, slot, speed > _MOVING
    return max(count, index + 1)


@helper
def spare_room(neighbours: Table, rectangle: Rectangle, margin: float) -> float:
    """The least gap to a standing body, up to `margin`; or -1 if one is nearer than that, and
    also nearer than it is now. So a car may leave a body that it touches."""
    least = margin
    for body in neighbours:
        reach = body.half_length + body.half_width + rectangle[4] + rectangle[5] + margin
        is_near = abs(body.x - rectangle[0]) < reach and abs(body.y - rectangle[1]) < reach
        if is_near and not body.is_moving:
            gap = gap_between(rectangle, rectangle_of(body))
            if gap < min(margin, body.gap - 0.05):
                return -1.0
            least = min(least, max(gap, 0.0))
    return least
