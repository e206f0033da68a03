"""Notes what is done to a simulation and how it looks, and hands that out in blocks."""

import zlib
from typing import Any

import numpy as np

from drivengine_core.records import Layout, Table
from drivengine_core.runtime.inputs import Input, Step
from drivengine_core.runtime.road_inputs import LoadNetwork
from drivengine_core.runtime.runtime import LONGEST_FRAME, Runtime
from drivengine_core.saving import log
from drivengine_core.saving.blocks import sealed
from drivengine_core.saving.capture import snapshot_of, state_hash
from drivengine_core.saving.restoring import Restore
from drivengine_core.saving.tables import series_of
from drivengine_core.traffic import exchange
from drivengine_core.traffic.state.fields import column
from drivengine_core.traffic.state.structs import CAR_STATE, SIGNAL_STATE

_PICTURE_EVERY = 0.049  # s
_LONGEST_BLOCK = 1.0  # s, so that any moment is quick to find
# Pictures are rounded to these binary fractions, which packs them far better.
_GRAIN = dict.fromkeys(("position", "speed", "steering", "throttle", "brake"), 1 << 10)
_GRAIN |= dict.fromkeys(("rotation", "yaw"), 1 << 14)
_DIGESTED = (
    *("id", "motion.x", "motion.y", "motion.yaw", "motion.speed"),
    *("controller.steering", "controller.throttle", "controller.brake"),
)


def digest_of(runtime: Runtime) -> int:
    """Of where the cars are and what their drivers do."""
    cars, digest = runtime.pool.cars, 0
    for name in _DIGESTED:
        digest = zlib.crc32(column(cars, name).copy().data, digest)
    return digest


class Recorder:
    def __init__(self, runtime: Runtime, seed: int, roads: log.Roads) -> None:
        self._runtime, self._seed = runtime, seed
        self._time = self._pictured_at = 0.0
        self._blocks: list[bytes] = []
        self._number = 0
        self._begin_block()
        self.note_roads(roads)
        self.note(Restore(snapshot_of(runtime)))
        self._take_picture()

    def note(self, change: Input[Any]) -> None:
        """After it has been applied."""
        if isinstance(change, LoadNetwork):  # the network is baked again from what it came from
            return
        self._inputs.append(log.entry_of(change, self._tables))
        if isinstance(change, Step):
            self._time += min(change.dt, LONGEST_FRAME)
            self._digests.append(digest_of(self._runtime))
            if self._time >= self._pictured_at + _PICTURE_EVERY:
                self._take_picture()
            if self._time >= self._began + _LONGEST_BLOCK:
                self._end_block()

    def note_roads(self, roads: log.Roads) -> None:
        self._inputs.append((log.NEW_ROADS, {"roads": len(self._roads)}))
        self._roads.append((self._time, roads))

    def take(self, is_last: bool = False) -> bytes:
        if is_last and self._time > self._pictured_at:
            self._take_picture()
        if self._inputs or is_last:
            self._end_block(state_hash(self._runtime) if is_last else None)
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)

    def _begin_block(self) -> None:
        self._began = self._time
        self._inputs: list[log.Entry] = []
        self._tables: dict[str, list[Table]] = {}
        self._digests: list[int] = []
        self._roads: list[tuple[float, log.Roads]] = []
        self._pictures: dict[float, tuple[Table, Table, Table, Table]] = {}

    def _end_block(self, last_hash: str | None = None) -> None:
        shown = [series_of(list(it)) for it in zip(*self._pictures.values(), strict=True)]
        tables = {name: series_of(it) for name, it in self._tables.items()}
        roads, times = [it for _, it in self._roads], [it for it, _ in self._roads]
        content = log.Content(self._inputs, tables, self._digests, roads, *shown)
        label = log.Label(
            self._seed, self._number, list(self._pictures), times, len(self._digests), last_hash
        )
        self._blocks.append(sealed("recording", content, label))
        self._number += 1
        self._begin_block()

    def _take_picture(self) -> None:
        runtime, pool = self._runtime, self._runtime.pool
        cars = np.zeros(len(pool.specs), CAR_STATE)
        exchange.write_cars(pool.world, 0, int(pool.globals.slots_used), cars)
        signals = np.zeros(len(runtime.roads.signalled), SIGNAL_STATE)
        exchange.write_signals(pool.world, runtime.roads.signalled, signals)
        runtime.lamps.present(signals)
        shown = _shown(cars, log.SHOWN_CAR), _shown(signals, log.SHOWN_SIGNAL)
        self._pictures[self._time] = *shown, runtime.interest.viewers, exchange.types_of(pool.cars)
        self._pictured_at = self._time


def _shown(table: Table, dtype: Layout) -> Table:
    shown = np.zeros(len(table), dtype)
    for name in dtype.names or ():
        grain = _GRAIN.get(name)
        shown[name] = np.rint(table[name] * grain) / grain if grain else table[name]
    return shown
