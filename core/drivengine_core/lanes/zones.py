"""Named parts of a map, such as districts. They are fixed by the bake."""

import math
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from drivengine_core.errors import UnknownIdError
from drivengine_core.lanes.plane import are_inside
from drivengine_core.quantities import Distance, Point
from drivengine_core.records import Flags, Floats

Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Zone(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An upright prism."""

    name: Name
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=10_000)]
    height: Distance | None = None  # above the outline's lowest point. None: every deck


class ZoneRelations(Struct, frozen=True):
    """How a zone stands to the others."""

    parent: str | None  # the smallest zone that contains all of it
    children: tuple[str, ...]
    leads_into: tuple[str, ...]  # the zones that a lane enters straight from this one


def footprint(zone: Zone) -> Floats:
    return np.array([point[:2] for point in zone.outline], float)


def height_range(zone: Zone) -> tuple[float, float]:
    floor = min(point[2] for point in zone.outline)
    return (-math.inf, math.inf) if zone.height is None else (floor, floor + zone.height)


def holds(zone: Zone, x: Floats, y: Floats, z: Floats) -> Flags:
    floor, ceiling = height_range(zone)
    return are_inside(footprint(zone), np.column_stack([x, y])) & (floor <= z) & (z <= ceiling)


class Zoning(Struct, frozen=True, dict=True):
    zones: tuple[Zone, ...] = ()  # the smallest first
    relations: dict[str, ZoneRelations] = {}
    mappings: dict[str, dict[str, str]] = {}  # by mapping, then by zone

    @cached_property
    def _footprints(self) -> list[Floats]:
        return [*map(footprint, self.zones)]

    @cached_property
    def _boxes(self) -> Floats:
        """The lowest and the highest corner of each zone."""
        shapes = zip(self._footprints, map(height_range, self.zones), strict=True)
        boxes = [np.c_[[it.min(axis=0), it.max(axis=0)], heights] for it, heights in shapes]
        return np.reshape(boxes, (-1, 2, 3))

    def names_at(self, point: Point) -> list[str]:
        low, high, plan = self._boxes[:, 0], self._boxes[:, 1], np.array([point[:2]], float)
        near = np.flatnonzero(((low <= point) & (point <= high)).all(axis=1))
        return [self.zones[it].name for it in near if are_inside(self._footprints[it], plan)[0]]

    def relations_of(self, name: str) -> ZoneRelations:
        if name not in self.relations:
            raise UnknownIdError(f"there is no zone {name!r}")
        return self.relations[name]

    def mapped(self, mapping: str, name: str) -> str | None:
        self.relations_of(name)
        return self.mappings.get(mapping, {}).get(name)
