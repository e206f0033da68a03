"""Closes the ways through a junction on which a body would strike the ground."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine_core.bake.connectors import Connector, describe
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.sweeps import Sweeps
from drivengine_core.lanes.geometry import positions
from drivengine_core.lanes.layouts import Material
from drivengine_core.lanes.network import ProblemKind
from drivengine_core.records import Floats, Table
from drivengine_core.roads import curves
from drivengine_core.vehicles import ENVELOPES, LARGE, LONG_CLASSES

_GENTLE = 0.04  # grade up to which no surface can be in the way
_CLEARANCE = 0.125  # m under a car's bumper, which overhangs its axle by one step
_LONG_CLEARANCE = 0.2  # m under a bus's, as it leans in a turn
_WHEELBASE = 3  # steps
_MOST_ROLL = 0.27  # grade from wheel to wheel
_HALF_TRACK = 0.9  # m
_HEADROOM = 3.0  # m above or below a line within which asphalt is its own, or in its way
_ARM_REACH = 25.0  # m beyond a mouth, over which the junction's asphalt may hang


class Relief:
    """The heights of a junction's asphalt and pavements."""

    def __init__(self, surface: Table) -> None:
        corners = surface["corners"]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        has_area = np.abs(normals[:, 2]) > 1e-3  # seen from above, which a kerb's face has not
        self._corners = corners[has_area]
        self._slopes = -normals[has_area, :2] / normals[has_area, 2:]
        self._is_asphalt = surface["material"][has_area] == Material.ASPHALT
        self.is_gentle = bool((np.hypot(*self._slopes.T) < _GENTLE).all())

    @cached_property
    def _faces(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.polygons(self._corners[:, :, :2])))

    def at(self, points: Floats, with_pavements: bool = False) -> Floats:
        """The highest that is near each point's own height, or NaN."""
        rows, faces = self._faces.query(shapely.points(points[:, :2]), "intersects")
        corner, heights = self._corners[faces, 0], np.full(len(points), np.nan)
        found = corner[:, 2] + ((points[rows] - corner)[:, :2] * self._slopes[faces]).sum(axis=1)
        counts = np.abs(found - points[rows, 2]) < _HEADROOM
        counts &= self._is_asphalt[faces] | with_pavements
        np.fmax.at(heights, rows[counts], found[counts])
        return heights


def bar_overhangs(
    draft: Draft, relief: Relief, connectors: Sequence[Connector], sweeps: Sweeps
) -> None:
    """A long vehicle's nose swings over the pavement, which it clears only on even ground."""
    body = ENVELOPES[LARGE]
    ahead = np.array([[-body.rear_axle], [body.rear_axle], [body.length / 2]])
    overhang = (body.length / 2 - body.rear_axle) / (2 * body.rear_axle)  # in wheelbases
    for index, connector in enumerate(() if relief.is_gentle else connectors):
        if connector.lane.record.classes & LONG_CLASSES:
            poses, height = sweeps.of(index, LARGE)[::2], connector.lane.points["z"].mean()
            sides = ahead[..., None] + np.array([[0.5j], [-0.5j]]) * body.width
            plan = (
                poses["x"] + 1j * poses["y"] + sides * (poses["cos"] + 1j * poses["sin"])
            ).ravel()
            points = np.column_stack([plan.real, plan.imag, np.full(len(plan), height)])
            rear, front, nose = np.split(points, 3)
            rear, front, nose = relief.at(rear), relief.at(front), relief.at(nose, True)
            if (nose - front - (front - rear) * overhang > _LONG_CLEARANCE).any():
                why = "would strike the ground with their overhang"
                draft.bar_long_vehicles(connector.lane, describe(connector.movement), why)


def close_cliffs(draft: Draft, relief: Relief, connectors: Sequence[Connector]) -> None:
    """One surface has to meet every arm. Where two lie side by side at different heights, as a
    ramp does beside a tunnel's mouth, it falls from one to the other like a cliff."""
    for connector in () if relief.is_gentle else connectors:
        line = _line_through(connector)
        aside = _HALF_TRACK * curves.leftward(curves.plan_unit(np.gradient(line, axis=0)))
        tracks = np.array([relief.at(line + aside), relief.at(line - aside)])
        left, right = np.where(np.isnan(tracks), line[:, 2], tracks)
        is_struck = np.abs(left - right) > 2 * _HALF_TRACK * _MOST_ROLL
        for heights in (left, right):
            is_struck |= _strikes(heights) | _strikes(heights[::-1])[::-1]
        # A junction on a steep hill is as warped, but its lines lie on it, and cars get through.
        if is_struck.any() and np.abs((left + right) / 2 - line[:, 2]).max() > _CLEARANCE:
            connector.lane.record.classes = 0
            what = f"{describe(connector.movement)} crosses a step between roads at two heights"
            draft.report(ProblemKind.BAD_MOVEMENT, line[is_struck.argmax()], what)


def _strikes(heights: Floats) -> NDArray[np.bool]:
    """Where the ground reaches the bumper of a car that drives along these heights."""
    rear, front, bumper = (
        heights[: -_WHEELBASE - 1],
        heights[_WHEELBASE:-1],
        heights[_WHEELBASE + 1 :],
    )
    strikes = np.zeros(len(heights), bool)
    strikes[_WHEELBASE + 1 :] = bumper - front - (front - rear) / _WHEELBASE > _CLEARANCE
    return strikes


def _line_through(connector: Connector) -> Floats:
    """From a little before it to a little beyond, in steps of about a metre."""
    lanes = connector.origin, connector.lane, connector.target
    line = np.concatenate([positions(lane.points) for lane in lanes])
    along, start = curves.distances_along(line), connector.origin.record.length
    first = max(start - _ARM_REACH, 0.0)
    last = min(start + connector.lane.record.length + _ARM_REACH, along[-1])
    return curves.at_distances(line, along, np.linspace(first, last, 2 + int(last - first)))
