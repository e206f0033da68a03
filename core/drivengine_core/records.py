"""Record layouts: the tables that kernels index and the structs that hosts read and write."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[Any]  # a one-dimensional array of records
Row: TypeAlias = Any  # one record of a table, by reference; its layout lists its attributes
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool]
Layout: TypeAlias = np.dtype[Any]

NONE = -1  # in a column of slots or ids; it never crosses the bridge
CACHE_LINE = 64  # bytes
NO_FLAGS: Flags = np.zeros(0, np.bool)


def layout(**fields: Any) -> Layout:
    """A C-aligned record type, whose rows have attributes in compiled and in plain code alike."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def joined(tables: Sequence[Table], dtype: Layout) -> Table:
    """Concatenate as bytes: numpy compares record types field by field for every input."""
    return np.frombuffer(bytearray().join(table.tobytes() for table in tables), dtype)


def resized(table: Table, rows: int) -> Table:
    """The table itself if it has that many rows. Else a copy that starts on a cache line, in which
    new rows are zeros."""
    if len(table) == rows:
        return table
    room = np.zeros(rows * table.itemsize + CACHE_LINE, np.uint8)
    copy = np.ndarray(rows, table.dtype, room.data, -room.ctypes.data % CACHE_LINE)
    kept = range(min(rows, len(table)))
    bytes_of(copy, kept)[:] = bytes_of(table, kept)
    return copy


def bytes_of(table: Table, rows: range) -> Table:
    """numpy copies records field by field, which takes far longer."""
    return table[rows.start : rows.stop].view(np.uint8)
