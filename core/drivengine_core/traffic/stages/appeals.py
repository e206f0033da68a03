"""Delivers what one driver asks of others."""

from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.lane_lists import neighbours_at
from drivengine_core.traffic.routing.destinations import ends_at_goal
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.facts import (
    has_siren,
    is_cycling,
    is_in_bay,
    is_on_lane,
    nose_of,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.requests import Ask, has_requested
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_HEARD_SECONDS = 0.35  # for which a siren's wish holds: a few decisions
_COURTESY_SECONDS = 0.25
_EARSHOT = 40.0, 3.5  # m and s ahead, together
_QUEUEING_BELOW = 3.0  # m/s


@helper
def deliver_appeals(world: World, car: Row) -> None:
    if not (is_on_lane(car) or is_in_bay(car) or is_cycling(car)):
        return
    if has_requested(car, Ask.LET_ME_IN):
        _ask_courtesy(world, car, world.cars[car.requests.other])
    if has_requested(car, Ask.HALT) and car.driver.manoeuvre == Manoeuvre.OVERTAKE:
        _halt_up_to(world, car, world.cars[car.requests.other])
    if has_requested(car, Ask.MAKE_WAY):
        _clear_the_way(world, car)


@helper
def _ask_courtesy(world: World, car: Row, other: Row) -> None:
    """Of several that ask, it minds the nearest."""
    appeals, now, tail_s = other.appeals, time_of(world), nose_of(other) + car.requests.gap
    if (
        now >= appeals.courtesy_until
        or appeals.courtesy_for == car.id
        or tail_s < appeals.courtesy_s
    ):
        appeals.courtesy_s, appeals.courtesy_for = tail_s, car.id
        appeals.courtesy_until = now + _COURTESY_SECONDS


@helper
def _halt_up_to(world: World, car: Row, last: Row) -> None:
    slot, end = car.place.ahead, last.place.s
    while slot != NONE and world.cars[slot].place.s <= end:
        other = world.cars[slot]
        other.appeals.halts_until, other.appeals.halts_for = time_of(world) + _HEARD_SECONDS, car.id
        slot = other.place.ahead


@helper
def _clear_the_way(world: World, car: Row) -> None:
    until, start = time_of(world) + _HEARD_SECONDS, -car.place.s
    reach = earshot = _EARSHOT[0] + _EARSHOT[1] * max(car.motion.speed, 0.0)
    if ends_at_goal(car):
        reach = min(reach, car.route.goal_s - car.place.odometer + car.spec.length)
    for index in range(route_count(car)):
        if start > reach:
            return
        lane = world.graph.lanes[route_lane(car, index)]
        slot = car.place.ahead if index == 0 else world.lane_heads[route_lane(car, index)].rear_car
        while slot != NONE and start + world.cars[slot].place.s < reach:
            other = world.cars[slot]
            other.appeals.clears_lane_until = other.appeals.makes_way_until = until
            if other.motion.speed < _QUEUEING_BELOW:  # a queue can only move from its head
                reach = max(reach, start + other.place.s + other.spec.length + 15.0)
            slot = other.place.ahead
        _warn_beside(world, car, lane, earshot)
        start += lane.length


@helper
def clear_way_for_player(world: World, expected: Row) -> None:
    """On one of the lanes that a player with a siren is expected on."""
    earshot, slot = _EARSHOT[0] + _EARSHOT[1] * expected.speed, find_car(world.cars, expected.owner)
    if slot == NONE or -expected.s_to > earshot or not has_siren(world.cars[slot]):
        return
    _warn_beside(world, world.cars[slot], world.graph.lanes[expected.lane], earshot)
    slot = neighbours_at(world, expected.lane, expected.s_from)[1]
    while slot != NONE and world.cars[slot].place.s < expected.s_to + earshot:
        appeals = world.cars[slot].appeals
        appeals.clears_lane_until = appeals.makes_way_until = time_of(world) + _HEARD_SECONDS
        slot = world.cars[slot].place.ahead


@helper
def _warn_beside(world: World, car: Row, lane: Row, earshot: float) -> None:
    for beside in (lane.oncoming, lane.change[LEFT], lane.change[RIGHT]):
        if beside != NONE:
            _warn_lane(world, car, beside, earshot)


@helper
def _warn_lane(world: World, car: Row, lane: int, earshot: float) -> None:
    motion, slot = car.motion, world.lane_heads[lane].rear_car
    cos, sin = portable.cos_sin(motion.yaw)
    while slot != NONE:
        other = world.cars[slot]
        ahead = (other.motion.x - motion.x) * cos + (other.motion.y - motion.y) * sin
        if -car.spec.length < ahead < earshot:
            other.appeals.makes_way_until = time_of(world) + _HEARD_SECONDS
        slot = other.place.ahead
