"""A chunk while it is being baked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace

import numpy as np

from drivengine_core.bake.polylines import TOLERANCE, cells_of, needed, tightest_bend
from drivengine_core.lanes import layouts
from drivengine_core.lanes.network import Chunk, Problem, ProblemKind
from drivengine_core.records import NONE, Floats, Row, Table, joined
from drivengine_core.roads.curves import Pose, distances_along, triple
from drivengine_core.vehicles import SHORT_CLASSES, TIGHTEST_RADIUS, VehicleClass

_SAME_HEADING, _SAME_GRADE = 0.002, 0.005
_DRAWN_WITHIN = 0.011  # m in each coordinate, which keeps a line within 2 cm of its curve
_BLANK_LANE = {
    name: np.zeros(1, layouts.LANE)[name][0].tolist() for name in layouts.LANE.names or ()
}


@dataclass(eq=False)
class DraftLane:
    record: Row  # the fields of a LANE, on a plain object, which is far quicker to work on
    points: Table

    @cached_property
    def start(self) -> Pose:
        return self._pose(0)

    @cached_property
    def end(self) -> Pose:
        return self._pose(-1)

    def align(self, index: int, tangent: Floats) -> None:
        """Take an end's direction from the road, if that is what its points only estimate.

        A junction then sees the same mouth however the rest of the road bends.
        """
        point, direction = self._pose(index)
        if math.dist(direction[:2], tangent[:2]) < _SAME_HEADING:
            direction[:2] = tangent[:2]
        if abs(direction[2] - tangent[2]) < _SAME_GRADE:
            direction[2] = tangent[2]
        setattr(self, "end" if index else "start", (point, direction))

    def width_at(self, index: int) -> float:
        return float(self.points["width"][index])

    def _pose(self, index: int) -> Pose:
        x, y, z, heading = (self.points[name][index] for name in ("x", "y", "z", "heading"))
        grade = self.points["grade"][2 * index]
        return np.array([x, y, z]), np.array([math.cos(heading), math.sin(heading), grade])


def lane_table(lanes: Sequence[DraftLane]) -> Table:
    table = np.zeros(len(lanes), layouts.LANE)  # so that the bytes between fields are too
    table[:] = [tuple(vars(lane.record).values()) for lane in lanes]
    return table


def draft_lanes(chunk: Chunk) -> list[DraftLane]:
    """A chunk's lanes, to go on working on."""
    lanes, first, points = [], 0, joined([chunk.points], layouts.POINT)  # kernels need it writable
    for row in chunk.lanes.tolist():
        record = SimpleNamespace(**dict(zip(_BLANK_LANE, row, strict=True)))
        lanes.append(DraftLane(record, points[first : (first := first + record.point_count)]))
    return lanes


@dataclass
class Draft:
    source: int
    label: str
    lanes: list[DraftLane] = field(default_factory=list)
    centres: list[Table] = field(default_factory=list)
    links: list[tuple[int, int]] = field(default_factory=list)
    conflicts: list[Table] = field(default_factory=list)
    plans: list[Table] = field(default_factory=list)
    phases: list[Table] = field(default_factory=list)
    surface: list[Table] = field(default_factory=list)
    markings: list[Table] = field(default_factory=list)
    lines: list[Table] = field(default_factory=list)
    walkways: list[Table] = field(default_factory=list)
    walk_points: list[Table] = field(default_factory=list)
    bays: list[Table] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def report(self, kind: ProblemKind, place: Floats, what: str) -> None:
        self.problems.append(Problem(kind, self.source, triple(place), f"{self.label}: {what}"))

    def add_lane(
        self, local_id: int, points: Table, speed_limit: float, classes: int, name: str
    ) -> DraftLane:
        """Add a lane, open to those of `classes` that can steer it."""
        record = SimpleNamespace(**_BLANK_LANE)
        record.id, record.source = self.source << layouts.LOCAL_BITS | local_id, self.source
        record.length = record.usable_to = record.roomy_to = float(points["s"][-1])
        record.point_count, record.speed_limit = len(points), speed_limit
        record.change = [NONE, NONE]
        record.oncoming = record.origin = record.to_arm = record.plan = NONE
        radius, place = tightest_bend(points)
        record.tightest_radius = radius
        record.classes = classes & sum(1 << k for k, r in TIGHTEST_RADIUS.items() if radius >= r)
        if classes and not record.classes:
            kind = next(it for it in VehicleClass if classes >> it & 1)
            what = f"{name} bends with a radius of {radius:.1f} m, and a {kind.name.lower()} needs"
            what += f" {TIGHTEST_RADIUS[kind]} m"
            what = what if radius else f"{name} has a corner, or doubles back"
            self.report(ProblemKind.TURN_TOO_TIGHT, np.array(place), what)
        self.lanes.append(DraftLane(record, points))
        return self.lanes[-1]

    def bar_long_vehicles(self, lane: DraftLane, name: str, why: str) -> None:
        """That is a problem only if it closes the lane."""
        if lane.record.classes and not lane.record.classes & SHORT_CLASSES:
            what = f"{name} is only for buses or trucks, and they {why}"
            self.report(ProblemKind.TURN_TOO_TIGHT, lane.start[0], what)
        lane.record.classes &= SHORT_CLASSES

    def add_centre(self, lane: DraftLane, centre: Floats) -> None:
        """Note a lane's centre line, which the line that cars drive only keeps near to."""
        along = distances_along(centre)
        kept = needed(along, centre, TOLERANCE)
        rows = np.zeros(kept.sum(), layouts.CENTRE)
        rows["lane"], rows["position"] = lane.record.id, centre[kept]
        rows["distance"] = along[kept] * (lane.record.length / max(along[-1], 1e-9))
        rows["width"] = np.interp(rows["distance"], lane.points["s"], lane.points["width"])
        self.centres.append(rows)

    def add_line(self, dense: Floats, lane: DraftLane | None = None) -> None:
        """Note a lane's centre line or an edge for drawing, with only the points that it needs."""
        kept = dense[needed(distances_along(dense), dense, _DRAWN_WITHIN)]
        rows = np.empty(len(kept) - 1, layouts.SEGMENT)
        rows["start"], rows["end"], rows["lane"] = (
            kept[:-1],
            kept[1:],
            lane.record.id if lane else NONE,
        )
        self.lines.append(rows)

    def finish(self) -> Chunk:
        lanes = sorted(self.lanes, key=lambda lane: lane.record.id)
        return Chunk(
            lane_table(lanes),
            joined([lane.points for lane in lanes], layouts.POINT),
            joined(self.centres, layouts.CENTRE),
            np.array(self.links, layouts.LINK),
            joined(self.conflicts, layouts.CONFLICT),
            joined([cells_of(lane.record.id, lane.points) for lane in lanes], layouts.CELL),
            joined(self.plans, layouts.PLAN),
            joined(self.phases, layouts.PHASE),
            joined(self.surface, layouts.TRIANGLE),
            joined(self.markings, layouts.MARKING),
            joined(self.lines, layouts.SEGMENT),
            joined(self.walkways, layouts.WALKWAY),
            joined(self.walk_points, layouts.WALK_POINT),
            joined(self.bays, layouts.BAY),
            tuple(self.problems),
        )
