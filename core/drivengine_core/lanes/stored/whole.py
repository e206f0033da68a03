"""A whole baked network as bytes, for a game that does not bake."""

from dataclasses import fields
from itertools import accumulate

import msgspec
import numpy as np
from msgspec import Struct

from drivengine_core.errors import MapError
from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.network import EMPTY_CHUNK, BakedNetwork, Chunk, Problem
from drivengine_core.lanes.stored import envelope
from drivengine_core.lanes.stored.regions import holds_together
from drivengine_core.lanes.zones import Zoning
from drivengine_core.records import Table

_KIND = "baked network"
_TABLES = [it.name for it in fields(Chunk) if it.name != "problems"]
_COUNTED = (
    ("lanes", "point_count", "points"),
    ("plans", "phase_count", "phases"),
    ("walkways", "point_count", "walk_points"),
)
_NAMING_LANES = ("conflicts", "lane"), ("conflicts", "other"), ("cells", "lane"), ("bays", "lane")


class _StoredTable(Struct, frozen=True):
    rows: bytes  # of all chunks, end to end
    counts: list[int]  # for each chunk


class _StoredNetwork(Struct, frozen=True):
    left_hand: bool
    keeps_to_kerb: bool
    zoning: Zoning
    bus_lines: tuple[BusRoute, ...]
    problems: dict[int, tuple[Problem, ...]]  # of every chunk, by its source
    tables: dict[str, _StoredTable]
    document: bytes  # which recordings hold


def network_bytes(network: BakedNetwork, document: bytes) -> bytes:
    tables = {
        name: _StoredTable(
            envelope.table_bytes(network.gathered(name)),
            [len(getattr(chunk, name)) for chunk in network.chunks.values()],
        )
        for name in _TABLES
    }
    problems = {source: chunk.problems for source, chunk in network.chunks.items()}
    stored = _StoredNetwork(
        network.left_hand,
        network.keeps_to_kerb,
        network.zoning,
        network.bus_lines,
        problems,
        tables,
        document,
    )
    return envelope.sealed(_KIND, b"", msgspec.msgpack.encode(stored))


def read_network(data: bytes) -> tuple[BakedNetwork, bytes]:
    """With the document that it was baked from."""
    stored = envelope.opened(_KIND, data, _StoredNetwork)[1]
    if [*stored.tables] != _TABLES:
        raise _malformed()
    whole = {
        name: envelope.table_from(table.rows, getattr(EMPTY_CHUNK, name).dtype, _KIND)
        for name, table in stored.tables.items()
    }
    if not holds_together(Chunk(**whole, problems=())):
        raise _malformed()
    parts = [_cut(whole[it], stored.tables[it].counts, len(stored.problems)) for it in _TABLES]
    if not _keeps_chunks_apart(whole, stored):
        raise _malformed()
    chunks = {
        source: Chunk(**dict(zip(_TABLES, tables, strict=True)), problems=problems)
        for (source, problems), *tables in zip(stored.problems.items(), *parts, strict=True)
    }
    network = BakedNetwork(
        chunks, stored.left_hand, stored.zoning, stored.keeps_to_kerb, stored.bus_lines
    )
    return network, stored.document


def _keeps_chunks_apart(whole: dict[str, Table], stored: _StoredNetwork) -> bool:
    """Every row has to be in the chunk of the lane, plan or walkway that it belongs to."""
    chunks = np.arange(len(stored.problems))
    owners = {name: np.repeat(chunks, it.counts) for name, it in stored.tables.items()}
    ids = whole["lanes"]["id"]
    return all(
        np.array_equal(np.repeat(owners[name], whole[name][count]), owners[parts])
        for name, count, parts in _COUNTED
    ) and all(
        np.array_equal(owners["lanes"][np.searchsorted(ids, whole[name][lane])], owners[name])
        for name, lane in _NAMING_LANES
    )


def _cut(rows: Table, counts: list[int], chunks: int) -> list[Table]:
    if len(counts) != chunks or sum(counts) != len(rows) or min(counts, default=0) < 0:
        raise _malformed()
    return [rows[end - count : end] for count, end in zip(counts, accumulate(counts), strict=True)]


def _malformed() -> MapError:
    return MapError(f"the {_KIND} is malformed: its tables do not fit one another")
