"""Routes to a destination, and where a car stops whose destination is taken."""

from drivengine_core.lanes.geometry import pose_at, segment_at
from drivengine_core.lanes.graph import Graph, slot_by_id
from drivengine_core.lanes.routes import find_route
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.routing.destinations import distrust_route, set_goal
from drivengine_core.traffic.state.enums import GoalKind
from drivengine_core.traffic.state.facts import (
    class_bit,
    is_parked_in_lane,
    is_racing,
    is_same_road,
    route_count,
    route_lane,
    shortest_shift,
    standoff,
)
from drivengine_core.traffic.state.structs import TaskKind
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable, wide

_WARINESS = 20.0  # s that a lane change costs which needs all the road that it has
_SEEN_WITHIN = 100.0  # m from which a driver can tell that its place is taken
_NEAR_ENOUGH = 40.0  # m
_JUST_PASSED = 12.0  # m by which a car may have overshot a place that it is then given


@helper
def route_to_goal(world: World, car: Row, slot: int, s: float) -> int:
    """Writes `router.path` and returns its number of lanes, or 0. Lanes are changed early."""
    return route_to(world, car, (wide(slot), s), (wide(car.goal.lane), float(car.goal.s)))


@helper
def route_to(world: World, car: Row, start: tuple[int, float], end: tuple[int, float]) -> int:
    classes = class_bit(car)
    return find_route(world.graph, world.router, start, end, classes, routing_style(car))[0]


@helper
def routing_style(car: Row) -> tuple[float, float]:
    """A racing car needs no gap to change lanes, and next to no road."""
    return (0.0, 0.0) if is_racing(car) else (_WARINESS, shortest_shift(car))


@helper
def keeps_to_route(car: Row) -> bool:
    """Whether it waits for its way, where another driver would take a different one."""
    return bool(TaskKind.DRIVE <= car.task.kind <= TaskKind.ESCORT or car.berth.next_bay != 0)


@helper
def find_goal_in_route(graph: Graph, car: Row) -> None:
    """A search would begin at the route's end, and so go round the block for one within it."""
    goal, start, earliest = car.goal, car.place.lane_start_s, car.place.odometer - _JUST_PASSED
    is_stop = goal.kind == GoalKind.STOP_AT
    for index in range(route_count(car) if goal.lane != NONE else 0):
        slot = route_lane(car, index)
        lane = graph.lanes[slot]
        is_there = slot == goal.lane or (not is_stop and is_same_road(graph, slot, goal.lane))
        goal_s = start + min(goal.s, lane.length)
        if is_there and goal_s > earliest:
            if is_stop:  # a little beyond it, if need be
                goal_s = max(goal_s, car.place.odometer + braking_distance(car, car.style.braking))
            if goal_s <= start + lane.length:
                car.route.goal_number, car.route.goal_s = car.place.lanes_driven + index, goal_s
                return
        start += lane.length


@helper
def waypoints_in_route(graph: Graph, car: Row) -> tuple[int, int]:
    """How many of them the route passes after the goal, and its index at the last of those."""
    own, index, s = car.waypoints, car.route.goal_number - car.place.lanes_driven, car.goal.s
    last = index = max(index, 0)
    for count in range(own.count):
        slot = slot_by_id(graph, own.lane_ids[count])
        index += own.s[count] < s  # it cannot be on the same lane
        while index < route_count(car) and not is_same_road(graph, route_lane(car, index), slot):
            index += 1
        if slot == NONE or index >= route_count(car):
            return count, last
        last, s = index, own.s[count]
    return int(own.count), last


@helper
def next_waypoint(graph: Graph, car: Row) -> tuple[int, float]:
    """The first that the route has yet to reach. The lane is NONE if there is none."""
    own, count = car.waypoints, waypoints_in_route(graph, car)[0]
    slot = slot_by_id(graph, own.lane_ids[count]) if count < own.count else NONE
    return slot, 0.0 if slot == NONE else min(own.s[count], graph.lanes[slot].length)


@helper
def keeps_goal(world: World, car: Row, slot: int, s: float, shunned: int) -> bool:
    """Whether the car could still get to its destination, if any, from there.

    `shunned` is a lane that the best way has to keep off, or NONE.
    """
    if car.goal.lane == NONE:
        return True
    count = route_to_goal(world, car, slot, s)
    for place in range(count):
        if world.router.path[place] == shunned:
            return False
    return count > 0


@helper
def room_to_pull_in(car: Row) -> float:
    """After an obstacle."""
    return 2.5 * shortest_shift(car) + float(car.spec.length)


@helper
def move_taken_goal(world: World, car: Row) -> None:
    """To behind what stands there; failing that, beyond it; failing that, to the car's own lane."""
    graph, goal = world.graph, car.goal
    if goal.kind != GoalKind.STOP_AT or world.lane_heads[goal.lane].first_occupancy == NONE:
        return
    if car.berth.next_bay != 0:
        return
    lane, own = graph.lanes[goal.lane], graph.lanes[car.place.lane]
    x, y = pose_at(graph.points[segment_at(graph.points, lane, goal.s)], goal.s)[:2]
    away = portable.hypot(x - car.motion.x, y - car.motion.y)
    if away > _SEEN_WITHIN or car.place.lane == goal.lane:  # there it stops as it finds things
        return
    slot, s = int(goal.lane), _free_place(world, car, -1)
    if s == goal.s:
        return
    if s < lane.usable_from + car.spec.length:
        s = _free_place(world, car, 1)
    if s > lane.usable_to - car.spec.length:
        slot, s = car.place.lane, car.place.s + braking_distance(car, car.style.braking) + 1
        if away > _NEAR_ENOUGH or own.is_connector or s > own.usable_to - car.spec.length / 2:
            return
    set_goal(car, GoalKind.STOP_AT, slot, s)
    distrust_route(car)


@helper
def _free_place(world: World, car: Row, direction: int) -> float:
    """The nearest `s` on the lane of its destination, going that way along it."""
    s, index = float(car.goal.s), world.lane_heads[car.goal.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        behind = it.s_from - standoff(car) - car.spec.length / 2
        beyond = it.s_to + room_to_pull_in(car)
        index = it.next
        if is_parked_in_lane(it) and behind + 0.1 < s < beyond - 0.1:
            s = behind if direction < 0 else beyond
            index = world.lane_heads[car.goal.lane].first_occupancy
    return s
