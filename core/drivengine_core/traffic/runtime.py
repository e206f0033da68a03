"""A simulation's whole state, and the running of one step."""

import math
from dataclasses import replace

from drivengine_core.dispatch.service import Dispatch
from drivengine_core.records import Row, resized
from drivengine_core.traffic import step
from drivengine_core.traffic.bodies import Bodies
from drivengine_core.traffic.lamps import Lamps
from drivengine_core.traffic.loading import LoadedRoads
from drivengine_core.traffic.population import Population
from drivengine_core.traffic.ranges import LEAVING
from drivengine_core.traffic.recovery import Recovery
from drivengine_core.traffic.roster import Roster
from drivengine_core.traffic.streaming import Streaming
from drivengine_core.traffic.structs import Cause, EventKind
from drivengine_core.traffic.surroundings import Surroundings
from drivengine_core.traffic.trains import Timetable
from drivengine_core.traffic.viewers import watch

LONGEST_FRAME = 1.0  # s: the rest of a longer one is dropped
_HITCH = 0.25  # s
_CHANGES_A_SECOND = 59  # of each kind, so one in a frame at 60 Hz, which keeps the frame even
_IDLE_REVIEW_EVERY = 0.25  # s, while no body is in use: a car may be waiting for ground
_EARSHOT = 150.0  # m
_OF_DESTINATIONS = EventKind.ARRIVED, EventKind.NO_ROUTE


class Runtime:
    """Changed only by applying an `Input` to it."""

    def __init__(self, seed: int) -> None:
        self.roster = Roster(seed)
        self.roads = LoadedRoads(self.roster)
        self.streaming = Streaming(self.roster, self.roads)
        self.surroundings, self.bodies = Surroundings(self.roster), Bodies(self.roster)
        self.population = Population(self.roster, self.surroundings)
        self.recovery = Recovery(self.roster, self.surroundings, self.bodies, self.population)
        self.dispatch = Dispatch(
            self.roster, self.roads, self.streaming.journeys, self.surroundings
        )
        self.lamps, self.timetable = Lamps(), Timetable()
        self.contacts = 0
        self.dropped_seconds = 0.0

    def roads_changed(self) -> None:
        """After every change of the lanes."""
        self.surroundings.forget_roads()
        self.population.reconsider()
        self._pass_on_happenings()

    def advance(self, dt: float) -> None:
        if dt > _HITCH:
            self.roster.announce(EventKind.HITCH)
            self.dropped_seconds += max(dt - LONGEST_FRAME, 0.0)
            self.roster.common.clock += max(dt - LONGEST_FRAME, 0.0)
            dt = min(dt, LONGEST_FRAME)
        parts = math.ceil(dt / step.LONGEST_STEP)
        for _ in range(parts):
            if self.timetable.closures:
                self.timetable.post(self.roster.world)
            self._sense()
            now, has_news = step.drive(self.roster.world, dt / parts)
            if has_news:
                self._pass_on_happenings()
        if parts:
            self._tend(now, dt)
        self.streaming.update(self.surroundings.viewers, LEAVING * self.surroundings.far)

    def _tend(self, now: float, dt: float) -> None:
        changes = math.ceil(dt * _CHANGES_A_SECOND)
        self.watch()
        self._tend_dispatch()
        self.population.tend(now, changes)
        if self.bodies.are_in_use or now % _IDLE_REVIEW_EVERY < dt:
            self.review_bodies(changes)

    def _tend_dispatch(self) -> None:
        revision = self.roads.revision
        self.dispatch.tend()
        if self.roads.revision != revision:  # a roadblock has come or gone
            self.population.forget_places()

    def review_bodies(self, changes: float = math.inf) -> None:
        around = self.surroundings
        if around.has_viewers:
            self.bodies.review(around.ranges.bodies, changes)
        else:
            self.bodies.review(None)

    def watch(self) -> None:
        if self.surroundings.has_viewers:
            watch(self.roster.world, self.surroundings.viewers)

    def look_afresh(self) -> None:
        """Between steps, take in whatever the host has moved or added since the last one."""
        self.roster.common.marks_at = 0.0
        self._sense()
        self.watch()

    def _sense(self) -> None:
        roster = self.roster
        if not step.sense(roster.world):
            return
        while (needed := int(roster.common.mark_count)) > len(roster.world.marks):
            self._pass_on_happenings()
            roster.common.mark_count, roster.common.marks_at = len(roster.world.marks), 0.0
            roster.world = replace(roster.world, marks=resized(roster.world.marks, 2 * needed + 64))
            step.sense(roster.world)
        self._pass_on_happenings()

    def _pass_on_happenings(self) -> None:
        roster = self.roster
        if count := roster.common.happening_count:
            for slot, kind, cause in roster.world.happenings[:count].tolist():
                if (car := roster.world.cars[slot]).id != 0:
                    self._pass_on(car, EventKind(kind), Cause(cause) if cause else None)
            roster.common.happening_count = 0

    def _pass_on(self, car: Row, kind: EventKind, cause: Cause | None) -> None:
        if kind == EventKind.CAR_REMOVED and cause is not None:
            self.roster.remove(car, cause)
        elif kind == EventKind.RECOVERY_WANTED and cause is not None:
            if cause == Cause.FALLEN or not self.streaming.lacks_roads_at(car):
                self.recovery.consider(car, cause)
        elif kind == EventKind.HORN:
            if not self.surroundings.has_viewers or car.viewer_distance < _EARSHOT:
                self.roster.announce(kind, car, cause=cause)
        elif kind == EventKind.NO_ROUTE and self.streaming.defers_route(car):
            pass
        elif kind not in _OF_DESTINATIONS or not self.dispatch.has_sent(car):
            self.roster.announce(kind, car, cause=cause)
