"""A driver who is off the lanes: picks one, finds a path to it, waits for a gap and goes.

Neighbours take turns. The one whose turn it is claims its path, as occupancies to stop for.
"""

import math

from drivengine_core.lanes.geometry import SAME_DECK, clamp, pose_at, segment_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.spatial import cell_entries, cell_span, match_lane
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.manoeuvres.lane_choice import has_obstacle
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.off_lane.ground_grid import (
    corner_round,
    draw_roads,
    farthest_out,
    off_paving,
)
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import (
    Ground,
    end_range,
    find_path,
    is_leg_free,
)
from drivengine_core.traffic.driver.trouble import is_reeling
from drivengine_core.traffic.models.decision import give_reason
from drivengine_core.traffic.models.footprint import Rectangle, gap_between, outline
from drivengine_core.traffic.models.motion_primitives import (
    STRAIGHT,
    after_leg,
    along_leg,
    body_at,
    drop_path,
    has_path,
    leg_length,
    pose_of,
    propose_path,
    set_leg,
    set_path_state,
    share_driven,
    wobble,
)
from drivengine_core.traffic.perception.neighbours import (
    PATH_REACH,
    look_around,
    rectangle_of,
    spare_room,
)
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.perception.wait_graph import queue_of
from drivengine_core.traffic.routing.planning import has_way_on
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, PathState, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    is_in_traffic,
    may_drive,
    route_count,
    route_lane,
    shortest_shift,
    velocity_of,
    would_choose,
)
from drivengine_core.traffic.state.parts import LEGS_PER_CAR
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.schedule import scatter
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import ALL_CLASSES
from drivengine_kernels import helper, portable

_REACH = 30.0  # m within which a car looks for a lane
_TURN_WITHIN = 14.0  # m between bodies within which only one car at a time steers freely
_PATIENCE = 4.0  # s of waiting for a gap, after which traffic is asked to wait instead
_GAP = 4.0  # s that traffic has to be away, until then
_LOOK_AGAIN = 1.0  # s after a search that found nothing
_WAITS_FOR_A_QUEUE = 20  # such searches, before it leaves the paving to get round that
_NOSE_TO_NOSE = 1.5  # m
_BACK_AWAY = 7.5  # m
_CREEPING = 1.0  # m/s, right beside a body


@helper
def steer_freely(world: World, car: Row) -> None:
    now, search = time_of(world), car.search
    if is_reeling(world, car):
        drop_path(car)
        give_reason(car, Reason.KNOCKED, NONE)
    elif has_path(car):
        _go_if_clear(world, car, world.scratch.neighbours[: look_around(world, car, PATH_REACH)])
    elif now >= search.again_at and portable.hypot(*velocity_of(car)) <= STANDING:
        neighbours = world.scratch.neighbours[: look_around(world, car, PATH_REACH)]
        search.again_at, search.awaits_traffic = now + 0.3, not has_its_turn(world, neighbours)
        if not search.awaits_traffic and not back_away(world, car, neighbours):
            _search(world, car, neighbours)
    is_under_way = car.path.state == PathState.FOLLOWING
    car.driver.is_reversing = is_under_way and car.path.legs[car.path.leg] < 0


@helper
def take_path(world: World, car: Row, count: int, is_backing_off: bool) -> None:
    """The first `count` of the legs that have been set, if it is this car's turn."""
    search = car.search
    search.began_at, search.claims_path, search.is_backing_off = (
        time_of(world),
        False,
        is_backing_off,
    )
    propose_path(car, count)
    request(car, Ask.TAKE_TURN)


@helper
def grant_turn(world: World, car: Row) -> None:
    """For `resolve`. A neighbour may have found a path in the same step."""
    neighbours = world.scratch.neighbours[: look_around(world, car, PATH_REACH)]
    car.search.awaits_traffic = not has_its_turn(world, neighbours)
    set_path_state(car, PathState.NONE if car.search.awaits_traffic else PathState.WAITING)


@helper
def has_its_turn(world: World, neighbours: Table) -> bool:
    for body in neighbours:
        if body.slot != NONE and body.gap < _TURN_WITHIN and world.cars[body.slot].shown.has_path:
            return False
    return True


@helper
def back_off(world: World, car: Row, neighbours: Table, gear: int, distance: float) -> bool:
    """Give the car a straight path of up to this length, if there is room for any.

    Only its first leg may take it farther off the paving.
    """
    count, grid, corner = 0, world.scratch.grid, corner_round(car.motion.x, car.motion.y)
    draw_roads(world.graph, grid, corner, car.motion.z)
    allowed = farthest_out(grid, corner, outline(car, 0.0))
    while count * leg_length(car) < distance:
        body = outline(car, gear * (count + 1) * leg_length(car))
        is_too_far_out = count > 0 and off_paving(grid, corner, body) > allowed
        if is_too_far_out or spare_room(neighbours, body, 0.3) < 0:
            break
        set_leg(car, count, gear * STRAIGHT)
        count += 1
    if count > 0:
        take_path(world, car, count, True)
    return count > 0


@helper
def back_away(world: World, car: Row, neighbours: Table) -> bool:
    """Of two cars that stand nose to nose, the first that has room behind it backs away."""
    now = time_of(world)
    for body in neighbours:
        if body.slot == NONE or body.is_moving or body.gap > _NOSE_TO_NOSE:
            continue
        other, touching = world.cars[body.slot], min(body.gap, 0.2)
        is_jammed = (
            gap_between(outline(car, _NOSE_TO_NOSE), rectangle_of(body)) < touching
            and gap_between(outline(other, _NOSE_TO_NOSE), outline(car, 0.0)) < touching
            and portable.cos(car.motion.yaw - other.motion.yaw) < 0.7
        )
        shown = other.shown
        is_settled = now < max(car.history.unjammed_until, shown.unjammed_until, shown.backs_until)
        if is_jammed and not is_settled and back_off(world, car, neighbours, -1, _BACK_AWAY):
            car.history.unjammed_until = now + 15.0
            return True
    return False


@helper
def aim_at(graph: Graph, car: Row, slot: int, s: float) -> None:
    """A place rather than a lane is remembered, as lanes may be reloaded meanwhile."""
    point, search = graph.points[segment_at(graph.points, graph.lanes[slot], s)], car.search
    search.aim_x, search.aim_y, search.aim_z, search.aim_yaw = pose_at(point, s)


@helper
def _search(world: World, car: Row, neighbours: Table) -> None:
    graph, search = world.graph, car.search
    if car.driver.mode == Mode.DETOURING:
        aim = search.aim_x, search.aim_y, search.aim_z
        slot, earliest = match_lane(graph, aim, 2.0, search.aim_yaw, 4.0, ALL_CLASSES)
    else:
        slot, earliest = choose_lane(world, car, False), 0.0
        search.is_far_from_lanes = slot == NONE
    count, awaits_queue = 0, slot != NONE and _has_queue_beside(world, neighbours)
    if slot != NONE:
        count = find_path(world, car, neighbours, slot, earliest, Ground.PAVING)
        is_patient = car.driver.mode == Mode.REJOINING and search.failures < _WAITS_FOR_A_QUEUE
        if count == 0 and not (awaits_queue and is_patient):
            count = find_path(world, car, neighbours, slot, earliest, Ground.ANY)
    if count > 0:
        take_path(world, car, count, False)
        search.failures = 0
        return

    search.failures, search.again_at = search.failures + 1, time_of(world) + _LOOK_AGAIN
    if search.failures >= 3:
        set_mode(car, Mode.REJOINING)
    if search.failures % 6 == 0:  # the walls are only guesses
        car.walls.count = 0
    search.awaits_traffic |= awaits_queue


@helper
def _has_queue_beside(world: World, neighbours: Table) -> bool:
    """One that has reasons of its own, and so will make room in the end."""
    for body in neighbours:
        if body.slot != NONE and body.gap < 8.0 and is_in_traffic(world.cars[body.slot]):
            queue = queue_of(world, world.cars[body.slot])
            if is_in_traffic(world.cars[queue.head]) and not queue.is_cycle:
                return True
    return False


@helper
def choose_lane(world: World, car: Row, is_escape: bool) -> int:
    """The one that is least trouble to reach. The more often it fails, the wider it casts about.

    An escape leads off the car's route, and neither into a junction nor up to an obstacle.
    """
    graph, motion, best, best_s, least = world.graph, car.motion, NONE, 0.0, math.inf
    failures = car.search.failures + car.walls.count // 2
    west, east = cell_span(motion.x, _REACH)
    for column in range(west, east + 1):
        first, last = cell_entries(graph, column, motion.y, _REACH)
        for entry in range(first, last):
            slot = graph.cell_lanes[entry]
            lane = graph.lanes[slot]
            low, high = end_range(car, lane)
            if not lane.viable or high < low:
                continue
            s = clamp(abreast_on(graph, car, slot)[0], low, high)
            if is_escape and not _is_way_out(world, car, slot, s):
                continue
            x, y, z, heading = pose_at(graph.points[segment_at(graph.points, lane, s)], s)
            distance = portable.hypot(x - motion.x, y - motion.y)
            cost = 1.5 * distance + 4.0 * abs(wrapped(heading - motion.yaw))
            cost += 8.0 * lane.is_connector + 15.0 * (not would_choose(car, lane))
            cost += 40.0 * (not may_drive(car, lane))
            cost += 8.0 * min(failures, 4) * scatter(lane.id % 1009 * (failures + 1.0))
            is_level = abs(z - motion.z) < SAME_DECK + 0.15 * distance
            if distance < _REACH and is_level and cost < least:
                best, best_s, least = slot, s, cost
    if best != NONE:
        aim_at(graph, car, best, best_s)
    return best


@helper
def _go_if_clear(world: World, car: Row, neighbours: Table) -> None:
    path, search, is_coping = car.path, car.search, car.trouble.cause == NO_CAUSE
    has_waited = time_of(world) - search.began_at > _PATIENCE
    search.claims_path |= has_waited and is_coping
    is_patient = not (search.claims_path or has_waited)
    pose, search.awaits_traffic = (path.x, path.y, path.yaw), False
    set_path_state(car, PathState.WAITING)
    if _is_about_to_touch(car, neighbours) or not _is_path_free(car, neighbours):
        if abs(car.motion.speed) < STANDING:  # until then it brakes along the path
            drop_path(car)
        return
    for index in range(
        path.leg, min(path.leg + (LEGS_PER_CAR if is_patient else 5), path.leg_count)
    ):
        pose = after_leg(car, pose, path.legs[index])
        rectangle = body_at(car, pose)
        for body in neighbours:
            if body.is_moving and _comes_through(world, car, body, rectangle, is_patient):
                search.awaits_traffic = True
                give_reason(car, Reason.GIVING_WAY, NONE)
                return
    set_path_state(car, PathState.FOLLOWING)
    search.pace = math.inf
    for body in neighbours:
        search.pace = min(search.pace, _CREEPING + 1.2 * max(body.gap, 0.0))
    search.claims_path = is_coping
    give_reason(car, Reason.STEERING_FREELY, NONE)


@helper
def _comes_through(
    world: World, car: Row, body: Row, rectangle: Rectangle, is_patient: bool
) -> bool:
    """Whether a moving body will be where the car wants to go."""
    speed = portable.hypot(body.vx, body.vy)
    seconds = _GAP if is_patient else 0.5 + speed / 7.0  # in which it could stop
    x, y = body.x + body.vx * seconds / 2, body.y + body.vy * seconds / 2
    length = body.half_length + speed * seconds / 2
    swept = x, y, body.vx / speed, body.vy / speed, length, body.half_width
    # Whatever heads for the car where it stands has to stop for it anyway.
    is_ours = gap_between(outline(car, 0.0), swept) < 0
    if gap_between(rectangle, rectangle_of(body) if is_ours else swept) < 0.25 + wobble(car):
        return True
    is_on_lane = body.slot != NONE and is_in_traffic(world.cars[body.slot])
    return is_on_lane and _bends_into(world, car, body, rectangle, speed * seconds)


@helper
def _bends_into(world: World, car: Row, body: Row, rectangle: Rectangle, reach: float) -> bool:
    """The same along the lanes of another car, as far as it shows them."""
    graph, other = world.graph, world.cars[body.slot]
    for step in range(1, math.ceil(reach / 2.0) + 1):
        lane, s = graph.lanes[other.place.lane], other.place.s + 2.0 * step
        if s > lane.length and other.shown.next_lane != NONE:
            lane, s = graph.lanes[other.shown.next_lane], s - lane.length
            if s > lane.length and lane.link_count == 1:
                lane, s = graph.lanes[graph.links[lane.first_link]], s - lane.length
        point = graph.points[segment_at(graph.points, lane, s)]
        x, y = pose_at(point, s)[:2]
        there = x, y, point.cos, point.sin, body.half_length, body.half_width
        if gap_between(outline(car, 0.0), there) < 0:
            return False
        if gap_between(rectangle, there) < 0.25 + wobble(car):
            return True
    return False


@helper
def _is_way_out(world: World, car: Row, slot: int, s: float) -> bool:
    for index in range(route_count(car)):
        if route_lane(car, index) == slot:
            return False
    lane = world.graph.lanes[slot]
    leads_on = has_way_on(world.graph, lane) or lane.usable_to - s > 4 * shortest_shift(car)
    is_free = not has_obstacle(world, slot, s, s + 4 * shortest_shift(car))
    return bool(leads_on and is_free and may_drive(car, lane) and not lane.is_connector)


@helper
def _is_about_to_touch(car: Row, neighbours: Table) -> bool:
    """From where the body really is, which is never quite where the path has it."""
    path, speed = car.path, abs(car.motion.speed)
    leg, to_stop = path.legs[path.leg], 0.15 + speed * (0.35 + speed / 6.0)
    share = min(to_stop / leg_length(car), max(1.0 - share_driven(car), 0.0))
    for part in (0.5, 1.0):
        pose = along_leg(car, pose_of(car), leg, part * share)
        if spare_room(neighbours, body_at(car, pose), 0.12) < 0:
            return True
    return False


@helper
def _is_path_free(car: Row, neighbours: Table) -> bool:
    """Its next few legs, of whatever has come to stand there."""
    path = car.path
    pose, driven = (path.x, path.y, path.yaw), share_driven(car)
    for leg in path.legs[path.leg : min(path.leg + 3, path.leg_count)]:
        if not is_leg_free(car, neighbours, pose, leg, (driven, 0.2), 0.2):
            return False
        pose, driven = after_leg(car, pose, leg), 0.0
        if spare_room(neighbours, body_at(car, pose), 0.3) < 0:
            return False
    return True
