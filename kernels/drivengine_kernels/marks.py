"""What marks a function for compiling, and the few functions that only mean something compiled."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from drivengine_kernels import calling, libraries

_Function = TypeVar("_Function", bound=Callable[..., Any])

HELPERS: set[Callable[..., Any]] = set()
KERNELS: list["Kernel"] = []


class Kernel:
    def __init__(self, function: Callable[..., Any], parameters: tuple[Any, ...]) -> None:
        self.function, self.examples = function, tuple(map(_example_of, parameters))
        self.package = function.__module__.partition(".")[0]
        self.symbol = f"{function.__module__}.{function.__name__}".replace(".", "_")
        self.returns = function.__annotations__["return"]
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self._bound(*arguments)

    @cached_property
    def _bound(self) -> Callable[..., Any]:
        if libraries.MODE == libraries.Mode.PYTHON:
            return calling.uncompiled(self.function)
        ffi, library = libraries.load(self.package)
        return calling.compiled(ffi, library, self.symbol, self.examples, self.returns)


def _example_of(parameter: Any) -> Any:
    if isinstance(parameter, np.dtype):
        return np.zeros(0, parameter)
    return parameter() if isinstance(parameter, type) else parameter


def kernel(*parameters: Any) -> Callable[[_Function], _Function]:
    """Each parameter is given as `int`, `float`, `bool`, a record layout (for a table of it) or an
    example value. The result is as annotated: a number, an enum, a tuple of those, or None."""

    def mark(function: _Function) -> _Function:
        KERNELS.append(Kernel(helper(function), parameters))
        return cast(_Function, KERNELS[-1])

    return mark


def helper(function: _Function) -> _Function:
    HELPERS.add(function)
    return function


@helper
def wide(value: int) -> int:
    """With 64 bits, as the members of a tuple must agree. In a kernel, `int` keeps the width."""
    return int(value)


def prefetch(table: NDArray[Any], row: int, size: int) -> None:
    """Asks the processor for the first `size` bytes of a row, which may lie beyond the table."""
