"""Spreads the junctions of a large map over processes. Threads are slower than one process."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from drivengine_core.errors import DrivEngineError

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_FEWEST_JOBS = 200  # for each process, or starting it costs more than it saves
_BATCH = 16


def _serve_the_parent() -> None:
    """Leave interrupts to it, and end with it even if it is killed."""

    def outlive_nobody() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=outlive_nobody, daemon=True).start()


def worth_starting(workers: int, jobs: int) -> int:
    """Only forked processes have the kernels loaded, and only Linux forks safely."""
    return min(workers, jobs // _FEWEST_JOBS) if sys.platform == "linux" else 1


def mapped(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int
) -> Generator[_Result]:
    """In order."""
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, _serve_the_parent)
    try:
        yield from pool.map(work, jobs, chunksize=_BATCH)
    except BrokenExecutor:
        raise DrivEngineError(
            "a worker process of the bake was ended, perhaps for want of memory"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
