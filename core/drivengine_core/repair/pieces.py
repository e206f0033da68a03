"""Divides a road into the pieces that stay a road, and those that a junction takes in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.repair.survey import Survey

SHORTEST_PIECE = 15.0  # m between two junctions, in which a van can wait clear of both
# m, where joining the two would cost one of them its lights, or make a row of bends single file
SHORTEST_IN_NEED = 9.0
_SHORTEST_STUB = 1.0  # m with a junction at one end only


class Piece(NamedTuple):
    """A road from one station to a later one."""

    road: int
    first: int
    last: int
    is_free: bool


def divide(
    road: int,
    survey: Survey,
    reach: Floats,
    rooms: Sequence[float],
    at_junction: Sequence[bool],
    shortest: float,
) -> list[Piece]:
    """Taken in are `reach` metres either side of each station, and `rooms` at the two ends."""
    last = len(survey.along) - 1
    is_free = np.ones(last, bool)  # from each station to the next
    rows = np.flatnonzero(reach)
    starts = np.searchsorted(survey.along, survey.along[rows] - reach[rows], "right") - 1
    ends = np.searchsorted(survey.along, survey.along[rows] + reach[rows])
    for start, end in zip(starts.clip(0).tolist(), ends.tolist(), strict=True):
        is_free[start:end] = False
    is_free[: survey.row_at("start", rooms[0])] = is_free[survey.row_at("end", rooms[1]) :] = False

    def pieces() -> list[Piece]:
        cuts = [0, *(np.flatnonzero(is_free[1:] != is_free[:-1]) + 1).tolist(), last]
        return [Piece(road, first, end, bool(is_free[first])) for first, end in pairwise(cuts)]

    if sum(piece.is_free for piece in pieces()) > 1:
        shortest = SHORTEST_IN_NEED
    for piece in pieces():
        bounds = piece.first > 0 or at_junction[0], piece.last < last or at_junction[1]
        least = (0.0, _SHORTEST_STUB, shortest)[sum(bounds)]
        if survey.along[piece.last] - survey.along[piece.first] < least:
            is_free[piece.first : piece.last] = False
    return pieces()
