"""Paces the frames of the town, the studio or a replay: by the clock, or for a screenshot."""

import gc
import time
from collections.abc import Iterator
from itertools import repeat
from typing import Protocol

PICTURE_AFTER = 5.0  # s
_PICTURE_STEP = 1 / 60  # s
_LONGEST_FRAME = 0.1  # s: on a slower machine the game slows down, so that it can still be steered
_SHORTEST_FRAME = 1 / 240  # s, for a display that sets no pace
_RATE_PERIOD = 0.5  # s over which frames are counted


class _Program(Protocol):
    @property
    def is_over(self) -> bool: ...

    @property
    def time(self) -> float:
        """The seconds that have been simulated."""

    def frame(self, dt: float, frame_rate: float | None, /) -> None: ...

    def quit(self) -> None:
        """It may ask first, and carry on."""


def picture_steps(seconds: float | None) -> Iterator[float]:
    """The steps to simulate before a screenshot."""
    return repeat(_PICTURE_STEP, max(round((seconds or PICTURE_AFTER) / _PICTURE_STEP), 1))


def run_by_the_clock(program: _Program, seconds: float) -> None:
    gc.freeze()  # or the collector stalls a frame now and then, to walk all that was loaded
    frame_rate, frames = None, 0
    last_frame = counting_since = time.perf_counter()
    while not program.is_over:
        time.sleep(max(last_frame + _SHORTEST_FRAME - time.perf_counter(), 0.0))
        now = time.perf_counter()
        if now - counting_since >= _RATE_PERIOD:
            frame_rate, frames, counting_since = frames / (now - counting_since), 0, now
        program.frame(min(now - last_frame, _LONGEST_FRAME), frame_rate)
        last_frame, frames = now, frames + 1
        if program.time >= seconds:
            seconds = float("inf")
            program.quit()
