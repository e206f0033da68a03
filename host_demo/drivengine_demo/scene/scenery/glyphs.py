"""Flat figures as (n, 3) triangles of complex points: real to the right, imaginary upwards."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Figure = NDArray[np.complex128]

# Each letter is one stroke through points "xy" of a grid 4 wide and 8 high.
_STROKES = {
    "0": "10 01 07 18 38 47 41 30 10",
    "1": "16 28 20",
    "2": "07 18 38 47 45 01 00 40",
    "3": "07 18 38 47 45 24 43 41 30 10 01",
    "4": "30 38 02 42",
    "5": "48 08 05 35 44 41 30 10 01",
    "6": "38 18 06 01 10 30 41 44 35 05",
    "7": "08 48 10",
    "8": "14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34",
    "9": "10 30 42 47 38 18 07 04 13 43",
    "S": "47 38 18 07 05 43 41 30 10 01",
    "T": "08 48 28 20",
    "O": "10 01 07 18 38 47 41 30 10",
    "P": "00 08 38 47 45 34 04",
}
_ADVANCE, _WEIGHT = 6.2, 1.3  # in steps of that grid


def polygon(radius: float, sides: int) -> Figure:
    """Regular, with a level side on top."""
    rim = 1j * radius * np.exp(2j * np.pi * (np.arange(sides + 1) + 0.5) / sides)
    return np.column_stack([np.zeros(sides), rim[:-1], rim[1:]])


def stroke(points: ArrayLike, width: float) -> Figure:
    triangles = []
    for start, end in pairwise(np.asarray(points, complex).tolist()):
        along = (end - start) / abs(end - start) * width / 2
        first, last, left = start - 0.5 * along, end + 0.5 * along, 1j * along
        triangles += [
            (first - left, last - left, last + left),
            (first - left, last + left, first + left),
        ]
    return np.array(triangles)


def arrow(points: ArrayLike, width: float, head: float) -> Figure:
    """Its head, which is `head` long, begins at the last of the points."""
    *_, before, end = np.asarray(points, complex).tolist()
    along = (end - before) / abs(end - before)
    barb = 1.8j * width * along
    return np.vstack([stroke(points, width), (end - barb, end + head * along, end + barb)])


def text(words: str, height: float) -> Figure:
    """Centred on the origin."""
    letters = [
        stroke([complex(int(x), int(y)) for x, y in map(tuple, _STROKES[it].split())], _WEIGHT)
        + _ADVANCE * place
        for place, it in enumerate(words)
    ]
    middle = complex(_ADVANCE * (len(words) - 1) + 4, 8) / 2
    return np.asarray((np.concatenate(letters) - middle) * height / 8)
