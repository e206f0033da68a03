"""Which lane a racing car's course begins on. It needs no gap to change that, nor to turn round.

Others read a car's place, so this is for the serial stages.
"""

import math

from drivengine_core.lanes.geometry import SAME_DECK, clamp, place_on, pose_at, pose_on_lane
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, SURFACES, Surface
from drivengine_core.lanes.routes import find_route
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.discipline import inner_side
from drivengine_core.traffic.driver.seating import show, unseat
from drivengine_core.traffic.models.motion_primitives import along_arc, pose_of
from drivengine_core.traffic.models.racing import present_curvature
from drivengine_core.traffic.perception.lane_lists import unlink
from drivengine_core.traffic.perception.place import abreast_on, enter_lane
from drivengine_core.traffic.routing.goals import routing_style
from drivengine_core.traffic.routing.planning import begin_route, is_on_wished_road, keep_turn
from drivengine_core.traffic.routing.tracking import escape_from, search_afresh
from drivengine_core.traffic.state.enums import Breach
from drivengine_core.traffic.state.facts import (
    class_bit,
    flees,
    has_target,
    is_same_road,
    may_break,
    may_drive,
    position_of,
)
from drivengine_core.traffic.state.structs import TaskKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

_STRAYED = 8.0  # m from its road
_WITH_TARGET = 22.0  # m
_FOUND_WITHIN = 7.0  # m
_FARTHEST = 300.0  # m to a lane that it makes for
_HEADING_WEIGHT = 6.0  # m per radian
_REVIEW_EVERY = 1.0  # s
_FORKS_EVERY, _FORKS_AHEAD = 0.3, 0.6  # s
_FORKS_WITHIN = 2.0  # m of where it will be by then
_TURNS_BELOW = 4.5  # m/s
_TURNING_SECONDS = 7.0  # that it takes to turn round, once it is slow
_WORTH_A_SECOND = 12.0  # m of an escape's merit
_DOUBT = 3.0  # s more that it has to gain, before it slows down for that
_STANDS_FOR = 6.0  # s
_CORNERED_AFTER = 5.0  # s without headway
_DESPERATION = 20.0  # s that it then gives for a way out, which is less than a dead end costs
_CLEAR_OF_JUNCTION = 6.0  # m
_USUAL_PACE = 13.0  # m/s


@helper
def take_bearings(world: World, car: Row) -> None:
    graph, place = world.graph, car.place
    if place.lane != NONE and (car.trail.is_followed or _has_strayed(graph, car)):
        unseat(world, car)
        car.race.offset = 0.0
    if car.trail.is_followed:
        return
    if place.lane == NONE:
        _find_lane(world, car)
    elif _is_on_road_of_target(graph, car):
        if car.goal.lane != place.lane:
            _go_by(world, car, car.goal.lane)
    elif (
        is_on_wished_road(graph, car)
        and graph.lanes[place.lane].change[car.next_change.side] != NONE
    ):
        keep_turn(graph, car)
        _go_by(world, car, graph.lanes[place.lane].change[car.next_change.side])
    elif graph.lanes[place.lane].is_connector and has_target(car) and not flees(car):
        _think_of_forking(world, car)
    elif time_of(world) >= car.race.reviews_at or car.race.turns_round:
        _think_of_turning(world, car)


@helper
def _is_on_road_of_target(graph: Graph, car: Row) -> bool:
    """Behind it. Only from the same lane can it be sure to make the same turn."""
    is_after = has_target(car) and not flees(car) and car.goal.lane != NONE
    is_behind = (
        is_after and car.goal.s > car.place.s and not graph.lanes[car.place.lane].is_connector
    )
    return bool(is_behind and is_same_road(graph, car.place.lane, car.goal.lane))


@helper
def _has_strayed(graph: Graph, car: Row) -> bool:
    place = car.place
    z = pose_at(graph.points[place.segment], place.s)[2]
    is_beyond = not -_STRAYED < place.s < graph.lanes[place.lane].length + _STRAYED
    side = LEFT if place.offset > 0 else RIGHT
    road = graph.lanes[
        graph.lanes[place.lane].origin if graph.lanes[place.lane].is_connector else place.lane
    ]
    is_beside = (
        abs(place.offset) > road.room[SURFACES * side + Surface.PAVEMENT.value] + _STRAYED
        or abs(car.motion.z - z) > SAME_DECK
    )
    return bool(car.motion.has_jumped or is_beyond or is_beside)


@helper
def _find_lane(world: World, car: Row) -> None:
    graph, race, point, classes = world.graph, car.race, position_of(car), class_bit(car)
    reach = _FOUND_WITHIN + max(car.motion.speed, 0.0) / 2
    slot = match_lane(graph, point, reach, car.motion.yaw, _HEADING_WEIGHT, classes)[0]
    if slot == NONE:
        slot, s = match_lane(graph, point, _FARTHEST, 0.0, 0.0, classes)
        race.verge_x, race.verge_y, race.verge_z = point
        if slot == NONE:
            return
        race.verge_x, race.verge_y, race.verge_z = pose_on_lane(graph.points, graph.lanes[slot], s)[
            :3
        ]
        if portable.hypot(race.verge_x - point[0], race.verge_y - point[1]) > _FOUND_WITHIN:
            return
    _go_by(world, car, slot)
    race.offset = 0.0


@helper
def _go_by(world: World, car: Row, slot: int) -> None:
    before = car.place.offset
    enter_lane(world, car, slot, abreast_on(world.graph, car, slot)[0])
    unlink(world, car)
    begin_route(world.graph, car)
    car.race.offset += car.place.offset - before
    show(car)


@helper
def _think_of_forking(world: World, car: Row) -> None:
    """Onto another way through the junction, which has not yet parted from its own."""
    graph, place = world.graph, car.place
    if time_of(world) < car.race.reviews_at or car.goal.lane == NONE:
        return
    car.race.reviews_at, car.race.turns_round = time_of(world) + _FORKS_EVERY, False
    origin = graph.lanes[graph.lanes[place.lane].origin]
    best, least = NONE, _seconds_from(world, car, place.lane, place.s) - _DOUBT
    # Where it will be, round the bend that it is in: it cannot straighten up at once.
    travel = max(car.motion.speed, 0.0) * _FORKS_AHEAD
    x, y = along_arc(pose_of(car), travel, travel * present_curvature(car))[:2]
    for other in graph.links[origin.first_link : origin.first_link + origin.link_count]:
        lane = graph.lanes[other]
        s, offset = place_on(graph.points, lane, x, y, car.motion.z)
        is_open = other != place.lane and lane.is_connector and may_drive(car, lane)
        if is_open and abs(offset) < _FORKS_WITHIN and s < lane.length and least > 0:
            seconds = _seconds_from(world, car, other, clamp(place.s, 0.0, lane.length))
            best, least = (wide(other), seconds) if seconds < least else (best, least)
    if best != NONE:
        _go_by(world, car, best)
        search_afresh(car)


@helper
def _think_of_turning(world: World, car: Row) -> None:
    race, now = car.race, time_of(world)
    if now < race.reviews_at and car.motion.speed > _TURNS_BELOW:
        return
    is_held = now > max(race.anchored_at + _CORNERED_AFTER, car.wait.still_since + 0.5)
    other, cost = _way_out(world, car) if flees(car) and is_held else _way_back(world, car)
    race.reviews_at, race.turns_round = now + _REVIEW_EVERY, False
    if other == NONE:
        return
    there = _seconds_from(world, car, other, abreast_on(world.graph, car, other)[0])
    if there + cost < _seconds_from(world, car, car.place.lane, car.place.s):
        race.turns_round = car.motion.speed > _TURNS_BELOW
        if not race.turns_round:
            _go_by(world, car, other)
            race.offset, race.reviews_at = 0.0, now + _TURNING_SECONDS
            search_afresh(car)


@helper
def _way_back(world: World, car: Row) -> tuple[int, float]:
    """The lane that it could turn round onto, or NONE; and the seconds that this would cost."""
    place, lane = car.place, world.graph.lanes[car.place.lane]
    if flees(car):  # it had better drive past what can follow, which then has to turn round
        would_turn = time_of(world) > car.target.moved_at + _STANDS_FOR
    else:
        is_with_target = has_target(car) and car.target.gap < _WITH_TARGET
        would_turn = car.goal.lane != NONE and car.task.kind != TaskKind.DRIVE
        would_turn &= not is_with_target
    if not (would_turn and _CLEAR_OF_JUNCTION < place.s < lane.length - _CLEAR_OF_JUNCTION):
        return wide(NONE), 0.0
    turning = _TURNING_SECONDS + 1.5 * max(car.motion.speed, 0.0) / car.style.braking
    turning *= max(portable.cos(car.motion.yaw - world.graph.points[place.segment].heading), 0.6)
    doubt = 0.0 if car.race.turns_round else _DOUBT * (1 + 2 * flees(car))
    return _lane_across(world, car, lane, place.s), turning + doubt


@helper
def _way_out(world: World, car: Row) -> tuple[int, float]:
    """The same for a cornered car, which turns round even in the mouth of a junction."""
    lane, s = world.graph.lanes[car.place.lane], float(car.place.s)
    if lane.is_connector and s < 2 * _CLEAR_OF_JUNCTION:
        lane, s = world.graph.lanes[lane.origin], math.inf
    return _lane_across(world, car, lane, s), -_DESPERATION


@helper
def _lane_across(world: World, car: Row, lane: Row, s: float) -> int:
    """That runs the other way on the same carriageway, or NONE."""
    if lane.is_connector or not may_break(car, Breach.ONCOMING_LANE):
        return NONE
    graph, classes = world.graph, class_bit(car)
    x, y, z, heading = pose_on_lane(graph.points, lane, clamp(s, 1.0, lane.length - 1.0))
    reach = float(lane.room[SURFACES * inner_side(world) + Surface.CARRIAGEWAY.value])
    slot = match_lane(graph, (x, y, z), reach, heading + math.pi, _HEADING_WEIGHT, classes)[0]
    return slot if slot != NONE and graph.lanes[slot].source == lane.source else NONE


@helper
def _seconds_from(world: World, car: Row, slot: int, s: float) -> float:
    """To its goal; or what its best escape from there is worth, as less of those."""
    graph, route = world.graph, car.route
    if flees(car):
        return -escape_from(world, car, slot, s)[1] / _WORTH_A_SECOND
    if slot == car.place.lane and route.goal_number != NONE:
        return float(route.goal_s - car.place.odometer) / _USUAL_PACE
    start, goal = (wide(slot), s), (wide(car.goal.lane), float(car.goal.s))
    classes = class_bit(car)
    count, seconds = find_route(graph, world.router, start, goal, classes, routing_style(car))
    return seconds if count > 0 else math.inf
