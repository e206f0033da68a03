"""The commands for parking, cycle lanes, bus stops and bus lines."""

import math

from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.lanes.zones import Name
from drivengine_core.quantities import Point
from drivengine_core.roads.document import (
    MOST_FEATURES,
    BusLine,
    BusStop,
    Edit,
    ObjectId,
    Parking,
    RoadDocument,
    Side,
)
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.storing import find

_MOST_LINES = 1000
_SAME_STOP = 3.0  # m


class AddParking(Edit, frozen=True):
    """Put bays along one side of a road: between two points, or with None as far as its end."""

    road: ObjectId
    side: Side
    start: Point | None = None
    end: Point | None = None

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        for point in filter(None, (self.start, self.end)):
            Spine(self.road, road).check_beside(point)
        parking = {*road.parking} | {added := Parking(self.side, self.start, self.end)}
        if len(parking) > MOST_FEATURES:
            raise CommandError(f"road {self.road} has {MOST_FEATURES} rows of bays, the limit")
        if added not in road.parking:
            document.roads[self.road] = replace(road, parking=(*road.parking, added))


class RemoveParking(Edit, frozen=True):
    """Remove all bays from one side of a road."""

    road: ObjectId
    side: Side

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        kept = tuple(it for it in road.parking if it.side != self.side)
        document.roads[self.road] = replace(road, parking=kept)


class SetCycleLanes(Edit, frozen=True):
    """Say on which sides a road has a cycle lane. Cyclists use one that is on their kerb side."""

    road: ObjectId
    sides: tuple[Side, ...]

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        document.roads[self.road] = replace(road, cycle_lanes=tuple(sorted({*self.sides})))


class AddBusStop(Edit, frozen=True):
    """Put a stop on the side of a road where a point lies, in place of any within 3 m of that."""

    road: ObjectId
    point: Point
    lay_by: bool = False

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        Spine(self.road, road).check_beside(self.point)
        others = [it for it in road.bus_stops if math.dist(it.point, self.point) > _SAME_STOP]
        if len(others) == MOST_FEATURES:
            raise CommandError(f"road {self.road} has {MOST_FEATURES} bus stops, the limit")
        stops = (*others, BusStop(self.point, self.lay_by))
        document.roads[self.road] = replace(road, bus_stops=stops)


class RemoveBusStop(Edit, frozen=True):
    """Remove the stop of a road that is nearest to a point. Lines no longer call there."""

    road: ObjectId
    point: Point

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        if not road.bus_stops:
            raise CommandError(f"road {self.road} has no bus stop")
        stops = list(road.bus_stops)
        stops.remove(min(stops, key=lambda it: math.dist(it.point, self.point)))
        document.roads[self.road] = replace(road, bus_stops=tuple(stops))


class SetBusLine(Edit, frozen=True):
    """Add a bus line, or replace the one of that name."""

    line: BusLine

    def run(self, document: RoadDocument) -> None:
        document.bus_lines[self.line.name] = self.line
        if len(document.bus_lines) > _MOST_LINES:
            raise CommandError(f"a document holds at most {_MOST_LINES} bus lines")


class RemoveBusLine(Edit, frozen=True):
    """Remove a bus line. Its stops stay."""

    name: Name

    def run(self, document: RoadDocument) -> None:
        if document.bus_lines.pop(self.name, None) is None:
            raise CommandError(f"there is no bus line {self.name!r}")
