"""Bakes how the zones stand to one another: which contains which, and where lanes lead."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from scipy.sparse import csr_array

from drivengine_core.lanes.network import Chunk
from drivengine_core.lanes.zones import Zone, ZoneRelations, Zoning, footprint, height_range
from drivengine_core.records import Floats
from drivengine_core.roads.document import RoadDocument

_STRIDE = 4.0  # m between the points of a lane that are looked at, at most


def bake_zones(document: RoadDocument, chunks: Iterable[Chunk]) -> Zoning:
    if not document.zones:
        return Zoning()
    zones = sorted(document.zones.values(), key=_size)
    holders = _holders(zones)
    parents = [zones[min(it)].name if it else None for it in holders]
    onward: list[list[str]] = [[] for _ in zones]
    for origin, target in _crossings(zones, chunks):
        if origin not in holders[target] and target not in holders[origin]:
            onward[origin].append(zones[target].name)
    children: dict[str | None, list[str]] = {}
    for zone, parent in zip(zones, parents, strict=True):
        children.setdefault(parent, []).append(zone.name)
    relations = {
        zone.name: ZoneRelations(
            parent, tuple(sorted(children.get(zone.name, ()))), tuple(sorted(names))
        )
        for zone, parent, names in zip(zones, parents, onward, strict=True)
    }
    return Zoning(tuple(zones), relations, document.mappings_by_name())


def _size(zone: Zone) -> tuple[float, float, str]:
    floor, ceiling = height_range(zone)
    return round(footprint(zone).area, 3), ceiling - floor, zone.name


def _holders(zones: Sequence[Zone]) -> list[set[int]]:
    """For each zone, the later ones that contain it, so that equal zones make no cycle."""
    shapes, heights = [footprint(zone) for zone in zones], [height_range(zone) for zone in zones]
    roomy = shapely.buffer(shapes, 1e-3)  # a shared edge may have been rounded either way
    holders: list[set[int]] = [set() for _ in zones]
    for outer, inner in shapely.STRtree(shapes).query(roomy, "covers").T.tolist():
        (floor, ceiling), (low, high) = heights[outer], heights[inner]
        if outer > inner and floor <= low and high <= ceiling:
            holders[inner].add(outer)
    return holders


def _crossings(zones: Sequence[Zone], chunks: Iterable[Chunk]) -> list[tuple[int, int]]:
    """The pairs of zones of which a lane is in the first just before it enters the second."""
    x, y, z = _samples(chunks).T
    inside = []
    for zone in zones:
        shape, (floor, ceiling) = footprint(zone), height_range(zone)
        west, south, east, north = shape.bounds
        near = np.flatnonzero((x >= west) & (x <= east) & (y >= south) & (y <= north))
        near = near[(z[near] >= floor) & (z[near] <= ceiling)]
        inside.append(near[shapely.intersects_xy(shape, x[near], y[near])])
    before_entering = [np.setdiff1d(it - 1, it) for it in inside]
    within, entering = (
        csr_array(
            (np.ones(sum(counts)), (np.repeat(np.arange(len(zones)), counts), np.hstack(rows))),
            shape=(len(zones), len(x)),
        )
        for rows in (inside, before_entering)
        for counts in [[len(it) for it in rows]]
    )
    origins, targets = (within @ entering.T).nonzero()
    return list(zip(origins.tolist(), targets.tolist(), strict=True))


def _samples(chunks: Iterable[Chunk]) -> Floats:
    """Points along every open lane, with one that is nowhere before each lane."""
    nowhere = np.full((1, 3), np.nan)
    parts = [nowhere]
    for chunk in chunks:
        lines = np.split(chunk.points, np.cumsum(chunk.lanes["point_count"]))
        for points, classes in zip(lines, chunk.lanes["classes"].tolist(), strict=False):
            if classes:
                s = np.linspace(0.0, points["s"][-1], 2 + int(points["s"][-1] / _STRIDE))
                along = [np.interp(s, points["s"], points[axis]) for axis in "xyz"]
                parts += [np.column_stack(along), nowhere]
    return np.concatenate(parts)
