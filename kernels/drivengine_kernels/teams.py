"""Threads that share the jobs of a kernel, without ever taking the interpreter's lock for it.

The thread that called the kernel leads: it posts each job on a `Board`, as a range of numbers.
The range has a share for each thread, cut into parts. A thread takes the parts of its own share
first, which keeps their data in its cache, and then any that are left. So the leader never waits
for a worker that is asleep or has no core, and does everything itself if it must.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from drivengine_kernels import atomics, libraries
from drivengine_kernels.bundles import Bundle
from drivengine_kernels.marks import helper

_APART = 16  # words between two that different threads write, so that they share no cache line
_KIND, _COUNT, _PARTS, _IS_OPEN, _UNFINISHED = 0, 1, 2, _APART, 2 * _APART
_SMALLEST_PART, _LARGEST_PART, _USUAL_PARTS = 16, 512, 8
_LINGERS = 10_000  # turns, or about 0.3 ms, for which a worker awaits the leader's next call


@dataclass(frozen=True, eq=False)
class Board(Bundle):
    job: atomics.Words
    untaken: atomics.Words  # for each share, how many of its parts


def board_for(threads: int) -> Board:
    return Board(np.zeros(3 * _APART, np.int64), np.zeros(threads * _APART, np.int64))


@helper
def set_open(board: Board, is_open: bool) -> None:
    """While it is, the workers wait for jobs."""
    atomics.swap(board.job, _IS_OPEN, int(is_open))


@helper
def is_worth_waiting(board: Board, idle_turns: int) -> bool:
    return idle_turns < _LINGERS or bool(atomics.exceeds(board.job, _IS_OPEN, 0))


@helper
def post(board: Board, kind: int, count: int) -> None:
    shares = len(board.untaken) // _APART
    size = count // shares
    parts = min(max(size // _SMALLEST_PART, 1), max(size // _LARGEST_PART, _USUAL_PARTS))
    board.job[_KIND], board.job[_COUNT], board.job[_PARTS] = kind, count, parts
    atomics.swap(board.job, _UNFINISHED, shares * parts)
    for share in range(shares):
        atomics.swap(board.untaken, share * _APART, parts)


@helper
def take_part(board: Board, thread: int) -> tuple[int, int, int]:
    """The job's kind, and the first and the end of a range; or a kind of -1 if none is left.

    The job is read only after a part is taken, as it cannot change until that is finished.
    """
    shares = len(board.untaken) // _APART
    for turn in range(shares):
        share = (thread + shares - turn) % shares
        if atomics.exceeds(board.untaken, share * _APART, 0):
            left = atomics.add(board.untaken, share * _APART, -1)
            if left > 0:
                count, parts = board.job[_COUNT], board.job[_PARTS]
                part, whole = (share + 1) * parts - left, shares * parts
                return board.job[_KIND], count * part // whole, count * (part + 1) // whole
    return -1, 0, 0


@helper
def finish_part(board: Board) -> None:
    atomics.add(board.job, _UNFINISHED, -1)


@helper
def is_unfinished(board: Board) -> bool:
    return bool(atomics.exceeds(board.job, _UNFINISHED, 0))


class Workers:
    """The threads beside the leader. They begin when first roused, and end with this object."""

    def __init__(self, threads: int) -> None:
        # A worker could not report a failed check, and a debugger is easier with one thread.
        is_compiled = libraries.MODE == libraries.Mode.COMPILED
        self.count = min(threads, os.cpu_count() or 1) - 1 if is_compiled else 0
        self._pool = ThreadPoolExecutor(max(self.count, 1), "drivengine")
        self._shifts: dict[int, Future[object]] = {}

    def rouse(self, calls: Sequence[Callable[[], object]]) -> None:
        """Have each worker make its call, unless it is still in its last one."""
        for worker, call in enumerate(calls):
            if worker not in self._shifts or self._shifts[worker].done():
                with suppress(RuntimeError):  # no more threads are to be had, as at exit
                    self._shifts[worker] = self._pool.submit(call)
