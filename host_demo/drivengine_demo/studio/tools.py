"""What the mouse does on the map."""

import math
from enum import Enum
from typing import NamedTuple

import numpy as np

from drivengine import DrivEngineError
from drivengine_demo.arrays import Floats
from drivengine_demo.studio.drags import Drag
from drivengine_demo.studio.edits import Edits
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


class _Press(NamedTuple):
    button: str
    pixel: Pixel
    point: Floats
    place: Place


class Tools:
    def __init__(self, edits: Edits, plan: Plan) -> None:
        self._edits, self._plan = edits, plan
        self.tool = Tool.SELECT
        self.sketch: list[Place] = []  # the clicked points of the road that is being drawn
        self.pointed: Place | None = None
        self.drag: Drag | None = None
        self._press: _Press | None = None
        self._has_moved = False
        self._pointed_key: object = None

    def choose(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool

    def cancel(self) -> bool:
        """Drop what is under way. Returns whether there was anything."""
        was_busy = bool(self.sketch or self.drag)
        if self.drag:
            self.drag.cancel()
        self.sketch, self.drag, self._press = [], None, None
        return was_busy

    def point(self, pixel: Pixel | None) -> None:
        """Say where the pointer is on the map, if it is."""
        key = pixel, self._plan.scale, *self._plan.centre, self._edits.layout.version
        if key != self._pointed_key:
            self._pointed_key = key
            self.pointed = None if pixel is None or self._has_moved else self._place(pixel)

    def press(self, button: str, pixel: Pixel) -> None:
        if self._press is None:
            self._press = _Press(button, pixel, self._plan.point_at(pixel), self._place(pixel))

    def move(self, pixel: Pixel, *, may_edit: bool) -> None:
        """A drag waits for the bake of its last position, which otherwise might never end."""
        if (press := self._press) is None:
            self._has_moved = False
            return
        if not self._has_moved and math.dist(pixel, press.pixel) > _STEADY:
            self._has_moved, shape = True, press.place.shape
            if press.button == LEFT and self.tool == Tool.SELECT and shape:
                self._edits.selected_id = shape.id
                self.drag = Drag(self._edits.editor, self._edits.layout, shape, press.point)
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
        elif not self._has_moved and button == _RIGHT:
            self.finish_road()
        self.drag, self._press, self._has_moved = None, None, False

    def finish_road(self, *ending: Place) -> None:
        """A road that is refused stays as a sketch, so that it can be put right."""
        if len(places := [*self.sketch, *ending]) > 1:
            self._edits.draw_road(places)
            if self._edits.refusal:
                return
        self.sketch = []

    def take_back_point(self) -> None:
        self.sketch = self.sketch[:-1]

    def _click(self, press: _Press) -> None:
        place, sketch = press.place, self.sketch
        if self.tool == Tool.SELECT:
            self._edits.selected_id = place.shape.id if place.shape else None
        elif self.tool == Tool.JUNCTION:
            self._edits.place_junction(place)
        elif not sketch:
            self._edits.selected_id, self.sketch = None, [place]
        elif self._is_at(sketch[-1], press) or place.point == sketch[-1].point:
            if len(sketch) > 1:
                self.finish_road()
        elif self._is_at(sketch[0], press):
            self.finish_road(sketch[0])
        elif place.shape:
            self.finish_road(place)
        else:
            self.sketch = [*sketch, place]

    def _is_at(self, place: Place, press: _Press) -> bool:
        return math.dist(self._plan.pixels_of(np.array(place.point)), press.pixel) <= _SLACK

    def _place(self, pixel: Pixel) -> Place:
        return self._edits.layout.place_at(self._plan.point_at(pixel), _SLACK * self._plan.scale)
