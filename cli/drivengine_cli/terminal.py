"""What the command says on standard error: errors, warnings and progress."""

import importlib.util
from collections.abc import Iterable

from rich.console import Console
from rich.progress import track

import drivengine

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_EXTRAS = {"pybullet": "demo", "panda3d": "demo", "matplotlib": "plot"}


class UsageError(Exception):
    """Something that the user can put right. It is shown without a traceback."""


def require(*modules: str) -> None:
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise UsageError(
                f"this needs {module}: in DrivEngine's folder, "
                f'run pip install ".[{_EXTRAS[module]}]"'
            )


def load_kernels() -> None:
    def announce(done: int, total: int) -> None:
        console.print(f"Compiling kernels, which happens once: {done + 1} of {total}")

    drivengine.start_up(announce)


def counted(frames: int, description: str) -> Iterable[int]:
    """`range(frames)`, with a progress bar on a terminal."""
    hidden = not console.is_terminal
    return track(range(frames), description, console=console, transient=True, disable=hidden)
