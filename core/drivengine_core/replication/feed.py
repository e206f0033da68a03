"""The server's side: what one client has to be told, and when.

Nothing is acknowledged. A change is told several times over, and once a second all is told anew.
"""

import math

import numpy as np

from drivengine_core.records import Table
from drivengine_core.replication.interest import tables_in
from drivengine_core.replication.packets import EVERY_ID, NO_ID, Update, packets_of
from drivengine_core.replication.subjects import CARS, SUBJECTS, Integers, Subject
from drivengine_core.runtime.runtime import Runtime

_REPEATS = 4


class _Ledger:
    """What a client was last told of one subject, and how often that is still to be repeated."""

    def __init__(self, subject: Subject) -> None:
        self.ids, self.repeats = np.zeros((2, 0), np.int64)
        self.is_gone = np.zeros(0, bool)
        self.numbers = np.zeros((0, len(subject.grains)), np.int64)

    def note(self, present: Integers, numbers: Integers) -> None:
        kept = ~self.is_gone | (self.repeats > 1)
        ids = np.union1d(self.ids[kept], present)
        old, new = np.searchsorted(ids, self.ids[kept]), np.searchsorted(ids, present)
        table, is_gone = np.zeros((len(ids), numbers.shape[1]), np.int64), np.ones(len(ids), bool)
        table[old] = self.numbers[kept]
        table[new], is_gone[new] = numbers, False
        is_same = (table[old] == self.numbers[kept]).all(axis=1)
        is_same &= is_gone[old] == self.is_gone[kept]
        repeats = np.full(len(ids), _REPEATS)
        repeats[old[is_same]] = np.maximum(self.repeats[kept][is_same] - 1, 0)
        self.ids, self.is_gone, self.numbers, self.repeats = ids, is_gone, table, repeats


class Feed:
    def __init__(self, rate: float) -> None:
        """`rate` is in updates a second."""
        self._rate, self._timeline = rate, 0
        self._begin(math.inf)

    def _begin(self, time: float) -> None:
        # Counted from a client's own beginning, its updates fall in other frames than the rest.
        self._began = self._latest = time
        self._tick = self._second = -1
        self._updates = 0
        self._ledgers = {subject: _Ledger(subject) for subject in SUBJECTS}

    def packets(self, runtime: Runtime, area: Table) -> list[bytes]:
        """None unless an update is due."""
        time = float(runtime.pool.globals.time)
        if time < self._latest:  # the first time, or a snapshot has been restored
            self._timeline = (self._timeline + 1) % 256
            self._begin(time)
        self._latest, elapsed = time, time - self._began + 1e-6
        if int(elapsed * self._rate) == self._tick:
            return []
        tells_all = int(elapsed) != self._second
        self._tick, self._second = int(elapsed * self._rate), int(elapsed)
        packets = []
        for subject, tables in tables_in(runtime, area).items():
            if tells_all or self._updates % subject.every == 0:
                self._ledgers[subject].note(*subject.quantised(tables, time))
                update = self._update(subject, time, tells_all)
                if tells_all or len(update.ids) or subject is CARS:  # which keeps the clock going
                    packets += packets_of(update)
        self._updates += 1
        return packets

    def _update(self, subject: Subject, time: float, tells_all: bool) -> Update:
        ledger = self._ledgers[subject]
        told = (ledger.repeats > 0) | tells_all
        ids, is_gone, numbers = ledger.ids[told], ledger.is_gone[told], ledger.numbers[told]
        covers = EVERY_ID if tells_all else NO_ID
        return Update(subject, self._timeline, time, ids, is_gone, numbers, covers)
