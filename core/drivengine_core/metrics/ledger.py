"""Sums by public id, which outlast the slots that edits and streaming give out again."""

import numpy as np

from drivengine_core.lanes.graph import NO_SLOTS, Graph, Slots
from drivengine_core.metrics.sampling import SUMS
from drivengine_core.records import NONE, Floats, Layout, Table

HOUR = 3600.0  # s


class Ledger:
    def __init__(self) -> None:
        self.sums = np.zeros(0, SUMS)  # in order of id
        self._loaded, self._settled_at = NO_SLOTS, 0.0

    def load(self, ids: Slots, seconds: float) -> Slots:
        """From this much measured time on, these are there. Returns a row for each, or NONE."""
        self._settle(seconds)
        present = np.unique(ids[ids != NONE])
        if len(new := np.setdiff1d(present, self.sums["id"], assume_unique=True)):
            places = np.searchsorted(self.sums["id"], new)
            rows = np.zeros(len(new), SUMS)
            rows["id"] = new
            self.sums = np.insert(self.sums, places, rows)
        self._loaded = np.searchsorted(self.sums["id"], present)
        return np.where(ids == NONE, NONE, np.searchsorted(self.sums["id"], ids))

    def table(self, dtype: Layout, key: str, seconds: float) -> Table:
        self._settle(seconds)
        sums, table = self.sums, np.zeros(len(self.sums), dtype)
        table[key] = sums["id"]
        for name in ("car_seconds", "delay", "longest_queue", "near_misses"):
            table[name] = sums[name]
        table["flow"] = _ratio(HOUR * sums["passes"], sums["seconds"])
        table["mean_speed"] = _ratio(sums["distance"], sums["car_seconds"])
        table["mean_queue"] = _ratio(sums["queue_seconds"], sums["seconds"])
        return table

    def _settle(self, seconds: float) -> None:
        self.sums["seconds"][self._loaded] += seconds - self._settled_at
        self._settled_at = seconds


def _ratio(sums: Floats, over: Floats) -> Floats:
    ratio: Floats = np.divide(sums, over, out=np.zeros(len(sums)), where=over > 0)
    return ratio


def next_junctions(graph: Graph) -> Slots:
    """For each slot, the id of the junction that its lane is in or comes to next, or NONE."""
    lanes = graph.lanes
    onward = np.arange(len(lanes))
    is_road = (lanes["length"] > 0) & ~lanes["is_connector"]
    leads_on = is_road & (lanes["link_count"] > 0)
    onward[leads_on] = graph.links[lanes["first_link"][leads_on]]
    beside = lanes["change"].max(axis=1)
    ends = is_road & ~leads_on & ~lanes["is_exit"] & (beside != NONE)  # its cars move over
    onward[ends] = beside[ends]
    for _ in range(len(lanes).bit_length()):  # each round doubles how far it has looked
        onward = onward[onward]
    return np.where(lanes["is_connector"][onward], lanes["source"][onward], NONE)
