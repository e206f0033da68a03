"""Start-up: the only time at which DrivEngine touches files, which are its own compiled kernels."""

import logging
import threading
from collections.abc import Callable

from drivengine_core.jit import load_kernels

_lock = threading.Lock()


def _log_progress(done: int, total: int) -> None:
    logging.getLogger("drivengine").warning(
        "DrivEngine is compiling its kernels, which happens once: %d of %d", done + 1, total
    )


def start_up(on_compile: Callable[[int, int], None] = _log_progress) -> None:
    """Load the kernels, and on the first start after installing, compile them.

    The first bake does this by itself. Call it earlier to choose the moment, or to show
    your own progress: `on_compile(done, total)` is called before each compilation.
    """
    with _lock:
        load_kernels(on_compile)
