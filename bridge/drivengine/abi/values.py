"""Turns C values into Python's and back, by their C types alone.

In a struct, `has_x` is the present flag of `x`, and `x_count` the length of the array `x`.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np

from drivengine import Frame
from drivengine.abi.statuses import CallError, Status
from drivengine_core import progress
from drivengine_core.errors import ArgumentError

_Choice = TypeVar("_Choice")
CData: TypeAlias = Any
_CType: TypeAlias = Any
Loans: TypeAlias = list[Any]  # whatever has to stay alive for a result to be read

_TUPLES = "de_vec3", "de_quat"
_SMALLEST_SIZE = 8  # bytes: anything less holds no member but the size


def _name_of(kind: _CType) -> str:
    return str(kind.cname.removeprefix("struct "))


def is_sized(kind: _CType) -> bool:
    return bool(kind.kind == "struct" and kind.fields[0][0] == "size")


class Values:
    def __init__(self, ffi: Any) -> None:
        self._ffi = ffi

    def members(self, struct: CData, name: str) -> dict[str, _CType]:
        """Those that the caller's struct has: it may be from an older header."""
        kind = self._ffi.typeof(struct)
        if not is_sized(kind):
            return {member: field.type for member, field in kind.fields}
        if struct.size < _SMALLEST_SIZE:
            raise ArgumentError(f"{name}: set its size to sizeof({_name_of(kind)})")
        if struct.size > (known := self._ffi.sizeof(kind)):
            raise CallError(
                Status.WRONG_VERSION,
                f"{name} has a size of {struct.size}, and this library's {_name_of(kind)} has"
                f" {known}: the size is not set, or the header is newer than the library",
            )
        return {
            member: field.type
            for member, field in kind.fields[1:]
            if field.offset + self._ffi.sizeof(field.type) <= struct.size
        }

    def read(self, value: CData, name: str) -> Any:
        """A number as it is, a vector as a tuple, and any other struct as a dict."""
        if not isinstance(value, self._ffi.CData):
            return value
        kind = _name_of(self._ffi.typeof(value))
        if kind == "de_progress":
            return _listener(value.call, value.user)
        members = self.members(value, name)
        try:
            fields: dict[str, Any] = {
                member: self.read(getattr(value, member), name)
                if f"has_{member}" not in members or getattr(value, f"has_{member}")
                else None
                for member in members
                if not member.startswith("has_")
            }
            if kind == "de_frame":
                return Frame(**fields)
        except ArgumentError:
            raise
        except ValueError as error:  # a bool that is neither 0 nor 1, or an impossible frame
            raise ArgumentError(f"{name}: {error}") from None
        return tuple(fields.values()) if kind in _TUPLES else fields

    def write(self, pointer: CData, value: Any, loans: Loans) -> None:
        kind = self._ffi.typeof(pointer).item
        if isinstance(value, np.void):  # a row has its struct's layout
            self._ffi.memmove(pointer, value.tobytes(), value.nbytes)
        elif is_sized(kind):
            fields = self._initializer(kind, value, loans)
            for member in self.members(pointer[0], "the result"):
                setattr(pointer, member, fields[member])
        else:
            pointer[0] = self._initializer(kind, value, loans)

    def lend(self, item: _CType, values: Any, loans: Loans) -> CData:
        """An array of `item` that holds the values."""
        kind = self._ffi.getctype(item, "[]")
        if isinstance(values, np.ndarray):
            array = self._ffi.from_buffer(kind, np.ascontiguousarray(values).view(np.uint8))
        else:
            array = self._ffi.new(kind, [self._initializer(item, it, loans) for it in values])
        loans.append(array)
        return array

    def _initializer(self, kind: _CType, value: Any, loans: Loans) -> Any:
        if kind.kind == "primitive" or _name_of(kind) in _TUPLES:
            return value
        if kind.kind == "pointer":
            if not isinstance(value, str):
                return self.lend(kind.item, value, loans)
            loans.append(self._ffi.new("char[]", value.encode()))
            return loans[-1]
        if _name_of(kind) == "de_bytes":
            loans.append(self._ffi.from_buffer(value))
            return loans[-1], len(value)
        fields = {}
        for member, field in kind.fields[is_sized(kind) :]:
            if (found := _member_of(value, member)) is None:  # absent, so it is zero
                loans.append(self._ffi.new(self._ffi.getctype(field.type, "*")))
                fields[member] = loans[-1][0]
            else:
                fields[member] = self._initializer(field.type, found, loans)
        return fields


def _member_of(value: Any, member: str) -> Any:
    if hasattr(value, member):
        return getattr(value, member)
    if member.startswith("has_"):
        return getattr(value, member.removeprefix("has_")) is not None
    return len(getattr(value, member.removesuffix("_count")))


def _listener(call: CData, user: CData) -> Callable[[float], None]:
    return (lambda share: call(user, share)) if call else progress.ignore


def chosen(choices: Mapping[int, _Choice], number: int, name: str) -> _Choice:
    if number not in choices:
        raise ArgumentError(f"{name} must be from 0 to {len(choices) - 1}, not {number}")
    return choices[number]
