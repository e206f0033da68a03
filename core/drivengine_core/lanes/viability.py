"""Which classes can drive on from each lane, and which would rather keep off it.

Both come from one search. Every lane starts as good; one with no good way on is struck off, and
the lanes that lead to it are looked at again. What is left reaches an exit or goes on for ever.
"""

import math

from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph
from drivengine_core.lanes.layouts import (
    LEFT,
    RIGHT,
    SHORTEST_CHANGE,
    SHORTEST_LONG_CHANGE,
    RoadType,
)
from drivengine_core.records import NONE, Row, Table, layout
from drivengine_core.vehicles import (
    TWO_WHEELERS,
    WITH_TRAILERS,
    VehicleClass,
    largest_tier,
)
from drivengine_kernels import helper, kernel

# Every lane of a streamed motorway leads only to unloaded roads. So that it still has traffic,
# an edge is a reason to keep off a lane only if it comes within this many metres of its start.
EDGE_HORIZON = 400.0
_DEEPEST = 200  # lanes

_CLASS_COUNT, _BICYCLES = len(VehicleClass), 1 << VehicleClass.BICYCLE
_SHORTEST_TOWING_CHANGE = 80.0  # m: it needs its own length clear of both junctions, and a gap
_FAST_ROAD = 79 / 3.6  # m/s of speed limit
_INTO_CLOSURE = -1e18  # m: a run that no length of road before it makes up for

WORK = layout(
    run=("f8", _CLASS_COUNT),  # m that a class which was struck off can drive from the start
    changed_from=("i4", 2),  # the lane that may change to this one, by the side that it moves to
    next="i4",
    good="u1",
    is_listed="?",
)


@helper
def classes_of(lane: Row) -> int:
    """Two-wheelers go where cars may, but no bicycle on a fast road.

    Along a road an articulated lorry swings out no farther than a truck.
    """
    takes_trucks = lane.classes >> VehicleClass.TRUCK.value & 1
    classes = lane.classes | (WITH_TRAILERS if takes_trucks and not lane.is_connector else 0)
    for_two = TWO_WHEELERS if lane.classes >> VehicleClass.CAR.value & 1 else 0
    return int(classes | (for_two & ~_BICYCLES if is_fast(lane) else for_two))


@helper
def shortest_change(classes: int) -> float:
    """The metres of lane in which the longest of these classes can move over by one."""
    return (SHORTEST_CHANGE, SHORTEST_LONG_CHANGE, _SHORTEST_TOWING_CHANGE)[largest_tier(classes)]


@helper
def is_fast(lane: Row) -> bool:
    return bool(lane.road_type == RoadType.MOTORWAY or lane.speed_limit > _FAST_ROAD)


@helper
def _run_beyond(graph: Graph, work: Table, lane: Row, kind: int) -> float:
    longest = math.inf if lane.is_exit else -math.inf
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        onward, state = graph.lanes[graph.links[link]], work[graph.links[link]]
        if state.good >> kind & 1:
            return math.inf
        if onward.viable >> kind & 1:
            longest = max(longest, _INTO_CLOSURE if onward.is_closed else state.run[kind])
    return longest


@helper
def _run_from(graph: Graph, work: Table, lane: Row, kind: int, minds_closures: bool) -> float:
    """How far a class can drive from a lane's start, changing lanes where there is room."""
    shortest = shortest_change(1 << kind)
    longest = _run_beyond(graph, work, lane, kind)
    for side in (LEFT, RIGHT):
        slot, changes = lane.change[side], 1
        while slot != NONE and lane.usable_to - lane.usable_from >= changes * shortest:
            beside = graph.lanes[slot]
            if classes_of(beside) >> kind & 1 == 0:
                break
            if minds_closures and beside.is_closed:
                longest = max(longest, _INTO_CLOSURE)
                break
            longest = max(longest, _run_beyond(graph, work, beside, kind))
            slot, changes = beside.change[side], changes + 1
    return float(lane.length + (0.0 if longest == -math.inf else longest))


@helper
def _strike_off(graph: Graph, work: Table, first: int, horizon: float) -> None:
    """Work through the list that begins at `first`."""
    while first != NONE:
        lane, state = graph.lanes[first], work[first]
        first, state.is_listed, before = state.next, False, state.good
        doubtful = before
        for link in range(lane.first_link, lane.first_link + lane.link_count):
            doubtful &= ~work[graph.links[link]].good
        for kind in range(_CLASS_COUNT):
            if doubtful >> kind & 1:
                state.run[kind] = _run_from(graph, work, lane, kind, horizon < math.inf)
                if state.run[kind] < horizon:
                    state.good ^= 1 << kind
        if state.good == before:
            continue
        for link in range(lane.first_feeder, lane.first_feeder + lane.feeder_count):
            for side in (LEFT, RIGHT):
                slot = graph.links[link]
                while slot != NONE:
                    if not work[slot].is_listed:
                        work[slot].next, work[slot].is_listed, first = first, True, slot
                    slot = work[slot].changed_from[side]


@helper
def _measure_depths(graph: Graph, work: Table, first: int) -> None:
    """For each lane of the list, how many lanes it takes to reach one that nobody avoids."""
    is_settled = False
    while not is_settled:
        slot, is_settled = first, True
        while slot != NONE:
            lane, slot = graph.lanes[slot], work[slot].next
            depth = 1 if lane.is_exit else int(lane.depth)
            for link in range(lane.first_link, lane.first_link + lane.link_count):
                if graph.lanes[graph.links[link]].viable:
                    depth = min(depth, graph.lanes[graph.links[link]].depth + 1)
            for side in (LEFT, RIGHT):
                if lane.change[side] != NONE and graph.lanes[lane.change[side]].viable:
                    depth = min(depth, max(graph.lanes[lane.change[side]].depth, 1))
            is_settled &= depth == lane.depth
            lane.depth = depth


@kernel(EMPTY_GRAPH, WORK, bool, bool)
def assess(graph: Graph, work: Table, is_part: bool, has_closures: bool) -> None:
    """Set `viable`, `avoided_by` and `depth`. Of a part of a map, the bake knows what is viable."""
    lanes, last = graph.lanes, len(graph.lanes) - 1
    for slot in range(len(lanes)):
        work[slot].changed_from[LEFT] = work[slot].changed_from[RIGHT] = NONE
    for slot in range(len(lanes)):
        lane, state = lanes[slot], work[slot]
        lane.viable, lane.avoided_by, lane.depth = classes_of(lane), 0, 0
        if is_part:  # nobody may enter a junction whose far side is missing
            lane.viable = 0 if lane.is_connector and lane.link_count == 0 else lane.viable_in_map
        state.good, state.next, state.is_listed = lane.viable, slot - 1, True
        for side in (LEFT, RIGHT):
            if lane.id != 0 and lane.change[side] != NONE:
                work[lane.change[side]].changed_from[side] = slot
    if not is_part:
        _strike_off(graph, work, last, math.inf)
        for slot in range(len(lanes)):
            lanes[slot].viable = work[slot].good
    if is_part or has_closures:
        for slot in range(len(lanes)):
            work[slot].good = 0 if lanes[slot].is_closed else lanes[slot].viable
            work[slot].next, work[slot].is_listed = slot - 1, True
        _strike_off(graph, work, last, EDGE_HORIZON)
        first = NONE
        for slot in range(len(lanes)):
            lanes[slot].avoided_by = lanes[slot].viable & ~work[slot].good
            if lanes[slot].avoided_by:
                lanes[slot].depth, work[slot].next, first = _DEEPEST, first, slot
        _measure_depths(graph, work, first)
