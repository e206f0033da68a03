"""Where the players are expected: on every lane that they may come to in the next seconds.

A player is any vehicle that the host moves, whether it is an obstacle or a `PLAYER` car. An
expectation is an occupancy of a second list, which lies before the start of a lane still to come.
Nothing is remembered from one refresh to the next.
"""

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import Rule, Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.facts import STANDING, is_racing, route_count, route_lane
from drivengine_core.traffic.state.world import World, occupancies_held
from drivengine_kernels import helper
from drivengine_kernels.portable import square

_HORIZON = 50.0, 8.0  # m and s, whichever is farther
_SETTING_OFF = 1.0  # m/s
_RACERS_HORIZON = 6.0  # s
_HARD_BRAKING = 5.0  # m/s²
_HARD_CORNERING = 6.0  # m/s²


@helper
def expect_players(world: World) -> None:
    """The table is its own queue: each new row is followed up in its turn."""
    first = index = occupancies_held(world)
    for source in range(first):
        body = world.occupancies[source]
        if body.is_player:
            _expect(world, body, source, body.lane, 0.0, body.is_evident)
    while index < occupancies_held(world):
        _follow_up(world, world.occupancies[index])
        index += 1
    for source in range(first):
        body = world.occupancies[source]
        is_first = source == 0 or world.occupancies[source - 1].owner != body.owner
        slot = find_car(world.cars, body.owner) if body.is_obstacle and is_first else NONE
        if slot != NONE and is_racing(world.cars[slot]):
            _expect_on_route(world, world.cars[slot], source)
    world.globals[0].expects_players = occupancies_held(world) > first


@helper
def _expect_on_route(world: World, car: Row, source: int) -> None:
    """A racing car is a player whose way is known."""
    s, half = car.place.s, car.spec.length / 2
    speed = max(car.motion.speed, _SETTING_OFF * _could_set_off(world, car))
    for index in range(route_count(car)):
        if -s > max(_HORIZON[0], _RACERS_HORIZON * speed):
            return
        row = _expect(world, world.occupancies[source], source, route_lane(car, index), 0.0, True)
        if row != NONE:
            it = world.occupancies[row]
            it.s_from, it.s_to, it.speed = s - half, s + half, speed
        s -= world.graph.lanes[route_lane(car, index)].length


@helper
def _could_set_off(world: World, car: Row) -> bool:
    """Not past a car that stands, which may be waiting for whoever would give way to this one."""
    holder = find_car(world.cars, car.decision.waits_for)
    is_shut_in = holder != NONE and abs(world.cars[holder].motion.speed) < STANDING
    return bool(car.race.is_willing and not car.driver.is_reversing and not is_shut_in)


@helper
def is_obvious_way(graph: Graph, lane: Row) -> bool:
    """Straight on; or where there is no way straight on, every turn."""
    if not lane.is_connector or lane.turn == Turn.STRAIGHT:
        return True
    origin = graph.lanes[lane.origin]
    for link in range(origin.first_link, origin.first_link + origin.link_count):
        if graph.lanes[graph.links[link]].turn == Turn.STRAIGHT:
            return False
    return True


@helper
def cannot_stop(expected: Row, s: float, braking: float) -> bool:
    return bool(square(expected.speed) > 2 * braking * (s - expected.s_to))


@helper
def _follow_up(world: World, it: Row) -> None:
    lane = world.graph.lanes[it.lane]
    to_end = lane.length - it.s_to
    is_held = lane.rule == Rule.STOP or (
        lane.rule == Rule.SIGNAL and aspect_of(world, lane) < Aspect.AMBER
    )
    if lane.is_connector and is_held and not cannot_stop(it, lane.stop_line, _HARD_BRAKING):
        return
    if to_end > max(_HORIZON[0], _HORIZON[1] * it.speed):
        return
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        slot = world.graph.links[link]
        onward = world.graph.lanes[slot]
        slowest = square(it.speed) - 2 * _HARD_BRAKING * max(to_end + onward.length / 2, 0.0)
        is_obvious = is_obvious_way(world.graph, onward)
        if is_obvious or slowest < _HARD_CORNERING * onward.tightest_radius:
            _expect(world, it, it.source, slot, lane.length, it.is_evident and is_obvious)


@helper
def _expect(world: World, like: Row, source: int, slot: int, back: float, is_evident: bool) -> int:
    """Returns the new row, or NONE."""
    heads = world.lane_heads[slot]
    index = heads.first_expectation
    while index != NONE:
        if world.occupancies[index].owner == like.owner:
            return NONE
        index = world.occupancies[index].next
    index = world.globals[0].occupancy_count
    world.globals[0].occupancy_count += 1
    if index < len(world.occupancies):
        world.occupancies[index] = like
        it = world.occupancies[index]
        it.s_from, it.s_to, it.lane, it.source = it.s_from - back, it.s_to - back, slot, source
        it.is_expected, it.is_evident, it.right, it.left = True, is_evident, -1.0, 1.0
        it.next, heads.first_expectation = heads.first_expectation, index
    return int(index) if index < len(world.occupancies) else NONE
