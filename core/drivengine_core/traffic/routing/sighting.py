"""Where a driver's target is: in the world, on the lanes, or along a trail beside them."""

import math

from drivengine_core.lanes.geometry import SAME_DECK, place_on, pose_at, segment_at, wrapped
from drivengine_core.lanes.graph import Graph, slot_by_id
from drivengine_core.lanes.layouts import Turn
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.routing.tasks import note_velocity
from drivengine_core.traffic.state.car import BLANK, find_car
from drivengine_core.traffic.state.enums import Breach
from drivengine_core.traffic.state.facts import (
    class_bit,
    is_racing,
    may_break,
    position_of,
    velocity_of,
)
from drivengine_core.traffic.state.task_parts import TRAIL_MARKS
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

_BELIEVED_FOR = 1.0  # s for which a point goes on as the host last said
_ON_THE_ROAD = 10.0  # m from a lane
_IN_SIGHT = 250.0  # m from a lane, beyond which nothing leads to a target
_HEADING_WEIGHT = 6.0  # m per radian
_ON_ITS_LINE = 2.0  # m
_TURNS_OFF, _LONG_WAY = 0.5, 100.0  # m of misfit; and m round a roundabout
_MARK_EVERY, _MARK_REACHED = 12.0, 9.0  # m
_UNDER_WAY = 2.0  # m/s


@helper
def sight_target(world: World, car: Row) -> bool:
    """False if its car has gone."""
    target, now = car.target, time_of(world)
    slot = find_car(world.cars, target.car)
    if slot != NONE:
        other = world.cars[slot]
        target.x, target.y, target.z = position_of(other)
        target.yaw, target.length = other.motion.yaw, other.spec.length
        note_velocity(car, velocity_of(other))
    elif target.car == NONE:
        seconds = max(min(now, target.told_at + _BELIEVED_FOR) - target.sighted_at, 0.0)
        cos, sin = portable.cos_sin(target.yaw)
        target.x += cos * target.speed * seconds
        target.y += sin * target.speed * seconds
        target.speed *= now < target.told_at + _BELIEVED_FOR
    target.sighted_at, target.moved_at = now, now if target.speed > _UNDER_WAY else target.moved_at
    return bool(slot != NONE or target.car == NONE)


@helper
def to_target(car: Row) -> float:
    """In a straight line. Height counts for more, as another deck is far to drive to."""
    motion, target = car.motion, car.target
    level = portable.hypot(target.x - motion.x, target.y - motion.y)
    return portable.hypot(level, 4 * max(abs(target.z - motion.z) - SAME_DECK, 0.0))


@helper
def place_of_target(world: World, car: Row) -> tuple[int, float]:
    """On the lanes; for one that has left them, where it did. The lane is NONE if none is near."""
    graph, target, slot = world.graph, car.target, find_car(world.cars, car.target.car)
    lane, s = NONE, 0.0
    if slot != NONE:
        lane, s = wide(world.cars[slot].place.lane), world.cars[slot].place.s
    target.is_foreseen = lane != NONE
    if lane == NONE:
        lane, s = _past_the_last_lane(graph, car)
    if lane == NONE:
        lane, s = _lane_under_target(graph, car)
    _keep_trail(car, lane != NONE)
    target.lane_id = 0 if lane == NONE else graph.lanes[lane].id
    if lane == NONE:
        mark = (car.trail.x[0], car.trail.y[0]) if car.trail.count else (target.x, target.y)
        point = mark[0], mark[1], target.z
        lane, s = match_lane(graph, point, _IN_SIGHT, 0.0, 0.0, class_bit(car))
    return lane, s


@helper
def _lane_under_target(graph: Graph, car: Row) -> tuple[int, float]:
    """One that moves is on no lane that runs against it."""
    target, classes = car.target, class_bit(car)
    point = target.x, target.y, target.z
    slot, s = match_lane(graph, point, _ON_THE_ROAD, target.yaw, _HEADING_WEIGHT, classes)
    if slot == NONE and target.speed < _UNDER_WAY:
        return match_lane(graph, point, _ON_THE_ROAD, 0.0, 0.0, classes)
    return slot, s


@helper
def _past_the_last_lane(graph: Graph, car: Row) -> tuple[int, float]:
    """In a junction it counts as at the end of the lane before, until just one way fits it.

    A racing car, which can think again, guesses the way that fits best meanwhile.
    """
    target, slot = car.target, slot_by_id(graph, car.target.lane_id)
    if slot == NONE:
        return NONE, 0.0
    lane, found, fits, least = graph.lanes[slot], (NONE, 0.0), 0, math.inf
    if lane.is_connector:
        if place_on(graph.points, lane, target.x, target.y, target.z)[0] >= lane.length:
            return NONE, 0.0
        slot, lane = lane.origin, graph.lanes[lane.origin]
    for onward in graph.links[lane.first_link : lane.first_link + lane.link_count]:
        way = graph.lanes[onward]
        s, offset = place_on(graph.points, way, target.x, target.y, target.z)
        if abs(offset) < _ON_ITS_LINE and 0 < s < way.length:
            misfit, fits = abs(offset) + _misfit_in_heading(graph, car, way, s), fits + 1
            found, least = ((onward, s), misfit) if misfit < least else (found, least)
    return (slot, lane.length) if fits > 1 and not is_racing(car) else found


@helper
def _misfit_in_heading(graph: Graph, car: Row, way: Row, s: float) -> float:
    """Of ways that have yet to part, the last to turn off is the one that leaves a choice."""
    heading = pose_at(graph.points[segment_at(graph.points, way, s)], s)[3]
    doubt = _TURNS_OFF * (
        _LONG_WAY / way.length if way.is_roundabout else way.turn != Turn.STRAIGHT
    )
    return float(_HEADING_WEIGHT * abs(wrapped(heading - car.target.yaw)) + doubt)


@helper
def _keep_trail(car: Row, is_on_road: bool) -> None:
    """A car that has taken to a trail follows it to its end, wherever the target is by then."""
    trail, target = car.trail, car.target
    if not may_break(car, Breach.OPEN_GROUND) or (is_on_road and not trail.is_followed):
        car.trail = BLANK[0].trail
        return
    last = max(trail.count - 1, 0)
    moved = portable.hypot(target.x - trail.x[last], target.y - trail.y[last])
    if not is_on_road and (moved > _MARK_EVERY or (trail.count == 0 and not trail.is_followed)):
        last = min(trail.count, TRAIL_MARKS - 1)
        trail.x[last], trail.y[last], trail.count = target.x, target.y, last + 1
    reached = 0
    for index in range(trail.count):
        if _has_reached(car, index):
            reached, trail.is_followed = index + 1, True
    for index in range(reached, trail.count):
        trail.x[index - reached], trail.y[index - reached] = trail.x[index], trail.y[index]
    trail.count -= reached
    trail.is_followed &= trail.count > 0 or not is_on_road


@helper
def _has_reached(car: Row, index: int) -> bool:
    """A mark of its trail: it is there, or close by and already nearer to what comes after."""
    trail, motion, is_last = car.trail, car.motion, index + 1 == car.trail.count
    x, y = (car.target.x, car.target.y) if is_last else (trail.x[index + 1], trail.y[index + 1])
    away = portable.hypot(trail.x[index] - motion.x, trail.y[index] - motion.y)
    onward = portable.hypot(x - trail.x[index], y - trail.y[index])
    is_level = portable.hypot(x - motion.x, y - motion.y) < onward + _MARK_REACHED
    return bool(
        away < _MARK_REACHED or (trail.is_followed and is_level and away < 2 * _MARK_REACHED)
    )


@helper
def take_to_trail(car: Row) -> None:
    car.trail.is_followed = True
