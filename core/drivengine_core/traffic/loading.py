"""Swaps the loaded chunks between steps. The first load and a live edit are the same thing."""

from dataclasses import replace

import numpy as np

from drivengine_core.lanes.graph import Graph, Slots, pack, slots_of
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.lanes.routes import router_for
from drivengine_core.records import NONE, Table
from drivengine_core.traffic import placement
from drivengine_core.traffic.roster import Roster
from drivengine_core.traffic.state import (
    NO_CAUSE,
    PASSAGES_PER_CAR,
    ROUTE_LANES,
    SIGNAL,
    World,
    vacant_lanes,
)
from drivengine_core.traffic.structs import EventKind


class LoadedRoads:
    """The chunks that a simulation holds."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.network = BakedNetwork({}, left_hand=False)
        self.signalled: Slots = np.zeros(0, np.int64)  # the lanes that have a light, by id
        self.revision = 0  # goes up whenever lanes come, go, open or close

    def load(self, network: BakedNetwork) -> None:
        self._roster.world = _load(self._roster.world, self.network, network)
        self.signalled = np.flatnonzero(self._roster.world.graph.lanes["plan"] != NONE)
        self.network, self.revision = network, self.revision + 1


def _drives_alike(one: Chunk, other: Chunk | None) -> bool:
    return one is other or (
        other is not None
        and all(
            np.array_equal(getattr(one, table), getattr(other, table))
            for table in ("lanes", "points", "links", "conflicts")
        )
    )


def _load(world: World, old: BakedNetwork, new: BakedNetwork) -> World:
    """Cars whose routes touch a dropped chunk are matched afresh; the others notice nothing."""
    graph, lanes, cars = pack(new), world.graph.lanes, world.cars
    dropped = [key for key, it in old.chunks.items() if not _drives_alike(it, new.chunks.get(key))]
    # One more entry than there are lanes, so that NONE indexes NONE.
    moved = np.append(slots_of(graph.lanes["id"], lanes["id"]), NONE)
    moved[:-1][np.isin(lanes["source"], dropped)] = NONE

    on_route = np.arange(ROUTE_LANES) < cars["route_count"][:, None]
    ring = (np.arange(PASSAGES_PER_CAR) - cars["first_passage"][:, None]) % PASSAGES_PER_CAR
    joined = ring < cars["passage_count"][:, None]
    routes = np.where(on_route, cars["route"], NONE)
    connectors = np.where(joined, world.passages["lane"].reshape(-1, PASSAGES_PER_CAR), NONE)
    used = np.concatenate([routes, connectors], axis=1)
    for slot in np.flatnonzero(((used != NONE) & (moved[used] == NONE)).any(axis=1)).tolist():
        placement.lift(world, slot)
        cars[slot].decide_at = 0.0

    placed = np.flatnonzero((cars["id"] != 0) & (cars["lane"] != NONE))
    before = cars["lane"][placed]
    cars["segment"][placed] += (
        graph.lanes["first_point"][moved[before]] - lanes["first_point"][before]
    )
    cars["lane"][placed], cars["route"], cars["line_at"] = moved[before], moved[routes], np.inf
    world.passages["lane"] = moved[connectors].ravel()
    occupancy, kept = vacant_lanes(len(graph.lanes)), np.flatnonzero(moved != NONE)
    occupancy[moved[kept]] = world.occupancy[kept]
    occupancy["first_mark"] = NONE
    _keep_goals(world, graph)
    common = world.common[0]
    common.mark_count, common.marks_at, common.left_hand = 0, 0.0, new.left_hand
    signals = _kept_signals(world, graph)
    return replace(
        world, graph=graph, router=router_for(graph), occupancy=occupancy, signals=signals
    )


def _keep_goals(world: World, graph: Graph) -> None:
    """A destination outlasts an edit of its lane, but not its removal."""
    cars, common = world.cars, world.common[0]
    renumbered = slots_of(graph.lanes["id"], world.graph.lanes["id"])
    for slot in np.flatnonzero((cars["id"] != 0) & (cars["goal_lane"] != NONE)).tolist():
        car = cars[slot]
        car.goal_lane, car.goal_number, car.has_new_goal = renumbered[car.goal_lane], NONE, True
        if car.goal_lane == NONE:
            world.happenings[common.happening_count] = slot, EventKind.NO_ROUTE, NO_CAUSE
            common.happening_count += 1
        else:
            car.goal_s = min(car.goal_s, graph.lanes[car.goal_lane].length)


def _kept_signals(world: World, graph: Graph) -> Table:
    signals = np.zeros(len(graph.plans), SIGNAL)
    signals["began"] = world.common[0].time
    before = slots_of(world.graph.plans["id"], graph.plans["id"])
    kept = np.flatnonzero(before != NONE)
    kept = kept[world.graph.plans["phase_count"][before[kept]] == graph.plans["phase_count"][kept]]
    signals[kept] = world.signals[before[kept]]
    return signals
