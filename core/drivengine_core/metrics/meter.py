"""Measures a runtime that it is shown after each step, and of which it keeps no part."""

import math

import numpy as np

from drivengine_core.lanes.graph import slots_by_id
from drivengine_core.metrics import sampling
from drivengine_core.metrics.encounters import Lookout
from drivengine_core.metrics.figures import JUNCTION_METRICS, LANE_METRICS, Metrics
from drivengine_core.metrics.ledger import HOUR, Ledger, next_junctions
from drivengine_core.records import NONE, Table, resized
from drivengine_core.runtime.runtime import LONGEST_FRAME, Runtime
from drivengine_core.traffic.state.structs import Cause, EventKind

_SAMPLE_EVERY = 0.1  # s
_APART_SECONDS = 2.0  # s, after which the same two can have another near miss or collision
_ROUNDING = 1e-6  # s
_TROUBLES = Cause.OVERTURNED, Cause.FALLEN, Cause.OFF_ITS_LANE, Cause.WEDGED


def _counters(runtime: Runtime) -> tuple[int, ...]:
    """Contacts, red lights run, and the recoveries of each trouble."""
    pool, causes = runtime.pool, runtime.pool.cause_counts
    recoveries = (
        causes.get((EventKind.CAR_RECOVERED, it), 0) + causes.get((EventKind.CAR_REMOVED, it), 0)
        for it in _TROUBLES
    )
    return runtime.contacts, pool.event_counts[EventKind.RED_LIGHT_RUN], *recoveries


class Meter:
    """One measurement. It is off until it is started."""

    def __init__(self) -> None:
        self.is_on = False
        self._lanes, self._junctions, self._lookout = Ledger(), Ledger(), Lookout()
        self._totals = np.zeros(1, sampling.TOTALS)
        self._seconds = self._lane_metre_seconds = 0.0
        self._counts = [0] * (2 + len(_TROUBLES))
        self._near_misses = self._overlaps = 0
        # How things stood when it last looked.
        self._time = self._unsampled = self._lane_metres = 0.0
        self._counters: tuple[int, ...] = ()
        self._revision: int | None = None
        self._lane_ids = np.zeros(0, np.int64)  # by slot
        self._accounts, self._tracks = np.zeros(0, sampling.ACCOUNT), np.zeros(0, sampling.TRACK)
        self._met_at: dict[tuple[int, int, bool], float] = {}  # by pair, and whether it touched

    def start(self, runtime: Runtime) -> None:
        self.is_on = True
        self.resync(runtime)

    def stop(self, runtime: Runtime) -> None:
        self._count(runtime)
        self.is_on = False

    def resync(self, runtime: Runtime) -> None:
        """Call it after a restore. The sums stay, and the jump adds nothing to them."""
        if self.is_on:
            self._time, self._unsampled = float(runtime.pool.globals.time), 0.0
            self._counters, self._revision = _counters(runtime), None
            self._tracks["car"], self._met_at = 0, {}

    def observe(self, runtime: Runtime) -> None:
        """After each step, while it is on."""
        now = float(runtime.pool.globals.time)
        if not 0 <= now - self._time <= LONGEST_FRAME + _ROUNDING:
            self.resync(runtime)
        self._time, self._unsampled = now, self._unsampled + now - self._time
        self._count(runtime)
        if self._unsampled >= _SAMPLE_EVERY - _ROUNDING:
            self._sample(runtime, self._unsampled)
            self._unsampled = 0.0

    def metrics(self, runtime: Runtime) -> Metrics:
        self._count(runtime)
        total = self._totals[0]
        sums = total["sums"]
        contacts, red_lights, overturned, fallen, off_its_lane, wedged = self._counts
        return Metrics(
            seconds=self._seconds,
            car_seconds=float(sums["car_seconds"]),
            distance=float(sums["distance"]),
            density=_ratio(1000 * total["populated_seconds"], self._lane_metre_seconds),
            flow=_ratio(HOUR * total["populated_distance"], self._lane_metre_seconds),
            mean_speed=_ratio(sums["distance"], sums["car_seconds"]),
            delay=float(sums["delay"]),
            mean_queue=_ratio(sums["queue_seconds"], self._seconds),
            mean_lane_error=_ratio(total["error_seconds"], total["moving_seconds"]),
            largest_lane_error=float(total["largest_error"]),
            near_misses=self._near_misses,
            collisions=contacts + self._overlaps,
            red_light_violations=red_lights,
            recoveries_overturned=overturned,
            recoveries_fallen=fallen,
            recoveries_off_its_lane=off_its_lane,
            recoveries_wedged=wedged,
        )

    def lane_metrics(self) -> Table:
        return self._lanes.table(LANE_METRICS, "lane", self._seconds)

    def junction_metrics(self) -> Table:
        table = self._junctions.table(JUNCTION_METRICS, "junction", self._seconds)
        table["cars_through"] = self._junctions.sums["passes"]
        return table

    def _count(self, runtime: Runtime) -> None:
        if self.is_on and (counters := _counters(runtime)) != self._counters:
            for index, (now, before) in enumerate(zip(counters, self._counters, strict=True)):
                self._counts[index] += max(now - before, 0)
            self._counters = counters

    def _sample(self, runtime: Runtime, dt: float) -> None:
        world = runtime.pool.world
        if len(self._tracks) < len(world.cars):
            self._tracks = resized(self._tracks, len(world.cars))
        if runtime.roads.revision != self._revision or len(world.graph.lanes) != len(
            self._accounts
        ):
            self._open_accounts(runtime)
        lanes, junctions = self._lanes.sums, self._junctions.sums
        around, far, metres = runtime.interest, math.inf, self._lane_metres
        if around.has_viewers:
            far, metres = around.far, float(around.in_play["length"].sum())
        sampling.sample(
            world, dt, far, self._tracks, self._accounts, lanes, junctions, self._totals
        )
        self._seconds += dt
        self._lane_metre_seconds += metres * dt
        if len(encounters := self._lookout.encounters(world)):
            self._note(encounters)

    def _open_accounts(self, runtime: Runtime) -> None:
        graph = runtime.pool.world.graph
        lanes, loaded = graph.lanes, slots_by_id(graph)
        ids = np.full(len(lanes), NONE)
        ids[loaded] = lanes["id"][loaded]
        self._accounts = np.zeros(len(lanes), sampling.ACCOUNT)
        self._accounts["lane"] = self._lanes.load(ids, self._seconds)
        self._accounts["junction"] = self._junctions.load(next_junctions(graph), self._seconds)
        shared = min(len(ids), len(self._lane_ids))
        routes, kept = self._tracks["route"], ids[:shared] == self._lane_ids[:shared]
        routes[~np.isin(routes, np.flatnonzero(kept))] = NONE
        is_open = (lanes["viable"] != 0) & ~lanes["is_connector"]
        self._lane_metres = float(lanes["length"][loaded[is_open[loaded]]].sum())
        self._revision, self._lane_ids = runtime.roads.revision, ids

    def _note(self, encounters: Table) -> None:
        now = self._seconds
        met_at = {pair: time for pair, time in self._met_at.items() if now - time < _APART_SECONDS}
        for car, other, lane, is_touching, are_solid in encounters.tolist():
            if (car, other, is_touching) not in met_at:
                if not is_touching:
                    self._note_near_miss(lane)
                elif not are_solid:  # else it is for the host to report
                    self._overlaps += 1
            met_at[car, other, is_touching] = met_at[car, other, False] = now
        self._met_at = met_at

    def _note_near_miss(self, lane: int) -> None:
        self._near_misses += 1
        if lane != NONE:
            row, junction = self._accounts[lane].tolist()
            self._lanes.sums["near_misses"][row] += 1
            if junction != NONE:
                self._junctions.sums["near_misses"][junction] += 1


def _ratio(total: float, over: float) -> float:
    return float(total / over) if over > 0 else 0.0
