"""Junctions that are driven round a circle: roundabouts, and the turning circles of dead ends.

A roundabout is one junction, with a connector from each entry round to each exit. A car is
cleared all the way through, so the ring can never fill up.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine_core.bake import paths
from drivengine_core.bake.stretches import STEP
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import Junction
from drivengine_core.roads.fitting import SHORTEST_DEAD_END

_Plan = NDArray[Any]  # points as complex numbers, from the centre of the ring

_RADIUS_SHARE = 0.55  # of the distance from the centre to the nearest arm
_WIDEST_FILLET = 12.0  # m


class Ring(NamedTuple):
    centre: Floats  # x and y
    radius: float  # of the line that cars drive
    sense: int  # 1 anticlockwise, -1 clockwise
    has_island: bool

    def path(self, start: curves.Pose, end: curves.Pose) -> Floats:
        """In by one fillet, round, and out by another."""
        way_in = self._fillet(start[0], start[1], self.sense)
        way_out = self._fillet(end[0], -end[1], -self.sense)
        if way_in is None or way_out is None:
            return paths.corner(start, end)
        turned = (self.sense * np.angle(way_out[-1] / way_in[-1])) % (2 * np.pi)
        between_mouths = (self.sense * np.angle(way_out[0] / way_in[0])) % (2 * np.pi)
        if turned > between_mouths:  # the arms are so close that the fillets overlap
            return paths.corner(start, end)
        plan = curves.stitched([way_in, _arc(0j, way_in[-1], self.sense * turned), way_out[::-1]])
        return np.column_stack([plan.real + self.centre[0], plan.imag + self.centre[1]])

    def _fillet(self, point: Floats, direction: Floats, sense: int) -> _Plan | None:
        """From a mouth straight on and then onto the ring."""
        place, forward = complex(*(point[:2] - self.centre)), complex(*direction[:2])
        local = place / forward
        distance, aside = -local.real, -sense * local.imag  # aside: towards the kerb
        if distance <= 0 or abs(aside) >= self.radius or abs(place) <= self.radius:
            return None
        fitting = (abs(place) ** 2 - self.radius**2) / (2 * (self.radius - aside))
        radius = min(fitting, _WIDEST_FILLET)
        run = distance - np.sqrt((self.radius + radius) ** 2 - (aside + radius) ** 2)
        straight = place + forward * np.linspace(0, run, 2 + int(run / STEP))
        pivot = straight[-1] - 1j * sense * forward * radius
        arc = _arc(pivot, straight[-1], float(np.angle(-pivot / (straight[-1] - pivot))))
        return curves.stitched([straight, arc])


def _arc(pivot: complex, start: complex, angle: float) -> _Plan:
    steps = 2 + int(abs(angle * (start - pivot)) / STEP)
    points: _Plan = pivot + (start - pivot) * np.exp(1j * np.linspace(0, angle, steps))
    return points


def ring_of(junction: Junction, left_hand: bool) -> Ring | None:
    is_dead_end = len(junction.arms) == 1
    if not junction.arms or not (is_dead_end or junction.control == "roundabout"):
        return None
    if (
        junction.movements
        and all(movement.curve for movement in junction.movements)
        and is_dead_end
    ):
        return None
    centre = np.array(junction.point[:2])
    nearest = min(float(np.hypot(*(arm.point[:2] - centre))) for arm in junction.arms)
    if is_dead_end and nearest < SHORTEST_DEAD_END:
        arm, nearest = junction.arms[0], SHORTEST_DEAD_END
        centre = (arm.point - nearest * curves.plan_unit(np.array(arm.direction)))[:2]
    return Ring(centre, _RADIUS_SHARE * nearest, -1 if left_hand else 1, not is_dead_end)
