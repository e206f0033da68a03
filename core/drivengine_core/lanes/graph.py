"""The tables that kernels index. `store.py` fills them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes import layouts
from drivengine_core.records import NONE, Table
from drivengine_kernels import Bundle, helper

Slots = NDArray[np.int64]

LAST_KEY = (1 << 63) - 1  # fills the unused end of an index


@dataclass(frozen=True, eq=False)
class Graph(Bundle):
    """A lane keeps its slot while its chunk is loaded. A free slot is all zeros.

    Slots depend on what was loaded before, so nothing may go by their order. Every list here is
    in an order that the bake or the lanes' ids give.
    """

    lanes: Table
    points: Table
    links: Slots  # each lane's successors and feeders
    conflicts: Table
    lane_ids: Slots  # ascending, then LAST_KEY
    lane_slots: Slots
    cell_keys: Slots  # likewise
    cell_lanes: Slots
    plans: Table
    phases: Table
    actuated: Slots  # the plans that traffic drives, then NONE


def slots_of(ids: Slots, wanted: Slots | int) -> Slots:
    """Where each wanted id lies in the ascending `ids`, or NONE."""
    if len(ids) == 0:
        return np.full(np.shape(wanted), NONE)
    places = np.searchsorted(ids, wanted).clip(max=len(ids) - 1)
    return np.where(ids[places] == wanted, places, NONE)


def slots_by_id(graph: Graph) -> Slots:
    """The slots of all lanes, in order of id."""
    return graph.lane_slots[: np.searchsorted(graph.lane_ids, LAST_KEY)]


def find_lane(graph: Graph, lane_id: int) -> int:
    """A lane's slot, or NONE."""
    ids = graph.lane_ids
    place = ids.searchsorted(lane_id) if 0 <= lane_id < 1 << 53 else len(ids)
    return int(graph.lane_slots[place]) if place < len(ids) and ids[place] == lane_id else NONE


@helper
def slot_by_id(graph: Graph, lane_id: int) -> int:
    """The same, for kernels."""
    place = np.searchsorted(graph.lane_ids, lane_id)
    is_loaded = place < len(graph.lane_ids) and graph.lane_ids[place] == lane_id
    return int(graph.lane_slots[place]) if is_loaded else NONE


def lane_slot(graph: Graph, lane_id: int) -> int:
    if (slot := find_lane(graph, lane_id)) == NONE:
        raise UnknownIdError(f"there is no lane {lane_id}")
    return slot


def checked_place(graph: Graph, lane: int, distance: float) -> tuple[int, float]:
    """The slot of a lane that a host has named, and the distance along it."""
    slot = lane_slot(graph, lane)
    if distance > graph.lanes[slot].length + 1e-6:
        raise ArgumentError(f"the place lies beyond the end of lane {lane}")
    return slot, distance


def links_of(graph: Graph) -> tuple[Slots, Slots]:
    """The origin and the target of every "leads into"."""
    counts = graph.lanes["link_count"]
    shifts = graph.lanes["first_link"] - (np.cumsum(counts) - counts)
    origins = np.repeat(np.arange(len(counts)), counts)
    return origins, graph.links[np.arange(len(origins)) + shifts[origins]]


NO_SLOTS: Slots = np.zeros(0, np.int64)

EMPTY_GRAPH = Graph(
    lanes=np.zeros(0, layouts.LANE),
    points=np.zeros(0, layouts.POINT),
    links=NO_SLOTS,
    conflicts=np.zeros(0, layouts.CONFLICT),
    lane_ids=NO_SLOTS,
    lane_slots=NO_SLOTS,
    cell_keys=NO_SLOTS,
    cell_lanes=NO_SLOTS,
    plans=np.zeros(0, layouts.PLAN),
    phases=np.zeros(0, layouts.PHASE),
    actuated=NO_SLOTS,
)
