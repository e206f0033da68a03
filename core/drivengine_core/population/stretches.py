"""The lanes between junctions, cut into short stretches among which to look for room."""

import math

import numpy as np

from drivengine_core.lanes.geometry import pose_on_lane
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph, Slots
from drivengine_core.population.viewers import nearest_viewer
from drivengine_core.records import Floats, Row, Table, layout
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_kernels import helper, kernel

STRETCH = layout(x="f8", y="f8", z="f8", s="f8", length="f8", lane="i8")  # by its middle
RING = 10.0  # m: lane length is summed by distance from the viewers in rings this wide
BEHIND = 6.0  # m from a lane's start to a new car's tail, which keeps it out of junctions
AHEAD = 6.0  # m from its nose to the lane's end, which keeps it behind any stop line
_LONGEST = 20.0  # m


def stretches_of(graph: Graph) -> Table:
    """In order of lane id, so that what is drawn from them does not depend on slots."""
    lanes = graph.lanes
    slots = np.flatnonzero((lanes["viable"] != 0) & ~lanes["is_connector"])
    slots = slots[np.argsort(lanes["id"][slots])]
    counts = np.ceil(lanes["length"][slots] / _LONGEST).astype(np.int64)
    stretches = np.empty(counts.sum(), STRETCH)
    _cut(graph, slots, counts, stretches)
    return stretches


@kernel(EMPTY_GRAPH, EMPTY_GRAPH.links, EMPTY_GRAPH.links, STRETCH)
def _cut(graph: Graph, slots: Slots, counts: Slots, out: Table) -> None:
    row = 0
    for index in range(len(slots)):
        lane = graph.lanes[slots[index]]
        for part in range(counts[index]):
            stretch, row = out[row], row + 1
            stretch.lane, stretch.length = slots[index], lane.length / counts[index]
            stretch.s = (part + 0.5) * stretch.length
            stretch.x, stretch.y, stretch.z, _ = pose_on_lane(graph.points, lane, stretch.s)


def beginning_in(stretches: Table, lanes: Slots) -> Slots:
    """Those of the lanes whose first stretch is among these."""
    return lanes[np.isin(lanes, stretches["lane"][stretches["s"] < stretches["length"]])]


@kernel(STRETCH, VIEWER, np.zeros(0), np.zeros(0))
def measure_rings(stretches: Table, viewers: Table, distances: Floats, rings: Floats) -> None:
    """Write each stretch's distance from the nearest viewer, and add its length to its ring."""
    for index in range(len(stretches)):
        distances[index] = nearest_viewer(viewers, stretches[index].x, stretches[index].y)[0]
        if distances[index] < len(rings) * RING:
            rings[math.floor(distances[index] / RING)] += stretches[index].length


@helper
def room_on(graph: Graph, lane: Row, vehicle_class: int, length: float) -> tuple[float, float]:
    """The first and last `s` at which a vehicle may be put. If there is none, they are crossed."""
    leads_on = lane.is_exit
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        leads_on |= graph.lanes[graph.links[link]].viable >> vehicle_class & 1 == 1
    if not leads_on or not lane.viable >> vehicle_class & 1:
        return 1.0, 0.0
    return lane.usable_from + BEHIND + length / 2, lane.usable_to - AHEAD - length / 2
