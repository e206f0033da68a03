"""Stands a map's own buildings on the land, less whatever of them is in the way of a road."""

import numpy as np
import shapely

from drivengine import Material
from drivengine_demo.arrays import Rows
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.land.terrain import ROUGHNESS
from drivengine_demo.level.atlas import Atlas

# An upright prism on a shapely polygon. The storeys go from the floor to the top.
OUTLINE = np.dtype([("plan", "O"), ("foot", "f8"), ("floor", "f8"), ("top", "f8")])
FOOTING = ROUGHNESS + 0.8  # m below the lowest sounding, as the land may dip between them
STEP = 0.17  # m from the land to the floor, which is about a kerb
_TO_ASPHALT, _TO_PAVEMENT = 2.5, 0.6  # m: room for a footpath and its posts, and for the posts
_THINNEST = 1.5  # m: what is left of a building has to be thicker somewhere
_SOUNDING = 6.0  # m along a wall


def stand_building(atlas: Atlas, number: int) -> Rows:
    """`OUTLINE` rows: none, or several if a road runs through it."""
    plan = shapely.make_valid(atlas.footprints.plans[number])
    surface = atlas.surface.meeting(Box(*plan.bounds).grown(_TO_ASPHALT))
    shapely.prepare(plan)
    is_asphalt = surface["material"] == Material.ASPHALT
    for own, margin in ((is_asphalt, _TO_ASPHALT), (~is_asphalt, _TO_PAVEMENT)):
        roads = np.asarray(shapely.polygons(surface["corners"][own, :, :2]))
        roads = roads[shapely.dwithin(plan, roads, margin) & (shapely.area(roads) > 1e-9)]
        if len(roads):
            plan = plan - shapely.union_all(roads).buffer(margin, quad_segs=2).simplify(0.1)
    parts = shapely.get_parts(shapely.get_parts(plan))
    parts = parts[~shapely.is_empty(shapely.buffer(parts, -_THINNEST / 2, join_style="mitre"))]
    outlines = np.zeros(len(parts), OUTLINE)
    for outline, part in zip(outlines, parts, strict=True):
        land = atlas.terrain.heights_at(shapely.get_coordinates(part.segmentize(_SOUNDING)))
        outline["plan"], outline["foot"] = part, land.min() - FOOTING
        outline["floor"] = np.median(land) + STEP
    outlines["top"] = outlines["floor"] + atlas.footprints.heights[number]
    return outlines
