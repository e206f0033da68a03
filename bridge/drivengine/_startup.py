"""Start-up: the only time at which DrivEngine touches files, which are its own compiled kernels."""

from collections.abc import Callable

import numpy.ma  # noqa: F401 (`np.unique` would import it in the middle of a game)

import drivengine_core
from drivengine_kernels import libraries


def start_up(on_compile: Callable[[int, int], None] = libraries.log_progress) -> None:
    """Load the kernels. Their first use does this by itself; call it to choose the moment.

    A checkout whose kernels have changed compiles them first, and calls `on_compile(done, total)`
    before each.
    """
    if libraries.MODE != libraries.Mode.PYTHON:
        libraries.load(drivengine_core.__name__, on_compile)
