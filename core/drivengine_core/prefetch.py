"""Asks the processor to fetch a row that a loop will soon come to. It changes no result."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils, types

from drivengine_core.records import Table

_CACHE_LINE = 64  # bytes


def prefetch(table: Table, row: int, size: int) -> None:
    """The first `size` bytes of a row, which may lie beyond the table's end."""


@extending.overload(prefetch, jit_options={"_nrt": False})  # type: ignore[untyped-decorator]
def _compiled(table: Any, row: Any, size: Any) -> Any:  # noqa: ARG001 (Numba matches names)
    def fetch(table: Any, row: Any, size: Any) -> None:
        for offset in range(0, size, _CACHE_LINE):
            _fetch_line(np.intp(table.ctypes.data) + row * table.itemsize + offset)

    return fetch


@extending.intrinsic  # type: ignore[untyped-decorator]
def _fetch_line(_typing: Any, address: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, to_keep, is_data = word(0), word(3), word(1)
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        builder.call(function, [pointer, to_read, to_keep, is_data])

    return types.void(address), generate
