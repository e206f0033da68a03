"""A route as one line without a break, and the turns along it: what a GPS shows."""

import math

import numpy as np
from msgspec import Struct

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import Turn
from drivengine_core.lanes.places import Position, pose_of
from drivengine_core.quantities import Distance, Point
from drivengine_kernels import portable

_CHANGE_LENGTH = 30.0  # m over which the line moves to the next lane
_STRIDE = 2.0  # m between its points meanwhile


class RouteTurn(Struct, frozen=True):
    """A junction at which there is a choice, or the route turns."""

    position: Point  # where the route enters it
    distance: Distance  # from the route's start
    turn: Turn
    is_roundabout: bool


class Directions(Struct, frozen=True):
    """The way from one place to another. Lengths are seen from above."""

    points: tuple[Point, ...]
    turns: tuple[RouteTurn, ...]
    length: Distance
    seconds: float  # with no traffic and no lights


def directions_along(
    graph: Graph, path: list[int], ends: tuple[float, float], seconds: float
) -> Directions:
    """`path` is the router's, and `ends` are the `s` on its first lane and on its last."""
    roads: list[list[int]] = []  # each the lanes of one stretch, in the order of changing
    for slot in path:
        if roads and slot in graph.lanes[roads[-1][-1]].change:
            roads[-1].append(slot)
        else:
            roads.append([slot])
    points: list[Position] = []
    turns, length = [], 0.0
    for index, road in enumerate(roads):
        lane = graph.lanes[road[-1]]
        first = ends[0] if index == 0 else 0.0
        last = ends[1] if index == len(roads) - 1 else float(lane.length)
        own = _line_of(graph, road, min(first, last), last)
        has_choice = lane.is_connector and graph.lanes[lane.origin].link_count > 1
        if index > 0 and (has_choice or lane.turn != Turn.STRAIGHT or lane.is_roundabout):
            turns.append(RouteTurn(own[0], length, Turn(lane.turn), bool(lane.is_roundabout)))
        for point in own:
            step = portable.dist(point[:2], points[-1][:2]) if points else 0.0
            if step > 1e-3 or not points:
                points.append(point)
                length += step
    return Directions(tuple(points), tuple(turns), length, seconds)


def _line_of(graph: Graph, road: list[int], first: float, last: float) -> list[Position]:
    lane, old = graph.lanes[road[-1]], graph.lanes[road[0]]
    changed = min(first + _CHANGE_LENGTH * (len(road) - 1), last)
    own = graph.points["s"][lane.first_point : lane.first_point + lane.point_count]
    places = {first, last, *np.arange(first, changed, _STRIDE).tolist()}
    line = []
    for s in sorted(places | set(own[(own > changed) & (own < last)].tolist()) | {changed}):
        x, y, z = pose_of(graph, road[-1], s)[0]
        if s < changed:
            left = (1 + portable.cos(math.pi * (s - first) / (changed - first))) / 2
            was = pose_of(graph, road[0], min(s, float(old.length)))[0]
            x, y, z = x + left * (was[0] - x), y + left * (was[1] - y), z + left * (was[2] - z)
        line.append((x, y, z))
    return line
