"""The client's side: a clock that runs a little behind the server's, and what there is by it."""

import math
from collections import deque

from drivengine_core.records import Layout, Table
from drivengine_core.replication.history import LONGEST_GUESS, REMEMBERED, History
from drivengine_core.replication.packets import Update
from drivengine_core.replication.subjects import SUBJECTS, Subject

_WINDOW = 2.0  # s within which the quickest packet tells the server's time
_SETTLING = 1.0  # s in which the clock makes up most of an error. A larger one it skips.
_MOST_SLEW = 0.25  # as a share of its rate
_PATIENCE = 0.3  # s of silence, after which a packet that does not fit starts everything anew


class Playout:
    def __init__(self, delay: float) -> None:
        self._delay, self._own_time, self._heard_at = delay, 0.0, -math.inf
        self._begin(None)

    def _begin(self, timeline: int | None) -> None:
        self.time: float | None = None  # the server's, of what is shown
        self._timeline, self._newest = timeline, -math.inf
        self._arrivals: deque[tuple[float, float]] = deque()  # our time, and the server's lead
        self._has_news = False
        self._histories = {subject: History(subject) for subject in SUBJECTS}

    def hear(self, update: Update) -> None:
        if update.timeline != self._timeline or update.time < self._newest - REMEMBERED:
            if self._own_time - self._heard_at < _PATIENCE:
                return  # it may be a straggler
            self._begin(update.timeline)
        self._has_news |= update.time > self._newest
        self._heard_at, self._newest = self._own_time, max(self._newest, update.time)
        self._histories[update.subject].hear(update)

    def advance(self, dt: float) -> None:
        self._own_time += dt
        if self._has_news:  # counted from now, as it may have come at the end of a long frame
            self._arrivals.append((self._own_time, self._newest - self._own_time))
            while self._arrivals[0][0] < self._own_time - _WINDOW:
                self._arrivals.popleft()
            self._has_news = False
        if self._arrivals:
            self.time = min(self._time_after(dt), self._newest + LONGEST_GUESS)
            for history in self._histories.values():
                history.show(self.time)

    def _time_after(self, dt: float) -> float:
        wanted = self._own_time + max(lead for _, lead in self._arrivals) - self._delay
        if self.time is None or (error := wanted - self.time - dt) > _SETTLING:
            return wanted
        return self.time + dt * (1 + min(max(error / _SETTLING, -_MOST_SLEW), _MOST_SLEW))

    def rows(self, subject: Subject, layout: Layout) -> Table:
        history = self._histories[subject]
        return subject.rows(layout, history.ids, history.values, self.time or 0.0)
