"""Bakes how the zones stand to one another: which contains which, and where lanes lead."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from drivengine_core.lanes.network import Chunk
from drivengine_core.lanes.zones import Zone, ZoneRelations, Zoning, footprint, height_range
from drivengine_core.records import Floats
from drivengine_core.roads.document import RoadDocument

_STRIDE = 4.0  # m between the points of a lane that are looked at, at most


class ZoneSurvey:
    """The zones of one document, and the ways between them that its chunks have shown."""

    def __init__(self, document: RoadDocument) -> None:
        self._zones, self._mappings = (
            sorted(document.zones.values(), key=_size),
            document.mappings_by_name(),
        )
        self._shapes = [shapely.Polygon(footprint(zone)) for zone in self._zones]
        self._tree = shapely.STRtree(self._shapes)
        self._holders = _holders(self._zones, self._shapes) if self._zones else []
        self._crossings: dict[int, set[tuple[int, int]]] = {}  # by chunk
        self._zoning: tuple[set[tuple[int, int]], Zoning] | None = None

    def forget(self, source: int) -> None:
        self._crossings.pop(source, None)

    def look_at(self, source: int, chunk: Chunk) -> None:
        """Note the pairs of zones of which a lane is in one just before it enters the other."""
        self.forget(source)
        if not self._zones or not len(chunk.points):
            return
        x, y = chunk.points["x"], chunk.points["y"]
        near = self._tree.query(shapely.box(x.min(), y.min(), x.max(), y.max())).tolist()
        if len(near) < 2:
            return
        x, y, z = _samples(chunk).T
        inside = np.empty((len(near), len(x)), np.bool)
        for row, index in enumerate(near):
            floor, ceiling = height_range(self._zones[index])
            inside[row] = (
                shapely.intersects_xy(self._shapes[index], x, y) & (floor <= z) & (z <= ceiling)
            )
        pairs = np.argwhere(inside[:, :-1] @ (inside[:, 1:] & ~inside[:, :-1]).T).tolist()
        if pairs:
            self._crossings[source] = {(near[origin], near[target]) for origin, target in pairs}

    def zoning(self) -> Zoning:
        crossings: set[tuple[int, int]] = set().union(*self._crossings.values())
        if self._zoning is None or self._zoning[0] != crossings:
            self._zoning = (
                crossings,
                Zoning(tuple(self._zones), self._relations(crossings), self._mappings),
            )
        return self._zoning[1]

    def _relations(self, crossings: Iterable[tuple[int, int]]) -> dict[str, ZoneRelations]:
        zones, holders = self._zones, self._holders
        parents = [zones[min(it)].name if it else None for it in holders]
        onward: list[list[str]] = [[] for _ in zones]
        for origin, target in crossings:
            if origin not in holders[target] and target not in holders[origin]:
                onward[origin].append(zones[target].name)
        children: dict[str | None, list[str]] = {}
        for zone, parent in zip(zones, parents, strict=True):
            children.setdefault(parent, []).append(zone.name)
        return {
            zone.name: ZoneRelations(
                parent, tuple(sorted(children.get(zone.name, ()))), tuple(sorted(names))
            )
            for zone, parent, names in zip(zones, parents, onward, strict=True)
        }


def _size(zone: Zone) -> tuple[float, float, str]:
    floor, ceiling = height_range(zone)
    return round(shapely.Polygon(footprint(zone)).area, 3), ceiling - floor, zone.name


def _holders(zones: Sequence[Zone], shapes: Sequence[shapely.Polygon]) -> list[set[int]]:
    """For each zone, the later ones that contain it, so that equal zones make no cycle."""
    heights = [height_range(zone) for zone in zones]
    roomy = shapely.buffer(shapes, 1e-3)  # a shared edge may have been rounded either way
    holders: list[set[int]] = [set() for _ in zones]
    for outer, inner in shapely.STRtree(shapes).query(roomy, "covers").T.tolist():
        (floor, ceiling), (low, high) = heights[outer], heights[inner]
        if outer > inner and floor <= low and high <= ceiling:
            holders[inner].add(outer)
    return holders


def _samples(chunk: Chunk) -> Floats:
    """Points along every open lane, with one that is nowhere before each lane."""
    nowhere = np.full((1, 3), np.nan)
    parts = [nowhere]
    lines = np.split(chunk.points, np.cumsum(chunk.lanes["point_count"]))
    for points, classes in zip(lines, chunk.lanes["classes"].tolist(), strict=False):
        if classes:
            s = np.linspace(0.0, points["s"][-1], 2 + int(points["s"][-1] / _STRIDE))
            along = [np.interp(s, points["s"], points[axis]) for axis in "xyz"]
            parts += [np.column_stack(along), nowhere]
    return np.concatenate(parts)
