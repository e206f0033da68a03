"""When a driver sounds the horn. It changes nothing about how anyone drives."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.waiting import faces_red_light, head_of_queue, holder_of
from drivengine_core.traffic.state.basics import report_cause, scatter
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Cause, CommandSource, EventKind
from drivengine_core.traffic.state.world import World

_HELD_BELOW = 2.5  # m/s
_AT_PLAYER_AFTER = 1.2  # s
_AT_PLAYER_EVERY = 2.5, 5.5
_AT_TRAFFIC_AFTER = 8.0
_AT_TRAFFIC_EVERY = 8.0, 25.0
_BLAMED_WITHIN = 4.0  # m beyond their half lengths within which a knock is the player's


@helper
def _sound(world: World, car: Row, cause: int, pause: tuple[float, float]) -> None:
    now = world.common[0].time
    car.honks_at = now + pause[0] + (pause[1] - pause[0] - 0.1) * scatter(now + car.slot)
    report_cause(world, car, EventKind.HORN, cause)


@helper
def protest_at_knock(world: World, car: Row) -> None:
    nearest = math.inf
    for index in range(world.common[0].obstacle_count):
        it = world.obstacles[index]
        distance = math.hypot(it.position[0] - car.x, it.position[1] - car.y)
        nearest = min(nearest, distance - it.length / 2)
    for slot in range(world.common[0].slots_used):
        it = world.cars[slot]
        if it.id != 0 and it.command_source == CommandSource.PLAYER:
            nearest = min(nearest, math.hypot(it.x - car.x, it.y - car.y) - it.length / 2)
    if nearest < car.length / 2 + _BLAMED_WITHIN:
        _sound(world, car, Cause.OBSTACLE.value, _AT_PLAYER_EVERY)


@helper
def _is_held_by_player(world: World, car: Row) -> bool:
    holder = holder_of(car)
    if holder >= 0:
        return bool(world.cars[holder].command_source == CommandSource.PLAYER)
    return bool(holder < NONE or car.reason == Reason.OBSTACLE)


@helper
def mind_horn(world: World, car: Row, elapsed: float) -> None:
    """For a car on a lane."""
    now = world.common[0].time
    if car.speed < _HELD_BELOW and _is_held_by_player(world, car):
        car.annoyed_for = 0.0 if faces_red_light(world, car) else car.annoyed_for + elapsed
        if car.annoyed_for > _AT_PLAYER_AFTER and now >= car.honks_at:
            _sound(world, car, Cause.OBSTACLE.value, _AT_PLAYER_EVERY)
        return
    car.annoyed_for = 0.0
    if now < max(car.still_since + _AT_TRAFFIC_AFTER, car.frets_at):
        return
    # Each driver looks up at moments of its own, so that a queue does not sound as one.
    car.frets_at = now + 1.0 + 4.0 * scatter(now + car.slot)
    slot, is_circle = head_of_queue(world, car)
    head = world.cars[slot]
    is_pointless = is_circle or head.lane == NONE or _is_held_by_player(world, head)
    is_stalled = is_pointless and now - head.still_since > _AT_TRAFFIC_AFTER
    is_excused = faces_red_light(world, car) or faces_red_light(world, head)
    if is_stalled and not is_excused and now >= car.honks_at:
        _sound(world, car, Cause.STALLED_TRAFFIC.value, _AT_TRAFFIC_EVERY)
