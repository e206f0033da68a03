"""The route of a car that has nowhere to go."""

from drivengine_core.jit import helper
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.basics import draw, may_drive
from drivengine_core.traffic.state import ROUTE_LANES

_STRAIGHT_WEIGHT = 3.0  # against 1 for each turn
_LAST_RESORT = 1e-9


@helper
def _leads_to_arm(graph: Graph, lane: Row, arm: int) -> bool:
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        if graph.lanes[graph.links[link]].to_arm == arm:
            return True
    return False


@helper
def _weight(graph: Graph, car: Row, lane: Row, onward: Row) -> float:
    """A way out that several lanes share is weighted so that the road as a whole keeps the odds."""
    if not may_drive(car, onward):
        return 0.0
    if onward.turn == Turn.U_TURN:
        return _LAST_RESORT
    sharers = 1
    for side in (LEFT, RIGHT):
        beside = lane.change[side]
        while beside != NONE and _leads_to_arm(graph, graph.lanes[beside], onward.to_arm):
            sharers, beside = sharers + 1, graph.lanes[beside].change[side]
    return (_STRAIGHT_WEIGHT if onward.turn == Turn.STRAIGHT else 1.0) / sharers


@helper
def choose_onward(graph: Graph, car: Row, slot: int) -> int:
    lane, chosen, total = graph.lanes[slot], NONE, 0.0
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        weight = _weight(graph, car, lane, graph.lanes[graph.links[link]])
        total += weight
        if weight > 0 and draw(car) * total <= weight:
            chosen = graph.links[link]
    return chosen


@helper
def append_lane(graph: Graph, car: Row, slot: int) -> None:
    car.route[car.route_count] = slot
    car.route_count += 1
    car.route_end += graph.lanes[slot].length


@helper
def extend_route(graph: Graph, car: Row, horizon: float) -> None:
    """Plan at least `horizon` ahead, and never only as far as a connector."""
    while car.route_count < ROUTE_LANES:
        last = car.route[car.route_count - 1]
        if car.route_end > car.progress + horizon and not graph.lanes[last].is_connector:
            break
        onward = choose_onward(graph, car, last)
        if onward == NONE:
            break
        append_lane(graph, car, onward)
