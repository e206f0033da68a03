"""The commands that lay out a street plan, and leave every junction in it drivable."""

import math
from itertools import count
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    Arm,
    CrossSection,
    Edit,
    Junction,
    Node,
    ObjectId,
    Port,
    Road,
    RoadDocument,
    RoadKind,
)
from drivengine_core.roads.fitting import (
    SHARPEST_FORK,
    SHORTEST_SETBACK,
    bearing,
    fit_arms,
    renew_movements,
)
from drivengine_core.roads.junction_commands import AttachRoad
from drivengine_core.roads.road_commands import AddRoad
from drivengine_core.roads.sections import street_section
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.storing import (
    arm_of,
    claim_id,
    find,
    store_arm,
    store_junction,
    store_road,
)


class ConnectJunctions(Edit, frozen=True):
    """Draw a road from one junction to another, make room for it in both, and return its id."""

    start: ObjectId
    end: ObjectId
    section: CrossSection | None = None  # None: a street with one lane each way
    via: Annotated[tuple[Point, ...], Meta(max_length=1000)] = ()
    name: str = ""
    kind: RoadKind = "street"
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        first, last = (find(document.junctions, "junction", it) for it in (self.start, self.end))
        if self.start == self.end and len(self.via) < 2:
            raise CommandError(f"a road from junction {self.start} to itself needs two via points")
        section = self.section or street_section(1, 1, document.driving_side)
        start, leaving = _mouth(self.start, first, (*self.via, last.point)[0])
        end, outward = _mouth(self.end, last, (first.point, *self.via)[-1])
        nodes = (
            Node(curves.triple(start), section, curves.triple(leaving)),
            *(Node(point, section) for point in self.via),
            Node(curves.triple(end), section, curves.triple(-outward)),
        )
        road = AddRoad(Road(nodes, self.name, self.kind), self.id).run(document)
        ports = (Port(road, "start"), self.start), (Port(road, "end"), self.end)
        arms = [_attach(document, port, junction) for port, junction in ports]
        for arm, (_, junction) in zip(arms, ports, strict=True):
            fit_arms(document, junction, arm)
            renew_movements(document, junction)
        return road


class SplitRoad(Edit, frozen=True):
    """Put a junction into a road, as near as can be to a point, and return the junction's id.

    The road keeps its id up to the junction. Its rest becomes the road of the junction's arm 1.
    """

    road: ObjectId
    point: Point
    id: ObjectId | None = None  # of the junction. None: the next free one
    rest_id: ObjectId | None = None  # of the second road

    def run(self, document: RoadDocument) -> int:
        spine = Spine(self.road, find(document.roads, "road", self.road))
        distance = spine.distance_to(self.point)
        before = spine.between(0.0, distance - SHORTEST_SETBACK)
        after = spine.between(distance + SHORTEST_SETBACK, spine.length)
        # Not the ids after the given ones, which a script is likely to give next.
        free = (it for it in count(document.next_id) if it not in (self.id, self.rest_id))
        junction = self.id or next(free)
        rest, old_end = (
            AddRoad(after, self.rest_id or next(free)).run(document),
            Port(self.road, "end"),
        )
        claim_id(document, junction)
        if old_end in document.ports:
            far_junction, arm = arm_of(document, old_end)
            del document.ports[old_end]
            store_arm(document, far_junction, replace(arm, port=Port(rest, "end")))
        store_road(document, self.road, before)
        arms = Arm.at(0, before, old_end), Arm.at(1, after, Port(rest, "start"))
        store_junction(document, junction, Junction(spine.node_at(distance).point, arms=arms))
        return junction


class FitJunction(Edit, frozen=True):
    """Shorten a junction's roads until their widths and angles, or its roundabout, have room."""

    junction: ObjectId

    def run(self, document: RoadDocument) -> None:
        find(document.junctions, "junction", self.junction)
        fit_arms(document, self.junction)


def _mouth(number: int, junction: Junction, toward: Point) -> tuple[Floats, Floats]:
    """Where a new arm begins and its direction, on the slope that the other arms lie on."""
    way = np.subtract(toward, junction.point)
    if curves.plan_length(way) < 2 * SHORTEST_SETBACK + 2.0:
        raise CommandError(f"the road is too short to leave room for junction {number}")
    offsets = np.array([arm.point for arm in junction.arms]).reshape(-1, 3) - junction.point
    direction = curves.plan_unit(way)
    if len(offsets):
        slope = np.linalg.lstsq(offsets[:, :2], offsets[:, 2], rcond=0.2)[0]
        direction[2] = direction[:2] @ slope
    else:
        direction[2] = 0.0
    return junction.point + SHORTEST_SETBACK * direction, direction


def _attach(document: RoadDocument, port: Port, junction: int) -> int:
    number = AttachRoad(port, junction).run(document)
    *others, arm = document.junctions[junction].arms
    for other in others:
        if abs(math.remainder(bearing(arm) - bearing(other), math.tau)) < SHARPEST_FORK:
            raise CommandError(
                f"the road would leave junction {junction} within "
                f"{math.degrees(SHARPEST_FORK):.0f} degrees of road {other.port.road}"
            )
    return number
