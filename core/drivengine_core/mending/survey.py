"""The lanes of a road at a row of stations along it, and the parts of it between two of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.lane_lines import lane_lines, speed_limit_of
from drivengine_core.bake.roads import NARROWEST_LANE
from drivengine_core.bake.stretches import STEP, lay_stretches
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossSection, LaneCurve, Node, Road, RoadEnd, Slot

STATION_STEP = 1.0  # m, at most


class Track(NamedTuple):
    """A lane at each station of its road, whichever way it runs."""

    slot: Slot
    speed: float
    points: Floats  # of the line that cars drive
    widths: Floats

    @property
    def step(self) -> int:
        """From one station to the next that its cars reach."""
        return 1 if self.slot.direction == "forward" else -1

    def is_wide(self, row: int) -> bool:
        return bool(self.widths[row] >= NARROWEST_LANE)


@dataclass(eq=False)
class Survey:
    road: Road
    spine: curves.Samples
    along: Floats
    tracks: dict[int, Track]  # by slot key

    @classmethod
    def of(cls, road: Road) -> "Survey":
        spine = curves.sampled(road.nodes, STATION_STEP)
        count, tracks = len(spine.points), {}
        for stretch in lay_stretches(Draft(0, ""), road, spine):
            first, last = spine.firsts[stretch.first_node], spine.firsts[stretch.last_node] + 1
            for slot, _, driven, widths in lane_lines(road, stretch):
                if slot.key not in tracks:
                    speed = speed_limit_of(road, slot)
                    tracks[slot.key] = Track(slot, speed, spine.points.copy(), np.zeros(count))
                track = tracks[slot.key]
                rows = np.linspace(0, len(driven) - 1, last - first).round().astype(int)
                track.points[first:last] = driven[rows[:: track.step]]
                track.widths[first:last] = widths[rows[:: track.step]]
        return cls(road, spine, curves.distances_along(spine.points), tracks)

    def row_at(self, end: RoadEnd, distance: float) -> int:
        """The first station that is at least this far from an end, or the last that there is."""
        if end == "start":
            return min(int(np.searchsorted(self.along, distance)), len(self.along) - 1)
        return max(int(np.searchsorted(self.along, self.along[-1] - distance, "right")) - 1, 0)

    def part(self, first: int, last: int) -> Road:
        """The road from one station to a later one."""
        if (first, last) == (0, len(self.along) - 1):
            return self.road
        inner = zip(self.road.nodes, self.spine.firsts.tolist(), strict=True)
        nodes = (
            self._node(first),
            *(it for it, row in inner if first < row < last),
            self._node(last),
        )
        own = (self._curve_part(lane, first, last) for lane in self.road.lane_curves)
        return replace(self.road, nodes=nodes, lane_curves=tuple(filter(None, own)))

    def centre_lines(self, first: int, last: int) -> dict[int, Floats]:
        """Of each lane between two stations, in driving order."""
        road = self.part(first, last)
        lines: dict[int, list[Floats]] = {}
        for stretch in lay_stretches(Draft(0, ""), road, curves.sampled(road.nodes, STEP)):
            for line in lane_lines(road, stretch):
                lines.setdefault(line.slot.key, []).append(line.centre)
        return {key: np.concatenate(it[:: self.tracks[key].step]) for key, it in lines.items()}

    def _node(self, row: int) -> Node:
        span = int(self.spine.spans[row])
        start, end = self.along[self.spine.firsts[span : span + 2]]
        one, other = (node.section for node in self.road.nodes[span : span + 2])
        return Node(
            curves.triple(self.spine.points[row].round(4)),
            _between(one, other, float((self.along[row] - start) / (end - start))),
            curves.triple(self.spine.tangents[row].round(6)),
        )

    def _curve_part(self, lane: LaneCurve, first: int, last: int) -> LaneCurve | None:
        points = np.array([waypoint.point for waypoint in lane.curve])
        line, abreast = shapely.LineString(points), self.tracks[lane.slot].points[[first, last]]
        start, end = shapely.line_locate_point(line, shapely.points(abreast))
        start = 0.0 if first == 0 else start
        end = line.length if last == len(self.along) - 1 else end
        if end - start < 0.02:
            return None
        return LaneCurve(lane.slot, curves.polyline(curves.part_of(points, start, end)))


def _between(one: CrossSection, other: CrossSection, share: float) -> CrossSection:
    """Imported roads taper evenly, and list the same slots at every node."""

    def mixed(start: float, end: float) -> float:
        return round(start + share * (end - start), 6)

    def side(ours: tuple[Slot, ...], theirs: tuple[Slot, ...]) -> tuple[Slot, ...]:
        widths = {slot.key: slot.width for slot in theirs}
        return tuple(replace(it, width=mixed(it.width, widths.get(it.key, 0.0))) for it in ours)

    left, right = side(one.left, other.left), side(one.right, other.right)
    return CrossSection(left, right, mixed(one.offset, other.offset), mixed(one.bank, other.bank))
