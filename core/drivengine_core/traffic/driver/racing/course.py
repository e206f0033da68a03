"""The way ahead of a racing car, as a row of stations: along its route, or across open ground."""

import math
from typing import NamedTuple

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.lanes.geometry import clamp, pose_at, segment_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, SURFACES, Rule, Surface
from drivengine_core.lanes.room import room_at
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.speed_zones import limit_within
from drivengine_core.traffic.junctions.lights import is_exempt
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.routing.destinations import ends_at_goal
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.enums import Breach, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    flees,
    has_target,
    may_break,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.scratch import MOST_STATIONS
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

SPACING = 2.0  # m between stations
ASTERN = 8.0  # m of the course that lie behind the car's centre

_BEND_STATIONS = 4  # to either side, over which a bend is spread by cutting it
_OPEN_ROOM = 12.0  # m to either side, off the roads
_OPEN_PACE = 18.0  # m/s there, unless its target is faster
_LINES_UP_WITHIN = 25.0  # m of a line at which it has to stop
_LOOKING_PACE = 4.0  # m/s, where it has to give way
_INSIDE_A_BEND = 0.45  # of its radius
_SLIDES_FROM = 14.0  # m/s, beyond which a car drifts wide in a bend
_SLIDING = 0.8  # of any more speed, that is therefore left to it
_PAVEMENTS_EDGE = 0.35  # m that it keeps from the back of one, where there is a wall or a drop
_STRAYING = 0.6  # m beyond its bounds
_GETS_BACK_IN = 12.0, 3.0  # m and s, together
_OVER_THE_LIMIT = 8.5  # m/s, unless it is given a speed or has someone to catch
_SHORT_OF_LINE = 1.0  # m


class Course(NamedTuple):
    """Distances along it count from its first station."""

    stations: int
    end: float  # where the car's centre has to stop; it may be infinite
    reason: Reason  # for that


@helper
def reach_of(car: Row) -> float:
    """How far ahead of the car its course goes."""
    speed = max(car.motion.speed, 0.0)
    wanted = speed * speed / (2 * car.style.braking) + 2 * speed + 45.0
    return min(float(wanted), (MOST_STATIONS - 2) * SPACING - ASTERN)


@helper
def lay_course(world: World, car: Row) -> Course:
    stations = world.scratch.stations[: int((reach_of(car) + ASTERN) / SPACING) + 1]
    if car.place.lane == NONE:
        end, reason = _across_ground(car, stations), Reason.OFF_THE_LANES
    else:
        end, reason = _along_route(world, car, stations)
    _widen_bounds(car, stations)
    _set_paces(world, car, stations)
    to_gate = _to_closed_gate(world, car, stations)
    if to_gate < end:
        return Course(len(stations), to_gate, Reason.GATE)
    return Course(len(stations), end, reason)


@helper
def room_beside(station: Row, side: int, surface: int) -> float:
    return float(station.room[SURFACES * side + surface])


@helper
def _widest_surface(car: Row, side: int, left_hand: bool) -> int:
    """The far pavement lies beyond the oncoming lane."""
    is_kerb_side = (side == LEFT) == left_hand
    if not (is_kerb_side or may_break(car, Breach.ONCOMING_LANE)):
        return Surface.OWN_SIDE.value
    if may_break(car, Breach.PAVEMENTS):
        return Surface.PAVEMENT.value
    return Surface.CARRIAGEWAY.value * may_break(car, Breach.ONCOMING_LANE)


@helper
def _along_route(world: World, car: Row, stations: Table) -> tuple[float, Reason]:
    graph, place = world.graph, car.place
    end, reason = _first_stop(world, car)
    index, lane, s = 0, graph.lanes[place.lane], place.s - ASTERN
    for number in range(len(stations)):
        while s > lane.length and index + 1 < route_count(car):
            index, s, lane = index + 1, s - lane.length, graph.lanes[route_lane(car, index + 1)]
        station, point = stations[number], graph.points[segment_at(graph.points, lane, s)]
        station.x, station.y, station.z, heading = pose_at(point, s)
        station.heading = heading if 0 <= s <= lane.length else portable.atan2(point.sin, point.cos)
        _note_room(graph, car, station, lane, s, point)
        lines_up = reason != Reason.END_OF_LANE and number * SPACING > end - _LINES_UP_WITHIN
        for side in (LEFT, RIGHT):
            surface = _widest_surface(car, side, world.globals[0].left_hand)
            station.bounds[side] = room_beside(
                station, side, Surface.OWN_SIDE.value if lines_up else surface
            )
        station.pace = lane.speed_limit + _speeding(car)
        if lane.is_connector and s < 2 * SPACING and _has_to_give_way(car, lane):
            station.pace = _LOOKING_PACE
        s += SPACING
    return end, reason


@helper
def _speeding(car: Row) -> float:
    if not may_break(car, Breach.LIMIT):
        return 0.0
    is_free = car.conduct.speed < math.inf or (has_target(car) and not flees(car))
    return math.inf if is_free else _OVER_THE_LIMIT


@helper
def _has_to_give_way(car: Row, connector: Row) -> bool:
    return bool(connector.rule == Rule.GIVE_WAY and not may_break(car, Breach.SIGNS))


@helper
def _note_room(graph: Graph, car: Row, station: Row, lane: Row, s: float, point: Row) -> None:
    swing = abs(point.curvature) * square(car.spec.length / 2 + car.spec.rear_axle) / 2
    for index in range(len(station.room)):
        station.room[index] = room_at(graph, lane, s, point.width, index)
        is_outside = (index < SURFACES) == (point.curvature < 0)
        if index % SURFACES == Surface.PAVEMENT:
            station.room[index] = max(
                station.room[index] - _PAVEMENTS_EDGE, station.room[index - 1]
            )
        elif is_outside:  # the nose swings out over the kerb
            station.room[index] += min(swing, 3.0)
        if not is_outside:  # a line far inside is much tighter than the bend that sets the pace
            inside = max(_INSIDE_A_BEND / max(abs(point.curvature), 1e-6), point.width / 2 + 1.0)
            station.room[index] = min(station.room[index], inside)


@helper
def _first_stop(world: World, car: Row) -> tuple[float, Reason]:
    """For its destination, for a light or a sign that binds it, or for the end of its route."""
    graph, half = world.graph, car.spec.length / 2
    start = ASTERN - car.place.s
    goal = ASTERN + car.route.goal_s - car.place.odometer if ends_at_goal(car) else math.inf
    for index in range(route_count(car)):
        lane = graph.lanes[route_lane(car, index)]
        to_line = start + lane.stop_line - ASTERN - half
        if lane.is_connector and to_line > 0 and start < goal:
            reason = _held_at(world, car, lane, car.place.lanes_driven + index, to_line)
            if reason != Reason.OPEN_ROAD:
                return ASTERN + to_line - _SHORT_OF_LINE, reason
        start += lane.length
    if goal < math.inf or lane.is_exit:
        return goal, Reason.DESTINATION
    return start - lane.length + lane.usable_to - half - _SHORT_OF_LINE, Reason.END_OF_LANE


@helper
def _held_at(world: World, car: Row, connector: Row, number: int, to_line: float) -> Reason:
    if is_exempt(world, car, connector):
        return Reason.OPEN_ROAD
    if connector.rule == Rule.STOP:
        if to_line < 3 * _SHORT_OF_LINE and abs(car.motion.speed) < STANDING:
            car.race.halted_number = number
        return Reason.OPEN_ROAD if car.race.halted_number == number else Reason.STOP_SIGN
    if connector.rule != Rule.SIGNAL or aspect_of(world, connector) >= Aspect.PERMITTED:
        return Reason.OPEN_ROAD
    can_stop = braking_distance(car, car.style.hardest_braking) < to_line
    return Reason.LIGHT if can_stop else Reason.OPEN_ROAD


@helper
def _across_ground(car: Row, stations: Table) -> float:
    """By the marks of its target's trail, or back to the nearest road. Returns where it ends."""
    motion, trail, target, race = car.motion, car.trail, car.target, car.race
    x, y, heading, left, mark = motion.x, motion.y, motion.yaw, 0.0, 0
    last = race.verge_x, race.verge_y, race.verge_z
    if trail.is_followed:
        last = target.x, target.y, target.z
    distance = portable.hypot(last[0] - motion.x, last[1] - motion.y)
    for number in range(len(stations)):
        while left <= 0 and mark <= trail.count * trail.is_followed:
            is_last = mark == trail.count * trail.is_followed
            to_x, to_y = last[:2] if is_last else (trail.x[mark], trail.y[mark])
            heading, left = portable.atan2(to_y - y, to_x - x), portable.hypot(to_x - x, to_y - y)
            mark += 1
        cos, sin = portable.cos_sin(heading)
        if number == 0:
            x, y, left = x - ASTERN * cos, y - ASTERN * sin, left + ASTERN
        station = stations[number]
        share = min(max(number * SPACING - ASTERN, 0.0) / max(distance, 1.0), 1.0)
        station.x, station.y, station.heading = x, y, heading
        station.z = motion.z + (last[2] - motion.z) * share
        station.pace = max(_OPEN_PACE, (target.speed + 5.0) * trail.is_followed)
        station.bounds[LEFT] = station.bounds[RIGHT] = _OPEN_ROOM
        for index in range(len(station.room)):
            station.room[index] = _OPEN_ROOM
        x, y, left = x + SPACING * cos, y + SPACING * sin, left - SPACING
    return math.inf if trail.is_followed else float(ASTERN + distance)


@helper
def _widen_bounds(car: Row, stations: Table) -> None:
    """A car that is out of bounds, as when its conduct has changed, has a while to get back."""
    first, offset = int(ASTERN / SPACING), car.place.offset * (car.place.lane != NONE)
    side, length = (
        LEFT if offset > 0 else RIGHT,
        _GETS_BACK_IN[0] + _GETS_BACK_IN[1] * abs(car.motion.speed),
    )
    edge = abs(offset) + car.spec.width / 2
    excess = edge - stations[first].bounds[side]
    is_off_road = edge > room_beside(stations[first], side, Surface.PAVEMENT.value) + _STRAYING
    lingers = 1.1 if is_off_road and car.place.lane != NONE else 2.0  # at 1, it turns back at once
    for number in range(len(stations) * (excess > _STRAYING)):
        share = lingers - 2 * (number - first) * SPACING / length
        stations[number].bounds[side] += excess * clamp(share, 0.0, 1.0)


@helper
def _set_paces(world: World, car: Row, stations: Table) -> None:
    """The speed at each station from which it can still brake for all that come later."""
    last, style = len(stations) - 1, car.style
    later = math.sqrt(2 * style.braking * SPACING)  # nothing is known of what lies beyond
    for number in range(last, -1, -1):
        station = stations[number]
        station.cos, station.sin = portable.cos_sin(station.heading)
        first, final = max(number - _BEND_STATIONS, 0), min(number + _BEND_STATIONS, last)
        turned = 1e-6
        for between in range(first, final):
            turned += abs(wrapped(stations[between + 1].heading - stations[between].heading))
        in_bend = math.sqrt(style.cornering * 2 * _BEND_STATIONS * SPACING / turned)
        in_bend = min(in_bend, _SLIDES_FROM + _SLIDING * (in_bend - _SLIDES_FROM))
        zoned = limit_within(world, (station.x, station.y, station.z))
        braked = math.sqrt(later * later + 2 * style.braking * SPACING)
        later = station.pace = min(station.pace, in_bend, zoned, braked, style.top_speed)


@helper
def _to_closed_gate(world: World, car: Row, stations: Table) -> float:
    """Where its centre stops for the nearest, or infinity."""
    nose, nearest = ASTERN + car.spec.length / 2, math.inf
    for gate in world.gates:
        for number in range(int(nose / SPACING), len(stations) * gate.is_closed):
            station = stations[number]
            if is_in_area(gate.area, station.x, station.y, station.z, 0.0):
                room = (number - 1) * SPACING - nose
                if braking_distance(car, car.style.hardest_braking) < room + SPACING:
                    nearest = min(nearest, float(ASTERN + room - SPACING))
                break
    return nearest
