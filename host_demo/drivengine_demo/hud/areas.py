"""Draws a round area: its roads are tinted, and a low fence of light stands on its rim."""

import numpy as np
import shapely
from panda3d.core import NodePath

from drivengine import Area, Material
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.geometry.plans import clipped
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing
from drivengine_demo.level.atlas import Atlas

_SIDES = 64
_LIFT = 0.03  # m over the asphalt, between the paint and the cars' shadows
_FENCE = 1.0  # m
_ROAD_ALPHA, _FENCE_ALPHA = 45, 130


class AreaPainter:
    def __init__(self, atlas: Atlas) -> None:
        self._surface, self._terrain = atlas.surface, atlas.terrain

    def paint(self, scene: NodePath, area: Area, colour: Rgb) -> NodePath:
        centre, radius = np.array(area.centre), area.radius
        rim = meshes.fan((radius, 0, 0), (0, radius, 0), _SIDES)[:, 1:] + centre
        rim[..., 2] = self._terrain.heights_at(rim)
        fence = meshes.quads(np.hstack([rim, np.add(rim[:, ::-1], (0, 0, _FENCE))]), colour)
        circle = shapely.Polygon(rim[:, 0, :2])
        near = self._surface.meeting(Box(*circle.bounds))
        inside = clipped(near["corners"][near["material"] == Material.ASPHALT], circle)
        roads = meshes.triangles(np.add(inside, (0, 0, _LIFT)), colour)
        roads["colour"][..., 3], fence["colour"][..., 3] = _ROAD_ALPHA, _FENCE_ALPHA
        return glowing(attach(scene, "area", np.concatenate([roads, fence])))
