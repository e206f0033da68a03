"""Routes to a destination, and where a car stops whose destination is taken."""

from drivengine_core.lanes.geometry import pose_at, segment_at
from drivengine_core.lanes.routes import find_route
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.routing.tasks import distrust_route, set_task
from drivengine_core.traffic.state.enums import TaskKind
from drivengine_core.traffic.state.facts import is_parked_in_lane, shortest_shift, standoff
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable, wide

_WARINESS = 20.0  # s that a lane change costs which needs all the road that it has
_SEEN_WITHIN = 100.0  # m from which a driver can tell that its place is taken
_NEAR_ENOUGH = 40.0  # m


@helper
def route_to_goal(world: World, car: Row, slot: int, s: float) -> int:
    """Writes `router.path` and returns its number of lanes, or 0. Lanes are changed early."""
    goal, classes = (wide(car.task.lane), float(car.task.s)), 1 << car.spec.route_class
    style = _WARINESS, shortest_shift(car)
    return find_route(world.graph, world.router, (wide(slot), s), goal, classes, style)[0]


@helper
def keeps_goal(world: World, car: Row, slot: int, s: float, shunned: int) -> bool:
    """Whether the car could still get to its destination, if any, from there.

    `shunned` is a lane that the best way has to keep off, or NONE.
    """
    if car.task.lane == NONE:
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
    graph, task = world.graph, car.task
    if task.kind != TaskKind.STOP_AT or world.lane_heads[task.lane].first_occupancy == NONE:
        return
    lane, own = graph.lanes[task.lane], graph.lanes[car.place.lane]
    x, y = pose_at(graph.points[segment_at(graph.points, lane, task.s)], task.s)[:2]
    away = portable.hypot(x - car.motion.x, y - car.motion.y)
    if away > _SEEN_WITHIN or car.place.lane == task.lane:  # there it stops as it finds things
        return
    slot, s = int(task.lane), _free_place(world, car, -1)
    if s == task.s:
        return
    if s < lane.usable_from + car.spec.length:
        s = _free_place(world, car, 1)
    if s > lane.usable_to - car.spec.length:
        slot, s = car.place.lane, car.place.s + braking_distance(car, car.style.braking) + 1
        if away > _NEAR_ENOUGH or own.is_connector or s > own.usable_to - car.spec.length / 2:
            return
    set_task(car, TaskKind.STOP_AT, slot, s)
    distrust_route(car)


@helper
def _free_place(world: World, car: Row, direction: int) -> float:
    """The nearest `s` on the lane of its destination, going that way along it."""
    s, index = float(car.task.s), world.lane_heads[car.task.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        behind = it.s_from - standoff(car) - car.spec.length / 2
        beyond = it.s_to + room_to_pull_in(car)
        index = it.next
        if is_parked_in_lane(it) and behind + 0.1 < s < beyond - 0.1:
            s = behind if direction < 0 else beyond
            index = world.lane_heads[car.task.lane].first_occupancy
    return s
