"""Where a frame's time goes."""

from collections import deque
from statistics import median
from time import perf_counter

_FRAMES_KEPT = 60


class Stopwatch:
    """Each `lap` charges the time since the one before to a stage."""

    def __init__(self) -> None:
        self._frames: deque[dict[str, float]] = deque(maxlen=_FRAMES_KEPT)
        self._frame: dict[str, float] = {}
        self._mark = perf_counter()

    def start_frame(self) -> None:
        self._frames.append(self._frame)
        self._frame, self._mark = {}, perf_counter()

    def lap(self, stage: str) -> None:
        now = perf_counter()
        self._frame[stage] = self._frame.get(stage, 0.0) + now - self._mark
        self._mark = now

    def usual_frame(self) -> dict[str, float]:
        """The median s of each stage that ran lately. A mean would count a load as a slow frame."""
        stages = {stage for frame in self._frames for stage in frame}
        return {it: median(frame[it] for frame in self._frames if it in frame) for it in stages}
