"""Finds out whether a car can steer a way through a junction, and widens hairpins until it can."""

from collections.abc import Callable

import numpy as np

from drivengine_core.bake.connectors import line_along
from drivengine_core.bake.driving_line import easy_radius, tightest_radius
from drivengine_core.bake.polylines import TOLERANCE, lane_points, needed, tightest_bend
from drivengine_core.bake.stretches import STEP
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import Curve

_SPARE = 0.1  # m of radius, as the bake's lanes end not quite where the survey's do
_DOUBTFUL_TURN, _WITHIN = 1.2, 8.0  # radians within so many m; any less can be steered
_APEX, _RUN_OUT = 3.0, 13.0  # m either side of a bend that move out whole, and that fade back
_MOST_BENDS = 3

Ends = tuple[curves.Pose, curves.Pose]


def steerable(
    curve: Curve, ends: Ends, speed: float, classes: int, has_room: Callable[[Floats], bool] | None
) -> Curve | None:
    """The curve, a wider one, or None. `has_room` says whether cars may pass some points."""
    centre = curves.trace(curve, STEP)
    if _most_turning(centre, ends) < _DOUBTFUL_TURN:
        return curve
    wider = curve
    for _ in range(1 + (_MOST_BENDS if has_room else 0)):
        line = line_along(wider, curves.trace(wider, STEP), ends, speed, classes)
        radius, place = tightest_bend(lane_points(line, np.zeros(len(line))))
        if radius >= tightest_radius(classes) + _SPARE:
            return wider if wider is curve or (has_room and has_room(line)) else None
        line = _pushed_out(line, np.array(place), easy_radius(classes))
        line = curves.without_repeats(line[needed(curves.distances_along(line), line, TOLERANCE)])
        if len(line) < 2:
            break
        wider = curves.polyline(line)
    return None


def _most_turning(centre: Floats, ends: Ends) -> float:
    """In radians, to either side, within a short stretch."""
    directions = curves.flat(np.concatenate([[ends[0][1]], np.diff(centre, axis=0), [ends[1][1]]]))
    turned = np.append(0.0, np.abs(np.angle(directions[1:] * directions[:-1].conj())).cumsum())
    along = curves.distances_along(centre)
    return float((turned[along.searchsorted(along + _WITHIN)] - turned[:-1]).max())


def _pushed_out(line: Floats, apex: Floats, wanted: float) -> Floats:
    """With one bend made into a bulb, as a driver takes it. The ends stay where they are."""
    along = curves.distances_along(line)
    middle = along[curves.plan_length(line - apex).argmin()]
    before, after = curves.at_distances(line, along, middle + np.array([-_APEX, _APEX]))
    angle = curves.turn_angle(apex - before, after - apex)
    radius = _APEX / max(abs(angle), 1e-3) * np.cos(angle / 2)
    share = np.minimum(
        (along / max(middle - _APEX, 1.0)).clip(max=1.0 + (along - middle + _APEX) / _RUN_OUT),
        ((along[-1] - along) / max(along[-1] - middle - _APEX, 1.0)).clip(
            max=1.0 + (middle + _APEX - along) / _RUN_OUT
        ),
    ).clip(0.0, 1.0)
    outward = -np.sign(angle) * curves.leftward(curves.plan_unit(np.gradient(line, axis=0)))
    push = max(wanted - 1.0 - radius, 1.0) * share * share * (3 - 2 * share)
    moved: Floats = line + outward * push[:, None]
    return moved
