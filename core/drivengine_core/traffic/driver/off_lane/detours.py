"""When a car leaves its lane of its own accord: to back off, or to go round what blocks it."""

import math

from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import Ground, end_range, find_path
from drivengine_core.traffic.driver.off_lane.rejoining import (
    aim_at,
    back_away,
    back_off,
    choose_lane,
    has_its_turn,
    take_path,
)
from drivengine_core.traffic.driver.racing.racer import back_out
from drivengine_core.traffic.junctions.lights import faces_red_light
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.models.motion_primitives import (
    drop_path,
    gear_of,
    has_path,
    leg_length,
)
from drivengine_core.traffic.perception.lane_lists import leader_of
from drivengine_core.traffic.perception.neighbours import PATH_REACH, WALL_DEPTH, look_around
from drivengine_core.traffic.perception.wait_graph import is_mutual_wait, queue_of
from drivengine_core.traffic.routing.goals import keeps_goal
from drivengine_core.traffic.state.driver_parts import WALLS_PER_CAR
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    is_articulated,
    is_on_lane,
    is_racing,
    nose_of,
    passes,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.requests import awaits_answer
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

# In s of being blocked, red lights apart.
_GO_ROUND_AFTER = 25.0
_GO_ROUND_NEAR_JUNCTION_AFTER = 11.0
_GO_ROUND_IN_JUNCTION_AFTER = 7.0
_DESPERATE_AFTER = 60.0  # any way will do then, on the road or off it
_DESPERATE_IN_JUNCTION_AFTER = 15.0

_MOST_BACKING, _MOST_DESPERATE_BACKING = 4.0, 15.0  # m on top of its length
_FOLLOWS_FOR = 25.0  # s
_SEARCH_EVERY = 2.0  # s
_JAMMED_AFTER = 2.0  # s of standing nose to nose
_UNSETTLED_SECONDS = 120.0  # after a knock, in which a jam is put down to it
_FARTHEST = 40.0  # m to an obstacle
_NEAR_JUNCTION = 30.0  # m
_FREED_ABOVE = 3.0  # m/s
_BACK_OFF = 2.5  # m
_REST = 8.0  # s between the attempts of a car that is in trouble


@helper
def stop_pushing(world: World, car: Row) -> None:
    """The car is pressed against something: back off, and then try another way."""
    now, trouble = time_of(world), car.trouble
    gear = gear_of(car.path.legs[car.path.leg]) if has_path(car) else 1
    car.senses.pushing_seconds, trouble.failed_pushes = 0.0, trouble.failed_pushes + 1
    _remember_wall(car, gear, car.spec.width + (4.0 if car.driver.mode == Mode.REJOINING else 1.0))
    if is_racing(car):
        back_out(world, car)
        return
    if is_on_lane(car):
        has_aim = _aim_beyond(world, car, nose_of(car) + car.spec.length)[0] != NONE
        set_mode(car, Mode.DETOURING if has_aim else Mode.REJOINING)
    drop_path(car)
    if trouble.cause != NO_CAUSE:
        car.search.again_at = now + _REST
        car.walls.count *= trouble.failed_pushes % 2
    else:
        neighbours = world.scratch.neighbours[: look_around(world, car, PATH_REACH)]
        back_off(world, car, neighbours, -gear, _BACK_OFF)


@helper
def update_blockage(world: World, car: Row, elapsed: float) -> None:
    """For a car on a lane. Traffic that flows never gets past the first lines."""
    now, wait, obstacle_s = time_of(world), car.wait, car.obstruction.obstacle_s
    is_obstructed = obstacle_s - nose_of(car) < _FARTHEST
    is_unsettled = now < car.history.unsettled_at + _UNSETTLED_SECONDS
    is_disturbed = is_unsettled or is_obstructed or passes(car.driver.manoeuvre)
    if abs(car.motion.speed) > STANDING:
        wait.blocked_seconds *= car.motion.speed < _FREED_ABOVE  # shuffling does not end the wait
        return
    if not is_disturbed and not _stands_apart(world, car):
        return
    wait.blocked_seconds += elapsed * wait.is_blocked
    if now < max(car.search.again_at, car.reversal.backs_until, wait.still_since + _JAMMED_AFTER):
        return

    car.search.again_at, reason = now + 1.0, car.decision.reason
    queue = queue_of(world, car)
    is_jammed = queue.is_cycle and queue.head == car.slot
    is_jammed = is_jammed and reason not in (Reason.EXIT_FULL, Reason.LIGHT)
    is_stranded = reason == Reason.END_OF_LANE and queue.head == car.slot and _has_roads(world, car)
    is_first = is_obstructed and _is_first(world, car)
    is_blocked = (is_jammed or is_stranded or is_first) and not faces_red_light(world, car)
    wait.is_blocked = is_blocked or (wait.is_blocked and queue.is_backing)  # which may be in vain
    is_overdue = is_blocked and wait.blocked_seconds > _patience(world, car, is_disturbed)
    if not ((is_jammed and is_disturbed) or is_overdue) or awaits_answer(car):
        return
    if is_articulated(car):  # a trailer would not keep to a tight path, so it waits on its lane
        return
    neighbours = world.scratch.neighbours[: look_around(world, car, PATH_REACH)]
    if not has_its_turn(world, neighbours):
        return
    if is_jammed and back_away(world, car, neighbours):
        set_mode(car, Mode.REJOINING)
    elif is_overdue:
        blocked_s = obstacle_s if is_first else nose_of(car) + car.spec.length
        _find_detour(world, car, neighbours, blocked_s + car.spec.length)


@helper
def _remember_wall(car: Row, gear: int, width: float) -> None:
    """Something unseen has stopped the car. It is taken to lie square across its way."""
    walls = car.walls
    index = walls.count % WALLS_PER_CAR
    walls.x[index], walls.y[index] = outline(car, gear * (car.spec.length + WALL_DEPTH) / 2)[:2]
    walls.yaw[index], walls.count, walls.width = car.motion.yaw, walls.count + 1, width


@helper
def _aim_beyond(world: World, car: Row, odometer: float) -> tuple[int, float]:
    """The first place of its route that is this far along, and if possible in no junction.

    The lane is NONE if there is none.
    """
    start, best, best_s = car.place.lane_start_s, NONE, 0.0
    for index in range(route_count(car)):
        lane = world.graph.lanes[route_lane(car, index)]
        first, last = end_range(car, lane)
        s = max(odometer - start, first)
        if start + s > car.place.odometer + 1.5 * _FARTHEST:
            break
        if s + 2.0 < last and (best == NONE or not lane.is_connector):
            best, best_s = route_lane(car, index), s
            aim_at(world.graph, car, best, s)
            if not lane.is_connector:
                break
        start += lane.length
    return best, best_s


@helper
def _is_first(world: World, car: Row) -> bool:
    """Whether no car is nearer to the obstacle. One that stands in a junction stops caring."""
    gap = car.obstruction.obstacle_s - car.place.odometer
    is_inside = world.graph.lanes[car.place.lane].is_connector
    is_impatient = is_inside and time_of(world) - car.wait.still_since > _FOLLOWS_FOR
    return bool(is_impatient or leader_of(world, car, gap)[1] >= gap)


@helper
def _find_detour(world: World, car: Row, neighbours: Table, beyond_s: float) -> None:
    """To its own route; or every other time, if it cannot stay where it is, to any other lane."""
    search, graph = car.search, world.graph
    slot, s = _aim_beyond(world, car, beyond_s)
    is_inside = graph.lanes[car.place.lane].is_connector
    patience = _DESPERATE_IN_JUNCTION_AFTER if is_inside else _DESPERATE_AFTER
    is_desperate = car.wait.blocked_seconds > patience
    most_backing = _MOST_DESPERATE_BACKING if is_desperate else _MOST_BACKING
    if slot == NONE or (search.failures % 2 == 1 and (is_inside or is_desperate)):
        slot, s = choose_lane(world, car, True), 0.0
        if slot != NONE and not is_desperate and not keeps_goal(world, car, slot, 0.0, NONE):
            slot = NONE
    ground = Ground.ANY if is_desperate else Ground.ROAD
    count = 0 if slot == NONE else find_path(world, car, neighbours, slot, s, ground)
    if count > 0 and _reversed_in(car, count) < car.spec.length + most_backing:
        take_path(world, car, count, False)
        search.claims_path, search.failures = True, 0
        set_mode(car, Mode.DETOURING)
    else:
        search.failures, search.again_at = search.failures + 1, time_of(world) + _SEARCH_EVERY


@helper
def _reversed_in(car: Row, count: int) -> float:
    """The metres of a path of so many legs."""
    backwards = 0
    for leg in car.path.legs[:count]:
        backwards += leg < 0
    return backwards * leg_length(car)


@helper
def _stands_apart(world: World, car: Row) -> bool:
    """Whether it is held by something other than a queue, a light or a wait for a gap."""
    reason = car.decision.reason
    if reason == Reason.CAR_AHEAD:
        is_out_of_lane = car.decision.waits_for == car.obstruction.owner or is_shifting(car)
        return bool(is_out_of_lane or is_mutual_wait(world, car))
    is_at_a_zone = reason in (Reason.IN_THE_WAY, Reason.CLEARED_EARLIER)
    return is_at_a_zone or reason in (Reason.END_OF_LANE, Reason.OBSTACLE, Reason.BACKING_UP)


@helper
def _has_roads(world: World, car: Row) -> bool:
    """Rather than waiting for them to be loaded."""
    last = world.graph.lanes[route_lane(car, route_count(car) - 1)]
    return bool(car.next_change.side != NONE or not last.viable)


@helper
def _patience(world: World, car: Row, is_disturbed: bool) -> float:
    """Other exits, lane changes and ordinary passes come first, where there can be any."""
    graph, start, nearest = world.graph, car.place.lane_start_s, math.inf
    if graph.lanes[car.place.lane].is_connector and is_disturbed:
        return _GO_ROUND_IN_JUNCTION_AFTER
    for index in range(route_count(car)):
        if graph.lanes[route_lane(car, index)].is_connector:
            nearest = min(nearest, start - car.obstruction.obstacle_s)
        start += graph.lanes[route_lane(car, index)].length
    is_cramped = nearest < _NEAR_JUNCTION or car.place.s < car.spec.length
    return _GO_ROUND_NEAR_JUNCTION_AFTER if is_cramped and is_disturbed else _GO_ROUND_AFTER
