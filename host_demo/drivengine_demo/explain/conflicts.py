"""Where connectors can meet."""

import numpy as np

from drivengine import Network
from drivengine_demo.explain.lanes import Lanes, Rows
from drivengine_demo.explain.shapes import Floats

_SAMPLES, _ROUNDS = 6, 4  # of the search for the place where two connectors are nearest


class Conflicts:
    """Those between open connectors, which are named by their rows in `lanes`."""

    def __init__(self, network: Network, lanes: Lanes) -> None:
        table, self._lanes = network.conflicts(), lanes
        own, other = lanes.rows_of(table["lane"]), lanes.rows_of(table["other"])
        is_open = lanes.table["classes"] != 0
        kept = is_open[own] & is_open[other]
        table, own, other = table[kept], own[kept], other[kept]
        # Each pair has two rows, one from either side.
        rows, mirrors = np.lexsort((other, own)), np.lexsort((own, other))
        self._own, self._other = own[rows], other[rows]
        self._from_own, self._from_other = table[rows], table[mirrors]
        self.yielding = own[table["gives_way"]]  # the connectors that give way to another

    def given_way_to(self, connector: int) -> tuple[Rows, Floats, Floats]:
        """The connectors that go before this one, lights apart, and where it meets each."""
        rows = np.arange(*np.searchsorted(self._own, (connector, connector + 1)))
        rows = rows[self._from_own["gives_way"][rows]]
        return self._other[rows], self._from_other["enter"][rows], self._from_other["leave"][rows]

    def points(self) -> Floats:
        """For each pair, where the two cross, merge or pass closest."""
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
