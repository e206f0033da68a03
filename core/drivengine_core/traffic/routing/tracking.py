"""Keeps a driver's goal with its target, or away from it.

It reads the route of a target that has one, so it is for a serial stage.
"""

import math

from drivengine_core.lanes.geometry import clamp, pose_on_lane
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import Turn
from drivengine_core.lanes.routes import find_escape
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.footprint import gap_between, outline
from drivengine_core.traffic.routing.destinations import (
    add_waypoint,
    distrust_route,
    forget_waypoints,
    set_goal,
)
from drivengine_core.traffic.routing.goals import (
    find_goal_in_route,
    routing_style,
    waypoints_in_route,
)
from drivengine_core.traffic.routing.planning import last_committed
from drivengine_core.traffic.routing.sighting import place_of_target, take_to_trail, to_target
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import GoalKind, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    class_bit,
    flees,
    is_parked,
    is_racing,
    is_same_road,
    may_drive,
    next_connector,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.structs import Cause, TaskKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

_SEARCH_EVERY = 1.5  # s, for a way that a moving target has not outdated
_FORESIGHT = 160.0  # m of the target's way
_LEAD = 25.0, 6.0  # m and s, together, by which a car may be ahead and still wait for its target
_CUTS_OFF = 15.0  # m/s at which a car counts on getting to where its target will be
_SLOW, _CLOSE = 2.0, 25.0  # m/s and m: it need not get onto the lane of a target like that
_LEAVES_ROAD_WITHIN = 14.0  # m of where the target did
_BESIDE, _BEYOND_A_JUNCTION = 5.0, 40.0  # m more than its distance, at which a car has got there
_IN_CONVOY = 55.0  # m
_STANDS_SECONDS = 2.0
_GIVES_UP_AFTER = 10.0  # s with no route
_REBOUND = 0.6  # m


@helper
def track_target(world: World, car: Row) -> None:
    """The target has been sighted."""
    target = car.target
    has_route = car.goal.kind == GoalKind.MAKE_FOR and not car.route.is_stale
    if has_route or car.place.lane == NONE:
        target.reached_at = time_of(world)
    if flees(car):
        _choose_escape(world, car)
        return
    slot, s = place_of_target(world, car)
    target.gap = 1.3 * to_target(car) + _CLOSE
    if car.trail.is_followed:
        target.gap = to_target(car)
    elif slot != NONE and car.place.lane != NONE:
        _go_after(world, car, slot, s)
    elif car.trail.count > 0 and is_racing(car):
        take_to_trail(car)
    car.task.convoy_connector = _connector_to_target(world.graph, car)


@helper
def _connector_to_target(graph: Graph, car: Row) -> int:
    """The id of the next one, if an escort's target has just entered it; or 0."""
    index, is_close = next_connector(graph, car), 0 < car.target.gap < _IN_CONVOY
    is_entered = car.route.goal_number >= car.place.lanes_driven + index and index < route_count(
        car
    )
    is_escort = car.task.kind == TaskKind.ESCORT
    return (
        int(graph.lanes[route_lane(car, index)].id) if is_escort and is_close and is_entered else 0
    )


@helper
def _go_after(world: World, car: Row, slot: int, s: float) -> None:
    graph, target, route = world.graph, car.target, car.route
    lead = _lead_over_target(world, car, slot, s)
    is_ahead = 0 < lead < _LEAD[0] + _LEAD[1] * target.speed
    beyond = lead + 1.0 if is_ahead else 0.0
    # The route of a car that flees says little: it changes as soon as it sees one ahead.
    other = world.cars[max(find_car(world.cars, target.car), 0)]
    is_steady = target.is_foreseen and not flees(other)
    cuts_off = car.task.kind == TaskKind.BLOCK or (is_racing(car) and is_steady)
    if cuts_off and not is_ahead and to_target(car) > 3 * _CLOSE:
        beyond = min(target.speed * to_target(car) / _CUTS_OFF, _FORESIGHT)
    _make_for(world, car, _lay_waypoints(world, car, slot, s, beyond))
    if is_ahead:
        target.gap = -lead
    elif route.goal_number != NONE and beyond == 0:
        target.gap = route.goal_s - car.place.odometer
        x, y = pose_on_lane(graph.points, graph.lanes[slot], s)[:2]
        if not target.is_foreseen:  # it may be beyond that place, in a junction
            target.gap += portable.hypot(target.x - x, target.y - y) * (
                s >= graph.lanes[slot].length
            )
    is_out_to_catch = car.task.kind >= TaskKind.CHASE
    if is_out_to_catch and target.speed < _SLOW and to_target(car) < _CLOSE and not is_ahead:
        target.gap = min(max(target.gap, 0.0), to_target(car))
    if car.trail.count > 0 and is_racing(car):
        x, y = pose_on_lane(graph.points, graph.lanes[slot], s)[:2]
        if portable.hypot(x - car.motion.x, y - car.motion.y) < _LEAVES_ROAD_WITHIN:
            take_to_trail(car)


@helper
def _after(world: World, car: Row, slot: int, index: int) -> int:
    """The lane that the target takes after this, the `index`th of its way; or NONE.

    Only a racing car guesses, as it can always turn round.
    """
    graph, other = world.graph, world.cars[max(find_car(world.cars, car.target.car), 0)]
    if car.target.is_foreseen and index + 1 < route_count(other):
        return route_lane(other, index + 1)
    lane, best, widest = graph.lanes[slot], NONE, 0.0
    for onward in graph.links[lane.first_link : lane.first_link + lane.link_count]:
        way = graph.lanes[onward]
        width = min(way.tightest_radius, 1e3) + 1e3 * (way.turn == Turn.STRAIGHT)
        if may_drive(car, way) and width > widest:
            best, widest = onward, width
    return best if lane.link_count == 1 or is_racing(car) else NONE


@helper
def _lead_over_target(world: World, car: Row, slot: int, s: float) -> float:
    """How far along the target's way the car is; negative if it is behind, or not on that."""
    start, index = -s, 0
    while slot != NONE and start < _FORESIGHT and car.trail.count == 0:
        if is_same_road(world.graph, slot, car.place.lane):
            return float(start + car.place.s)
        start += world.graph.lanes[slot].length
        slot, index = _after(world, car, slot, index), index + 1
    return -math.inf


@helper
def _lay_waypoints(world: World, car: Row, slot: int, s: float, beyond: float) -> tuple[int, float]:
    """Along the target's way, after the place that is so far ahead of it. Returns that place."""
    lanes, index, s = world.graph.lanes, 0, s + beyond
    onward = _after(world, car, slot, 0)
    while s > lanes[slot].length and onward != NONE:
        slot, s, index = onward, s - lanes[slot].length, index + 1
        onward = _after(world, car, slot, index)
    forget_waypoints(car)
    ahead = lanes[slot].length - s
    while onward != NONE and ahead < _FORESIGHT:
        if not lanes[onward].is_connector:
            add_waypoint(car, lanes[onward].id, 0.0)
        ahead, index = ahead + lanes[onward].length, index + 1
        onward = _after(world, car, onward, index)
    return wide(slot), clamp(s, 0.0, lanes[slot].length)


@helper
def _make_for(world: World, car: Row, place: tuple[int, float]) -> None:
    """The route stays, if it leads there and agrees with the waypoints after."""
    graph, now, target, goal = world.graph, time_of(world), car.target, car.goal
    if goal.lane == NONE and now < target.searches_at:  # the last search failed
        return
    is_new = goal.lane != place[0]
    set_goal(car, GoalKind.MAKE_FOR, place[0], place[1])
    find_goal_in_route(graph, car)
    if car.route.goal_number != NONE:
        count, last = waypoints_in_route(graph, car)
        is_astray = count < car.waypoints.count and route_count(car) > last + 1
        is_new = is_astray and car.next_change.side == NONE
    if is_new or now >= target.searches_at:
        distrust_route(car)
        target.searches_at = now + _SEARCH_EVERY


@helper
def escape_from(world: World, car: Row, slot: int, s: float) -> tuple[int, float]:
    """As `find_escape`, from where the target will be in a moment."""
    target, classes = car.target, class_bit(car)
    cos, sin = portable.cos_sin(target.yaw)
    travel = min(target.speed, to_target(car) / 2)
    threat = target.x + travel * cos, target.y + travel * sin, float(target.distance)
    start = wide(slot), s
    return find_escape(world.graph, world.router, start, threat, classes, routing_style(car))


@helper
def _choose_escape(world: World, car: Row) -> None:
    """Its goal is the first road of that, and its waypoints are the next."""
    graph, now, target = world.graph, time_of(world), car.target
    is_planned = car.route.goal_number > car.place.lanes_driven and now < target.searches_at
    if car.place.lane == NONE or is_planned:
        return
    target.searches_at, last = now + _SEARCH_EVERY, last_committed(world, car)
    s = clamp(car.place.s, 0.0, graph.lanes[car.place.lane].length) if last == 0 else 0.0
    count = escape_from(world, car, route_lane(car, last), s)[0]
    set_goal(car, GoalKind.WANDER, NONE, 0.0)
    forget_waypoints(car)
    for index in range(1, count):
        slot = world.router.path[index]
        lane = graph.lanes[slot]
        if lane.is_connector or is_same_road(graph, world.router.path[index - 1], slot):
            continue
        if car.goal.lane == NONE:
            set_goal(car, GoalKind.MAKE_FOR, slot, lane.length / 2)
        else:
            add_waypoint(car, lane.id, 0.0)
    distrust_route(car)


@helper
def outcome_of(world: World, car: Row) -> int:
    """The cause with which its task ends now, or NO_CAUSE."""
    now, kind, target, apart = time_of(world), car.task.kind, car.target, to_target(car)
    if kind == TaskKind.FLEE:
        return Cause.ESCAPED.value * bool(apart > target.distance)
    slot = find_car(world.cars, target.car)
    if kind == TaskKind.RAM and _has_hit(world, car, slot):
        return Cause.RAMMED.value
    spare = apart - (car.spec.length + target.length) / 2 - target.distance
    is_behind_parked = kind == TaskKind.ESCORT and slot != NONE and is_parked(world.cars[slot])
    is_held_off = is_behind_parked and car.decision.reason in (Reason.EXIT_FULL, Reason.OBSTACLE)
    is_beside = spare < _BESIDE + _BEYOND_A_JUNCTION * is_held_off
    if not is_beside or max(target.speed, abs(car.motion.speed)) > STANDING:
        target.apart_at = now
    if now - target.apart_at > _STANDS_SECONDS:
        if is_behind_parked:
            return Cause.ARRIVED.value
        if kind in (TaskKind.CHASE, TaskKind.BLOCK):
            return Cause.CAUGHT.value
    return Cause.NO_ROUTE.value * bool(now - target.reached_at > _GIVES_UP_AFTER)


@helper
def _has_hit(world: World, car: Row, slot: int) -> bool:
    """Two bodies never overlap, so then it goes by the host's word as well."""
    if slot == NONE:
        return bool(to_target(car) < (car.spec.length + car.target.length) / 2)
    gap = gap_between(outline(car, 0.0), outline(world.cars[slot], 0.0))
    is_knocked = time_of(world) < car.sample.knocked_until
    return bool(to_target(car) < _CLOSE and gap < _REBOUND * is_knocked)


@helper
def search_afresh(car: Row) -> None:
    car.target.searches_at = 0.0
