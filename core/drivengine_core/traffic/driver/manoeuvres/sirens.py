"""Driving with a siren, and near one.

Those in its way leave the lane if they can. The others pull aside and drive on, past a red light
too, unless they are told to halt and be overtaken. So nobody ever stands in front of it for good.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift
from drivengine_core.traffic.driver.traffic_ahead import shift_is_clear
from drivengine_core.traffic.models.decision import restrict, restrict_gently
from drivengine_core.traffic.models.lateral import is_shifting, shift_length
from drivengine_core.traffic.models.longitudinal import braking_distance, gipps_acceleration
from drivengine_core.traffic.routing.planning import has_to_change
from drivengine_core.traffic.state.enums import Manoeuvre, Reason
from drivengine_core.traffic.state.facts import (
    bumper_gap,
    has_siren,
    passes,
    standoff,
)
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.structs import TaskKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_STRAIGHT_ENOUGH = 40.0  # m of radius
_PULLS_OVER_WITHIN = 40.0  # m
_WALKING = 1.0  # m/s
_BESIDE = 1.5, 0.8  # m from its ends and its sides
_INSIDE_THE_LINE = 0.1  # m that a car keeps from the edge of its lane


@helper
def limit_for_sirens(world: World, car: Row) -> None:
    place, manoeuvre = car.place, car.driver.manoeuvre
    if time_of(world) < car.appeals.halts_until:
        restrict(car, -car.style.braking, Reason.MAKING_WAY, car.appeals.halts_for)
    if manoeuvre == Manoeuvre.PULL_ASIDE and _is_kept_aside(world, car):
        room = road_left(world.graph, place.lane, place.s) - car.spec.length  # to get back in
        if room < braking_distance(car, car.style.braking):
            restrict(car, -car.style.firm_braking, Reason.MAKING_WAY, NONE)
    if has_siren(car) or manoeuvre == Manoeuvre.OVERTAKE:
        request(car, Ask.MAKE_WAY)
    may_overtake = has_siren(car) and world.graph.lanes[place.lane].oncoming != NONE
    if may_overtake and place.ahead != NONE and not passes(manoeuvre):  # keep the room to pull out
        other = world.cars[place.ahead]
        gap = bumper_gap(car, other, other.place.s - place.s)
        roomy = gipps_acceleration(car, gap, standoff(car) + 1.0, other.motion.speed, 0.0)
        restrict_gently(car, roomy, Reason.CAR_AHEAD, other.id)


@helper
def pull_aside(world: World, car: Row) -> None:
    """To the kerb side of its own lane for a siren, a horn or a wrong-way driver, or to park.

    It is back before the next junction.
    """
    graph, place, is_aside = world.graph, car.place, car.driver.manoeuvre == Manoeuvre.PULL_ASIDE
    warned_until = max(car.appeals.makes_way_until, car.appeals.hooted_until)
    is_warned = time_of(world) < max(warned_until, car.obstruction.wrong_way_until)
    is_warned |= _is_pulling_over(car)
    if not (is_aside or is_warned):
        return
    lane = graph.lanes[place.lane]
    spare = (graph.points[place.segment].width - car.spec.width) / 2 - _INSIDE_THE_LINE
    length = shift_length(car, spare)
    room = road_left(graph, place.lane, place.s) - car.spec.length / 2
    is_called_for = (
        is_warned
        and not has_siren(car)
        and not lane.is_connector
        and lane.tightest_radius > _STRAIGHT_ENOUGH
        and not has_to_change(graph, car)
        and car.obstruction.obstacle_s == math.inf
    )
    if is_aside:
        has_no_room = room < length + 3.0 or abs(car.lateral.to_offset) > spare + 0.2
        if (has_no_room or not is_called_for) and not _is_kept_aside(world, car):
            begin_manoeuvre(car, Manoeuvre.KEEP_LANE)
            plan_shift(car, 0.0, clamp(room - 1.0, 0.7 * length, length))
    elif (
        is_called_for
        and (room > 2 * length + 8.0 or _is_pulling_over(car))
        and spare > 0.2
        and car.motion.speed > 1.0
    ):
        target = spare if world.globals[0].left_hand else -spare
        is_free = car.driver.manoeuvre == Manoeuvre.KEEP_LANE and not is_shifting(car)
        is_free = is_free and car.manoeuvre.signalled_side == NONE and not _is_flanked(world, car)
        if is_free and shift_is_clear(world, car, target, length, 2 * length):
            begin_manoeuvre(car, Manoeuvre.PULL_ASIDE)
            plan_shift(car, target, length)


@helper
def _is_kept_aside(world: World, car: Row) -> bool:
    """By something beside it, or too near to stop for if it went back to the middle of its lane."""
    if car.motion.speed <= _WALKING:
        return False
    length, reach = (
        shift_length(car, car.place.offset),
        braking_distance(car, car.style.firm_braking),
    )
    return _is_flanked(world, car) or not shift_is_clear(world, car, 0.0, length, reach)


@helper
def _is_flanked(world: World, car: Row) -> bool:
    """Whether something, such as a player or a racing car, is close beside it.

    A car that crawls need not ask, as it stops for whatever it steers towards.
    """
    place, index = car.place, world.lane_heads[car.place.lane].first_occupancy
    half_length, half_width = car.spec.length / 2 + _BESIDE[0], car.spec.width / 2 + _BESIDE[1]
    while index != NONE and car.motion.speed > _WALKING:
        it = world.occupancies[index]
        is_abreast = it.s_from < place.s + half_length and it.s_to > place.s - half_length
        if it.is_obstacle and is_abreast and it.right < half_width and it.left > -half_width:
            return True
        index = it.next
    return False


@helper
def _is_pulling_over(car: Row) -> bool:
    is_on_last_lane = (
        car.task.kind == TaskKind.PULL_OVER and car.route.goal_number == car.place.lanes_driven
    )
    return bool(is_on_last_lane and car.route.goal_s - car.place.odometer < _PULLS_OVER_WITHIN)
