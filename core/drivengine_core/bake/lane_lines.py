"""Where each lane of a stretch runs: its centre line, and the line that cars drive along it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from drivengine_core.bake.driving_line import driving_line, without_kinks
from drivengine_core.bake.stretches import STEP, Stretch
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import Curve, Road, Slot

_SLOPE_STEP = 1.0  # m
_USUAL_SPEED = {"street": 50 / 3.6, "motorway": 110 / 3.6, "off_road": 30 / 3.6}


class _LaneLine(NamedTuple):
    """All in driving order."""

    slot: Slot
    centre: Floats
    driven: Floats  # the same array, unless the centre line has corners or kinks
    widths: Floats  # along `driven`


def speed_limit_of(road: Road, slot: Slot) -> float:
    return slot.speed_limit or _USUAL_SPEED[road.kind]


def lane_lines(road: Road, stretch: Stretch) -> Iterator[_LaneLine]:
    own_curves = {lane.slot: lane.curve for lane in road.lane_curves}
    for place, slot in enumerate(stretch.slots):
        if slot.kind != "lane" or stretch.widths[place].max() < 0.01:
            continue
        middle = (stretch.edges[place] + stretch.edges[place + 1]) / 2
        line = _LaneLine(slot, middle, middle, stretch.widths[place])
        if slot.key in own_curves:
            line = _along_own_curve(line, own_curves[slot.key], stretch, speed_limit_of(road, slot))
        line = _smoothed(line, stretch, speed_limit_of(road, slot))
        if slot.direction == "backward":
            centre = line.centre[::-1]
            driven = centre if line.driven is line.centre else line.driven[::-1]
            line = _LaneLine(slot, centre, driven, line.widths[::-1])
        yield line


def _smoothed(line: _LaneLine, stretch: Stretch, speed: float) -> _LaneLine:
    """Past the steps that a sudden change of width or offset makes."""
    driven = without_kinks(line.driven, stretch.tangents, speed)
    if driven is line.driven:
        return line
    old, new = curves.distances_along(line.driven), curves.distances_along(driven)
    return line._replace(driven=driven, widths=np.interp(new / new[-1], old / old[-1], line.widths))


def _along_own_curve(line: _LaneLine, curve: Curve, stretch: Stretch, speed: float) -> _LaneLine:
    """Past corners, cars keep to the middle of the slot if the curve stays near that."""
    middle, along = line.centre, curves.distances_along(line.centre)

    def stations(points: Floats) -> Floats:
        own = curves.distances_along(points)
        return own * float(along[-1] / own[-1])

    centre = curves.trace(curve, STEP)
    driven = centre
    if curves.has_corners(curve):
        apart = shapely.distance(shapely.points(middle[::4]), shapely.linestrings(centre))
        if np.ptp(middle[:, 2]) > 0:
            centre = curves.densified(centre, _SLOPE_STEP)
        centre[:, 2] = np.interp(stations(centre), along, middle[:, 2])
        if apart.max() < line.widths.max():
            return line._replace(centre=centre)
        ends = (centre[0], stretch.tangents[0]), (centre[-1], stretch.tangents[-1])
        driven = driving_line(centre, *ends, speed)[0]
    return _LaneLine(line.slot, centre, driven, np.interp(stations(driven), along, line.widths))
