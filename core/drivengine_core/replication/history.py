"""What a client has heard of one subject, and how that makes it look at any moment."""

import math

import numpy as np

from drivengine_core.records import Floats, Table, layout
from drivengine_core.replication.packets import Update
from drivengine_core.replication.subjects import (
    ANGLES,
    POSE,
    POSITION,
    VELOCITY,
    YAW,
    Integers,
    Subject,
    wrapped,
)

LONGEST_GUESS = 0.5  # s for which a thing moves on with no news
REMEMBERED = 3.0  # s for which a late packet cannot bring back what has gone

_JUMP = 3.0  # m from where its velocity would take it: a thing was put there, and did not move
_EASING = 0.1  # s in which most of a wrong guess is made good
_MOST_WAITING = 256  # updates


class History:
    def __init__(self, subject: Subject) -> None:
        self._subject, width = subject, len(subject.grains)
        sample = layout(id="i8", time="f8", is_gone="?", values=("f8", width))
        self._samples = np.zeros(0, sample)  # by id, and then by time
        self._waiting: list[Update] = []
        self._time = -math.inf
        self.ids, self.values = np.zeros(0, np.int64), np.zeros((0, width))  # as they are shown
        self._errors = np.zeros((0, POSE.stop))  # by which those poses are off what is known

    def hear(self, update: Update) -> None:
        self._waiting.append(update)
        if len(self._waiting) > _MOST_WAITING:  # nothing is being shown, as while a level loads
            self._take_in(update.time - REMEMBERED)

    def show(self, time: float) -> None:
        """Times only go forward."""
        if self._waiting:
            self._take_in(self._time)
            self._note_errors()
        ids, values = self._at(time)
        errors = _by_id(self._errors, self.ids, ids) * math.exp((self._time - time) / _EASING)
        values[:, POSE] += errors
        self.ids, self.values, self._errors, self._time = ids, values, errors, time

    def _note_errors(self) -> None:
        """News changes where a thing should be just now. It is eased there, and never jerks."""
        ids, values = self._at(self._time)
        errors = self.values[:, POSE] - _by_id(values[:, POSE], ids, self.ids)
        errors[:, ANGLES] = wrapped(errors[:, ANGLES])
        is_small = np.linalg.norm(errors[:, POSITION], axis=1) < _JUMP
        self._errors = errors * is_small[:, None]

    def _take_in(self, since: float) -> None:
        """Forgets what no time after `since` needs."""
        samples = np.concatenate([self._samples, *map(self._samples_in, self._waiting)])
        present = np.unique(samples["id"][~samples["is_gone"]])
        samples = np.concatenate([samples, *(self._missing(it, present) for it in self._waiting)])
        samples = samples.take(np.lexsort((samples["time"], samples["id"])))
        is_repeated = (np.diff(samples["id"]) == 0) & (np.diff(samples["time"]) == 0)
        samples = samples.compress(~np.append(is_repeated, False)[: len(samples)])
        is_past = samples["time"] <= since
        # The last two before `since` are kept, as they tell how fast a thing turns.
        is_old = _is_followed(samples, is_past, 2)
        is_old |= _is_followed(samples, is_past & samples["is_gone"], 1)
        is_old |= samples["is_gone"] & (samples["time"] < since - REMEMBERED)
        self._samples, self._waiting = samples.compress(~is_old), []

    def _samples_in(self, update: Update) -> Table:
        samples = np.zeros(len(update.ids), self._samples.dtype)
        samples["id"], samples["time"], samples["is_gone"] = update.ids, update.time, update.is_gone
        samples["values"] = update.numbers / self._subject.grains
        return samples

    def _missing(self, update: Update, present: Integers) -> Table:
        """Samples for those that an update would have told of, if they were still there."""
        first, last = update.covers
        ids = np.setdiff1d(present[(first <= present) & (present <= last)], update.ids, True)
        samples = np.zeros(len(ids), self._samples.dtype)
        samples["id"], samples["time"], samples["is_gone"] = ids, update.time, True
        return samples

    def _at(self, time: float) -> tuple[Integers, Floats]:
        samples, smooth = self._samples, self._subject.smooth
        is_there, is_past = ~samples["is_gone"], samples["time"] <= time
        rows = np.flatnonzero(is_past & is_there & ~_is_followed(samples, is_past, 1))
        ids, since = samples["id"][rows], time - samples["time"][rows]
        values = samples["values"][rows]
        if not len(rows):
            return ids, values
        goes_on = _is_followed(samples, is_there, 1)
        gap, change = _steps(samples, rows, goes_on[rows], smooth)
        drift = change[:, POSITION] - (values[:, VELOCITY] + change[:, VELOCITY] / 2) * gap
        is_between = goes_on[rows] & (np.linalg.norm(drift, axis=1) < _JUMP)
        values[is_between, smooth] = _between(
            values[is_between, smooth], change[is_between], gap[is_between], since[is_between]
        )
        if len(guessed := np.flatnonzero(~is_between)):
            earlier, ahead = rows[guessed] - 1, np.minimum(since[guessed], LONGEST_GUESS)
            gap, change = _steps(samples, earlier, goes_on[earlier] & is_there[earlier], smooth)
            values[guessed, POSITION] += values[guessed, VELOCITY] * ahead[:, None]
            values[guessed, YAW] += change[:, YAW] / gap[:, 0] * ahead
        return ids, values


def _is_followed(samples: Table, flags: Table, distance: int) -> Table:
    """Whether the sample so many further on is of the same thing, and has its flag set."""
    found, ids = np.zeros(len(samples), bool), samples["id"]
    found[:-distance] = (ids[distance:] == ids[:-distance]) & flags[distance:]
    return found


def _steps(samples: Table, rows: Integers, goes_on: Table, columns: slice) -> tuple[Floats, Floats]:
    """The seconds and the changes from each row to the next. Where there is none, 1 and zeros."""
    following = rows + goes_on
    change = samples["values"][following, columns] - samples["values"][rows, columns]
    change[:, ANGLES] = wrapped(change[:, ANGLES])
    gap = np.where(goes_on, samples["time"][following] - samples["time"][rows], 1.0)
    return gap[:, None], change


def _between(start: Floats, change: Floats, gap: Floats, since: Floats) -> Floats:
    """Positions follow the cubic that has both ends' velocities, and all else a straight line."""
    share = since[:, None] / gap
    values: Floats = start + share * change
    first = start[:, VELOCITY] * gap - change[:, POSITION]
    last = first + change[:, VELOCITY] * gap
    values[:, POSITION] += share * (1 - share) * ((1 - share) * first - share * last)
    return values


def _by_id(rows: Floats, ids: Integers, wanted: Integers) -> Floats:
    """A row for each id that is wanted, with zeros for those that `ids` lacks."""
    if np.array_equal(ids, wanted):
        return rows
    found = np.zeros((len(wanted), rows.shape[1]))
    _, here, there = np.intersect1d(ids, wanted, assume_unique=True, return_indices=True)
    found[there] = rows[here]
    return found
