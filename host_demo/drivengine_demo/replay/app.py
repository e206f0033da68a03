"""Plays a recording: in a window with keys, or offscreen for one picture."""

import math
from collections.abc import Callable
from contextlib import closing
from typing import BinaryIO

from drivengine import Recording, RoadEditor
from drivengine_demo.devices.keyboard import CLOSE, Keyboard
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Quality, Screen
from drivengine_demo.hud.overlay import Overlay
from drivengine_demo.level.speed_units import NAMES, PER_METRE_A_SECOND
from drivengine_demo.main_loop import PICTURE_AFTER, run_by_the_clock
from drivengine_demo.replay.playback import Replay
from drivengine_demo.scene.view import SceneView

_HELP = (
    ("Space", "pause, or play"),
    ("Left / Right", "5 s back or on; with Shift, a minute"),
    (", / .", "pause, and one picture back or on"),
    ("Home / End", "the beginning or the end"),
    ("Up / Down", "faster or slower"),
    ("N / P", "follow the next or the previous car"),
    ("C", "back to the recorded camera"),
    ("V", "physical cars pink, kinematic blue"),
    ("H / F1", "show or hide this help"),
    ("Esc", "quit"),
)
_SEEKS = {"arrow_left": -1, "arrow_right": 1}
_SHORT_SEEK, _LONG_SEEK, _ONE_PICTURE = 5.0, 60.0, 0.05  # s
_SLOWEST, _FASTEST = 1 / 8, 16.0


class Showing:
    def __init__(self, screen: Screen, replay: Replay) -> None:
        self.replay, self._duration = replay, replay.recording.duration
        self.view = SceneView(screen, replay)
        self.overlay = Overlay(screen.overlay, _HELP)
        self._built = replay.road_revision
        self._keyboard = Keyboard(screen.output) if screen.is_window else None
        self._speed, self._is_paused, self._has_quit = 1.0, False, False
        self._actions: dict[str, Callable[[], None]] = {
            "space": self._toggle_pause,
            ",": lambda: self._nudge(-_ONE_PICTURE),
            ".": lambda: self._nudge(_ONE_PICTURE),
            "home": lambda: replay.seek(0.0),
            "end": lambda: replay.seek(self._duration),
            "arrow_up": lambda: self._scale_speed(2.0),
            "arrow_down": lambda: self._scale_speed(0.5),
            "n": lambda: self._follow_next(1),
            "p": lambda: self._follow_next(-1),
            "c": lambda: self.follow(None),
            "v": self.view.toggle_debug,
            "h": self.overlay.toggle_help,
            "f1": self.overlay.toggle_help,
            "escape": self.quit,
            CLOSE: self.quit,
        }

    @property
    def is_over(self) -> bool:
        return self._has_quit or bool(self.view.screen.output.is_closed())

    @property
    def time(self) -> float:
        return self.replay.time

    def quit(self) -> None:
        self._has_quit = True

    def follow(self, car: int | None) -> None:
        self.replay.operator.chosen = car
        self.replay.advance(0.0)

    def frame(self, dt: float, _frame_rate: float | None = None) -> None:
        replay = self.replay
        for event in self._keyboard.events() if self._keyboard else ():
            if event.is_down and event.name in _SEEKS:
                way = _LONG_SEEK if event.has_shift else _SHORT_SEEK
                replay.seek(replay.time + _SEEKS[event.name] * way)
            elif event.is_down and event.name in self._actions:
                self._actions[event.name]()
        if not self._is_paused:
            replay.advance(dt * self._speed)
        if self._built != replay.road_revision:
            self._built = replay.road_revision
            self.view.rebuild()
        self.view.update()
        self.overlay.show(self._status(), [], [], [], self._notices())
        self.view.screen.render()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused

    def _nudge(self, seconds: float) -> None:
        self._is_paused = True
        self.replay.seek(self.time + seconds)

    def _scale_speed(self, factor: float) -> None:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)

    def _follow_next(self, step: int) -> None:
        self.replay.operator.choose_next(self.replay.cars(), step)
        self.replay.advance(0.0)

    def _status(self) -> list[str]:
        cars, followed = self.replay.cars(), self.replay.operator.followed
        parts = [
            f"{_clock(self.time)} of {_clock(self._duration)}",
            f"speed x{self._speed:g}",
            f"{len(cars)} car{'' if len(cars) == 1 else 's'}",
        ]
        if followed is not None:
            speed = abs(cars["speed"][cars["car"] == followed][0])
            unit = self.replay.level.network.speed_unit
            parts.append(f"car {followed} at {speed * PER_METRE_A_SECOND[unit]:.0f} {NAMES[unit]}")
        return parts + ["paused"] * self._is_paused

    def _notices(self) -> list[str]:
        operator, notices = self.replay.operator, []
        if operator.chosen not in (None, operator.followed):
            notices.append(f"Car {operator.chosen} is not on the road at this moment")
        if self.time >= self._duration:
            is_whole = self.replay.recording.state_hash is not None
            notices.append("The end" if is_whole else "The recording was cut short here")
        return notices


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def show(
    recording: Recording,
    roads: RoadEditor | None,
    *,
    car: int | None,
    seconds: float | None,
    hour: float | None,
    quality: Quality | None,
    screenshot: BinaryIO | None,
) -> None:
    """Play until the user quits or `seconds` is reached, or write a PNG of that moment."""
    with closing(open_screen(offscreen=screenshot is not None, quality=quality)) as screen:
        start = 0.0 if screenshot is None else seconds or PICTURE_AFTER
        showing = Showing(screen, Replay(recording, roads, start))
        showing.follow(car)
        if hour is not None:
            showing.view.hour = hour
        if screenshot is None:
            end = math.inf if seconds is None else min(seconds, recording.duration)
            run_by_the_clock(showing, end)
        else:
            showing.frame(0.0)
            screenshot.write(screen.png())
