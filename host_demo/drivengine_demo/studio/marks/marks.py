"""Decides what is marked in the part of the map that is in view, and when that is drawn again."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely
from panda3d.core import NodePath

from drivengine.roads import Junction, Road
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.studio import strokes
from drivengine_demo.studio.baked import kerbs_of
from drivengine_demo.studio.changes import heights, limits, signals
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.layout import Shape
from drivengine_demo.studio.marks.labels import Label, draw_labels
from drivengine_demo.studio.marks.layers import Layers, Level
from drivengine_demo.studio.marks.paint import BUS, draw_paint
from drivengine_demo.studio.panels.timings import cycle_of
from drivengine_demo.studio.plan import Plan
from drivengine_demo.studio.tools import Tool, Tools

_FARTHEST = 0.9  # m a pixel, beyond which the marks would hide the roads
_PANNED = 250  # pixels by which the view may move before they are drawn again
_SHORTEST_ROAD = 60  # pixels, that has room for its limit
_WHITE, _RED, _DARK = (255, 255, 255), (225, 40, 40), (40, 46, 56)
_HEIGHT, _ZONE, _ROUTE = (120, 80, 30), (140, 70, 200), (255, 130, 0)


class Marks:
    """The limits and the heights of all roads show on request, and those of a selection always."""

    def __init__(self, screen: Screen, edits: Edits, tools: Tools, plan: Plan) -> None:
        self._screen, self._edits, self._tools, self._plan = screen, edits, tools, plan
        self._layers, self._top = (Layers(screen.scene, it) for it in (Level.PAINT, Level.WORDS))
        self.shows = {"limits": True, "heights": False}
        self.labels: list[Label] = []

    def toggle(self, name: str) -> None:
        self.shows[name] = not self.shows[name]

    def update(self, timed: int | None) -> None:
        """`timed` is the junction whose groups of lights are to be named."""
        edits, tools, plan = self._edits, self._tools, self._plan
        zone = tools.features.zone if tools.tool == Tool.ZONE else None
        line = tools.features.line if tools.tool == Tool.LINE else None
        chosen = zone.name if zone else None
        self._layers.show(1, (edits.baked, chosen), partial(self._zones, chosen))
        if tools.drag:  # on a large map, the rest would slow it
            return
        cell = np.round(plan.centre / (_PANNED * plan.scale))
        reach = np.divide(self._screen.size, 2) + _PANNED
        box = plan.scale * np.array([_PANNED * cell - reach, _PANNED * cell + reach])
        view = edits.baked, box.tolist()
        self._layers.show(0, view, partial(self._paint, box))
        self._layers.show(2, (edits.baked, line), partial(self._route, line))
        wishes = edits.selected, edits.selected_point, timed, line, *self.shows.values()
        self._top.show(0, (view, wishes), partial(self._words, box, timed, line))

    def _shapes(self, box: Floats) -> list[Shape]:
        if self._plan.scale > _FARTHEST:
            return []
        return self._edits.layout.near(shapely.box(*box[0], *box[1]))

    def _paint(self, box: Floats, node: NodePath) -> None:
        if shapes := self._shapes(box):
            junctions = [it.id for it in shapes if not it.is_road]
            draw_paint(node, self._edits.baked, box, junctions, self._screen.pixel)

    def _zones(self, chosen: str | None, node: NodePath) -> None:
        for name, zone in self._edits.baked.zones.items():
            outline = np.array([*zone.outline, zone.outline[0]])
            self._line(node, outline, _ZONE, 3 if name == chosen else 1)
            if name == chosen:
                strokes.dots(node, outline, _ZONE, 11 * self._screen.pixel)

    def _route(self, line: str | None, node: NodePath) -> None:
        baked = self._edits.baked
        stops = baked.bus_lines[line] if line else ()
        for index in range(len(stops)):
            if (way := baked.bus_way(stops[index - 1], stops[index])) is not None:
                self._line(node, way, _ROUTE, 4)

    def _line(self, node: NodePath, points: Floats, colour: Rgb, width: int) -> None:
        line = strokes.lines(node, "line", np.stack([points[:-1], points[1:]], axis=1), colour)
        line.set_render_mode_thickness(width * self._screen.pixel)

    def _words(self, box: Floats, timed: int | None, line: str | None, node: NodePath) -> None:
        selected, shapes = self._edits.selected, self._shapes(box)
        self.labels = [*self._of_selection(selected, timed)] if selected else []
        self.labels += self._of_stops(box, line, is_near=bool(shapes)) if shapes or line else []
        for name, zone in self._edits.baked.zones.items():
            middle = shapely.Polygon(zone.outline).point_on_surface()
            self.labels.append(Label((middle.x, middle.y, 0.0), name, _ZONE, -1.5))
        shapes.sort(key=lambda it: float(np.linalg.norm(it.line[0, :2] - box.mean(axis=0))))
        for shape in shapes:
            self.labels += self._of_shape(shape, is_selected=shape is selected)
        draw_labels(node, self.labels, self._plan.scale)

    def _of_selection(self, shape: Shape, timed: int | None) -> Iterator[Label]:
        edits, part = self._edits, shape.part
        if isinstance(part, Road):
            point = heights.held_point(part, edits.held_at(shape))
            yield self._height(point)._replace(below=-1.2)
            return
        if not timed or (plan := signals.plan_of(edits.editor, edits.baked, shape.id)) is None:
            return
        for arm in part.arms:
            names = [
                signals.group_name(group)
                for group, filters in enumerate(plan.groups)
                if any((it.junction, it.from_arm) == (shape.id, arm.id) for it in filters)
            ]
            if names:
                yield Label(
                    np.add(arm.point, np.multiply(8, arm.direction)), " ".join(names), _DARK
                )

    def _of_stops(self, box: Floats, line: str | None, *, is_near: bool) -> Iterator[Label]:
        """Those of the chosen line have their numbers, at any scale."""
        baked, calls = self._edits.baked, defaultdict[int, list[str]](list)
        for number, stop in enumerate(baked.bus_lines[line]["bay"].tolist() if line else (), 1):
            calls[stop].append(str(number))
        for stop, kerb in zip(baked.stops, kerbs_of(baked.stops), strict=True):
            outward = (1 if stop["is_on_left"] else -1) * 16 * self._plan.scale
            point = kerb + outward * np.array([-np.sin(stop["yaw"]), np.cos(stop["yaw"]), 0.0])
            if numbers := calls.get(int(stop["bay"])):
                yield Label(point, ", ".join(numbers), _ROUTE)
            elif is_near and ((kerb[:2] > box[0]) & (kerb[:2] < box[1])).all():
                yield Label(point, "Bus", BUS)

    def _of_shape(self, shape: Shape, *, is_selected: bool) -> Iterator[Label]:
        edits, part = self._edits, shape.part
        if isinstance(part, Junction):
            if self.shows["heights"] or is_selected:
                yield self._height(part.point)._replace(below=-1.2)
            if part.control == "signals" and part.signal_plan:
                cycle = cycle_of(edits.editor.signal_plan(part.signal_plan))
                yield Label(part.point, f"{cycle:g} s", _DARK, 1.2)
        elif is_selected or shape.geometry.length > _SHORTEST_ROAD * self._plan.scale:
            speeds = edits.baked.limits_of(shape.id)
            if speeds and (self.shows["limits"] or is_selected):
                words = limits.in_words(speeds, edits.speed_unit)
                yield Label(shape.point_at(0.3), words, _WHITE, edge=_RED)
            if self.shows["heights"] and not is_selected:
                yield self._height(shape.point_at(0.5))

    def _height(self, point: tuple[float, float, float]) -> Label:
        return Label(point, self._edits.height_in_words(point[2]), _HEIGHT)
