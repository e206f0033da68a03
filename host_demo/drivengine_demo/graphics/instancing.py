"""Many copies of a mesh in one draw call.

A copy is a (4, 4) float32 array. Three rows are its transform, and the fourth is its paint from
0 to 1, then the sum of its `Lamp` bits.
"""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
)

from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import UNLIT, Lamp
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach

Copies = NDArray[np.float32]


class Batch(ABC):
    def __init__(self, parent: NodePath, mesh: Mesh) -> None:
        self.node, self._mesh, self.count = attach(parent, "copies", mesh), mesh, 0
        self._geoms = self.node.node()
        for bounded in (self._geoms, self._geoms.modify_geom(0)):
            bounded.set_bounds(OmniBoundingVolume())  # only what is in view is handed over
        self._geoms.set_final(True)
        self.node.hide()

    def show(self, copies: Copies) -> None:
        if len(copies):
            self._write(copies)
            if not self.count:
                self.node.show()
        elif self.count:
            self.node.hide()
        self.count = len(copies)

    @abstractmethod
    def _write(self, copies: Copies) -> None: ...


class Instanced(Batch):
    """The graphics driver makes the copies, under a shader that reads their rows."""

    def __init__(self, parent: NodePath, mesh: Mesh) -> None:
        super().__init__(parent, mesh)
        rows, layout = GeomVertexArrayFormat(), GeomVertexFormat(GeomVertexFormat.get_v3n3c4t2())
        for name in ("row_x", "row_y", "row_z", "look"):
            rows.add_column(name, 4, Geom.NT_float32, Geom.C_other)
        rows.set_divisor(1)
        layout.add_array(rows)
        data = self._geoms.modify_geom(0).modify_vertex_data()
        data.set_format(GeomVertexFormat.register_format(layout))
        data.modify_array(1).set_usage_hint(Geom.UH_stream)

    def _write(self, copies: Copies) -> None:
        data = self._geoms.modify_geom(0).modify_vertex_data()
        data.modify_array_handle(1).set_data(copies.tobytes())
        if len(copies) != self.count:
            self.node.set_instance_count(len(copies))


class Stamped(Batch):
    """For a renderer with no shaders, numpy makes the copies."""

    def _write(self, copies: Copies) -> None:
        mesh = self._mesh.ravel()
        stamps = np.tile(mesh.view(np.uint8), (len(copies), 1)).view(meshes.VERTEX)
        turns = copies[:, :3, :3].transpose(0, 2, 1)
        stamps["position"] = mesh["position"] @ turns + copies[:, None, :3, 3]
        stamps["normal"] = mesh["normal"] @ turns
        paints, bits = 255 * copies[:, None, 3, :3], copies[:, 3, 3:].astype(int)
        lamps = mesh["uv"][:, 1].astype(int)
        is_off = (lamps > 0) & (bits & lamps == 0)
        is_sheer = (mesh["colour"][:, 3] < 255).any()
        is_painted = (mesh["uv"][:, 0] > 0) | ((bits & Lamp.TINT > 0) & ~is_sheer)
        colours = np.where(is_painted[..., None], paints, mesh["colour"][:, :3])
        stamps["colour"][..., :3] = colours * np.where(is_off, UNLIT, 1.0)[..., None]
        shown = stamps[~is_off] if is_sheer else stamps
        geom = self._geoms.modify_geom(0)
        geom.modify_vertex_data().modify_array_handle(0).set_data(shown.tobytes())
        geom.modify_primitive(0).set_nonindexed_vertices(0, shown.size)
