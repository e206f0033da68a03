"""A simulation's whole state, and the running of one step."""

import math
from dataclasses import replace

from drivengine_core.buses.service import Buses
from drivengine_core.dispatch.service import Dispatch
from drivengine_core.kerbside.bays import Bays
from drivengine_core.kerbside.parked import ParkedCars
from drivengine_core.people.service import People
from drivengine_core.population.ambient import Population
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.open_ends import see_off
from drivengine_core.population.physics_lod import PhysicsLod
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.ranges import LEAVING
from drivengine_core.population.recovery import Recovery
from drivengine_core.population.viewers import watch
from drivengine_core.records import Row, resized
from drivengine_core.runtime.frame import NO_BODIES, Left, Reaches, Scene, Stepper
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.streaming.regions import Streaming
from drivengine_core.tasks.service import Tasks
from drivengine_core.traffic.models.body import LONGEST_STEP
from drivengine_core.traffic.signals.lamps import Lamps
from drivengine_core.traffic.signals.trains import Timetable
from drivengine_core.traffic.stages import step
from drivengine_core.traffic.state.facts import has_task
from drivengine_core.traffic.state.structs import Cause, EventKind

LONGEST_FRAME = 1.0  # s: the rest of a longer one is dropped
_HITCH = 0.25  # s
_CHANGES_A_SECOND = 59  # of each kind, so one in a frame at 60 Hz, which keeps the frame even
_IDLE_REVIEW_EVERY = 0.25  # s, while no body is in use: a car may be waiting for ground
_NEVER_DISTANT = 100.0  # m from a viewer, whatever the ranges
_NO_REACHES = Reaches()
_EARSHOT = 150.0  # m
_OF_DESTINATIONS = EventKind.ARRIVED, EventKind.NO_ROUTE


class Runtime:
    """Changed only by applying an `Input` to it."""

    def __init__(self, seed: int, threads: int = 1) -> None:
        self.pool, self.stepper = VehiclePool(seed), Stepper(threads)
        self.roads = roads = LoadedRoads(self.pool)
        self.streaming = Streaming(self.pool, self.roads)
        self.interest, self.lod = InterestArea(self.pool), PhysicsLod(self.pool)
        self.catalogue = Catalogue(lambda: roads.network.zoning)
        self.population = Population(self.pool, self.interest, self.catalogue)
        self.recovery = Recovery(self.pool, self.interest, self.lod, self.population)
        self.bays = Bays(self.pool, self.roads)
        self.parked = ParkedCars(self.pool, self.bays, self.interest, self.catalogue)
        self.tasks = Tasks(self.pool, self.roads, self.streaming.journeys, self.bays)
        self.dispatch = Dispatch(
            self.pool, self.roads, self.streaming.journeys, self.interest, self.catalogue
        )
        self.people = People(self.pool, self.roads, self.interest)
        self.buses = Buses(self.pool, roads, self.bays, self.interest, self.catalogue, self.people)
        self.lamps, self.timetable = Lamps(), Timetable()
        self.contacts = 0
        self.dropped_seconds = 0.0

    def roads_changed(self) -> None:
        """After every change of the lanes."""
        self.people.roads_changed()
        self.parked.roads_changed()
        self.interest.forget_roads()
        self.population.reconsider()
        self._pass_on_events()
        self.tasks.roads_changed()

    def advance(self, dt: float) -> None:
        if dt > _HITCH:
            self.pool.announce(EventKind.HITCH)
            self.dropped_seconds += max(dt - LONGEST_FRAME, 0.0)
            self.pool.globals.clock += max(dt - LONGEST_FRAME, 0.0)
            dt = min(dt, LONGEST_FRAME)
        parts = math.ceil(dt / LONGEST_STEP)
        for _ in range(parts):
            if self.timetable.closures:
                self.timetable.post(self.pool.world)
            now, left = self._step(dt / parts)
            self.people.update(now)
        if parts:
            self._manage(now, dt, left)
        self.streaming.update(
            self.interest.viewers, LEAVING * self.interest.far, self.tasks.awaited
        )

    def _step(self, dt: float) -> tuple[float, int]:
        pool, around, lod = self.pool, self.interest, self.lod
        reaches = _NO_REACHES
        if around.has_viewers:
            ranges = around.ranges
            distant = max(ranges.outer, LEAVING * ranges.bodies, _NEVER_DISTANT)
            reaches = Reaches(ranges.inner, around.far, ranges.bodies, distant)
        budget = lod.budget if lod.are_in_use else NO_BODIES
        scene, has_sensed = Scene(around.viewers, reaches, lod.tiles, budget), False
        while True:
            now, left = self.stepper.step(pool.world, dt, scene, has_sensed)
            if left & (Left.UNDONE | Left.EVENTS):
                self._pass_on_events()
            if not left & Left.UNDONE:
                return now, left
            has_sensed = not self._grow_occupancies()

    def _manage(self, now: float, dt: float, left: int) -> None:
        """The last stage: dispatch, and which cars and bodies there are."""
        changes = math.ceil(dt * _CHANGES_A_SECOND)
        self.tasks.update(now, dt)
        self._update_dispatch(dt)
        self.parked.update(now)
        self.buses.update(now)
        self.population.update(now, changes, bool(left & Left.REMOVAL))
        if left & Left.BODIES or (not self.lod.are_in_use and now % _IDLE_REVIEW_EVERY < dt):
            self.review_bodies(changes)

    def _update_dispatch(self, dt: float) -> None:
        revision = self.roads.revision
        self.dispatch.update(dt)
        if self.roads.revision != revision:  # a roadblock has come or gone
            self.population.forget_places()

    def review_bodies(self, changes: float = math.inf) -> None:
        around = self.interest
        if around.has_viewers:
            self.lod.review(around.ranges.bodies, changes)
        else:
            self.lod.review(None)

    def watch(self) -> None:
        if self.interest.has_viewers:
            watch(self.pool.world, self.interest.viewers)

    def look_afresh(self) -> None:
        """Between steps, take in whatever the host has moved or added since the last one."""
        self.pool.globals.occupancies_at = 0.0
        while step.sense(self.pool.world):
            self._pass_on_events()
            if not self._grow_occupancies():
                break
        self.watch()

    def _grow_occupancies(self) -> bool:
        """If their table is too small. They then have to be worked out again."""
        pool = self.pool
        if is_too_small := step.lacks_occupancies(pool.world):
            needed, occupancies = int(pool.globals.occupancy_count), pool.world.occupancies
            pool.globals.occupancy_count = min(needed, len(occupancies))
            pool.globals.occupancies_at = 0.0
            pool.world = replace(pool.world, occupancies=resized(occupancies, 4 * needed + 64))
        return is_too_small

    def _pass_on_events(self) -> None:
        pool = self.pool
        if count := pool.globals.event_count:
            for slot, kind, cause in pool.world.events[:count].tolist():
                if (car := pool.world.cars[slot]).id != 0:
                    self._pass_on(car, EventKind(kind), Cause(cause) if cause else None)
            pool.globals.event_count = 0

    def _pass_on(self, car: Row, kind: EventKind, cause: Cause | None) -> None:
        if kind == EventKind.CAR_REMOVED and cause is not None:
            see_off(self.pool, car)
        elif kind == EventKind.RECOVERY_WANTED and cause is not None:
            if cause == Cause.FALLEN or not self.streaming.lacks_roads_at(car):
                self.tasks.end(car, Cause.WRECKED)
                self.recovery.consider(car, cause)
        elif kind == EventKind.HORN:
            if not self.interest.has_viewers or car.presence.viewer_distance < _EARSHOT:
                self.pool.announce(kind, car, cause=cause)
        elif kind == EventKind.NO_ROUTE and self.streaming.defers_route(car):
            pass
        elif kind == EventKind.NO_ROUTE and (car.berth.is_casual or car.id in self.buses.runs):
            pass  # the host never sent it there
        elif kind == EventKind.TASK_ENDED and cause is not None:
            self.tasks.end(car, cause)
        elif kind in _OF_DESTINATIONS and has_task(car):
            self.tasks.hear(car, kind)
        elif kind not in _OF_DESTINATIONS or not self.dispatch.has_sent(car):
            self.pool.announce(kind, car, cause=cause)
