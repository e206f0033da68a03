"""Quickest routes by A*. Driving on and changing lanes are both just edges with a travel time."""

import math
from dataclasses import dataclass

import numpy as np

from drivengine_core.bundles import Bundle
from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph, Slots
from drivengine_core.lanes.layouts import LEFT, RIGHT, SHORTEST_CHANGE, SHORTEST_LONG_CHANGE
from drivengine_core.records import NONE, Row, Table, layout
from drivengine_core.vehicles import LONG_CLASSES

_CHANGE_TIME = 2.0  # s that a lane change is charged
_TOLL = 1e5  # s for each closed lane, so that a route takes as few as it can
_CORNERING = 2.5  # m/s² sideways, for the time that a connector takes

# `seconds` runs to the start of the lane, tolls included. `before` is the previous lane of the
# best way there.
_VISIT = layout(search="i8", seconds="f8", before="i8", tolls="i4", before_is_first="?")
_QUEUED = layout(estimate="f8", lane="i8")
_STATE = layout(search="i8", queued="i8", top_speed="f8", goal="i8", classes="i8")


@dataclass(frozen=True, eq=False)
class Router(Bundle):
    """Working space for one search at a time."""

    visits: Table
    heap: Table
    state: Table
    path: Slots  # the route found last, from its first lane to its last


def router_for(graph: Graph) -> Router:
    lanes = len(graph.lanes)
    heap, state = np.zeros(len(graph.links) + 2 * lanes, _QUEUED), np.zeros(1, _STATE)
    router = Router(np.zeros(lanes, _VISIT), heap, state, np.zeros(2 * lanes, np.int64))
    set_top_speed(graph, router)
    return router


def set_top_speed(graph: Graph, router: Router) -> None:
    """Whenever the lanes have changed."""
    router.state["top_speed"] = graph.lanes["speed_limit"].max(initial=1.0)


@helper
def _pace(lane: Row) -> float:
    """Seconds per metre."""
    cornering = math.sqrt(_CORNERING * lane.tightest_radius) if lane.is_connector else math.inf
    return 1.0 / min(float(lane.speed_limit), cornering)


@helper
def _push(router: Router, estimate: float, lane: int) -> None:
    heap, state = router.heap, router.state[0]
    if state.queued == len(heap):
        return
    place = state.queued
    state.queued += 1
    while place > 0 and heap[(place - 1) // 2].estimate > estimate:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place].estimate, heap[place].lane = estimate, lane


@helper
def _pop(router: Router) -> int:
    heap, state = router.heap, router.state[0]
    lane, place = int(heap[0].lane), 0
    state.queued -= 1
    while 2 * place + 1 < state.queued:
        child = 2 * place + 1
        if child + 1 < state.queued and heap[child + 1].estimate < heap[child].estimate:
            child += 1
        if heap[child].estimate >= heap[state.queued].estimate:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = heap[state.queued]
    return lane


@helper
def _reach(
    graph: Graph, router: Router, lane: int, seconds: float, before: int, first: bool
) -> None:
    """`first` says that `before` is abreast of the start."""
    state, visit = router.state[0], router.visits[lane]
    if graph.lanes[lane].viable & state.classes == 0:
        return
    tolls = int(graph.lanes[lane].is_closed and lane != state.goal)
    tolls += first and graph.lanes[before].is_closed
    seconds += _TOLL * tolls
    if visit.search == state.search and visit.seconds <= seconds:
        return
    visit.search, visit.seconds = state.search, seconds
    visit.tolls = tolls + (0 if first else router.visits[before].tolls)
    visit.before, visit.before_is_first = before, first
    here = graph.points[graph.lanes[lane].first_point]
    there = graph.points[graph.lanes[state.goal].first_point]
    _push(router, seconds + math.hypot(there.x - here.x, there.y - here.y) / state.top_speed, lane)


@helper
def _drive_on(graph: Graph, router: Router, slot: int, seconds: float, first: bool) -> None:
    lane = graph.lanes[slot]
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        _reach(graph, router, graph.links[link], seconds, slot, first)


@helper
def _write_changes(graph: Graph, router: Router, start: int, target: int) -> int:
    """Write the lanes from `start` sideways to `target` into the path, and return how many."""
    for side in (LEFT, RIGHT):
        count, lane = 0, start
        while lane != NONE:
            router.path[count] = lane
            count += 1
            if lane == target:
                return count
            lane = graph.lanes[lane].change[side]
    return 0


@helper
def _write_path(graph: Graph, router: Router, start: int, goal: int) -> int:
    length, lane = 1, goal
    while not router.visits[lane].before_is_first:
        length, lane = length + 1, router.visits[lane].before
    count = _write_changes(graph, router, start, router.visits[lane].before) + length
    lane = goal
    for place in range(count - 1, count - 1 - length, -1):
        router.path[place] = lane
        lane = router.visits[lane].before
    return count


@helper
def find_route(
    graph: Graph, router: Router, start: tuple[int, float], goal: tuple[int, float], classes: int
) -> tuple[int, float]:
    """Write the quickest route into `router.path`. Returns its number of lanes, or 0, and its time.

    The lanes abreast of the start are not marked as visited, so a route may come round to them.
    """
    shortest = SHORTEST_LONG_CHANGE if classes & LONG_CLASSES else SHORTEST_CHANGE
    (start_lane, start_s), (goal_lane, goal_s) = start, goal
    state = router.state[0]
    state.search, state.queued, state.goal, state.classes = state.search + 1, 0, goal_lane, classes
    for side in (LEFT, RIGHT):
        slot, changes = start_lane, 0
        while slot != NONE and (changes == 0 or graph.lanes[slot].viable & classes):
            lane, spent = graph.lanes[slot], changes * _CHANGE_TIME
            if slot == goal_lane and goal_s - start_s >= changes * shortest:
                seconds = spent + (goal_s - start_s) * _pace(lane)
                return _write_changes(graph, router, start_lane, slot), seconds
            if changes == 0 or lane.length - start_s >= changes * shortest:
                _drive_on(graph, router, slot, spent + (lane.length - start_s) * _pace(lane), True)
            slot, changes = lane.change[side], changes + 1
    while state.queued > 0:
        slot = _pop(router)
        lane, seconds = graph.lanes[slot], router.visits[slot].seconds
        if slot == goal_lane:
            seconds -= _TOLL * router.visits[slot].tolls
            return _write_path(graph, router, start_lane, slot), seconds + goal_s * _pace(lane)
        _drive_on(graph, router, slot, seconds + lane.length * _pace(lane), False)
        if lane.usable_to - lane.usable_from >= shortest:
            for side in (LEFT, RIGHT):
                beside = lane.change[side]
                if beside != NONE and (beside != goal_lane or goal_s >= shortest):
                    _reach(graph, router, beside, seconds + _CHANGE_TIME, slot, False)
    return 0, 0.0


@kernel(EMPTY_GRAPH, router_for(EMPTY_GRAPH), (0, 0.0), (0, 0.0), int)
def route(
    graph: Graph, router: Router, start: tuple[int, float], goal: tuple[int, float], classes: int
) -> tuple[int, float]:
    return find_route(graph, router, start, goal, classes)
