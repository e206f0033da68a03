"""Draws a round area: its roads are tinted, and a low fence of light stands on its rim."""

import numpy as np
import shapely
from panda3d.core import NodePath

from drivengine import Area, Material, Network
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing
from drivengine_demo.land.terrain import Terrain

_SIDES = 64
_LIFT = 0.03  # m over the asphalt, between the paint and the cars' shadows
_FENCE = 1.0  # m
_ROAD_ALPHA, _FENCE_ALPHA = 45, 130


class AreaPainter:
    def __init__(self, network: Network, terrain: Terrain) -> None:
        surface, self._terrain = network.surface(), terrain
        self._roads = surface["corners"][surface["material"] == Material.ASPHALT]
        self._low, self._high = self._roads[..., :2].min(axis=1), self._roads[..., :2].max(axis=1)

    def paint(self, scene: NodePath, area: Area, colour: Rgb) -> NodePath:
        centre, radius = np.array(area.centre), area.radius
        rim = meshes.fan((radius, 0, 0), (0, radius, 0), _SIDES)[:, 1:] + centre
        rim[..., 2] = self._terrain.heights_at(rim)
        fence = meshes.quads(np.hstack([rim, np.add(rim[:, ::-1], (0, 0, _FENCE))]), colour)
        is_near = (self._low < centre[:2] + radius) & (self._high > centre[:2] - radius)
        inside = _clipped(self._roads[is_near.all(axis=1)], shapely.Polygon(rim[:, 0, :2]))
        roads = meshes.triangles(np.add(inside, (0, 0, _LIFT)), colour)
        roads["colour"][..., 3], fence["colour"][..., 3] = _ROAD_ALPHA, _FENCE_ALPHA
        return glowing(attach(scene, "area", np.concatenate([roads, fence])))


def _clipped(triangles: Floats, convex: shapely.Polygon) -> Floats:
    """The parts of (n, 3, 3) corners that lie over a polygon, as triangles again."""
    plans = np.asarray(shapely.polygons(triangles[..., :2]))
    has_area = shapely.area(plans) > 1e-6
    triangles, parts = triangles[has_area], shapely.intersection(plans[has_area], convex)
    points, owners = shapely.get_coordinates(shapely.get_exterior_ring(parts), return_index=True)
    first, second, third = np.moveaxis(triangles[owners], 1, 0)
    normals = np.cross(second - first, third - first)
    heights = first[:, 2] - ((points - first[:, :2]) * normals[:, :2]).sum(axis=1) / normals[:, 2]
    # Each part is convex, so it is a fan about its first point, which its ring repeats at the end.
    starts, index = np.searchsorted(owners, owners), np.arange(len(owners))
    middles = index[(index > starts) & (index + 2 < np.searchsorted(owners, owners, "right"))]
    fans = np.column_stack([starts[middles], middles, middles + 1])
    return np.asarray(np.column_stack([points, heights])[fans])
