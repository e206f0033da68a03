"""What is drawn over the map: junctions' dots, the selection, a sketch and the problems."""

from functools import partial

import numpy as np
from panda3d.core import NodePath

from drivengine import Problem
from drivengine.roads import Road
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing
from drivengine_demo.studio import strokes
from drivengine_demo.studio.changes.heights import held_point
from drivengine_demo.studio.curves import Point, leftward, smooth
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.layout import Shape
from drivengine_demo.studio.marks.layers import Layers, Level
from drivengine_demo.studio.tools import Tool, Tools

_POINTED, _SELECTED, _PROBLEM = (255, 255, 255), (60, 160, 255), (235, 50, 50)
_DOT, _DOT_EDGE = (255, 255, 255), (30, 34, 40)
_SKETCH_HALF_WIDTH = 4.0  # m
_DOTS_SCALE = 2.0  # m a pixel, beyond which the junctions' dots would hide the roads


class Handles:
    def __init__(self, scene: NodePath, pixel: float) -> None:
        self._layer, self._pixel = Layers(scene, Level.HANDLES).show, pixel

    def update(self, edits: Edits, tools: Tools, problems: list[Problem], scale: float) -> None:
        layout, pointed = edits.layout, tools.pointed
        hovered = pointed.shape if pointed else None
        sketch = [place.point for place in tools.sketch]
        if pointed and tools.tool != Tool.SELECT and pointed.point not in sketch[-1:]:
            sketch.append(pointed.point)
        if (selected := edits.selected) and isinstance(selected.part, Road) and not sketch:
            sketch.append(held_point(selected.part, edits.held_at(selected)))
        has_dots = scale < _DOTS_SCALE and layout.progress == 1

        def junctions(node: NodePath) -> None:
            points = [it.line[0] for it in layout.shapes.values() if len(it.line) == 1]
            self._dots(node, points if has_dots else [], _DOT, _DOT_EDGE, 4)

        def marks(node: NodePath) -> None:
            self._dots(node, [it.point for it in problems], _PROBLEM, _DOT, 10)

        self._layer(0, hovered, partial(_tint, hovered, _POINTED, 50))
        self._layer(1, edits.selected, partial(_tint, edits.selected, _SELECTED, 100))
        self._layer(2, has_dots and layout.version, junctions)
        self._layer(3, sketch, partial(self._sketch, sketch, tools.tool))
        self._layer(4, problems, marks)

    def _sketch(self, points: list[Point], tool: Tool, node: NodePath) -> None:
        if len(points) > 1 and tool != Tool.ROAD:
            ends = np.stack([np.roll(points, 1, axis=0), points], axis=1)[tool != Tool.ZONE :]
            strokes.lines(node, "sketch", ends, _SELECTED).set_render_mode_thickness(
                3 * self._pixel
            )
        elif len(points) > 1:
            _glow(node, _ribbon(smooth(np.array(points))[0], _SKETCH_HALF_WIDTH), _SELECTED, 150)
        self._dots(node, points, _SELECTED, _DOT, 7)

    def _dots(self, node: NodePath, points: object, fill: Rgb, edge: Rgb, size: int) -> None:
        for colour, pixels in ((edge, size + 4), (fill, size)):
            strokes.dots(node, np.array(points, float), colour, pixels * self._pixel)


def _tint(shape: Shape | None, colour: Rgb, alpha: int, node: NodePath) -> None:
    if shape and shape.is_road:
        _glow(node, _ribbon(shape.line, shape.reach + 0.5), colour, alpha)
    elif shape:
        disc = meshes.fan((shape.reach, 0, 0), (0, shape.reach, 0), 40)
        _glow(node, disc + shape.line[0], colour, alpha)


def _ribbon(line: Floats, half_width: float) -> Floats:
    left, right = (line + side * half_width * leftward(line) for side in (1, -1))
    return np.stack([right[:-1], right[1:], left[1:], left[:-1]], axis=1)[:, meshes.QUAD_HALVES]


def _glow(node: NodePath, corners: Floats, colour: Rgb, alpha: int) -> None:
    mesh = meshes.triangles(corners, colour)
    mesh["colour"][..., 3] = alpha
    glowing(attach(node, "glow", mesh))
