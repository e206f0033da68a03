"""Roughly where every car is, packed so tightly that all of them can be searched at once.

A spot is noted before each of a car's moves, and whenever it is put somewhere. It only rules cars
out, so what a search finds does not depend on how old it is.
"""

import numpy as np

from drivengine_core.records import Row, Table, layout
from drivengine_kernels import helper

ABREAST = 16  # slots in one row, which the processor compares four at a time
SPOTS = layout(x=("f4", ABREAST), y=("f4", ABREAST))
_LONGEST_MOVE = 25.0  # m
_PRECISION = 1e-6


@helper
def note_spot(spots: Table, car: Row) -> None:
    row, place = spots[car.slot // ABREAST], car.slot % ABREAST
    row.x[place], row.y[place] = car.motion.x, car.motion.y


@helper
def next_near(spots: Table, slot: int, end: int, x: float, y: float, reach: float) -> int:
    """The first slot from this one on whose car may be within `reach` both ways, or else `end`."""
    middle = np.float32(x), np.float32(y)
    most = np.float32(reach + _LONGEST_MOVE + _PRECISION * (abs(x) + abs(y) + reach))
    for index in range(slot // ABREAST, (end + ABREAST - 1) // ABREAST):
        row, is_any = spots[index], False
        for place in range(ABREAST):
            is_any |= _is_within(row, place, middle, most)
        for place in range(max(slot - index * ABREAST, 0), ABREAST * is_any):
            if _is_within(row, place, middle, most):
                return min(index * ABREAST + place, end)
    return end


@helper
def _is_within(
    row: Row, place: int, middle: tuple[np.float32, np.float32], most: np.float32
) -> bool:
    return bool(max(abs(row.x[place] - middle[0]), abs(row.y[place] - middle[1])) <= most)
