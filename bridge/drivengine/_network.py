"""The baked network, as a host sees it."""

import threading
from dataclasses import replace
from functools import cached_property
from typing import Annotated

import numpy as np

from drivengine._boundary import Boundary
from drivengine._manifest import Manifest
from drivengine._queries import LaneQueries, ZoneQueries, positions_of
from drivengine._values import LANE_POINT
from drivengine_core.bake import splitting
from drivengine_core.formats.gltf import write_glb
from drivengine_core.formats.surface_mesh import FACE_DIMENSIONS, surface_faces
from drivengine_core.lanes import routes
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.network import BakedNetwork, Problem
from drivengine_core.lanes.regions import BakedManifest
from drivengine_core.lanes.store import pack
from drivengine_core.lanes.zones import Zoning
from drivengine_core.quantities import measure
from drivengine_core.records import Table, joined
from drivengine_units.conversion import Conversion
from drivengine_units.frames import GODOT, Frame

_RegionSize = Annotated[float, measure("length", 50.0, 5000.0)]


class Network(LaneQueries, ZoneQueries):
    """What `RoadEditor.bake` returns. It never changes, so simulations and threads can share it."""

    def __init__(self, baked: BakedNetwork, frame: Frame) -> None:
        self._baked, self._boundary = baked, Boundary(frame)
        self._routing = threading.Lock()

    @cached_property
    def _graph(self) -> Graph:
        return pack(self._baked)

    @cached_property
    def _router(self) -> routes.Router:
        return routes.router_for(self._graph)

    @property
    def frame(self) -> Frame:
        """The frame of everything that this object takes and gives."""
        return self._boundary.frame

    @property
    def left_hand(self) -> bool:
        """Whether traffic keeps left."""
        return self._baked.left_hand

    def in_frame(self, frame: Frame) -> "Network":
        """The same network, described in another frame."""
        return Network(self._baked, frame)

    def problems(self) -> list[Problem]:
        """What the bake could not make drivable. Those parts are closed; the rest works."""
        return [self._boundary.give(problem) for problem in self._baked.problems]

    def split(self, size: float | None = None) -> tuple[Manifest, dict[int, bytes]]:
        """A manifest to make streamed simulations from, and the bytes of each region by id.

        Regions are squares of this `size`, or else of 300 m.
        """
        metres = self._boundary.take(size, _RegionSize | None, "size") or splitting.USUAL_SIZE
        manifest, regions = splitting.split(self._baked, self._graph, metres)
        return Manifest(BakedManifest(manifest), self.frame), regions

    def lane_points(self) -> Table:
        """The lanes' centre lines to within 1 cm, as `LANE_POINT` rows in driving order."""
        lanes, points = self._graph.lanes, self._graph.points
        table = np.zeros(len(points), LANE_POINT)
        table["lane"] = np.repeat(lanes["id"], lanes["point_count"])
        table["position"] = positions_of(points)
        table["distance"], table["width"] = points["s"], points["width"]
        own = self._baked.gathered("centres").view(LANE_POINT)
        table = joined([table[~np.isin(table["lane"], own["lane"])], own], LANE_POINT)
        return self._boundary.give_table(table[np.argsort(table["lane"], kind="stable")])

    def surface(self) -> Table:
        """Roads, pavements and kerbs as `TRIANGLE` rows, to draw and to collide with."""
        return self._boundary.give_table(self._baked.gathered("surface"))

    def markings(self) -> Table:
        """The painted lines, as `MARKING` rows."""
        return self._boundary.give_table(self._baked.gathered("markings"))

    def surface_glb(self) -> bytes:
        """The surface and its markings as binary glTF 2.0, measured from the frame's origin.

        Units and axes are glTF's in every frame: metres, with +X east, +Y up and -Z north.
        """
        faces = surface_faces(self._baked.gathered("surface"), self._baked.gathered("markings"))
        gltf_frame = replace(GODOT, origin=self.frame.origin)  # Godot's axes are glTF's
        Conversion(gltf_frame).to_host.records(faces, FACE_DIMENSIONS)
        return write_glb(faces)

    def _lane_graph(self) -> Graph:
        return self._graph

    def _lane_router(self) -> tuple[routes.Router, threading.Lock]:
        return self._router, self._routing

    def _zoning(self) -> Zoning:
        return self._baked.zoning
