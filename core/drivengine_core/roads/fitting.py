"""Makes a junction fit its roads: sets its arms back, and renews what no longer covers them."""

import math

from msgspec.structs import replace

from drivengine_core.roads.document import (
    Arm,
    Junction,
    MovementFilter,
    Port,
    Road,
    RoadDocument,
)
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.storing import (
    forget_movements,
    store_arm,
    store_road,
)

SHORTEST_SETBACK = 6.0  # m from a junction's point to an arm
SHORTEST_DEAD_END = 12.0  # m from the end of the road to the centre of its turning circle
KERB_RADIUS = 7.0  # m
SHARPEST_FORK = math.radians(25)  # between two arms
_STRAIGHT_ON = math.radians(160)  # beyond this, two arms make no corner
_ROUNDABOUT = 14.0  # m to an arm, plus the width of the widest road
_ROUNDS = 4  # an arm that moves back along a bend turns, and its neighbours have to follow
_NEAR_ENOUGH = 0.1  # m


def fit_arms(document: RoadDocument, junction_id: int, only: int | None = None) -> None:
    """Shorten roads until each corner has room for a kerb: all, or those beside arm `only`."""
    for _ in range(_ROUNDS):
        junction = document.junctions[junction_id]
        lacking = _lacking(document, junction, only)
        if max(lacking.values(), default=0.0) < _NEAR_ENOUGH:
            return
        for arm in junction.arms:
            if lacking[arm.id] >= _NEAR_ENOUGH:
                _set_back(document, junction_id, arm, lacking[arm.id])


def bearing(arm: Arm) -> float:
    return math.atan2(arm.direction[1], arm.direction[0])


def _lacking(document: RoadDocument, junction: Junction, only: int | None) -> dict[int, float]:
    """By how many metres each arm has to move back."""
    arms = sorted(junction.arms, key=bearing)
    widths = {arm.id: _half_widths(document.roads[arm.port.road], arm.port) for arm in arms}
    least = SHORTEST_DEAD_END if len(arms) == 1 else 0.0
    if junction.control == "roundabout":
        least = _ROUNDABOUT + max(map(sum, widths.values()), default=0.0)
    lacking = {arm.id: least - math.dist(arm.point[:2], junction.point[:2]) for arm in arms}
    for right, left in zip(arms, arms[1:] + arms[:1], strict=True):
        angle = (bearing(left) - bearing(right)) % math.tau
        if SHARPEST_FORK <= angle + 1e-9 < _STRAIGHT_ON and only in (None, right.id, left.id):
            # The kerb's circle has its centre where the two kerbs, each moved out, would meet.
            one, other = (complex(math.cos(it), math.sin(it)) for it in map(bearing, (right, left)))
            start = complex(*right.point[:2]) + 1j * one * (widths[right.id][0] + KERB_RADIUS)
            end = complex(*left.point[:2]) - 1j * other * (widths[left.id][1] + KERB_RADIUS)
            for arm, across in ((right, other), (left, one)):
                run = -((end - start) / across).imag / math.sin(angle)
                lacking[arm.id] = max(lacking[arm.id], run)
    return lacking


def _half_widths(road: Road, port: Port) -> tuple[float, float]:
    """From the spine to the left and the right kerb, looking away from the junction."""
    section = road.nodes[port.index].section
    left, right = (
        sum(slot.width for slot in side if slot.kind != "pavement")
        for side in (section.left, section.right)
    )
    left, right = left + section.offset, right - section.offset
    return (left, right) if port.end == "start" else (right, left)


def _set_back(document: RoadDocument, junction_id: int, arm: Arm, distance: float) -> None:
    spine = Spine(arm.port.road, document.roads[arm.port.road])
    ends = (distance, spine.length) if arm.port.end == "start" else (0.0, spine.length - distance)
    road = spine.between(*ends)
    store_road(document, arm.port.road, road)
    moved = Arm.at(arm.id, road, arm.port)
    store_arm(document, junction_id, replace(arm, point=moved.point, direction=moved.direction))


def renew_movements(document: RoadDocument, junction_id: int) -> None:
    """After lanes have come. Listed movements lack them, and so may a plan: use the usual ones."""
    junction = replace(document.junctions[junction_id], movements=None)
    if junction.signal_plan is not None:
        groups = document.signal_plans[junction.signal_plan].groups
        whole_arms = {MovementFilter(junction_id, arm.id) for arm in junction.arms}
        if not whole_arms <= {it for group in groups for it in group}:
            document.junctions[junction_id] = junction = replace(junction, signal_plan=None)
            forget_movements(document, junction_id, lambda _: True)
    document.junctions[junction_id] = junction
