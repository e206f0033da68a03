"""The bodies round a car that steers freely, as rectangles seen from above."""

from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.footprint import Rectangle, attitude, gap_between, outline
from drivengine_core.traffic.models.trailer import box_round
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.crowd import (
    BODY_RADIUS,
    cell_at,
    cell_span,
    first_in,
    is_person,
    next_in,
    owner_of,
    position_at,
)
from drivengine_core.traffic.state.driver_parts import WALLS_PER_CAR
from drivengine_core.traffic.state.facts import (
    bumper_gap,
    is_in_traffic,
    is_shunting,
    route_count,
    route_lane,
    velocity_of,
)
from drivengine_core.traffic.state.spots import next_near
from drivengine_core.traffic.state.structs import Body
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

PATH_REACH = 45.0  # m within which a standing body can matter to a path off the lanes
_SECONDS_AROUND = 4.0  # of a body's travel, on top of the reach
_MOVING, _CRAWLING = 0.5, 3.0  # m/s
_FARTHEST, _LONGEST_BODY = 250.0, 20.0  # m
_FARTHEST_PERSON = 80.0  # m
_ROOF, _MOST_LEAN = 1.5, 0.3  # m
WALL_DEPTH = 0.4  # m


@helper
def rectangle_of(body: Row) -> Rectangle:
    return body.x, body.y, body.cos, body.sin, body.half_length, body.half_width


@helper
def look_around(world: World, car: Row, reach: float) -> int:
    """Fills `scratch.neighbours`, and says how far."""
    return _look_within(world, car, reach, _FARTHEST)


@helper
def look_close(world: World, car: Row, reach: float) -> int:
    """The same, but of the cars that are moving it may miss some. That is quick."""
    return _look_within(world, car, reach, reach + (car.spec.length + _LONGEST_BODY) * 0.75)


@helper
def _look_within(world: World, car: Row, reach: float, farthest: float) -> int:
    found, count, walls = world.scratch.neighbours, 0, car.walls
    for index in range(min(walls.count, WALLS_PER_CAR)):
        place = walls.x[index], walls.y[index], car.motion.z, walls.yaw[index]
        box = WALL_DEPTH, walls.width, 0.0, 0.0
        count = _note_body(found, count, car, reach, place, box, NONE, NONE)
    for index in range(world.globals[0].obstacle_count):
        count = _note_owner(world, count, car, reach, -2 - index)
    x, y, end = car.motion.x, car.motion.y, world.globals[0].slots_used
    standing = 1.5 * (reach + car.spec.length + _LONGEST_BODY)  # m along both axes together
    slot = next_near(world.spots, 0, end, x, y, farthest)
    while slot < end:
        other = world.cars[slot]
        most = min(standing, _FARTHEST) if other.motion.speed == 0.0 else _FARTHEST
        if abs(other.motion.x - x) + abs(other.motion.y - y) < most:
            count = _note_owner(world, count, car, reach, other.id)
        slot = next_near(world.spots, slot + 1, end, x, y, farthest)
    if world.crowd.tally[0].count > 0 and (not is_in_traffic(car) or is_shunting(car)):
        count = _note_people(world, count, car, min(reach, _FARTHEST_PERSON))
    return count


@helper
def _note_people(world: World, count: int, car: Row, reach: float) -> int:
    """No crossing keeps them from a car that is off the lanes, or parking. It minds those near."""
    crowd, (x, y) = world.crowd, outline(car, reach / 2)[:2]
    half = reach / 2 + car.spec.length
    (west, east), (south, north) = cell_span(x, half), cell_span(y, half)
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            slot = first_in(crowd, cell_at(column, row))
            while slot != NONE:
                count = _note_owner(world, count, car, reach, owner_of(slot))
                slot = next_in(crowd, crowd.people[slot])
    return count


@helper
def _note_body(
    found: Table,
    count: int,
    car: Row,
    reach: float,
    place: tuple[float, float, float, float],  # x, y, z and yaw
    box: tuple[float, float, float, float],  # length, width and velocity
    owner: int,
    slot: int,
) -> int:
    """Returns the new count. In a full table, a body takes the place of the farthest."""
    (x, y, z, yaw), size, velocity = place, box[:2], box[2:]
    speed = portable.hypot(velocity[0], velocity[1])
    reach += _SECONDS_AROUND * speed
    bulk = size[0] + size[1] + car.spec.length + car.spec.width
    if portable.hypot(x - car.motion.x, y - car.motion.y) > 2 * reach + bulk:  # most, and quickly
        return count
    rectangle = x, y, portable.cos(yaw), portable.sin(yaw), size[0] / 2, size[1] / 2
    gap = gap_between(outline(car, 0.0), rectangle)
    if gap > reach or abs(z - car.motion.z) > SAME_DECK + 0.1 * gap:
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
    body.gap, body.owner, body.slot, body.is_moving = gap, owner, slot, speed > _MOVING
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
            slack = min(0.05, body.gap / 2) if body.gap > 0 else 0.05
            if gap < min(margin, body.gap - slack):
                return -1.0
            least = min(least, max(gap, 0.0))
    return least


@helper
def look_beside(world: World, car: Row, reach: float) -> int:
    """The same, for what is on the car's own lane and on those next to it. That is quick."""
    lane, count = world.graph.lanes[car.place.lane], 0
    for slot in (wide(car.place.lane), lane.change[LEFT], lane.change[RIGHT], lane.oncoming):
        member = NONE if slot == NONE else world.lane_heads[slot].rear_car
        while member != NONE:
            other = world.cars[member]
            apart = portable.hypot(other.motion.x - car.motion.x, other.motion.y - car.motion.y)
            if bumper_gap(car, other, apart) < reach:
                count = _note_owner(world, count, car, reach, other.id)
            member = other.place.ahead
        index = NONE if slot == NONE else world.lane_heads[slot].first_occupancy
        while index != NONE:
            count = _note_owner(world, count, car, reach, world.occupancies[index].owner)
            index = world.occupancies[index].next
    return count


@helper
def look_at_obstacles(world: World, car: Row, reach: float) -> int:
    """The same, for the obstacles that stand or crawl on or beside the car's route."""
    count, start, end = 0, car.place.lane_start_s, car.place.odometer + reach + car.spec.length
    for number in range(route_count(car) if world.globals[0].occupancy_count > 0 else 0):
        index = world.lane_heads[route_lane(car, number)].first_occupancy
        while index != NONE:
            it = world.occupancies[index]
            if it.is_obstacle and abs(it.speed) < _CRAWLING and start + it.s_from < end:
                count = _note_owner(world, count, car, reach, it.owner)
            index = it.next
        start += world.graph.lanes[route_lane(car, number)].length
        if start > end:
            break
    return count


@helper
def _note_owner(world: World, count: int, car: Row, reach: float, owner: int) -> int:
    found, slot = world.scratch.neighbours, find_car(world.cars, owner)
    if slot != NONE and slot != car.slot:
        motion, spec = world.cars[slot].motion, world.cars[slot].spec
        vx, vy = velocity_of(world.cars[slot])
        x, y, width = box_round(world.cars[slot], motion.x, motion.y, motion.yaw)
        width += 2 * _lean_of(world.cars[slot])
        place, box = (x, y, motion.z, motion.yaw), (spec.length, width, vx, vy)
    elif 0 <= -2 - owner < world.globals[0].obstacle_count:
        it = world.obstacles[-2 - owner]
        place = it.position[0], it.position[1], it.position[2], attitude(it.rotation)[0]
        box = it.length, it.width, it.velocity[0], it.velocity[1]
    elif is_person(owner) and world.crowd.people[owner_of(owner)].id != 0:
        person = world.crowd.people[owner_of(owner)]
        x, y = position_at(person, time_of(world))
        place = x, y, person.z, person.yaw
        box = 2 * BODY_RADIUS, 2 * BODY_RADIUS, person.vx, person.vy
    else:
        return count
    return _note_body(found, count, car, reach, place, box, owner, slot)


@helper
def _lean_of(other: Row) -> float:
    """How far its roof hangs over its side, as when it has two wheels on a kerb."""
    if other.body.kind != Body.PHYSICAL or is_in_traffic(other):
        return 0.0
    rotation = other.sample.rotation
    x, y, z, w = rotation[0], rotation[1], rotation[2], rotation[3]
    return min(_ROOF * abs(2 * float(y * z + w * x)), _MOST_LEAN)
