"""Where a frame's time goes."""

from time import perf_counter


class Stopwatch:
    """Each `lap` charges the time since the one before to a stage."""

    def __init__(self) -> None:
        self.last_frame: dict[str, float] = {}  # s by stage
        self._frame: dict[str, float] = {}
        self._mark = perf_counter()

    def start_frame(self) -> None:
        self.last_frame, self._frame, self._mark = self._frame, {}, perf_counter()

    def lap(self, stage: str) -> None:
        now = perf_counter()
        self._frame[stage] = self._frame.get(stage, 0.0) + now - self._mark
        self._mark = now
