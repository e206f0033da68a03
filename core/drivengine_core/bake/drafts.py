"""A chunk while it is being baked."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace

import numpy as np

from drivengine_core.bake.polylines import TOLERANCE, cells_of, needed, tightest_bend
from drivengine_core.lanes import layouts
from drivengine_core.lanes.network import Chunk, Problem, ProblemKind
from drivengine_core.records import NONE, Floats, Row, Table, joined
from drivengine_core.roads.curves import Pose, distances_along, triple
from drivengine_core.vehicles import TIGHTEST_RADIUS, VehicleClass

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

    def width_at(self, index: int) -> float:
        return float(self.points["width"][index])

    def _pose(self, index: int) -> Pose:
        x, y, z, heading = (self.points[name][index] for name in ("x", "y", "z", "heading"))
        grade = self.points["grade"][2 * index]
        return np.array([x, y, z]), np.array([math.cos(heading), math.sin(heading), grade])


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
        if classes and radius < (least := TIGHTEST_RADIUS[VehicleClass.CAR]):
            what = f"{name} bends with a radius of {radius:.1f} m, and a car needs {least} m"
            self.report(ProblemKind.TURN_TOO_TIGHT, np.array(place), what)
        self.lanes.append(DraftLane(record, points))
        return self.lanes[-1]

    def add_centre(self, lane: DraftLane, centre: Floats) -> None:
        """Note a lane's centre line, which the line that cars drive only keeps near to."""
        along = distances_along(centre)
        kept = needed(along, centre, TOLERANCE)
        rows = np.zeros(kept.sum(), layouts.CENTRE)
        rows["lane"], rows["position"] = lane.record.id, centre[kept]
        rows["distance"] = along[kept] * (lane.record.length / max(along[-1], 1e-9))
        rows["width"] = np.interp(rows["distance"], lane.points["s"], lane.points["width"])
        self.centres.append(rows)

    def finish(self) -> Chunk:
        lanes = sorted(self.lanes, key=lambda lane: lane.record.id)
        return Chunk(
            np.array([tuple(vars(lane.record).values()) for lane in lanes], layouts.LANE),
            joined([lane.points for lane in lanes], layouts.POINT),
            joined(self.centres, layouts.CENTRE),
            np.array(self.links, layouts.LINK),
            joined(self.conflicts, layouts.CONFLICT),
            joined([cells_of(lane.record.id, lane.points) for lane in lanes], layouts.CELL),
            joined(self.plans, layouts.PLAN),
            joined(self.phases, layouts.PHASE),
            joined(self.surface, layouts.TRIANGLE),
            joined(self.markings, layouts.MARKING),
            tuple(self.problems),
        )
