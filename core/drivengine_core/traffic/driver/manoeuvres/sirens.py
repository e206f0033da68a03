"""What a siren does to the traffic ahead of it.

Those in its way leave the lane if they can. The others pull aside and drive on, past a red light
too, unless they are told to halt and be overtaken. So nobody ever stands in front of it for good.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.manoeuvres.lane_choice import is_on_wished_road
from drivengine_core.traffic.driver.road_ahead import shift_is_clear, standoff
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.routing.planning import ends_at_goal
from drivengine_core.traffic.state.basics import is_shifting, plan_shift, shift_length
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.structs import Alarm
from drivengine_core.traffic.state.world import World

HEARD_FOR = 0.35  # s for which a siren's wish holds: a few decisions
_EARSHOT = 40.0, 3.5  # m and s ahead, together
_QUEUEING_BELOW = 3.0  # m/s
_STRAIGHT_ENOUGH = 40.0  # m of radius
_INSIDE_THE_LINE = 0.1  # m that a car keeps from the edge of its lane


@helper
def mind_sirens(world: World, car: Row) -> None:
    if world.common[0].time < car.halts_until:
        longitudinal.restrict(car, -car.braking, Reason.MAKING_WAY, car.halts_for)
    if car.alarm == Alarm.SIREN or car.is_overtaking:
        _clear_the_way(world, car)
        if (
            car.ahead != NONE
            and not car.is_passing
            and world.graph.lanes[car.lane].oncoming != NONE
        ):
            other = world.cars[car.ahead]  # keep the room to pull out
            gap = other.s - car.s - (other.length + car.length) / 2
            roomy = longitudinal.following(car, gap, standoff(car) + 1.0, other.speed, 0.0)
            longitudinal.restrict(car, max(roomy, -car.braking), Reason.CAR_AHEAD, car.ahead)


@helper
def _clear_the_way(world: World, car: Row) -> None:
    until, start = world.common[0].time + HEARD_FOR, -car.s
    earshot = _EARSHOT[0] + _EARSHOT[1] * max(car.speed, 0.0)
    reach = min(earshot, car.goal_at - car.progress + car.length) if ends_at_goal(car) else earshot
    for index in range(car.route_count):
        if start > reach:
            return
        lane = world.graph.lanes[car.route[index]]
        slot = car.ahead if index == 0 else world.occupancy[car.route[index]].rear_car
        while slot != NONE and start + world.cars[slot].s < reach:
            other = world.cars[slot]
            other.ushered_until = other.makes_way_until = until
            if other.speed < _QUEUEING_BELOW:  # a queue can only move from its head
                reach = max(reach, start + other.s + other.length + 15.0)
            slot = other.ahead
        for beside in (lane.oncoming, lane.change[LEFT], lane.change[RIGHT]):
            slot = NONE if beside == NONE else world.occupancy[beside].rear_car
            while slot != NONE:
                other = world.cars[slot]
                ahead = (other.x - car.x) * math.cos(car.yaw) + (other.y - car.y) * math.sin(
                    car.yaw
                )
                if -car.length < ahead < earshot:
                    other.makes_way_until = until
                slot = other.ahead
        start += lane.length


@helper
def pull_aside(world: World, car: Row) -> None:
    """To the kerb side of its own lane while a siren is near, and back before the next junction."""
    graph, now = world.graph, world.common[0].time
    car.is_aside &= not car.is_passing
    if not car.is_aside and now >= car.makes_way_until:
        return
    lane = graph.lanes[car.lane]
    spare = (graph.points[car.segment].width - car.width) / 2 - _INSIDE_THE_LINE
    length, room = shift_length(car, spare), road_left(graph, car.lane, car.s) - car.length / 2
    is_called_for = (
        now < car.makes_way_until
        and car.alarm != Alarm.SIREN
        and not lane.is_connector
        and lane.tightest_radius > _STRAIGHT_ENOUGH
        and not (car.wish_is_needed and is_on_wished_road(graph, car))
        and car.obstacle_at == math.inf
    )
    if car.is_aside:
        if not is_called_for or room < length + 3.0 or abs(car.shift_to) > spare + 0.2:
            car.is_aside = False
            plan_shift(car, 0.0, clamp(room - 1.0, 0.7 * length, length))
    elif is_called_for and room > 2 * length + 8.0 and spare > 0.2 and car.speed > 1.0:
        target = spare if world.common[0].left_hand else -spare
        is_free = not (is_shifting(car) or car.is_passing) and car.signalled_side == NONE
        if is_free and shift_is_clear(world, car, target, length, 2 * length):
            car.is_aside = True
            plan_shift(car, target, length)
