"""The shapes that a C call's parameters come in. Each is one Python argument, or one result.

An argument is taken, and the place for a result is checked, before anything is changed.
"""

from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from drivengine.abi.declarations import Parameter
from drivengine.abi.handles import CLASSES, Entry, Handles
from drivengine.abi.roles import Role, slots
from drivengine.abi.statuses import CallError, Status
from drivengine.abi.targets import LISTED, layout_of
from drivengine.abi.values import CData, Loans, Values, is_sized
from drivengine_core.errors import ArgumentError

# A negative count that was cast to size_t lies far above both.
_MOST_ROWS = 1 << 24
_MOST_BYTES = 1 << 31

Given: TypeAlias = tuple[CData, ...]  # all the arguments of one C call


class Argument(NamedTuple):
    name: str
    take: Callable[[Given], Any]


class Result(NamedTuple):
    name: str
    check: Callable[[Given], None]
    give: Callable[[Given, Any, Entry, Loans], None]


class Shapes:
    def __init__(self, ffi: Any, handles: Handles) -> None:
        self._ffi, self._handles, self._values = ffi, handles, Values(ffi)

    def of(
        self, parameters: tuple[Parameter, ...], may_be_null: Mapping[str, bool]
    ) -> Iterator[Argument | Result]:
        for role, at, name, base in slots(parameters, CLASSES):
            match role:
                case Role.HANDLE:
                    yield self._handle(at, name, base)
                case Role.VALUE:
                    yield Argument(name, itemgetter(at))
                case Role.POINTED_TO:
                    yield self._pointed_to(at, name, may_be_null.get(name, name == "options"))
                case Role.TEXT:
                    yield self._text(at, name)
                case Role.BYTES:
                    yield self._bytes(at, name)
                case Role.ROWS if base in LISTED:
                    yield self._list(at, name, LISTED[base])
                case Role.ROWS:
                    yield self._rows(at, name, base, is_input=True)
                case Role.BUFFER:
                    yield self._rows(at, name, base, is_input=False)
                    yield self._result(at + 2, parameters[at + 2].name)
                case Role.RESULT:
                    yield self._result(at, name)
                case Role.LENT_ARRAY:
                    yield self._lent_array(at, name)
                case Role.NEW_HANDLE:
                    yield self._new_handle(at, name, f"{base} *")

    def number_of(self, handle: CData) -> int:
        return int(self._ffi.cast("uintptr_t", handle))

    def _handle(self, at: int, name: str, kind: str) -> Argument:
        return Argument(
            name, lambda given: self._handles.find(self.number_of(given[at]), kind, name).value
        )

    def _pointed_to(self, at: int, name: str, may_be_null: bool) -> Argument:
        def take(given: Given) -> Any:
            if may_be_null and not given[at]:
                return None
            return self._values.read(_not_null(given[at], name)[0], name)

        return Argument(name, take)

    def _text(self, at: int, name: str) -> Argument:
        def take(given: Given) -> str:
            try:
                return str(self._ffi.string(_not_null(given[at], name)), "utf-8")
            except UnicodeError as error:
                raise ArgumentError(f"{name} is not UTF-8: {error}") from None

        return Argument(name, take)

    def _bytes(self, at: int, name: str) -> Argument:
        def take(given: Given) -> bytes:
            if (length := given[at + 1]) > _MOST_BYTES:
                raise ArgumentError(f"{name} may have {_MOST_BYTES >> 30} GiB, not {length} bytes")
            return bytes(self._ffi.buffer(_not_null(given[at], name), length)) if length else b""

        return Argument(name, take)

    def _list(self, at: int, name: str, most: int) -> Argument:
        def take(given: Given) -> list[Any]:
            if (count := given[at + 1]) > most:
                raise ArgumentError(f"{name} may have {most} rows, not {count}")
            return [self._values.read(_not_null(given[at], name)[it], name) for it in range(count)]

        return Argument(name, take)

    def _rows(self, at: int, name: str, struct: str, *, is_input: bool) -> Argument:
        """The host's own memory, as a table."""
        layout = layout_of(struct)
        view, no_rows = self._ffi.buffer, np.zeros(0, layout)

        def take(given: Given) -> Any:
            if (count := given[at + 1]) > _MOST_ROWS and is_input:
                raise ArgumentError(f"{name} may have {_MOST_ROWS} rows, not {count}")
            if count == 0:
                return no_rows
            size = min(count, _MOST_ROWS) * layout.itemsize
            return np.frombuffer(view(_not_null(given[at], name), size), layout)

        return Argument(name, take)

    def _result(self, at: int, name: str) -> Result:
        def check(given: Given) -> None:
            if is_sized(self._ffi.typeof(_not_null(given[at], name)).item):
                self._values.members(given[at][0], name)

        def give(given: Given, value: Any, _owner: Entry, loans: Loans) -> None:
            self._values.write(given[at], value, loans)

        return Result(name, check, give)

    def _new_handle(self, at: int, name: str, kind: str) -> Result:
        def give(given: Given, value: Any, owner: Entry, _loans: Loans) -> None:
            given[at][0] = self._ffi.cast(kind, self._handles.add(value, owner))

        return self._result(at, name)._replace(give=give)

    def _lent_array(self, at: int, name: str) -> Result:
        def check(given: Given) -> None:
            _not_null(given[at], name)
            _not_null(given[at + 1], "count")

        def give(given: Given, values: Any, _owner: Entry, loans: Loans) -> None:
            item = self._ffi.typeof(given[at]).item.item
            given[at][0], given[at + 1][0] = self._values.lend(item, values, loans), len(values)

        return Result(name, check, give)


def _not_null(pointer: CData, name: str) -> CData:
    if not pointer:
        raise CallError(Status.NULL_POINTER, f"{name} is NULL")
    return pointer
