"""The bodies that no crossing keeps from a person, who dodges them or goes round."""

import math

from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.people.places import Track
from drivengine_core.records import Row, Table
from drivengine_core.traffic.models.footprint import attitude
from drivengine_core.traffic.models.trailer import box_round
from drivengine_core.traffic.state.crowd import BODY_RADIUS
from drivengine_core.traffic.state.facts import is_in_traffic, velocity_of
from drivengine_core.traffic.state.spots import next_near
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable

_FARTHEST = 90.0  # m
_NOTICED = 6.0, 3.0  # m, and s of a body's travel
_ROLLING = 1.2  # m/s, below which a body is gone round rather than dodged
_SWEEPING = 8.0  # m/s, from which a car keeps to its bend for long enough to go by that
_JUMPS_WITHIN, _WAITS_WITHIN = 1.6, 3.0  # s
_BERTH = BODY_RADIUS + 0.2  # m from a person's centre to what it goes round
_SAFE = BODY_RADIUS + 0.45  # and to the path of what it dodges
_INTO_THE_ROAD = 2.0  # m more that it would rather run the other way
_LOOKS_AHEAD = 4.0  # m


@helper
def look_out(world: World, person: Row, loose: Table, is_stray: bool) -> int:
    """Fills `scratch.neighbours`, and says how far.

    `loose` has the slots of the cars that keep to no lane. A stray minds all the others too.
    """
    found, count = world.scratch.neighbours, 0
    for it in world.obstacles[: world.globals[0].obstacle_count]:
        if abs(it.position[0] - person.x) + abs(it.position[1] - person.y) < _FARTHEST + it.length:
            place = it.position[0], it.position[1], it.position[2], attitude(it.rotation)[0]
            box = it.length, it.width, it.velocity[0], it.velocity[1]
            count = _note(found, count, person, place, box)
    for slot in loose:
        count = _note_car(found, count, person, world.cars[slot])
    end = world.globals[0].slots_used * is_stray
    slot = next_near(world.spots, 0, end, person.x, person.y, _FARTHEST / 2)
    while slot < end:
        if is_in_traffic(world.cars[slot]):
            count = _note_car(found, count, person, world.cars[slot])
        slot = next_near(world.spots, slot + 1, end, person.x, person.y, _FARTHEST / 2)
    return count


@helper
def _note_car(found: Table, count: int, person: Row, car: Row) -> int:
    motion = car.motion
    if car.id == 0 or abs(motion.x - person.x) + abs(motion.y - person.y) > _FARTHEST:
        return count
    x, y, width = box_round(car, motion.x, motion.y, motion.yaw)
    (vx, vy), place = _velocity_along_bend(car, person), (x, y, motion.z, motion.yaw)
    return _note(found, count, person, place, (car.spec.length, width, vx, vy))


@helper
def _velocity_along_bend(car: Row, person: Row) -> tuple[float, float]:
    """Along the chord to where it will pass, or those outside a bend would jump into its way."""
    motion, (vx, vy) = car.motion, velocity_of(car)
    if motion.speed < _SWEEPING:
        return vx, vy
    seconds = portable.hypot(person.x - motion.x, person.y - motion.y) / motion.speed
    cos, sin = portable.cos_sin(motion.yaw_rate * min(seconds, _JUMPS_WITHIN) / 2)
    return vx * cos - vy * sin, vx * sin + vy * cos


@helper
def _note(
    found: Table,
    count: int,
    person: Row,
    place: tuple[float, float, float, float],  # x, y, z and yaw
    box: tuple[float, float, float, float],  # length, width and velocity
) -> int:
    """Returns the new count. Places are noted as seen from the person."""
    east, north, speed = place[0] - person.x, place[1] - person.y, portable.hypot(box[2], box[3])
    distance = portable.hypot(east, north)
    is_near = distance < (box[0] + box[1]) / 2 + _NOTICED[0] + _NOTICED[1] * speed
    if not is_near or abs(place[2] - person.z) > SAME_DECK + 0.1 * distance or count == len(found):
        return count
    body = found[count]
    body.x, body.y, body.half_length, body.half_width = east, north, box[0] / 2, box[1] / 2
    body.cos, body.sin = portable.cos_sin(place[3])
    body.vx, body.vy, body.is_moving = box[2], box[3], speed > _ROLLING
    return count + 1


@helper
def _extents(body: Row, cos: float, sin: float) -> tuple[float, float]:
    """From its centre, along a direction and across it."""
    along, across = abs(body.cos * cos + body.sin * sin), abs(body.sin * cos - body.cos * sin)
    length, width = body.half_length, body.half_width
    return length * along + width * across, length * across + width * along


@helper
def _in_path(body: Row, x: float, y: float, seconds: float) -> tuple[float, float]:
    """How deep a point lies in what a moving body will soon cover; and how far to its left."""
    speed = portable.hypot(body.vx, body.vy)
    cos, sin = body.vx / speed, body.vy / speed
    (length, width), east, north = _extents(body, cos, sin), x - body.x, y - body.y
    ahead, aside = east * cos + north * sin, north * cos - east * sin
    is_reached = -length < ahead < length + _SAFE + seconds * speed
    return (width + _SAFE - abs(aside)) * is_reached, aside


@helper
def way_to_safety(bodies: Table, person: Row, roadward: tuple[float, float]) -> tuple[float, float]:
    """The direction in which to jump, or zeros. `roadward` is the one that it would rather not."""
    east, north, nearest = 0.0, 0.0, math.inf
    for body in bodies:
        depth, aside = _in_path(body, 0.0, 0.0, _JUMPS_WITHIN) if body.is_moving else (0.0, 0.0)
        speed = portable.hypot(body.vx, body.vy)
        if depth > 0 and portable.hypot(body.x, body.y) / speed < nearest:
            nearest, x, y = (
                portable.hypot(body.x, body.y) / speed,
                -body.vy / speed,
                body.vx / speed,
            )
            leftwards = aside + 0.3 * (person.vx * x + person.vy * y)
            leftwards -= (
                _INTO_THE_ROAD / 2 * (roadward[0] * x + roadward[1] * y) * min(nearest, 1.0)
            )
            east, north = (x, y) if leftwards > 0 else (-x, -y)
    return east, north


@helper
def would_step_in(bodies: Table, x: float, y: float) -> bool:
    """Whether such a step would take a person into the path of something."""
    for body in bodies:
        if body.is_moving:
            depth = _in_path(body, x, y, _WAITS_WITHIN)[0]
            if depth > 0 and depth > _in_path(body, 0.0, 0.0, _WAITS_WITHIN)[0] + 0.2:
                return True
    return False


@helper
def way_round(bodies: Table, track: Track, wanted: float) -> tuple[float, float]:
    """The offset at which it passes what stands ahead, and the metres in which it has to get there.

    Those are infinite if nothing is in its way. Bodies with no room between them count as one.
    """
    low, high = min(wanted, track.side), max(wanted, track.side)
    right, left, room = math.inf, -math.inf, math.inf
    for _ in range(min(len(bodies), 3)):
        for body in bodies:
            length, width = _extents(body, track.cos, track.sin)
            ahead = body.x * track.cos + body.y * track.sin
            side = track.side + body.y * track.cos - body.x * track.sin
            is_near = -length - _BERTH < ahead < length + _LOOKS_AHEAD and not body.is_moving
            if is_near and side - width - _BERTH < high and side + width + _BERTH > low:
                right, left = min(right, side - width - _BERTH), max(left, side + width + _BERTH)
                low, high = min(low, right), max(high, left)
                room = min(room, ahead - length - _BERTH)
    if room == math.inf:
        return wanted, room
    lean = (left - track.side) - (track.side - right)  # positive if the right is nearer
    if room > -BODY_RADIUS:  # or else it is beside that already
        lean += 4 * (max(left - track.left, 0.0) - max(track.right - right, 0.0))
    return (right if lean > 0 else left), room
