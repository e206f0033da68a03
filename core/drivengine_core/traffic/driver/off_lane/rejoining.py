"""A driver who is off the lanes: picks one, finds a path to it, waits for a gap and goes.

Neighbours take turns. The one whose turn it is claims its path, as marks that traffic stops for.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import (
    SAME_DECK,
    clamp,
    place_on,
    pose_at,
    segment_at,
    wrapped,
)
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.spatial import cell_entries, cell_span, match_lane
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import end_range, find_path
from drivengine_core.traffic.models.motion_primitives import (
    STRAIGHT,
    after_leg,
    begin_path,
    body_at,
    drop_path,
    has_path,
    leg_length,
)
from drivengine_core.traffic.perception.neighbours import (
    gap_between,
    look_around,
    outline,
    rectangle_of,
    spare_room,
)
from drivengine_core.traffic.perception.waiting import head_of_queue
from drivengine_core.traffic.state.basics import (
    STANDING,
    may_drive,
    scatter,
    velocity_of,
    would_choose,
)
from drivengine_core.traffic.state.car import NO_CAUSE, Reason
from drivengine_core.traffic.state.structs import Body
from drivengine_core.traffic.state.world import World

_REACH = 30.0  # m within which a car looks for a lane
_TURN_WITHIN = 14.0  # m between bodies within which only one car at a time steers freely
_PATIENCE = 4.0  # s of waiting for a gap, after which traffic is asked to wait instead
_GAP = 4.0  # s that traffic has to be away, until then
_LOOK_AGAIN = 1.0  # s after a search that found nothing
_NOSE_TO_NOSE = 1.5  # m
_BACK_AWAY = 7.5  # m


@helper
def steer_freely(world: World, car: Row) -> bool:
    """Returns whether it is up to this car to get on, rather than up to traffic."""
    now = world.common[0].time
    car.follows_path = False
    if now < car.shaken_until or car.tilted_for > 0:
        drop_path(car)
        car.reason = Reason.KNOCKED
        return False
    if not has_path(car):
        vx, vy = velocity_of(car)
        if now < car.searches_at or math.hypot(vx, vy) > STANDING:
            return not car.awaits_traffic
    neighbours = world.scratch.neighbours[: look_around(world, car)]
    if not has_path(car):
        car.searches_at, car.path_since = now + 0.3, now
        car.awaits_traffic = not has_its_turn(world, neighbours)
        if not car.awaits_traffic and not back_away(world, car, neighbours):
            _search(world, car, neighbours)
        if not has_path(car):
            return not car.awaits_traffic
    if car.body != Body.PHYSICAL:  # nothing else tells it the lie of the land
        distance = max(math.hypot(car.aim_x - car.x, car.aim_y - car.y), 1.0)
        car.z += (car.aim_z - car.z) * min(0.1 * abs(car.speed) / distance, 1.0)
        car.grade = 0.0
    _go_if_clear(world, car, neighbours)
    return not car.awaits_traffic


@helper
def has_its_turn(world: World, neighbours: Table) -> bool:
    for body in neighbours:
        if body.slot != NONE and body.gap < _TURN_WITHIN and has_path(world.cars[body.slot]):
            return False
    return True


@helper
def back_off(car: Row, neighbours: Table, gear: int, distance: float) -> bool:
    """Give the car a straight path of up to this length, if there is room for any."""
    count = 0
    while count * leg_length(car) < distance:
        if spare_room(neighbours, outline(car, gear * (count + 1) * leg_length(car)), 0.3) < 0:
            break
        car.legs[count], count = gear * STRAIGHT, count + 1
    begin_path(car, count)
    car.is_backing_off = count > 0
    return count > 0


@helper
def back_away(world: World, car: Row, neighbours: Table) -> bool:
    """Of two cars that stand nose to nose, the first that has room behind it backs away."""
    now = world.common[0].time
    for body in neighbours:
        if body.slot == NONE or body.is_moving or body.gap > _NOSE_TO_NOSE:
            continue
        other = world.cars[body.slot]
        is_jammed = (
            gap_between(outline(car, _NOSE_TO_NOSE), rectangle_of(body)) < min(body.gap, 0.2)
            and gap_between(outline(other, _NOSE_TO_NOSE), outline(car, 0.0)) < min(body.gap, 0.2)
            and math.cos(car.yaw - other.yaw) < 0.7
        )
        is_settled = now < max(car.unjammed_until, other.backs_until)
        if is_jammed and not is_settled and back_off(car, neighbours, -1, _BACK_AWAY):
            car.unjammed_until = other.unjammed_until = now + 15.0
            return True
    return False


@helper
def _search(world: World, car: Row, neighbours: Table) -> None:
    graph, now = world.graph, world.common[0].time
    car.is_backing_off = False
    if car.is_detouring:
        aim = car.aim_x, car.aim_y, car.aim_z
        slot, earliest = match_lane(graph, aim, 2.0, car.aim_yaw, 4.0, 1 << car.route_class)
    else:
        slot, earliest = _choose_lane(graph, car), 0.0
        car.is_far_from_lanes = slot == NONE
    if slot != NONE and find_path(world, car, neighbours, slot, earliest, False):
        car.failed_searches = 0
        return
    car.failed_searches, car.searches_at = car.failed_searches + 1, now + _LOOK_AGAIN
    car.is_detouring &= car.failed_searches < 3
    if car.failed_searches % 6 == 0:  # the walls are only guesses
        car.wall_count = 0
    for body in neighbours:  # a queue that has reasons of its own will make room in the end
        if body.slot != NONE and body.gap < 8.0 and world.cars[body.slot].lane != NONE:
            head, is_circle = head_of_queue(world, world.cars[body.slot])
            car.awaits_traffic |= slot != NONE and world.cars[head].lane != NONE and not is_circle


@helper
def aim_at(graph: Graph, car: Row, slot: int, s: float) -> None:
    """A place rather than a lane is remembered, as lanes may be reloaded meanwhile."""
    point = graph.points[segment_at(graph.points, graph.lanes[slot], s)]
    car.aim_x, car.aim_y, car.aim_z, car.aim_yaw = pose_at(point, s)


@helper
def _choose_lane(graph: Graph, car: Row) -> int:
    """The one that is least trouble to reach. The more often it fails, the wider it casts about."""
    best, best_s, least = NONE, 0.0, math.inf
    failures = car.failed_searches + car.wall_count // 2
    west, east = cell_span(car.x, _REACH)
    for column in range(west, east + 1):
        first, last = cell_entries(graph, column, car.y, _REACH)
        for entry in range(first, last):
            lane = graph.lanes[graph.cell_lanes[entry]]
            low, high = end_range(car, lane)
            if not may_drive(car, lane) or high < low:
                continue
            s = clamp(place_on(graph.points, lane, car.x, car.y, car.z)[0], low, high)
            x, y, z, heading = pose_at(graph.points[segment_at(graph.points, lane, s)], s)
            distance = math.hypot(x - car.x, y - car.y)
            cost = 1.5 * distance + 4.0 * abs(wrapped(heading - car.yaw))
            cost += 8.0 * lane.is_connector + 15.0 * (not would_choose(car, lane))
            cost += 8.0 * min(failures, 4) * scatter(lane.id % 1009 * (failures + 1.0))
            if distance < _REACH and abs(z - car.z) < SAME_DECK + 0.15 * distance and cost < least:
                best, best_s, least = graph.cell_lanes[entry], s, cost
    if best != NONE:
        aim_at(graph, car, best, best_s)
    return best


@helper
def _go_if_clear(world: World, car: Row, neighbours: Table) -> None:
    now = world.common[0].time
    car.claims_path |= now - car.path_since > _PATIENCE and car.trouble == NO_CAUSE
    is_patient = not car.claims_path and now - car.path_since <= _PATIENCE
    pose, car.awaits_traffic = (car.leg_x, car.leg_y, car.leg_yaw), False
    for index in range(car.leg, car.leg_count if is_patient else min(car.leg + 5, car.leg_count)):
        pose = after_leg(car, pose, car.legs[index])
        rectangle = body_at(car, pose)
        if index < car.leg + 3 and spare_room(neighbours, rectangle, 0.3) < 0:
            drop_path(car)
            return
        for body in neighbours:
            if not body.is_moving:
                continue
            speed = math.hypot(body.vx, body.vy)
            seconds = _GAP if is_patient else 0.5 + speed / 7.0  # in which it could stop
            x, y = body.x + body.vx * seconds / 2, body.y + body.vy * seconds / 2
            length = body.half_length + speed * seconds / 2
            swept = x, y, body.vx / speed, body.vy / speed, length, body.half_width
            # Whatever heads for the car where it stands has to stop for it anyway.
            is_ours = gap_between(outline(car, 0.0), swept) < 0
            if gap_between(rectangle, rectangle_of(body) if is_ours else swept) < 0.4:
                car.awaits_traffic, car.reason = True, Reason.GIVING_WAY
                return
    car.follows_path, car.claims_path = True, car.trouble == NO_CAUSE
    car.is_reversing, car.reason = car.legs[car.leg] < 0, Reason.STEERING_FREELY
