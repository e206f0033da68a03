"""Packs chunks into the dense tables that kernels index."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order, connected_components

from drivengine_core.bundles import Bundle
from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.layouts import LEFT, RIGHT, SHORTEST_CHANGE, SHORTEST_LONG_CHANGE
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.records import NONE, Table
from drivengine_core.vehicles import LONG_CLASSES, VehicleClass

Slots = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Graph(Bundle):
    """Lanes are in order of id, so a slot depends only on which chunks are loaded."""

    lanes: Table
    points: Table
    links: Slots  # the successors of every lane, then the feeders of every lane
    conflicts: Table
    cell_keys: Slots  # ascending
    cell_lanes: Slots
    plans: Table
    phases: Table
    actuated: Slots  # the plans that traffic drives


def slots_of(ids: Slots, wanted: Slots | int) -> Slots:
    """Where each wanted id lies in the ascending `ids`, or NONE."""
    if len(ids) == 0:
        return np.full(np.shape(wanted), NONE)
    places = np.searchsorted(ids, wanted).clip(max=len(ids) - 1)
    return np.where(ids[places] == wanted, places, NONE)


def lane_slot(graph: Graph, lane_id: int) -> int:
    ids = graph.lanes["id"]
    slot = int(np.searchsorted(ids, lane_id)) if 0 <= lane_id < 1 << 53 else len(ids)
    if slot == len(ids) or ids[slot] != lane_id:
        raise UnknownIdError(f"there is no lane {lane_id}")
    return slot


def checked_place(graph: Graph, lane: int, distance: float) -> tuple[int, float]:
    """The slot of a lane that a host has named, and the distance along it."""
    slot = lane_slot(graph, lane)
    if distance > graph.lanes[slot].length + 1e-6:
        raise ArgumentError(f"the place lies beyond the end of lane {lane}")
    return slot, distance


def pack(network: BakedNetwork) -> Graph:
    lanes, plans = network.gathered("lanes"), network.gathered("plans")
    ids = lanes["id"].copy()
    lanes["first_point"] = np.cumsum(lanes["point_count"]) - lanes["point_count"]
    plans["first_phase"] = np.cumsum(plans["phase_count"]) - plans["phase_count"]
    for column in ("change", "oncoming", "origin"):
        lanes[column] = slots_of(ids, lanes[column])
    lanes["plan"] = slots_of(plans["id"], lanes["plan"])

    links = network.gathered("links")
    ends = np.stack([slots_of(ids, links["origin"]), slots_of(ids, links["target"])])
    origins, targets = ends[:, (ends != NONE).all(axis=0)]
    onward, lanes["first_link"], lanes["link_count"] = _grouped(origins, len(lanes))
    back, first_feeder, lanes["feeder_count"] = _grouped(targets, len(lanes))
    lanes["first_feeder"] = first_feeder + len(onward)
    lanes["viable"] = sum(_viable(lanes, origins, targets, kind) << kind for kind in VehicleClass)

    conflicts = network.gathered("conflicts")
    for column in ("lane", "other"):
        conflicts[column] = slots_of(ids, conflicts[column])
    order, first, count = _grouped(2 * conflicts["lane"] + conflicts["tier"], 2 * len(lanes))
    lanes["first_conflict"], lanes["conflict_count"] = first.reshape(-1, 2), count.reshape(-1, 2)

    cells = network.gathered("cells")
    by_key = np.argsort(cells["key"], kind="stable")
    return Graph(
        lanes,
        network.gathered("points"),
        np.concatenate([targets[onward], origins[back]]),
        conflicts[order],
        cells["key"][by_key],
        slots_of(ids, cells["lane"][by_key]),
        plans,
        network.gathered("phases"),
        np.flatnonzero(plans["is_actuated"]),
    )


def _grouped(owners: Slots, owner_count: int) -> tuple[Slots, Slots, Slots]:
    """The order that groups rows by owner, and each owner's first row and number of rows."""
    counts = np.bincount(owners, minlength=owner_count)
    return np.argsort(owners, kind="stable"), np.cumsum(counts) - counts, counts


def _viable(lanes: Table, origins: Slots, targets: Slots, kind: VehicleClass) -> Slots:
    """1 for each lane from whose start this class can reach an exit or drive on for ever."""
    count, allowed = len(lanes), lanes["classes"] >> kind & 1 == 1
    # The nodes are each lane's start, each lane's end, and a goal that all good ends lead to.
    starts, ends = _ways_along(lanes, allowed, kind)
    linked, goal = allowed[origins] & allowed[targets], 2 * count
    tails = np.concatenate([starts, origins[linked] + count])
    heads = np.concatenate([ends + count, targets[linked]])

    def reversed_graph(tails: Slots, heads: Slots) -> "coo_array[np.float64, tuple[int, int]]":
        return coo_array((np.ones(len(tails)), (heads, tails)), shape=(goal + 1, goal + 1))

    component = connected_components(reversed_graph(tails, heads), connection="strong")[1]
    on_loop = tails[component[tails] == component[heads]]
    good = np.concatenate([on_loop, np.flatnonzero(allowed & lanes["is_exit"]) + count])
    search = reversed_graph(np.append(tails, good), np.append(heads, np.full(len(good), goal)))
    viable = np.zeros(goal + 1, np.int64)
    viable[breadth_first_order(search.tocsr(), goal, return_predecessors=False)] = 1
    return viable[:count]


def _ways_along(lanes: Table, allowed: NDArray[np.bool], kind: VehicleClass) -> Slots:
    """Two rows: a lane, and one whose end can be reached from its start by changing lanes."""
    shortest = SHORTEST_LONG_CHANGE if LONG_CLASSES >> kind & 1 else SHORTEST_CHANGE
    room, own = lanes["usable_to"] - lanes["usable_from"], np.flatnonzero(allowed)
    found = [np.array([own, own])]
    for side in (LEFT, RIGHT):
        pairs, changes = found[0], 0
        while pairs.size:
            beside, changes = lanes["change"][pairs[1], side], changes + 1
            fits = (beside != NONE) & allowed[beside] & (room[pairs[0]] >= changes * shortest)
            found.append(pairs := np.array([pairs[0], beside])[:, fits])
    return np.concatenate(found, axis=1)


EMPTY_GRAPH = pack(BakedNetwork({}, left_hand=False))
