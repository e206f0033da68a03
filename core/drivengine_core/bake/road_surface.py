"""The triangles and markings of a road."""

from itertools import pairwise

import numpy as np

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.polylines import needed
from drivengine_core.bake.stretches import Stretch
from drivengine_core.lanes.geometry import KERB_HEIGHT
from drivengine_core.lanes.layouts import MARKING, TRIANGLE, Material, Paint
from drivengine_core.records import Floats, Table
from drivengine_core.roads.curves import distances_along
from drivengine_core.roads.document import Slot

KERB = np.array([0.0, 0.0, KERB_HEIGHT])
_TOLERANCE = 0.02  # m in plan
_HEIGHT_WEIGHT = 4.0  # wheels feel errors of height
_NEXT_AXIS = np.array([1, 2, 0])
_RAISED = {"pavement": Material.PAVEMENT, "median": Material.MEDIAN}


def triangles(corners: Floats, material: Material) -> Table:
    """Those of (n, 3, 3) corners that span an area."""
    one, other = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    normals = one * other.take(_NEXT_AXIS, 1) - one.take(_NEXT_AXIS, 1) * other  # np.cross is slow
    corners = corners[np.abs(normals).max(axis=1, initial=0.0) > 1e-6]
    table = np.zeros(len(corners), TRIANGLE)
    table["corners"], table["material"] = corners, material
    return table


def ribbon(left: Floats, right: Floats, material: Material) -> Table:
    """Triangles between two lines, facing whoever sees `left` on the left, looking along them."""
    halves = [left[:-1], left[:-1], right[:-1], right[1:], right[1:], left[1:]]
    return triangles(np.concatenate(halves).reshape(3, -1, 3).swapaxes(0, 1), material)


def markings(line: Floats, paint: Paint) -> Table:
    table = np.zeros(len(line) - 1, MARKING)
    table["start"], table["end"], table["paint"] = line[:-1], line[1:], paint
    table["along"] = distances_along(line)[:-1]
    return table


def add_road_surface(draft: Draft, stretch: Stretch) -> None:
    edges = stretch.unfolded_edges()
    channels = np.concatenate(edges * (1.0, 1.0, _HEIGHT_WEIGHT), axis=1)
    along = distances_along(stretch.edges.mean(axis=0))
    edges = edges[:, needed(along, channels, _TOLERANCE)]
    for slot, (left, right) in zip(stretch.slots, pairwise(edges), strict=True):
        if slot.kind in _RAISED:
            outline = np.concatenate([right, left[::-1], right[:1]])
            draft.surface.append(ribbon(left + KERB, right + KERB, _RAISED[slot.kind]))
            draft.surface.append(ribbon(outline + KERB, outline, Material.KERB))
        else:
            draft.surface.append(ribbon(left, right, Material.ASPHALT))
    neighbours = pairwise([None, *stretch.slots, None])
    for edge, (left_slot, right_slot) in zip(edges, neighbours, strict=True):
        if (paint := _paint_between(left_slot, right_slot)) is not None:
            draft.markings.append(markings(edge, paint))


def _paint_between(left: Slot | None, right: Slot | None) -> Paint | None:
    lanes = [slot for slot in (left, right) if slot and slot.kind == "lane" and slot.classes != ()]
    if len(lanes) < 2:
        return Paint.EDGE if lanes else None
    if lanes[0].direction != lanes[1].direction:
        return Paint.CENTRE
    drivers_left, drivers_right = lanes if lanes[0].direction == "forward" else lanes[::-1]
    return Paint.DASHED if drivers_left.change_right or drivers_right.change_left else Paint.SOLID
