"""The ways through a cluster, from each free lane that leads in to each that leads out."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from drivengine_core.bake.polylines import TOLERANCE, needed
from drivengine_core.records import Floats
from drivengine_core.repair.clusters import JunctionCluster
from drivengine_core.repair.pieces import Piece
from drivengine_core.repair.survey import Survey, Track
from drivengine_core.repair.turns import Turn, joined_up
from drivengine_core.roads import curves
from drivengine_core.roads.document import CLASS_NAMES, ClassName, Curve

_NOT_FOR_CARS = 1e6  # m that a leg is charged
_LANE_CHANGE = 1e3
_CHANGE_LENGTH = 14.0  # m of passage that one needs
_LONGEST_CLOSED = 25.0  # m
_U_TURN_BEYOND = 2.8  # radians


class Leg(NamedTuple):
    """A lane of a piece."""

    piece: Piece
    slot: int


class Passage(NamedTuple):
    origin: Leg
    via: tuple[Leg | Turn, ...]
    target: Leg
    changes: int  # of lane
    length: float

    @property
    def turns(self) -> list[Turn]:
        return [step for step in self.via if isinstance(step, Turn)]

    @property
    def only_turn(self) -> Turn | None:
        """If it is a movement of the map, unchanged."""
        return self.via[0] if len(self.via) == 1 and isinstance(self.via[0], Turn) else None

    @property
    def is_drivable(self) -> bool:
        return all(turn.is_drivable for turn in self.turns)


class Passages:
    def __init__(
        self,
        surveys: Mapping[int, Survey],
        pieces: Mapping[int, Sequence[Piece]],
        turns: Mapping[int, Sequence[Turn]],
    ) -> None:
        self._surveys, self._pieces, self._turns = surveys, pieces, turns
        self._leaving: dict[tuple[int, int], list[Turn]] = defaultdict(list)
        for turn in (turn for own in turns.values() for turn in own):
            self._leaving[turn.origin.arm.port.road, turn.movement.from_slot].append(turn)
        self._centres = cache(self._centre)
        self._centre_ends = cache(self._centre_end)

    def track(self, leg: Leg) -> Track:
        return self._surveys[leg.piece.road].tracks[leg.slot]

    def through(self, cluster: JunctionCluster) -> list[Passage]:
        """Every way that keeps to its lanes, and of the others those that are missed otherwise."""
        self._centres.cache_clear()
        found = [passage for leg in self._entrances(cluster) for passage in self._search(leg)]
        found.sort(key=lambda it: (it.changes, self._turns_round(it)))
        chosen: list[Passage] = []
        served: set[object] = set()
        for passage in found:
            serves: set[object] = {("from", passage.origin), ("to", passage.target)}
            if not self._turns_round(passage):
                serves.add((passage.origin.piece, passage.target.piece))
            elif passage.changes:
                continue
            if not passage.changes:
                serves.update(passage.via)
            if serves - served or not (passage.changes or self._turns_round(passage)):
                chosen.append(passage)
                if passage.is_drivable:
                    served |= serves
        return chosen

    def classes(self, passage: Passage) -> tuple[ClassName, ...]:
        limits = [*map(self._classes, (passage.origin, *passage.via, passage.target))]
        return tuple(name for name in CLASS_NAMES if all(name in it for it in limits))

    def speed(self, passage: Passage) -> float:
        steps = passage.origin, *passage.via, passage.target
        return min(it.speed if isinstance(it, Turn) else self.track(it).speed for it in steps)

    def curve(self, passage: Passage) -> Curve | None:
        if passage.only_turn:
            return passage.only_turn.movement.curve
        parts = [it.centre if isinstance(it, Turn) else self._centres(it) for it in passage.via]
        ends = self._centre_ends(passage.origin, True), self._centre_ends(passage.target, False)
        points = curves.without_repeats(joined_up([ends[0], *parts, ends[1]], self.speed(passage)))
        if len(points) < 2:
            return None
        kept = points[needed(curves.distances_along(points), points, TOLERANCE)]
        kept = curves.without_repeats(kept)
        return curves.polyline(kept) if len(kept) > 1 else None

    def _classes(self, step: Leg | Turn) -> tuple[ClassName, ...]:
        own = step.movement.classes if isinstance(step, Turn) else self.track(step).slot.classes
        return CLASS_NAMES if own is None else own

    def _end_row(self, leg: Leg, is_leaving: bool) -> int:
        return leg.piece.last if (self.track(leg).step > 0) == is_leaving else leg.piece.first

    def _centre(self, leg: Leg) -> Floats:
        return self._surveys[leg.piece.road].centre_line(leg.slot, leg.piece.first, leg.piece.last)

    def _centre_end(self, leg: Leg, is_leaving: bool) -> Floats:
        point = self._surveys[leg.piece.road].centre_at(leg.slot, self._end_row(leg, is_leaving))
        return point[None]

    def _turns_round(self, passage: Passage) -> bool:
        before, after = (
            self._surveys[leg.piece.road].spine.tangents[self._end_row(leg, is_leaving)]
            * self.track(leg).step
            for leg, is_leaving in ((passage.origin, True), (passage.target, False))
        )
        return abs(curves.turn_angle(before, after)) > _U_TURN_BEYOND

    def _beyond(self, piece: Piece, step: int) -> Piece | None:
        own = self._pieces[piece.road]
        index = own.index(piece) + step
        return own[index] if 0 <= index < len(own) else None

    def _entrances(self, cluster: JunctionCluster) -> list[Leg]:
        legs = [
            Leg(before, key)
            for piece in cluster.pieces
            for key, track in self._surveys[piece.road].tracks.items()
            if (before := self._beyond(piece, -track.step))
        ]
        for turn in (turn for number in cluster.junctions for turn in self._turns[number]):
            port = turn.origin.arm.port
            piece = self._pieces[port.road][0 if port.end == "start" else -1]
            legs += [Leg(piece, turn.movement.from_slot)] * piece.is_free
        return [it for it in dict.fromkeys(legs) if self.track(it).is_wide(self._end_row(it, True))]

    def _onward(self, step: Leg | Turn) -> Iterator[Leg | Turn]:
        if isinstance(step, Turn):
            port = step.target.arm.port
            yield Leg(
                self._pieces[port.road][0 if port.end == "start" else -1], step.movement.to_slot
            )
        elif piece := self._beyond(step.piece, self.track(step).step):
            yield Leg(piece, step.slot)
        else:
            yield from self._leaving[step.piece.road, step.slot]

    def _neighbours(self, leg: Leg) -> list[Leg]:
        tracks = self._surveys[leg.piece.road].tracks
        keys, step = list(tracks), tracks[leg.slot].step
        beside = keys[max(keys.index(leg.slot) - 1, 0) : keys.index(leg.slot) + 2]
        return [Leg(leg.piece, it) for it in beside if it != leg.slot and tracks[it].step == step]

    def _length(self, step: Leg | Turn) -> float:
        if isinstance(step, Turn):
            return step.length
        along = self._surveys[step.piece.road].along
        return float(along[step.piece.last] - along[step.piece.first])

    def _search(self, origin: Leg) -> Iterator[Passage]:
        """The shortest way to each lane out. A turn that is closed is never part of a long one."""
        order, seen = count(), set()
        heap = [
            (0.0, next(order), Passage(origin, (it,), origin, 0, 0.0))
            for it in self._onward(origin)
        ]
        while heap:
            cost, _, way = heapq.heappop(heap)
            step = way.via[-1]
            is_closed = not way.is_drivable
            is_junk = len(way.turns) > 1 or way.changes or way.length > _LONGEST_CLOSED
            if (step, is_closed) in seen or (is_closed and is_junk):
                continue
            seen.add((step, is_closed))
            if isinstance(step, Leg) and step.piece.is_free:
                passage = way._replace(via=way.via[:-1], target=step)
                fits = self.track(step).is_wide(self._end_row(step, False))
                fits &= way.length >= way.changes * _CHANGE_LENGTH
                if fits and (is_closed or self.classes(passage)):
                    yield passage
                continue
            length = self._length(step)
            cost += length + _NOT_FOR_CARS * ("car" not in self._classes(step))
            leaving = [step, *(self._neighbours(step) if isinstance(step, Leg) else ())]
            for changes, lane in ((int(it is not step), it) for it in leaving):
                for onward in self._onward(lane):
                    longer = way._replace(
                        via=(*way.via, onward),
                        changes=way.changes + changes,
                        length=way.length + length,
                    )
                    heapq.heappush(heap, (cost + changes * _LANE_CHANGE, next(order), longer))
