"""Gives each crossing of a map to the road that it lies on, or that ends nearest to it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

from drivengine_core.roads import curves
from drivengine_core.roads.document import MOST_CROSSINGS, Crossing, Road

_STEP = 1.0  # m
_REACH = 12.0  # m from a spine. One that is farther off is over a road that was left out.
_SAME_PLACE = 5.0  # m


def with_crossings(roads: Mapping[int, Road], crossings: Sequence[Crossing]) -> dict[int, Road]:
    """Seen from above, as a reader may have lifted a road."""
    found = dict(roads)
    streets = [number for number, road in roads.items() if crossings and road.kind != "motorway"]
    if not streets:
        return found
    spines = [curves.sampled(roads[number].nodes, _STEP).points for number in streets]
    points, owners = np.concatenate(spines), np.repeat(streets, [*map(len, spines)])
    gaps, rows = KDTree(points[:, :2]).query([it.point[:2] for it in crossings])
    for crossing, gap, row in zip(crossings, np.ravel(gaps), np.ravel(rows), strict=True):
        road, point = found[owners[row]], curves.triple(points[row].round(3))
        is_new = all(math.dist(it.point, point) > _SAME_PLACE for it in road.crossings)
        if gap < _REACH and is_new and len(road.crossings) < MOST_CROSSINGS:
            own = (*road.crossings, replace(crossing, point=point))
            found[int(owners[row])] = replace(road, crossings=own)
    return found
