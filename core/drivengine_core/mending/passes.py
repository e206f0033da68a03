"""The order of the mending, and the document that results from it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from msgspec.structs import replace

from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.mending import controls
from drivengine_core.mending.dead_ends import dead_ends
from drivengine_core.mending.lights import Lights
from drivengine_core.mending.overlaps import lanes_to_close, with_lane_closed
from drivengine_core.mending.passages import Leg, Passage, Passages
from drivengine_core.mending.survey import Survey
from drivengine_core.mending.tangles import Piece, Tangle, find_tangles
from drivengine_core.mending.turns import is_joint, make_room, turns_of
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.roads import curves
from drivengine_core.roads.commands import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    Command,
    SetDrivingSide,
    SetGeoreference,
)
from drivengine_core.roads.document import (
    Arm,
    Junction,
    Movement,
    MovementFilter,
    Port,
    RoadDocument,
    label,
)

_MOST_ARMS = 64
_NAMED = 3  # parts of a tangle that a message lists


class Mender:
    """Takes a document as a reader has made it: junctions list movements, and nodes directions."""

    def __init__(self, document: RoadDocument, progress: Progress) -> None:
        self._source, self._ids = document, count(document.next_id)
        self.repairs: list[Problem] = []
        roads = tracked(document.roads.items(), portion(progress, 0.0, 0.25))
        self._surveys = {number: Survey.of(road) for number, road in roads}
        for number, slot, point in list(lanes_to_close(self._surveys)):
            self._surveys[number] = Survey.of(with_lane_closed(self._surveys[number].road, slot))
            what = f"the lane in slot {slot} lies on top of another road's, and was closed"
            self._note(number, self._label(number), curves.triple(point), what)
        self._turns, joints = {}, set()
        for number, junction in tracked(document.junctions.items(), portion(progress, 0.25, 0.6)):
            self._turns[number] = list(turns_of(number, junction, self._surveys))
            if is_joint(junction, self._turns[number]):
                joints.add(number)
            else:
                for turn in self._turns[number]:
                    make_room(turn)
        ports = {arm.port: n for n, it in document.junctions.items() for arm in it.arms}
        pieces, tangles = find_tangles(self._surveys, self._turns, joints, ports)
        self._passages = Passages(self._surveys, pieces, self._turns)
        self._road_ids = {
            piece: next(self._ids) if index else number
            for number, own in pieces.items()
            for index, piece in enumerate(it for it in own if it.is_free)
        }
        self._roads = {
            number: self._surveys[piece.road].part(piece.first, piece.last)
            for piece, number in self._road_ids.items()
        }
        self._lights = {number: Lights(plan) for number, plan in document.signal_plans.items()}
        self._junctions: dict[int, Junction] = {}
        for tangle in tracked(tangles, portion(progress, 0.7, 1.0)):
            self._add_junction(tangle)

    def add_turning_circles(self) -> None:
        """At the dead ends that have room for one."""
        attached = {arm.port for junction in self._junctions.values() for arm in junction.arms}
        for arm in dead_ends(self._roads, attached, self._surveys):
            self._junctions[next(self._ids)] = Junction(arm.point, arms=(arm,))

    def commands(self) -> Iterator[Command]:
        yield SetDrivingSide(self._source.driving_side)
        yield SetGeoreference(self._source.georeference)
        yield from (AddRoad(road, number) for number, road in self._roads.items())
        users = {it.signal_plan: it for it in self._junctions.values() if it.signal_plan}
        for number, junction in users.items():
            plan, changes = self._lights[number].finish()
            for what in changes:
                self._note(
                    number, label("signal plan", number, junction.name), junction.point, what
                )
            yield AddSignalPlan(plan, number)
        yield from (AddJunction(junction, number) for number, junction in self._junctions.items())

    def _note(self, source: int, name: str, point: tuple[float, float, float], what: str) -> None:
        self.repairs.append(Problem(ProblemKind.REPAIRED, source, point, f"{name}: {what}"))

    def _port(self, leg: Leg, is_arriving: bool) -> Port:
        is_end = (self._passages.track(leg).step > 0) == is_arriving
        return Port(self._road_ids[leg.piece], "end" if is_end else "start")

    def _add_junction(self, tangle: Tangle) -> None:
        ends = {
            it: (self._port(it.origin, True), self._port(it.target, False))
            for it in self._passages.through(tangle)
        }
        ports = list(dict.fromkeys(port for pair in ends.values() for port in pair))
        arm_ids = {port: index for index, port in enumerate(ports[:_MOST_ARMS])}
        ways = {
            passage: (arm_ids[one], arm_ids[other])
            for passage, (one, other) in ends.items()
            if one in arm_ids and other in arm_ids
        }
        number = tangle.junctions[0] if tangle.junctions else next(self._ids)
        old = [self._source.junctions[it] for it in tangle.junctions]
        if not ways:
            self._note_loss(tangle.pieces)
            return
        control, plan = controls.control_of(old, [turn for it in ways for turn in it.turns])
        earlier = controls.priorities(ways)
        movements: dict[MovementFilter, Movement] = {}
        for passage, way in sorted(ways.items(), key=lambda it: not _is_drivable(it[0])):
            movement = self._movement(passage, way, earlier[passage])
            key = MovementFilter.of(number, movement)
            if movements.setdefault(key, movement) is movement and plan:
                self._lights[plan].add(
                    key, passage.turns, self._passages.track(passage.origin).speed
                )
        arms = tuple(self._arm(arm, port, ways) for port, arm in arm_ids.items())
        middle = curves.triple(np.mean([arm.point for arm in arms], axis=0).round(3))
        point = old[0].point if len(old) == 1 else middle
        name = next((junction.name for junction in old if junction.name), "")
        self._junctions[number] = Junction(
            point, name, control, arms, tuple(movements.values()), plan
        )
        for what in self._changes(tangle, plan, len(ports)):
            self._note(number, label("junction", number, name), point, what)

    def _movement(
        self, passage: Passage, way: tuple[int, int], earlier: tuple[tuple[int, int], ...] | None
    ) -> Movement:
        ends = passage._replace(via=())
        classes, speed = self._passages.classes(passage), self._passages.speed(passage)
        own_limit = (
            passage.turns[0].movement.speed_limit
            if len(passage.via) == 1 and passage.turns
            else None
        )
        return Movement(
            way[0],
            passage.origin.slot,
            way[1],
            passage.target.slot,
            self._passages.curve(passage),
            speed if speed < self._passages.speed(ends) else own_limit,
            None if classes == self._passages.classes(ends) else classes,
            earlier,
        )

    def _arm(self, arm: int, port: Port, ways: dict[Passage, tuple[int, int]]) -> Arm:
        """Where no car can drive on, or none can come from, the map is open."""
        leaving = [it for it, way in ways.items() if way[0] == arm and _is_drivable(it)]
        is_fed = any(way[1] == arm and _is_drivable(it) for it, way in ways.items())
        made = Arm.at(arm, self._roads[port.road], port, controls.sign_of(leaving))
        section = self._roads[port.road].nodes[0].section
        arrives = {
            (slot.direction == "forward") == (port.end == "end")
            for slot in section.left + section.right
            if slot.kind == "lane"
        }
        return replace(
            made, is_entry=False in arrives and not is_fed, is_exit=True in arrives and not leaving
        )

    def _changes(self, tangle: Tangle, plan: int | None, arm_count: int) -> Iterator[str]:
        junctions = [self._source.junctions[it] for it in tangle.junctions]
        if tangle.has_overlap or not junctions:
            roads = _listed([self._label(piece.road) for piece in tangle.pieces])
            yield f"it takes in the place where cars on {roads or 'its roads'} could have touched"
        if len(junctions) > 1:
            names = [repr(it.name) for it in junctions if it.name] or ["its neighbours"]
            yield f"it joins {_listed(names)}, with no room to wait between them"
        if others := {it.signal_plan for it in junctions} - {plan, None}:
            yield f"it follows one signal plan, and {len(others)} more no longer apply to it"
        if arm_count > _MOST_ARMS:
            yield f"it has more than {_MOST_ARMS} arms, so the rest are open ends"

    def _note_loss(self, pieces: list[Piece]) -> None:
        lost = defaultdict(list)
        for piece in pieces:
            lost[piece.road].append(piece)
        for road, (piece, *_) in lost.items():
            point = curves.triple(self._surveys[road].spine.points[piece.first])
            what = "a part that overlaps, or is too short or tight, leads nowhere and was left out"
            self._note(road, self._label(road), point, what)

    def _label(self, road: int) -> str:
        return label("road", road, self._source.roads[road].name)


def _is_drivable(passage: Passage) -> bool:
    return all(turn.is_drivable for turn in passage.turns)


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
