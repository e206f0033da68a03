"""Draws what lines the rim of the roads: footpaths on the ground, parapets and piers on bridges."""

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.terrain import ROUGHNESS, Terrain
from drivengine_demo.level.bridges import (
    LEAST_DROP,
    LEDGE,
    PIER_RADIUS,
    THICKNESS,
    drops,
    is_closed,
)
from drivengine_demo.level.paving import outwards
from drivengine_demo.level.roadside import Roadside
from drivengine_demo.scene.scenery.decks import CONCRETE
from drivengine_demo.scene.scenery.surfaces import KERB, PAVEMENT

_KERB_WIDTH, _PATH_WIDTH = 0.22, 1.8  # m
_PATH_DEPTH = 0.012  # m under the road, so that any road which it meets covers it
_MITRE = 0.25  # m by which a piece runs on for each m outwards, to close the gaps round a bend
_SHAFT = meshes.turned_solid([(PIER_RADIUS, -1), (PIER_RADIUS, 0)], 8)
_CAPITAL = meshes.turned_solid([(PIER_RADIUS, -1.2), (1.4, -0.5), (1.4, 0)], 8)


def footpath_mesh(roadside: Roadside) -> Mesh:
    """Beside streets that have no pavement of their own. It is flush, as it is not solid."""
    if not len(roadside.soundings):
        return meshes.joined([])
    pieces, is_asphalt = roadside.rim
    pieces = pieces[is_asphalt & (drops(roadside) < LEAST_DROP / 2)]
    pieces = pieces[roadside.lines.is_street[roadside.lanes_nearest(pieces.mean(axis=1))]]
    pieces = pieces[is_closed(roadside, pieces)]
    out = outwards(pieces)
    along, parts = np.cross((0, 0, 1.0), out), []
    for width, depth, colour in ((_KERB_WIDTH, 1, KERB), (_PATH_WIDTH, 2, PAVEMENT)):
        start, end = (pieces - (0, 0, depth * _PATH_DEPTH)).swapaxes(0, 1)
        outer = start + width * (out - _MITRE * along), end + width * (out + _MITRE * along)
        corners = np.stack([start, *outer, end], axis=1)
        corners[:, 1:3, 2] = np.maximum(
            corners[:, 1:3, 2],
            roadside.terrain.heights_at(corners[:, 1:3]) + _PATH_DEPTH * (4 - depth),
        )
        parts.append(meshes.quads(corners, colour))
    return meshes.joined(parts)


def pier_mesh(tops: Floats, terrain: Terrain) -> Mesh:
    shafts = meshes.copies(meshes.triangles(_SHAFT, CONCRETE), tops, 0.0)
    feet = terrain.heights_at(tops) - ROUGHNESS - PIER_RADIUS
    is_foot = _SHAFT[..., 2] < 0
    shafts["position"][..., 2] = np.where(is_foot, feet[:, None, None], tops[:, 2:, None])
    return meshes.joined([shafts, meshes.copies(meshes.triangles(_CAPITAL, CONCRETE), tops, 0.0)])


def parapet_mesh(walls: Floats) -> Mesh:
    """With the ledge between each and the road."""
    inner = walls[:, [3, 2]]
    feet = np.concatenate([inner, inner[:, ::-1] - LEDGE * outwards(inner)[:, None]], axis=1)
    ledges = np.concatenate([feet, np.add(feet, (0, 0, THICKNESS - _PATH_DEPTH))], axis=1)
    return meshes.joined([meshes.blocks(walls, KERB), meshes.blocks(ledges, CONCRETE)])
