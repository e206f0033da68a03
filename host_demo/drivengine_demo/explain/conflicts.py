"""Where connectors can meet."""

import numpy as np

from drivengine import Network
from drivengine_demo.arrays import Floats, Rows, runs
from drivengine_demo.explain.lanes import Lanes

_SAMPLES, _ROUNDS = 6, 4  # of the search for the place where two connectors are nearest


class Conflicts:
    """Those between open connectors, which are named by their rows in `lanes`."""

    def __init__(self, network: Network, lanes: Lanes) -> None:
        table, self._lanes = network.conflicts(), lanes
        closed = lanes.table["lane"][lanes.table["classes"] == 0]
        table = table[~np.isin(table["lane"], closed) & ~np.isin(table["other"], closed)]
        table = table[np.lexsort((table["other"], table["lane"]))]
        self._own, self._other = lanes.rows_of(table["lane"]), lanes.rows_of(table["other"])
        self._from_own, self._from_other = table, table[self._mirrors(table)]
        self.yielding = self._own[table["gives_way"]]  # the connectors that give way to another

    def given_way_to(self, connector: int) -> tuple[Rows, Floats, Floats]:
        """The connectors that go before this one, lights apart, and where it meets each."""
        rows = np.arange(*np.searchsorted(self._own, (connector, connector + 1)))
        rows = rows[self._from_own["gives_way"][rows]]
        return self._other[rows], self._from_other["enter"][rows], self._from_other["leave"][rows]

    def points(self) -> Floats:
        """For each conflict, where the two connectors cross, merge or pass closest."""
        once = self._own < self._other
        rows = np.stack([self._own[once], self._other[once]])[..., None]
        low, high = (
            np.stack([self._from_own[end][once], self._from_other[end][once]])[..., None]
            for end in ("enter", "leave")
        )
        for _ in range(_ROUNDS):
            step = (high - low) / (_SAMPLES - 1)
            first, second = self._lanes.points(rows, low + step * np.arange(_SAMPLES))
            gaps = np.linalg.norm(first[:, :, None] - second[:, None], axis=-1)
            nearest = np.divmod(gaps.reshape(-1, _SAMPLES**2).argmin(axis=1), _SAMPLES)
            best = low + step * np.stack(nearest)[..., None]
            low, high = np.maximum(best - step, low), np.minimum(best + step, high)
        return np.asarray(self._lanes.points(rows, best).mean(axis=0)[:, 0])

    def _mirrors(self, table: Rows) -> Rows:
        """For each row, the other connector's: the nearest, as two may meet twice."""
        count = len(self._lanes.table)
        keys, wanted = self._own * count + self._other, self._other * count + self._own
        first, last = np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, "right")
        rows, numbers = runs(last - first)
        groups = np.searchsorted(rows, np.arange(len(table)))
        candidates = first[rows] + numbers
        middles = self._lanes.points(self._own, (table["enter"] + table["leave"]) / 2)
        gaps = np.linalg.norm(middles[rows] - middles[candidates], axis=1)
        return np.asarray(candidates[np.lexsort((gaps, rows))[groups]])
