"""Where the road marks of a lane section let a driver change lanes."""

from collections.abc import Iterator

import numpy as np

from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.sections import LaneSection, SourceLane
from drivengine_core.formats.opendrive.source import SourceRoad
from drivengine_core.roads.sections import NARROWEST_LANE

_SAMPLES = 50  # along a section, to find where a lane is wide
_ROOM_TO_CHANGE = 20.0  # m


class LaneChanges:
    """A step is 1 to the left, as seen along the road, which is the way that lane ids increase."""

    def __init__(self, source: SourceRoad, section: LaneSection, repairs: Repairs) -> None:
        self._section = section
        self._needed: set[tuple[int, int]] = set()  # lane ids and steps, whatever the marks say
        s = np.linspace(section.start, section.end - 1e-7, _SAMPLES)
        for lane_id, widths in section.widths(s).items():
            is_wide = widths >= NARROWEST_LANE
            for changes in self._only_ways(section.lanes[lane_id], is_wide.tolist()):
                free = [any(self.allows(*it, at) for it in changes) for at in s[is_wide]]
                if not all(free) and sum(free) * (s[1] - s[0]) < _ROOM_TO_CHANGE:
                    self._needed.update(changes)
                    what = f"lane {lane_id} opens or closes after s={section.start:g}, so the marks"
                    what += " that leave no room to change lanes are left out"
                    repairs.add(source.element, section.start, what)

    def allows(self, lane_id: int, step: int, s: float) -> bool:
        lanes = self._section.lanes
        # With no lane to change to, a mark would only cut this one into needless pieces.
        if (lane_id, step) in self._needed or self._neighbour(lanes[lane_id], step) is None:
            return True
        owner = lane_id if step * lane_id > 0 else lane_id + step  # a lane has its outer mark
        marks = lanes[owner].crossing if owner in lanes else self._section.centre_crossing
        return marks.at(s) in ("both", "increase" if step > 0 else "decrease")

    def _neighbour(self, lane: SourceLane, step: int) -> SourceLane | None:
        """The next lane to that side that is driven, if it runs the same way."""
        beyond = (it for it in self._section.lanes.values() if (it.id - lane.id) * step > 0)
        driven = (it for it in beyond if it.ways)
        nearest = min(driven, key=lambda it: abs(it.id - lane.id), default=None)
        return nearest if nearest and nearest.ways == lane.ways else None

    def _only_ways(self, lane: SourceLane, is_wide: list[bool]) -> Iterator[list[tuple[int, int]]]:
        """The changes into a lane that opens, and those out of one that closes."""
        beside = {step: it for step in (1, -1) if (it := self._neighbour(lane, step))}
        if beside and any(is_wide):
            if not is_wide[0 if lane.ways[0] else -1]:
                yield [(other.id, -step) for step, other in beside.items()]
            if not is_wide[-1 if lane.ways[0] else 0]:
                yield [(lane.id, step) for step in beside]
