"""One smooth surface over a junction, which its connectors and its asphalt share."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.interpolate import RBFInterpolator

from drivengine_core.bake.roads import Mouth
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import Junction, Movement

_PLANE_WITHIN = 0.01  # m
_SPACING = 3.0  # m between the points that the surface is fitted to
_MOST_POINTS = 200  # from curves
# Curves that cross seldom agree to the millimetre. If they are far apart, they would buckle the
# surface, which then follows them only loosely.
_LOOSENESS = (0.3, 3000.0)
_AGREED_WITHIN = 0.03  # m


class Heights:
    """A plane, or a thin plate bent to meet each road at its grade and each given curve."""

    def __init__(
        self, junction: Junction, mouths: Mapping[int, Mouth], movements: Iterable[Movement]
    ) -> None:
        given = [way.curve for way in movements if way.curve]
        levels = {it.point[2] for curve in given for it in curve}
        levels.update(*(mouth.edges[:, 2].tolist() for mouth in mouths.values()))
        if len(levels) == 1 and not any(arm.direction[2] for arm in junction.arms):
            self._middle, self._slope = np.array([0.0, 0.0, levels.pop()]), np.zeros(2)
            self.is_plane, self._bend = True, None
            return
        known = [curves.densified(curves.trace(curve, _SPACING), 2 * _SPACING) for curve in given]
        from_curves = sum(map(len, known))
        for arm in junction.arms:
            if arm.id in mouths:
                edges = mouths[arm.id].edges
                across = np.linspace(edges[0], edges[-1], 7)
                known += [across, across + curves.plan_unit(np.array(arm.direction))]
        points = np.concatenate(known)
        self._middle = points.mean(axis=0)
        rows = np.append(
            np.arange(from_curves)[:: 1 + from_curves // _MOST_POINTS],
            range(from_curves, len(points)),
        )
        local = (points - self._middle)[rows]
        self._slope = np.linalg.lstsq(local[:, :2], local[:, 2])[0]
        misses = local[:, 2] - local[:, :2] @ self._slope
        self.is_plane = bool(np.abs(misses).max() < _PLANE_WITHIN)
        self._bend = None
        for looseness in () if self.is_plane else _LOOSENESS:
            smoothing = np.where(rows < from_curves, looseness, _LOOSENESS[0])
            self._bend = RBFInterpolator(local[:, :2], misses, smoothing=smoothing)
            if np.abs(self._bend(local[:, :2]) - misses).max() < _AGREED_WITHIN:
                break

    def draped(self, plan: Floats) -> Floats:
        """Points with their heights replaced or added."""
        local = plan[:, :2] - self._middle[:2]
        heights = self._middle[2] + local @ self._slope
        if self._bend and len(plan):
            heights += self._bend(local)
        return np.column_stack([plan[:, :2], heights])

    def laid(self, path: Floats, start: Floats, end: Floats) -> Floats:
        """A path on the surface that begins and ends at exactly the heights of two points."""
        points = self.draped(path)
        points[:, 2] += np.linspace(start[2] - points[0, 2], end[2] - points[-1, 2], len(points))
        return points
