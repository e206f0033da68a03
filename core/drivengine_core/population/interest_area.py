"""The viewers, and the part of the roads that lies round them."""

import math

import numpy as np

from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.ranges import DEFAULT_RANGES, FARTHEST
from drivengine_core.population.stretches import RING, STRETCH, measure_rings, stretches_of
from drivengine_core.records import Floats, Table
from drivengine_core.traffic.state.structs import VIEWER

_BEYOND_VIEW = 1.15  # times the view distance, so that cars can come from straight ahead


class InterestArea:
    def __init__(self, pool: VehiclePool) -> None:
        self._pool = pool
        self.viewers = np.zeros(0, VIEWER)
        self.ranges = DEFAULT_RANGES
        self.far = self.ranges.outer  # m, as widened
        self.in_play = np.zeros(0, STRETCH)  # the stretches within `far`
        self.surveyed_from = self.viewers  # those of `in_play`
        self._stretches: Table | None = None

    @property
    def has_viewers(self) -> bool:
        return len(self.viewers) > 0

    @property
    def stretches(self) -> Table:
        if self._stretches is None:
            self._stretches = stretches_of(self._pool.world.graph)
        return self._stretches

    def forget_roads(self) -> None:
        self._stretches, self.in_play = None, np.zeros(0, STRETCH)
        self.surveyed_from = np.zeros(0, VIEWER)

    def survey(self, needed: float) -> float:
        """Widen `far` until it holds `needed` m of lane or all there is. Returns what it holds."""
        stretches = self.stretches
        if not self.has_viewers:
            return float(stretches["length"].sum())
        distances, rings = self._measure(self.viewers)
        within = np.cumsum(rings)
        holding = RING * (1 + int(np.searchsorted(within, min(needed, within[-1]))))
        beyond_view = _BEYOND_VIEW * float(self.viewers["view_distance"].max())
        self.far = min(max(self.ranges.outer, beyond_view, holding), FARTHEST)
        self.in_play = stretches.take(np.flatnonzero(distances < self.far))
        self.surveyed_from = self.viewers
        return float(self.in_play["length"].sum())

    def recall_survey(self, viewers: Table, far: float) -> None:
        self.surveyed_from, self.far = viewers, far
        if len(viewers):
            self.in_play = self.stretches.take(np.flatnonzero(self._measure(viewers)[0] < far))

    def _measure(self, viewers: Table) -> tuple[Floats, Floats]:
        distances, rings = np.empty(len(self.stretches)), np.zeros(math.ceil(FARTHEST / RING))
        measure_rings(self.stretches, viewers, distances, rings)
        return distances, rings
