"""Tables that follow one another in a recording, each stored as what the last ones fail to tell.

Every value becomes a whole number. A row is matched with that of the same id in the table
before, or else with the one at its place. What is stored is the value less that row's; and for a
rounded column, less its last change too. That leaves little but zeros and small numbers.
"""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

from drivengine_core.records import Layout, Table
from drivengine_core.saving.tables import Count, ValueType, filled
from drivengine_kernels import helper, kernel, wide

_Numbers = NDArray[np.int64]
_Bytes = NDArray[np.uint8]
_KEYS = "car", "lane", "person"
_MOST_NUMBERS = 61  # in a row, as one number has a bit for each
_LONGEST = 10  # bytes of a number


class Trait(Struct, frozen=True):
    """A column."""

    name: str
    type: ValueType
    shape: Annotated[tuple[Count, ...], Meta(max_length=2)]
    grain: Count  # a float is stored in so many parts of 1; or with 0, as its bits


class Track(Struct, frozen=True):
    traits: list[Trait]
    pieces: list[tuple[Count, Count, Count]]  # each table's rows, and its start and end in bytes

    def __post_init__(self) -> None:
        if any(before[2] > after[1] for before, after in pairwise(self.pieces)):
            raise ValueError("two tables share their bytes")

    def tables(self, dtype: Layout, packed: memoryview) -> list[Table]:
        """Raises `ValueError` or `IndexError`."""
        forecast, found = _Forecast(self.traits), []
        for rows, start, end in self.pieces:
            data = np.frombuffer(packed[start:end], np.uint8).copy()
            misses = np.zeros((min(rows, len(data)), 1 + forecast.width), np.int64)
            if len(misses) < rows or _unpack(data, misses) != len(data):
                raise ValueError("a table does not fill its bytes")
            sources = np.cumsum(misses[:, 0] + 1) - 1
            numbers = misses[:, 1:] + forecast.of(sources)
            forecast.learn(numbers, sources)
            found.append(filled(np.zeros(rows, dtype), _values(numbers, self.traits)))
        return found


class Tracker:
    """Packs each table as it comes. `store` keeps the bytes, and says where."""

    def __init__(
        self, dtype: Layout, grains: Mapping[str, int], store: Callable[[bytes], tuple[int, int]]
    ) -> None:
        """A column that has no grain is kept exactly, and one with a negative grain not at all."""
        names = [it for it in dtype.names or () if grains.get(it, 0) >= 0]
        kinds = [(it, dtype[it].base.str, dtype[it].shape, grains.get(it, 0)) for it in names]
        self.track, self._store = Track([Trait(*it) for it in kinds], []), store  # type: ignore[arg-type]
        self._forecast, self._is_keyed = _Forecast(self.track.traits), names[0] in _KEYS

    def add(self, table: Table) -> int:
        """Returns its index in the track."""
        numbers = _numbers(table, self.track.traits, self._forecast.width)
        sources = self._sources_of(numbers[:, 0])
        misses = np.empty((len(table), 1 + numbers.shape[1]), np.int64)
        misses[:, 0] = sources
        misses[1:, 0] -= sources[:-1] + 1
        np.subtract(numbers, self._forecast.of(sources), out=misses[:, 1:])
        self._forecast.learn(numbers, sources)
        data = np.empty(_LONGEST * (misses.size + len(table)), np.uint8)
        place = self._store(data[: _pack(misses, data)].tobytes())
        self.track.pieces.append((len(table), *place))
        return len(self.track.pieces) - 1

    def _sources_of(self, keys: _Numbers) -> _Numbers:
        """For each row, its match in the table before, or -1."""
        old, places = self._forecast.last[:-1, 0], np.arange(len(keys))
        if not (self._is_keyed and len(old)) or np.array_equal(keys, old):
            return np.where(places < len(old), places, -1)
        order = np.argsort(old)
        found = order[np.searchsorted(old[order], keys).clip(max=len(old) - 1)]
        return np.where(old[found] == keys, found, -1)


class _Forecast:
    def __init__(self, traits: list[Trait]) -> None:
        self.width = sum(math.prod(it.shape) for it in traits)
        if not 0 < self.width <= _MOST_NUMBERS:
            raise ValueError(f"a table cannot have {self.width} numbers in a row")
        counts = [math.prod(it.shape) for it in traits]
        self._is_smooth = np.repeat([it.grain > 0 for it in traits], counts)
        self.last = self._next = np.zeros((1, self.width), np.int64)  # each ends in a row of zeros

    def of(self, sources: _Numbers) -> _Numbers:
        return self._next.take(sources, axis=0)

    def learn(self, numbers: _Numbers, sources: _Numbers) -> None:
        last, following = np.zeros((2, len(numbers) + 1, self.width), np.int64)
        last[:-1] = following[:-1] = numbers
        if self._is_smooth.any():
            change = numbers - self.last.take(sources, axis=0)
            change[sources < 0] = 0
            following[:-1] += change * self._is_smooth
        self.last, self._next = last, following


def _numbers(table: Table, traits: list[Trait], width: int) -> _Numbers:
    numbers, start = np.empty((len(table), width), np.int64), 0
    for name, kind, shape, grain in map(astuple, traits):
        values, end = table[name].reshape(len(table), math.prod(shape)), start + math.prod(shape)
        if kind == "<f8":
            values = np.rint(values * grain) if grain else values.view(np.int64)
        numbers[:, start:end], start = values, end
    return numbers


def _values(numbers: _Numbers, traits: list[Trait]) -> dict[str, Table]:
    found, start = {}, 0
    for name, kind, shape, grain in map(astuple, traits):
        end = start + math.prod(shape)
        values: Table = numbers[:, start:end]
        if kind == "<f8":
            values = values / grain if grain else values.view(np.float64)
        found[name], start = values.reshape(len(numbers), *shape), end
    return found


@kernel(np.zeros((0, 0), np.int64), np.zeros(0, np.uint8))
def _pack(rows: _Numbers, out: _Bytes) -> int:
    """Each row is a number with a bit for each that is not 0, then those. Returns the size."""
    size = 0
    for row in range(rows.shape[0]):
        present = 0
        for column in range(rows.shape[1]):
            present |= int(rows[row, column] != 0) << column
        size = _put(out, size, present)
        for column in range(rows.shape[1] if present else 0):
            if rows[row, column] != 0:
                size = _put(out, size, rows[row, column])
    return size


@helper
def _put(out: _Bytes, at: int, number: int) -> int:
    """As signed LEB128: seven bits a byte, the lowest first, and the eighth if more follow."""
    while not -64 <= number < 64:
        out[at], at, number = number & 127 | 128, at + 1, number >> 7
    out[at] = number & 127
    return at + 1


@kernel(np.zeros(0, np.uint8), np.zeros((0, 0), np.int64))
def _unpack(data: _Bytes, rows: _Numbers) -> int:
    """Into zeros. Returns how many bytes that took, which is more than there are if they end."""
    at = 0
    for row in range(rows.shape[0]):
        present, at = _get(data, at)
        for column in range(rows.shape[1]):
            if present >> column & 1:
                rows[row, column], at = _get(data, at)
    return at


@helper
def _get(data: _Bytes, at: int) -> tuple[int, int]:
    end = at
    while end < min(len(data), at + _LONGEST) and data[end] > 127:
        end += 1
    if end >= min(len(data), at + _LONGEST):
        return 0, len(data) + 1
    number = (wide(data[end]) ^ 64) - 64
    for place in range(end - 1, at - 1, -1):
        number = number << 7 | wide(data[place]) & 127
    return number, end + 1
