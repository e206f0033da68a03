"""Checks and converts what crosses the bridge, once."""

import operator
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Any, TypeVar

import msgspec
import numpy as np

from drivengine_core.errors import ArgumentError
from drivengine_core.records import Layout, Table
from drivengine_core.runtime.frame import MOST_THREADS
from drivengine_core.traffic.state import structs
from drivengine_units.conversion import Conversion
from drivengine_units.frames import Frame

_Value = TypeVar("_Value")

_DIMENSIONS = structs.DIMENSIONS | {
    "speed_limit": "length",
    "mean_speed": "length",
    "height": "length",
    "along": "length",
    "enter": "length",
    "leave": "length",
    "start": "point",
    "end": "point",
}


class ShortBufferError(ArgumentError):
    def __init__(self, rows: int, needed: int) -> None:
        super().__init__(f"the buffer holds {rows} rows, and {needed} are needed")
        self.needed = needed


def instance(value: object, kind: type[_Value], name: str) -> _Value:
    if not isinstance(value, kind):
        raise ArgumentError(f"{name} must be a {kind.__name__}, not a {type(value).__name__}")
    return value


def integer(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise ArgumentError(f"{name} must be an integer, not {value!r}") from None


def check_seed(seed: Any) -> int:
    if not 0 <= integer(seed, "seed") < 1 << 64:
        raise ArgumentError(f"a seed must be from 0 to 2**64 - 1, not {seed}")
    return int(seed)


def check_threads(threads: Any) -> int:
    if not 1 <= integer(threads, "threads") <= MOST_THREADS:
        raise ArgumentError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    return int(threads)


def real(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, float | Real):
        raise ArgumentError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is out of range") from None


def take_bytes(data: object, what: str) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ArgumentError(f"data must be {what}'s bytes, not a {type(data).__name__}")
    return bytes(data)


def callback(on_progress: Callable[[float], None]) -> Callable[[float], None]:
    if not callable(on_progress):
        raise ArgumentError(f"on_progress must be a function, not a {type(on_progress).__name__}")
    return on_progress


def _check_table(table: Any, dtype: Layout, name: str) -> None:
    if not isinstance(table, np.ndarray) or table.ndim != 1 or table.dtype != dtype:
        raise ArgumentError(f"expected a one-dimensional numpy array with the dtype {name}")


def check_buffer(buffer: Any, dtype: Layout, name: str, rows: int) -> None:
    _check_table(buffer, dtype, name)
    if not buffer.flags.carray:
        raise ArgumentError("the buffer must be contiguous and writable")
    if len(buffer) < rows:
        raise ShortBufferError(len(buffer), rows)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be passed here")


def _refilled(value: Any, data: Any) -> Any:
    """A struct with the numbers of its converted builtins, which leave out its defaults."""
    if isinstance(value, msgspec.Struct):
        changes = {name: _refilled(getattr(value, name), new) for name, new in data.items()}
        return msgspec.structs.replace(value, **changes)
    if isinstance(value, tuple | list):
        return type(value)(map(_refilled, value, data))
    return data if isinstance(data, float) else value


class Boundary:
    def __init__(self, frame: Frame) -> None:
        self.frame = instance(frame, Frame, "frame")
        conversion = Conversion(frame)
        self._inward, self._outward = conversion.to_native, conversion.to_host

    def with_origin(self, origin: tuple[float, float, float]) -> "Boundary":
        try:
            return Boundary(replace(self.frame, origin=origin))
        except ValueError as error:
            raise ArgumentError(str(error)) from None

    def take(self, value: object, kind: Any, name: str) -> Any:
        """A host's value as a native one of `kind`, within the limits that `kind` declares."""
        try:
            data = msgspec.to_builtins(value, enc_hook=_plain)
            return msgspec.convert(self._inward.builtins(data, kind), kind)
        except (msgspec.ValidationError, TypeError, UnicodeError, RecursionError) as error:
            complaint = str(error)
            if complaint.startswith("Expected `object`") and isinstance(kind, type):
                complaint = complaint.replace("`object`", f"`{kind.__name__}`", 1)
            elif complaint.startswith(("Expected `float` <", "Expected `float` >")):
                complaint += " (limits are in metres, radians and seconds)"
            raise ArgumentError(f"{name}: {complaint}") from None

    def give(self, value: _Value) -> _Value:
        """A native struct in the host's frame. Its limits are native, so they are not checked."""
        data = self._outward.builtins(msgspec.to_builtins(value), type(value))
        given: _Value = _refilled(value, data)
        return given

    def give_number(self, value: float, kind: Any) -> float:
        """A native number in the host's frame, by the dimension that `kind` declares."""
        return float(self._outward.builtins(value, kind))

    def take_table(self, table: Any, dtype: Layout, name: str) -> Table:
        _check_table(table, dtype, name)
        own: Table = np.frombuffer(bytearray(table.tobytes()), dtype)
        self._inward.records(own, _DIMENSIONS)
        return own

    def give_table(self, table: Table) -> Table:
        """Converts in place."""
        self._outward.records(table, _DIMENSIONS)
        return table
