"""How much of each lane lies within an area."""

import math

import numpy as np

from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.geometry import last_segment
from drivengine_core.lanes.graph import EMPTY_GRAPH, NO_SLOTS, Graph, Slots
from drivengine_core.records import Floats, Row, Table
from drivengine_kernels import helper, kernel
from drivengine_kernels.portable import square


@helper
def _span_within(point: Row, area: Row) -> tuple[float, float]:
    """From and to which `s` the line through a segment is in the area. It may run backwards."""
    dx, dy, dz = area.x - point.x, area.y - point.y, area.z - point.z
    middle, aside = dx * point.cos + dy * point.sin, dy * point.cos - dx * point.sin
    half = math.sqrt(max(area.radius * area.radius - aside * aside, 0.0))
    grade = point.grade if point.grade != 0 else 1e-12
    level, slack = dz / grade, area.half_height / abs(grade)
    return point.s + max(middle - half, level - slack), point.s + min(middle + half, level + slack)


@kernel(EMPTY_GRAPH, NO_SLOTS, AREA, np.zeros(0), float)
def _walk(graph: Graph, slots: Slots, areas: Table, lengths: Floats, enough: float) -> float:
    """Add up each lane's usable metres in the areas. Returns the `s` at which it has `enough`."""
    reached = 0.0
    for index in range(len(slots)):
        lane = graph.lanes[slots[index]]
        for number in range(len(areas)):
            area, start = areas[number], graph.points[lane.first_point]
            reach = area.radius + lane.length
            if square(start.x - area.x) + square(start.y - area.y) > square(reach):
                continue
            for segment in range(lane.first_point, last_segment(lane) + 1):
                low, high = _span_within(graph.points[segment], area)
                low = max(low, graph.points[segment].s, lane.usable_from)
                high = min(high, graph.points[segment + 1].s, lane.usable_to)
                if high > low and lengths[index] <= enough:
                    reached = min(low + enough - lengths[index], high)
                    lengths[index] += high - low
    return reached


def lengths_within(graph: Graph, slots: Slots, areas: Table) -> Floats:
    """The metres of each of these lanes that lie in the `AREA` rows."""
    lengths = np.zeros(len(slots))
    _walk(graph, slots, areas, lengths, math.inf)
    return lengths


def place_within(graph: Graph, slot: int, area: Table, metres: float) -> float:
    """The `s` before which so many of a lane's metres lie in one `AREA` row."""
    return _walk(graph, np.array([slot], np.int64), area, np.zeros(1), metres)
