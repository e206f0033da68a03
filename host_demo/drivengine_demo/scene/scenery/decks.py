"""The sides and undersides of roads that the land does not reach, such as bridges."""

import numpy as np

from drivengine_demo.arrays import Floats, runs
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.bridges import THICKNESS

CONCRETE = (184, 182, 176)
_TOP = 0.02  # m under the road, which keeps inner sides from showing through it
_LEAST_GAP = 0.3  # m from the land, which is more than a pavement has
_STRIDE = 4.0  # m between the places at which the gap is measured
_SIDES = np.array([(3, 4, 1, 0), (4, 5, 2, 1), (5, 3, 0, 2)])  # of three top, three bottom corners


def deck_mesh(roads: Floats, terrain: Terrain) -> Mesh:
    """A slab under each of the (n, 3, 3) triangles that faces up and is clear of the land."""
    normals = np.cross(roads[:, 1] - roads[:, 0], roads[:, 2] - roads[:, 0])
    roads = roads[normals[:, 2] > 1e-9]
    raised = roads[_widest_gaps(roads, terrain) > _LEAST_GAP]
    slabs = np.concatenate([raised - (0.0, 0.0, depth) for depth in (_TOP, THICKNESS)], axis=1)
    sides, undersides = slabs[:, _SIDES], slabs[:, [5, 4, 3]]
    return np.concatenate([meshes.quads(sides, CONCRETE), meshes.triangles(undersides, CONCRETE)])


def _widest_gaps(roads: Floats, terrain: Terrain) -> Floats:
    """Along each triangle's longest side."""
    sides = np.roll(roads, -1, axis=1) - roads
    lengths = np.linalg.norm(sides, axis=2)
    longest = np.arange(len(roads)), lengths.argmax(axis=1)
    counts = 2 + (lengths[longest] // _STRIDE).astype(int)
    firsts = np.cumsum(counts) - counts
    owner, numbers = runs(counts)
    shares = numbers / (counts[owner] - 1)
    points = roads[longest][owner] + shares[:, None] * sides[longest][owner]
    return np.maximum.reduceat(points[:, 2] - terrain.heights_at(points), firsts)
