"""The buildings, water and parks that a map brings with it, as polygons."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drivengine import FootprintKind
from drivengine_demo.arrays import Indices, Rows
from drivengine_demo.geometry.boxes import Box

_TOWN_AREA, _TOWN_HEIGHT = 350.0, 10.0  # m² or m from which a building has no garden
_YARD, _SQUARE = 14.0, 170.0  # m: the ground is paved so far round those, and across such gaps


class Footprints:
    """From `FOOTPRINT_POINT` rows. A footprint is known by its place in `plans`."""

    def __init__(self, points: Rows) -> None:
        is_first = np.diff(points["footprint"], prepend=-1) != 0
        starts_ring = is_first | (np.diff(points["ring"], prepend=-1) != 0)
        self.plans: Rows = np.zeros(0, object)
        if len(points):
            rings = shapely.linearrings(points["position"][:, :2], indices=starts_ring.cumsum() - 1)
            self.plans = np.asarray(
                shapely.polygons(rings, indices=points["footprint"][starts_ring])
            )
        self.kinds, self.heights = points["kind"][is_first], points["height"][is_first]
        self.middles = shapely.get_coordinates(shapely.point_on_surface(self.plans))
        self._index = shapely.STRtree(self.plans)

    def meeting(self, box: Box, kind: FootprintKind) -> Indices:
        found = np.sort(self._index.query(box.plan))
        return np.asarray(found[self.kinds[found] == kind])

    def cover(self, box: Box, kind: FootprintKind) -> BaseGeometry:
        """All of one kind that lies in a box."""
        plans = shapely.make_valid(self.plans[self.meeting(box, kind)])
        return _area_of(shapely.intersection(plans, box.plan))

    def paved(self, box: Box) -> BaseGeometry:
        """The ground among a town's larger buildings, where a map says nothing."""
        near = self.meeting(box.grown(_SQUARE), FootprintKind.BUILDING)
        is_large = shapely.area(self.plans[near]) > _TOWN_AREA
        hulls = shapely.convex_hull(
            self.plans[near[is_large | (self.heights[near] > _TOWN_HEIGHT)]]
        )
        town = shapely.union_all(shapely.buffer(hulls, _SQUARE / 2, quad_segs=2))
        return _area_of(np.array([town.buffer(_YARD - _SQUARE / 2, quad_segs=2) & box.plan]))


def _area_of(shapes: Rows) -> BaseGeometry:
    """Without the lines that are left where a shape just touches a box."""
    parts = shapely.get_parts(shapes)
    return shapely.union_all(parts[shapely.area(parts) > 0])
