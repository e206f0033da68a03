"""The line that cars drive along a centre line that has corners, steps or too tight a bend.

It is the line of least bending within a tolerance of the centre line: a Whittaker smoother whose
weights are raised, round after round, wherever it strays too far.
"""

import math

import numpy as np
from scipy.ndimage import maximum_filter1d

from drivengine_core.bake.easing import eased
from drivengine_core.bake.jogs import without_jogs
from drivengine_core.bake.polylines import kinks_in
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.vehicles import SHORT_CLASSES, TIGHTEST_RADIUS, VehicleClass
from drivengine_kernels import helper, kernel

EASY_RADIUS = 5.3  # m: a little more than a van needs
_EASY_FOR_LONG = 8.3  # m: the same, for a bus or a truck

_STEP = 0.5  # m
_TOLERANCE = 0.25  # m that it may stray anywhere
_CUTTING = 1.0  # m by which it may cut a tight corner
_CUTTING_REACH = 6.0  # m either side of a tight bend
_FADE = 10.0  # m over which it comes back from an end that lies off the centre line
_FARTHEST = 2.0  # m that it may stray at a hairpin
_KINK_ROOM = 15.0  # m either side of a kink that are smoothed with it
_STRAIGHT_WITHIN = 0.5  # radians
_KEPT_SPEED = 0.7  # of the limit
_CORNERING = 2.5  # m/s²
_HOPELESS = 0.5  # m of radius
_ROUNDS = 9
_PINNED = 1e9  # the weight of an end
_NOTICEABLE_CURVATURE = 0.08  # 1/m, above which a bend costs more than its square
# The rows of the working space.
_WEIGHT, _STIFFNESS, _CURVATURE, _DIAGONAL, _FIRST, _SECOND = range(6)


@helper
def _factor(work: Floats) -> None:
    """LDLt of the pentadiagonal matrix W + D2t C D2, in which the outermost C are zero."""
    count = work.shape[1]
    for i in range(count):
        before = work[_STIFFNESS, i - 1] if i > 0 else 0.0
        after = work[_STIFFNESS, i + 1] if i + 1 < count else 0.0
        diagonal = work[_WEIGHT, i] + before + 4 * work[_STIFFNESS, i] + after
        first = -2 * (work[_STIFFNESS, i] + after)
        if i > 0:
            diagonal -= work[_FIRST, i - 1] ** 2 * work[_DIAGONAL, i - 1]
            first -= work[_FIRST, i - 1] * work[_SECOND, i - 1] * work[_DIAGONAL, i - 1]
        if i > 1:
            diagonal -= work[_SECOND, i - 2] ** 2 * work[_DIAGONAL, i - 2]
        work[_DIAGONAL, i] = diagonal
        work[_FIRST, i], work[_SECOND, i] = first / diagonal, after / diagonal


@helper
def _solve(work: Floats, given: Floats, line: Floats) -> None:
    count = len(given)
    for i in range(count):
        for axis in range(3):
            value = work[_WEIGHT, i] * given[i, axis]
            if i > 0:
                value -= work[_FIRST, i - 1] * line[i - 1, axis]
            if i > 1:
                value -= work[_SECOND, i - 2] * line[i - 2, axis]
            line[i, axis] = value
    for i in range(count - 1, -1, -1):
        for axis in range(3):
            value = line[i, axis] / work[_DIAGONAL, i]
            if i + 1 < count:
                value -= work[_FIRST, i] * line[i + 1, axis]
            if i + 2 < count:
                value -= work[_SECOND, i] * line[i + 2, axis]
            line[i, axis] = value


@kernel(np.zeros((0, 0)), np.zeros(0), float, np.zeros((0, 0)), np.zeros((0, 0)))
def _relax(given: Floats, tolerance: Floats, least: float, work: Floats, line: Floats) -> None:
    """The first two points and the last two stay where they are."""
    count = len(given)
    for i in range(count):
        work[_WEIGHT, i] = _PINNED if i < 2 or i >= count - 2 else least
        work[_STIFFNESS, i] = 1.0 if 0 < i < count - 1 else 0.0
    for _ in range(_ROUNDS):
        _factor(work)
        _solve(work, given, line)
        is_settled = True
        for i in range(1, count - 1):
            ax, ay = line[i, 0] - line[i - 1, 0], line[i, 1] - line[i - 1, 1]
            bx, by = line[i + 1, 0] - line[i, 0], line[i + 1, 1] - line[i, 1]
            squared = max((ax * ax + ay * ay + bx * bx + by * by) / 2, 1e-12)
            curvature = abs(ax * by - ay * bx) / (squared * math.sqrt(squared))
            curvature = math.inf if ax * bx + ay * by <= 0 else curvature
            work[_CURVATURE, i] = curvature
            stiffness = 1 + min(curvature / _NOTICEABLE_CURVATURE, 6.0) ** 2
            work[_STIFFNESS, i] = math.sqrt(work[_STIFFNESS, i] * stiffness)
            if 1 < i < count - 2:
                dx, dy = line[i, 0] - given[i, 0], line[i, 1] - given[i, 1]
                excess = (dx * dx + dy * dy) / tolerance[i] ** 2
                factor = min(max(excess * math.sqrt(excess), 0.5), 30.0)
                work[_WEIGHT, i] = max(work[_WEIGHT, i] * factor, least)
                is_settled &= excess < 1 and work[_WEIGHT, i] == least
            is_settled &= curvature < _NOTICEABLE_CURVATURE
        if is_settled:
            break


def driving_line(
    centre: Floats,
    start: curves.Pose,
    end: curves.Pose,
    speed: float,
    wanted_radius: float = EASY_RADIUS,
) -> tuple[Floats, float]:
    """Points along `centre` from exactly one pose to another, and the radius of the worst bend.

    It cuts corners that are tighter than wanted.
    """
    centre = without_jogs(centre, start[1], end[1], speed)
    along = curves.distances_along(centre)
    count = 4 + int(along[-1] / _STEP)
    step = max(float(along[-1]), 1e-3) / (count - 1)
    given = np.empty((count + 2, 3))  # with a point beyond each end, which holds its direction
    given[1:-1] = curves.at_distances(
        centre - start[0], along, np.arange(count, dtype=np.float64) * step
    )
    fading = (1 - np.arange(count) / min(_FADE / step, count - 1)).clip(0.0)[:, None]
    given[1:-1] += -given[1] * fading + (end[0] - start[0] - given[-2]) * fading[::-1]
    given[0], given[-1] = given[1] - start[1] * step, given[-2] + end[1] * step
    least = (step / min(max(0.6 * speed, 4.0), 20.0)) ** 4  # faster roads are smoothed farther
    tolerance = np.full(count + 2, _TOLERANCE)
    work, line, allowed = np.zeros((6, count + 2)), np.empty_like(given), _TOLERANCE
    while True:
        _relax(given, tolerance, least, work, line)
        radius = 1 / max(float(work[_CURVATURE].max()), 1e-6)
        if radius >= wanted_radius or allowed >= _CUTTING:
            break
        allowed *= 2
        is_tight = work[_CURVATURE] * wanted_radius > 1
        tolerance[maximum_filter1d(is_tight, 1 + 2 * int(_CUTTING_REACH / _STEP))] = allowed
    return line[1:-1] + start[0], radius


def without_kinks(centre: Floats, directions: Floats, speed: float) -> Floats:
    """A dense line with these `directions` at its ends, smoothed only near its kinks, if any."""
    if not len(rows := kinks_in(centre)):
        return centre
    along = curves.distances_along(centre)
    is_near = np.zeros(len(centre) + 2, bool)
    for place in along[rows]:
        is_near[1:-1] |= np.abs(along - place) < _KINK_ROOM
    parts, done = [], 0
    for first, end in np.flatnonzero(np.diff(is_near)).reshape(-1, 2).tolist():
        part = centre[first:end]
        start = directions[0] if first == 0 else curves.plan_unit(part[1] - centre[first - 1])
        last = directions[-1] if end == len(centre) else curves.plan_unit(centre[end] - part[-2])
        line = driving_line(part, (part[0], start), (part[-1], last), speed)[0]
        parts += [centre[done:first], line]
        done = end
    return np.concatenate([*parts, centre[done:]])


def tightest_radius(classes: int) -> float:
    """That any of these classes can steer."""
    own = (radius for kind, radius in TIGHTEST_RADIUS.items() if classes >> kind & 1)
    return min(own, default=TIGHTEST_RADIUS[VehicleClass.BUS])


def easy_radius(classes: int) -> float:
    """For the smallest vehicles among some classes."""
    return EASY_RADIUS if classes & SHORT_CLASSES else _EASY_FOR_LONG


def radius_wanted(start: curves.Pose, end: curves.Pose, speed: float, easy: float) -> float:
    """Through a junction. Going straight on should not cost much speed."""
    if abs(curves.turn_angle(start[1], end[1])) > _STRAIGHT_WITHIN:
        return easy
    return max(easy, (_KEPT_SPEED * speed) ** 2 / _CORNERING)


def connector_line(
    centre: Floats,
    start: curves.Pose,
    end: curves.Pose,
    speed: float,
    wanted_radius: float,
    easy: float,
) -> tuple[Floats, float]:
    """A driving line through a junction, where it may swing wide to reach the `easy` radius."""
    line, radius = driving_line(centre, start, end, speed, wanted_radius)
    if not _HOPELESS < radius < easy:
        return line, radius
    directions = np.array([start[1], end[1]])
    return eased(line, curves.densified(centre, _STEP), directions, easy, _FARTHEST)
