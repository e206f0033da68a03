"""Notes what is done to a simulation and how it looks, and hands that out in blocks."""

import math
import zlib
from typing import Any

import numpy as np

from drivengine_core.people.exchange import walk_signals, write_people
from drivengine_core.records import Table
from drivengine_core.runtime.inputs import Input, Step
from drivengine_core.runtime.road_inputs import LoadNetwork
from drivengine_core.runtime.runtime import LONGEST_FRAME, Runtime
from drivengine_core.saving import log
from drivengine_core.saving.blocks import Draft
from drivengine_core.saving.capture import snapshot_of, state_hash
from drivengine_core.saving.restoring import Restore
from drivengine_core.saving.tracks import Tracker
from drivengine_core.traffic import exchange
from drivengine_core.traffic.state.fields import column
from drivengine_core.traffic.state.structs import CAR_STATE, PERSON_STATE, SIGNAL_STATE

_PICTURE_EVERY = 0.049  # s
_LONGEST_BLOCK = 0.99  # s, so that any moment is quick to find
_ROWS_A_STEP = 1000  # the steps between two pictures share the work of packing one
_DIGESTED = (
    *("id", "motion.x", "motion.y", "motion.yaw", "motion.speed"),
    *("controller.steering", "controller.throttle", "controller.brake"),
)


def digest_of(runtime: Runtime) -> int:
    """Of where the cars and the people are, and what the drivers do."""
    cars, digest = runtime.pool.cars, 0
    for name in _DIGESTED:
        digest = zlib.crc32(column(cars, name).copy().data, digest)
    for name in ("id", "x", "y"):
        digest = zlib.crc32(runtime.people.slots[name].copy().data, digest)
    return digest


class Recorder:
    def __init__(self, runtime: Runtime, seed: int, roads: log.Roads) -> None:
        self._runtime, self._seed = runtime, seed
        self._time = self._pictured_at = 0.0
        self._blocks: list[bytes] = []
        self._number = 0
        self._unpacked: list[tuple[Tracker, Table]] = []  # of the last picture
        self._begin_block()
        self._take_picture()
        self.note_roads(roads)
        self.note(Restore(snapshot_of(runtime)))

    def note(self, change: Input[Any]) -> None:
        """After it has been applied."""
        if isinstance(change, LoadNetwork):  # the network is baked again from what it came from
            return
        self._inputs.append(log.entry_of(change, self._keep_table))
        if isinstance(change, Step):
            self._time += min(change.dt, LONGEST_FRAME)
            self._digests.append(digest_of(self._runtime))
            if self._time < self._pictured_at + _PICTURE_EVERY:
                self._pack(_ROWS_A_STEP)
                return
            if self._time >= self._began + _LONGEST_BLOCK:
                self._end_block()
            self._take_picture()
        elif isinstance(change, Restore):  # it is large, and no later step is to pay for that
            self._end_block()

    def note_roads(self, roads: log.Roads) -> None:
        self._inputs.append((log.NEW_ROADS, {"roads": len(self._roads)}))
        self._roads.append((self._time, roads))
        self._end_block()

    def take(self, is_last: bool = False) -> bytes:
        if is_last and self._time > self._pictured_at:
            self._take_picture()
        if self._inputs or self._pictures or is_last:
            self._end_block(state_hash(self._runtime) if is_last else None)
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)

    def _begin_block(self) -> None:
        self._began, self._draft = self._time, Draft("recording")
        self._inputs: list[log.Entry] = []
        self._tables: dict[str, Tracker] = {}
        self._digests: list[int] = []
        self._roads: list[tuple[float, log.Roads]] = []
        self._pictures: list[float] = []
        self._shown = [Tracker(*it, self._draft.add) for it in log.PICTURE_TABLES]

    def _end_block(self, last_hash: str | None = None) -> None:
        self._pack()
        tables = {name: it.track for name, it in self._tables.items()}
        roads, times = [it for _, it in self._roads], [it for it, _ in self._roads]
        shown = (it.track for it in self._shown)
        content = log.Content(self._inputs, tables, self._digests, roads, *shown)
        steps, size = len(self._digests), self._draft.size
        label = log.Label(self._seed, self._number, self._pictures, times, steps, last_hash, size)
        self._blocks.append(self._draft.sealed(content, label))
        self._number += 1
        self._begin_block()

    def _keep_table(self, name: str, table: Table) -> int:
        if name not in self._tables:
            grains = log.TRANSFORM_GRAINS if name == "transforms" else {}
            self._tables[name] = Tracker(table.dtype, grains, self._draft.add)
        return self._tables[name].add(table)

    def _pack(self, rows: float = math.inf) -> None:
        """A picture's tables, until that many rows are done."""
        while self._unpacked and rows > 0:
            tracker, table = self._unpacked.pop(0)
            tracker.add(table)
            rows -= len(table)

    def _take_picture(self) -> None:
        runtime, pool = self._runtime, self._runtime.pool
        cars = np.empty(len(pool.specs), CAR_STATE)
        exchange.write_cars(pool.world, 0, int(pool.globals.slots_used), cars)
        signals = np.zeros(len(runtime.roads.signalled), SIGNAL_STATE)
        exchange.write_signals(pool.world, runtime.roads.signalled, signals)
        runtime.lamps.present(signals)
        tables = cars, signals, runtime.interest.viewers, exchange.details_of(pool.world)
        people = np.empty(runtime.people.count, PERSON_STATE)
        write_people(pool.world, people)
        trailers = exchange.trailers_among(pool.world, 0, pool.slots_used)
        self._pack()
        self._unpacked = [
            *zip(self._shown, (*tables, people, walk_signals(pool.world), trailers), strict=True)
        ]
        self._pictures.append(self._time)
        self._pictured_at = self._time
