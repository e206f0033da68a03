"""Tables as named, typed columns, so that a later release can read them whatever its records."""

import math
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from drivengine_core.records import Layout, Table, layout

ValueType = Literal["|b1", "|u1", "|i1", "<i4", "<i8", "<u8", "<f4", "<f8"]
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class Column(Struct, frozen=True):
    type: ValueType
    shape: Annotated[tuple[Count, ...], Meta(max_length=2)]  # of one row's value
    data: bytes  # the first byte of every row's value, then the second, and so on: it packs well


class Columns(Struct, frozen=True):
    rows: Count
    columns: dict[str, Column]

    def __post_init__(self) -> None:
        for name, it in self.columns.items():
            if len(it.data) != self.rows * math.prod(it.shape) * np.dtype(it.type).itemsize:
                raise ValueError(f"the column {name!r} does not have {self.rows} rows")
        if self.rows and not any(it.data for it in self.columns.values()):
            raise ValueError("a table has rows, but no columns")

    def arrays(self) -> dict[str, Table]:
        found = {}
        for name, it in self.columns.items():
            planes = np.frombuffer(it.data, np.uint8).reshape(-1, self.rows or 1)
            found[name] = planes.T.flatten().view(it.type).reshape(self.rows, *it.shape)
        return found

    def table(self, dtype: Layout) -> Table:
        return filled(np.zeros(self.rows, dtype), self.arrays())


class Series(Struct, frozen=True):
    """Tables of a recording of version 1. One as long as the last is stored as their XOR."""

    lengths: list[Count]
    all: Columns

    def __post_init__(self) -> None:
        if sum(self.lengths) != self.all.rows:
            raise ValueError("the tables of a series do not add up to it")

    def tables(self, dtype: Layout, _packed: memoryview) -> list[Table]:
        stored = layout(**{name: (it.type, it.shape) for name, it in self.all.columns.items()})
        whole, bounds = self.all.table(stored), list(pairwise(np.cumsum([0, *self.lengths])))
        for before, table in pairwise(whole[start:end].view(np.uint8) for start, end in bounds):
            if len(before) == len(table):
                table ^= before
        whole = filled(np.zeros(len(whole), dtype), arrays_of(whole))
        return [whole[start:end] for start, end in bounds]


def arrays_of(table: Table, prefix: str = "") -> dict[str, Table]:
    """Views of its columns. That of a nested record has a name such as `motion.speed`."""
    arrays: dict[str, Table] = {}
    for name in table.dtype.names or ():
        view, path = table[name], prefix + name
        arrays |= arrays_of(view, path + ".") if view.dtype.names else {path: view}
    return arrays


def filled(table: Table, arrays: dict[str, Table]) -> Table:
    """Columns that are not given stay. Raises `ValueError` for one that does not fit."""
    views = arrays_of(table)
    for name, values in arrays.items():
        if name not in views or values.shape != views[name].shape:
            raise ValueError(f"there is no place for the column {name!r}")
        views[name][...] = values
    return table


def columns_of(arrays: dict[str, Table]) -> Columns:
    rows, columns = len(next(iter(arrays.values()))), {}
    for name, values in arrays.items():
        planes = np.ascontiguousarray(values).reshape(rows or 1, -1).view(np.uint8).T
        columns[name] = Column(values.dtype.str, values.shape[1:], planes.tobytes())  # type: ignore[arg-type]
    return Columns(rows, columns)


def stored(table: Table) -> Columns:
    return columns_of(arrays_of(table))
