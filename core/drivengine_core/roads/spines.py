"""Finds places on a road's spine, and cuts it there without changing its shape."""

import math

import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point
from drivengine_core.roads import curves
from drivengine_core.roads.document import Node, Road

FEATURE_REACH = 25.0  # m from the spine, within which a point stands for a place on the road

_STEP = 0.25  # m
_BEYOND_A_CUT = 6.0  # m, within which a crossing becomes that of the new arm
_SHORTEST_PIECE = 2.0  # m, of a road or of a span that a cut leaves


class Spine:
    def __init__(self, road_id: int, road: Road) -> None:
        self._id, self._road = road_id, road
        self._samples = curves.sampled(road.nodes, _STEP)
        self._along = curves.distances_along(self._samples.points)
        self.length = float(self._along[-1])

    def distance_to(self, point: Point) -> float:
        """From the start to the place that is nearest to a point."""
        return float(self._along[np.linalg.norm(self._samples.points - point, axis=1).argmin()])

    def check_beside(self, point: Point) -> None:
        if (gap := np.linalg.norm(self._samples.points - point, axis=1).min()) > FEATURE_REACH:
            raise CommandError(
                f"the point lies {gap:.0f} m from road {self._id}, "
                f"and the limit is {FEATURE_REACH:.0f} m"
            )

    def span_at(self, distance: float) -> int:
        return int(self._samples.spans[self._row(distance)])

    def node_at(self, distance: float) -> Node:
        """It has the cross section of the nearer of the nodes on either side."""
        point, tangent = (
            curves.at_distances(values, self._along, np.array([distance]))[0]
            for values in (self._samples.points, self._samples.tangents)
        )
        nearest = np.abs(self._along[self._samples.firsts] - distance).argmin()
        section = self._road.nodes[nearest].section
        return Node(curves.triple(point), section, curves.triple(curves.plan_unit(tangent)))

    def between(self, start: float, end: float) -> Road:
        """A piece of the road. Its lanes lose any curves of their own."""
        if end - start < _SHORTEST_PIECE or start < 0 or end > self.length:
            raise CommandError(f"road {self._id} is too short to leave room for the junction")
        nodes, at_nodes = self._road.nodes, self._along[self._samples.firsts]
        directions = curves.directions(nodes)
        low = start + _SHORTEST_PIECE if start > 0 else -1.0
        high = end - _SHORTEST_PIECE if end < self.length else math.inf
        kept = np.flatnonzero((at_nodes > low) & (at_nodes < high)).tolist()
        piece = [
            nodes[index]
            if nodes[index].direction or kept[0] < index < kept[-1]
            else replace(nodes[index], direction=curves.triple(directions[index]))
            for index in kept
        ]
        if start > 0:
            piece.insert(0, self.node_at(start))
        elif not kept or kept[0] > 0:
            piece.insert(0, nodes[0])
        if end < self.length:
            piece.append(self.node_at(end))
        elif not kept or kept[-1] < len(nodes) - 1:
            piece.append(nodes[-1])
        crossings = tuple(
            it
            for it in self._road.crossings
            if start - _BEYOND_A_CUT <= self.distance_to(it.point) < end + _BEYOND_A_CUT
        )
        stops = (it for it in self._road.bus_stops if start <= self.distance_to(it.point) < end)
        return replace(
            self._road,
            nodes=tuple(piece),
            lane_curves=(),
            crossings=crossings,
            bus_stops=tuple(stops),
        )

    def _row(self, distance: float) -> int:
        return min(int(np.searchsorted(self._along, distance)), len(self._along) - 1)
