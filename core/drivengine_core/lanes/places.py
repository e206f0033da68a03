"""Questions about places on the lanes. They change nothing."""

import math

import numpy as np

from drivengine_core.lanes import coverage, spatial
from drivengine_core.lanes.areas import AREA, Area, area_row
from drivengine_core.lanes.geometry import SAME_DECK, pose_at
from drivengine_core.lanes.graph import Graph, find_lane, slots_by_id
from drivengine_core.lanes.layouts import Turn
from drivengine_core.records import NONE, Row
from drivengine_kernels import portable

Place = tuple[int, float]  # a lane's slot, and `s`
Position = tuple[float, float, float]

_EVERYWHERE = np.array([(0.0, 0.0, 0.0, 1e9, np.inf)], AREA)
_HEADING_WEIGHT = 8.0  # m per radian
_ACROSS_THE_ROAD = 30.0  # m to an opposing lane, at most
_OPPOSED_WITHIN = math.radians(30)


def pose_of(graph: Graph, slot: int, s: float) -> tuple[Position, float]:
    """The point and the heading."""
    lane = graph.lanes[slot]
    starts = graph.points[lane.first_point : lane.first_point + lane.point_count - 1]
    point = starts[max(int(np.searchsorted(starts["s"], s, "right")) - 1, 0)]
    x, y, z, heading = pose_at(point, s)
    return (float(x), float(y), float(z)), math.remainder(heading, math.tau)


def place_of(graph: Graph, named: tuple[int, float]) -> Place | None:
    """From a lane's id and `s`. None if that lane is gone."""
    slot = find_lane(graph, named[0])
    return None if slot == NONE else (slot, min(named[1], float(graph.lanes[slot].length)))


def random_place(graph: Graph, seed: int, area: Area | None, classes: int) -> Place | None:
    """Every open metre of lane outside the junctions is as likely as any other."""
    lanes, slots = graph.lanes, slots_by_id(graph)
    is_open = (lanes["viable"] & classes != 0) & ~lanes["is_connector"] & ~lanes["is_closed"]
    slots, within = slots[is_open[slots]], _EVERYWHERE if area is None else area_row(area)
    lengths = coverage.lengths_within(graph, slots, within)
    if not lengths.any():
        return None
    sums = np.cumsum(lengths)
    drawn = np.random.default_rng(seed).random() * sums[-1]
    index = int(np.searchsorted(sums, drawn, "right"))
    metres = float(drawn - (sums[index - 1] if index else 0.0))
    return int(slots[index]), coverage.place_within(graph, int(slots[index]), within, metres)


def lane_along(
    graph: Graph, position: Position, heading: float, reach: float, classes: int
) -> Place | None:
    """The lane that fits best by distance and heading, of those that do not run against it."""
    slot, s = spatial.fitting_lane(graph, position, reach, heading, _HEADING_WEIGHT, classes)
    return None if slot == NONE else (slot, s)


def lane_against(graph: Graph, place: Place, classes: int) -> Place | None:
    """The nearest lane that runs the other way beside a place, on its road or on a twin."""
    position, heading = pose_of(graph, *place)
    weight = _ACROSS_THE_ROAD / _OPPOSED_WITHIN  # so that a side street never hides it
    slot, s = spatial.fitting_lane(
        graph, position, _ACROSS_THE_ROAD, heading + math.pi, weight, classes
    )
    if slot == NONE:
        return None
    there, their_heading = pose_of(graph, slot, s)
    is_opposed = portable.cos(their_heading - heading) < -portable.cos(_OPPOSED_WITHIN)
    return (slot, s) if is_opposed and abs(there[2] - position[2]) < SAME_DECK else None


def abreast(graph: Graph, slot: int, side: int) -> list[int]:
    """The lanes that lie to one side of a lane, the nearest first."""
    found = []
    while (slot := int(graph.lanes[slot].change[side])) != NONE:
        found.append(slot)
    return found


def straight_on(graph: Graph, slot: int, classes: int) -> int:
    """Of the lanes that this one leads into, the one that bends least; or NONE."""
    lane = graph.lanes[slot]
    onward = graph.links[lane.first_link : lane.first_link + lane.link_count].tolist()
    onward = [it for it in onward if graph.lanes[it].viable & classes]
    return int(min(onward, key=lambda it: _bend(graph.lanes[it]), default=NONE))


def _bend(lane: Row) -> tuple[bool, bool, float]:
    return lane.turn != Turn.STRAIGHT, lane.turn == Turn.U_TURN, -lane.tightest_radius
