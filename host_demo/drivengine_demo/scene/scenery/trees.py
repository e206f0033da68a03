"""Trees: in rows along the streets, and in groves beyond them."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.noise import swell, white
from drivengine_demo.level.plots import footprints
from drivengine_demo.scene.scenery.roadside import Roadside, aside, distances_to, thinned

CROWN = 2.4  # m: the radius of the widest
_ROW_SPACING, _ROW_SETBACKS = 11.0, (3.2, 5.4, 7.5)  # m along a lane, and from its side
_GROVE_CELL, _GROVE_SIZE, _GROVE_REACH = 11.0, 70.0, 130.0  # m
_MOST_CELLS = 300_000  # in which a grove's tree may stand: larger maps get larger cells
_MOST_TREES = 30_000
_APART = 5.0  # m
_BARK = (104, 80, 60)
_TRUNK = meshes.turned_solid([(0.26, -0.8), (0.15, 2.8)], 3)
_ROUND = [(0, 2.3), (1.7, 3.0), (1.9, 4.4), (1.1, 5.5), (0, 5.8)]
_POPLAR = [(0, 1.6), (1.4, 3.2), (1.0, 6.2), (0, 8.2)]
_FIR = [(0, 1.5), (2.0, 1.5), (0.7, 4.2), (1.4, 4.1), (0, 7.6)]
_SPECIES = (
    (_ROUND, (92, 152, 70)),
    (_ROUND, (126, 170, 72)),
    (_ROUND, (72, 132, 72)),
    (_POPLAR, (104, 156, 76)),
    (_FIR, (52, 112, 78)),
    (_FIR, (62, 122, 72)),
    (_ROUND, (206, 164, 66)),
)


def plan_trees(roadside: Roadside, buildings: NDArray[Any], posts: Floats) -> Floats:
    """Their feet. No crown reaches over a road, into a building or round one of the `posts`."""
    places = roadside.spaced(roadside.is_street, _ROW_SPACING)
    rows = [aside(places, roadside.kerb_side * (places["width"] / 2 + it)) for it in _ROW_SETBACKS]
    feet = np.concatenate([*rows, _groves(roadside)])
    feet = feet[distances_to(posts[:, :2], feet[:, :2]) > CROWN]
    feet = feet[white(feet) * len(feet) < _MOST_TREES]
    feet = feet[roadside.paving.is_clear(feet, CROWN, only_asphalt=True)]
    feet = feet[roadside.paving.is_clear(feet, 0.5)]
    plans = np.asarray(shapely.points(feet[:, :2]))
    feet = np.delete(
        feet, shapely.STRtree(footprints(buildings, CROWN)).query(plans, "within")[0], 0
    )
    feet[:, 2] = roadside.terrain.heights_at(feet)
    return np.asarray(feet[thinned(feet, _APART)])


def tree_mesh(feet: Floats) -> Mesh:
    species, parts = (white(feet, 1) ** 1.3 * len(_SPECIES)).astype(int), []
    for index, (profile, colour) in enumerate(_SPECIES):
        crown, own = meshes.turned_solid(profile, 5), feet[species == index]
        twisted = meshes.placed(crown[..., None, :], np.zeros(3), 0.4 * crown[..., 2])[..., 0, :]
        model = meshes.joined([meshes.triangles(_TRUNK, _BARK), meshes.triangles(twisted, colour)])
        parts.append(meshes.copies(model, own, 7 * white(own, 2), 0.8 + 0.4 * white(own, 3)))
    return meshes.joined(parts)


def _groves(roadside: Roadside) -> Floats:
    """On a jittered grid, so that an edit of the roads moves no tree that is not in its way."""
    lanes = roadside.spaced(roadside.is_road, _GROVE_REACH / 6)["position"][:, :2]
    if not len(lanes):
        return np.zeros((0, 3))
    low, high = lanes.min(axis=0) - _GROVE_REACH, lanes.max(axis=0) + _GROVE_REACH
    cell = max(_GROVE_CELL, np.sqrt((high - low).prod() / _MOST_CELLS))
    (west, south), (east, north) = low // cell, high // cell
    points = cell * np.mgrid[west:east, south:north, 0:1].reshape(3, -1).T
    points[:, :2] += cell * np.column_stack([white(points, 4), white(points, 5)])
    woods = swell(points + np.random.default_rng(roadside.seed).uniform(0, 1e4, 3), _GROVE_SIZE)
    points = points[white(points, 6) < 0.06 + 1.3 * np.maximum(woods, 0)]
    return np.asarray(points[distances_to(lanes, points[:, :2]) < _GROVE_REACH])
