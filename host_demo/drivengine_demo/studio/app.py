"""Runs the studio by itself: in a window against the clock, or offscreen for one picture."""

import math
from contextlib import closing
from typing import BinaryIO

from drivengine import RoadEditor, Simulation
from drivengine_demo.devices.keyboard import Keyboard
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.main_loop import picture_steps, run_by_the_clock
from drivengine_demo.studio.document import Document
from drivengine_demo.studio.studio import GROUND, Studio
from drivengine_demo.town.density import DEFAULT_BUDGET, DEFAULT_DENSITY
from drivengine_demo.town.pedestrians import DEFAULT_PEOPLE

_PARKED, _BUSES = 0.5, 6  # the share of the bays, and a count
_MOST_PARKED = 1000  # as all of them are drawn


class Session:
    """A studio with kinematic traffic of its own."""

    def __init__(self, screen: Screen, document: Document, seed: int) -> None:
        frame = document.centred_frame()
        self.simulation = Simulation(RoadEditor().bake(), seed=seed, frame=frame)
        self.simulation.set_density(DEFAULT_DENSITY)
        self.simulation.populate(DEFAULT_BUDGET)
        self.simulation.populate_people(DEFAULT_PEOPLE)
        self.simulation.populate_bus_lines(_BUSES)
        self._events = self.simulation.event_buffer()
        screen.activate(GROUND)
        self.studio = Studio(screen, document, self.simulation)
        self._keyboard = Keyboard(screen.output) if screen.is_window else None
        self.time = 0.0  # s

    @property
    def is_over(self) -> bool:
        return self.studio.dialogs.has_quit or bool(self.studio.screen.output.is_closed())

    def quit(self) -> None:
        self.studio.quit()

    def step(self, dt: float) -> None:
        """The traffic's time begins once the map has been opened."""
        if not self.time and self.studio.works.is_done:
            bays = len(self.studio.edits.baked.bays)
            self.simulation.populate_bays(min(_PARKED, _MOST_PARKED / max(bays, 1)))
        if self.time or self.studio.works.is_done:
            self.simulation.step(dt)
            self.time += dt
        while self.simulation.read_events(self._events):
            pass

    def frame(self, dt: float, _frame_rate: float | None = None) -> None:
        if self._keyboard:
            self.studio.listen(self._keyboard)
        self.step(dt)
        self.studio.update()
        self.studio.screen.render()


def edit(
    document: Document, *, seed: int, seconds: float | None, screenshot: BinaryIO | None
) -> None:
    """Edit until the user quits or `seconds` are simulated, or write a PNG to `screenshot`."""
    with closing(open_screen(offscreen=screenshot is not None)) as screen:
        session = Session(screen, document, seed)
        if screenshot is None:
            run_by_the_clock(session, math.inf if seconds is None else seconds)
            return
        while not session.studio.works.is_done:
            session.studio.works.update()
        for dt in picture_steps(seconds):
            session.step(dt)
        session.frame(0.0)
        screenshot.write(screen.png())
