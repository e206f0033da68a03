"""The walkways of a junction: round its asphalt from arm to arm, and across each arm's mouth."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.roads import Mouth
from drivengine_core.bake.walkways.lines import KINDS, Joint, add_crossing, add_walkway, packed_id
from drivengine_core.lanes.layouts import WalkwayKind
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossingKind, Junction

_WIDTHS = 1.2, 3.0  # m, of a corner: the least and the most
_RING_WIDTH = 2.5  # m
_STUB = 4.0  # m of each road that the outline takes in
_ASTRAY = 2.0  # m from the outline, beyond which a pavement's end is shut in between two arms
_MEETING = 4.0  # m between two ends that are joined where a junction has no asphalt
_INSIDE = 1.9  # m from the mouth to the middle of a crossing, which is then clear of the stop line
_CROSSING_WIDTH = 2.4  # m
_LONGEST_UNMARKED, _LONGEST = 22.0, 45.0  # m
_NO_POINTS = np.zeros((0, 3))


class _Flank(NamedTuple):
    """Where one side of an arm meets the outline."""

    along: float  # anticlockwise
    is_left: bool
    joint: Joint | None
    crossing: CrossingKind | None


def join_pavements(draft: Draft, mouths: Mapping[int, Mouth]) -> None:
    """For a junction whose road ends touch."""
    for one, other in permutations((it.footing for it in mouths.values()), 2):
        left, right = one.left, other.right
        if left and right and np.linalg.norm(left.point - right.point) < _MEETING:
            add_walkway(draft, (left, right), _NO_POINTS)


def lay_corners(
    draft: Draft,
    junction: Junction,
    mouths: Mapping[int, Mouth],
    asphalt: BaseGeometry,
    heights: Heights,
) -> None:
    joints = [it for mouth in mouths.values() for it in mouth.footing[:2] if it]
    if not joints:
        return
    has_ring = junction.control == "roundabout" or len(junction.arms) == 1
    width = float(np.clip(min(it.width for it in joints), *_WIDTHS))
    outline = _Outline(junction, mouths, asphalt, min(width, _RING_WIDTH) if has_ring else width)
    flanks, inner = outline.flanks, dict[float, Joint | None]()
    pairs = list(zip(flanks, flanks[1:] + flanks[:1], strict=True))
    for number, (left, right) in enumerate(pairs):
        if left.is_left and not right.is_left:
            ends = _add_corner(draft, outline, heights, (left, right), number)
            inner |= dict(zip((left.along, right.along), ends, strict=True))
    for right, left in pairs:
        one, other = inner.get(right.along), inner.get(left.along)
        if one and other and left.is_left and not right.is_left:
            length = float(curves.plan_length(one.point - other.point))
            if kind := _kind_of(junction, right.crossing or left.crossing, length):
                add_crossing(draft, (one, other), kind, _CROSSING_WIDTH)
    for walkway in draft.walkways:
        walkway["is_in_junction"] = True


class _Outline:
    """The line that runs round the asphalt, half a pavement from it."""

    def __init__(
        self, junction: Junction, mouths: Mapping[int, Mouth], asphalt: BaseGeometry, width: float
    ) -> None:
        arms = [
            (mouths[it.id], curves.plan_unit(np.array(it.direction)))
            for it in junction.arms
            if it.id in mouths
        ]
        corners = [[*(it.edges[1:3] + _STUB * way), *it.edges[2:0:-1]] for it, way in arms]
        stubs = shapely.convex_hull(shapely.multipoints(np.array(corners)[..., :2]))
        area = shapely.GeometryCollection([asphalt, *shapely.get_parts(stubs)]).buffer(
            width / 2, quad_segs=3
        )
        ring = shapely.orient_polygons(max(shapely.get_parts(area), key=shapely.area)).exterior
        points = shapely.get_coordinates(ring)
        self.width, self.length = width, ring.length
        self._points = np.concatenate([points, points[1:]])  # twice round
        self.flanks = sorted(self._flanks(ring, arms), key=lambda it: it.along)

    def between(self, start: float, end: float) -> Floats:
        return curves.part_of(self._points, start, end)

    def _flanks(self, ring: BaseGeometry, arms: list[tuple[Mouth, Floats]]) -> Iterator[_Flank]:
        for mouth, outward in arms:
            footing, aside = mouth.footing, curves.leftward(outward) * self.width / 2
            beside = mouth.edges[1] + aside, mouth.edges[2] - aside
            for is_left, joint, kerb in zip((True, False), footing[:2], beside, strict=True):
                point = shapely.Point(kerb[:2])
                if ring.distance(point) < _ASTRAY / 4:
                    is_there = joint and curves.plan_length(joint.point - kerb) < 2 * _ASTRAY
                    own = joint if is_there else None
                    yield _Flank(ring.project(point), is_left, own, footing.crossing)


def _add_corner(
    draft: Draft, outline: _Outline, heights: Heights, flanks: tuple[_Flank, _Flank], number: int
) -> list[Joint | None]:
    """In three parts, so that crossings can begin between them. Returns those two joints."""
    start, (first, last) = flanks[0].along, (it.joint for it in flanks)
    end = start + (flanks[1].along - start) % outline.length
    inset = min(_INSIDE, (end - start) / 2)
    path, inner = heights.draped(outline.between(start + inset, end - inset)), list[Joint | None]()
    for side, joint in enumerate((first, last)):
        if joint is None:
            inner.append(None)
            continue
        point = path[-side] + (0.0, 0.0, joint.point[2] - heights.draped(joint.point[None])[0, 2])
        inner.append(
            own := Joint(packed_id(draft, 2 * number + side), point, outline.width, joint.kind)
        )
        add_walkway(draft, (own, joint) if side else (joint, own), _NO_POINTS)
    if inner[0] and inner[1]:
        path = heights.laid(path, inner[0].point, inner[1].point)
        add_walkway(draft, (inner[0], inner[1]), path[1:-1])
    return inner


def _kind_of(junction: Junction, asked: CrossingKind | None, length: float) -> WalkwayKind | None:
    if asked == "none" or length > _LONGEST:
        return None
    if junction.control == "signals":
        return WalkwayKind.SIGNALLED
    if asked:
        return KINDS[asked]
    if junction.control in ("roundabout", "all_way_stop"):
        return WalkwayKind.ZEBRA
    is_a_fork = len(junction.arms) > 2 and junction.control not in ("merge", "rail_crossing")
    return WalkwayKind.UNMARKED if is_a_fork and length < _LONGEST_UNMARKED else None
