"""The bodies round a car that steers freely, as rectangles seen from above."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.basics import attitude, velocity_of
from drivengine_core.traffic.state.car import WALLS_PER_CAR
from drivengine_core.traffic.state.world import World

_AROUND = 45.0  # m
_SECONDS_AROUND = 4.0  # of a body's travel, on top of that
_MOVING = 0.5  # m/s
_WALL_DEPTH = 0.4  # m

Rectangle = tuple[float, float, float, float, float, float]  # x, y, cos, sin and the half sizes


@helper
def outline(car: Row, ahead: float) -> Rectangle:
    """The car's body, moved straight ahead by so much."""
    cos, sin = math.cos(car.yaw), math.sin(car.yaw)
    return car.x + ahead * cos, car.y + ahead * sin, cos, sin, car.length / 2, car.width / 2


@helper
def rectangle_of(body: Row) -> Rectangle:
    return body.x, body.y, body.cos, body.sin, body.half_length, body.half_width


@helper
def gap_between(one: Rectangle, other: Rectangle) -> float:
    """The widest gap along any of their sides, which is negative if they overlap."""
    x, y, cos, sin, length, width = one
    other_x, other_y, other_cos, other_sin, other_length, other_width = other
    dx, dy = other_x - x, other_y - y
    along, across = abs(cos * other_cos + sin * other_sin), abs(cos * other_sin - sin * other_cos)
    return max(
        abs(dx * cos + dy * sin) - length - other_length * along - other_width * across,
        abs(dy * cos - dx * sin) - width - other_length * across - other_width * along,
        abs(dx * other_cos + dy * other_sin) - other_length - length * along - width * across,
        abs(dy * other_cos - dx * other_sin) - other_width - length * across - width * along,
    )


@helper
def look_around(world: World, car: Row) -> int:
    """Fills `scratch.neighbours`, and says how far. It looks at every car, but few cars ask."""
    found, count = world.scratch.neighbours, 0
    for index in range(min(car.wall_count, WALLS_PER_CAR)):
        place = car.wall_x[index], car.wall_y[index], car.z, car.wall_yaw[index]
        count = _note(found, count, car, place, (_WALL_DEPTH, car.wall_width), (0.0, 0.0), NONE)
    for index in range(world.common[0].obstacle_count):
        it = world.obstacles[index]
        place = it.position[0], it.position[1], it.position[2], attitude(it.rotation)[0]
        velocity = it.velocity[0], it.velocity[1]
        count = _note(found, count, car, place, (it.length, it.width), velocity, NONE)
    for slot in range(world.common[0].slots_used):
        it = world.cars[slot]
        if it.id != 0 and slot != car.slot and abs(it.x - car.x) + abs(it.y - car.y) < 250.0:
            place = it.x, it.y, it.z, it.yaw
            count = _note(found, count, car, place, (it.length, it.width), velocity_of(it), slot)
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
    if gap > _AROUND + _SECONDS_AROUND * speed or abs(z - car.z) > SAME_DECK + 0.1 * gap:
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


@helper
def remember_wall(car: Row, gear: int, width: float) -> None:
    """Something unseen has stopped the car. It is taken to lie square across its way."""
    index = car.wall_count % WALLS_PER_CAR
    x, y = outline(car, gear * (car.length + _WALL_DEPTH) / 2)[:2]
    car.wall_x[index], car.wall_y[index], car.wall_yaw[index] = x, y, car.yaw
    car.wall_count, car.wall_width = car.wall_count + 1, width
