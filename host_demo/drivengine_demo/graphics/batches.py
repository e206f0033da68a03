"""Puts meshes into a scene, each as one draw call."""

from typing import Any

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    LODNode,
    NodePath,
)

from drivengine_demo.geometry.meshes import VERTEX, Mesh

_TILE = 250.0  # m: the side of a batch, so that what is out of sight can be culled
_DETAIL_TILE = 100.0


def attach(parent: NodePath, name: str, mesh: Mesh, kind: Any = GeomTriangles) -> NodePath:
    """Add a mesh to the scene as one batch, or with another `kind` lines or points."""
    data = GeomVertexData(name, GeomVertexFormat.get_v3n3c4t2(), Geom.UH_static)
    data.modify_array_handle(0).set_data(mesh.tobytes())
    primitive = kind(Geom.UH_static)
    primitive.set_nonindexed_vertices(0, mesh.size)
    geom, node = Geom(data), GeomNode(name)
    geom.add_primitive(primitive)
    node.add_geom(geom)
    return parent.attach_new_node(node)


def attach_tiled(parent: NodePath, name: str, mesh: Mesh, reach: float | None = None) -> NodePath:
    """Add a mesh that covers the map, as a batch for each square of it.

    With a `reach`, a square is drawn only while its middle is within that many m of the camera.
    """
    root = parent.attach_new_node(name)
    column, row = (mesh["position"][:, 0, :2] // (_TILE if reach is None else _DETAIL_TILE)).T
    order = np.lexsort((row, column))
    breaks = np.flatnonzero((np.diff(column[order]) != 0) | (np.diff(row[order]) != 0)) + 1
    for part in np.split(mesh.take(order, axis=0), breaks) if len(mesh) else ():
        if reach is None:
            attach(root, name, part)
        else:
            attach_within(root, name, part, reach)
    return root


def attach_within(parent: NodePath, name: str, mesh: Mesh, reach: float) -> NodePath:
    """Add a batch that is drawn only while its middle is within `reach` m of the camera."""
    switch = LODNode(name)
    switch.add_switch(reach, 0.0)
    root = parent.attach_new_node(switch)
    switch.center = attach(root, name, mesh).get_bounds().center
    return root


def editable_mesh(batch: NodePath) -> Mesh:
    """The vertices of what `attach` made. Ask again for each change, so that Panda3D sees it."""
    array = batch.node().modify_geom(0).modify_vertex_data().modify_array(0)
    return np.frombuffer(memoryview(array).cast("B"), VERTEX).reshape(-1, 3)
