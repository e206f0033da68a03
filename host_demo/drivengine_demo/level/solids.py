"""The shapes that a car can hit on one tile: those of all that looks solid there."""

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes, plans
from drivengine_demo.level.bridges import PIER_RADIUS, THICKNESS
from drivengine_demo.level.posts import POST_RADIUS
from drivengine_demo.level.tile import Tile
from drivengine_demo.level.woods import TRUNK_RADIUS

_POST_HEIGHT = 2.8  # m
_FOOTING = 0.4  # m


def solids_of(tile: Tile) -> Floats:
    """(n, 3, 3) corners. One of the map's own buildings comes with each tile that it meets."""
    if tile.is_bare:
        return np.zeros((0, 3, 3))
    buildings, outlines, signals = tile.buildings, tile.outlines_around, tile.gantries.posts
    feet = [it["position"] for it in (tile.signs, tile.stops, tile.lamps)]
    feet = [np.concatenate(feet), tile.trees]
    blocks = [
        meshes.box_corners(buildings["centre"], buildings["half_size"], buildings["yaw"]),
        tile.parapets,
        *(
            _columns(it, it[:, 2], it[:, 2] + _POST_HEIGHT, radius)
            for it, radius in zip(feet, (POST_RADIUS, TRUNK_RADIUS), strict=True)
        ),
        _columns(signals, tile.atlas.terrain.heights_at(signals), signals[:, 2], POST_RADIUS),
        _columns(
            tile.piers,
            tile.atlas.terrain.heights_at(tile.piers),
            tile.piers[:, 2] - THICKNESS,
            0.85 * PIER_RADIUS,  # a square about as large as the round shaft
        ),
    ]
    sides, owners = plans.sides_of(outlines["plan"])
    walls = plans.upright(sides, outlines["foot"][owners], outlines["top"][owners])
    roofs, owners = plans.triangulated(outlines["plan"])
    return np.concatenate(
        [
            meshes.hoods(np.concatenate(blocks), (0, 0, 0))["position"],
            walls[:, meshes.QUAD_HALVES].reshape(-1, 3, 3),
            plans.at_heights(roofs, outlines["top"][owners]),
        ]
    )


def _columns(middles: Floats, feet: Floats, tops: Floats, half_width: float) -> Floats:
    corners = meshes.box_corners(middles, (half_width, half_width, 0.0))
    corners[:, :4, 2], corners[:, 4:, 2] = feet[:, None] - _FOOTING, tops[:, None]
    return corners
