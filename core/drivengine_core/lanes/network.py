"""The baked network: an immutable set of chunks, each from one object of the road document."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cached_property, partial

import numpy as np
from msgspec import Struct

from drivengine_core.lanes import layouts
from drivengine_core.lanes.zones import Zoning
from drivengine_core.quantities import Point
from drivengine_core.records import Table, joined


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
    problems: tuple[Problem, ...] = ()

    def __post_init__(self) -> None:
        for member in fields(self):
            if isinstance(table := getattr(self, member.name), np.ndarray):
                table.flags.writeable = False


@dataclass(frozen=True, eq=False)
class BakedNetwork:
    chunks: Mapping[int, Chunk]  # by source id, ascending
    left_hand: bool
    zoning: Zoning = field(default_factory=Zoning)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for chunk in self.chunks.values() for problem in chunk.problems)

    def gathered(self, name: str) -> Table:
        """A copy of one table of every chunk, end to end."""
        tables = [getattr(chunk, name) for chunk in self.chunks.values()]
        return joined(tables, getattr(Chunk(), name).dtype)
