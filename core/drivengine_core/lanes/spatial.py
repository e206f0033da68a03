"""The spatial index: a grid of square cells, each listing the lanes that pass near it."""

import math

import numpy as np

from drivengine_core.lanes.geometry import clamp, nearest_segment, pose_at, relative_to, wrapped
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph
from drivengine_core.records import NONE
from drivengine_kernels import helper, kernel

_CELL_SIZE = 16.0  # m
CELL_MARGIN = 3.0  # m either side of a centre line that a lane's cells cover
_ROW = 1 << 32


@helper
def cell_key(column: int, row: int) -> int:
    return column * _ROW + row


@helper
def cell_span(middle: float, reach: float) -> tuple[int, int]:
    """The first and last column or row within `reach` of a coordinate."""
    return math.floor((middle - reach) / _CELL_SIZE), math.floor((middle + reach) / _CELL_SIZE)


@helper
def cell_entries(graph: Graph, column: int, y: float, reach: float) -> tuple[int, int]:
    """The range of `cell_lanes` for the cells of one column that lie within `reach` of `y`."""
    bottom, top = cell_span(y, reach)
    first = int(np.searchsorted(graph.cell_keys, cell_key(column, bottom)))
    last = first
    while last < len(graph.cell_keys) and graph.cell_keys[last] <= cell_key(column, top):
        last += 1
    return first, last


@helper
def match_lane(
    graph: Graph,
    position: tuple[float, float, float],
    reach: float,
    heading: float,
    heading_weight: float,
    classes: int,
) -> tuple[int, float]:
    """The lane within `reach` that fits best, and `s` on it; the lane is NONE if there is none.

    A radian between `heading` and the lane's counts as `heading_weight` metres of distance.
    Unless that is zero, lanes that run the other way are passed over.
    """
    x, y, z = position
    best, best_s, least = NONE, 0.0, math.inf
    west, east = cell_span(x, reach)
    for column in range(west, east + 1):
        first, last = cell_entries(graph, column, y, reach)
        for entry in range(first, last):
            lane = graph.lanes[graph.cell_lanes[entry]]
            if lane.viable & classes == 0:
                continue
            index, distance = nearest_segment(graph.points, lane, x, y, z)
            point = graph.points[index]
            s = clamp(relative_to(point, x, y)[0], point.s, graph.points[index + 1].s)
            askew = abs(wrapped(pose_at(point, s)[3] - heading))
            cost = distance + heading_weight * askew
            opposed = heading_weight > 0 and askew > math.pi / 2
            if distance <= reach and cost < least and not opposed:
                best, best_s, least = graph.cell_lanes[entry], s, cost
    return best, best_s


@kernel(EMPTY_GRAPH, (0.0, 0.0, 0.0), float, float, float, int)
def fitting_lane(
    graph: Graph,
    position: tuple[float, float, float],
    reach: float,
    heading: float,
    heading_weight: float,
    classes: int,
) -> tuple[int, float]:
    return match_lane(graph, position, reach, heading, heading_weight, classes)


def nearest_lane(
    graph: Graph, position: tuple[float, float, float], reach: float, classes: int
) -> tuple[int, float]:
    return fitting_lane(graph, position, reach, 0.0, 0.0, classes)
