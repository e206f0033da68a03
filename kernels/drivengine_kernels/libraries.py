"""Finds and loads the library of a package's kernels.

A wheel or an SDK brings it, in the package's `compiled` folder. A checkout has it compiled into
`__pycache__` whenever a source of its kernels has changed.
"""

import logging
import os
import sys
import threading
from collections.abc import Callable
from enum import StrEnum
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

SHIPPED, DECLARATIONS = "compiled", "declarations"
FILE_NAMES = {"linux": "kernels.so", "win32": "kernels.dll", "darwin": "kernels.dylib"}

OnCompile = Callable[[int, int], None]


class Mode(StrEnum):
    COMPILED = "compiled"
    CHECKED = "checked"  # compiled with a check of every index
    PYTHON = "python"  # for a debugger to step through


MODE = Mode(os.environ.get("DRIVENGINE_KERNELS") or Mode.COMPILED)

_lock = threading.Lock()
_loaded: dict[str, tuple[Any, Any]] = {}


def log_progress(done: int, total: int) -> None:
    logging.getLogger("drivengine").warning(
        "DrivEngine is compiling its kernels, as their sources are new: %d of %d", done + 1, total
    )


def load(package: str, on_compile: OnCompile = log_progress) -> tuple[Any, Any]:
    """An imported package's cffi `FFI` and library. Only the first call opens a file."""
    with _lock:
        if package not in _loaded:
            _loaded[package] = _open(folder_of(package, on_compile))
        return _loaded[package]


def folder_of(package: str, on_compile: OnCompile) -> Path:
    root = Path(sys.modules[package].__path__[0])
    if MODE != Mode.CHECKED and (root / SHIPPED).is_dir():
        return root / SHIPPED
    from drivengine_kernels import checkouts  # which an SDK does not have

    return checkouts.up_to_date(root, on_compile)


def _open(folder: Path) -> tuple[Any, Any]:
    spec = PathFinder.find_spec(DECLARATIONS, [str(folder)])
    if spec is None or spec.loader is None:
        raise ImportError(f"{folder} has no {DECLARATIONS}: install DrivEngine again")
    declarations = module_from_spec(spec)
    spec.loader.exec_module(declarations)
    return declarations.ffi, declarations.ffi.dlopen(str(folder / FILE_NAMES[sys.platform]))
