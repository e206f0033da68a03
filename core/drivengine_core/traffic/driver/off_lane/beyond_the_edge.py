"""What a car minds beyond an open end of the map, where it gives way to everything."""

import math

from drivengine_core.lanes.geometry import half_extents, last_segment, pose_at, segment_at
from drivengine_core.lanes.spatial import match_lane
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.footprint import Rectangle
from drivengine_core.traffic.models.longitudinal import (
    FIRM_BRAKING,
    braking_distance,
    gipps_acceleration,
    time_to_cover,
)
from drivengine_core.traffic.models.motion_primitives import Pose
from drivengine_core.traffic.perception.neighbours import look_around
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    route_count,
    route_lane,
    sight,
    standoff,
)
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import ALL_CLASSES
from drivengine_kernels import helper, portable

_SIDE_ROOM = 0.4  # m
_MARGIN = 2.0  # s between it and another body at a crossing
_AT_THE_CROSSING = 3.0  # m
_ALONG = 0.8  # the cosine of the angle within which a line runs along a road
_STRIDE = 2.0  # m between the points of its line that it looks at
_CROSSING_SPEED = 6.0  # m/s that it counts on reaching
_PARALLEL = 0.1  # the sine of the angle below which two lines do not cross
_MOST_SEARCHES = 5  # for a way into such a road, after which it drives on


@helper
def limit_beyond_the_edge(world: World, car: Row) -> None:
    restrict(car, longitudinal.cruising(car, car.search.pace), Reason.OPEN_ROAD, NONE)
    pose = car.motion.x, car.motion.y, car.search.aim_yaw
    if car.search.failures < _MOST_SEARCHES:
        _stop_short_of_roads(world, car, pose, 0.0)
    for body in world.scratch.neighbours[: look_around(world, car, sight(car))]:
        there = _seen_from(pose, body)
        _keep_behind(car, body, there)
        _give_way(world, car, body, there, -math.inf)


@helper
def limit_for_open_end(world: World, car: Row) -> None:
    """For a car on a lane. It minds the lines that cross beyond the edge whenever there are
    viewers, as one may turn to it when it is too late to stop."""
    if time_of(world) > car.presence.watched_at + 1.0:
        return
    lane = world.graph.lanes[route_lane(car, route_count(car) - 1)]
    to_end = car.route.end_s - car.place.odometer
    if not lane.is_exit or to_end > sight(car):
        return
    x, y, _, yaw = pose_at(world.graph.points[last_segment(lane)], lane.length)
    unbent = x - to_end * portable.cos(yaw), y - to_end * portable.sin(yaw), yaw
    _stop_short_of_roads(world, car, unbent, to_end - car.spec.length / 2 + 1.0)
    for body in world.scratch.neighbours[: look_around(world, car, sight(car))]:
        _give_way(world, car, body, _seen_from(unbent, body), to_end)


@helper
def _keep_behind(car: Row, body: Row, there: Rectangle) -> None:
    ahead, aside, cos, sin, half_length, half_width = there
    along, across = half_extents(2 * half_length, 2 * half_width, portable.atan2(sin, cos))
    gap, speed = ahead - along - car.spec.length / 2, portable.hypot(body.vx, body.vy) * cos
    is_passed = gap < 0 or not body.is_moving  # it squeezes by, as that may be waiting for it
    side_room = 0.1 if is_passed else _SIDE_ROOM
    if ahead > 0 and abs(aside) < across + car.spec.width / 2 + side_room:
        room = gap / 2 if speed < -STANDING else gap
        following = gipps_acceleration(car, room, standoff(car), speed, 0.0)
        restrict(car, following, Reason.CAR_AHEAD, body.owner)


@helper
def _give_way(world: World, car: Row, body: Row, there: Rectangle, to_edge: float) -> None:
    """Where a moving body's line crosses its own. Once it cannot stop short, it had best get on."""
    ahead, aside, cos, sin, half_length, half_width = there
    if abs(sin) < _PARALLEL:
        return
    to_line, speed = -aside / sin, portable.hypot(body.vx, body.vy)
    own_half = car.spec.width / 2 + _SIDE_ROOM
    ours = (half_width + _SIDE_ROOM + own_half * abs(cos)) / abs(sin) + car.spec.length / 2
    theirs = (own_half + (half_width + _SIDE_ROOM) * abs(cos)) / abs(sin) + half_length
    to_crossing, they_enter = ahead + to_line * cos, to_line - theirs
    leeway = _SIDE_ROOM / 2 / abs(sin)  # by which either may be in, and still let the other by
    is_too_late = braking_distance(car, car.style.hardest_braking) > to_crossing - ours + leeway
    is_about_to_go = they_enter < (-leeway if body.owner > car.id else _AT_THE_CROSSING)
    is_rival = _has_left(world, body) and world.cars[body.slot].shown.waits_for != car.id
    is_at_rest = not body.is_moving and not (is_about_to_go and is_rival)
    if is_too_late or is_at_rest or to_line + theirs < 0 or to_crossing < to_edge:
        return
    if _is_junior(world, car, body) and speed * speed / (2 * FIRM_BRAKING) < they_enter:
        return
    acceleration, top = 0.7 * car.style.acceleration, max(car.motion.speed, _CROSSING_SPEED)
    clears = time_to_cover(to_crossing + ours, car.motion.speed, acceleration, top)
    if time_to_cover(they_enter, speed, 2.0, speed + 5.0) < clears + _MARGIN:
        stopping = longitudinal.stopping(car, to_crossing - ours - 0.5)
        restrict(car, stopping, Reason.CAR_AHEAD, body.owner)


@helper
def _stop_short_of_roads(world: World, car: Row, pose: Pose, least: float) -> None:
    """Of those that its line would run along, rather than across. It first goes `least` m on."""
    graph, cos, sin, distance = (
        world.graph,
        portable.cos(pose[2]),
        portable.sin(pose[2]),
        max(least, 0.0),
    )
    while distance < sight(car):
        ahead = distance + car.spec.length / 2 + _STRIDE
        point = pose[0] + ahead * cos, pose[1] + ahead * sin, car.motion.z
        slot, s = match_lane(graph, point, car.spec.width / 2 + 1.3, pose[2], 0.0, ALL_CLASSES)
        if slot != NONE:
            lane = graph.lanes[slot]
            there = graph.points[segment_at(graph.points, lane, s)]
            along = there.cos * cos + there.sin * sin
            if along < -_ALONG or (along > _ALONG and not lane.is_exit):
                restrict(car, longitudinal.stopping(car, distance), Reason.END_OF_LANE, NONE)
                return
        distance += _STRIDE


@helper
def _seen_from(pose: Pose, body: Row) -> Rectangle:
    """With x ahead and y to the left."""
    dx, dy, cos, sin = (
        body.x - pose[0],
        body.y - pose[1],
        portable.cos(pose[2]),
        portable.sin(pose[2]),
    )
    turn = body.cos * cos + body.sin * sin, body.sin * cos - body.cos * sin
    return dx * cos + dy * sin, dy * cos - dx * sin, *turn, body.half_length, body.half_width


@helper
def _is_junior(world: World, car: Row, body: Row) -> bool:
    """Of two that leave the map, the older goes first."""
    if body.owner < car.id:
        return False
    other = world.cars[body.slot]
    is_at_exit = other.place.lane != NONE and world.graph.lanes[other.place.lane].is_exit
    return bool(_has_left(world, body) or is_at_exit)


@helper
def _has_left(world: World, body: Row) -> bool:
    return bool(body.slot != NONE and world.cars[body.slot].shown.is_leaving)
