"""The crowd's tables of walkways, from the baked rows of whatever chunks are loaded."""

from dataclasses import replace

import numpy as np

from drivengine_core.lanes.graph import Slots
from drivengine_core.lanes.layouts import WalkwayKind
from drivengine_core.lanes.routes import new_router
from drivengine_core.records import NONE, Table
from drivengine_core.traffic.state.crowd import WAY, ZONE, Crowd

_AS_BAKED = "id", "length", "width", "aprons", "point_count", "kind", "is_in_junction"


def with_walkways(crowd: Crowd, baked: Table, points: Table, lane_count: int) -> Crowd:
    """None of them is surveyed, and none lists a person."""
    order, counts = np.argsort(baked["id"]), baked["point_count"]
    ways, firsts = np.zeros(len(baked), WAY), np.cumsum(counts) - counts
    for name in _AS_BAKED:
        ways[name] = baked[name][order]
    ways["first_point"], ways["first_person"], ways["plan"] = firsts[order], NONE, NONE
    ways["most_zones"] = baked["most_lanes"][order] * (ways["kind"] >= WalkwayKind.UNMARKED)
    ways["first_zone"] = np.cumsum(ways["most_zones"]) - ways["most_zones"]
    _draw_circles(ways, points)
    legs = _join(ways, baked["nodes"][order])
    return replace(
        crowd,
        ways=ways,
        points=points,
        legs=legs,
        zones=np.zeros(ways["most_zones"].sum(), ZONE),
        first_zones=np.full(lane_count, NONE),
        router=new_router(len(legs), len(legs)),
        lane_marks=np.full(lane_count, NONE),
        shares=np.zeros(len(ways)),
    )


def _draw_circles(ways: Table, points: Table) -> None:
    """No point of a line is farther than half its length from the middle between its ends."""
    firsts, lasts = ways["first_point"], ways["first_point"] + ways["point_count"] - 1
    for axis in "xy":
        ways[axis] = (points[axis][firsts] + points[axis][lasts]) / 2
    ways["radius"] = (ways["length"] + ways["width"]) / 2


def _join(ways: Table, nodes: Table) -> Slots:
    """Returns the legs, in order of the node that each leaves."""
    legs = np.argsort(nodes.ravel(), kind="stable")
    starts = nodes.ravel()[legs]
    ways["first_leg"] = starts.searchsorted(nodes)
    ways["leg_count"] = starts.searchsorted(nodes, "right") - ways["first_leg"]
    return legs
