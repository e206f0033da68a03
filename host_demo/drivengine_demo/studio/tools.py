"""What the mouse does on the map."""

import math
from enum import Enum
from typing import NamedTuple

import numpy as np

from drivengine import DrivEngineError
from drivengine_demo.arrays import Floats
from drivengine_demo.studio.curves import Point, triple
from drivengine_demo.studio.drags import CornerDrag, Drag
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.features import Features
from drivengine_demo.studio.layout import Place
from drivengine_demo.studio.plan import Plan

Pixel = tuple[float, float]

LEFT = "mouse1"
_RIGHT = "mouse3"
_SLACK = 7.0  # pixels by which the pointer may miss
_STEADY = 4.0  # pixels that the pointer may move during a click


class Tool(Enum):
    SELECT = "Select"
    ROAD = "Draw road"
    JUNCTION = "Place junction"
    CROSSING = "Crossing"
    BAYS = "Parking bays"
    STOP = "Bus stop"
    LINE = "Bus line"
    ZONE = "Zone"

    @property
    def is_for_streets(self) -> bool:
        """Whether it works on roads and junctions themselves, which can then be selected."""
        return self in (Tool.SELECT, Tool.ROAD, Tool.JUNCTION)


class _Press(NamedTuple):
    button: str
    pixel: Pixel
    point: Floats
    place: Place

    @property
    def spot(self) -> Point:
        """Where the pointer is, on the level of what is there."""
        return triple([*self.point, self.place.point[2]])


class Tools:
    def __init__(self, edits: Edits, plan: Plan) -> None:
        self._edits, self._plan = edits, plan
        self.tool, self.features = Tool.SELECT, Features(edits)
        self.sketch: list[Place] = []  # the clicked points of what is being drawn
        self.pointed: Place | None = None
        self.drag: Drag | CornerDrag | None = None
        self._press: _Press | None = None
        self._has_moved = False
        self._pointed_key: object = None

    def choose(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool
        if not tool.is_for_streets:
            self._edits.selected_id = None

    def cancel(self) -> bool:
        """Drop what is under way. Returns whether there was anything."""
        was_busy = bool(self.sketch or self.drag or self.features.is_rerouting)
        self.features.is_rerouting = False
        if self.drag:
            self.drag.cancel()
        self.sketch, self.drag, self._press = [], None, None
        return was_busy

    def point(self, pixel: Pixel | None) -> None:
        """Say where the pointer is on the map, if it is."""
        key = pixel, self.tool, self._plan.scale, *self._plan.centre, self._edits.layout.version
        if key != self._pointed_key:
            self._pointed_key = key
            self.pointed = None if pixel is None or self._has_moved else self._place(pixel)
            if pixel and self.pointed and not self.tool.is_for_streets:
                point = triple([*self._plan.point_at(pixel), self.pointed.point[2]])
                self.pointed = Place(point)

    def press(self, button: str, pixel: Pixel) -> None:
        if self._press is None:
            self._press = _Press(button, pixel, self._plan.point_at(pixel), self._place(pixel))

    def move(self, pixel: Pixel, *, may_edit: bool) -> None:
        """A drag waits for the bake of its last position, which otherwise might never end."""
        if (press := self._press) is None:
            self._has_moved = False
            return
        if not self._has_moved and math.dist(pixel, press.pixel) > _STEADY:
            self._has_moved = True
            self.drag = self._drag_from(press) if press.button == LEFT else None
        if self._has_moved and self.drag is None:
            self._plan.put(press.point, pixel)
        elif self.drag and may_edit:
            try:
                if self.drag.move_to(self._plan.point_at(pixel)):
                    self._edits.refusal = ""
            except DrivEngineError as error:
                self._edits.refusal = str(error)

    def release(self, button: str, pixel: Pixel) -> None:
        if (press := self._press) is None or press.button != button:
            return
        self.move(pixel, may_edit=True)
        if self.drag:
            self.drag.drop()
        elif not self._has_moved and button == LEFT:
            self._click(press)
        elif not self._has_moved and button == _RIGHT and self.sketch:
            self.finish()
        elif not self._has_moved and button == _RIGHT:
            self._remove_at(press.spot)
        self.drag, self._press, self._has_moved = None, None, False

    def finish(self, *ending: Place) -> None:
        """What is refused stays as a sketch, so that it can be put right."""
        places = [*self.sketch, *ending]
        points, self._edits.refusal = [it.point for it in places], ""
        if self.tool == Tool.ROAD and len(places) > 1:
            self._edits.draw_road(places)
        elif self.tool == Tool.BAYS and places:
            self.features.add_bays(points[0], points[1] if len(points) > 1 else None)
        elif self.tool == Tool.LINE and places:
            self.features.set_line(points)
        elif self.tool == Tool.ZONE and places:
            self.features.add_zone(points)
        if not self._edits.refusal:
            self.sketch = []

    def delete(self) -> None:
        """What is selected or chosen, or else the tool's own kind of thing under the pointer."""
        if self.cancel():
            return
        if self.tool.is_for_streets:
            self._edits.delete_selected()
        elif self.tool == Tool.LINE:
            self.features.remove_line()
        elif self.tool == Tool.ZONE:
            self.features.remove_zone()
        elif self.pointed:
            self._remove_at(self.pointed.point)

    def take_back_point(self) -> None:
        self.sketch = self.sketch[:-1]

    def _drag_from(self, press: _Press) -> Drag | CornerDrag | None:
        edits = self._edits
        if self.tool == Tool.SELECT and press.place.shape:
            edits.select(press.place)
            return Drag(edits.editor, edits.layout, press.place.shape, press.point)
        if self.tool == Tool.ZONE and not self.sketch and (zone := self.features.zone):
            for corner, point in enumerate(zone.outline):
                if self._is_at(Place(point), press):
                    return CornerDrag(edits.editor, zone, corner)
        return None

    def _remove_at(self, point: Point) -> None:
        if self.tool == Tool.CROSSING:
            self.features.remove_crossing(point)
        elif self.tool == Tool.BAYS:
            self.features.remove_bays(point)
        elif self.tool == Tool.STOP:
            self.features.remove_stop(point)

    def _click(self, press: _Press) -> None:
        match self.tool:
            case Tool.SELECT:
                self._edits.select(press.place)
            case Tool.JUNCTION:
                self._edits.place_junction(press.place)
            case Tool.ROAD:
                self._add_to_road(press)
            case Tool.CROSSING:
                self.features.add_crossing(press.spot)
            case Tool.STOP:
                self.features.add_stop(press.spot)
            case _:
                self._add_to_sketch(press)

    def _add_to_sketch(self, press: _Press) -> None:
        """A click on its last point ends it, as does one that closes an outline or a line."""
        point = self.features.stop_at(press.spot) if self.tool == Tool.LINE else press.spot
        ends = self.sketch[:1] + self.sketch[-1:]
        if point is None:
            return
        if any(
            point == it.point if self.tool == Tool.LINE else self._is_at(it, press) for it in ends
        ):
            self.finish()
        elif self.tool == Tool.BAYS and self.sketch:
            self.finish(Place(point))
        elif self.tool != Tool.BAYS or self.features.begin_bays(point):
            self.sketch = [*self.sketch, Place(point)]

    def _add_to_road(self, press: _Press) -> None:
        place, sketch = press.place, self.sketch
        if not sketch:
            self._edits.selected_id, self.sketch = None, [place]
        elif self._is_at(sketch[-1], press) or place.point == sketch[-1].point:
            if len(sketch) > 1:
                self.finish()
        elif self._is_at(sketch[0], press):
            self.finish(sketch[0])
        elif place.shape:
            self.finish(place)
        else:
            self.sketch = [*sketch, place]

    def _is_at(self, place: Place, press: _Press) -> bool:
        return math.dist(self._plan.pixels_of(np.array(place.point)), press.pixel) <= _SLACK

    def _place(self, pixel: Pixel) -> Place:
        return self._edits.layout.place_at(self._plan.point_at(pixel), _SLACK * self._plan.scale)
