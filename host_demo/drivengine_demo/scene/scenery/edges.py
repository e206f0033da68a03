"""What lines the rim of the roads: footpaths on the ground, parapets and piers on bridges."""

import numpy as np
from scipy.spatial import KDTree

from drivengine_demo.arrays import Flags, Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.terrain import ROUGHNESS
from drivengine_demo.scene.scenery.decks import CONCRETE, THICKNESS
from drivengine_demo.scene.scenery.paving import outwards
from drivengine_demo.scene.scenery.roadside import Roadside, thinned
from drivengine_demo.scene.scenery.surfaces import KERB, PAVEMENT

_KERB_WIDTH, _PATH_WIDTH = 0.22, 1.8  # m
_PATH_DEPTH = 0.012  # m under the road, so that any road which it meets covers it
_MITRE = 0.25  # m by which a piece runs on for each m outwards, to close the gaps round a bend
_LEAST_DROP = 1.0  # m that gets a parapet
_PARAPET = (0.3, 0.85)  # m thick and high
_HEADROOM = 4.5  # m over a road
_OPEN_END = 6.0  # m round the end of a lane that leaves the map
_PIER_SPACING, _PIERS_APART, _LEAST_PIER = 6.0, 15.0, 2.0  # m
_PIER_RADIUS, _PIER_MARGIN = 0.65, 1.0  # m
_SHAFT = meshes.turned_solid([(_PIER_RADIUS, -1), (_PIER_RADIUS, 0)], 8)
_CAPITAL = meshes.turned_solid([(_PIER_RADIUS, -1.2), (1.4, -0.5), (1.4, 0)], 8)


def footpath_mesh(roadside: Roadside) -> Mesh:
    """Beside streets that have no pavement of their own. It is flush, as it is not solid."""
    pieces = roadside.rim[roadside.rim_is_asphalt & (_drops(roadside) < _LEAST_DROP / 2)]
    if not roadside.is_street.any():
        return meshes.joined([])
    pieces = pieces[roadside.is_street[roadside.lanes_nearest(pieces.mean(axis=1))]]
    pieces = pieces[_is_closed(roadside, pieces)]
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


def parapets(roadside: Roadside) -> Floats:
    """The (n, 8, 3) corners of walls just outside the rim, wherever there is a drop."""
    pieces, (thickness, height) = roadside.rim[_drops(roadside) > _LEAST_DROP], _PARAPET
    pieces = pieces[_is_closed(roadside, pieces)]
    out = outwards(pieces)[:, None] * thickness
    probes = np.concatenate([pieces, pieces.mean(axis=1, keepdims=True)], axis=1) + out
    in_the_way = -_HEADROOM, height + THICKNESS
    is_clear = roadside.paving.is_clear(probes, thickness / 3, in_the_way, only_asphalt=True).all(
        axis=1
    )
    feet = np.concatenate([pieces + out, pieces[:, ::-1]], axis=1)[is_clear]
    return np.concatenate([feet - (0, 0, THICKNESS), np.add(feet, (0, 0, height))], axis=1)


def piers(roadside: Roadside) -> Floats:
    """The middle of the top of each: under a raised lane, and clear of any road below."""
    tops = roadside.spaced(roadside.lanes["classes"] != 0, _PIER_SPACING)["position"] - (
        0,
        0,
        THICKNESS / 2,
    )
    tops = tops[tops[:, 2] - roadside.terrain.heights_at(tops) > _LEAST_PIER]
    tops = tops[
        roadside.paving.is_clear(tops, _PIER_RADIUS + _PIER_MARGIN, (-np.inf, -_LEAST_DROP))
    ]
    return np.asarray(tops[thinned(tops, _PIERS_APART)])


def bridge_mesh(roadside: Roadside) -> Mesh:
    tops = piers(roadside)
    shafts = meshes.copies(meshes.triangles(_SHAFT, CONCRETE), tops, 0.0)
    feet = roadside.terrain.heights_at(tops) - ROUGHNESS - _PIER_RADIUS
    is_foot = _SHAFT[..., 2] < 0
    shafts["position"][..., 2] = np.where(is_foot, feet[:, None, None], tops[:, 2:, None])
    capitals = meshes.copies(meshes.triangles(_CAPITAL, CONCRETE), tops, 0.0)
    return meshes.joined([shafts, capitals, meshes.blocks(parapets(roadside), KERB)])


def _drops(roadside: Roadside) -> Floats:
    """From each piece of the rim to the land beside it."""
    middles = roadside.rim.mean(axis=1)
    return np.asarray(middles[:, 2] - roadside.terrain.heights_at(middles + outwards(roadside.rim)))


def _is_closed(roadside: Roadside, pieces: Floats) -> Flags:
    """Whether no lane enters or leaves the map across each piece."""
    entries, exits = (np.flatnonzero(roadside.lanes[it]) for it in ("is_entry", "is_exit"))
    ends = np.concatenate([roadside.places(entries, 0.0), roadside.places(exits, np.inf)])
    if not len(ends):
        return np.ones(len(pieces), bool)
    gaps, nearest = KDTree(ends["position"]).query(pieces.mean(axis=1))
    out, yaws = outwards(pieces), ends["yaw"][nearest]
    is_across = np.abs(out[:, 0] * np.cos(yaws) + out[:, 1] * np.sin(yaws)) > 0.7
    return np.asarray((gaps > _OPEN_END) | ~is_across)
