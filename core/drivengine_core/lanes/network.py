"""The baked network: an immutable set of chunks, each from one object of the road document."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cached_property, partial

import numpy as np
from msgspec import Struct

from drivengine_core.lanes import layouts
from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.zones import Zoning
from drivengine_core.quantities import Point
from drivengine_core.records import Table, joined

_BATCH_SIZE = 512.0  # m
_BATCH_ROW = 1 << 20  # squares, which is more than coordinates can span


class ProblemKind(IntEnum):
    """Why a part of a map is closed to traffic, or what was done to it on import."""

    UNRESOLVABLE_SLOTS = 1
    FOLDED_OFFSET = 2
    TURN_TOO_TIGHT = 3
    BAD_MOVEMENT = 4
    NO_SIGNAL = 5
    REPAIRED = 6


class Problem(Struct, frozen=True):
    """Something that the bake could not make drivable, or that an import had to repair."""

    kind: ProblemKind
    source: int  # the id of the road or junction
    point: Point
    message: str  # names the object; lengths in it are metres


@dataclass(frozen=True, eq=False)
class Chunk:
    lanes: Table = field(default_factory=partial(np.zeros, 0, layouts.LANE))
    points: Table = field(default_factory=partial(np.zeros, 0, layouts.POINT))
    centres: Table = field(default_factory=partial(np.zeros, 0, layouts.CENTRE))
    links: Table = field(default_factory=partial(np.zeros, 0, layouts.LINK))
    conflicts: Table = field(default_factory=partial(np.zeros, 0, layouts.CONFLICT))
    cells: Table = field(default_factory=partial(np.zeros, 0, layouts.CELL))
    plans: Table = field(default_factory=partial(np.zeros, 0, layouts.PLAN))
    phases: Table = field(default_factory=partial(np.zeros, 0, layouts.PHASE))
    surface: Table = field(default_factory=partial(np.zeros, 0, layouts.TRIANGLE))
    markings: Table = field(default_factory=partial(np.zeros, 0, layouts.MARKING))
    lines: Table = field(default_factory=partial(np.zeros, 0, layouts.SEGMENT))
    walkways: Table = field(default_factory=partial(np.zeros, 0, layouts.WALKWAY))
    walk_points: Table = field(default_factory=partial(np.zeros, 0, layouts.WALK_POINT))
    bays: Table = field(default_factory=partial(np.zeros, 0, layouts.BAY))
    problems: tuple[Problem, ...] = ()

    def __post_init__(self) -> None:
        for member in fields(self):
            if isinstance(table := getattr(self, member.name), np.ndarray):
                table.flags.writeable = False

    @cached_property
    def batch(self) -> int | None:
        if not len(self.lines):
            return None
        column, row = (
            int(it // _BATCH_SIZE) + _BATCH_ROW // 2 for it in self.lines["start"][0, :2]
        )
        return column * _BATCH_ROW + row

    @cached_property
    def digest(self) -> int:
        """Of all that is drawn of it."""
        digest = hashlib.blake2b(self.lanes["classes"].tobytes(), digest_size=6)
        digest.update(self.walkways["kind"].tobytes())
        digest.update(self.bays["s"].tobytes())
        for table in (self.lines, self.surface, self.markings, self.walk_points):
            digest.update(table.tobytes())
        return int.from_bytes(digest.digest())


@dataclass(frozen=True, eq=False)
class BakedNetwork:
    chunks: Mapping[int, Chunk]  # by source id, ascending
    left_hand: bool
    zoning: Zoning = field(default_factory=Zoning)
    keeps_to_kerb: bool = True
    bus_lines: tuple[BusRoute, ...] = ()

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for chunk in self.chunks.values() for problem in chunk.problems)

    @cached_property
    def batches(self) -> dict[int, list[Chunk]]:
        """The chunks that have something to draw, by the square that they begin in."""
        found: dict[int, list[Chunk]] = {}
        for chunk in self.chunks.values():
            if chunk.batch is not None:
                found.setdefault(chunk.batch, []).append(chunk)
        return found

    def gathered(self, name: str) -> Table:
        return gathered(self.chunks.values(), name)


def gathered(chunks: Iterable[Chunk], name: str) -> Table:
    """A copy of one table of each chunk, end to end."""
    return joined([getattr(chunk, name) for chunk in chunks], getattr(EMPTY_CHUNK, name).dtype)


EMPTY_CHUNK = Chunk()
