"""The kinds of numpy array that pass between the packages, and runs of indices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Rows = NDArray[Any]  # of a structured dtype, such as `CAR_STATE`


def runs(counts: Indices) -> tuple[Indices, Indices]:
    """Each index as often as its count, and beside it the numbers from 0 to that count."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
