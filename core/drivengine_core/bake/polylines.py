"""From densely sampled curves to the few points that a lane keeps."""

import math

import numpy as np
from numpy.typing import NDArray

from drivengine_core.lanes.geometry import pose_at, wrapped
from drivengine_core.lanes.layouts import CELL, POINT
from drivengine_core.lanes.spatial import CELL_MARGIN, cell_key, cell_span
from drivengine_core.records import NO_FLAGS, Flags, Floats, Table
from drivengine_kernels import helper, kernel

TOLERANCE = 0.004  # m in each coordinate, which with the sampling keeps a lane within 1 cm
_HEADING_WINDOW = 2.0  # m
_RADIUS_WINDOW = 3.0  # m: a car cannot follow, and so does not feel, anything shorter
_CORNER = 0.5  # radians from one segment of a lane to the next
_KINK, _KINK_RADIUS = 0.2, 2.0  # radians at one point, and m that the bend there is tighter than
_CELL_STEP = 2.0  # m
# The columns of a lane's samples. A radian of heading counts as a metre, and width for a quarter.
_X, _Y, _Z, _HEADING, _QUARTER_WIDTH = range(5)

_VECTOR, _MATRIX = np.zeros(0), np.zeros((0, 0))


@helper
def _keep(along: Floats, channels: Floats, tolerance: float, kept: Flags) -> None:
    """Douglas-Peucker over any number of channels, with the marks as its stack."""
    first, last = 0, len(along) - 1
    kept[first] = kept[last] = True
    while first < len(along) - 1:
        worst, most = first, tolerance
        for row in range(first + 1, last):
            share = (along[row] - along[first]) / (along[last] - along[first])
            for column in range(channels.shape[1]):
                low, high = channels[first, column], channels[last, column]
                error = abs(low + share * (high - low) - channels[row, column])
                if error > most:
                    worst, most = row, error
        if worst > first:
            kept[worst], last = True, worst
        else:
            first, last = last, last + 1
            while last < len(along) and not kept[last]:
                last += 1


@kernel(_VECTOR, _MATRIX, float, NO_FLAGS)
def _mark_kept(along: Floats, channels: Floats, tolerance: float, kept: Flags) -> None:
    _keep(along, channels, tolerance, kept)


def needed(along: Floats, channels: Floats, tolerance: float) -> Flags:
    """The rows between which straight lines stay within `tolerance` of every channel."""
    kept = np.zeros(len(along), bool)
    _mark_kept(np.ascontiguousarray(along), np.ascontiguousarray(channels), tolerance, kept)
    return kept


@helper
def _place(along: Floats, samples: Floats, s: float, row: int) -> tuple[complex, int]:
    """The point at `s` and the row before it, searching on from `row`."""
    while row + 2 < len(along) and along[row + 1] < s:
        row += 1
    share = (s - along[row]) / (along[row + 1] - along[row])
    return _plan(samples, row) + share * (_plan(samples, row + 1) - _plan(samples, row)), row


@helper
def _plan(samples: Floats, row: int) -> complex:
    return complex(samples[row, _X] - samples[0, _X], samples[row, _Y] - samples[0, _Y])


@helper
def _write_headings(along: Floats, samples: Floats) -> None:
    """Each from a chord about its point: exact on an arc, and blind to a small step in a map."""
    last, behind, ahead, heading = len(along) - 1, 0, 0, 0.0
    for row in range(last + 1):
        if row == 0 or row == last:  # of the circle through three samples
            inward = 1 if row == 0 else -1
            end = _plan(samples, row)
            near, far = _plan(samples, row + inward), _plan(samples, row + 2 * inward)
            tangent = inward * (near - end) * (far - end) * (far - near).conjugate()
        else:
            reach = min(along[row], along[last] - along[row], _HEADING_WINDOW / 2)
            start, behind = _place(along, samples, along[row] - reach, behind)
            end, ahead = _place(along, samples, along[row] + reach, ahead)
            tangent = end - start
        heading += wrapped(math.atan2(tangent.imag, tangent.real) - heading)
        samples[row, _HEADING] = heading


@kernel(_MATRIX, _VECTOR, _VECTOR, _MATRIX, NO_FLAGS)
def _choose(centre: Floats, widths: Floats, along: Floats, samples: Floats, kept: Flags) -> int:
    """Mark the samples to keep. Returns how many of them were distinct."""
    count = 0
    for row in range(len(centre)):
        x, y = centre[row, 0], centre[row, 1]
        if count > 0:
            step = math.hypot(x - samples[count - 1, _X], y - samples[count - 1, _Y])
            if step <= 1e-6:
                continue
            along[count] = along[count - 1] + step
        samples[count, _X], samples[count, _Y], samples[count, _Z] = x, y, centre[row, 2]
        samples[count, _QUARTER_WIDTH] = widths[row] / 4
        count += 1
    if count >= 3:
        _write_headings(along[:count], samples[:count])
        _keep(along[:count], samples[:count], TOLERANCE, kept[:count])
    return count


@kernel(_MATRIX, POINT)
def _write_points(samples: Floats, points: Table) -> None:
    for row in range(len(points)):
        point = points[row]
        point.x, point.y, point.z = samples[row, _X], samples[row, _Y], samples[row, _Z]
        point.heading, point.width = samples[row, _HEADING], 4 * samples[row, _QUARTER_WIDTH]
        if row > 0:
            before = points[row - 1]
            length = max(math.hypot(point.x - before.x, point.y - before.y), 1e-9)
            point.s = before.s + length
            before.cos, before.sin = (point.x - before.x) / length, (point.y - before.y) / length
            before.grade = (point.z - before.z) / length
            before.curvature = (point.heading - before.heading) / length


def lane_points(centre: Floats, widths: Floats) -> Table:
    """The points of a lane, from at least three samples in driving order."""
    count = len(centre)
    samples, kept = np.zeros((count, 5)), np.zeros(count, bool)
    if _choose(centre.copy(), widths.copy(), np.zeros(count), samples, kept) < 3:
        centre = centre[0] + np.outer(np.arange(3), (1e-3, 0.0, 0.0))  # it needs a direction
        return lane_points(centre, np.full(3, widths[0]))
    samples = samples[kept]
    points = np.zeros(len(samples), POINT)
    _write_points(samples, points)
    return points


@kernel(_MATRIX, NO_FLAGS)
def _mark_kinks(line: Floats, is_kink: Flags) -> None:
    before = 0j
    for row in range(len(line) - 1):
        after = complex(line[row + 1, 0] - line[row, 0], line[row + 1, 1] - line[row, 1])
        if abs(after) > TOLERANCE:
            turn = after * before.conjugate()
            angle = abs(math.atan2(turn.imag, turn.real)) if before else 0.0
            is_kink[row] = angle > max(_KINK, min(abs(before), abs(after)) / _KINK_RADIUS)
            before = after


def kinks_in(line: Floats) -> NDArray[np.int64]:
    """The rows at which a dense line turns abruptly. A lane's headings would not show them."""
    is_kink = np.zeros(len(line), bool)
    _mark_kinks(np.ascontiguousarray(line), is_kink)
    return np.flatnonzero(is_kink)


@helper
def _pose_along(points: Table, s: float) -> tuple[float, float, float, float]:
    """x, y, z and heading at `s`, or at the nearer end."""
    s = min(max(s, 0.0), points[-1].s)
    low, high = 0, len(points) - 2
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if points[middle].s <= s else (low, middle - 1)
    return pose_at(points[low], s)


@kernel(POINT)
def tightest_bend(points: Table) -> tuple[float, tuple[float, float, float]]:
    """The smallest radius of a lane, and where it is. At a corner or a cusp it is zero.

    A car finds its place on a lane from one segment to the next, and would lose it there.
    """
    for index in range(1, len(points) - 1):
        before, point = points[index - 1], points[index]
        if before.cos * point.cos + before.sin * point.sin < math.cos(_CORNER):
            return 0.0, (point.x, point.y, point.z)
    reach, most, place = _RADIUS_WINDOW / 2, 1e-6, 0.0
    for index in range(2 * len(points)):  # a window's end on each point
        middle = points[index // 2].s + (reach if index % 2 else -reach)
        ahead, behind = _pose_along(points, middle + reach), _pose_along(points, middle - reach)
        turned = abs(ahead[3] - behind[3])
        if turned > most:
            most, place = turned, middle
    return _RADIUS_WINDOW / most, _pose_along(points, place)[:3]


@kernel(int, POINT, CELL)
def _write_cells(lane_id: int, points: Table, cells: Table) -> int:
    count, reach = 0, CELL_MARGIN + _CELL_STEP / 2
    for step in range(2 + int(points[-1].s / _CELL_STEP)):
        x, y, _, _ = _pose_along(points, step * _CELL_STEP)
        for column in cell_span(x, reach):
            for row in cell_span(y, reach):
                key, known = cell_key(column, row), count - 1
                while known >= 0 and cells[known].key != key:
                    known -= 1
                if known < 0:
                    cells[count].key, cells[count].lane = key, lane_id
                    count += 1
    return count


def cells_of(lane_id: int, points: Table) -> Table:
    """The cells of the spatial index that a lane passes near."""
    cells = np.empty(8 + 4 * int(points["s"][-1] / _CELL_STEP), CELL)
    return cells[: _write_cells(lane_id, points, cells)]
