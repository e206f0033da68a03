"""Checks parts and puts them into a document, so that no id dangles and no gap opens."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import LARGEST_COORDINATE, Point
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    ID_LIMIT,
    MOST_NODES,
    Arm,
    Junction,
    LaneCurve,
    MovementFilter,
    Port,
    Road,
    RoadDocument,
)

_SHORTEST_SPAN = 1e-3  # m between successive points of a curve
LONGEST_CURVE = 100_000.0  # m

_Item = TypeVar("_Item")


def find(items: Mapping[int, _Item], kind: str, number: int) -> _Item:
    if number not in items:
        raise CommandError(f"there is no {kind} {number}")
    return items[number]


def claim_id(document: RoadDocument, wanted: int | None) -> int:
    number = document.next_id if wanted is None else wanted
    if number in document.roads or number in document.junctions or number in document.signal_plans:
        raise CommandError(f"id {number} is taken")
    if number >= ID_LIMIT:
        raise CommandError("the document has run out of ids")
    document.next_id = max(document.next_id, number + 1)
    return number


def _check_way(direction: tuple[float, float, float] | None, owner: str) -> None:
    if direction is not None and math.hypot(*direction[:2]) <= abs(direction[2]):
        raise CommandError(f"{owner} has a direction that is zero or steeper than 45 degrees")


def _check_chain(chain: curves.Chain, owner: str) -> None:
    gaps = [
        math.hypot(b.point[0] - a.point[0], b.point[1] - a.point[1]) for a, b in pairwise(chain)
    ]
    if min(gaps) < _SHORTEST_SPAN:
        raise CommandError(f"{owner} has two points in one place, at index {np.argmin(gaps)}")
    if sum(gaps) > LONGEST_CURVE:
        raise CommandError(f"{owner} is longer than the limit of {LONGEST_CURVE / 1000:.0f} km")
    for link in chain:
        if max(map(abs, link.point)) > LARGEST_COORDINATE:  # a command may have worked it out
            raise CommandError(f"{owner} lies too far from the origin")
        _check_way(link.direction, owner)


def store_road(document: RoadDocument, road_id: int, road: Road) -> None:
    if len(road.nodes) > MOST_NODES:
        raise CommandError(f"road {road_id} would have more than {MOST_NODES} nodes")
    _check_chain(road.nodes, f"road {road_id}")
    for lane in road.lane_curves:
        _check_chain(lane.curve, f"the curve of slot {lane.slot} of road {road_id}")
    document.roads[road_id] = road


def store_junction(document: RoadDocument, junction_id: int, junction: Junction) -> None:
    owner = f"junction {junction_id}"
    arm_ids = {arm.id for arm in junction.arms}
    if min(len(arm_ids), len({arm.port for arm in junction.arms})) < len(junction.arms):
        raise CommandError(f"{owner} has two arms with one id or one road end")
    if junction.signal_plan is not None:
        find(document.signal_plans, "signal plan", junction.signal_plan)
    for movement in junction.movements or ():
        if missing := {movement.from_arm, movement.to_arm} - arm_ids:
            raise CommandError(f"{owner} has no arm {missing.pop()}")
        if movement.curve:
            _check_chain(movement.curve, f"a movement of {owner}")
    for arm in junction.arms:
        _check_way(arm.direction, f"arm {arm.id} of {owner}")
        holder = document.ports.setdefault(arm.port, junction_id)
        if holder != junction_id:
            road, end = arm.port.road, arm.port.end
            raise CommandError(f"the {end} of road {road} is attached to junction {holder}")
        _snap(document, arm)
    document.junctions[junction_id] = junction


def _snap(document: RoadDocument, arm: Arm) -> None:
    road = find(document.roads, "road", arm.port.road)
    index, outward = arm.port.index, arm.port.inward
    x, y, z = arm.direction
    nodes, before = list(road.nodes), road.nodes[index]
    nodes[index] = replace(
        before, point=arm.point, direction=(outward * x, outward * y, outward * z)
    )
    if nodes[index] != before:
        lanes = tuple(_dragged(lane, index, before.point, arm.point) for lane in road.lane_curves)
        store_road(document, arm.port.road, replace(road, nodes=tuple(nodes), lane_curves=lanes))


def _dragged(lane: LaneCurve, index: int, start: Point, end: Point) -> LaneCurve:
    """With one end moved as the road's is, and the rest by less and less."""
    points = np.array([waypoint.point for waypoint in lane.curve])
    along = curves.distances_along(points)
    points += np.outer(1 - np.abs(along - along[index]) / along[-1], np.subtract(end, start))
    moved = (
        replace(it, point=curves.triple(at)) for it, at in zip(lane.curve, points, strict=True)
    )
    return replace(lane, curve=tuple(moved))


def attached_ends(document: RoadDocument, road: int) -> list[Port]:
    return [port for port in (Port(road, "start"), Port(road, "end")) if port in document.ports]


def arm_of(document: RoadDocument, port: Port) -> tuple[int, Arm]:
    """The junction and the arm that hold a road end."""
    find(document.roads, "road", port.road)
    if port not in document.ports:
        raise CommandError(f"the {port.end} of road {port.road} is attached to no junction")
    junction = document.ports[port]
    return junction, next(arm for arm in document.junctions[junction].arms if arm.port == port)


def store_arm(document: RoadDocument, junction_id: int, arm: Arm) -> None:
    """Replace an arm. If it has moved, the curves that led to it no longer would, and go."""
    junction = document.junctions[junction_id]
    arms, movements = {it.id: it for it in junction.arms}, junction.movements
    if movements and (arms[arm.id].point, arms[arm.id].direction) != (arm.point, arm.direction):
        movements = tuple(
            replace(it, curve=None) if arm.id in (it.from_arm, it.to_arm) else it
            for it in movements
        )
    arms[arm.id] = arm
    junction = replace(junction, arms=tuple(arms.values()), movements=movements)
    store_junction(document, junction_id, junction)


def remove_arm(document: RoadDocument, port: Port) -> None:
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
    forget_movements(
        document, junction_id, lambda it: not {it.from_arm, it.to_arm} <= kept | {None}
    )


def forget_movements(
    document: RoadDocument, junction_id: int, is_gone: Callable[[MovementFilter], bool]
) -> None:
    """Take a junction's movements out of the signal plans. A plan left with no use goes too."""
    for number, plan in list(document.signal_plans.items()):
        if not any(it.junction == junction_id for group in plan.groups for it in group):
            continue
        groups = tuple(
            tuple(it for it in group if it.junction != junction_id or not is_gone(it))
            for group in plan.groups
        )
        if groups != plan.groups:
            document.signal_plans[number] = replace(plan, groups=groups)
            users = (it for it in document.junctions.values() if it.signal_plan == number)
            if not any(groups) and next(users, None) is None:
                del document.signal_plans[number]
