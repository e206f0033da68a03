"""Kernels that copy a chunk into the graph, and bring the links and the indexes up to date."""

from drivengine_core.lanes.graph import EMPTY_GRAPH, LAST_KEY, NO_SLOTS, Graph, Slots, slot_by_id
from drivengine_core.lanes.layouts import LEFT, RIGHT, Overlap
from drivengine_core.lanes.network import EMPTY_CHUNK
from drivengine_core.records import NO_FLAGS, NONE, Flags, Row, Table, layout
from drivengine_core.vehicles import TIERS
from drivengine_kernels import helper, kernel

# A link of a loaded chunk: the ids of its origin and target, and the slots that they last had.
WIRE = layout(ids=("i8", 2), slots=("i4", 2))


@helper
def _slot_among(lanes: Table, lane_id: int, first_slot: int) -> int:
    """The slot that a lane of this same chunk is getting."""
    low, high = 0, len(lanes) - 1
    while low < high:
        middle = (low + high) // 2
        if lanes[middle].id < lane_id:
            low = middle + 1
        else:
            high = middle
    return first_slot + low if lanes[low].id == lane_id else NONE


@kernel(EMPTY_GRAPH, EMPTY_CHUNK.lanes, EMPTY_CHUNK.points, EMPTY_CHUNK.conflicts, (0, 0, 0))
def install(
    graph: Graph, lanes: Table, points: Table, conflicts: Table, firsts: tuple[int, int, int]
) -> None:
    """Copy a chunk's tables to these rows, its conflicts grouped by lane and tier, splits first."""
    first_slot, first_point, first_conflict = firsts
    for index in range(len(points)):
        graph.points[first_point + index] = points[index]
    for index in range(len(lanes)):
        graph.lanes[first_slot + index] = lanes[index]
        lane = graph.lanes[first_slot + index]
        lane.first_point, first_point = first_point, first_point + lane.point_count
        lane.oncoming = _slot_among(lanes, lane.oncoming, first_slot)
        for side in (LEFT, RIGHT):
            lane.change[side] = _slot_among(lanes, lane.change[side], first_slot)
    for index in range(len(conflicts)):
        lane = graph.lanes[_slot_among(lanes, conflicts[index].lane, first_slot)]
        lane.conflict_count[conflicts[index].tier] += 1
    for slot in range(first_slot, first_slot + len(lanes)):
        lane = graph.lanes[slot]
        for tier in range(TIERS):
            lane.first_conflict[tier] = first_conflict
            first_conflict += lane.conflict_count[tier]
            lane.conflict_count[tier] = 0
    for is_split in (True, False):
        for index in range(len(conflicts)):
            if (conflicts[index].overlap == Overlap.SPLIT) == is_split:
                _add_conflict(graph, lanes, first_slot, conflicts[index])


@helper
def _add_conflict(graph: Graph, lanes: Table, first_slot: int, conflict: Row) -> None:
    slot, tier = _slot_among(lanes, conflict.lane, first_slot), conflict.tier
    lane = graph.lanes[slot]
    row = lane.first_conflict[tier] + lane.conflict_count[tier]
    lane.conflict_count[tier] += 1
    graph.conflicts[row] = conflict
    graph.conflicts[row].lane = slot
    graph.conflicts[row].other = _slot_among(lanes, conflict.other, first_slot)


@kernel(EMPTY_GRAPH.lanes, (NO_SLOTS, NO_SLOTS), NO_FLAGS, (NO_SLOTS, NO_SLOTS))
def update_index(
    lanes: Table, index: tuple[Slots, Slots], is_dropped: Flags, added: tuple[Slots, Slots]
) -> None:
    """Take out the dropped slots and merge in the added keys and slots, by key and then by id."""
    (keys, slots), (new_keys, new_slots) = index, added
    kept = 0
    for entry in range(len(keys)):
        key, slot = keys[entry], slots[entry]
        if key == LAST_KEY:
            break
        keys[entry] = LAST_KEY
        if not is_dropped[slot]:
            keys[kept], slots[kept] = key, slot
            kept += 1
    for new in range(len(new_keys) - 1, -1, -1):
        key, slot = new_keys[new], new_slots[new]
        while kept > 0 and keys[kept - 1] >= key:
            if keys[kept - 1] == key and lanes[slots[kept - 1]].id < lanes[slot].id:
                break
            keys[kept + new], slots[kept + new] = keys[kept - 1], slots[kept - 1]
            kept -= 1
        keys[kept + new], slots[kept + new] = key, slot


@helper
def _slot_now(graph: Graph, lane_id: int, before: int) -> int:
    if 0 <= before < len(graph.lanes) and graph.lanes[before].id == lane_id:
        return before
    return slot_by_id(graph, lane_id)


@kernel(EMPTY_GRAPH, WIRE)
def relink(graph: Graph, wires: Table) -> None:
    """List the links whose two lanes are loaded.

    All links from a lane, and all into it, come from one chunk, so they keep the bake's order.
    """
    lanes = graph.lanes
    for slot in range(len(lanes)):
        lanes[slot].link_count = lanes[slot].feeder_count = 0
    for index in range(len(wires)):
        ids, slots = wires[index].ids, wires[index].slots
        for end in range(2):
            slots[end] = _slot_now(graph, ids[end], slots[end]) if ids[end] != 0 else NONE
        if slots[0] != NONE and slots[1] != NONE:
            lanes[slots[0]].link_count += 1
            lanes[slots[1]].feeder_count += 1
    used = 0
    for slot in range(len(lanes)):  # each `first` starts at its list's end and is counted down
        lane = lanes[slot]
        lane.first_link = used + lane.link_count
        lane.first_feeder = used = lane.first_link + lane.feeder_count
        if lane.is_connector:
            lane.origin = slot
    for index in range(len(wires) - 1, -1, -1):
        slots = wires[index].slots
        if slots[0] != NONE and slots[1] != NONE:
            origin, target = lanes[slots[0]], lanes[slots[1]]
            origin.first_link -= 1
            target.first_feeder -= 1
            graph.links[origin.first_link], graph.links[target.first_feeder] = slots[1], slots[0]
            if target.is_connector:
                target.origin = slots[0]
