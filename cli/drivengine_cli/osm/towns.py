"""Gives a town's limit to the main streets that have no `maxspeed`.

netconvert would give them that of a country road.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine_cli.osm.extract import MAIN_ROADS, Node, Way

_TOWN_LIMIT = "50"  # km/h, which is also near the 30 mph of other countries
_ZONE_KEYS = ("maxspeed", "maxspeed:type", "source:maxspeed", "zone:traffic", "zone:maxspeed")
_PAVEMENT_KEYS = ("sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right")
_STEP = 25.0  # m between the points that stand for a street
_REACH = 250.0  # m round a place
_BUILT_UP = 1500.0  # m of street within that reach. A lone crossroads has 1,000.
_HOMES = 4.0  # how much more a metre of residential street counts
_SHORTEST_RUN = 150.0  # m of country between two parts of a town

_Floats = NDArray[np.float64]


class Towns:
    def __init__(self, ways: Sequence[Way], nodes: Mapping[int, Node]) -> None:
        self._ways, self._nodes = ways, nodes
        self._origin = nodes[ways[0].nodes[0]]

    def pieces(self, way: Way) -> Iterator[Way]:
        """Cut where it enters or leaves a town."""
        if not _lacks_a_limit(way):
            yield way
            return
        in_town = way._replace(tags=way.tags | {"maxspeed": _TOWN_LIMIT})
        if (is_town := _tagged_as_town(way)) is not None:
            yield in_town if is_town else way
            return
        first = 0
        for is_town, run in groupby(self._built_up(way)):
            last = first + len(list(run))
            yield (in_town if is_town else way)._replace(nodes=way.nodes[first : last + 1])
            first = last

    def _built_up(self, way: Way) -> list[bool]:
        """For each segment."""
        (tree, weights), points = self._streets, self._points(way)
        middles, lengths = (points[1:] + points[:-1]) / 2, abs(np.diff(points))
        near = tree.query_ball_point(np.column_stack([middles.real, middles.imag]), _REACH)
        is_town = np.array([weights[rows].sum() >= _BUILT_UP for rows in near])
        runs = np.append(0, np.cumsum(is_town[1:] != is_town[:-1]))
        is_gap = (np.bincount(runs, lengths)[runs] < _SHORTEST_RUN) & is_town.any()
        return list(is_town | is_gap)

    def _points(self, way: Way) -> NDArray[np.complex128]:
        return np.array([self._origin.towards(self._nodes[node]) for node in way.nodes])

    @cached_property
    def _streets(self) -> tuple[KDTree, _Floats]:
        """Points along all streets, and the metres that each counts for."""
        points, weights = [], []
        for way in self._ways:
            kind = way.tags["highway"]
            weight = _HOMES if kind in ("residential", "living_street") else len(way.steps) / 2
            weight *= "motorway" not in kind and "_link" not in kind
            for start, end in pairwise(self._points(way).tolist()):
                count = 1 + math.floor(abs(end - start) / _STEP)
                points += [start + (end - start) * (n + 0.5) / count for n in range(count)]
                weights += [weight * abs(end - start) / count] * count
        return KDTree(np.column_stack([np.real(points), np.imag(points)])), np.array(weights)


def _lacks_a_limit(way: Way) -> bool:
    is_main_road = way.tags["highway"].removesuffix("_link") in MAIN_ROADS
    limit = way.tags.get("maxspeed", "").strip()
    return is_main_road and not limit[:1].isdigit() and limit not in ("none", "walk")


def _tagged_as_town(way: Way) -> bool | None:
    """None if its tags do not say."""
    zones = " ".join(way.tags.get(key, "") for key in _ZONE_KEYS)
    is_expressway = "yes" in (way.tags.get("motorroad"), way.tags.get("expressway"))
    if "urban" in zones or "nsl_restricted" in zones:
        return True
    if is_expressway or "rural" in zones or "nsl" in zones or "national" in zones:
        return False
    has_pavement = any(way.tags.get(key, "no") not in ("no", "none") for key in _PAVEMENT_KEYS)
    is_lit = way.tags.get("lit") == "yes" and not way.layer  # a tunnel is lit anywhere
    return True if has_pavement or (is_lit and "trunk" not in way.tags["highway"]) else None
