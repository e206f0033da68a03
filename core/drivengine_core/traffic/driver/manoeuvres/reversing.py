"""Backing up a few metres, and those behind making room for it."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import SAME_DECK, half_extents
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.state.basics import STANDING
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.world import World

_CLEARANCE = 0.7  # m left behind the car
_LOOK_BEHIND = 50.0  # m
_GIVE_UP_AFTER = 15.0  # s


@helper
def want_to_back(world: World, car: Row, distance: float, pause: float) -> None:
    """Back up once there is room, and then stand for `pause` seconds."""
    car.back_to, car.pause_after_backing = car.progress - distance, pause
    car.backs_until = world.common[0].time + _GIVE_UP_AFTER


@helper
def room_behind(world: World, car: Row) -> float:
    """It looks at every car, as any lane may run behind it. Few cars ever reverse."""
    tail = car.s - car.length / 2
    # Its centre stays on its lane, and its tail out of the junction behind.
    room = car.s + 2.0 + _CLEARANCE if world.graph.lanes[car.lane].is_connector else tail
    cos, sin = math.cos(car.yaw), math.sin(car.yaw)
    for slot in range(world.common[0].slots_used):
        other = world.cars[slot]
        dx, dy = other.x - car.x, other.y - car.y
        behind, aside = -dx * cos - dy * sin, abs(dy * cos - dx * sin)
        if other.id != 0 and 0 < behind < _LOOK_BEHIND and abs(other.z - car.z) < SAME_DECK:
            half_along, half_across = half_extents(other.length, other.width, other.yaw - car.yaw)
            if aside < half_across + car.width / 2 + 0.3:
                gap = behind - half_along - car.length / 2
                room = min(room, gap - 3 * max(other.speed, 0.0))
    index = world.occupancy[car.lane].first_mark
    while index != NONE:
        mark, reach = world.marks[index], car.width / 2 + 0.3
        if mark.s_to < car.s and mark.right < car.offset + reach and mark.left > car.offset - reach:
            room = min(room, tail - mark.s_to - 3 * max(mark.speed, 0.0))
        index = mark.next
    return float(room - _CLEARANCE)


@helper
def mind_backing(world: World, car: Row) -> None:
    now = world.common[0].time
    if car.ahead != NONE and now < world.cars[car.ahead].backs_until and car.speed < STANDING:
        leader = world.cars[car.ahead]
        gap = leader.s - car.s - (leader.length + car.length) / 2
        lacking = leader.progress - leader.back_to + 2 * _CLEARANCE - gap
        if lacking > 0.3 and now >= car.backs_until:
            want_to_back(world, car, lacking, 0.0)
        if lacking > -3.0:
            longitudinal.restrict(car, -car.braking, Reason.MAKING_ROOM, leader.slot)
    car.is_reversing = False
    if now < car.backs_until:
        if car.progress <= car.back_to:
            car.backs_until, car.paused_until = -math.inf, now + car.pause_after_backing
        else:
            car.is_reversing = car.speed < STANDING and room_behind(world, car) > 0.3
        longitudinal.restrict(car, -longitudinal.FIRM_BRAKING, Reason.BACKING_UP, NONE)
    elif now < car.paused_until:
        longitudinal.restrict(car, -longitudinal.FIRM_BRAKING, Reason.BACKING_UP, NONE)
