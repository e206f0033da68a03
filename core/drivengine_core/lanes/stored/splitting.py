"""Splits a baked network into square regions and a manifest."""

import hashlib
from collections import defaultdict

import msgspec
import numpy as np

from drivengine_core.lanes import layouts
from drivengine_core.lanes.geometry import positions
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.lanes.stored import envelope
from drivengine_core.lanes.stored.regions import REGION_TABLES, StoredManifest, StoredRegion
from drivengine_core.lanes.viability import EDGE_HORIZON
from drivengine_core.records import NONE, Floats, Table

USUAL_SIZE = 300.0  # m


def split(network: BakedNetwork, graph: Graph, size: float) -> tuple[bytes, dict[int, bytes]]:
    """The manifest, and the regions by id. `graph` is the whole network, packed."""
    extents = {key: _extent(chunk) for key, chunk in network.chunks.items()}
    squares: dict[tuple[float, ...], list[int]] = defaultdict(list)
    for key, extent in extents.items():
        if extent is not None:
            squares[tuple(extent.mean(axis=0)[:2] // size)].append(key)
    members = dict(enumerate((squares[square] for square in sorted(squares)), 1))
    homes = {key: region for region, keys in members.items() for key in keys}
    _lodge_bare_links(network, homes, members)
    borders, neighbours = _borders(network, homes)
    contents = {
        region: _content(network, graph, region, keys, borders[region])
        for region, keys in members.items()
    }
    bounds = np.zeros(len(members), layouts.BOUNDS)
    approaches = _long_approaches(graph, homes)
    for row, (region, keys) in zip(bounds, members.items(), strict=True):
        covered = (extents[key] for key in [*keys, *approaches[region]])
        corners = np.concatenate([extent for extent in covered if extent is not None])
        row["low"], row["high"] = corners.min(axis=0), corners.max(axis=0)
    sources = [
        (key, homes[key], network.chunks[key].lanes["is_connector"].any()) for key in sorted(homes)
    ]
    manifest = msgspec.msgpack.encode(
        StoredManifest(
            network.left_hand,
            envelope.table_bytes(bounds),
            envelope.table_bytes(np.array(sources, layouts.SOURCE)),
            envelope.table_bytes(np.array(sorted(neighbours), layouts.LINK)),
            _crossings(graph),
            network.zoning,
            network.keeps_to_kerb,
            network.bus_lines,
        )
    )
    digest = hashlib.sha256(manifest)
    for content in contents.values():
        digest.update(content)
    bake = digest.digest()[:16]
    regions = {region: envelope.sealed("region", bake, it) for region, it in contents.items()}
    return envelope.sealed("manifest", bake, manifest), regions


def _extent(chunk: Chunk) -> Floats | None:
    """The lowest and the highest corner of a chunk's lanes, with their widths."""
    if not len(chunk.points):
        return None
    places = positions(chunk.points)
    margin = chunk.points["width"].max() / 2 * np.array([1.0, 1.0, 0.0])
    return np.array([places.min(axis=0) - margin, places.max(axis=0) + margin])


def _lodge_bare_links(
    network: BakedNetwork, homes: dict[int, int], members: dict[int, list[int]]
) -> None:
    """A junction whose road ends all touch has no lanes, and goes with one of its roads."""
    for key, chunk in network.chunks.items():
        if key not in homes and len(chunk.links):
            homes[key] = homes[int(chunk.links["origin"][0]) >> layouts.LOCAL_BITS]
            members[homes[key]].append(key)


def _long_approaches(graph: Graph, homes: dict[int, int]) -> dict[int, set[int]]:
    """By region, the long roads that lead to it, directly or through a junction.

    Its bounds cover them, as no car is put on a lane whose way on is not loaded.
    """
    lanes, found = graph.lanes, defaultdict(set)

    def onward(slot: int) -> list[int]:
        first = lanes[slot].first_link
        return list(graph.links[first : first + lanes[slot].link_count])

    for slot in np.flatnonzero(lanes["length"] > EDGE_HORIZON).tolist():
        for near in onward(slot):
            for it in [near, *(onward(near) if lanes[near].is_connector else ())]:
                found[homes[int(lanes[it].source)]].add(int(lanes[slot].source))
    return found


def _borders(
    network: BakedNetwork, homes: dict[int, int]
) -> tuple[dict[int, set[tuple[int, int, bool]]], set[tuple[int, int]]]:
    """Each region's `BORDER` rows, and the pairs of regions that a link leads between."""
    borders: dict[int, set[tuple[int, int, bool]]] = defaultdict(set)
    neighbours: set[tuple[int, int]] = set()
    for key, holder in homes.items():
        for origin, target in network.chunks[key].links.tolist():
            start, end = homes[origin >> layouts.LOCAL_BITS], homes[target >> layouts.LOCAL_BITS]
            borders[start] |= {(origin, it, True) for it in (holder, end) if it != start}
            borders[end] |= {(target, it, False) for it in (holder, start) if it != end}
            neighbours |= {pair for pair in [(start, holder), (holder, end)] if len(set(pair)) > 1}
    return borders, neighbours


def _content(
    network: BakedNetwork,
    graph: Graph,
    region: int,
    keys: list[int],
    borders: set[tuple[int, int, bool]],
) -> bytes:
    plans = {plan for key in keys for plan in network.chunks[key].lanes["plan"].tolist()} - {NONE}
    part = BakedNetwork({key: network.chunks[key] for key in sorted({*keys, *plans})}, False)
    tables: dict[str, Table] = {name: part.gathered(name) for name in REGION_TABLES}
    slots = np.searchsorted(graph.lane_ids, tables["lanes"]["id"])
    tables["lanes"]["viable_in_map"] = graph.lanes["viable"][slots]
    stored = {name: envelope.table_bytes(table) for name, table in tables.items()}
    edges = envelope.table_bytes(np.array(sorted(borders), layouts.BORDER))
    return msgspec.msgpack.encode(StoredRegion(region, stored, edges))


def _crossings(graph: Graph) -> dict[int, int]:
    lanes = graph.lanes[graph.lanes["plan"] != NONE]
    plans = graph.plans[lanes["plan"]]
    has_trains = plans["rail_groups"] != 0
    junctions, plan_ids = lanes["source"][has_trains].tolist(), plans["id"][has_trains].tolist()
    return dict(zip(junctions, plan_ids, strict=True))
