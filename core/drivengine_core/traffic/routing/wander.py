"""Which way a car goes when it has nowhere to go."""

from drivengine_core.chance import draw
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, RoadType, Turn
from drivengine_core.lanes.viability import classes_of
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import may_drive, would_choose
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable

_STRAIGHT_WEIGHT = 3.0  # against 1 for each turn
_OFF_ROAD_WEIGHT = 0.05
_DEAD_END_SHARE = 0.25  # of the usual weight: a turning circle takes a car every 12 s, and no more
_LONGEST_DEAD_END = 12  # lanes
_LAST_RESORT = 1e-9
_AVOIDED_WEIGHT = 1e-18  # even a U-turn is better
_CLOSED_WEIGHT = 1e-300
_DEEPER_WEIGHT = 0.05  # for each further avoided lane, so that a car takes a short way out


@helper
def way_to_arm(graph: Graph, car: Row, slot: int, arm: int) -> int:
    """The connector from a lane to an arm, or NONE if the car would not take both."""
    lane = graph.lanes[slot]
    if lane.avoided_by >> car.spec.route_class & 1:
        return NONE
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        onward = graph.lanes[graph.links[link]]
        if onward.to_arm == arm and would_choose(car, onward):
            return int(graph.links[link])
    return NONE


@helper
def leads_on(graph: Graph, car: Row, slot: int) -> bool:
    """Whether any lane that this one leads into is open to the car."""
    lane, is_open = graph.lanes[slot], False
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        is_open |= may_drive(car, graph.lanes[graph.links[link]])
    return is_open


@helper
def _leaves_the_map(graph: Graph, lane: Row) -> bool:
    return bool((graph.lanes[graph.links[lane.first_link]] if lane.is_connector else lane).is_exit)


@helper
def _only_way_on(graph: Graph, lane: Row) -> int:
    """NONE if there is a choice, or no way at all."""
    only, count = NONE, 0
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        if graph.lanes[graph.links[link]].viable:
            only, count = graph.links[link], count + 1
    return int(only) if count == 1 else NONE


@helper
def look_into_dead_end(world: World, onward: Row) -> tuple[bool, bool]:
    """Whether a connector leads, with no choice, to turning round; and if a car is in there."""
    graph, is_taken = world.graph, False
    slot = _only_way_on(graph, onward) if onward.is_connector else NONE
    for _ in range(_LONGEST_DEAD_END):
        if slot == NONE:
            break
        lane = graph.lanes[slot]
        is_taken |= world.lane_heads[slot].rear_car != NONE
        slot = _only_way_on(graph, lane)
        if lane.turn == Turn.U_TURN:
            return True, is_taken or (slot != NONE and world.lane_heads[slot].rear_car != NONE)
    return False, False


@helper
def _closed_weight(graph: Graph, car: Row, onward: Row) -> float:
    """Where nothing else leads on: a wide turn, and if possible one back to lanes of its class."""
    if not onward.viable:
        return 0.0
    leads_back = onward.link_count > 0 and may_drive(
        car, graph.lanes[graph.links[onward.first_link]]
    )
    merits = leads_back + (classes_of(onward) >> car.spec.route_class & 1)
    roominess = portable.power(min(onward.tightest_radius, 10.0), 8.0)
    return _CLOSED_WEIGHT * portable.power(1e3, float(merits)) * roominess


@helper
def _weight(world: World, car: Row, lane: Row, onward: Row) -> float:
    """A way out that several lanes share is weighted so that the road as a whole keeps the odds."""
    graph = world.graph
    if not may_drive(car, onward):
        return _closed_weight(graph, car, onward)
    if not would_choose(car, onward):
        return float(_AVOIDED_WEIGHT * portable.power(_DEEPER_WEIGHT, float(onward.depth)))
    if onward.turn == Turn.U_TURN or (car.journey.awaits_region and _leaves_the_map(graph, onward)):
        return _LAST_RESORT
    sharers = 1
    for side in (LEFT, RIGHT):
        beside = lane.change[side]
        while beside != NONE:
            sharers += way_to_arm(graph, car, beside, onward.to_arm) != NONE
            beside = graph.lanes[beside].change[side]
    leaves_the_roads = onward.road_type == RoadType.OFF_ROAD != lane.road_type
    weight = _STRAIGHT_WEIGHT if onward.turn == Turn.STRAIGHT else 1.0
    is_dead_end, is_taken = look_into_dead_end(world, onward)
    if is_dead_end:
        weight *= _LAST_RESORT if is_taken else _DEAD_END_SHARE
    return (_OFF_ROAD_WEIGHT if leaves_the_roads else weight) / sharers


@helper
def choose_from_lane(world: World, car: Row, slot: int) -> tuple[int, float]:
    """One of the lanes that this one leads into, or NONE, and the weight of all of them."""
    graph = world.graph
    lane, chosen, total = graph.lanes[slot], NONE, 0.0
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        weight = _weight(world, car, lane, graph.lanes[graph.links[link]])
        total += weight
        if weight > 0 and draw(car.route) * total <= weight:
            chosen = graph.links[link]
    return chosen, total


@helper
def choose_from_road(world: World, car: Row, slot: int) -> int:
    """The same, from this lane and all those that a car may change to."""
    graph = world.graph
    chosen, total = choose_from_lane(world, car, slot)
    for side in (LEFT, RIGHT):
        beside = graph.lanes[slot].change[side]
        while beside != NONE and may_drive(car, graph.lanes[beside]):
            other, weight = choose_from_lane(world, car, beside)
            total += weight
            if weight > 0 and draw(car.route) * total <= weight:
                chosen = other
            beside = graph.lanes[beside].change[side]
    return chosen


def seed_choices(car: Row, seed: int) -> None:
    car.route.random = seed
