"""One car's mind, drawn in the scene: its path, where it has to stop, and whom it waits for."""

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath, Quat

from drivengine import VehicleSpec
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.explain import palette, shapes
from drivengine_demo.explain.picking import HEIGHTS
from drivengine_demo.explain.road_layer import RoadLayer
from drivengine_demo.explain.subject import Subject
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.graphics.batches import attach

_UNDER_THE_LINES, _OVER_THE_LINES = 8, 12  # the order of drawing
_PATH_LENGTH, _PATH_WIDTH, _FADE = 120.0, 1.3, 15.0  # m
_CLEARED_ALPHA, _PLANNED_ALPHA, _CONFLICT_ALPHA = 170, 70, 130
_ARC_TIME, _SHORTEST_ARC = 1.5, 14.0  # s and m of the way that the wheel points
_GATE = np.array([(0, -1.6, 0), (0, 1.6, 0), (0, 1.6, 1.3), (0, -1.6, 1.3)])  # m
_OUTLINE = np.array([(1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)])
_OUTLINE_GAPS = np.array([0.15, 0.27])  # m from the car to the inside and the outside of its frame
_PIN = np.array([[[(0, 0, 0), (0.6, 0, 1), (-0.6, 0, 1)]]], float)
_PIN_SIZE = 0.022  # of its distance, so that it is as large near and far
_OVER_THE_ROOF = 0.3  # m


class SubjectLayer:
    def __init__(self, scene: NodePath) -> None:
        self.root = shapes.add_layer(scene, "explained car", _UNDER_THE_LINES)
        self.own = _Mark(self.root, palette.PICKED)
        self.holder = _Mark(self.root, palette.HOLDER)
        gate = shapes.painted(_GATE[None, meshes.QUAD_HALVES], palette.HOLDER)
        gate["colour"][..., 3] = np.where(gate["position"][..., 2] > 0, 30, 240)
        self.gate = attach(self.root, "gate", gate)
        self.gate.set_bin("fixed", _OVER_THE_LINES)
        self.path, self.crossings = NodePath("path"), NodePath("crossings")
        self._crossed: tuple[RoadLayer, int, list[bool]] | None = None

    def follow(self, subject: Subject, eye: Floats) -> None:
        self.own.show(subject.state, eye)
        self.holder.show(subject.holder, eye)

    def draw_plan(self, subject: Subject, spec: VehicleSpec, roads: RoadLayer) -> None:
        route = roads.lanes.rows_of(subject.decision.route)
        self.path.remove_node()
        self.gate.hide()
        if len(route):
            self._draw_route(subject, roads, route)
        else:
            self.path = attach(self.own.root, "path", _arc(subject.state, spec))
        self._draw_crossings(roads, route[roads.lanes.table["is_connector"][route]])

    def _draw_route(self, subject: Subject, roads: RoadLayer, route: Rows) -> None:
        state, stops_in = subject.state, subject.decision.stops_in
        lengths = roads.lanes.table["length"][route]
        nose = state["distance"] + state["length"] / 2
        starts = np.cumsum(lengths) - lengths - nose  # m ahead of it
        reach = min(max(starts[-1] + lengths[-1], 0.0), _PATH_LENGTH)
        stop = math.inf if stops_in is None else max(stops_in, 0.0)
        ahead = np.union1d(np.arange(reach), (reach, min(stop, reach)))
        legs = np.maximum(np.searchsorted(starts, ahead, "right") - 1, 0)
        points, forward = roads.lanes.poses(route[legs], ahead - starts[legs])
        alphas = np.where(ahead[:-1] < stop, _CLEARED_ALPHA, _PLANNED_ALPHA)
        alphas = alphas * np.minimum((_PATH_LENGTH - ahead[:-1]) / _FADE, 1.0)
        self.path = attach(self.root, "path", _ribbon(points, forward, alphas))
        if stop <= reach:
            at = np.searchsorted(ahead, stop)
            self.gate.set_pos(*points[at])
            self.gate.set_h(math.degrees(math.atan2(forward[at, 1], forward[at, 0])))
            self.gate.show()

    def _draw_crossings(self, roads: RoadLayer, connectors: Rows) -> None:
        """The stretches of the next junction on which other traffic goes first."""
        if not len(connectors):
            self.crossings.hide()
            return
        others, starts, ends = roads.conflicts.given_way_to(connectors[0])
        moves = ~roads.is_red[others]
        if (crossed := (roads, connectors[0], moves.tolist())) != self._crossed:
            self._crossed = crossed
            corners = roads.lanes.ribbon(others[moves], starts[moves], ends[moves], _PATH_WIDTH)
            mesh = shapes.painted(corners, palette.CONFLICT, _CONFLICT_ALPHA)
            self.crossings.remove_node()
            self.crossings = attach(self.root, "crossings", mesh)
            self.crossings.set_bin("fixed", _UNDER_THE_LINES - 1)
        self.crossings.show()


class _Mark:
    """A frame on the road round a car, and a pin over it that nothing hides."""

    def __init__(self, parent: NodePath, colour: Rgb) -> None:
        self.root, self._colour = parent.attach_new_node("mark"), colour
        self.root.set_bin("fixed", _OVER_THE_LINES)
        self._pin = attach(self.root, "pin", shapes.painted(_PIN, colour))
        self._pin.set_billboard_point_eye()
        self._pin.set_depth_test(False)
        self._frame, self._size = NodePath("frame"), (0.0, 0.0)

    def show(self, state: Any | None, eye: Floats) -> None:
        if state is None:
            self.root.hide()
            return
        self.root.show()
        x, y, z, w = state["rotation"].tolist()
        self.root.set_pos_quat(tuple(state["position"].tolist()), Quat(w, x, y, z))
        self._pin.set_z(HEIGHTS[state["vehicle_class"]] + _OVER_THE_ROOF)
        self._pin.set_scale(_PIN_SIZE * max(math.dist(state["position"], eye), 1.0))
        if (size := (state["length"], state["width"])) != self._size:
            self._size = size
            inner, outer = (_OUTLINE * (np.array([*size, 0]) / 2 + it) for it in _OUTLINE_GAPS)
            sides = np.stack([inner[:-1], outer[:-1], outer[1:], inner[1:]], axis=1)
            self._frame.remove_node()
            mesh = shapes.painted(sides[:, meshes.QUAD_HALVES], self._colour)
            self._frame = attach(self.root, "frame", mesh)


def _ribbon(points: Floats, forward: Floats, alphas: Floats) -> meshes.Mesh:
    pairs = np.arange(len(alphas))[:, None] + (0, 1)
    corners = shapes.bands(points[pairs], forward[pairs], _PATH_WIDTH)
    return shapes.painted(corners, palette.PICKED, alphas)


def _arc(state: Any, spec: VehicleSpec) -> meshes.Mesh:
    """In the car's own axes, where its wheel takes it. For a car that follows no lane."""
    curvature = math.tan(-state["steering"] * spec.steering_lock) / spec.wheelbase
    length = max(_ARC_TIME * abs(state["speed"]), _SHORTEST_ARC)
    shares = np.linspace(0.0, 1.0, 25)
    ahead = shares * (-length if state["throttle"] < 0 or state["speed"] < -0.5 else length)
    turns = ahead * curvature
    chords = ahead * np.sinc(turns / math.tau)
    points, forward = (
        np.column_stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])
        for angles in (turns / 2, turns)
    )
    return _ribbon(points * chords[:, None], forward, _CLEARED_ALPHA * (1 - shares[:-1]))
