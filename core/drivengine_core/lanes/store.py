"""Keeps a graph as chunks come and go.

A chunk's lanes, points and conflicts are copied once, into rows that earlier chunks have left.
The links, the two indexes and viability are light, and quick kernels go over all of them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes import installing, viability
from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.arena import Arena, capacity
from drivengine_core.lanes.coverage import lengths_within
from drivengine_core.lanes.graph import (
    EMPTY_GRAPH,
    LAST_KEY,
    NO_SLOTS,
    Graph,
    Slots,
    slots_by_id,
    slots_of,
)
from drivengine_core.lanes.layouts import CELL
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.records import NONE, Flags, Table, bytes_of, joined, resized

SPARE = 0.125  # of each table, so that an edit or another region seldom has to copy it
_RANGED = ("lanes", "points", "conflicts", "links")


class _Placement(NamedTuple):
    """The rows that a chunk has."""

    lanes: range
    points: range
    conflicts: range
    links: range
    cell_count: int
    plans: list[int]  # their ids


@dataclass
class _Plan:
    """Several regions may bring the same plan, and an edit of it leaves its junctions alone."""

    rows: range
    phases: range = range(0)
    users: int = 0


class GraphStore:
    def __init__(self, spare: float) -> None:
        """`spare` is the share of rows that a table gets beyond those it needs."""
        self.graph = EMPTY_GRAPH  # the same object, unless a table has had to be resized
        self.is_part = False  # whether the chunks are regions of a larger map
        self._spare = spare
        self._arenas = {name: Arena() for name in (*_RANGED, "plans", "phases")}
        self._placed: dict[int, _Placement] = {}
        self._plans: dict[int, _Plan] = {}
        self._cell_count = 0
        self._wires, self._work = np.zeros(0, installing.WIRE), np.zeros(0, viability.WORK)
        self._closures = np.zeros(0, AREA)

    @property
    def byte_count(self) -> int:
        tables = (getattr(self.graph, member.name) for member in fields(Graph))
        return sum(table.nbytes for table in (*tables, self._wires, self._work))

    def lanes_of(self, keys: Collection[int]) -> Flags:
        """For each slot, whether it holds a lane of one of these chunks."""
        found = np.zeros(len(self.graph.lanes), np.bool)
        for key in keys:
            found[self._placed[key].lanes.start : self._placed[key].lanes.stop] = True
        return found

    def change(self, dropped: Collection[int], added: Mapping[int, Chunk]) -> list[int]:
        """Returns the slots of the plans that have to start afresh."""
        is_dropped = self.lanes_of(dropped)
        unused = [plan for key in dropped for plan in self._drop(key)]
        fresh: list[int] = []
        for key, chunk in added.items():
            fresh += self._place(key, chunk)
        for plan_id in unused:
            self._forget_if_unused(plan_id)
        new_slots = np.array([slot for key in added for slot in self._placed[key].lanes], np.int64)
        self._resize(is_dropped)
        for key, chunk in added.items():
            self._install(self._placed[key], chunk)
        self._update_indexes(is_dropped, new_slots, [chunk.cells for chunk in added.values()])
        self._tie_to_plans(new_slots)
        installing.relink(self.graph, self._wires)
        self._assess(new_slots)
        return fresh

    def close(self, areas: Table) -> None:
        """Replace the `AREA` rows in which lanes are closed."""
        self._closures = areas
        self._assess(slots_by_id(self.graph))

    def _assess(self, new_slots: Slots) -> None:
        covered = lengths_within(self.graph, new_slots, self._closures)
        self.graph.lanes["is_closed"][new_slots] = covered > 0
        viability.assess(self.graph, self._work, self.is_part, len(self._closures) > 0)

    def _drop(self, key: int) -> list[int]:
        placed = self._placed.pop(key)
        for name in _RANGED:
            self._arenas[name].give_back(getattr(placed, name))
        bytes_of(self.graph.lanes, placed.lanes)[:] = 0
        bytes_of(self._wires, placed.links)[:] = 0
        self._cell_count -= placed.cell_count
        for plan_id in placed.plans:
            self._plans[plan_id].users -= 1
        return placed.plans

    def _place(self, key: int, chunk: Chunk) -> list[int]:
        lanes, points, conflicts, links = (
            self._arenas[name].take(len(getattr(chunk, name))) for name in _RANGED
        )
        plan_ids, fresh = chunk.plans["id"].tolist(), []
        self._placed[key] = _Placement(lanes, points, conflicts, links, len(chunk.cells), plan_ids)
        self._cell_count += len(chunk.cells)
        for plan_id, phase_count in zip(plan_ids, chunk.plans["phase_count"].tolist(), strict=True):
            if plan_id not in self._plans:
                self._plans[plan_id] = _Plan(self._arenas["plans"].take(1))
            plan = self._plans[plan_id]
            plan.users += 1
            if len(plan.phases) != phase_count:
                self._arenas["phases"].give_back(plan.phases)
                plan.phases = self._arenas["phases"].take(phase_count)
                fresh.append(plan.rows.start)
        return fresh

    def _forget_if_unused(self, plan_id: int) -> None:
        if (plan := self._plans.get(plan_id)) and plan.users == 0:
            self._arenas["plans"].give_back(plan.rows)
            self._arenas["phases"].give_back(plan.phases)
            bytes_of(self.graph.plans, plan.rows)[:] = 0
            del self._plans[plan_id]

    def _resize(self, is_dropped: Flags) -> None:
        graph, tables = self.graph, {}
        for name, arena in self._arenas.items():
            table = self._wires if name == "links" else getattr(graph, name)
            tables[name] = resized(table, capacity(len(table), arena.end, self._spare))
        self._wires, lane_rows = tables["links"], len(tables["lanes"])
        self._work, tables["links"] = resized(self._work, lane_rows), graph.links
        if len(graph.links) != 2 * len(self._wires) or lane_rows < len(graph.lanes):
            tables["links"] = np.zeros(2 * len(self._wires), np.int64)
        tables["actuated"] = resized(graph.actuated, len(tables["plans"]))
        cell_rows = capacity(len(graph.cell_keys), self._cell_count, self._spare)
        for keys, slots, rows in (
            ("lane_ids", "lane_slots", lane_rows),
            ("cell_keys", "cell_lanes", cell_rows),
        ):
            index = getattr(graph, keys), getattr(graph, slots)
            if rows != len(index[0]):
                installing.update_index(graph.lanes, index, is_dropped, (NO_SLOTS, NO_SLOTS))
                tables[keys], tables[slots] = resized(index[0], rows), resized(index[1], rows)
                tables[keys][len(index[0]) :] = LAST_KEY
        if any(table is not getattr(graph, name) for name, table in tables.items()):
            self.graph = replace(graph, **tables)

    def _install(self, placed: _Placement, chunk: Chunk) -> None:
        graph, firsts = (
            self.graph,
            (placed.lanes.start, placed.points.start, placed.conflicts.start),
        )
        installing.install(graph, chunk.lanes, chunk.points, chunk.conflicts, firsts)
        ids = chunk.links.view(np.int64).reshape(-1, 2)
        self._wires["ids"][placed.links.start : placed.links.stop] = ids
        first = 0
        for index, plan_id in enumerate(placed.plans):
            plan = self._plans[plan_id]
            own = range(first, first := first + len(plan.phases))
            bytes_of(graph.plans, plan.rows)[:] = bytes_of(chunk.plans, range(index, index + 1))
            bytes_of(graph.phases, plan.phases)[:] = bytes_of(chunk.phases, own)
            graph.plans["first_phase"][plan.rows.start] = plan.phases.start

    def _update_indexes(self, is_dropped: Flags, new_slots: Slots, new_cells: list[Table]) -> None:
        graph, cells = self.graph, joined(new_cells, CELL)
        by_id = new_slots[np.argsort(graph.lanes["id"][new_slots])]
        ids, order = graph.lanes["id"][by_id], np.lexsort([cells["lane"], cells["key"]])
        in_cells = cells["key"][order], by_id[np.searchsorted(ids, cells["lane"][order])]
        lanes = graph.lanes
        installing.update_index(lanes, (graph.lane_ids, graph.lane_slots), is_dropped, (ids, by_id))
        installing.update_index(lanes, (graph.cell_keys, graph.cell_lanes), is_dropped, in_cells)

    def _tie_to_plans(self, new_slots: Slots) -> None:
        graph = self.graph
        by_id = np.argsort(graph.plans["id"])
        places = slots_of(graph.plans["id"][by_id], graph.lanes["plan"][new_slots])
        graph.lanes["plan"][new_slots] = np.append(by_id, NONE)[places]
        actuated = by_id[graph.plans["is_actuated"][by_id]]
        graph.actuated[: len(actuated)], graph.actuated[len(actuated) :] = actuated, NONE


def pack(network: BakedNetwork) -> Graph:
    """A graph with no free rows, whose lanes and points are in order of id."""
    store = GraphStore(spare=0.0)
    store.change((), network.chunks)
    return store.graph
