"""The commands: the only way in which a road document changes."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    Arm,
    ArmId,
    Control,
    DrivingSide,
    Edit,
    Junction,
    LaneCurve,
    Movement,
    ObjectId,
    Port,
    Road,
    RoadDocument,
    Sign,
    SignalPlan,
    Waypoint,
)
from drivengine_core.roads.zone_commands import AddZone, ChangeZone, MapZone, RemoveZone

SHORTEST_SPAN = 1e-3  # m between successive points of a curve
LONGEST_CURVE = 100_000.0  # m

Item = TypeVar("Item")
Placed = TypeVar("Placed", Arm, Waypoint)


class SetDrivingSide(Edit, frozen=True):
    """Choose the side that junctions assume. Each lane keeps its own direction."""

    side: DrivingSide

    def run(self, document: RoadDocument) -> None:
        document.driving_side = self.side


class SetGeoreference(Edit, frozen=True):
    """Say where on Earth the coordinates lie, as a PROJ string."""

    georeference: str | None

    def run(self, document: RoadDocument) -> None:
        document.georeference = self.georeference


class AddRoad(Edit, frozen=True):
    """Add a road with both ends free, and return its id."""

    road: Road
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        road_id = _claim_id(document, self.id)
        _store_road(document, road_id, self.road)
        return road_id


class RemoveRoad(Edit, frozen=True):
    """Remove a road, with the arms that held it and the movements through them."""

    road: ObjectId

    def run(self, document: RoadDocument) -> None:
        _find(document.roads, "road", self.road)
        for port in (Port(self.road, "start"), Port(self.road, "end")):
            if port in document.ports:
                _remove_arm(document, port)
        del document.roads[self.road]


class AddJunction(Edit, frozen=True):
    """Add a junction, snap the road ends in its ports to its arms, and return its id."""

    junction: Junction
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        junction_id = _claim_id(document, self.id)
        _store_junction(document, junction_id, self.junction)
        return junction_id


class RemoveJunction(Edit, frozen=True):
    """Remove a junction. Its roads stay, with free ends."""

    junction: ObjectId

    def run(self, document: RoadDocument) -> None:
        for arm in _find(document.junctions, "junction", self.junction).arms:
            del document.ports[arm.port]
        del document.junctions[self.junction]


class MoveJunction(Edit, frozen=True):
    """Move a junction, and with it the road ends that are attached to it."""

    junction: ObjectId
    point: Point

    def run(self, document: RoadDocument) -> None:
        junction = _find(document.junctions, "junction", self.junction)
        shift = np.subtract(self.point, junction.point)

        def moved(part: Placed) -> Placed:
            return replace(part, point=curves.triple(part.point + shift))

        movements = junction.movements and tuple(
            replace(movement, curve=movement.curve and tuple(map(moved, movement.curve)))
            for movement in junction.movements
        )
        arms = tuple(map(moved, junction.arms))
        junction = replace(junction, point=self.point, arms=arms, movements=movements)
        _store_junction(document, self.junction, junction)


class AttachRoad(Edit, frozen=True):
    """Give a junction a new arm where a road ends, and return the arm's id."""

    port: Port
    junction: ObjectId
    sign: Sign | None = None
    arm: ArmId | None = None  # None: the lowest free one

    def run(self, document: RoadDocument) -> int:
        junction = _find(document.junctions, "junction", self.junction)
        nodes = _find(document.roads, "road", self.port.road).nodes
        free = set(range(64)) - {arm.id for arm in junction.arms}
        if not free:
            raise CommandError(f"junction {self.junction} has 64 arms, which is the limit")
        index, outward = (0, 1.0) if self.port.end == "start" else (-1, -1.0)
        direction = curves.triple(outward * curves.directions(nodes)[index])
        arm_id = min(free) if self.arm is None else self.arm
        arm = Arm(arm_id, nodes[index].point, direction, self.port, self.sign)
        _store_junction(document, self.junction, replace(junction, arms=(*junction.arms, arm)))
        return arm_id


class SetMovements(Edit, frozen=True):
    """List the ways through a junction, or with None leave them to the bake."""

    junction: ObjectId
    movements: tuple[Movement, ...] | None

    def run(self, document: RoadDocument) -> None:
        junction = _find(document.junctions, "junction", self.junction)
        _store_junction(document, self.junction, replace(junction, movements=self.movements))


class SetControl(Edit, frozen=True):
    """Choose how a junction gives right of way."""

    junction: ObjectId
    control: Control
    signal_plan: ObjectId | None = None

    def run(self, document: RoadDocument) -> None:
        junction = _find(document.junctions, "junction", self.junction)
        if self.control != junction.control:
            junction = _without_priorities(junction)
        junction = replace(junction, control=self.control, signal_plan=self.signal_plan)
        _store_junction(document, self.junction, junction)


class SetSign(Edit, frozen=True):
    """Put a sign on an arm, or with None take it away."""

    junction: ObjectId
    arm: ArmId
    sign: Sign | None

    def run(self, document: RoadDocument) -> None:
        junction = _find(document.junctions, "junction", self.junction)
        arms = {arm.id: arm for arm in junction.arms}
        arms[self.arm] = replace(_find(arms, "arm", self.arm), sign=self.sign)
        junction = replace(_without_priorities(junction), arms=tuple(arms.values()))
        _store_junction(document, self.junction, junction)


class AddSignalPlan(Edit, frozen=True):
    """Add a signal plan for junctions to name, and return its id."""

    plan: SignalPlan
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        if max(self.plan.rail_groups, default=-1) >= len(self.plan.groups):
            raise CommandError(f"rail group {max(self.plan.rail_groups)} is missing")
        for number, phase in enumerate(self.plan.phases):
            listed = [*phase.protected, *phase.permitted, *phase.amber]
            if phase.longest is not None and phase.longest < phase.duration:
                raise CommandError(f"phase {number} has a longest time below its duration")
            if len(set(listed)) < len(listed):
                raise CommandError(f"phase {number} lists a group twice")
            if max(listed, default=-1) >= len(self.plan.groups):
                raise CommandError(f"phase {number} lists group {max(listed)}, which is missing")
        plan_id = _claim_id(document, self.id)
        document.signal_plans[plan_id] = self.plan
        return plan_id


Command = (
    SetDrivingSide
    | SetGeoreference
    | AddRoad
    | RemoveRoad
    | AddJunction
    | RemoveJunction
    | MoveJunction
    | AttachRoad
    | SetMovements
    | SetControl
    | SetSign
    | AddSignalPlan
    | AddZone
    | ChangeZone
    | RemoveZone
    | MapZone
)


def run_commands(
    document: RoadDocument, commands: Iterable[Command]
) -> tuple[RoadDocument, list[int | None]]:
    """The document after all the commands, and each one's result. The original stays as it was."""
    draft = document.copy()
    results: list[int | None] = []
    for command in commands:
        try:
            results.append(command.run(draft))
        except CommandError as error:
            raise CommandError(f"{type(command).__name__}: {error}") from None
    return draft, results


def _find(items: Mapping[int, Item], kind: str, number: int) -> Item:
    if number not in items:
        raise CommandError(f"there is no {kind} {number}")
    return items[number]


def _without_priorities(junction: Junction) -> Junction:
    """A new rule would change nothing while the movements list whom they give way to."""
    movements = junction.movements and tuple(
        replace(movement, gives_way_to=None) for movement in junction.movements
    )
    return replace(junction, movements=movements)


def _claim_id(document: RoadDocument, wanted: int | None) -> int:
    number = document.next_id if wanted is None else wanted
    if number in document.roads or number in document.junctions or number in document.signal_plans:
        raise CommandError(f"id {number} is taken")
    if number >= 1 << 27:
        raise CommandError("the document has run out of ids")
    document.next_id = max(document.next_id, number + 1)
    return number


def _check_direction(direction: tuple[float, float, float] | None, owner: str) -> None:
    if direction is not None and math.hypot(*direction[:2]) <= abs(direction[2]):
        raise CommandError(f"{owner} has a direction that is zero or steeper than 45 degrees")


def _check_chain(chain: curves.Chain, owner: str) -> None:
    gaps = [
        math.hypot(b.point[0] - a.point[0], b.point[1] - a.point[1]) for a, b in pairwise(chain)
    ]
    if min(gaps) < SHORTEST_SPAN:
        raise CommandError(f"{owner} has two points in one place, at index {np.argmin(gaps)}")
    if sum(gaps) > LONGEST_CURVE:
        raise CommandError(f"{owner} is longer than the limit of {LONGEST_CURVE / 1000:.0f} km")
    for link in chain:
        _check_direction(link.direction, owner)


def _store_road(document: RoadDocument, road_id: int, road: Road) -> None:
    _check_chain(road.nodes, f"road {road_id}")
    for lane in road.lane_curves:
        _check_chain(lane.curve, f"the curve of slot {lane.slot} of road {road_id}")
    document.roads[road_id] = road


def _store_junction(document: RoadDocument, junction_id: int, junction: Junction) -> None:
    owner = f"junction {junction_id}"
    arm_ids = {arm.id for arm in junction.arms}
    if min(len(arm_ids), len({arm.port for arm in junction.arms})) < len(junction.arms):
        raise CommandError(f"{owner} has two arms with one id or one road end")
    if junction.signal_plan is not None:
        _find(document.signal_plans, "signal plan", junction.signal_plan)
    for movement in junction.movements or ():
        if missing := {movement.from_arm, movement.to_arm} - arm_ids:
            raise CommandError(f"{owner} has no arm {missing.pop()}")
        if movement.curve:
            _check_chain(movement.curve, f"a movement of {owner}")
    for arm in junction.arms:
        _check_direction(arm.direction, f"arm {arm.id} of {owner}")
        holder = document.ports.setdefault(arm.port, junction_id)
        if holder != junction_id:
            road, end = arm.port.road, arm.port.end
            raise CommandError(f"the {end} of road {road} is attached to junction {holder}")
        _snap(document, arm)
    document.junctions[junction_id] = junction


def _snap(document: RoadDocument, arm: Arm) -> None:
    road = _find(document.roads, "road", arm.port.road)
    index, outward = (0, 1.0) if arm.port.end == "start" else (-1, -1.0)
    x, y, z = arm.direction
    nodes, before = list(road.nodes), road.nodes[index]
    nodes[index] = replace(
        before, point=arm.point, direction=(outward * x, outward * y, outward * z)
    )
    if nodes[index] != before:
        lanes = tuple(_dragged(lane, index, before.point, arm.point) for lane in road.lane_curves)
        _store_road(document, arm.port.road, replace(road, nodes=tuple(nodes), lane_curves=lanes))


def _dragged(lane: LaneCurve, index: int, start: Point, end: Point) -> LaneCurve:
    """With one end moved as the road's is, and the rest by less and less."""
    points = np.array([waypoint.point for waypoint in lane.curve])
    along = curves.distances_along(points)
    points += np.outer(1 - np.abs(along - along[index]) / along[-1], np.subtract(end, start))
    moved = (
        replace(it, point=curves.triple(at)) for it, at in zip(lane.curve, points, strict=True)
    )
    return replace(lane, curve=tuple(moved))


def _remove_arm(document: RoadDocument, port: Port) -> None:
    junction_id = document.ports.pop(port)
    junction = document.junctions[junction_id]
    arms = tuple(arm for arm in junction.arms if arm.port != port)
    kept = {arm.id for arm in arms}
    movements = junction.movements and tuple(
        replace(way, gives_way_to=ways and tuple(it for it in ways if kept.issuperset(it)))
        for way in junction.movements
        if {way.from_arm, way.to_arm} <= kept
        for ways in [way.gives_way_to]
    )
    document.junctions[junction_id] = replace(junction, arms=arms, movements=movements)
