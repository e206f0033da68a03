"""The ways through a cluster, from each free lane that leads in to each that leads out."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from drivengine_core.bake.connectors import TOUCHING
from drivengine_core.bake.driving_line import EASY_RADIUS
from drivengine_core.bake.jogs import joined_up
from drivengine_core.bake.polylines import TOLERANCE, needed
from drivengine_core.bake.roads import class_bits
from drivengine_core.records import Floats
from drivengine_core.repair.bans import Ban, banned_classes
from drivengine_core.repair.clusters import Division, JunctionCluster
from drivengine_core.repair.hairpins import Ends, steerable
from drivengine_core.repair.pieces import Piece
from drivengine_core.repair.surroundings import Surroundings
from drivengine_core.repair.survey import Survey, Track
from drivengine_core.repair.turns import Turn
from drivengine_core.roads import curves
from drivengine_core.roads.document import CLASS_NAMES, ClassName, Curve, Port
from drivengine_core.vehicles import SHORT_CLASSES

SHORT_VEHICLES: tuple[ClassName, ...] = ("car", "van")
_NOT_FOR_CARS = 1e6  # m that a leg is charged
_LANE_CHANGE = 1e3
_CHANGE_LENGTH = 14.0  # m of passage that one needs
_LONGEST_CLOSED = 25.0  # m
_STRAIGHT_WITHIN, _SHORT_LEGS = 0.3, 30.0  # radians for each, and m for both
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
    curve: Curve | None = None
    is_steerable: bool = True
    is_widened: bool = False  # its curve has left the map's own, at a hairpin

    @property
    def turns(self) -> list[Turn]:
        return [step for step in self.via if isinstance(step, Turn)]

    @property
    def only_turn(self) -> Turn | None:
        """If it is a movement of the map, unchanged."""
        return self.via[0] if len(self.via) == 1 and isinstance(self.via[0], Turn) else None

    @property
    def is_drivable(self) -> bool:
        return self.is_steerable and all(turn.is_drivable for turn in self.turns)


class Passages:
    def __init__(
        self,
        surveys: Mapping[int, Survey],
        division: Division,
        turns: Mapping[int, Sequence[Turn]],
        bans: Sequence[Ban],
        may_widen: bool,
    ) -> None:
        self._surveys, self._pieces, self._turns = surveys, division.pieces, turns
        self._low = division.low
        self._surroundings = Surroundings(surveys, division.pieces, turns) if may_widen else None
        self._bans: dict[Port, list[Ban]] = defaultdict(list)  # by their first road
        for ban in bans:
            self._bans[ban.roads[0]].append(ban)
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
        own: set[Piece | int] = {*cluster.pieces, *cluster.junctions}
        has_room = partial(self._surroundings.has_room, own) if self._surroundings else None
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
                chosen.append(self._drawn(passage, has_room))
                if chosen[-1].is_drivable:
                    served |= serves
        return chosen

    def classes(self, passage: Passage) -> tuple[ClassName, ...]:
        limits = [*map(self._classes, (passage.origin, *passage.via, passage.target))]
        banned = self._banned(passage)
        return tuple(it for it in CLASS_NAMES if it not in banned and all(it in x for x in limits))

    def speed(self, passage: Passage) -> float:
        steps = passage.origin, *passage.via, passage.target
        return min(it.speed if isinstance(it, Turn) else self.track(it).speed for it in steps)

    def ends(self, passage: Passage) -> Ends:
        """Where it leaves one lane and joins the other."""
        return self._pose(passage.origin, True), self._pose(passage.target, False)

    def _pose(self, leg: Leg, is_leaving: bool) -> curves.Pose:
        row, track = self._end_row(leg, is_leaving), self.track(leg)
        return track.points[row], self._surveys[leg.piece.road].spine.tangents[row] * track.step

    def _banned(self, passage: Passage) -> set[ClassName]:
        if not self._bans:
            return set()
        turns = passage.turns
        bans = [ban for turn in turns for ban in self._bans.get(turn.origin.arm.port, ())]
        return banned_classes(bans, turns)

    def _drawn(self, passage: Passage, has_room: Callable[[Floats], bool] | None) -> Passage:
        """With its curve. A turn on its own has been tried already, but no chain of parts has."""
        curve, classes = self._curve(passage), class_bits(self.classes(passage))
        if not classes & SHORT_CLASSES and not self._holds_long_vehicles(passage.target):
            return passage._replace(curve=curve, is_steerable=False)
        if curve is None or passage.only_turn or not passage.is_drivable or self._is_easy(passage):
            return passage._replace(curve=curve)
        found = steerable(curve, self.ends(passage), self.speed(passage), classes, has_room)
        return passage._replace(
            curve=found or curve,
            is_steerable=found is not None,
            is_widened=found is not None and found is not curve,
        )

    def _is_easy(self, passage: Passage) -> bool:
        """Whether it is one turn that has been found easy, between short and straight legs."""
        if len(turns := passage.turns) != 1 or passage.changes or turns[0].radius < EASY_RADIUS:
            return False
        (_, before), (_, after) = self.ends(passage)
        ends = (before, turns[0].origin.pose()[1]), (turns[0].target.pose()[1], after)
        is_straight = all(abs(curves.turn_angle(*it)) < _STRAIGHT_WITHIN for it in ends)
        is_short = passage.length - turns[0].length < _SHORT_LEGS
        return is_straight and is_short and "car" in self.classes(passage)

    def _holds_long_vehicles(self, leg: Leg) -> bool:
        fits = self._surveys[leg.piece.road].holds_long_vehicles(leg.slot)
        return bool(fits[leg.piece.first : leg.piece.last + 1].all())

    def _curve(self, passage: Passage) -> Curve | None:
        if passage.only_turn:
            return passage.only_turn.movement.curve
        parts = [it.centre if isinstance(it, Turn) else self._centres(it) for it in passage.via]
        ends = self._centre_ends(passage.origin, True), self._centre_ends(passage.target, False)
        line = joined_up([ends[0], *parts, ends[1]], self.speed(passage), TOUCHING)
        points = curves.without_repeats(line)
        if len(points) < 2:
            return None
        kept = points[needed(curves.distances_along(points), points, TOLERANCE)]
        kept = curves.without_repeats(kept)
        return curves.polyline(kept) if len(kept) > 1 else None

    def _classes(self, step: Leg | Turn) -> tuple[ClassName, ...]:
        own = step.movement.classes if isinstance(step, Turn) else self.track(step).slot.classes
        own = CLASS_NAMES if own is None else own
        if isinstance(step, Leg) and step.piece in self._low:
            return tuple(name for name in own if name in SHORT_VEHICLES)
        return own

    def _end_row(self, leg: Leg, is_leaving: bool) -> int:
        return leg.piece.last if (self.track(leg).step > 0) == is_leaving else leg.piece.first

    def _centre(self, leg: Leg) -> Floats:
        return self._surveys[leg.piece.road].centre_line(leg.slot, leg.piece.first, leg.piece.last)

    def _centre_end(self, leg: Leg, is_leaving: bool) -> Floats:
        point = self._surveys[leg.piece.road].centre_at(leg.slot, self._end_row(leg, is_leaving))
        return point[None]

    def _turns_round(self, passage: Passage) -> bool:
        (_, before), (_, after) = self.ends(passage)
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
            piece = self._pieces[port.road][port.index]
            legs += [Leg(piece, turn.movement.from_slot)] * piece.is_free
        return [it for it in dict.fromkeys(legs) if self.track(it).is_wide(self._end_row(it, True))]

    def _onward(self, step: Leg | Turn) -> Iterator[Leg | Turn]:
        if isinstance(step, Turn):
            port = step.target.arm.port
            yield Leg(self._pieces[port.road][port.index], step.movement.to_slot)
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
            if (step, is_closed) in seen or (is_closed and is_junk) or "car" in self._banned(way):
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
