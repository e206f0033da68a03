"""Answers the header's calls with the Python API, so that a new call needs only its declaration.

Parameters are matched by name. The members of a struct that matches none, such as `options`, are
passed as keywords. A result called `found` says whether Python returned None.
"""

import inspect
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from drivengine._authoring import HAS_AUTHORING, lack_of_authoring
from drivengine._boundary import ShortBufferError
from drivengine.abi.declarations import IN_THE_LIBRARY, Function, functions
from drivengine.abi.handles import CLASSES, Entry, Handles
from drivengine.abi.parameters import Argument, Given, Result, Shapes
from drivengine.abi.statuses import CallError, Status, explain
from drivengine.abi.targets import needs_authoring, target_of
from drivengine.abi.values import CData, Loans

_OK = int(Status.OK)


def bind(ffi: Any, report: Callable[[str], None]) -> dict[str, Callable[..., int]]:
    """A function for each call, which takes cffi's arguments, returns a status and never raises.

    `report` gets the message of each failure.
    """
    handles = Handles()
    shapes = Shapes(ffi, handles)
    return {
        it.name: _Call(it, shapes, handles, report).answer
        if HAS_AUTHORING or not needs_authoring(it.name)
        else partial(_refuse, it.name, lack_of_authoring(), report)
        for it in functions()
        if it.name not in IN_THE_LIBRARY
    }


def _refuse(call: str, error: BaseException, report: Callable[[str], None], *_: CData) -> int:
    status, message = explain(error)
    report(f"{call}: {message}".encode(errors="backslashreplace").decode())
    return int(status)


class _Call:
    def __init__(
        self, function: Function, shapes: Shapes, handles: Handles, report: Callable[[str], None]
    ) -> None:
        self._name, self._shapes, self._handles = function.name, shapes, handles
        self._report = report
        self._is_destroying = function.name.endswith("_destroy")
        self._target = (lambda _: None) if self._is_destroying else target_of(function.name)
        self._takes = inspect.signature(self._target).parameters
        may_be_null = {
            name: type(None) in get_args(it.annotation) for name, it in self._takes.items()
        }
        parts = list(shapes.of(function.parameters, may_be_null))
        kind, self._subject = function.parameters[0]
        self._kind = kind.removesuffix(" *") if kind.removesuffix(" *") in CLASSES else None
        self._arguments = [it for it in parts[bool(self._kind) :] if isinstance(it, Argument)]
        self._results = [it for it in parts if isinstance(it, Result)]
        self._nobody = Entry(None)  # lends for a call that has no handle

    def answer(self, *given: CData) -> int:
        try:
            if self._kind is None:
                self._run(given, self._nobody)
            else:
                self._run_on_handle(given, self._kind)
        except BaseException as error:
            if isinstance(error, ShortBufferError):
                given[-1][0] = error.needed
            return _refuse(self._name, error, self._report)
        return _OK

    def _run_on_handle(self, given: Given, kind: str) -> None:
        number = self._shapes.number_of(given[0])
        owner = self._handles.find(number, kind, self._subject)
        if owner.lock and not owner.lock.acquire(blocking=False):
            raise CallError(Status.BUSY, f"{self._subject} is in another call")
        try:
            self._run(given, owner, owner.value)
            if self._is_destroying:
                self._handles.remove(number)
        finally:
            if owner.lock:
                owner.lock.release()

    def _run(self, given: Given, owner: Entry, *subject: Any) -> None:
        keywords = {}
        for name, take in self._arguments:
            if name in self._takes:
                keywords[name] = take(given)
            else:
                keywords.update(take(given) or {})
        for result in self._results:
            result.check(given)
        returned = self._target(*subject, **keywords)
        if self._results:
            loans: Loans = []
            for result, value in zip(self._results, self._spread(returned), strict=False):
                result.give(given, value, owner, loans)
            if loans:
                owner.lent[self._name, threading.get_ident()] = loans

    def _spread(self, returned: Any) -> tuple[Any, ...]:
        """A value for each result that is to be written."""
        if self._results[0].name == "found":
            return (False,) if returned is None else (True, returned)
        return tuple(returned) if len(self._results) > 1 else (returned,)
