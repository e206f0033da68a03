"""From shapely's polygons, which are seen from above, to arrays."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drivengine_demo.arrays import Floats, Indices, Rows


def triangulated(plans: Rows | BaseGeometry) -> tuple[Floats, Indices]:
    """(n, 3, 2) anticlockwise corners that cover the plans, and the plan of each."""
    triangles = shapely.constrained_delaunay_triangles(np.atleast_1d(np.asarray(plans)))
    triangles, owners = shapely.get_parts(shapely.orient_polygons(triangles), return_index=True)
    return shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3], owners


def sides_of(polygons: Rows) -> tuple[Floats, Indices]:
    """(n, 2, 2) ends, with the inside on their left, and the polygon of each."""
    rings, owners = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    is_side = ring[:-1] == ring[1:]
    return np.stack([points[:-1], points[1:]], axis=1)[is_side], owners[ring[1:][is_side]]


def at_heights(points: Floats, heights: Floats) -> Floats:
    """(n, k, 2) points, with one height for each k of them."""
    return np.dstack([points, np.broadcast_to(heights[:, None], points.shape[:2])])


def upright(sides: Floats, lows: Floats, highs: Floats) -> Floats:
    """The (n, 4, 3) corners of a wall on each side, from the bottom left as seen from outside."""
    return np.concatenate([at_heights(sides, lows), at_heights(sides[:, ::-1], highs)], axis=1)


def clipped(triangles: Floats, region: BaseGeometry) -> Floats:
    """The parts of (n, 3, 3) corners that lie over a region, as triangles again."""
    if region.is_empty:
        return triangles[:0]
    shapely.prepare(region)
    plans = np.asarray(shapely.polygons(triangles[..., :2]))
    is_inside = shapely.covers(region, plans)
    is_cut = ~is_inside & shapely.intersects(region, plans) & (shapely.area(plans) > 1e-6)
    points, owners = triangulated(shapely.intersection(plans[is_cut], region))
    first, second, third = np.moveaxis(triangles[is_cut][owners], 1, 0)
    normals = np.cross(second - first, third - first)
    rises = ((points - first[:, None, :2]) * normals[:, None, :2]).sum(axis=2) / normals[:, 2:]
    return np.concatenate([triangles[is_inside], np.dstack([points, first[:, 2:] - rises])])
