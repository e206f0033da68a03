"""Cars' destinations on streamed roads: the regions that each needs, and the wait for them."""

from dataclasses import dataclass, field
from enum import IntEnum

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes import frontier, places, routes
from drivengine_core.lanes.geometry import edge_of
from drivengine_core.lanes.graph import Graph, checked_place, find_lane
from drivengine_core.lanes.layouts import LOCAL_BITS
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Row
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.traffic.routing.destinations import distrust_route, send
from drivengine_core.traffic.state.enums import GoalKind
from drivengine_core.traffic.state.facts import class_bit, is_parked, position_of
from drivengine_core.traffic.state.structs import EventKind

_BESIDE_ITS_LANE = 8.0  # m, for a car that has pulled up
_FEWEST_MORE = 2  # regions that a search which has failed asks for


class RouteState(IntEnum):
    """How a car stands with its destination."""

    WANDERING = 0  # it has none
    WAITING_FOR_ROADS = 1  # regions that it needs are wanted, and it pulls up until they come
    UNDER_WAY = 2
    PARKED = 3


def route_state(car: Row) -> RouteState:
    if is_parked(car):
        return RouteState.PARKED
    if car.journey.awaits_region:
        return RouteState.WAITING_FOR_ROADS
    return RouteState.WANDERING if car.goal.lane == NONE else RouteState.UNDER_WAY


@dataclass
class Journey:
    lane: int  # its id
    distance: float
    stops: bool
    regions: set[int] = field(default_factory=set)  # it only grows, so every search comes to an end
    is_waiting: bool = False


class Journeys:
    def __init__(self, pool: VehiclePool, roads: LoadedRoads) -> None:
        self._pool, self._roads = pool, roads
        self.by_car: dict[int, Journey] = {}
        self.stranded: dict[int, int] = {}  # by car: the region that was evicted under it

    def send(self, car: Row, place: tuple[int, float] | None, stop: bool) -> None:
        """`place` is a lane's id and a distance along it."""
        graph, manifest = self._pool.world.graph, self._roads.manifest
        source = manifest.source(place[0] >> LOCAL_BITS) if manifest and place else None
        is_waiting = source is not None and source.region not in self._roads.regions
        slot, s = checked_place(graph, *place) if place and not is_waiting else (NONE, 0.0)
        is_in_junction = slot != NONE and graph.lanes[slot].is_connector
        if stop and (is_in_junction or (source is not None and source.is_junction)):
            raise ArgumentError("a car cannot be sent to stop inside a junction")
        _aim(graph, car, slot, s, stop)
        self.by_car.pop(int(car.id), None)
        if place and source is not None:
            regions = self._corridor(car, place[0])
            self.by_car[int(car.id)] = Journey(*place, stop, regions, is_waiting)
        self._flag(car)

    def strand(self, car: Row, region: int) -> None:
        self.stranded[int(car.id)] = region
        self._flag(car)

    def defers(self, car: Row) -> bool:
        """Whether a car that has found no route should wait for regions."""
        if (journey := self.by_car.get(int(car.id))) is None:
            return False
        if journey.regions <= self._roads.regions.keys():
            journey.regions.update(self._more_regions(car, journey))
        journey.is_waiting = not journey.regions <= self._roads.regions.keys()
        if not journey.is_waiting:
            del self.by_car[int(car.id)]
        else:
            distrust_route(car)  # it chooses afresh where to go meanwhile
        self._flag(car)
        return journey.is_waiting

    def forget_finished(self) -> None:
        specs, car_of = self._pool.specs, self._pool.car
        self.stranded = {car: region for car, region in self.stranded.items() if car in specs}
        self.by_car = {
            car: journey
            for car, journey in self.by_car.items()
            if car in specs and (journey.is_waiting or car_of(car).goal.lane != NONE)
        }

    def resume(self) -> None:
        """After roads have come: release the cars that have what they need."""
        self.forget_finished()
        loaded, graph = self._roads.regions, self._pool.world.graph
        for car_id in [it for it, region in self.stranded.items() if region in loaded]:
            del self.stranded[car_id]
            self._flag(self._pool.car(car_id))
        for car_id, journey in [it for it in self.by_car.items() if it[1].is_waiting]:
            car, slot = self._pool.car(car_id), find_lane(graph, journey.lane)
            if journey.regions <= loaded.keys() or self._has_route(car, slot, journey.distance):
                journey.is_waiting = False
                _aim(graph, car, slot, journey.distance, journey.stops)
                self._flag(car)
                if slot == NONE:
                    del self.by_car[car_id]
                    self._pool.announce(EventKind.NO_ROUTE, car)

    def note_goals(self) -> None:
        """Before a change to or from streamed roads: every destination waits for the new ones."""
        self.forget_finished()
        cars, lanes = self._pool.cars, self._pool.world.graph.lanes
        for slot in ((cars["id"] != 0) & (cars["goal"]["lane"] != NONE)).nonzero()[0]:
            car = cars[slot]
            goal = int(lanes[car.goal.lane].id), float(car.goal.s)
            ends_there = bool(car.goal.kind == GoalKind.STOP_AT)
            if car.goal.kind != GoalKind.MAKE_FOR:
                self.by_car[int(car.id)] = Journey(*goal, ends_there, is_waiting=True)
            send(car, NONE, 0.0, stops=False)

    def start_over(self) -> None:
        """After such a change, when the ids of regions mean something else."""
        self.forget_finished()
        waiting, self.stranded = [*self.stranded, *self.by_car], {}
        for car_id, journey in self.by_car.items():
            journey.regions = self._corridor(self._pool.car(car_id), journey.lane)
        for car_id in waiting:
            self._flag(self._pool.car(car_id))
        self.resume()
        if self._roads.manifest is None:
            self.by_car.clear()

    def _flag(self, car: Row) -> None:
        journey = self.by_car.get(int(car.id))
        car.journey.awaits_region = int(car.id) in self.stranded or bool(
            journey and journey.is_waiting
        )

    def _corridor(self, car: Row, lane_id: int) -> set[int]:
        manifest = self._roads.manifest
        if manifest is None or (goal := manifest.region_of(lane_id)) is None:
            return set()
        start = int(manifest.gaps_from(car.motion.x, car.motion.y).argmin()) + 1
        if car.place.lane != NONE:
            start = (
                manifest.region_of(int(self._pool.world.graph.lanes[car.place.lane].id)) or start
            )
        return frontier.corridor(manifest, start, goal)

    def _start_of(self, car: Row) -> places.Place | None:
        if car.place.lane != NONE:
            return int(car.place.lane), float(car.place.s)
        graph, position = self._pool.world.graph, position_of(car)
        return places.lane_along(
            graph, position, float(car.motion.yaw), _BESIDE_ITS_LANE, class_bit(car)
        )

    def _has_route(self, car: Row, slot: int, s: float) -> bool:
        world = self._pool.world
        if slot == NONE or (start := self._start_of(car)) is None:
            return False
        return routes.route(world.graph, world.router, start, (slot, s), class_bit(car))[0] > 0

    def _more_regions(self, car: Row, journey: Journey) -> list[int]:
        roads, graph = self._roads, self._pool.world.graph
        start, goal = self._start_of(car), find_lane(graph, journey.lane)
        if roads.manifest is None or start is None or goal == NONE:
            return []
        ends = start[0], goal
        found = frontier.missing_regions(roads.manifest, graph, roads.regions, ends, class_bit(car))
        return found[: max(_FEWEST_MORE, len(journey.regions) // 4)]


def _aim(graph: Graph, car: Row, slot: int, s: float, stops: bool) -> None:
    if slot != NONE:
        lane = graph.lanes[slot]
        # On an exit, it leaves the map when its nose gets to the end.
        last = edge_of(lane) - car.spec.length / 2 - 5.0 if lane.is_exit else lane.length
        s = min(s, max(last, 0.0))
    send(car, slot, s, stops)
