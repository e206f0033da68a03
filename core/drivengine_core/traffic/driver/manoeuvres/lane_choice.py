"""Which lane a driver would rather be in: for its route, round an obstacle, or to overtake."""

import math

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.discipline import inner_side, keeps_to_kerb
from drivengine_core.traffic.perception.lane_lists import neighbours_at
from drivengine_core.traffic.routing import wander
from drivengine_core.traffic.routing.planning import is_on_wished_road
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    cruise_on,
    has_target,
    is_parked_in_lane,
    may_move_to,
    next_connector,
    nose_of,
    queue_space,
    route_count,
    route_lane,
    shortest_shift,
    sight,
    standoff,
    would_choose,
)
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, wide

_REST = 6.0  # s after a change before the next one by choice
_WORTH_OVERTAKING = 2.0  # m/s
_SOON, _A_WHILE = 6.0, 15.0  # s
_MOVES_OVER_ABOVE = 15.0  # m/s
_ASTRIDE = 1.5  # m from its lane's centre, beyond which a car is still in the one beside it
_NEAR_GOAL = 300.0  # m from its destination, within which a car makes no change by choice


@helper
def wanted_side(world: World, car: Row) -> tuple[int, bool]:
    """LEFT, RIGHT or NONE; and whether the change is needed, rather than by choice."""
    graph = world.graph
    lane, inner = graph.lanes[car.place.lane], inner_side(world)
    gap, now = car.obstruction.obstacle_s - nose_of(car), time_of(world)
    if abs(car.place.offset) >= _ASTRIDE:
        return _side_to_go_back(world, car), True
    if gap < lane.length - car.place.s or now < car.obstruction.wrong_way_until:
        side, changes = _nearest_free_lane(world, car, inner)
        is_due = gap < changes * sight(car) or gap == math.inf
        if side != NONE and is_due and (changes == 1 or gap > changes * shortest_shift(car)):
            return side, True
    elif car.obstruction.obstacle_s < math.inf and _is_exit_closed(world, car, car.place.lane):
        for side in (inner, 1 - inner):
            target = lane.change[side]
            if _is_open(graph, car, target) and not _is_exit_closed(world, car, target):
                return side, True
    if is_on_wished_road(graph, car):
        side = car.next_change.side
        return side if _is_open(graph, car, lane.change[side]) else NONE, car.next_change.is_needed
    if has_target(car) and 0 < car.target.gap < sight(car):
        return _side_of_target(graph, car), True
    if now < car.history.changed_lane_at + _REST:
        return NONE, False
    side = _side_to_get_on(world, car)
    return _side_for_manners(world, car) if side == NONE else side, False


@helper
def _side_of_target(graph: Graph, car: Row) -> int:
    """If that is in a lane beside its own; or NONE."""
    for side in (LEFT, RIGHT):
        beside = graph.lanes[car.place.lane].change[side]
        if beside != NONE and wide(car.goal.lane) in (beside, graph.lanes[beside].change[side]):
            return side if car.goal.lane != NONE and _is_open(graph, car, beside) else NONE
    return NONE


@helper
def _side_to_get_on(world: World, car: Row) -> int:
    """Past what is slower, or out of a siren's way."""
    now, inner = time_of(world), inner_side(world)
    is_ushered = now < max(car.appeals.clears_lane_until, car.appeals.hooted_until)
    is_slowed = car.obstruction.slow_s - nose_of(car) < sight(car)
    is_held = car.place.ahead != NONE and now >= car.appeals.makes_way_until
    if not (is_slowed or ((is_held or is_ushered) and car.motion.speed >= 2.0)):
        return NONE
    least = -0.5 if is_ushered else _prospect(world, car, car.place.lane, _SOON) + _WORTH_OVERTAKING
    may_undertake = is_ushered or is_slowed or not keeps_to_kerb(world, car)
    for side in (1 - inner, inner) if is_ushered else (inner, 1 - inner):
        if (side == inner or may_undertake) and _promises(world, car, side, least, _SOON):
            return side
    return NONE


@helper
def _side_for_manners(world: World, car: Row) -> int:
    """Over for a car that is joining the road, or else back towards the kerb."""
    inner = inner_side(world)
    if is_asked_over(world, car):
        joiner = world.cars[find_car(world.cars, car.appeals.courtesy_for)]
        least = joiner.motion.speed - _WORTH_OVERTAKING
        return inner if _promises(world, car, inner, least, _SOON) else NONE
    is_needed_here = time_of(world) < max(car.appeals.makes_way_until, car.appeals.courtesy_until)
    if is_needed_here or not keeps_to_kerb(world, car):
        return NONE
    least = _prospect(world, car, car.place.lane, _A_WHILE) - 0.5
    return 1 - inner if _promises(world, car, 1 - inner, least, _A_WHILE) else NONE


@helper
def is_asked_over(world: World, car: Row) -> bool:
    """Whether a car wants to come in from the kerb side, while this one is at speed."""
    if car.motion.speed < _MOVES_OVER_ABOVE or time_of(world) >= car.appeals.courtesy_until:
        return False
    slot = find_car(world.cars, car.appeals.courtesy_for)
    return bool(slot != NONE and world.cars[slot].shown.signalled_side != 1 - inner_side(world))


@helper
def _promises(world: World, car: Row, side: int, speed: float, seconds: float) -> bool:
    """Whether the lane on that side will do for the route, and for more than this speed."""
    graph = world.graph
    target = graph.lanes[car.place.lane].change[side]
    return (
        _is_open(graph, car, target)
        and _prospect(world, car, target, seconds) > speed
        and would_choose(car, graph.lanes[target])
        and _keeps_route(world, car, target)
    )


@helper
def _side_to_go_back(world: World, car: Row) -> int:
    """A change is given up if an obstacle has stopped it halfway."""
    side = LEFT if car.place.offset > 0 else RIGHT
    is_stopped = car.wait.is_stalled and car.decision.reason == Reason.OBSTACLE
    target = world.graph.lanes[car.place.lane].change[side]
    return side if is_stopped and _is_open(world.graph, car, target) else NONE


@helper
def _is_open(graph: Graph, car: Row, slot: int) -> bool:
    return (
        slot != NONE
        and may_move_to(car, graph.lanes[car.place.lane], graph.lanes[slot])
        and car.place.s > graph.lanes[slot].usable_from - 5
    )


@helper
def has_obstacle(world: World, slot: int, s_from: float, s_to: float) -> bool:
    """Whether one stands in the middle of this part of a lane."""
    index = world.lane_heads[slot].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        if it.s_to > s_from and it.s_from < s_to and is_parked_in_lane(it):
            return True
        index = it.next
    return False


@helper
def _is_exit_closed(world: World, car: Row, slot: int) -> bool:
    """Whether a lane has no way, or an obstructed one, to where the car will leave the junction."""
    graph = world.graph
    if route_count(car) < 2 or not graph.lanes[route_lane(car, 1)].is_connector:
        return False
    way = wander.way_to_arm(graph, car, slot, graph.lanes[route_lane(car, 1)].to_arm)
    if way == NONE or has_obstacle(world, way, 0.0, math.inf):
        return True
    beyond = graph.links[graph.lanes[way].first_link]
    return has_obstacle(world, beyond, 0.0, standoff(car) + 2 * queue_space(car))


@helper
def _prospect(world: World, car: Row, slot: int, seconds: float) -> float:
    """The speed that a lane promises for so long; negative if an obstacle closes it."""
    if has_obstacle(world, slot, car.place.s - car.spec.length, car.place.s + 1.5 * sight(car)):
        return -1.0
    cruise = cruise_on(car, world.graph.lanes[slot])
    is_own = slot == car.place.lane
    if is_own and car.obstruction.slow_s - nose_of(car) < sight(car):
        return 0.0
    ahead = car.place.ahead if is_own else neighbours_at(world, slot, car.place.s)[1]
    if ahead == NONE:
        return cruise
    leader = world.cars[ahead]
    spare = leader.place.s - car.place.s - car.spec.length - car.style.headway * car.motion.speed
    return min(cruise, max(float(leader.motion.speed + spare / seconds), 0.0))


@helper
def _keeps_route(world: World, car: Row, target: int) -> bool:
    """Whether another lane leads where the car is going, as far as it has planned."""
    graph = world.graph
    if car.route.goal_number != NONE and car.route.goal_s - car.place.odometer < _NEAR_GOAL:
        return False
    index = next_connector(graph, car)
    for number in range(1, index):
        if graph.lanes[target].link_count != 1:
            return False
        target = graph.links[graph.lanes[target].first_link]
        own = graph.lanes[route_lane(car, number)]
        if would_choose(car, own) and not would_choose(car, graph.lanes[target]):
            return False
    if index == route_count(car):
        return bool(graph.lanes[target].is_exit or wander.leads_on(graph, car, target))
    return wander.way_to_arm(graph, car, target, graph.lanes[route_lane(car, index)].to_arm) != NONE


@helper
def _nearest_free_lane(world: World, car: Row, inner: int) -> tuple[int, int]:
    """The side on which it lies, or NONE; and how many changes it takes."""
    graph, best, fewest = world.graph, NONE, 0
    gap = min(car.obstruction.obstacle_s - car.place.odometer, 2 * sight(car))
    tail, beyond = car.place.s - car.spec.length, car.place.s + max(gap + 15.0, 1.5 * sight(car))
    for side in (inner, 1 - inner):
        slot, changes = graph.lanes[car.place.lane].change[side], 1
        while _is_open(graph, car, slot) and has_obstacle(world, slot, tail, beyond):
            slot, changes = graph.lanes[slot].change[side], changes + 1
        if _is_open(graph, car, slot) and (best == NONE or changes < fewest):
            best, fewest = side, changes
    return best, fewest
