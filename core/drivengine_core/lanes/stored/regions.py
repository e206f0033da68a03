"""A network in pieces: a manifest that is always at hand, and regions that come and go."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from drivengine_core.errors import MapError, UnknownIdError
from drivengine_core.lanes import layouts, plane
from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.digraph import Digraph
from drivengine_core.lanes.graph import Slots, slots_of
from drivengine_core.lanes.network import EMPTY_CHUNK, Chunk
from drivengine_core.lanes.stored import envelope
from drivengine_core.lanes.zones import Zoning
from drivengine_core.records import NONE, Floats, Row, Table
from drivengine_core.vehicles import TIERS

DRIVING_TABLES = ("lanes", "points", "links", "conflicts", "cells", "plans", "phases")
WAYSIDE_TABLES = "walkways", "walk_points", "bays"
REGION_TABLES = (*DRIVING_TABLES, *WAYSIDE_TABLES)


class StoredManifest(Struct, frozen=True, omit_defaults=True):
    left_hand: bool
    bounds: bytes  # a BOUNDS row for each region. Their ids count from 1.
    sources: bytes
    neighbours: bytes  # LINK rows between regions
    crossings: dict[int, int]  # the plan of each rail crossing
    zoning: Zoning
    keeps_to_kerb: bool = True
    bus_lines: tuple[BusRoute, ...] = ()


class StoredRegion(Struct, frozen=True):
    id: int
    tables: dict[str, bytes]
    borders: bytes


class Region(NamedTuple):
    id: int
    chunk: Chunk  # all its chunks as one, with the plans that they need
    borders: Table


class BakedManifest:
    """It never changes, so simulations can share it."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bake, stored = envelope.opened("manifest", data, StoredManifest)
        self.left_hand, self.crossings = stored.left_hand, stored.crossings
        self.zoning, self.keeps_to_kerb = stored.zoning, stored.keeps_to_kerb
        self.bus_lines = stored.bus_lines
        self.bounds = envelope.table_from(stored.bounds, layouts.BOUNDS, "manifest")
        self._sources = envelope.table_from(stored.sources, layouts.SOURCE, "manifest")
        self.source_ids = self._sources["id"].astype(np.int64)
        self._links = envelope.table_from(stored.neighbours, layouts.LINK, "manifest")
        named = np.concatenate([self._sources["region"], self._links.view(np.int64)])
        if not ((named >= 1) & (named <= len(self.bounds))).all():
            raise MapError("the manifest is malformed: it names a region that it does not list")

    @cached_property
    def onward(self) -> Digraph:
        """By region id: the metres from middle to middle, where a lane leads across."""
        return self._digraph(self._links["origin"], self._links["target"])

    @cached_property
    def backward(self) -> Digraph:
        return self._digraph(self._links["target"], self._links["origin"])

    def _digraph(self, origins: Table, targets: Table) -> Digraph:
        middles = (self.bounds["low"] + self.bounds["high"]) / 2
        metres = np.linalg.norm(middles[origins - 1] - middles[targets - 1], axis=1) + 1.0
        return Digraph(len(self.bounds) + 1, origins, targets, metres)

    def gaps_from(self, x: float, y: float) -> Floats:
        """To each region's bounds, seen from above. An index is one less than the id."""
        return plane.gaps_to(self.bounds, np.array([((x, y), (x, y), 0.0)], plane.CAPSULE))[0]

    def regions_within(self, reach: float, x: float, y: float) -> set[int]:
        return set((np.flatnonzero(self.gaps_from(x, y) <= reach) + 1).tolist())

    def check_region(self, region: int) -> None:
        if not 1 <= region <= len(self.bounds):
            raise UnknownIdError(f"there is no region {region}")

    def source(self, source_id: int) -> Row | None:
        """The `SOURCE` row of a road or a junction."""
        place = int(slots_of(self.source_ids, source_id)) if 0 <= source_id < 1 << 31 else NONE
        return None if place == NONE else self._sources[place]

    def region_of(self, lane_id: int) -> int | None:
        """Where the lane is, if there is such a lane."""
        source = self.source(lane_id >> layouts.LOCAL_BITS)
        return None if source is None else int(source.region)

    def read_region(self, data: bytes) -> Region:
        bake, stored = envelope.opened("region", data, StoredRegion)
        if bake != self.bake:
            raise MapError(
                f"the region is from bake {bake.hex()}, and the manifest from {self.bake.hex()}"
            )
        tables = {
            name: envelope.table_from(stored.tables.get(name, b""), dtype, "region")
            for name in REGION_TABLES
            for dtype in [getattr(EMPTY_CHUNK, name).dtype]
        }
        chunk = Chunk(**tables, problems=())
        if not 1 <= stored.id <= len(self.bounds) or not holds_together(chunk):
            raise MapError("the region is malformed: its tables do not fit one another")
        borders = envelope.table_from(stored.borders, layouts.BORDER, "region")
        return Region(stored.id, chunk, borders)


def holds_together(chunk: Chunk) -> bool:
    """Kernels check no index, so the counts and ids that become indexes are checked here."""
    lanes, conflicts, plans = chunk.lanes, chunk.conflicts, chunk.plans
    ids: Slots = lanes["id"].copy()
    named = np.concatenate(
        [conflicts["lane"], conflicts["other"], chunk.cells["lane"], chunk.bays["lane"]]
    )
    return bool(
        (ids[1:] > ids[:-1]).all()
        and (slots_of(ids, named) != NONE).all()
        and lanes["point_count"].sum() == len(chunk.points)
        and lanes["point_count"].min(initial=2) >= 2
        and not lanes["conflict_count"].any()
        and conflicts["tier"].max(initial=0) < TIERS
        and plans["phase_count"].sum() == len(chunk.phases)
        and plans["phase_count"].min(initial=1) >= 1
        and chunk.walkways["point_count"].sum() == len(chunk.walk_points)
        and chunk.walkways["point_count"].min(initial=2) >= 2
        and chunk.walkways["most_lanes"].min(initial=0) >= 0
        and set(lanes["plan"].tolist()) <= {NONE, *plans["id"].tolist()}
    )
