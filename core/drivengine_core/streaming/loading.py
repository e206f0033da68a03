"""Changes the loaded chunks between steps. A first load, an edit and streaming are all this."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.areas import AREA, Area, area_row
from drivengine_core.lanes.graph import NO_SLOTS, Slots, find_lane, slots_by_id
from drivengine_core.lanes.network import BakedNetwork, Chunk, gathered
from drivengine_core.lanes.routes import router_for, set_top_speed
from drivengine_core.lanes.store import SPARE, GraphStore
from drivengine_core.lanes.stored.regions import (
    DRIVING_TABLES,
    WAYSIDE_TABLES,
    BakedManifest,
    Region,
)
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Table, joined, resized
from drivengine_core.streaming import replanning
from drivengine_core.traffic.routing.destinations import send
from drivengine_core.traffic.state.enums import NO_CAUSE, GoalKind
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.traffic.state.world import post_event, vacant_lanes

MOST_CLOSURES = 64


class LoadedRoads:
    """The chunks that a simulation holds, and the areas in which they are closed.

    A call that drops lanes returns the `RouteImpact` of each car slot.
    """

    def __init__(self, pool: VehiclePool) -> None:
        self._pool, self._store = pool, GraphStore(SPARE)
        self.network = BakedNetwork({}, left_hand=False)  # it has no chunks while streaming
        self.manifest: BakedManifest | None = None
        self.regions: dict[int, Table] = {}  # the `BORDER` rows of each that is loaded
        self.closures: dict[int, Area] = {}
        self.last_closure = 0
        self.signalled: Slots = NO_SLOTS  # the lanes that have a light, by id
        self.revision = 0  # goes up whenever lanes come, go, open or close
        self.edition = 0  # the same, but not for opening and closing
        self._wayside: dict[int, Chunk] = {}  # the walkways and the bays of each region

    @property
    def byte_count(self) -> int:
        """Of all tables that grow with the lanes, free rows included."""
        world, router = self._pool.world, self._pool.world.router
        tables = world.lane_heads, world.signals, router.visits, router.heap, router.path
        others = sum(table.nbytes for table in (*tables, self.signalled, *self.regions.values()))
        others += sum(
            getattr(it, name).nbytes for it in self._wayside.values() for name in WAYSIDE_TABLES
        )
        return self._store.byte_count + others

    def walkways(self) -> tuple[Table, Table]:
        """Copies of all `WALKWAY` rows, and of their points."""
        chunks = [*self.network.chunks.values(), *self._wayside.values()]
        return gathered(chunks, "walkways"), gathered(chunks, "walk_points")

    def bays(self) -> Table:
        """A copy of all `BAY` rows."""
        return gathered([*self.network.chunks.values(), *self._wayside.values()], "bays")

    def load(self, roads: BakedNetwork | BakedManifest) -> Slots:
        """Swap in another map. Of a manifest, no region is loaded yet."""
        if isinstance(roads, BakedManifest):
            network = BakedNetwork(
                {}, roads.left_hand, roads.zoning, roads.keeps_to_kerb, roads.bus_lines
            )
            self.manifest = roads
        else:
            self.manifest, network = None, roads
        old, new = self.network.chunks, network.chunks
        added = {
            key: chunk
            for key, chunk in new.items()
            if chunk is not old.get(key) and not _drives_alike(chunk, old.get(key))
        }
        dropped = sorted((old.keys() - new.keys()) | (added.keys() & old.keys()))
        dropped += [-region for region in self.regions]
        self.network, self.regions, self._store.is_part = network, {}, self.manifest is not None
        self._wayside = {}
        self._pool.globals.left_hand = network.left_hand
        self._pool.globals.keeps_to_kerb = network.keeps_to_kerb
        return self._change(dropped, added)

    def take_over(self, other: "LoadedRoads", regions: Collection[int]) -> None:
        """The chunks of a simulation that ends here, less other regions. This has no cars yet."""
        self._store, self.network, self.manifest = other._store, other.network, other.manifest
        self.regions, self.revision = dict(other.regions), other.revision
        unwanted = sorted(self.regions.keys() - regions)
        for region in unwanted:
            del self.regions[region]
        self._wayside = {region: other._wayside[region] for region in self.regions}
        self._fit_world()
        self._change([-region for region in unwanted], {})
        self._apply_closures()

    def add_region(self, region: Region) -> None:
        self.regions[region.id], chunk = region.borders, region.chunk
        self._wayside[region.id] = Chunk(**{it: getattr(chunk, it) for it in WAYSIDE_TABLES})
        self._change((), {-region.id: region.chunk})  # negative, to keep clear of chunks' keys

    def drop_region(self, region: int) -> Slots:
        del self.regions[region], self._wayside[region]
        return self._change([-region], {})

    def close(self, area: Area) -> int:
        if len(self.closures) == MOST_CLOSURES:
            raise ArgumentError(f"at most {MOST_CLOSURES} areas can be closed at once")
        self.last_closure += 1
        self.closures[self.last_closure] = area
        self._apply_closures()
        return self.last_closure

    def reopen(self, closure: int) -> None:
        if self.closures.pop(closure, None) is None:
            raise UnknownIdError(f"there is no closed area {closure}")
        self._apply_closures()

    def _apply_closures(self) -> None:
        self._store.close(joined([area_row(area) for area in self.closures.values()], AREA))
        replanning.review_routes(self._pool.world, np.zeros(len(self._pool.cars), np.int64))
        self.revision += 1

    def _change(self, dropped: Collection[int], added: Mapping[int, Chunk]) -> Slots:
        pool, store = self._pool, self._store
        cars, is_dropped = pool.cars, store.lanes_of(dropped)
        impacts = np.zeros(len(cars), np.int64)
        replanning.vacate(pool.world, is_dropped, impacts)
        pool.world.lane_heads[np.flatnonzero(is_dropped)] = vacant_lanes(1)
        sent = np.flatnonzero((cars["id"] != 0) & (cars["goal"]["lane"] != NONE))
        sent = sent[is_dropped[cars["goal"]["lane"][sent]]]
        goals = store.graph.lanes["id"][cars["goal"]["lane"][sent]]

        fresh_plans = store.change(dropped, added)
        self._fit_world()
        world, graph = pool.world, store.graph
        world.signals[fresh_plans] = np.zeros(1, world.signals.dtype)
        world.signals["began"][fresh_plans] = pool.globals.time
        set_top_speed(graph, world.router)
        for slot, goal in zip(sent.tolist(), goals.tolist(), strict=True):
            self._keep_goal(slot, goal)
        replanning.review_routes(world, impacts)
        by_id = slots_by_id(graph)
        self.signalled = by_id[graph.lanes["plan"][by_id] != NONE]
        self.revision, self.edition = self.revision + 1, self.edition + 1
        return impacts

    def _fit_world(self) -> None:
        world, graph = self._pool.world, self._store.graph
        if graph is not world.graph:
            kept = world.lane_heads[: len(graph.lanes)]
            self._pool.world = replace(
                world,
                graph=graph,
                router=router_for(graph),
                lane_heads=joined([kept, vacant_lanes(len(graph.lanes) - len(kept))], kept.dtype),
                signals=resized(world.signals, len(graph.plans)),
            )

    def _keep_goal(self, slot: int, lane_id: int) -> None:
        """A destination outlasts an edit of its lane, but not its removal."""
        world = self._pool.world
        car, goal = world.cars[slot], find_lane(world.graph, lane_id)
        if car.goal.kind == GoalKind.MAKE_FOR:  # its driver finds it afresh
            send(car, NONE, 0.0, stops=False)
            return
        s = 0.0 if goal == NONE else min(car.goal.s, world.graph.lanes[goal].length)
        send(car, goal, s, stops=car.goal.kind == GoalKind.STOP_AT)
        if goal == NONE:
            post_event(world, slot, EventKind.NO_ROUTE, NO_CAUSE)


def _drives_alike(one: Chunk, other: Chunk | None) -> bool:
    return other is not None and all(
        _are_equal(getattr(one, name), getattr(other, name)) for name in DRIVING_TABLES
    )


def _are_equal(one: Table, other: Table) -> bool:
    """Bytes are quick to compare, but may differ in the padding between fields."""
    return one.tobytes() == other.tobytes() or all(
        np.array_equal(one[name], other[name]) for name in one.dtype.names or ()
    )
