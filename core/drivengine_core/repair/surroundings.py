"""What lies round a junction, that a car which swings wide in it has to keep clear of."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from drivengine_core.records import Floats
from drivengine_core.repair.pieces import Piece
from drivengine_core.repair.survey import Survey
from drivengine_core.repair.turns import Turn
from drivengine_core.roads import curves

_CLEARANCE = 3.0  # m between the lines of two cars
_MOUTH = 6.0  # m at each end of a way, where it still runs beside its own road's other lanes


class Surroundings:
    def __init__(
        self,
        surveys: Mapping[int, Survey],
        pieces: Mapping[int, Sequence[Piece]],
        turns: Mapping[int, Sequence[Turn]],
    ) -> None:
        self._surveys, self._pieces, self._turns = surveys, pieces, turns

    def has_room(self, own: Collection[Piece | int], line: Floats) -> bool:
        """Whether a line passes no lane or turn but those of these pieces and junctions."""
        tree, firsts, owners = self._index
        along = curves.distances_along(line)
        inner = line[(along > _MOUTH) & (along < along[-1] - _MOUTH)]
        near = [row for rows in tree.query_ball_point(inner, _CLEARANCE) for row in rows]
        return all(owners[it - 1] in own for it in set(np.searchsorted(firsts, near, "right")))

    @cached_property
    def _index(self) -> tuple[KDTree, list[int], list[Piece | int]]:
        lines: list[tuple[Piece | int, Floats]] = [
            (piece, track.points[piece.first : piece.last + 1])
            for road, own in self._pieces.items()
            for piece in own
            for track in self._surveys[road].tracks.values()
        ]
        lines += [(it.junction, it.driven[::2]) for own in self._turns.values() for it in own]
        firsts = np.cumsum([0, *(len(line) for _, line in lines)]).tolist()
        points = np.concatenate([line for _, line in lines])
        tree = KDTree(points, leafsize=64, compact_nodes=False, balanced_tree=False)
        return tree, firsts, [owner for owner, _ in lines]
