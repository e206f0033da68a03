"""Shapes that lie on the road, as (n, k, 3, 3) corners: k triangles for each of n shapes."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes

# The real part runs forwards and the imaginary part to the left, in sizes.
_ARROW = np.array([(0.7, -0.5 + 0.5j, -0.2), (0.7, -0.2, -0.5 - 0.5j)])
_BASE = np.array([(0.5, 0, 0), (0, 0.5, 0), (-0.5, 0, 0), (0, -0.5, 0)])
_PYRAMID = np.stack([_BASE, np.roll(_BASE, -1, axis=0), np.tile((0, 0, 0.6), (4, 1))], axis=1)

_LIFT = 0.07  # m: over the paint, and under the cars
_TO_THE_LEFT = np.array([(0.0, 1.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 0.0, 0.0)])


def bands(ends: Floats, forward: Floats, width: float) -> Floats:
    """From the (n, 2, 3) points and directions at their two ends."""
    left = forward @ _TO_THE_LEFT * (width / 2)
    corners = np.concatenate([ends - left, (ends + left)[:, ::-1]], axis=1)
    return np.asarray(corners[:, meshes.QUAD_HALVES])


def fences(ends: Floats, height: float) -> Floats:
    """Upright bands, from the (n, 2, 3) points at their ends. They show from a driver's height."""
    corners = np.concatenate([ends, np.add(ends[:, ::-1], (0, 0, height))], axis=1)
    return np.asarray(corners[:, meshes.QUAD_HALVES])


def pyramids(points: Floats, size: float) -> Floats:
    return np.asarray(points[:, None, None] + size * _PYRAMID)


def arrows(points: Floats, forward: Floats, size: float) -> Floats:
    along, across = (size * it[:, None, None] for it in (forward, forward @ _TO_THE_LEFT))
    offsets = _ARROW.real[..., None] * along + _ARROW.imag[..., None] * across
    return np.asarray(points[:, None, None] + offsets)


def painted(corners: Floats, colours: ArrayLike, alphas: ArrayLike = 255) -> meshes.Mesh:
    """With one colour and one alpha, up to 255, for all the shapes or for each. It is never lit."""
    mesh = np.zeros(corners.shape[:-1], meshes.VERTEX)
    mesh["position"] = corners
    mesh["colour"][..., :3] = np.asarray(colours)[..., None, None, :]
    mesh["colour"][..., 3] = np.asarray(alphas)[..., None, None]
    return mesh.reshape(-1, 3)


def add_layer(scene: NodePath, name: str, order: int) -> NodePath:
    """Shapes under it show as they are by day or night, over those of a lower order."""
    layer = scene.attach_new_node(name)
    layer.set_light_off(1)
    layer.set_fog_off(1)
    layer.set_shader_off(1)
    layer.set_material_off(1)
    layer.set_transparency(True)
    layer.set_two_sided(True)
    layer.set_depth_write(False)
    layer.set_bin("fixed", order)
    layer.set_z(_LIFT)
    return layer
