"""How Python's values reach a kernel, and come back.

In C a bundle is an address, an array its data and its shape, and a tuple its items. The last
parameter points to eight bytes for each number of the result. The status is 0 unless it raised.
"""

import struct
from collections.abc import Callable, Iterator
from typing import Any, get_args

import numpy as np

from drivengine_kernels.bundles import Bundle

_Taker = Callable[[Any], tuple[Any, ...]]


def c_types(example: Any) -> list[str]:
    if isinstance(example, tuple):
        return [word for item in example for word in c_types(item)]
    if isinstance(example, np.ndarray):
        return ["void *", *["int64_t"] * example.ndim]
    return ["double" if isinstance(example, float) else "int64_t"]


def numbers_in(returns: Any) -> Iterator[type]:
    """The type of each number of an annotated result."""
    if items := get_args(returns):
        yield from (number for item in items for number in numbers_in(item))
    elif returns is not None:
        yield returns


def compiled(
    ffi: Any, library: Any, symbol: str, examples: tuple[Any, ...], returns: Any
) -> Callable[..., Any]:
    """Machine code checks nothing, so this checks each array's type and layout."""
    code, takers = getattr(library, symbol), [_taker(ffi, it, symbol) for it in examples]
    result = struct.Struct("".join("d" if it is float else "q" for it in numbers_in(returns)))
    give, lend = _giver(returns), ffi.from_buffer

    def call(*arguments: Any) -> Any:
        words: list[Any] = []
        for take, argument in zip(takers, arguments, strict=True):
            words += take(argument)
        numbers = bytearray(result.size)  # its own, as other threads may be in the same kernel
        if code(*words, lend(numbers)):
            raise IndexError(f"{symbol} went out of bounds")
        return give(iter(result.unpack(numbers)))

    return call


def _taker(ffi: Any, example: Any, symbol: str) -> _Taker:
    if isinstance(example, tuple):
        takers = [_taker(ffi, item, symbol) for item in example]
        return lambda items: tuple(
            word for take, item in zip(takers, items, strict=True) for word in take(item)
        )
    if isinstance(example, np.ndarray):
        return _array_taker(ffi, example, symbol)
    if isinstance(example, Bundle):
        return _bundle_taker(example, symbol)
    return lambda number: (number,)


def _array_taker(ffi: Any, example: Any, symbol: str) -> _Taker:
    dtype, axes, is_written = example.dtype, example.ndim, example.flags.writeable
    lend, raw = ffi.from_buffer, ffi.typeof("char[]")

    def take(array: Any) -> tuple[Any, ...]:
        if (array.dtype is not dtype and array.dtype != dtype) or array.ndim != axes:
            raise TypeError(f"{symbol} takes {axes} axes of {dtype}, not {array!r}")
        return lend(raw, array, is_written), *array.shape  # which refuses one that has gaps

    return take


def _bundle_taker(example: Bundle, symbol: str) -> _Taker:
    kind, _ = type(example), example.address  # the first to have one sets the usual types

    def take(bundle: Any) -> tuple[Any, ...]:
        if type(bundle) is not kind:
            raise TypeError(f"{symbol} takes a {kind.__name__}, not a {type(bundle).__name__}")
        return (bundle.address,)

    return take


def _giver(returns: Any) -> Callable[[Iterator[Any]], Any]:
    if givers := [*map(_giver, get_args(returns))]:
        return lambda numbers: tuple([give(numbers) for give in givers])
    return (lambda _: None) if returns is None else (lambda numbers: returns(next(numbers)))


def uncompiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like machine code, it lets integers wrap and floats overflow, and returns plain numbers."""

    def call(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return _plain(function(*arguments))

    return call


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value
