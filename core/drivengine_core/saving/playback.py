"""Reads a recording: its pictures at any moment, and its inputs in order."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from drivengine_core.errors import DrivEngineError, SaveError
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.records import Table
from drivengine_core.runtime.inputs import Input, Step
from drivengine_core.runtime.road_inputs import LoadNetwork
from drivengine_core.runtime.runtime import LONGEST_FRAME, Runtime
from drivengine_core.saving import log
from drivengine_core.saving.blocks import block_at, malformed
from drivengine_core.saving.capture import state_hash
from drivengine_core.saving.recorder import digest_of
from drivengine_core.saving.tables import Series
from drivengine_core.saving.tracks import Track
from drivengine_core.traffic.state.structs import CAR_DETAIL

_JUMP = 15.0  # m between two pictures, from which a car or a viewer was moved rather than drove

_Baker = Callable[[log.Roads], BakedNetwork | BakedManifest]


class Difference(Struct, frozen=True):
    """The first step that did not go as it was recorded."""

    step: int  # from 1
    time: float
    reason: str


class Verdict(Struct, frozen=True):
    """What came of running a recording again."""

    steps: int  # that went as they were recorded
    difference: Difference | None
    state_hash: str  # where the run ended


class Picture(NamedTuple):
    cars: Table
    signals: Table
    viewers: Table
    car_details: Table
    people: Table
    walk_signals: Table
    trailers: Table


class Playback:
    """It reads up to the first block that is damaged or cut short."""

    def __init__(self, data: memoryview) -> None:
        self._blocks = [block_at("recording", data, 0)]
        self._labels = [self._blocks[0].read_label(log.Label)]
        first = self._labels[0]
        if first.number != 0 or not (first.pictures and first.roads):
            raise SaveError("the recording is damaged: its beginning is missing")
        while self.state_hash is None and self._read_on(data):
            pass
        numbered = list(enumerate(self._labels))
        self._pictures = [(t, at, n) for at, it in numbered for n, t in enumerate(it.pictures)]
        self._roads = [(t, at, n) for at, it in numbered for n, t in enumerate(it.roads)]
        self.seed, self.duration = first.seed, self._pictures[-1][0]
        self.steps = sum(it.steps for it in self._labels)
        self._pictures_in = lru_cache(maxsize=4)(self._read_pictures)

    @property
    def state_hash(self) -> str | None:
        return self._labels[-1].state_hash

    @property
    def road_changes(self) -> list[float]:
        return [time for time, _, _ in self._roads]

    def roads_at(self, time: float) -> log.Roads:
        _, block, number = self._roads[max(bisect_right(self.road_changes, time) - 1, 0)]
        roads = self._content_of(block)[1].roads
        if number >= len(roads):
            raise malformed("recording", "a block lacks its roads")
        return roads[number]

    def picture_at(self, time: float) -> Picture:
        """Between two that were taken, cars and viewers are on their way from one to the other."""
        index = max(bisect_right(self._pictures, time, key=lambda it: it[0]) - 1, 0)
        (began, *this), (ends, *following) = (self._pictures[index : index + 2] * 2)[:2]
        before, after = (self._pictures_in(block)[number] for block, number in (this, following))
        share = min(max((time - began) / (ends - began), 0.0), 1.0) if ends > began else 0.0
        cars, viewers = _cars_between(before.cars, after.cars, share), before.viewers.copy()
        if len(viewers) == len(after.viewers):
            _blend(viewers, np.arange(len(viewers)), after.viewers, share, "direction")
        trailers = _cars_between(before.trailers, after.trailers, share)
        people = _people_between(before.people, after.people, share)
        details, walk_signals = before.car_details.copy(), before.walk_signals.copy()
        signals = before.signals.copy()
        return Picture(cars, signals, viewers, details, people, walk_signals, trailers)

    def verify(self, bake: _Baker, on_progress: Callable[[float], None]) -> Verdict:
        runtime, steps, time = Runtime(self.seed), 0, 0.0
        for change, digest in self._inputs(bake, on_progress):
            reason = ""
            try:
                change.apply(runtime)
            except DrivEngineError as error:
                reason = f"{type(change).__name__} is refused: {error}"
            if isinstance(change, Step) and not reason:
                time += min(change.dt, LONGEST_FRAME)
                if digest_of(runtime) != digest:
                    reason = "a car has another place, speed or controls, or a person another place"
            if reason:
                return Verdict(steps, Difference(steps + 1, time, reason), state_hash(runtime))
            steps += isinstance(change, Step)
        return Verdict(steps, None, state_hash(runtime))

    def _read_on(self, data: memoryview) -> bool:
        try:
            block = block_at("recording", data, self._blocks[-1].end)
            label = block.read_label(log.Label)
        except SaveError:
            return False
        if is_next := label.number == len(self._blocks):
            self._blocks.append(block)
            self._labels.append(label)
        return is_next

    def _content_of(self, number: int) -> tuple[memoryview, log.Content[Any]]:
        block, size = self._blocks[number], self._labels[number].packed_size
        if block.version == 1:
            return block.read_after(size, log.Content[Series])
        return block.read_after(size, log.Content[Track])

    def _read_pictures(self, block: int) -> list[Picture]:
        packed, content = self._content_of(block)
        count = len(self._labels[block].pictures)
        tracks = (getattr(content, name) for name in Picture._fields)
        try:
            tables: list[list[Table]] = [
                it.tables(dtype, packed) if it else [np.zeros(0, dtype)] * count
                for it, (dtype, _) in zip(tracks, log.PICTURE_TABLES, strict=True)
            ]
        except (ValueError, IndexError) as error:
            raise malformed("recording", error) from None
        if not content.car_details:
            tables[Picture._fields.index("car_details")] = [*map(_no_details, tables[0])]
        if not content.cars or any(len(it) != count for it in tables):
            raise malformed("recording", "a block lacks its pictures")
        return [*map(Picture, *tables)]

    def _inputs(
        self, bake: _Baker, on_progress: Callable[[float], None]
    ) -> Iterator[tuple[Input[Any], int | None]]:
        """Each with the digest that followed it, if it is a step."""
        for number in range(len(self._blocks)):
            on_progress(number / len(self._blocks))
            packed, content = self._content_of(number)
            try:
                tables = {
                    k: it.tables(log.TABLE_FIELDS[k], packed) for k, it in content.tables.items()
                }
                changes = [
                    LoadNetwork(bake(content.roads[it[1]["roads"]]))
                    if it[0] == log.NEW_ROADS
                    else log.input_of(it, tables)
                    for it in content.inputs
                ]
            except (ValueError, LookupError, TypeError) as error:
                raise SaveError(f"this release cannot run the recording again: {error}") from None
            digests = iter(content.digests)
            for change in changes:
                yield change, next(digests, None) if isinstance(change, Step) else None
        on_progress(1.0)


def _blend(table: Table, rows: Table, later: Table, share: float, *names: str) -> None:
    is_smooth = np.linalg.norm(later["position"] - table["position"][rows], axis=1) < _JUMP
    rows = rows[is_smooth]
    for name in ("position", *names):
        first, second = table[name][rows], later[name][is_smooth]
        if name == "rotation":  # a quaternion and its negative are one rotation
            second = second * np.sign((first * second).sum(axis=1, keepdims=True))
        elif name == "yaw":
            second = np.unwrap([first, second], axis=0)[1]
        table[name][rows] = first + share * (second - first)


def _cars_between(before: Table, after: Table, share: float) -> Table:
    cars = before.copy()
    _, ours, theirs = np.intersect1d(cars["car"], after["car"], return_indices=True)
    _blend(cars, ours, after.take(theirs), share, "rotation", "speed", "steering")
    cars["rotation"] /= np.linalg.norm(cars["rotation"], axis=1, keepdims=True)
    x, y, z, w = cars["rotation"].T
    forward = np.c_[1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)]
    cars["yaw"] = np.arctan2(forward[:, 1], forward[:, 0])
    cars["velocity"] = forward * cars["speed"][:, None]
    return cars


def _people_between(before: Table, after: Table, share: float) -> Table:
    people = before.copy()
    _, ours, theirs = np.intersect1d(people["person"], after["person"], return_indices=True)
    _blend(people, ours, after.take(theirs), share, "speed", "distance", "yaw")
    people["velocity"][:, 0] = people["speed"] * np.cos(people["yaw"])
    people["velocity"][:, 1] = people["speed"] * np.sin(people["yaw"])
    return people


def _no_details(cars: Table) -> Table:
    rows = np.zeros(len(cars), CAR_DETAIL)
    rows["car"] = cars["car"]
    return rows
