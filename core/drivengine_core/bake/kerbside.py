"""Lays parking bays, bus stops and cycle lanes along a road's outer lanes.

Where the shoulder is too narrow for them, the kerb is set back and the pavement goes with it. The
lanes and the road's ends stay as they are.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely

from drivengine_core.bake.drafts import Draft, DraftLane
from drivengine_core.bake.polylines import needed
from drivengine_core.bake.road_surface import markings
from drivengine_core.bake.stretches import Stretch
from drivengine_core.bake.sweeps import nose_swing
from drivengine_core.bake.walkways.pavements import BEFORE_A_RING
from drivengine_core.lanes.bays import (
    BAY_DEPTH,
    BAY_LENGTH,
    CYCLE_LANE_INSET,
    CYCLE_LANE_WIDTH,
    LAY_BY_DEPTH,
    LAY_BY_RUN,
    STOP_LENGTH,
)
from drivengine_core.lanes.layouts import BAY, LOCAL_BITS, BayKind, Paint, RoadType
from drivengine_core.quantities import Point
from drivengine_core.records import Flags, Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import BusStop, Parking, Road, RoadEnd, Side, Slot
from drivengine_core.roads.spines import FEATURE_REACH
from drivengine_core.vehicles import VehicleClass

# In m before and after the middle of a bay, by BayKind: the lane that a vehicle needs there, with
# no junction or crossing on it; and where the kerb begins to move out, is out, and so back again.
_NEEDS = (15.0, 16.0), (11.0, 10.0), (LAY_BY_RUN[0] + 8.0, LAY_BY_RUN[1] + 8.0)
_RECESS = (-6.25, -3.25, 3.25, 6.25), (), (-27.0, -9.0, 9.0, 25.0)
_LEAST_RADIUS = 80.0, 0.0, 150.0  # m
_KEPT_FREE = (0.0, 0.0), (14.0, 14.0), (32.0, 30.0)  # m of kerb on which nobody parks
_SHORTEST_CYCLE_LANE = 40.0  # m
_FARTHEST_MOVED = 40.0  # m from its point, for a stop that has no room there
# m by which a bay may lie off its lane. A car that draws up beside it must not leave the lane.
_SPARE_DEPTH = 0.45, 4.0, 0.7
_CLEARANCE = 0.15  # m between a bay and what passes it
_STRAIGHT = 1e-5  # 1/m
_OF_A_POINT = "x", "y", "z", "heading", "width"


class _Kerb:
    """One side of a stretch, measured from the lane beside it."""

    def __init__(self, stretch: Stretch, side: Side, place: int, lane: DraftLane) -> None:
        self.side, self.lane, step = side, lane, -1 if side == "left" else 1
        self.last = place  # the outermost slot of the carriageway
        while 0 <= self.last + step < len(stretch.slots):
            if stretch.slots[self.last + step].kind != "shoulder":
                break
            self.last += step
        self.sign = -step * (1 if stretch.slots[place].direction == "forward" else -1)
        self._line = shapely.LineString(np.column_stack([lane.points["x"], lane.points["y"]]))
        self._edge = edge = stretch.edges[self.last + (step > 0)]
        self._across = edge - stretch.edges[place + (step < 0)]
        self._across /= curves.plan_length(self._across).clip(min=1e-6)[:, None]
        self.s = shapely.line_locate_point(self._line, shapely.points(edge[:, :2]))
        self.room = shapely.distance(self._line, shapely.points(edge[:, :2]))
        self.wanted, self.hazards = np.zeros(len(edge)), list[float]()
        self._cycle_lane = 0.0  # its width

    def add_cycle_lane(self, draft: Draft) -> None:
        points, record = self.lane.points, self.lane.record
        first, last = record.usable_from + 1.0, record.usable_to - 1.0
        if last - first < _SHORTEST_CYCLE_LANE:
            return
        self._cycle_lane = CYCLE_LANE_WIDTH
        inset, widths = CYCLE_LANE_INSET - 1.0, np.interp(self.s, points["s"], points["width"])
        share = np.interp(self.s, (first, first + inset, last - inset, last), (0, 1, 1, 0))
        self.wanted = (share * (widths / 2 + CYCLE_LANE_WIDTH - self.room)).clip(min=0.0)
        record.cycle_lane = self.sign * CYCLE_LANE_WIDTH
        own = share == 1
        line = (
            self._edge[own]
            + self._across[own] * (widths / 2 + CYCLE_LANE_WIDTH - self.room)[own, None]
        )
        line = line[needed(curves.distances_along(line), line, 0.02)]
        draft.markings.append(markings(line, Paint.EDGE))

    def locate(self, point: Point | Floats) -> tuple[float, float]:
        """`s` on the lane, and the distance from that."""
        place = shapely.Point(point[0], point[1])
        return self._line.project(place), self._line.distance(place)

    def has_room(self, kind: BayKind, s: Floats) -> Flags:
        points, record, (before, after) = self.lane.points, self.lane.record, _NEEDS[kind]
        after += CYCLE_LANE_INSET / 2 * bool(self._cycle_lane and kind == BayKind.PARKING)
        fits: Flags = (s >= record.usable_from + before) & (s <= record.usable_to - after)
        fits &= not (self._cycle_lane and kind == BayKind.LAY_BY)
        for hazard in self.hazards:
            fits &= (s < hazard - after) | (s > hazard + before - 4.0)
        bends = points["s"][np.abs(points["curvature"]) * _LEAST_RADIUS[kind] > 1]
        fits &= bends.searchsorted(s - before / 2) == bends.searchsorted(s + after)
        return fits

    def add(self, draft: Draft, kind: BayKind, s: Floats) -> None:
        """All in one line, as a car's way out of a bay only just clears the one ahead."""
        points, rows = self.lane.points, np.zeros(len(s), BAY)
        x, y, z, yaw, width = (np.interp(s, points["s"], points[it]) for it in _OF_A_POINT)
        order, depth = np.argsort(self.s), (BAY_DEPTH, 0.0, LAY_BY_DEPTH)[kind]
        nearest = width.max() / 2 + self._cycle_lane + depth
        farthest = nearest + _SPARE_DEPTH[kind]
        passing = nose_swing(min(map(self._radius_near, s))) + _CLEARANCE
        least = np.clip(passing + depth, nearest, farthest)
        kerb = np.clip(np.interp(s, self.s[order], self.room[order]).min(), least, farthest)
        for middle in s if kind != BayKind.STOP else ():
            share = np.interp(self.s - middle, _RECESS[kind], (0, 1, 1, 0))
            self.wanted = np.maximum(self.wanted, share * (least - self.room))
        offset = self.sign * (kerb - depth / 2) * (kind != BayKind.STOP)
        rows["bank"] = self.sign * np.interp(s, self.s[order], self._across[order, 2])
        rows["x"], rows["y"] = x - offset * np.sin(yaw), y + offset * np.cos(yaw)
        rows["z"], rows["yaw"], rows["kerb"] = z + offset * rows["bank"], yaw, self.sign * kerb
        first = sum(map(len, draft.bays))
        rows["id"] = (draft.source << LOCAL_BITS) + first + np.arange(len(s))
        rows["lane"], rows["s"], rows["kind"] = self.lane.record.id, s, kind
        rows["length"] = BAY_LENGTH if kind == BayKind.PARKING else STOP_LENGTH
        draft.bays.append(rows)

    def _radius_near(self, s: float) -> float:
        """The tightest that a long vehicle is on, while it passes there."""
        points = self.lane.points
        first, last = points["s"].searchsorted((s - STOP_LENGTH, s + STOP_LENGTH))
        sharpest = np.abs(points["curvature"][max(first - 1, 0) : last + 1]).max()
        return float(1 / max(sharpest, _STRAIGHT))

    def set_back(self, stretch: Stretch) -> Stretch:
        """With a strip of shoulder as wide as the bays lack."""
        if self.wanted.max() < 0.01:
            return stretch
        place, moved = self.last + (self.side == "right"), self._across * self.wanted[:, None]
        left, right = stretch.edges[: place + 1], stretch.edges[place:]
        edges = (left + moved, right) if self.side == "left" else (left, right + moved)
        return replace(
            stretch,
            slots=(*stretch.slots[:place], Slot(0, "shoulder", 0.0), *stretch.slots[place:]),
            edges=np.concatenate(edges),
            widths=np.insert(stretch.widths, place, self.wanted, axis=0),
        )


def lay_bays(
    draft: Draft,
    road: Road,
    stretches: Sequence[Stretch],
    lanes: Sequence[Mapping[int, DraftLane]],
    at_rings: Collection[RoadEnd],
) -> list[Stretch]:
    """Returns the stretches with their kerbs set back."""
    if not (road.parking or road.bus_stops or road.cycle_lanes):
        return [*stretches]
    each = [[*_kerbs_of(*it)] for it in zip(stretches, lanes, strict=True)]
    kerbs = [it for own in each for it in own]
    for kerb in kerbs:
        kerb.hazards = [*_crossings_on(kerb, road, at_rings)]
        if kerb.side in road.cycle_lanes:
            kerb.add_cycle_lane(draft)
    taken = [it for stop in road.bus_stops if (it := _add_stop(draft, stop, kerbs))]
    for kerb in kerbs:
        rows = [it for it in road.parking if it.side == kerb.side]
        if rows and kerb.lane.record.classes >> VehicleClass.CAR & 1:
            _add_parking(draft, kerb, rows, [it[1:] for it in taken if it[0] is kerb])
    found = [*stretches]
    for index, own in enumerate(each):
        for kerb in own[::-1]:  # the right first, so that the left keeps its place
            found[index] = kerb.set_back(found[index])
    return found


def _kerbs_of(stretch: Stretch, lanes: Mapping[int, DraftLane]) -> Iterator[_Kerb]:
    places = [place for place, slot in enumerate(stretch.slots) if slot.key in lanes]
    sides: tuple[Side, Side] = "left", "right"
    for side, place in zip(sides, places[:1] + places[-1:], strict=False):
        lane = lanes[stretch.slots[place].key]
        if lane.record.road_type != RoadType.MOTORWAY:
            yield _Kerb(stretch, side, place, lane)


def _crossings_on(kerb: _Kerb, road: Road, at_rings: Collection[RoadEnd]) -> Iterator[float]:
    length = kerb.lane.record.length
    for s, gap in (kerb.locate(it.point) for it in road.crossings if it.kind != "none"):
        if gap < FEATURE_REACH and 0 < s < length:
            yield s
    for s, gap in (kerb.locate(road.nodes[0 if it == "start" else -1].point) for it in at_rings):
        if gap < FEATURE_REACH:
            yield BEFORE_A_RING if s < length / 2 else length - BEFORE_A_RING


def _add_stop(
    draft: Draft, stop: BusStop, kerbs: list[_Kerb]
) -> tuple[_Kerb, BayKind, float] | None:
    """A lay-by that has no room becomes a stop in the lane."""
    for kerb in sorted(kerbs, key=lambda it: _gap_to_kerb(it, stop.point))[:1]:
        s, gap = kerb.locate(stop.point)
        if gap > FEATURE_REACH or not kerb.lane.record.classes >> VehicleClass.BUS & 1:
            break
        moves = np.arange(_FARTHEST_MOVED)
        places = s + np.column_stack([moves, -moves]).ravel()
        for kind in (BayKind.LAY_BY, BayKind.STOP)[not stop.lay_by :]:
            if len(free := places[kerb.has_room(kind, places)]):
                kerb.add(draft, kind, free[:1])
                return kerb, kind, float(free[0])
    return None


def _gap_to_kerb(kerb: _Kerb, point: Point) -> float:
    points, s = kerb.lane.points, kerb.locate(point)[0]
    x, y, _, yaw, width = (np.interp(s, points["s"], points[it]) for it in _OF_A_POINT)
    offset = kerb.sign * width / 2
    return math.dist((x - offset * np.sin(yaw), y + offset * np.cos(yaw)), point[:2])


def _add_parking(
    draft: Draft, kerb: _Kerb, rows: list[Parking], stops: list[tuple[BayKind, float]]
) -> None:
    record, is_forward = kerb.lane.record, kerb.s[0] < kerb.s[-1]
    s = np.arange(record.usable_from + _NEEDS[BayKind.PARKING][0], record.usable_to, BAY_LENGTH)
    is_wanted, ends = np.zeros(len(s), np.bool), (0.0, record.length)[:: 1 if is_forward else -1]
    for row in rows:
        pairs = zip((row.start, row.end), ends, strict=True)
        first, last = sorted(kerb.locate(point)[0] if point else end for point, end in pairs)
        is_wanted |= (s - BAY_LENGTH / 2 >= first) & (s + BAY_LENGTH / 2 <= last)
    for kind, middle in stops:
        is_wanted &= (s < middle - _KEPT_FREE[kind][0]) | (s > middle + _KEPT_FREE[kind][1])
    if len(free := s[is_wanted & kerb.has_room(BayKind.PARKING, s)]):
        kerb.add(draft, BayKind.PARKING, free)
