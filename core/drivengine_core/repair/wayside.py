"""Gives a map's crossings, parking, cycle lanes and bus stops to the roads that they lie by.

All is seen from above, as a reader may have lifted a road.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    MOST_FEATURES,
    BusLine,
    BusStop,
    Crossing,
    Parking,
    Road,
    Side,
)

_STEP = 1.0  # m
_REACH = 12.0  # m from a spine. What is farther off belongs to a road that was left out.
_STOP_REACH = 20.0
_SAME_PLACE = 5.0  # m
_ALONGSIDE = 0.9  # the cosine of the angle between a row of bays and its road


class Wayside(NamedTuple):
    crossings: tuple[Crossing, ...] = ()
    parking: tuple[Floats, ...] = ()  # lines, each with bays along its right
    cycle_lanes: tuple[Floats, ...] = ()  # likewise
    bus_lines: tuple[BusLine, ...] = ()


class _Spines:
    def __init__(self, roads: Mapping[int, Road]) -> None:
        samples = [curves.sampled(it.nodes, _STEP) for it in roads.values()]
        self.points = np.concatenate([it.points for it in samples]).round(3)
        self.tangents = np.concatenate([it.tangents for it in samples])
        self.owners: list[int] = np.repeat([*roads], [len(it.points) for it in samples]).tolist()
        self._tree = KDTree(self.points[:, :2])

    def nearest(self, points: Floats, reach: float) -> Iterator[tuple[int, int]]:
        """The index of each point that has a sample within reach, and that sample's row."""
        found = self._tree.query(np.reshape(points, (-1, 3))[:, :2])
        gaps, rows = np.asarray(found[0]), np.asarray(found[1])
        return ((int(it), int(rows[it])) for it in np.flatnonzero(gaps < reach))


def with_wayside(roads: Mapping[int, Road], wayside: Wayside) -> dict[int, Road]:
    found, streets = dict(roads), {key: it for key, it in roads.items() if it.kind != "motorway"}
    if streets and any(wayside):
        spines = _Spines(streets)
        _add_crossings(found, spines, wayside.crossings)
        _add_parking(found, spines, wayside.parking)
        _add_cycle_lanes(found, spines, wayside.cycle_lanes)
        stops = dict.fromkeys(stop for it in wayside.bus_lines for stop in it.stops)
        _add_stops(found, spines, np.array([*stops]))
    return found


def _add_crossings(
    roads: dict[int, Road], spines: _Spines, crossings: tuple[Crossing, ...]
) -> None:
    for index, row in spines.nearest(np.array([it.point for it in crossings]), _REACH):
        road, point = roads[spines.owners[row]], curves.triple(spines.points[row])
        if all(math.dist(it.point, point) > _SAME_PLACE for it in road.crossings):
            own = (*road.crossings, replace(crossings[index], point=point))
            roads[spines.owners[row]] = replace(road, crossings=own[:MOST_FEATURES])


def _beside(spines: _Spines, lines: tuple[Floats, ...]) -> dict[tuple[int, Side], set[int]]:
    """By road and side, the samples that the lines run along."""
    beside: dict[tuple[int, Side], set[int]] = defaultdict(set)
    for line in (curves.densified(it, 2 * _STEP) for it in lines):
        ways = curves.plan_unit(np.diff(line, axis=0))
        for index, row in spines.nearest(line[:-1], _REACH):
            if abs(agreement := ways[index, :2] @ spines.tangents[row, :2]) > _ALONGSIDE:
                beside[spines.owners[row], "right" if agreement > 0 else "left"].add(row)
    return beside


def _add_cycle_lanes(roads: dict[int, Road], spines: _Spines, lines: tuple[Floats, ...]) -> None:
    """To the roads that have one for most of their length."""
    lengths = Counter(spines.owners)
    for (number, side), own in sorted(_beside(spines, lines).items()):
        if len(own) > lengths[number] / 4:  # the lines' points are twice as far apart
            roads[number] = replace(roads[number], cycle_lanes=(*roads[number].cycle_lanes, side))


def _add_parking(roads: dict[int, Road], spines: _Spines, lines: tuple[Floats, ...]) -> None:
    for (number, side), own in _beside(spines, lines).items():
        points = spines.points[sorted(own)]
        cuts = np.flatnonzero(np.diff(sorted(own)) * _STEP > 2 * _SAME_PLACE) + 1
        rows = (Parking(side, *map(curves.triple, it[[0, -1]])) for it in np.split(points, cuts))
        parking = (*roads[number].parking, *rows)
        roads[number] = replace(roads[number], parking=parking[:MOST_FEATURES])


def _add_stops(roads: dict[int, Road], spines: _Spines, points: Floats) -> None:
    for index, row in spines.nearest(points, _STOP_REACH):
        road = roads[spines.owners[row]]
        point = curves.triple(np.append(points[index, :2], spines.points[row, 2]))
        if all(math.dist(it.point, point) > _SAME_PLACE for it in road.bus_stops):
            own = (*road.bus_stops, BusStop(point))
            roads[spines.owners[row]] = replace(road, bus_stops=own[:MOST_FEATURES])
