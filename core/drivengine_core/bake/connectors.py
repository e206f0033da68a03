"""Turns a junction's movements into connectors, and joins them to the lanes of its ports."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from drivengine_core.bake import paths
from drivengine_core.bake.drafts import Draft, DraftLane
from drivengine_core.bake.driving_line import connector_line, easy_radius, radius_wanted
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.polylines import kinks_in, lane_points, tightest_bend
from drivengine_core.bake.rings import Ring
from drivengine_core.bake.roads import Mouth, class_bits
from drivengine_core.bake.stretches import STEP
from drivengine_core.lanes.network import ProblemKind
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.curves import Pose
from drivengine_core.roads.document import Arm, Curve, Junction, Movement
from drivengine_core.roads.movements import turn_between
from drivengine_core.vehicles import SHORT_CLASSES

TOUCHING = 0.3  # m within which one lane leads straight into another
_SMOOTH_STEP = 0.05  # m
SMOOTH_KINK = 0.03  # radians between two lines that steering takes care of
_SHARPEST_JOINT = 0.5  # radians between two lanes that touch
U_TURN_BEYOND = 2.6  # radians
_LONGEST_GAP = 2.0  # m between a movement's own curve and the lanes that it joins
_LONGEST_CONNECTOR = 2000.0  # m


class Connector(NamedTuple):
    lane: DraftLane
    movement: Movement
    from_arm: Arm
    origin: DraftLane
    target: DraftLane


def describe(movement: Movement) -> str:
    return (
        f"the movement from slot {movement.from_slot} of arm {movement.from_arm} "
        f"to slot {movement.to_slot} of arm {movement.to_arm}"
    )


def by_local_id(movements: Iterable[Movement]) -> dict[int, Movement]:
    return {
        way.from_arm << 20 | way.from_slot << 13 | way.to_arm << 7 | way.to_slot: way
        for way in movements
    }


def lay_connectors(
    draft: Draft,
    junction: Junction,
    mouths: Mapping[int, Mouth],
    movements: Iterable[Movement],
    ring: Ring | None,
    heights: Heights,
) -> list[Connector]:
    arms = {arm.id: arm for arm in junction.arms}
    connectors = []
    for local_id, movement in sorted(by_local_id(movements).items()):
        from_arm, to_arm, name = arms[movement.from_arm], arms[movement.to_arm], describe(movement)
        try:
            origin = mouths[from_arm.id].incoming[movement.from_slot]
            target = mouths[to_arm.id].outgoing[movement.to_slot]
        except KeyError:
            what = f"{name} needs lanes that run that way and are wide enough for a car"
            draft.report(ProblemKind.BAD_MOVEMENT, np.array(from_arm.point), what)
            continue
        start, end = origin.end, target.start
        apart = np.linalg.norm(end[0] - start[0])
        if movement.curve is None and apart < TOUCHING:
            if (angle := abs(curves.turn_angle(start[1], end[1]))) < _SHARPEST_JOINT:
                draft.links.append((origin.record.id, target.record.id))
            else:
                what = f"{name} turns by {np.degrees(angle):.0f} degrees on the spot"
                draft.report(ProblemKind.TURN_TOO_TIGHT, start[0], what)
            continue
        if apart > _LONGEST_CONNECTOR:
            what = f"{name} is longer than the limit of {_LONGEST_CONNECTOR:.0f} m"
            draft.report(ProblemKind.BAD_MOVEMENT, start[0], what)
            continue
        if movement.curve:
            centre = curves.trace(movement.curve, STEP)
        else:
            path = ring.path(start, end) if ring else paths.corner(start, end)
            centre = heights.laid(path, start[0], end[0])
        classes = origin.record.classes & target.record.classes
        if to_arm is from_arm:  # coming out, its nose would swing into the queue going in
            classes &= SHORT_CLASSES
        gap = np.linalg.norm(centre[[0, -1]] - [start[0], end[0]], axis=1).max()
        if gap > _LONGEST_GAP:
            draft.report(ProblemKind.BAD_MOVEMENT, start[0], f"{name} misses by {gap:.1f} m")
            classes = 0
        limit = movement.speed_limit or min(origin.record.speed_limit, target.record.speed_limit)
        widths = origin.width_at(-1), target.width_at(0)
        own_classes = class_bits(movement.classes)
        if own_classes or to_arm is from_arm or turns_round(start, end):
            classes &= own_classes  # a U-turn that the document closes is no problem
        if classes & own_classes and is_cliff(centre):
            draft.report(ProblemKind.BAD_MOVEMENT, start[0], f"{name} is steeper than 45 degrees")
            classes = 0
        driven = centre
        if movement.curve:
            driven = line_along(movement.curve, centre, (start, end), limit, classes)
        points = lane_points(
            driven, np.interp(np.arange(len(driven)), (0, len(driven) - 1), widths)
        )
        lane = draft.add_lane(local_id, points, limit, classes, name)
        draft.add_line(centre, lane)
        if driven is not centre:
            draft.add_centre(lane, centre)
        record = lane.record
        record.classes &= own_classes
        record.is_connector, record.turn = True, turn_between(junction, from_arm, to_arm)
        record.road_type, record.is_one_way = target.record.road_type, target.record.is_one_way
        record.approach, record.to_arm = origin.record.id, to_arm.id
        draft.links += [(origin.record.id, record.id), (record.id, target.record.id)]
        connectors.append(Connector(lane, movement, from_arm, origin, target))
    return connectors


def turns_round(start: Pose, end: Pose) -> bool:
    return abs(curves.turn_angle(start[1], end[1])) > U_TURN_BEYOND


def is_cliff(centre: Floats) -> bool:
    """Whether a way climbs or falls by more than its length."""
    rise = abs(float(centre[-1, 2] - centre[0, 2]))
    return rise > TOUCHING and rise > float(curves.distances_along(centre)[-1])


def line_along(
    curve: Curve, centre: Floats, ends: tuple[Pose, Pose], speed: float, classes: int
) -> Floats:
    """What these classes drive. A connector that is open to none is left as it is drawn."""
    easy = easy_radius(classes)
    if curves.has_corners(curve):
        if not classes:
            return curves.densified(centre, STEP)
        return connector_line(centre, *ends, speed, radius_wanted(*ends, speed, easy), easy)[0]
    if not classes or not _is_rough(centre, *ends, easy):
        return centre
    return connector_line(centre, *ends, speed, easy, easy)[0]


def _is_rough(centre: Floats, start: Pose, end: Pose, easy: float) -> bool:
    """Whether a car could not follow a smooth curve as it is, from one lane into the next."""
    points = lane_points(centre, np.zeros(len(centre)))
    steps = curves.plan_length(centre[[0, -1]] - [start[0], end[0]])
    kinks = np.exp(1j * points["heading"][[0, -1]]) / curves.flat(np.array([start[1], end[1]]))
    is_joined = steps.max() < _SMOOTH_STEP and np.abs(np.angle(kinks)).max() < SMOOTH_KINK
    return not is_joined or tightest_bend(points)[0] < easy or len(kinks_in(centre)) > 0
