"""Keeps each car's place on the lanes in step with where its body is.

A car follows its route. It is matched afresh, by distance, heading and height, only when it has
been moved or has strayed.
"""

from drivengine_core.lanes.geometry import (
    SAME_DECK,
    last_segment,
    place_on,
    pose_at,
    relative_to,
    segment_at,
    wrapped,
)
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.lateral import lateral_error
from drivengine_core.traffic.models.steering import steady_slip
from drivengine_core.traffic.models.trailer import guide_place
from drivengine_core.traffic.perception.lane_lists import link, unlink
from drivengine_core.traffic.state.facts import is_articulated, route_count, route_lane
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_STRAYED = 3.5  # m from where it means to be
_TURNED_AWAY = 1.9  # radians from its lane
_ASIDE, _ASKEW = 1.3, 0.55  # m and radians from which following the lane is no way back to it
_UNDER_WAY = 4.0  # m/s above which it is, from any offset
_MATCH_REACH = 8.0  # m
_HEADING_WEIGHT = 4.0  # m per radian


@helper
def follow_route(graph: Graph, car: Row) -> None:
    """The lanes' lists are left as they are, for `index` to mend."""
    points, place, x, y = graph.points, car.place, car.motion.x, car.motion.y
    s, offset = relative_to(points[place.segment], x, y)
    while s < points[place.segment].s and place.segment > graph.lanes[place.lane].first_point:
        place.segment -= 1
        s, offset = relative_to(points[place.segment], x, y)
    while s > points[place.segment + 1].s:
        if place.segment < last_segment(graph.lanes[place.lane]):
            place.segment += 1
        elif route_count(car) > 1:
            place.lane_start_s += graph.lanes[place.lane].length
            place.lane, place.lanes_driven = route_lane(car, 1), place.lanes_driven + 1
            place.segment = graph.lanes[place.lane].first_point
        else:
            break
        s, offset = relative_to(points[place.segment], x, y)
    place.s, place.offset, place.odometer = s, offset, place.lane_start_s + s
    if is_articulated(car):
        place.offset = guide_place(graph, car)[2]


@helper
def enter_lane(world: World, car: Row, slot: int, s: float) -> None:
    """The odometer runs on, so the junctions that the tail is still in stay valid."""
    place, points = car.place, world.graph.points
    leave_lane(world, car)
    place.lane, place.s, place.lane_start_s = slot, s, place.odometer - s
    place.segment = segment_at(points, world.graph.lanes[slot], s)
    place.offset = relative_to(points[place.segment], car.motion.x, car.motion.y)[1]
    link(world, car)


@helper
def leave_lane(world: World, car: Row) -> None:
    if car.place.listed_lane != NONE:
        unlink(world, car)
    car.place.lane = NONE


@helper
def abreast_on(graph: Graph, car: Row, slot: int) -> tuple[float, float]:
    """The car's `s` and offset on another lane."""
    return place_on(graph.points, graph.lanes[slot], car.motion.x, car.motion.y, car.motion.z)


@helper
def has_strayed(graph: Graph, car: Row) -> bool:
    place = car.place
    _, _, z, heading = pose_at(graph.points[place.segment], place.s)
    return bool(
        abs(lateral_error(car)) > _STRAYED
        or abs(wrapped(car.motion.yaw - heading)) > _TURNED_AWAY
        or abs(car.motion.z - z) > SAME_DECK
        or not -_STRAYED < place.s < graph.lanes[place.lane].length + _STRAYED
    )


@helper
def is_out_of_line(car: Row, point: Row, s: float, aside: float) -> bool:
    """Whether the car needs a path to its lane, being this far from where it should be."""
    askew = wrapped(car.motion.yaw - pose_at(point, s)[3])
    is_askew = min(abs(askew), abs(askew + steady_slip(car, point.curvature))) > _ASKEW
    return bool(is_askew or (abs(aside) > _ASIDE and car.motion.speed < _UNDER_WAY))


@helper
def lane_under(graph: Graph, car: Row, classes: int) -> tuple[int, float]:
    """A lane that the car could follow from where it is, or NONE; and `s` on it."""
    x, y, z = car.motion.x, car.motion.y, car.motion.z
    slot, s = match_lane(graph, (x, y, z), _MATCH_REACH, car.motion.yaw, _HEADING_WEIGHT, classes)
    if slot == NONE:
        return NONE, 0.0
    point = graph.points[segment_at(graph.points, graph.lanes[slot], s)]
    along, offset = relative_to(point, x, y)
    is_level = abs(z - pose_at(point, s)[2]) < SAME_DECK
    is_near = max(abs(along - s), abs(offset)) < _STRAYED and is_level
    return slot if is_near and not is_out_of_line(car, point, s, offset) else NONE, s


@helper
def stray_of(graph: Graph, car: Row) -> float:
    """How far its nose or its tail is from the line of its lane."""
    course = car.motion.yaw + car.controller.sin_slip_angle
    segment, s, _ = guide_place(graph, car)
    askew = wrapped(course - pose_at(graph.points[segment], s)[3])
    stray = float(abs(car.place.offset) + abs(askew) * car.spec.length / 2)
    return max(stray, _stray_of_trailer(graph, car)) if is_articulated(car) else stray


@helper
def _stray_of_trailer(graph: Graph, car: Row) -> float:
    """Its tail lags far behind a lane change. In a junction the conflict zones allow for it."""
    lane, half = graph.lanes[car.place.lane], car.spec.length / 2
    if lane.is_connector or car.place.s < car.spec.length + half:
        return 0.0
    x, y = outline(car, -half)[:2]
    return abs(
        relative_to(graph.points[segment_at(graph.points, lane, car.place.s - half)], x, y)[1]
    )
