"""Named parts of a map, such as districts. They are fixed by the bake."""

import math
from functools import cached_property
from typing import Annotated

import numpy as np
import shapely
from msgspec import Meta, Struct
from numpy.typing import NDArray

from drivengine_core.errors import UnknownIdError
from drivengine_core.quantities import Distance, Point
from drivengine_core.records import Floats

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


def footprint(zone: Zone) -> shapely.Polygon:
    return shapely.Polygon([point[:2] for point in zone.outline])


def height_range(zone: Zone) -> tuple[float, float]:
    floor = min(point[2] for point in zone.outline)
    return (-math.inf, math.inf) if zone.height is None else (floor, floor + zone.height)


def holds(zone: Zone, x: Floats, y: Floats, z: Floats) -> NDArray[np.bool]:
    floor, ceiling = height_range(zone)
    return np.asarray(shapely.intersects_xy(footprint(zone), x, y) & (floor <= z) & (z <= ceiling))


class Zoning(Struct, frozen=True, dict=True):
    zones: tuple[Zone, ...] = ()  # the smallest first
    relations: dict[str, ZoneRelations] = {}
    mappings: dict[str, dict[str, str]] = {}  # by mapping, then by zone

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([footprint(zone) for zone in self.zones])

    def names_at(self, point: Point) -> list[str]:
        found = self._tree.query(shapely.Point(point[:2]), "intersects")
        zones = (self.zones[index] for index in np.sort(found))
        return [it.name for it in zones if height_range(it)[0] <= point[2] <= height_range(it)[1]]

    def relations_of(self, name: str) -> ZoneRelations:
        if name not in self.relations:
            raise UnknownIdError(f"there is no zone {name!r}")
        return self.relations[name]

    def mapped(self, mapping: str, name: str) -> str | None:
        self.relations_of(name)
        return self.mappings.get(mapping, {}).get(name)
