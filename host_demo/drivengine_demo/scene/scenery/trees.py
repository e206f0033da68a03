"""Draws trees."""

from functools import cache

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.noise import white

_BARK = (104, 80, 60)
_TRUNK = meshes.turned_solid([(0.26, -0.8), (0.15, 2.8)], 3)
_ROUND = [(0, 2.3), (1.7, 3.0), (1.9, 4.4), (1.1, 5.5), (0, 5.8)]
_POPLAR = [(0, 1.6), (1.4, 3.2), (1.0, 6.2), (0, 8.2)]
_FIR = [(0, 1.5), (2.0, 1.5), (0.7, 4.2), (1.4, 4.1), (0, 7.6)]
_SPECIES = (
    (_ROUND, (92, 152, 70)),
    (_ROUND, (126, 170, 72)),
    (_ROUND, (72, 132, 72)),
    (_ROUND, (206, 164, 66)),
    (_POPLAR, (104, 156, 76)),
    (_FIR, (52, 112, 78)),
    (_FIR, (62, 122, 72)),
)
_HIGH_CROWNED, _BY_A_STREET = 4, 12.0  # the first so many are all that grow within so many m


def tree_mesh(feet: Floats, to_a_lane: Floats) -> Mesh:
    """`to_a_lane` is in m."""
    choices = np.where(to_a_lane < _BY_A_STREET, _HIGH_CROWNED, len(_SPECIES))
    species, parts = (white(feet, 1) ** 1.3 * choices).astype(int), []
    for index in np.unique(species).tolist():
        own = feet[species == index]
        parts.append(
            meshes.copies(_model(index), own, 7 * white(own, 2), 0.8 + 0.4 * white(own, 3))
        )
    return meshes.joined(parts)


@cache
def _model(species: int) -> Mesh:
    profile, colour = _SPECIES[species]
    crown = meshes.turned_solid(profile, 5)
    twisted = meshes.placed(crown[..., None, :], np.zeros(3), 0.4 * crown[..., 2])[..., 0, :]
    return meshes.joined([meshes.triangles(_TRUNK, _BARK), meshes.triangles(twisted, colour)])
