"""Finds the pairs that touch, or soon would if each kept its speed and its rate of turn.

It goes by footprints, so it treats following, crossing and oncoming traffic alike. That alone would
count each car that rolls up to a give-way line, or points at a queue in mid-turn. So a pair must
also touch if its drivers follow their lanes and go on with any gentle braking.
"""

import math

import numpy as np

from drivengine_core.lanes.geometry import SAME_DECK, clamp, half_extents, pose_at, pose_on_lane
from drivengine_core.lanes.graph import NO_SLOTS, Slots
from drivengine_core.records import NONE, Row, Table, layout
from drivengine_core.traffic.models.bicycle import pose_now
from drivengine_core.traffic.models.footprint import attitude
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.state.facts import route_count, route_lane, velocity_of
from drivengine_core.traffic.state.structs import Body, CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel, portable
from drivengine_kernels.portable import square

_TIME_TO_COLLISION = 1.0  # s, below which a pair has a near miss
_SLOWEST_CLOSING = 2.0  # m/s: anything gentler is queueing or manoeuvring
_GENTLE_BRAKING = 3.0  # m/s²
_LOOKS = 20  # at the time ahead
_CELL = 32.0  # m
_FARTHEST_REACH = 150.0  # m, whatever speed a host reports

_Pose = tuple[float, float, float]  # x, y and yaw

_MOVER = layout(
    id="i8",  # a car's, or -1 minus an obstacle's index
    lane="i8",
    driver="i8",  # the slot of a car that is being driven along its lane, or NONE
    x="f8",
    y="f8",
    z="f8",
    yaw="f8",
    east="f8",  # its velocity
    north="f8",
    yaw_rate="f8",
    length="f8",
    width="f8",
    radius="f8",
    reach="f8",  # from where its centre is to the farthest that it could touch
    column="i8",
    row="i8",
    next="i8",  # in its bucket
    is_solid="?",  # the host's physics has it
)

_ENCOUNTER = layout(car="i8", other="i8", lane="i8", is_touching="?", are_solid="?")


class Lookout:
    """Holds the scratch space of the search."""

    def __init__(self) -> None:
        self._movers, self._buckets = np.zeros(0, _MOVER), NO_SLOTS
        self._found = np.zeros(16, _ENCOUNTER)

    def encounters(self, world: World) -> Table:
        """`_ENCOUNTER` rows. `other` is the lower id, so an obstacle is never the `car`."""
        counts = world.globals[0]
        if (needed := int(counts.slots_used + counts.obstacle_count)) > len(self._movers):
            self._movers = np.zeros(needed + needed // 2, _MOVER)
            self._buckets = np.zeros(1 << (2 * needed).bit_length(), np.int64)
        while (count := _search(world, self._movers, self._buckets, self._found)) > len(
            self._found
        ):
            self._found = np.zeros(2 * count, _ENCOUNTER)
        return self._found[:count]


@kernel(ANY_WORLD, _MOVER, NO_SLOTS, _ENCOUNTER)
def _search(world: World, movers: Table, buckets: Slots, out: Table) -> int:
    """Returns how many there are, which may be more than fit."""
    count, found = _gather(world, movers), 0
    for index in range(len(buckets)):
        buckets[index] = NONE
    for index in range(count):
        one = movers[index]
        one.radius = portable.hypot(one.length, one.width) / 2
        one.reach = min(one.radius + _speed(one) * _TIME_TO_COLLISION, _FARTHEST_REACH)
        one.column, one.row = _cell(one.x), _cell(one.y)
        bucket = _bucket(one.column, one.row, len(buckets))
        one.next, buckets[bucket] = buckets[bucket], index
    for index in range(count):
        one = movers[index]
        span = 2 * one.reach  # a pair is left to the one of them that reaches farther
        for column in range(_cell(one.x - span), _cell(one.x + span) + 1):
            for row in range(_cell(one.y - span), _cell(one.y + span) + 1):
                at = buckets[_bucket(column, row, len(buckets))]
                while at != NONE:
                    other = movers[at]
                    is_ours = other.reach < one.reach or (other.reach == one.reach and at < index)
                    if is_ours and other.column == column and other.row == row:
                        found = _note(world, one, other, out, found)
                    at = other.next
    return found


@helper
def _gather(world: World, movers: Table) -> int:
    count = 0
    for slot in range(world.globals[0].slots_used):
        car = world.cars[slot]
        if car.id != 0:
            one, count = movers[count], count + 1
            one.id, one.lane, one.is_solid = car.id, car.place.lane, car.body.kind == Body.PHYSICAL
            one.x, one.y, one.z, one.yaw, _ = pose_now(car, world.globals[0].time)
            one.yaw_rate = car.motion.yaw_rate
            one.east, one.north = velocity_of(car)
            one.length, one.width = car.spec.length, car.spec.width
            keeps_lane = car.place.lane != NONE and car.motion.speed > 0 and not is_shifting(car)
            one.driver = (
                slot if keeps_lane and car.host.command_source == CommandSource.AI else NONE
            )
    for index in range(world.globals[0].obstacle_count):
        box, one, count = world.obstacles[index], movers[count], count + 1
        one.id, one.lane, one.driver, one.is_solid = -1 - index, NONE, NONE, True
        one.x, one.y, one.z = box.position[0], box.position[1], box.position[2]
        one.yaw, one.yaw_rate = attitude(box.rotation)[0], 0.0
        one.east, one.north = box.velocity[0], box.velocity[1]
        one.length, one.width = box.length, box.width
    return count


@helper
def _cell(coordinate: float) -> int:
    return math.floor(coordinate / _CELL)


@helper
def _bucket(column: int, row: int, count: int) -> int:
    return (column * 73856093 ^ row * 19349663) & (count - 1)


@helper
def _speed(one: Row) -> float:
    return portable.hypot(one.east, one.north)


@helper
def _note(world: World, one: Row, other: Row, out: Table, found: int) -> int:
    if max(one.id, other.id) < 0 or abs(one.z - other.z) > SAME_DECK:
        return found
    x, y = other.x - one.x, other.y - one.y
    east, north = other.east - one.east, other.north - one.north
    closing = square(east) + square(north)
    # Nearly every pair ends here: going straight, they pass farther apart than turning can undo.
    nearest = min(max(-(x * east + y * north) / max(closing, 1e-9), 0.0), _TIME_TO_COLLISION)
    swerve = _speed(one) * abs(one.yaw_rate) + _speed(other) * abs(other.yaw_rate)
    within = one.radius + other.radius + swerve * square(_TIME_TO_COLLISION) / 2
    if square(x + east * nearest) + square(y + north * nearest) > square(within):
        return found
    is_touching = _touch(one, _pose_after(one, 0.0), other, _pose_after(other, 0.0))
    if not is_touching and not (
        closing >= square(_SLOWEST_CLOSING)
        and _will_touch(world, one, other, False)
        and _will_touch(world, one, other, True)
    ):
        return found
    if found < len(out):
        row = out[found]
        row.car, row.other = max(one.id, other.id), min(one.id, other.id)
        row.lane = one.lane if one.lane != NONE else other.lane
        row.is_touching, row.are_solid = is_touching, one.is_solid and other.is_solid
    return found + 1


@helper
def _will_touch(world: World, one: Row, other: Row, as_meant: bool) -> bool:
    for look in range(1, _LOOKS + 1):
        seconds = _TIME_TO_COLLISION * look / _LOOKS
        pose = _meant_pose(world, one, seconds) if as_meant else _pose_after(one, seconds)
        its = _meant_pose(world, other, seconds) if as_meant else _pose_after(other, seconds)
        if _touch(one, pose, other, its):
            return True
    return False


@helper
def _pose_after(one: Row, seconds: float) -> _Pose:
    half = one.yaw_rate * seconds / 2  # the chord of an arc lies halfway through its turn
    cos, sin = portable.cos_sin(half)
    chord = seconds * (sin / half if abs(half) > 1e-6 else 1.0)
    return (
        one.x + chord * (one.east * cos - one.north * sin),
        one.y + chord * (one.east * sin + one.north * cos),
        one.yaw + 2 * half,
    )


@helper
def _meant_pose(world: World, one: Row, seconds: float) -> _Pose:
    """Along its route, braking as it is but no more than gently, if it is being driven so."""
    if one.driver == NONE:
        return _pose_after(one, seconds)
    car, lanes, points = world.cars[one.driver], world.graph.lanes, world.graph.points
    braking = clamp(-car.controller.demand, 1e-9, _GENTLE_BRAKING)
    rolling = min(seconds, car.motion.speed / braking)
    s, index = car.place.s + rolling * (car.motion.speed - braking * rolling / 2), 0
    while index + 1 < route_count(car) and s > lanes[route_lane(car, index)].length:
        s, index = s - lanes[route_lane(car, index)].length, index + 1
    x, y, _, heading = pose_at(points[car.place.segment], car.place.s)
    to_x, to_y, _, to_heading = pose_on_lane(points, lanes[route_lane(car, index)], s)
    return one.x + to_x - x, one.y + to_y - y, one.yaw + to_heading - heading


@helper
def _touch(one: Row, pose: _Pose, other: Row, its: _Pose) -> bool:
    x, y = its[0] - pose[0], its[1] - pose[1]
    return not (
        _parts(one, pose[2], other, its[2], x, y) or _parts(other, its[2], one, pose[2], x, y)
    )


@helper
def _parts(one: Row, yaw: float, other: Row, other_yaw: float, x: float, y: float) -> bool:
    """Whether one of the first box's axes separates two boxes whose centres are (x, y) apart."""
    along, across = half_extents(other.length, other.width, other_yaw - yaw)
    cos, sin = portable.cos_sin(yaw)
    return bool(
        abs(x * cos + y * sin) > one.length / 2 + along
        or abs(y * cos - x * sin) > one.width / 2 + across
    )
