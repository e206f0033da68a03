"""The tasks that the host has given. Each ends with exactly one `TASK_ENDED`."""

import math

import numpy as np

from drivengine_core.errors import ArgumentError
from drivengine_core.kerbside.bays import Bays, warning_distance
from drivengine_core.lanes.bays import BAY_LENGTH
from drivengine_core.lanes.graph import find_lane, lane_slot
from drivengine_core.lanes.places import Position, place_of, pose_of
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Row
from drivengine_core.streaming.journeys import Journeys
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.tasks.orders import (
    USUAL_DISTANCES,
    BaySearch,
    DriverTask,
    Itinerary,
    TaskState,
    Waypoint,
)
from drivengine_core.tasks.places import REACH, kerb_ahead, place_for, start_of
from drivengine_core.traffic.routing.destinations import add_waypoint, forget_waypoints, set_goal
from drivengine_core.traffic.routing.tasks import aim_at_car, aim_at_point, begin_task, set_station
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import NO_TASK, GoalKind
from drivengine_core.traffic.state.facts import (
    has_target,
    has_task,
    is_in_bay,
    is_parked,
    position_of,
)
from drivengine_core.traffic.state.structs import Cause, CommandSource, EventKind, TaskKind
from drivengine_core.traffic.state.task_parts import WAYPOINTS_AHEAD
from drivengine_kernels import portable

_PASSED_WITHIN = 2.0, 0.3  # m and s, together
_TIDIES_EVERY = 1.0  # s
_PICKS_FROM, _MOST_BAYS = 60.0, 4  # m beyond its reach, or its warning; and how many it tries
_LOOKS_FOR = 60.0  # s
_LEAVES_IT_PARKED = Cause.ARRIVED, Cause.CAUGHT


class Tasks:
    def __init__(
        self, pool: VehiclePool, roads: LoadedRoads, journeys: Journeys, bays: Bays
    ) -> None:
        self._pool, self._roads, self._journeys = pool, roads, journeys
        self._bays = bays
        # All by car id.
        self.searches: dict[int, BaySearch] = {}
        self.itineraries: dict[int, Itinerary] = {}
        self.deadlines: dict[int, float] = {}
        self.awaited: dict[int, list[int]] = {}  # the regions round a waypoint that has no lane yet

    def give(self, car: Row, task: DriverTask) -> None:
        self._check(car, task)
        had_target, now = bool(has_target(car)), float(self._pool.globals.time)
        self._begin(car, task.kind)
        if task.time_limit is not None:
            self.deadlines[int(car.id)] = now + task.time_limit
        if task.kind == TaskKind.PULL_OVER:
            place = kerb_ahead(self._pool.world, car)
            stop = [Waypoint(lane=self._id_of(place[0]), s=place[1])] if place else []
            self._set_out(car, Itinerary(stop, loops=False, stops=True))
        elif task.kind == TaskKind.PARK:
            reach = USUAL_DISTANCES[task.kind] if task.distance is None else task.distance
            self.searches[int(car.id)] = search = BaySearch(self._point_of(task), reach)
            self._seek_bay(car, search)
        elif task.kind == TaskKind.GO_TO:
            point = self._point_of(task)
            self._set_out(car, Itinerary([Waypoint(point)], loops=False, stops=task.stops))
        else:
            if not had_target:
                self._journeys.send(car, None, stop=False)
            usual = USUAL_DISTANCES[task.kind]
            set_station(car, usual if task.distance is None else task.distance, task.aside)
            if task.car is not None:
                aim_at_car(car, task.car)
            elif task.position is not None:
                self.move_target(car, task.position, task.velocity)

    def drive(self, car: Row, itinerary: Itinerary) -> None:
        waypoints, graph = itinerary.waypoints, self._pool.world.graph
        self._check_driver(car)
        for lane in (it.lane for it in waypoints if it.position is None):
            manifest = self._roads.manifest
            if not manifest or manifest.region_of(lane) in (None, *self._roads.regions):
                lane_slot(graph, lane)
        last = find_lane(graph, waypoints[-1].lane)
        if (
            itinerary.stops
            and not itinerary.loops
            and last != NONE
            and graph.lanes[last].is_connector
        ):
            raise ArgumentError("a car cannot be sent to stop inside a junction")
        own = self._id_of(car.place.lane) if car.place.lane != NONE else None
        if own in (lanes := [it.lane for it in waypoints[:-1]]):  # it joins the route where it is
            itinerary.next = lanes.index(own) + 1
        self._begin(car, TaskKind.DRIVE)
        self._set_out(car, itinerary)

    def move_target(self, car: Row, position: Position, velocity: Position) -> None:
        if has_task(car) and has_target(car):
            aim_at_point(car, position, velocity[:2], float(self._pool.globals.time))

    def end(self, car: Row, cause: Cause) -> None:
        """If it has a task."""
        if not has_task(car):
            return
        self._report_end(car, cause)
        stays = cause in _LEAVES_IT_PARKED and (has_target(car) or is_parked(car))
        begin_task(car, NO_TASK, float(self._pool.globals.time))
        self._journeys.send(car, None, stop=False)
        if stays:
            set_goal(car, GoalKind.STAY, NONE, 0.0)

    def hear(self, car: Row, kind: EventKind) -> None:
        """That a car with a task has ARRIVED at its goal, or has NO_ROUTE to it."""
        if (itinerary := self.itineraries.get(int(car.id))) is None:
            return
        if kind == EventKind.ARRIVED:
            self._pass_waypoint(car, itinerary)
        elif itinerary.places and find_lane(self._pool.world.graph, itinerary.places[0][0]) == NONE:
            itinerary.places = []  # an edit has taken the lane, and the point may have another
        else:
            self.end(car, Cause.NO_ROUTE)
            return
        self._proceed(car, itinerary)

    def update(self, now: float, dt: float) -> None:
        """After a step."""
        if now % _TIDIES_EVERY < dt:
            for records in (self.itineraries, self.deadlines, self.awaited, self.searches):
                for car_id in records.keys() - self._pool.specs.keys():
                    del records[car_id]
            for car_id, search in [*self.searches.items()]:
                self._seek_bay(self._pool.car(car_id), search)
        if self.deadlines and min(self.deadlines.values()) <= now:
            for car_id in [it for it, until in self.deadlines.items() if until <= now]:
                if car_id in self._pool.specs:
                    self.end(self._pool.car(car_id), Cause.TIMED_OUT)

    def roads_changed(self) -> None:
        for car_id in [it for it in self.awaited if it in self._pool.specs]:
            self._proceed(self._pool.car(car_id), self.itineraries[car_id])

    def state_of(self, car: Row) -> TaskState | None:
        if not has_task(car):
            return None
        kind, itinerary = TaskKind(car.task.kind), self.itineraries.get(int(car.id))
        if search := self.searches.get(int(car.id)):
            return TaskState(kind, 0, portable.dist(position_of(car), search.position))
        if itinerary is None:
            slot = find_car(self._pool.world.cars, int(car.target.car))
            aim = car.target if slot == NONE else self._pool.world.cars[slot].motion
            return TaskState(kind, 0, portable.dist(position_of(car), (aim.x, aim.y, aim.z)))
        point = itinerary.waypoints[itinerary.next].position or self._position_of(
            itinerary.places[0]
        )
        return TaskState(
            kind, itinerary.next, portable.dist(position_of(car), point or position_of(car))
        )

    def _point_of(self, task: DriverTask) -> Position:
        return task.position or position_of(self._pool.car(task.car or 0))

    def _seek_bay(self, car: Row, search: BaySearch) -> None:
        """It drives towards the point until it is near enough to pick one, and gives up there."""
        berth, gap = car.berth, portable.dist(position_of(car), search.position)
        if is_in_bay(car) and is_parked(car) and gap <= search.reach + BAY_LENGTH:
            self.end(car, Cause.ARRIVED)
            return
        if berth.next_bay != 0 and search.tries and int(car.id) not in self.itineraries:
            return
        start, row = start_of(self._pool.world.graph, car), None
        if start and gap < max(search.reach, warning_distance(car)) + _PICKS_FROM:
            row = self._bays.nearest_free(car, start, search.position, search.reach)
            search.looked_seconds += _TIDIES_EVERY
        if search.tries == _MOST_BAYS or search.looked_seconds > _LOOKS_FOR:
            self.end(car, Cause.NO_BAY)
        elif row is not None:
            search.tries += 1
            self.itineraries.pop(int(car.id), None)
            self._journeys.send(car, None, stop=False)
            self._bays.send(car, row)
        elif int(car.id) not in self.itineraries:
            self._set_out(car, Itinerary([Waypoint(search.position)], loops=False, stops=False))

    def _check(self, car: Row, task: DriverTask) -> None:
        self._check_driver(car)
        targets = (task.car is not None) + (task.position is not None)
        if task.kind == TaskKind.DRIVE:
            raise ArgumentError("a DRIVE is given by drive_waypoints or drive_route")
        if task.kind == TaskKind.PULL_OVER and targets:
            raise ArgumentError("PULL_OVER takes no target")
        if task.kind != TaskKind.PULL_OVER and targets != 1:
            raise ArgumentError(
                f"{task.kind.name} must have either a car or a position as its target"
            )
        if task.car is not None and self._pool.car(task.car).id == car.id:
            raise ArgumentError("a car cannot be its own target")

    def _check_driver(self, car: Row) -> None:
        if car.host.command_source == CommandSource.PLAYER:
            raise ArgumentError(f"car {car.id} takes no task while a player drives it")

    def _begin(self, car: Row, kind: TaskKind) -> None:
        if has_task(car):
            self._report_end(car, Cause.REPLACED)
        begin_task(car, kind, float(self._pool.globals.time))

    def _report_end(self, car: Row, cause: Cause) -> None:
        for records in (self.itineraries, self.deadlines, self.awaited, self.searches):
            records.pop(int(car.id), None)
        self._pool.announce(EventKind.TASK_ENDED, car, cause=cause)

    def _set_out(self, car: Row, itinerary: Itinerary) -> None:
        self.itineraries[int(car.id)] = itinerary
        if itinerary.waypoints:
            self._proceed(car, itinerary)
        else:
            self.end(car, Cause.NO_ROUTE)

    def _pass_waypoint(self, car: Row, itinerary: Itinerary) -> None:
        if car.task.kind == TaskKind.DRIVE and itinerary.waypoints[itinerary.next].position:
            self._pool.announce(EventKind.WAYPOINT_PASSED, car)
        itinerary.next, itinerary.places = itinerary.next + 1, itinerary.places[1:]
        if itinerary.loops:
            itinerary.next %= len(itinerary.waypoints)

    def _proceed(self, car: Row, itinerary: Itinerary) -> None:
        """Send the car to its next waypoint, and tell it of those after that."""
        for _ in itinerary.waypoints:
            self._choose_places(car, itinerary)
            if not self._is_at_next(car, itinerary):
                break
            self._pass_waypoint(car, itinerary)
        self._choose_places(car, itinerary)
        self.awaited.pop(int(car.id), None)
        if (waypoint := itinerary.ahead(0)) is None:
            self.end(car, Cause.NO_BAY if car.task.kind == TaskKind.PARK else Cause.ARRIVED)
        elif itinerary.places:
            stops = itinerary.stops and itinerary.ahead(1) is None
            self._journeys.send(car, itinerary.places[0], stop=stops)
            forget_waypoints(car)
            for place in itinerary.places[1:]:
                add_waypoint(car, *place)
        elif regions := self._missing_regions(waypoint):
            self.awaited[int(car.id)] = regions
        else:
            self.end(car, Cause.NO_ROUTE)

    def _is_at_next(self, car: Row, itinerary: Itinerary) -> bool:
        """Nobody could aim for a waypoint that lies so near."""
        is_stop = itinerary.stops and itinerary.ahead(1) is None
        point = self._position_of(itinerary.places[0]) if itinerary.places and not is_stop else None
        near = _PASSED_WITHIN[0] + _PASSED_WITHIN[1] * abs(car.motion.speed)
        return point is not None and bool(portable.dist(point, position_of(car)) < near)

    def _choose_places(self, car: Row, itinerary: Itinerary) -> None:
        places = itinerary.places
        while len(places) <= WAYPOINTS_AHEAD and (waypoint := itinerary.ahead(len(places))):
            stops = itinerary.stops and itinerary.ahead(len(places) + 1) is None
            if (
                place := self._place_for(car, waypoint, places[-1] if places else None, stops)
            ) is None:
                return
            places.append(place)

    def _place_for(
        self, car: Row, waypoint: Waypoint, after: tuple[int, float] | None, stops: bool
    ) -> tuple[int, float] | None:
        world, manifest = self._pool.world, self._roads.manifest
        if waypoint.position is None:
            slot = find_lane(world.graph, waypoint.lane)
            if slot != NONE:
                last = float(world.graph.lanes[slot].length)
                return waypoint.lane, min(waypoint.s, last) if waypoint.s < math.inf else max(
                    last - float(car.spec.length), 0.0
                )
            is_unloaded = manifest and manifest.region_of(waypoint.lane) not in (
                None,
                *self._roads.regions,
            )
            return (waypoint.lane, waypoint.s) if is_unloaded else None
        if self._missing_regions(waypoint):
            return None
        start = place_of(world.graph, after) if after else start_of(world.graph, car)
        place = place_for(world, car, waypoint.position, start, stops)
        return place and (self._id_of(place[0]), place[1])

    def _missing_regions(self, waypoint: Waypoint) -> list[int]:
        if self._roads.manifest is None or waypoint.position is None:
            return []
        gaps = self._roads.manifest.gaps_from(*waypoint.position[:2])
        near = np.flatnonzero(gaps <= min(gaps.min() + 30.0, REACH)) + 1
        return [] if self._roads.regions.keys() >= set(near.tolist()) else near.tolist()

    def _id_of(self, slot: int) -> int:
        return int(self._pool.world.graph.lanes[slot].id)

    def _position_of(self, place: tuple[int, float]) -> Position | None:
        found = place_of(self._pool.world.graph, place)
        return found and pose_of(self._pool.world.graph, *found)[0]
