"""The curves that the bake draws through a junction, as seen from above."""

import numpy as np

from drivengine_core.bake.stretches import STEP
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.curves import Pose


def _cubic(start: Pose, end: Pose, step: float) -> Floats:
    return curves.cubic(*start, *end, 3 + int(curves.plan_length(end[0] - start[0]) / step))[0]


def corner(start: Pose, end: Pose, step: float = STEP) -> Floats:
    """The widest arc between two poses, with a straight to make up the longer leg."""
    (a, a_direction), (b, b_direction) = start, end
    if not 0.3 < abs(curves.turn_angle(a_direction, b_direction)) < 2.6:
        return _cubic(start, end, step)
    legs = np.linalg.solve(np.column_stack([a_direction[:2], b_direction[:2]]), (b - a)[:2])
    surplus = legs[0] - legs[1]
    if legs.min() <= 0 or abs(surplus) < STEP:
        return _cubic(start, end, step)
    if surplus > 0:
        middle = a + a_direction * surplus, a_direction
    else:
        middle = b + b_direction * surplus, b_direction
    return curves.stitched([_cubic(start, middle, step), _cubic(middle, end, step)])
