"""Lines and dots whose width is in pixels, made from numpy arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import GeomLines, GeomPoints, NodePath

from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach


def lines(parent: NodePath, name: str, ends: ArrayLike, colours: ArrayLike) -> NodePath:
    """From (n, 2, 3) ends, and colours that broadcast to (n, 3)."""
    vertices = _vertices(np.reshape(ends, (-1, 2, 3)), np.asarray(colours)[..., None, :])
    return attach(parent, name, vertices, GeomLines)


def dots(parent: NodePath, points: ArrayLike, colour: ArrayLike, size: float) -> NodePath:
    node = attach(parent, "dots", _vertices(np.reshape(points, (-1, 3)), colour), GeomPoints)
    node.set_render_mode_thickness(size)
    return node


def _vertices(points: Any, colours: ArrayLike) -> meshes.Mesh:
    vertices = np.zeros(points.shape[:-1], meshes.VERTEX)
    vertices["position"], vertices["colour"][..., :3] = points, colours
    vertices["colour"][..., 3] = 255
    return vertices
