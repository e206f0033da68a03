"""One frame of the studio: the mouse and the keys, then the bake, then the picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import numpy as np

from drivengine import Simulation
from drivengine_demo.arrays import Floats
from drivengine_demo.devices.keyboard import CLOSE, Keyboard, KeyEvent
from drivengine_demo.graphics.screen import TITLE, Screen
from drivengine_demo.studio import bars
from drivengine_demo.studio.dialogs import Dialogs
from drivengine_demo.studio.document import Document
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.marks.handles import Handles
from drivengine_demo.studio.marks.marks import Marks
from drivengine_demo.studio.network_view import NetworkView
from drivengine_demo.studio.panels.form import WIDTH
from drivengine_demo.studio.panels.inspector import Inspector
from drivengine_demo.studio.plan import Plan
from drivengine_demo.studio.tools import LEFT, Pixel, Tool, Tools
from drivengine_demo.studio.traffic_view import TrafficView
from drivengine_demo.studio.widgets import PADDING, ROW, Box, Style, Widgets, plain
from drivengine_demo.studio.works import Works

GROUND = (0.8, 0.85, 0.76, 1.0)
_ZOOMS = {"wheel_up": 1.25, "wheel_down": 0.8, "=": 1.25, "+": 1.25, "-": 0.8}
_SCROLLS = {"wheel_up": -1, "wheel_down": 1}  # rows of the panel
_SHOWS = {"l": "limits", "h": "heights"}
_PROBLEM_SCALE = 0.3  # m a pixel, at most, at which a problem is shown


class Studio:
    """It hands each bake to the simulation, which its owner steps. `on_drive` adds a way out.

    It opens at a `scale` in m a pixel, or else on the whole map.
    """

    def __init__(
        self,
        screen: Screen,
        document: Document,
        simulation: Simulation,
        on_drive: Callable[[], None] | None = None,
        scale: float | None = None,
    ) -> None:
        self.screen, self._document, self._on_drive = screen, document, on_drive
        self.edits, self.plan = Edits(document.editor.in_frame(simulation.frame)), Plan(screen)
        self.tools, self.dialogs = Tools(self.edits, self.plan), Dialogs(document)
        self.network_view = NetworkView(screen.scene)
        self.works = Works(self.edits, self.network_view, simulation)
        self.traffic = TrafficView(screen.scene, simulation, screen.pixel)
        self.marks = Marks(screen, self.edits, self.tools, self.plan)
        self._inspector = Inspector(self.edits, self.tools)
        self._handles, self.widgets = Handles(screen.scene, screen.pixel), Widgets(screen)
        self._pointer: Pixel | None = None
        self._next_problem = 0
        self._wants_fit = scale is None  # once the document has been read
        if scale is not None:
            self.plan.scale = scale
        if not document.editor.road_ids():
            self.tools.choose(Tool.ROAD)
        self._keys: dict[str, Callable[[], object]] = {
            **{str(key): partial(self._choose, tool) for key, tool in enumerate(Tool, 1)},
            "enter": self.tools.finish,
            "backspace": self.tools.take_back_point,
            "delete": self.tools.delete,
            **{key: partial(self.marks.toggle, name) for key, name in _SHOWS.items()},
            "control-z": self._undo,
            "control-y": self._between_edits(self.edits.redo),
            "control-shift-z": self._between_edits(self.edits.redo),
            "control-s": self._between_edits(self.dialogs.save),
            "control-shift-s": self._between_edits(self.dialogs.save_as),
            "f": self._fit,
            "p": self._show_next_problem,
            **({"tab": self._between_edits(on_drive)} if on_drive else {}),
        }

    def open_over(self, car: int, position: Floats) -> None:
        """Take the screen, with the player's car marked in its middle."""
        self.plan.centre, self.traffic.player = position[:2], car
        self.screen.activate(GROUND)

    def quit(self) -> None:
        """At once, or after asking about unsaved work. `dialogs.has_quit` has the outcome."""
        self._inspector.form.stop_typing()
        self._between_edits(self.dialogs.quit)()

    def listen(self, keyboard: Keyboard) -> None:
        self._pointer = keyboard.pointer() or self._pointer
        for event in keyboard.events():
            self._hear(event)
        if self._pointer:
            self.tools.move(self._pointer, may_edit=self.works.is_done)
        is_on_map = keyboard.pointer() and self._pointer and not self._box_at(self._pointer)
        self.tools.point(self._pointer if is_on_map and self._is_ready() else None)

    def update(self) -> None:
        """Everything but the rendering."""
        self.works.update()
        if self._wants_fit and self._is_ready():
            self._fit()
        self.plan.aim()
        self.network_view.set_scale(self.plan.scale)
        self.traffic.update(self.plan.scale)
        self._inspector.update()
        if self._is_ready():
            self.marks.update(self._inspector.timed)
        self._handles.update(self.edits, self.tools, self.works.problems, self.plan.scale)
        self.widgets.show(self._boxes())
        self.screen.set_title(f"{self._status()} - {TITLE} studio")

    def _is_ready(self) -> bool:
        return self.edits.layout.progress == 1

    def _hear(self, event: KeyEvent) -> None:
        name, pointer, form = event.name, self._pointer, self._inspector.form
        if event.is_down and name not in _ZOOMS:
            self.edits.refusal = self.dialogs.notice = ""
        if name == CLOSE:
            self.quit()
        elif name.startswith("mouse") and pointer:
            self._hear_mouse(event, pointer)
        elif self.dialogs.is_open:
            self.dialogs.hear(event)
        elif not self.tools.drag and form.hear(event):
            self._inspector.update()  # for a second key in the same frame
        elif not event.is_down:
            return
        elif name in _SCROLLS and pointer and form.holds(*pointer):
            form.scroll(_SCROLLS[name])
        elif name == "escape" and not self.tools.cancel():
            self.quit()
        elif name in _ZOOMS:
            self.plan.zoom(_ZOOMS[name], pointer or np.array(self.screen.size) / 2)
        elif self._is_ready():
            chord = "control-" * event.has_control + "shift-" * event.has_shift + name
            if action := self._keys.get(chord if event.has_control else name):
                action()
                self._inspector.update()

    def _hear_mouse(self, event: KeyEvent, pointer: Pixel) -> None:
        if not event.is_down:
            self.tools.release(event.name, pointer)
            return
        self._inspector.form.stop_typing()
        if box := self._box_at(pointer):
            if box.action and event.name == LEFT:
                box.action()
                self._inspector.update()
                self.widgets.show(self._boxes())  # for a second click in the same frame
        elif self._is_ready() and not self.dialogs.is_open:
            self.tools.press(event.name, pointer)

    def _box_at(self, pointer: Pixel) -> Box | None:
        """A message lets the mouse through to the map."""
        box = self.widgets.box_at(*pointer)
        return box if box and (box.action or box.style != Style.ALARM) else None

    def _between_edits(self, action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            self.tools.cancel()
            action()

        return run

    def _choose(self, tool: Tool) -> None:
        if tool.is_for_streets or self.works.network:
            self.tools.choose(tool)
        else:
            self.edits.refusal = "This tool needs the lanes, which are still being baked"

    def _undo(self) -> None:
        if self.tools.sketch:
            self.tools.take_back_point()
        elif not self.tools.cancel():
            self.edits.undo()

    def _fit(self) -> None:
        self._wants_fit = False
        if bounds := self.edits.layout.bounds():
            self.plan.fit(*bounds)

    def _show_next_problem(self) -> None:
        if problems := self.works.problems:
            self.plan.centre = np.array(problems[self._next_problem % len(problems)].point[:2])
            self.plan.scale = min(self.plan.scale, _PROBLEM_SCALE)
            self._next_problem += 1

    def _status(self) -> str:
        name = plain(PurePath(self._document.name).name)
        return f"{name} (unsaved)" if self._document.is_unsaved else name

    def _boxes(self) -> list[Box]:
        width, height = size = self.screen.size
        refusal, pointer = self.edits.refusal, self._pointer or (width / 2, height / 2)
        message = (refusal, Style.ALARM) if refusal else (self.dialogs.notice, Style.CHOSEN)
        boxes = bars.problem_labels(self.works.problems, self.plan, size, pointer)
        form = self._inspector.form
        boxes += form.boxes(width - WIDTH - PADDING, bars.TOOLBAR + PADDING, height - ROW - PADDING)
        boxes += bars.palette(self._tools())
        boxes += bars.toolbar(width, self._buttons(), self._status())
        hint = bars.hint(self.tools, is_typing=form.is_typing)
        boxes += bars.footer(width, height, hint, *message)
        if progress := self.works.progress():
            boxes += bars.progress_bar(width, height, *progress)
        boxes += self.dialogs.boxes(width, height)
        top = next((box for box in reversed(boxes) if box.holds(*pointer)), None)
        if top and top.action and top.style == Style.BUTTON:
            return [replace(box, style=Style.POINTED) if box is top else box for box in boxes]
        return boxes

    def _entry(
        self, text: str, key: str, is_usable: object = True, style: Style = Style.BUTTON
    ) -> bars.Entry:
        return text, self._keys[key] if is_usable and self._is_ready() else None, style

    def _tools(self) -> list[list[bars.Entry]]:
        def entry(text: str, key: str, is_on: bool) -> bars.Entry:
            style = Style.CHOSEN if is_on else Style.BUTTON
            return self._entry(f"{text} ({key.upper()})", key, style=style)

        return [
            [entry(it.value, str(key), it == self.tools.tool) for key, it in enumerate(Tool, 1)],
            [entry(f"Show {it}", key, self.marks.shows[it]) for key, it in _SHOWS.items()],
        ]

    def _buttons(self) -> list[list[bars.Entry]]:
        editor, count, entry = self.edits.editor, len(self.works.problems), self._entry
        problems = f"{count} problem{'' if count == 1 else 's'} (P)"
        return [
            [
                entry("Undo", "control-z", editor.undo_label or self.tools.sketch),
                entry("Redo", "control-y", editor.redo_label),
            ],
            [entry("Save", "control-s"), entry("Save as", "control-shift-s")],
            [entry("Whole map (F)", "f")],
            [entry("Drive (Tab)", "tab")] if self._on_drive else [],
            [entry(problems, "p", style=Style.ALARM)] if count else [],
        ]
