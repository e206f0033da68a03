"""The baked network, as a host sees it."""

import threading
from dataclasses import replace
from functools import cached_property
from typing import Annotated

import numpy as np

from drivengine._boundary import Boundary
from drivengine._values import LANE, LANE_POINT, LIGHT, LanePlace, Route
from drivengine_core.errors import ArgumentError
from drivengine_core.formats.gltf import write_glb
from drivengine_core.formats.surface_mesh import FACE_DIMENSIONS, surface_faces
from drivengine_core.lanes import routes, spatial
from drivengine_core.lanes.graph import Graph, lane_slot, pack
from drivengine_core.lanes.network import BakedNetwork, Problem
from drivengine_core.quantities import Point, measure
from drivengine_core.records import NONE, Floats, Table, joined
from drivengine_core.vehicles import VehicleClass
from drivengine_units.conversion import Conversion
from drivengine_units.frames import GODOT, Frame

_SEMANTICS = ("road_type", "is_one_way", "is_entry", "is_exit")
_Reach = Annotated[float, measure("length", 0.0, 10_000.0)]


class Network:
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

    def lanes(self) -> Table:
        """Every driving lane and connector, as `LANE` rows in order of id."""
        lanes = self._graph.lanes
        table = np.zeros(len(lanes), LANE)
        table["lane"], table["classes"] = lanes["id"], lanes["viable"]
        for name in ("source", "length", "speed_limit", "is_connector", "turn", *_SEMANTICS):
            table[name] = lanes[name]
        return self._boundary.give_table(table)

    def lane_points(self) -> Table:
        """The lanes' centre lines to within 1 cm, as `LANE_POINT` rows in driving order."""
        lanes, points = self._graph.lanes, self._graph.points
        table = np.zeros(len(points), LANE_POINT)
        table["lane"] = np.repeat(lanes["id"], lanes["point_count"])
        table["position"] = _positions(points)
        table["distance"], table["width"] = points["s"], points["width"]
        own = self._baked.gathered("centres").view(LANE_POINT)
        table = joined([table[~np.isin(table["lane"], own["lane"])], own], LANE_POINT)
        return self._boundary.give_table(table[np.argsort(table["lane"], kind="stable")])

    def lights(self) -> Table:
        """A `LIGHT` row for each connector that a signal governs."""
        lanes = self._graph.lanes[self._graph.lanes["plan"] != NONE]
        starts = self._graph.points[lanes["first_point"]]
        forward = np.column_stack([starts["cos"], starts["sin"], starts["grade"]])
        table = np.zeros(len(lanes), LIGHT)
        table["lane"], table["approach"] = lanes["id"], self._graph.lanes["id"][lanes["origin"]]
        table["position"] = _positions(starts) + forward * lanes["stop_line"][:, None]
        table["yaw"], table["width"], table["turn"] = (
            starts["heading"],
            starts["width"],
            lanes["turn"],
        )
        return self._boundary.give_table(table)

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

    def nearest_lane(
        self,
        point: tuple[float, float, float],
        within: float,
        vehicle_class: VehicleClass = VehicleClass.CAR,
    ) -> LanePlace | None:
        """The nearest place that is open to this class, or None if none is `within` reach."""
        slot, s = spatial.nearest_lane(
            self._graph,
            self._boundary.take(point, Point, "point"),
            self._boundary.take(within, _Reach, "within"),
            self._class_bit(vehicle_class),
        )
        if slot == NONE:
            return None
        return self._boundary.give(LanePlace(int(self._graph.lanes[slot].id), s))

    def route(
        self, start: LanePlace, goal: LanePlace, vehicle_class: VehicleClass = VehicleClass.CAR
    ) -> Route | None:
        """The quickest way from one place to another, or None if there is none.

        It may begin on a lane that is closed to this class, but never ends on one.
        """
        ends = self._locate(start, "start"), self._locate(goal, "goal")
        classes = self._class_bit(vehicle_class)
        if not self._graph.lanes[ends[1][0]].classes & classes:
            return None
        with self._routing:
            count, seconds = routes.route(self._graph, self._router, *ends, classes)
            lanes = self._graph.lanes["id"][self._router.path[:count]]
        return Route(tuple(lanes.tolist()), seconds) if count else None

    def _class_bit(self, vehicle_class: VehicleClass) -> int:
        return 1 << int(self._boundary.take(vehicle_class, VehicleClass, "vehicle_class"))

    def _locate(self, place: LanePlace, name: str) -> tuple[int, float]:
        native: LanePlace = self._boundary.take(place, LanePlace, name)
        slot = lane_slot(self._graph, native.lane)
        if native.distance > self._graph.lanes[slot].length + 1e-6:
            raise ArgumentError(f"{name} lies beyond the end of lane {native.lane}")
        return slot, native.distance


def _positions(points: Table) -> Floats:
    return np.column_stack([points["x"], points["y"], points["z"]])
