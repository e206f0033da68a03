"""The questions that a network and a simulation both answer. None of them changes anything."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Annotated

import msgspec
import numpy as np

from drivengine._boundary import Boundary, check_seed, instance
from drivengine._values import LANE, LIGHT, LanePlace, Route
from drivengine_core.errors import ArgumentError
from drivengine_core.lanes import places, routes, spatial
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.directions import Directions, directions_along
from drivengine_core.lanes.geometry import positions
from drivengine_core.lanes.graph import Graph, lane_slot, slots_by_id
from drivengine_core.lanes.viability import classes_of
from drivengine_core.lanes.zones import Zone, ZoneRelations, Zoning
from drivengine_core.quantities import Point, measure
from drivengine_core.records import NONE, Table
from drivengine_core.vehicles import VehicleClass

_SEMANTICS = ("rule", "road_type", "is_one_way", "is_entry", "is_exit")
_Reach = Annotated[float, measure("length", 0.0, 10_000.0)]
_Yaw = Annotated[float, measure("yaw", -1e6, 1e6)]


class Pose(msgspec.Struct, frozen=True):
    """Where a car would stand, and the `yaw` that it would have there."""

    position: Point
    yaw: _Yaw


class LanePair(msgspec.Struct, frozen=True):
    """A place on a lane, and the place abreast of it on the nearest lane the other way."""

    along: LanePlace
    against: LanePlace | None


class ZoneQueries(ABC):
    _boundary: Boundary

    @abstractmethod
    def _zoning(self) -> Zoning: ...

    def zones(self) -> list[Zone]:
        """The named zones, the smallest first."""
        return [self._boundary.give(zone) for zone in self._zoning().zones]

    def zones_at(self, point: tuple[float, float, float]) -> list[str]:
        """The names of the zones that contain a point, the smallest first."""
        return self._zoning().names_at(self._boundary.take(point, Point, "point"))

    def zone_relations(self, zone: str) -> ZoneRelations:
        """Which zone contains this one, which it contains, and which its lanes lead into."""
        return self._zoning().relations_of(instance(zone, str, "zone"))

    def mapped_zone(self, mapping: str, zone: str) -> str | None:
        """The zone that one of the document's named mappings gives for a zone, if it gives one."""
        return self._zoning().mapped(instance(mapping, str, "mapping"), instance(zone, str, "zone"))


class LaneQueries(ABC):
    _boundary: Boundary

    @abstractmethod
    def _lanes(self) -> AbstractContextManager[tuple[Graph, routes.Router]]: ...

    def lanes(self) -> Table:
        """Every driving lane and connector, as `LANE` rows in order of id."""
        with self._lanes() as (graph, _):
            lanes = graph.lanes.take(slots_by_id(graph))
        table = np.zeros(len(lanes), LANE)
        table["lane"], table["classes"] = lanes["id"], lanes["viable"]
        for name in ("source", "length", "speed_limit", "is_connector", "turn", *_SEMANTICS):
            table[name] = lanes[name]
        table["approach"] = np.where(lanes["is_connector"], lanes["approach"], 0)
        return self._boundary.give_table(table)

    def lights(self) -> Table:
        """A `LIGHT` row for each connector that a signal governs."""
        with self._lanes() as (graph, _):
            lanes = graph.lanes.take(slots_by_id(graph))
            lanes = lanes[lanes["plan"] != NONE]
            starts = graph.points[lanes["first_point"]]
        forward = np.column_stack([starts["cos"], starts["sin"], starts["grade"]])
        table = np.zeros(len(lanes), LIGHT)
        table["lane"], table["approach"] = lanes["id"], lanes["approach"]
        table["position"] = positions(starts) + forward * lanes["stop_line"][:, None]
        table["yaw"], table["width"] = starts["heading"], starts["width"]
        table["turn"] = lanes["turn"]
        return self._boundary.give_table(table)

    def nearest_lane(
        self,
        point: tuple[float, float, float],
        within: float,
        vehicle_class: VehicleClass = VehicleClass.CAR,
    ) -> LanePlace | None:
        """The nearest place that is open to this class, or None if none is `within` reach."""
        native = self._boundary.take(point, Point, "point")
        reach = self._boundary.take(within, _Reach, "within")
        classes = self._class_bit(vehicle_class)
        with self._lanes() as (graph, _):
            slot, s = spatial.nearest_lane(graph, native, reach, classes)
            return None if slot == NONE else self._lane_place(graph, (slot, s))

    def lane_pair(
        self,
        point: tuple[float, float, float],
        yaw: float,
        within: float,
        vehicle_class: VehicleClass = VehicleClass.CAR,
    ) -> LanePair | None:
        """The lane that best fits a car at this point and yaw, and the one that opposes it."""
        native = self._boundary.take(point, Point, "point")
        heading = self._boundary.take(yaw, _Yaw, "yaw")
        reach = self._boundary.take(within, _Reach, "within")
        classes = self._class_bit(vehicle_class)
        with self._lanes() as (graph, _):
            if (along := places.lane_along(graph, native, heading, reach, classes)) is None:
                return None
            against = places.lane_against(graph, along, classes)
            opposite = self._lane_place(graph, against) if against else None
            return LanePair(self._lane_place(graph, along), opposite)

    def random_place(
        self, seed: int, area: Area | None = None, vehicle_class: VehicleClass = VehicleClass.CAR
    ) -> LanePlace | None:
        """A place outside the junctions, or None if there is none. One seed gives one place."""
        native = self._boundary.take(area, Area | None, "area")
        with self._lanes() as (graph, _):
            place = places.random_place(
                graph, check_seed(seed), native, self._class_bit(vehicle_class)
            )
            return None if place is None else self._lane_place(graph, place)

    def pose_of(self, place: LanePlace) -> Pose:
        """The point of a place, and the yaw of a car that drives there."""
        with self._lanes() as (graph, _):
            position, heading = places.pose_of(graph, *self._locate(graph, place, "place"))
        return self._boundary.give(Pose(position, heading))

    def route(
        self, start: LanePlace, goal: LanePlace, vehicle_class: VehicleClass = VehicleClass.CAR
    ) -> Route | None:
        """The quickest way from one place to another, or None if there is none.

        It may begin on a lane that is closed to this class, but never ends on one.
        """
        with self._lanes() as (graph, router):
            path, _, seconds = self._search(graph, router, (start, goal), vehicle_class)
            return Route(tuple(graph.lanes["id"][path].tolist()), seconds) if path else None

    def directions(
        self, start: LanePlace, goal: LanePlace, vehicle_class: VehicleClass = VehicleClass.CAR
    ) -> Directions | None:
        """The same route as one unbroken line with its turns, for a GPS."""
        with self._lanes() as (graph, router):
            found = self._search(graph, router, (start, goal), vehicle_class)
            return self._boundary.give(directions_along(graph, *found)) if found[0] else None

    def _search(
        self,
        graph: Graph,
        router: routes.Router,
        ends: tuple[LanePlace, LanePlace],
        kind: VehicleClass,
    ) -> tuple[list[int], tuple[float, float], float]:
        """The slots of the lanes, if any; `s` on the first and on the last; and the seconds."""
        start, goal = self._locate(graph, ends[0], "start"), self._locate(graph, ends[1], "goal")
        classes, count, seconds = self._class_bit(kind), 0, 0.0
        if classes_of(graph.lanes[goal[0]]) & classes:
            count, seconds = routes.route(graph, router, start, goal, classes)
        return router.path[:count].tolist(), (start[1], goal[1]), seconds

    def _class_bit(self, vehicle_class: VehicleClass) -> int:
        return 1 << int(self._boundary.take(vehicle_class, VehicleClass, "vehicle_class"))

    def _lane_place(self, graph: Graph, place: places.Place) -> LanePlace:
        return self._boundary.give(LanePlace(int(graph.lanes[place[0]].id), place[1]))

    def _locate(self, graph: Graph, place: LanePlace, name: str) -> places.Place:
        native: LanePlace = self._boundary.take(place, LanePlace, name)
        slot = lane_slot(graph, native.lane)
        if native.distance > graph.lanes[slot].length + 1e-6:
            raise ArgumentError(f"{name} lies beyond the end of lane {native.lane}")
        return slot, native.distance
