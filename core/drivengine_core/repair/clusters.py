"""Groups the junctions of a map, and the pieces of road that they take in, into clusters.

The driver keeps cars apart in two ways only: along a lane, and by the conflicts of one junction.
So wherever else bodies could touch, the place has to become part of a junction.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from drivengine_core.repair.contacts import Indices
from drivengine_core.repair.pieces import SHORTEST_IN_NEED, SHORTEST_PIECE, Piece, divide
from drivengine_core.repair.places import touching_places
from drivengine_core.repair.survey import Survey
from drivengine_core.repair.turns import Turn
from drivengine_core.roads.document import Junction, Port

_MARGIN = 1.5  # m either side of a contact
_TIGHT = 0.8  # of the most that a car can steer
_BEND_ROOM = 12.0  # m either side of such a bend, in which to ease it
_HAIRPIN, _HAIRPIN_ROOM = 1.3, 18.0  # the same, for one that a car has to swing out for
_SHORTEST_RING_PIECE = 25.0  # m


@dataclass
class JunctionCluster:
    """What becomes one junction."""

    junctions: list[int] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    has_overlap: bool = False  # else its pieces only give room to turn or to wait


class Division(NamedTuple):
    pieces: dict[int, list[Piece]]  # of each road, in order
    clusters: list[JunctionCluster]  # they take in every junction
    low: dict[Piece, int]  # those that pass under a low deck, and a station where they do


def find_clusters(
    surveys: Mapping[int, Survey],
    turns: Mapping[int, Sequence[Turn]],
    joints: Collection[int],
    junctions: Mapping[int, Junction],
    taken_in: Mapping[int, Indices],
) -> Division:
    """`taken_in` has, by road, the stations that have to be in a junction whatever lies near."""
    ports = {arm.port: number for number, it in junctions.items() for arm in it.arms}
    counts = np.array([len(survey.along) for survey in surveys.values()])
    bases = dict(zip(surveys, (counts.cumsum() - counts).tolist(), strict=True))
    total = int(counts.sum())
    places, low, tightness = touching_places(surveys, turns, bases, total)
    reach = np.zeros(total)  # m either side of each station that is in a cluster
    reach[places[places < total]] = _MARGIN
    for road, rows in taken_in.items():
        reach[bases[road] + rows] = _MARGIN
    reach[tightness > _TIGHT] = _BEND_ROOM
    reach[[bases[road] + row for road, it in surveys.items() for row in it.folds]] = _BEND_ROOM
    reach[tightness > _HAIRPIN] = _HAIRPIN_ROOM
    rooms: dict[Port, float] = defaultdict(float)
    for turn in (turn for own in turns.values() for turn in own):
        for port in (turn.origin.arm.port, turn.target.arm.port):
            rooms[port] = max(rooms[port], turn.room)

    def divided(road: int) -> list[Piece]:
        ends = Port(road, "start"), Port(road, "end")
        at_junction = [it in ports and ports[it] not in joints for it in ends]
        own = reach[bases[road] : bases[road] + len(surveys[road].along)]
        sides = [
            junctions[ports[it]]
            for it in ends
            if it in ports and len(junctions[ports[it]].arms) > 2
        ]
        keeps_lights = len({junction.signal_plan for junction in sides}) == 2
        shortest = SHORTEST_IN_NEED if keeps_lights else SHORTEST_PIECE
        return divide(road, surveys[road], own, [rooms[it] for it in ends], at_junction, shortest)

    pieces = {road: divided(road) for road in surveys}
    grouping = _Grouping(pieces, ports, turns, places, bases, total)
    for piece in grouping.ring_pieces(surveys):
        reach[bases[piece.road] + piece.first : bases[piece.road] + piece.last + 1] = _MARGIN
        pieces[piece.road] = divided(piece.road)
    roads, firsts = list(bases), list(bases.values())
    under = {
        piece: row - firsts[index]
        for row, index in zip(low.tolist(), np.searchsorted(firsts, low, "right") - 1, strict=True)
        for piece in pieces[roads[index]]
        if piece.first <= row - firsts[index] <= piece.last
    }
    clusters = _Grouping(pieces, ports, turns, places, bases, total).clusters()
    return Division(pieces, clusters, under)


class _Grouping:
    """Clustered pieces and junctions, joined wherever they meet or their cars could touch."""

    def __init__(
        self,
        pieces: Mapping[int, Sequence[Piece]],
        ports: Mapping[Port, int],
        junctions: Collection[int],
        places: Indices,
        bases: Mapping[int, int],
        total: int,
    ) -> None:
        self._pieces, self._ports, self._junctions = pieces, ports, junctions
        self._clustered = [piece for own in pieces.values() for piece in own if not piece.is_free]
        self._members: DisjointSet[Piece | int] = DisjointSet([*junctions, *self._clustered])
        for piece in self._clustered:
            for beyond in self._neighbours(piece):
                if isinstance(beyond, int):
                    self._members.merge(piece, beyond)
        firsts = [bases[piece.road] + piece.first for piece in self._clustered]
        codes = np.where(places < total, np.searchsorted(firsts, places, "right") - 1, places)
        self._touching = [
            [
                self._clustered[code] if code < total else code - total
                for code in divmod(pair, 1 << 31)
            ]
            for pair in np.unique(codes[:, 0] << 31 | codes[:, 1]).tolist()
        ]
        for one, other in self._touching:
            self._members.merge(one, other)

    def _neighbours(self, piece: Piece) -> tuple[Piece | int | None, Piece | int | None]:
        own = self._pieces[piece.road]
        start, end = (self._ports.get(Port(piece.road, it)) for it in ("start", "end"))
        row = [start, *own, end]
        return row[own.index(piece)], row[own.index(piece) + 2]

    def ring_pieces(self, surveys: Mapping[int, Survey]) -> list[Piece]:
        """Short free pieces that form a one-way ring, which could fill up, or a loop."""
        numbers: dict[Piece | int, int] = defaultdict(lambda: len(numbers))
        found, ends = [], []
        for piece in (it for own in self._pieces.values() for it in own if it.is_free):
            survey, (before, after) = surveys[piece.road], self._neighbours(piece)
            length = survey.along[piece.last] - survey.along[piece.first]
            if length < _SHORTEST_RING_PIECE and before is not None and after is not None:
                steps = {track.step for track in survey.tracks.values()}
                if len(steps) == 1 or self._members.connected(before, after):
                    found.append(piece)
                    pair = [numbers[self._members[it]] for it in (before, after)]
                    ends.append(pair[::-1] if steps == {-1} else pair)
        if not found:
            return []
        tails, heads = np.array(ends).T
        graph = coo_array((np.ones(len(found)), (tails, heads)), shape=(len(numbers),) * 2)
        rings = connected_components(graph, connection="strong")[1]
        return list(compress(found, rings[tails] == rings[heads]))

    def clusters(self) -> list[JunctionCluster]:
        clusters: dict[Piece | int, JunctionCluster] = defaultdict(JunctionCluster)
        for number in self._junctions:
            clusters[self._members[number]].junctions.append(number)
        for piece in self._clustered:
            clusters[self._members[piece]].pieces.append(piece)
        for one, _ in self._touching:
            clusters[self._members[one]].has_overlap = True
        return list(clusters.values())
