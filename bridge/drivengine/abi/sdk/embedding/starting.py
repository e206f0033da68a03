"""What the embedding module runs when it is loaded. It is compiled in as text, not imported."""

import gc
import os
import traceback
from types import TracebackType
from typing import Any

_WINDOWS_NEEDS = ("SYSTEMROOT", "PROCESSOR_ARCHITECTURE")


def start(ffi: Any, lib: Any, header_checksum: int) -> None:
    def report(message: str) -> None:
        lib.embedding_report(message.encode("utf-8", "backslashreplace"))

    try:
        if lib.embedding_owns_python():
            _detach_environment()
            gc.disable()
        _bind(ffi, report, header_checksum)
        if lib.embedding_owns_python():
            gc.freeze()  # or each full collection would walk all the modules, and stall a frame
            gc.enable()
        else:
            gc.collect()  # or the freeze would keep the host's garbage for ever
            gc.freeze()
    except BaseException as error:  # cffi would print it, and tell us nothing
        where = "".join(traceback.format_tb(error.__traceback__, limit=-3))
        report(f"the runtime cannot start: {error!r}\n{where}")
    else:
        lib.embedding_is_bound()


def _detach_environment() -> None:
    """So that no package hears a variable of the host's, and NumPy sets and unsets none."""
    kept = {name: os.environ[name] for name in _WINDOWS_NEEDS if name in os.environ}
    vars(os).update(environ=kept, putenv=lambda *_: None, unsetenv=lambda *_: None)


def _bind(ffi: Any, report: Any, header_checksum: int) -> None:
    """The imports are here so that a host's Python which lacks one gets a message."""
    import zlib

    import drivengine
    from drivengine.abi import binding, declarations, statuses

    if zlib.crc32(declarations.cdef().encode()) != header_checksum:
        raise ImportError(f"this Python has another version of DrivEngine: {drivengine.__file__}")
    drivengine.start_up()

    def on_escape(_kind: type, error: BaseException, _traceback: TracebackType) -> int:
        report(f"the call was cut short by {error!r}")
        return statuses.Status.INTERNAL_ERROR

    for name, call in binding.bind(ffi, report).items():
        ffi.def_extern(name, onerror=on_escape)(call)
