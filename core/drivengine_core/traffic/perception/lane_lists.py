"""Each lane's cars as a linked list, in order of `s`."""

import math

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import route_count, route_lane
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, wide

_ABREAST = 2.0  # m from centre to centre, along the lane


@helper
def neighbours_at(world: World, lane: int, s: float) -> tuple[int, int]:
    """The cars of a lane just behind and just ahead of `s`."""
    behind, ahead = NONE, int(world.lane_heads[lane].rear_car)
    while ahead != NONE and world.cars[ahead].place.s <= s:
        behind, ahead = ahead, world.cars[ahead].place.ahead
    return behind, ahead


@helper
def link(world: World, car: Row) -> None:
    place, heads = car.place, world.lane_heads[car.place.lane]
    place.listed_lane = place.lane
    place.behind, place.ahead = neighbours_at(world, place.lane, place.s)
    if place.behind == NONE:
        heads.rear_car = car.slot
    else:
        world.cars[place.behind].place.ahead = car.slot
    if place.ahead == NONE:
        heads.front_car = car.slot
    else:
        world.cars[place.ahead].place.behind = car.slot


@helper
def unlink(world: World, car: Row) -> None:
    place, heads = car.place, world.lane_heads[car.place.listed_lane]
    if place.behind == NONE:
        heads.rear_car = place.ahead
    else:
        world.cars[place.behind].place.ahead = place.ahead
    if place.ahead == NONE:
        heads.front_car = place.behind
    else:
        world.cars[place.ahead].place.behind = place.behind
    place.ahead = place.behind = place.listed_lane = NONE


@helper
def is_misfiled(world: World, car: Row) -> bool:
    """Whether it has driven onto another lane, or past the car ahead."""
    place = car.place
    if place.lane != place.listed_lane:
        return True
    if place.ahead == NONE:
        return False
    ahead = world.cars[place.ahead].place
    return bool(ahead.s < place.s and ahead.lane == place.lane)


@helper
def may_have_passed(world: World, car: Row) -> bool:
    """The car ahead, going by their bodies: another thread may be working out its place."""
    if car.place.ahead == NONE:
        return False
    point, own, ahead = (
        world.graph.points[car.place.segment],
        car.motion,
        world.cars[car.place.ahead].motion,
    )
    return bool((ahead.x - own.x) * point.cos + (ahead.y - own.y) * point.sin < _ABREAST)


@helper
def look_upstream(world: World, slot: int, s: float) -> int:
    """Fills `scratch.upstream` with the next car to come to `s` by each way, and says how far.

    It looks as far back as a car that is speeding there needs to stop in comfort.
    """
    graph, rows, count, index = world.graph, world.scratch.upstream, 1, 0
    rows[0].lane, rows[0].distance, rows[0].car = slot, 0.0, neighbours_at(world, slot, s)[0]
    limit = graph.lanes[slot].speed_limit
    while index < count:
        row, index = rows[index], index + 1
        lane = graph.lanes[row.lane]
        limit = max(limit, lane.speed_limit)
        if row.car != NONE or row.distance + s > 0.35 * limit * limit + 2 * limit + 20.0:
            continue
        for link in range(
            lane.first_feeder, lane.first_feeder + min(lane.feeder_count, len(rows) - count)
        ):
            feeder, earlier, count = graph.lanes[graph.links[link]], rows[count], count + 1
            car = world.lane_heads[graph.links[link]].front_car
            while (
                car != NONE
                and feeder.link_count > 1
                and world.cars[car].shown.next_lane != row.lane
            ):
                car = world.cars[car].place.behind
            earlier.lane, earlier.distance, earlier.car = (
                graph.links[link],
                row.distance + feeder.length,
                car,
            )
    return count


@helper
def leader_of(world: World, car: Row, reach: float) -> tuple[int, float]:
    """The next car along the route, or NONE if there is none near; and from centre to centre."""
    return leader_from(world, car, car.place.ahead, reach)


@helper
def leader_from(world: World, car: Row, nearest: int, reach: float) -> tuple[int, float]:
    """The same, if `nearest` were the next on the car's own lane."""
    start = -car.place.s
    for index in range(route_count(car)):
        slot = route_lane(car, index)
        leader = nearest if index == 0 else world.lane_heads[slot].rear_car
        if leader != NONE and leader != car.slot:
            return leader, start + world.cars[leader].place.s
        start += world.graph.lanes[slot].length
        if start > reach:
            return NONE, math.inf
    return _overhanging_end(world, car, start)


@helper
def _overhanging_end(world: World, car: Row, end: float) -> tuple[int, float]:
    """A vehicle that has left the last lane of a route, all but its tail."""
    graph, leader, nearest = world.graph, wide(NONE), 0.0
    if route_count(car) == 0:
        return leader, math.inf
    lane = graph.lanes[route_lane(car, route_count(car) - 1)]
    for slot in graph.links[lane.first_link : lane.first_link + lane.link_count]:
        rear = wide(world.lane_heads[slot].rear_car)
        if rear != NONE and rear != car.slot:
            tail = world.cars[rear].place.s - world.cars[rear].spec.length / 2
            leader, nearest = (rear, tail) if tail < nearest else (leader, nearest)
    return leader, math.inf if leader == NONE else end + world.cars[leader].place.s


@helper
def first_car_from(world: World, slot: int, reach: float) -> tuple[int, float]:
    """On a lane or beyond it, up to where it forks; and its centre's distance from the start."""
    lanes, start = world.graph.lanes, 0.0
    while start < reach:
        rear = world.lane_heads[slot].rear_car
        if rear != NONE:
            return rear, start + world.cars[rear].place.s
        if lanes[slot].link_count != 1:
            break
        start, slot = start + lanes[slot].length, world.graph.links[lanes[slot].first_link]
    return NONE, math.inf
