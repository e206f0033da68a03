"""What the command says on standard error: errors, warnings and progress."""

import importlib.util
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

import drivengine

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

FIRST_LINE_AFTER = 3.0  # s of a stage, where standard error is no terminal
_LINE_INTERVAL = 10.0  # s
_EXTRAS = {
    "pybullet": "demo",
    "panda3d": "demo",
    "PIL": "demo",
    "matplotlib": "plot",
    "osmium": "osm",
    "sumo": "osm",
    "tzfpy": "osm",
    "tzdata": "osm",
    "distributed": "cluster",
}

_OnProgress = Callable[[float], None]  # takes the share that is done, from 0 to 1


class UsageError(Exception):
    """Something that the user can put right. It is shown without a traceback."""


def require(*modules: str) -> None:
    for module in modules:
        found = importlib.util.find_spec(module)
        if found is None or found.origin is None:  # a mere folder of that name has no origin
            raise UsageError(
                f"this needs {module}: in DrivEngine's folder, "
                f'run pip install ".[{_EXTRAS[module]}]"'
            )


def announce_compiling(done: int, total: int) -> None:
    console.print(f"Compiling kernels, as their sources are new: {done + 1} of {total}")


def load_kernels() -> None:
    drivengine.start_up(announce_compiling)


def stage(description: str) -> AbstractContextManager[_OnProgress]:
    """Shows that work is going on, and how far it has got if the work says so."""
    return _bar(description) if console.is_interactive else _occasional_lines(description)


@contextmanager
def _bar(description: str) -> Iterator[_OnProgress]:
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda share: bar.update(task, total=1.0, completed=share)


@contextmanager
def _occasional_lines(description: str) -> Iterator[_OnProgress]:
    """From a thread, because some work cannot report while it lasts."""
    started, finished = time.monotonic(), threading.Event()
    done: float | None = None

    def note(share: float) -> None:
        nonlocal done
        done = share

    def report() -> None:
        pause = FIRST_LINE_AFTER
        while not finished.wait(pause):
            share = f"{done:.0%} after " if done else ""
            console.print(f"{description}: {share}{time.monotonic() - started:.0f} s")
            pause = _LINE_INTERVAL

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield note
    finally:
        finished.set()
        reporter.join()
