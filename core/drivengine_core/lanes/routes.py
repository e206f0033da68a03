"""Quickest routes by A*. Driving on and changing lanes are both just edges with a travel time."""

import math
from dataclasses import dataclass

import numpy as np

from drivengine_core.lanes.geometry import clamp, place_on, pose_on_lane
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph, Slots
from drivengine_core.lanes.layouts import LEFT, RIGHT, Turn
from drivengine_core.lanes.viability import shortest_change
from drivengine_core.records import NONE, Floats, Row, Table, layout
from drivengine_kernels import Bundle, helper, kernel, portable
from drivengine_kernels.portable import square

_CHANGE_TIME = 2.0  # s that a lane change is charged
_TOLL = 1e5  # s for each closed lane, so that a route takes as few as it can
_CORNERING = 2.5  # m/s² sideways, for the time that a connector takes

_DREAD = 60.0  # s that a lane costs which leads right by a threat
_TURNING_BACK = 25.0  # s that a U-turn costs a car that flees
_ESCAPE_SECONDS = 40.0  # for which an escape is planned
_ESCAPE_PACE = 12.0  # m farther from the threat that a second is worth
QUICKEST = 0.0, math.inf  # as a style

# `cost` runs to the start of the lane. It is `seconds`, with tolls and risks added. The best way
# there enters `before`, and changes lanes to `via`. Before the first lanes, `before` is NONE.
_VISIT = layout(search="i8", cost="f8", seconds="f8", before="i4", via="i4", is_queued="?")
_QUEUED = layout(estimate="f8", lane="i8")
_STATE = layout(
    search="i8",
    queued="i8",
    goal="i8",  # NONE in a search for an escape
    goal_s="f8",
    classes="i8",
    wariness="f8",
    tightest="f8",
    threat_x="f8",
    threat_y="f8",
    dreaded="f8",  # m round the threat
    unsafe="f8",  # the same, within which time counts double
)


@dataclass(frozen=True, eq=False)
class Router(Bundle):
    """Working space for one search at a time."""

    visits: Table
    heap: Table
    state: Table
    path: Slots  # the route found last, from its first lane to its last
    top_speed: Floats  # one number, which all the routers of a graph share


def new_router(lanes: int, links: int) -> Router:
    heap, state = np.zeros(links + 2 * lanes, _QUEUED), np.zeros(1, _STATE)
    visits, path = np.zeros(lanes, _VISIT), np.zeros(2 * lanes, np.int64)
    return Router(visits, heap, state, path, np.zeros(1))


def router_for(graph: Graph) -> Router:
    router = new_router(len(graph.lanes), len(graph.links))
    set_top_speed(graph, router)
    return router


def twin_of(router: Router) -> Router:
    """For another thread."""
    tables = router.visits, router.heap, router.state, router.path
    visits, heap, state, path = (np.zeros(len(it), it.dtype) for it in tables)
    return Router(visits, heap, state, path, router.top_speed)


def set_top_speed(graph: Graph, router: Router) -> None:
    """Whenever the lanes have changed."""
    router.top_speed[0] = graph.lanes["speed_limit"].max(initial=1.0)


@helper
def _pace(lane: Row) -> float:
    """Seconds per metre."""
    cornering = math.sqrt(_CORNERING * lane.tightest_radius) if lane.is_connector else math.inf
    return 1.0 / min(float(lane.speed_limit), cornering)


@helper
def push(router: Router, estimate: float, lane: int) -> None:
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
def pop(router: Router) -> int:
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
    graph: Graph, router: Router, slot: int, way: tuple[int, int], cost: float, seconds: float
) -> None:
    """A connector leaves no choice, so it is driven through at once and never queued."""
    state = router.state[0]
    while True:
        lane, visit = graph.lanes[slot], router.visits[slot]
        cost += _TOLL * (lane.is_closed and slot != state.goal)
        if state.goal == NONE:
            cost += _dread_of(graph, state, lane)
        is_better = visit.search != state.search or cost < visit.cost
        if not (is_better and (lane.viable & state.classes or slot == way[1])):
            return
        visit.search, visit.cost, visit.seconds = state.search, cost, seconds
        visit.before, visit.via = way
        if not lane.is_connector or lane.link_count != 1 or slot == state.goal:
            break
        time, way = lane.length * _pace(lane), (slot, slot)
        slot, cost, seconds = graph.links[lane.first_link], cost + time, seconds + time
    visit.is_queued = True
    if state.goal != NONE:
        here, there = (
            graph.points[lane.first_point],
            graph.points[graph.lanes[state.goal].first_point],
        )
        cost += least_seconds(router, here.x - there.x, here.y - there.y)
    push(router, cost, slot)


@helper
def _from_threat(graph: Graph, state: Row, lane: Row, share: float) -> float:
    """Of the point that is so far along a lane."""
    x, y = pose_on_lane(graph.points, lane, share * lane.length)[:2]
    return portable.hypot(x - state.threat_x, y - state.threat_y)


@helper
def _dread_of(graph: Graph, state: Row, lane: Row) -> float:
    middle = _from_threat(graph, state, lane, 0.5)
    unsafe_seconds = float(lane.length * _pace(lane) * (middle < state.unsafe))
    if lane.is_connector:
        return float(unsafe_seconds + _TURNING_BACK * (lane.turn == Turn.U_TURN))
    nearest = min(middle, _from_threat(graph, state, lane, 1.0))
    return unsafe_seconds + _DREAD * max(1 - float(nearest / state.dreaded), 0.0)


@helper
def least_seconds(router: Router, east: float, north: float) -> float:
    """That any route takes to a place which lies so far off."""
    return float(portable.hypot(east, north) / router.top_speed[0])


@helper
def _drive_on(graph: Graph, router: Router, slot: int, s: float, before: int) -> None:
    """From `s` on a lane, and from each lane beside it that there is room to change to."""
    state, own = router.state[0], graph.lanes[slot]
    usual = shortest_change(state.classes)
    least, room, spent, seconds = min(usual, state.tightest), own.length - s, 0.0, 0.0
    if before != NONE:
        least, room = usual, own.usable_to - own.usable_from
        spent, seconds = router.visits[slot].cost, router.visits[slot].seconds
    for side in (LEFT, RIGHT):
        via, changes, cost = slot, 0, spent
        while via != NONE and (changes == 0 or graph.lanes[via].viable & state.classes):
            lane, changing, way = graph.lanes[via], changes * _CHANGE_TIME, (before, via)
            if via == state.goal and state.goal_s - s >= changes * least:
                time = changing - s * _pace(lane)
                risk = state.wariness * square(changes * usual / max(state.goal_s - s, 1.0))
                _reach(graph, router, via, way, cost + time + risk, seconds + time)
            cost += _TOLL * (lane.is_closed and (changes > 0 or before == NONE))
            if (changes == 0 and side == LEFT) or 0 < changes * least <= room:
                time = changing + (lane.length - s) * _pace(lane)
                risk = state.wariness * square(changes * usual / max(room, 1.0))
                for link in range(lane.first_link, lane.first_link + lane.link_count):
                    _reach(
                        graph, router, graph.links[link], way, cost + time + risk, seconds + time
                    )
            via, changes = lane.change[side], changes + 1


@helper
def _write_changes(graph: Graph, path: Slots, count: int, start: int, target: int) -> int:
    """Append the lanes from `target` sideways back to `start`, and return the new count."""
    for side in (LEFT, RIGHT):
        changes, lane = 0, start
        while lane != NONE and lane != target:
            changes, lane = changes + 1, graph.lanes[lane].change[side]
        if lane == target and count + changes < len(path):
            lane = start
            for place in range(count + changes, count - 1, -1):
                path[place], lane = lane, graph.lanes[lane].change[side]
            return count + changes + 1
    return count


@helper
def _write_path(graph: Graph, router: Router, start: int, goal: int) -> int:
    """It is written from its end, and then turned round."""
    path, count, lane = router.path, 0, goal
    if router.visits[goal].via != goal:
        path[0], count = goal, 1
    while lane != NONE:
        visit = router.visits[lane]
        lane = visit.before
        count = _write_changes(graph, path, count, start if lane == NONE else lane, visit.via)
    for place in range(count // 2):
        path[place], path[count - 1 - place] = path[count - 1 - place], path[place]
    return count


@helper
def _begin_search(router: Router, classes: int, style: tuple[float, float], goal: int) -> Row:
    """With no goal, it is for an escape."""
    state = router.state[0]
    state.search, state.queued, state.classes = state.search + 1, 0, classes
    state.wariness, state.tightest = style
    state.goal = goal
    return state


@helper
def find_route(
    graph: Graph,
    router: Router,
    start: tuple[int, float],
    goal: tuple[int, float],
    classes: int,
    style: tuple[float, float],
) -> tuple[int, float]:
    """Write the best route into `router.path`. Returns its number of lanes, or 0, and its time.

    The style is the seconds that a lane change costs which needs all the road that it has, and the
    metres that will do for a change on the first road. The lanes of that road are not marked as
    visited, so a route may come round to them.
    """
    state = _begin_search(router, classes, style, goal[0])
    state.goal_s = goal[1]
    _drive_on(graph, router, start[0], start[1], NONE)
    while state.queued > 0:
        slot = pop(router)
        if slot == state.goal:
            seconds = router.visits[slot].seconds + goal[1] * _pace(graph.lanes[slot])
            return _write_path(graph, router, start[0], slot), seconds
        if router.visits[slot].is_queued:  # or else a better way there has been followed up
            router.visits[slot].is_queued = False
            _drive_on(graph, router, slot, 0.0, slot)
    return 0, 0.0


@helper
def find_escape(
    graph: Graph,
    router: Router,
    start: tuple[int, float],
    threat: tuple[float, float, float],
    classes: int,
    style: tuple[float, float],
) -> tuple[int, float]:
    """Like `find_route`, for the way that gets farthest from a threat without coming near it.

    The threat is a place, and the distance from it that is safe. If that is within reach, the way
    gets there soon. Returns its number of lanes, and its merit in metres. It ends where the search
    does, so it never leads into a dead end or off the map while there is any other way.
    """
    state, best, most = _begin_search(router, classes, style, NONE), NONE, -math.inf
    state.threat_x, state.threat_y, safe = threat
    state.unsafe = safe * (safe <= _ESCAPE_SECONDS * _ESCAPE_PACE)
    own = graph.lanes[start[0]]
    state.dreaded = clamp(_from_threat(graph, state, own, start[1] / own.length), 20.0, 300.0)
    _drive_on(graph, router, start[0], start[1], NONE)
    while state.queued > 0:
        slot = pop(router)
        lane, visit = graph.lanes[slot], router.visits[slot]
        if not visit.is_queued:
            continue
        visit.is_queued, is_last = False, visit.seconds > _ESCAPE_SECONDS
        merit = _from_threat(graph, state, lane, 0.0) - _ESCAPE_PACE * (
            visit.cost - _ESCAPE_SECONDS
        )
        if not is_last:  # it will do only on a map that ends sooner
            merit += _ESCAPE_PACE * (visit.seconds - _ESCAPE_SECONDS) - _TOLL * (1 + lane.is_exit)
            _drive_on(graph, router, slot, 0.0, slot)
        if merit > most:
            best, most = slot, merit
    if best == NONE:
        return 0, most
    most -= (
        _ESCAPE_PACE
        * _DREAD
        * max(1 - _gap_ahead(graph, state, own, start[1]) / state.dreaded, 0.0)
    )
    return _write_path(graph, router, start[0], best), most


@helper
def _gap_ahead(graph: Graph, state: Row, lane: Row, s: float) -> float:
    """How near to the threat the rest of a lane comes."""
    z = graph.points[lane.first_point].z
    along = place_on(graph.points, lane, state.threat_x, state.threat_y, z)[0]
    return _from_threat(graph, state, lane, clamp(along, s, lane.length) / lane.length)


@kernel(EMPTY_GRAPH, router_for(EMPTY_GRAPH), (0, 0.0), (0, 0.0), int)
def route(
    graph: Graph, router: Router, start: tuple[int, float], goal: tuple[int, float], classes: int
) -> tuple[int, float]:
    return find_route(graph, router, start, goal, classes, QUICKEST)
