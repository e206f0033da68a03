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
