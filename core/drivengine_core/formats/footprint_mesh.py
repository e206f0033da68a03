"""Buildings, water and parks as faces, with the roads cut out of them."""

from collections.abc import Sequence

import numpy as np
import shapely

from drivengine_core.formats.surface_mesh import FACE, FIRST_SCENERY_FINISH, faces_of
from drivengine_core.records import Floats, Table, joined
from drivengine_core.roads.scenery_commands import plan_of
from drivengine_core.scenery import Footprint

_WALL, _ROOF, _WATER, _PARK = range(FIRST_SCENERY_FINISH, FIRST_SCENERY_FINISH + 4)
_FLAT = {"water": (_WATER, 0.05), "park": (_PARK, 0.1)}  # m lower: a pond lies over its park
_MARGIN = 1.5  # m from a wall to a road, for the overhang of a turning bus


def footprint_faces(footprints: Sequence[Footprint], surface: Table) -> Table:
    """`FACE` rows. Each footprint is level, at the height of its outline's lowest point."""
    plans = np.asarray(shapely.polygons(surface["corners"][..., :2]))
    roads, parts = shapely.STRtree(plans[shapely.area(plans) > 1e-9]), []
    for footprint in footprints:
        plan, floor = plan_of(footprint), min(it[2] for it in footprint.outline)
        margin = _MARGIN * (footprint.kind == "building")
        in_the_way = shapely.union_all(roads.geometries[roads.query(plan, "dwithin", margin)])
        left = shapely.orient_polygons(plan - in_the_way.buffer(margin, quad_segs=2))
        if footprint.kind == "building":
            roof = floor + footprint.height
            parts += [
                _finished(_walls(left, floor, roof), _WALL),
                _finished(_lid(left, roof), _ROOF),
            ]
        else:
            finish, depth = _FLAT[footprint.kind]
            parts.append(_finished(_lid(left, floor - depth), finish))
    return joined(parts, FACE)


def _finished(corners: Floats, finish: int) -> Table:
    return faces_of(corners, np.full(len(corners), finish))


def _lid(plan: shapely.Geometry, height: float) -> Floats:
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(plan))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
    return np.insert(corners, 2, height, axis=2)


def _walls(plan: shapely.Geometry, floor: float, roof: float) -> Floats:
    rings = shapely.get_rings(shapely.get_parts(plan))
    points, owners = shapely.get_coordinates(rings, return_index=True)
    sides = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    corners = np.zeros((len(sides), 6, 3))
    corners[..., :2] = sides[:, [0, 1, 1, 0, 1, 0]]
    corners[..., 2] = floor, floor, roof, floor, roof, roof
    return corners.reshape(-1, 3, 3)
