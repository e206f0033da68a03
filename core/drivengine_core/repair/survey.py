"""The lanes of a road at a row of stations along it, and the parts of it between two of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.lane_lines import lane_lines, speed_limit_of
from drivengine_core.bake.roads import class_bits, holds_long_vehicles
from drivengine_core.bake.stretches import lay_stretches
from drivengine_core.records import Floats
from drivengine_core.repair.contacts import curvatures
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossSection, LaneCurve, Node, Road, RoadEnd, Slot
from drivengine_core.roads.sections import NARROWEST_LANE
from drivengine_core.vehicles import SHORT_CLASSES

_STATION_STEP = 1.0  # m, at most
_WITH_SPARE = 0.95  # of a radius, as the bake measures it more finely


def takes_cars(slot: Slot) -> bool:
    return slot.classes is None or "car" in slot.classes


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

    @property
    def open_widths(self) -> Floats:
        """All zero if the lane is closed."""
        return self.widths * (self.slot.classes != ())

    def is_wide(self, row: int) -> bool:
        return bool(self.widths[row] >= NARROWEST_LANE)


@dataclass(eq=False)
class Survey:
    road: Road
    spine: curves.Samples
    along: Floats
    tracks: dict[int, Track]  # by slot key
    folds: list[int]  # the stations at which the edge of a lane runs backwards

    @classmethod
    def of(cls, road: Road) -> "Survey":
        spine = curves.sampled(road.nodes, _STATION_STEP)
        count, tracks, folds = len(spine.points), {}, []
        for stretch in lay_stretches(Draft(0, ""), road, spine):
            first, last = spine.firsts[stretch.first_node], spine.firsts[stretch.last_node] + 1
            folds += [first + row for rows in stretch.folds().values() for row in rows.tolist()]
            for slot, _, driven, widths in lane_lines(road, stretch):
                if slot.key not in tracks:
                    speed = speed_limit_of(road, slot)
                    tracks[slot.key] = Track(slot, speed, spine.points.copy(), np.zeros(count))
                track = tracks[slot.key]
                rows = np.arange(len(driven))
                if len(driven) != last - first:  # it has left its slot, or been smoothed
                    stations = spine.points[first:last][:: track.step]
                    rows = np.ravel(KDTree(driven).query(stations)[1])
                track.points[first:last] = driven[rows[:: track.step]]
                track.widths[first:last] = widths[rows[:: track.step]]
        return cls(road, spine, curves.distances_along(spine.points), tracks, folds)

    def row_at(self, end: RoadEnd, distance: float) -> int:
        """The first station that is at least this far from an end, or the last that there is."""
        if end == "start":
            return min(int(self.along.searchsorted(distance)), len(self.along) - 1)
        return max(int(self.along.searchsorted(self.along[-1] - distance, "right")) - 1, 0)

    @property
    def is_only_for_long_vehicles(self) -> bool:
        classes = [class_bits(it.slot.classes) for it in self.tracks.values()]
        return any(classes) and not any(it & SHORT_CLASSES for it in classes)

    def holds_long_vehicles(self, slot: int) -> NDArray[np.bool]:
        """At each station, whether they would keep to a lane."""
        track = self.tracks[slot]
        radii = 1 / curvatures(track.points).clip(1e-6)
        return holds_long_vehicles(track.widths, _WITH_SPARE * radii)

    def part(self, first: int, last: int) -> Road:
        """The road from one station to a later one."""
        if (first, last) == (0, len(self.along) - 1):
            return self.road
        inner = zip(self.road.nodes, self.spine.firsts.tolist(), strict=True)
        nodes = (
            self.node_at(first),
            *(it for it, row in inner if first < row < last),
            self.node_at(last),
        )
        own = (
            (it, curves.without_repeats(self._own_part(it, first, last))) for it in self._own_lines
        )
        lanes = tuple(LaneCurve(slot, curves.polyline(line)) for slot, line in own if len(line) > 1)
        return replace(self.road, nodes=nodes, lane_curves=lanes)

    def centre_line(self, slot: int, first: int, last: int) -> Floats:
        """Of a lane between two stations, in driving order."""
        track = self.tracks[slot]
        line = track.points[first : last + 1]
        if slot in self._own_lines:
            heights, along = line[:, 2], curves.distances_along(line)
            line = self._own_part(slot, first, last)
            line = curves.densified(line, _STATION_STEP) if np.ptp(heights) else line
            own = curves.distances_along(line)
            line[:, 2] = np.interp(own * along[-1] / max(own[-1], 1e-9), along, heights)
        return line[:: track.step]

    def node_at(self, row: int) -> Node:
        span = int(self.spine.spans[row])
        start, end = self.along[self.spine.firsts[span : span + 2]]
        one, other = (node.section for node in self.road.nodes[span : span + 2])
        return Node(
            curves.triple(self.spine.points[row].round(4)),
            _between(one, other, float((self.along[row] - start) / (end - start))),
            curves.triple(self.spine.tangents[row].round(6)),
        )

    def centre_at(self, slot: int, row: int) -> Floats:
        """The point of a lane's centre line that is abreast of a station."""
        point: Floats = self.tracks[slot].points[row].copy()
        if (line := self._own_lines.get(slot)) is not None:
            point[:2] = shapely.get_coordinates(line.interpolate(self._distance(slot, row)))
        return point

    @cached_property
    def _own_lines(self) -> dict[int, shapely.LineString]:
        own = self.road.lane_curves
        return {lane.slot: shapely.LineString([it.point for it in lane.curve]) for lane in own}

    def _distance(self, slot: int, row: int) -> float:
        """Along a lane's own curve, to a station."""
        line = self._own_lines[slot]
        if row in (0, len(self.along) - 1):
            return line.length if row else 0.0
        return line.project(shapely.Point(self.tracks[slot].points[row]))

    def _own_part(self, slot: int, first: int, last: int) -> Floats:
        points = shapely.get_coordinates(self._own_lines[slot], include_z=True)
        return curves.part_of(points, self._distance(slot, first), self._distance(slot, last))


def _between(one: CrossSection, other: CrossSection, share: float) -> CrossSection:
    """Imported roads taper evenly, and list the same slots at every node."""

    def mixed(start: float, end: float) -> float:
        return round(start + share * (end - start), 6)

    def side(ours: tuple[Slot, ...], theirs: tuple[Slot, ...]) -> tuple[Slot, ...]:
        widths = {slot.key: slot.width for slot in theirs}
        return tuple(replace(it, width=mixed(it.width, widths.get(it.key, 0.0))) for it in ours)

    left, right = side(one.left, other.left), side(one.right, other.right)
    return CrossSection(left, right, mixed(one.offset, other.offset), mixed(one.bank, other.bank))
