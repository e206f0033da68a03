"""When a driver sounds the horn. It changes nothing about how anyone drives."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.lights import faces_red_light
from drivengine_core.traffic.perception.wait_graph import queue_of
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.requests import report_horn
from drivengine_core.traffic.state.schedule import scatter
from drivengine_core.traffic.state.structs import Cause, CommandSource
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_HELD_BELOW = 2.5  # m/s
_AT_PLAYER_AFTER = 1.2  # s
_AT_PLAYER_EVERY = 2.5, 5.5
_AT_TRAFFIC_AFTER = 8.0
_AT_TRAFFIC_EVERY = 8.0, 25.0
_BLAMED_WITHIN = 4.0  # m beyond their half lengths within which a knock is the player's


@helper
def protest_at_knock(world: World, car: Row) -> None:
    x, y, nearest = car.motion.x, car.motion.y, math.inf
    for index in range(world.globals[0].obstacle_count):
        it = world.obstacles[index]
        nearest = min(
            nearest, portable.hypot(it.position[0] - x, it.position[1] - y) - it.length / 2
        )
    for slot in range(world.globals[0].slots_used):
        other = world.cars[slot]
        if other.id != 0 and other.host.command_source == CommandSource.PLAYER:
            distance = portable.hypot(other.motion.x - x, other.motion.y - y)
            nearest = min(nearest, distance - other.spec.length / 2)
    if nearest < car.spec.length / 2 + _BLAMED_WITHIN:
        _sound(world, car, Cause.OBSTACLE, _AT_PLAYER_EVERY)


@helper
def update_horn(world: World, car: Row, elapsed: float) -> None:
    """For a car on a lane."""
    now, horn = time_of(world), car.horn
    if car.motion.speed < _HELD_BELOW and _is_held_by_player(world, car):
        horn.annoyed_seconds = (
            0.0 if faces_red_light(world, car) else horn.annoyed_seconds + elapsed
        )
        if horn.annoyed_seconds > _AT_PLAYER_AFTER and now >= horn.honks_at:
            _sound(world, car, Cause.OBSTACLE, _AT_PLAYER_EVERY)
        return
    horn.annoyed_seconds = 0.0
    if now < max(car.wait.still_since + _AT_TRAFFIC_AFTER, horn.frets_at):
        return
    # Each driver looks up at moments of its own, so that a queue does not sound as one.
    horn.frets_at = now + 1.0 + 4.0 * scatter(now + car.slot)
    queue = queue_of(world, car)
    head = world.cars[queue.head]
    is_wreck = (
        head.place.lane == NONE and world.cars[queue.follower].shown.reason != Reason.CAR_AHEAD
    )
    is_pointless = queue.is_cycle or is_wreck or _is_held_by_player(world, head)
    is_stalled = is_pointless and now - head.shown.still_since > _AT_TRAFFIC_AFTER
    is_excused = faces_red_light(world, car) or faces_red_light(world, head)
    if is_stalled and not is_excused and now >= horn.honks_at:
        _sound(world, car, Cause.STALLED_TRAFFIC, _AT_TRAFFIC_EVERY)


@helper
def _is_held_by_player(world: World, other: Row) -> bool:
    """Not by one who has the right of way, or is waiting like any other driver."""
    if other.shown.reason in (Reason.CAR_AHEAD, Reason.GIVING_WAY):
        return False
    holder = find_car(world.cars, other.shown.waits_for)
    if holder != NONE:
        return bool(world.cars[holder].host.command_source == CommandSource.PLAYER)
    return bool(other.shown.waits_for < NONE)


@helper
def _sound(world: World, car: Row, cause: Cause, pause: tuple[float, float]) -> None:
    now = time_of(world)
    car.horn.honks_at = now + pause[0] + (pause[1] - pause[0] - 0.1) * scatter(now + car.slot)
    report_horn(car, cause)


def may_answer_horn(car: Row, now: float) -> bool:
    """If so, it is taken to do that."""
    if is_due := bool(now >= car.horn.honks_at):
        car.horn.honks_at = now + _AT_PLAYER_EVERY[0]
    return is_due
