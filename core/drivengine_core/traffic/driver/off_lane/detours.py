"""When a car leaves its lane of its own accord: to back off, or to go round what blocks it."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import end_range, find_path
from drivengine_core.traffic.driver.off_lane.rejoining import (
    aim_at,
    back_away,
    back_off,
    has_its_turn,
)
from drivengine_core.traffic.models.motion_primitives import drop_path, gear_of, has_path
from drivengine_core.traffic.perception.lane_lists import leader_of
from drivengine_core.traffic.perception.locate import lift_off_lanes
from drivengine_core.traffic.perception.neighbours import look_around, remember_wall
from drivengine_core.traffic.perception.waiting import faces_red_light, head_of_queue
from drivengine_core.traffic.state.basics import STANDING, nose_of
from drivengine_core.traffic.state.car import NO_CAUSE, Reason
from drivengine_core.traffic.state.world import World

_GO_ROUND_AFTER = 11.0  # s, red lights apart. Other exits and ordinary passes come first.
_JAMMED_AFTER = 2.0  # s of standing nose to nose
_UNSETTLED_FOR = 120.0  # s after a knock in which a jam is put down to it
_FARTHEST = 40.0  # m to an obstacle
_NEAR_JUNCTION = 30.0  # m
_FREED_ABOVE = 3.0  # m/s
_BACK_OFF = 2.5  # m
_REST = 8.0  # s between the attempts of a car that is in trouble


@helper
def _leave_lane(world: World, car: Row) -> None:
    lift_off_lanes(world, car)
    car.is_lost, car.path_since, car.waits_for = True, world.common[0].time, NONE
    car.wanted_acceleration, car.blocked_for = -car.braking, 0.0


@helper
def _aim_beyond(world: World, car: Row, odometer: float) -> tuple[int, float]:
    """The first place of its route that is this far along, and if possible in no junction.

    The lane is NONE if there is none.
    """
    start, best, best_s = car.lane_start, NONE, 0.0
    for index in range(car.route_count):
        lane = world.graph.lanes[car.route[index]]
        first, last = end_range(car, lane)
        s = max(odometer - start, first)
        if start + s > car.progress + 1.5 * _FARTHEST:
            break
        if s + 2.0 < last and (best == NONE or not lane.is_connector):
            best, best_s = car.route[index], s
            aim_at(world.graph, car, best, s)
            if not lane.is_connector:
                break
        start += lane.length
    return best, best_s


@helper
def stop_pushing(world: World, car: Row) -> None:
    """The car is pressed against something: back off, and then try another way."""
    now = world.common[0].time
    gear = gear_of(car.legs[car.leg]) if has_path(car) else 1
    car.pushing_for, car.failed_pushes = 0.0, car.failed_pushes + 1
    remember_wall(car, gear, car.width + (1.0 if car.lane != NONE or car.is_detouring else 4.0))
    if car.lane != NONE:
        car.is_detouring = _aim_beyond(world, car, nose_of(car) + car.length)[0] != NONE
        _leave_lane(world, car)
    drop_path(car)
    if car.trouble != NO_CAUSE:
        car.searches_at, car.wall_count = now + _REST, car.wall_count * (car.failed_pushes % 2)
    else:
        back_off(car, world.scratch.neighbours[: look_around(world, car)], -gear, _BACK_OFF)
        car.path_since = now


@helper
def mind_blockage(world: World, car: Row, elapsed: float) -> None:
    """For a car on a lane. Traffic that nothing has disturbed never gets past the first lines."""
    now = world.common[0].time
    is_unsettled = now < car.unsettled_at + _UNSETTLED_FOR and car.unsettled_at > 0
    is_obstructed = car.obstacle_at - nose_of(car) < _FARTHEST
    if abs(car.speed) > STANDING or not (is_unsettled or is_obstructed or car.is_passing):
        car.blocked_for *= car.speed < _FREED_ABOVE  # shuffling to and fro does not end the wait
        return
    if now < max(car.searches_at, car.backs_until) or now - car.still_since < _JAMMED_AFTER:
        car.blocked_for += elapsed * car.is_blocked
        return
    car.searches_at = now + 1.0
    head, is_circle = head_of_queue(world, car)
    is_jammed = is_circle and head == car.slot and car.reason != Reason.EXIT_FULL
    is_first = is_obstructed and _is_first_at_junction(world, car)
    car.is_blocked = (is_jammed or is_first) and not faces_red_light(world, car)
    car.blocked_for += elapsed * car.is_blocked
    if not is_jammed and not (car.is_blocked and car.blocked_for > _GO_ROUND_AFTER):
        return
    neighbours = world.scratch.neighbours[: look_around(world, car)]
    if not has_its_turn(world, neighbours):
        return
    if is_jammed and back_away(world, car, neighbours):
        _leave_lane(world, car)
    elif car.is_blocked and car.blocked_for > _GO_ROUND_AFTER:
        blocked_at = car.obstacle_at if is_first else nose_of(car) + car.length
        slot, s = _aim_beyond(world, car, blocked_at + car.length)
        if slot != NONE and find_path(world, car, neighbours, slot, s, True):
            _leave_lane(world, car)
            car.is_detouring, car.is_backing_off, car.claims_path = True, False, True


@helper
def _is_first_at_junction(world: World, car: Row) -> bool:
    """Whether no car is nearer to the obstacle, and that lies where no ordinary pass fits."""
    gap = car.obstacle_at - car.progress
    if leader_of(world, car, gap)[1] < gap:
        return False
    start, nearest = car.lane_start, math.inf
    for index in range(car.route_count):
        lane = world.graph.lanes[car.route[index]]
        if lane.is_connector:
            nearest = min(nearest, start - car.obstacle_at)
        start += lane.length
    return bool(nearest < _NEAR_JUNCTION or car.s < car.length)
