"""The junction that a cluster becomes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from drivengine_core.bake.connectors import turns_round
from drivengine_core.repair import controls
from drivengine_core.repair.clusters import JunctionCluster
from drivengine_core.repair.controls import Way
from drivengine_core.repair.lights import Lights
from drivengine_core.repair.merged_plans import merged_plan
from drivengine_core.repair.passages import Leg, Passage, Passages
from drivengine_core.repair.pieces import Piece
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    MOST_ARMS,
    Arm,
    Junction,
    Movement,
    MovementFilter,
    Port,
    Road,
    RoadDocument,
    label,
)

_NAMED = 3  # parts of a cluster that a message lists


class JunctionMaker:
    def __init__(
        self,
        source: RoadDocument,
        passages: Passages,
        road_ids: Mapping[Piece, int],
        roads: Mapping[int, Road],
        unused_ids: Iterator[int],
    ) -> None:
        self._source, self._passages, self._unused_ids = source, passages, unused_ids
        self._road_ids, self._roads = road_ids, roads
        self.lights = {number: Lights(plan) for number, plan in source.signal_plans.items()}

    def make(self, number: int, cluster: JunctionCluster) -> tuple[Junction | None, list[str]]:
        """The junction, if any way leads through it; and how it differs from the map's own."""
        found = [it for it in self._passages.through(cluster) if not self._only_hides_a_u_turn(it)]
        ends = {
            it: (self._port(it.origin, True), self._port(it.target, False))
            for it in _without_closed_repeats(found)
        }
        ports = list(dict.fromkeys(port for pair in ends.values() for port in pair))
        arm_ids = {port: index for index, port in enumerate(ports[:MOST_ARMS])}
        ways = {
            passage: (arm_ids[one], arm_ids[other])
            for passage, (one, other) in ends.items()
            if one in arm_ids and other in arm_ids
        }
        if not ways:
            return None, []
        old = [self._source.junctions[it] for it in cluster.junctions]
        control = controls.control_of(old, [turn for it in ways for turn in it.turns])
        plan = self._plan(old)
        arms = tuple(self._arm(arm, port, ways) for port, arm in arm_ids.items())
        middle = curves.triple(np.mean([arm.point for arm in arms], axis=0).round(3))
        point = old[0].point if len(old) == 1 else middle
        name = next((junction.name for junction in old if junction.name), "")
        junction = Junction(point, name, control, arms, self._movements(number, ways, plan), plan)
        changes = list(self._changes(cluster, old, found))
        if len(ports) > MOST_ARMS:
            changes.append(f"it has more than {MOST_ARMS} arms, so the rest are open ends")
        return junction, changes

    def _only_hides_a_u_turn(self, passage: Passage) -> bool:
        """Whether it is closed for a U-turn within it, but is none itself."""
        if passage.is_drivable or not any(turn.is_tight_u_turn for turn in passage.turns):
            return False
        is_back = passage.origin.piece == passage.target.piece
        return not (is_back or turns_round(*self._passages.ends(passage)))

    def _plan(self, old: Sequence[Junction]) -> int | None:
        """The plan of these junctions, or a new one that runs all of theirs together."""
        uses = Counter(it.signal_plan for it in old for _ in it.movements or () if it.signal_plan)
        if len(uses) < 2:
            return next(iter(uses), None)
        plans = [self._source.signal_plans[it] for it, _ in uses.most_common()]
        self.lights[number := next(self._unused_ids)] = Lights(merged_plan(plans))
        return number

    def _port(self, leg: Leg, is_arriving: bool) -> Port:
        is_end = (self._passages.track(leg).step > 0) == is_arriving
        return Port(self._road_ids[leg.piece], "end" if is_end else "start")

    def _arm(self, arm: int, port: Port, ways: Mapping[Passage, Way]) -> Arm:
        """Where no car can drive on, or none can come from, the map is open."""
        leaving = [it for it, way in ways.items() if way[0] == arm and it.is_drivable]
        is_fed = any(way[1] == arm and it.is_drivable for it, way in ways.items())
        road = self._roads[port.road]
        arrives = {
            (slot.direction == "forward") == (port.end == "end")
            for slot in road.nodes[0].section.left + road.nodes[0].section.right
            if slot.kind == "lane"
        }
        return replace(
            Arm.at(arm, road, port, controls.sign_of(leaving)),
            is_entry=False in arrives and not is_fed,
            is_exit=True in arrives and not leaving,
        )

    def _movements(
        self, number: int, ways: Mapping[Passage, Way], plan: int | None
    ) -> tuple[Movement, ...]:
        """One for each pair of lanes, and a drivable one where there is a choice."""
        earlier = controls.priorities(ways)
        movements: dict[MovementFilter, Movement] = {}
        for passage in sorted(ways, key=lambda it: not it.is_drivable):
            movement = replace(
                self._movement(passage, ways[passage]), gives_way_to=earlier[passage]
            )
            key = MovementFilter.of(number, movement)
            if movements.setdefault(key, movement) is movement and plan and passage.is_drivable:
                approach = self._passages.track(passage.origin)
                controls_met = (self._source.junctions[it.junction].control for it in passage.turns)
                crosses_rails = "rail_crossing" in controls_met
                self.lights[plan].add(key, passage.turns, approach.speed, crosses_rails)
        return tuple(movements.values())

    def _movement(self, passage: Passage, way: Way) -> Movement:
        """With a limit and classes of its own only where those of its two lanes would not do."""
        ends = passage._replace(via=())
        classes = self._passages.classes(passage) if passage.is_drivable else ()
        limit: float | None = self._passages.speed(passage)
        if limit == self._passages.speed(ends):
            limit = passage.only_turn.movement.speed_limit if passage.only_turn else None
        return Movement(
            way[0],
            passage.origin.slot,
            way[1],
            passage.target.slot,
            passage.curve,
            limit,
            None if classes == self._passages.classes(ends) else classes,
        )

    def _changes(
        self,
        cluster: JunctionCluster,
        old: Sequence[Junction],
        passages: Sequence[Passage],
    ) -> Iterator[str]:
        roads = _listed(
            [label("road", it.road, self._source.roads[it.road].name) for it in cluster.pieces]
        )
        if cluster.has_overlap:
            yield f"it takes in the place where cars on {roads or 'its roads'} could have touched"
        elif not old and any(it.is_drivable for it in passages):
            yield f"it takes in a bend of {roads} that was too tight"
        elif any(turn.was_too_tight and turn.is_drivable for it in passages for turn in it.turns):
            yield "it was enlarged, for a turn that was too tight"
        if len(old) > 1:
            names = [repr(it.name) for it in old if it.name] or ["its neighbours"]
            yield f"it joins {_listed(names)}, with no room to wait between them"
        if len(plans := {it.signal_plan for it in old} - {None}) > 1:
            yield f"their {len(plans)} signal plans now run on one cycle"
        if any(passage.is_widened for passage in passages):
            yield "a hairpin was widened"
        closed = Counter(_why_closed(it) for it in passages if not it.is_drivable)
        yield from (f"{count} of its ways {why}" for why, count in closed.items())


def _without_closed_repeats(passages: Sequence[Passage]) -> list[Passage]:
    """A closed chain of turns stays as a lane only to show a turn that no other lane does."""
    shown = {turn for it in passages if it.is_drivable for turn in it.turns}
    repeats = set()
    for passage in sorted((it for it in passages if not it.is_drivable), key=lambda it: it.length):
        if len(passage.turns) > 1 and shown.issuperset(passage.turns):
            repeats.add(passage)
        shown.update(passage.turns)
    return [it for it in passages if it not in repeats]


def _why_closed(passage: Passage) -> str:
    if any(turn.is_closed for turn in passage.turns):
        return "are closed, as one of their lanes is"
    if any(turn.is_cliff for turn in passage.turns):
        return "are closed, as the roads end too far above one another"
    if any(turn.is_tight_u_turn for turn in passage.turns):
        return "are U-turns with no room for a car, and are closed"
    return "are closed, as they are too tight for the vehicles that may use them"


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
