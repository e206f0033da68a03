"""Spreads the junctions of a large map over processes. Threads are slower than one process."""

import multiprocessing
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from drivengine_core.errors import DrivEngineError
from drivengine_kernels.processes import serve_the_parent

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_FEWEST_JOBS = 200  # for each process, or starting it costs more than it saves
_BATCH = 16


def worth_starting(workers: int, jobs: int) -> int:
    """Only forked processes have the kernels loaded, and only Linux forks safely."""
    return min(workers, jobs // _FEWEST_JOBS) if sys.platform == "linux" else 1


def mapped(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int
) -> Generator[_Result]:
    """In order."""
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, serve_the_parent)
    try:
        yield from pool.map(work, jobs, chunksize=_BATCH)
    except BrokenExecutor:
        raise DrivEngineError(
            "a worker process of the bake was ended, perhaps for want of memory"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
