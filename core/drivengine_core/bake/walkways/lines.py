"""Adds walkways to a draft."""

from typing import NamedTuple

import numpy as np

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.polylines import needed
from drivengine_core.lanes.geometry import KERB_HEIGHT
from drivengine_core.lanes.layouts import LOCAL_BITS, WALK_POINT, WALKWAY, WalkwayKind
from drivengine_core.records import Floats, Row
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossingKind

KINDS = {"zebra": WalkwayKind.ZEBRA, "unmarked": WalkwayKind.UNMARKED}

_TOLERANCE = 0.03  # m
_STEP_DOWN = 0.3  # m in which a foot goes from the kerb to the road
_FOREIGN_LANES = 12  # of other roads, that a crossing may cut as well


class Joint(NamedTuple):
    """A node on the centre line of a pavement or a verge."""

    node: int
    point: Floats
    width: float
    kind: WalkwayKind


class Footing(NamedTuple):
    """The walkways at a road's end. Left and right are as seen from the junction."""

    left: Joint | None = None
    right: Joint | None = None
    crossing: CrossingKind | None = None  # that the junction is to give it. None: the usual one

    def shape(self) -> tuple[object, ...]:
        joints = (it and it._replace(point=it.point.tolist()) for it in (self.left, self.right))
        return *joints, self.crossing


def packed_id(draft: Draft, number: int) -> int:
    return draft.source << LOCAL_BITS | number


def add_walkway(draft: Draft, ends: tuple[Joint, Joint], between: Floats) -> Row:
    """It is as narrow as either of its ends, and paved if both are."""
    line = curves.without_repeats(np.vstack([ends[0].point, between, ends[1].point]))
    if len(line) < 2:  # it needs a direction
        line = line + np.outer((0.0, 0.01), (1.0, 0.0, 0.0))
    line = line[needed(curves.distances_along(line), line, _TOLERANCE)]
    points, row = np.zeros(len(line), WALK_POINT), np.zeros(1, WALKWAY)
    points["x"], points["y"], points["z"], points["s"] = *line.T, curves.distances_along(line)
    points["cos"][:-1], points["sin"][:-1], points["grade"][:-1] = curves.plan_unit(
        np.diff(line, axis=0)
    ).T
    walkway = row[0]
    walkway.id, walkway.nodes = packed_id(draft, len(draft.walkways)), [it.node for it in ends]
    walkway.length, walkway.point_count = points["s"][-1], len(points)
    walkway.width, walkway.kind = min(it.width for it in ends), max(it.kind for it in ends)
    draft.walkways.append(row)
    draft.walk_points.append(points)
    return walkway


def add_crossing(draft: Draft, ends: tuple[Joint, Joint], kind: WalkwayKind, width: float) -> Row:
    """In a straight line, down one kerb and up the other."""
    length = float(curves.plan_length(ends[1].point - ends[0].point))
    aprons, kerbs = [min(it.width / 2, length / 3) for it in ends], []
    for end, other, apron in zip(ends, ends[::-1], aprons, strict=True):
        across = curves.plan_unit(other.point - end.point) * (1.0, 1.0, 0.0)
        drop = np.array([0.0, 0.0, KERB_HEIGHT * (end.kind == WalkwayKind.PAVEMENT)])
        top = end.point + apron * across
        kerbs.append([top, top + min(_STEP_DOWN, length / 8) * across - drop])
    crossing = add_walkway(draft, ends, np.array([*kerbs[0], *kerbs[1][::-1]]))
    crossing.kind, crossing.width, crossing.aprons = kind, width, aprons
    crossing.most_lanes = len(draft.lanes) + _FOREIGN_LANES
    return crossing
