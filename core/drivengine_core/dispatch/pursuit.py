"""Keeps track of a suspect, gives each pursuer its part, and says who has got there or is lost."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from drivengine_core.dispatch import scenes
from drivengine_core.dispatch.assignments import Duty
from drivengine_core.dispatch.cases import Wanted
from drivengine_core.dispatch.reports import WantedResponse
from drivengine_core.dispatch.roadblocks import Roadblock, sites_ahead
from drivengine_core.dispatch.scenes import Post
from drivengine_core.lanes.places import Place
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Row
from drivengine_core.streaming.loading import MOST_CLOSURES, LoadedRoads
from drivengine_core.traffic.routing.conduct import set_alarm, set_pursuing
from drivengine_core.traffic.routing.tasks import aim_at_car, aim_at_point, begin_task, set_station
from drivengine_core.traffic.state.facts import position_of, velocity_of
from drivengine_core.traffic.state.structs import Alarm, Body, TaskKind
from drivengine_core.vehicles import RESPONDER_SPECS, Service
from drivengine_kernels import portable

_BESIDE = 12.0  # m from a standing suspect, within which a police car arrests it

_STANDING = 1.0  # m/s
_FLEEING = 5.0  # m/s from which a roadblock is set up
_REGROUP_SECONDS = 10.0  # between roadblocks
_CLASSES = scenes.classes_for(RESPONDER_SPECS[Service.POLICE])
_FIRST_GAP, _NEXT_GAP = 2.5, 6.0  # m behind the suspect
_FLANK = 0.8  # m between it and a car beside it
_MEETS_IN = 4.0  # s of the suspect's driving, to where a new pursuer should get
_IN_TOUCH = 60.0  # m
_LOSING_SECONDS, _GAINING = 3.0, 12.0  # farther off than that, without gaining so many m
_HOPELESS = 300.0  # m by road, from which it does not matter whether it gains
_NO_WAY_SECONDS = 15.0


class _Part(NamedTuple):
    kind: TaskKind
    distance: float
    aside: float = 0.0


@dataclass(eq=False)
class Pursuit:
    case: Wanted
    pool: VehiclePool
    roads: LoadedRoads
    heading: float | None = None  # the last that is known
    moved_at: float = 0.0
    post: Post | None = None  # that new pursuers are chosen by; where it was last near a lane
    roadblock: Roadblock | None = None
    blocks_at: float = 0.0  # not before

    def follow(self) -> None:
        case, now = self.case, float(self.pool.globals.time)
        if case.report.car is not None:
            car = self.pool.car(case.report.car)
            case.position, self.heading = position_of(car), float(car.motion.yaw)
        east, north = self._velocity()
        if (speed := portable.hypot(east, north)) > _STANDING:
            self.moved_at, self.heading, case.work_done = now, portable.atan2(north, east), 0.0
        if place := self._place():
            self.post = scenes.post_ahead(self.pool.world.graph, place, _MEETS_IN * speed, _CLASSES)
        if self.roadblock and (
            not case.wants_roadblock or self.roadblock.is_spent(case.position, now)
        ):
            self.lift_roadblock()

    def sites_for_roadblock(self) -> Iterator[Roadblock]:
        """If one is due; the nearest first."""
        now, speed = float(self.pool.globals.time), portable.hypot(*self._velocity())
        is_due = self.case.wants_roadblock and not self.roadblock and now >= self.blocks_at
        if is_due and speed > _FLEEING and (place := self._place()):
            yield from sites_ahead(self.pool.world.graph, place, speed, _CLASSES, now)

    def set_roadblock(self, roadblock: Roadblock) -> None:
        self.roadblock = roadblock
        if len(self.roads.closures) < MOST_CLOSURES:
            roadblock.closure = self.roads.close(roadblock.area)

    def lift_roadblock(self) -> None:
        if self.roadblock and self.roadblock.closure in self.roads.closures:
            self.roads.reopen(self.roadblock.closure)
        self.roadblock, self.blocks_at = None, self.pool.globals.time + _REGROUP_SECONDS

    def direct(self, duties: list[Duty], response: WantedResponse) -> None:
        """The foremost gets the first part."""
        now, suspect = float(self.pool.globals.time), self.case.report.car
        cars = sorted((self.pool.car(it.car) for it in duties), key=lambda it: it.target.gap)
        for car, part in zip(cars, self._parts(response, cars), strict=False):
            if not car.conduct.is_pursuing:
                set_pursuing(car, True)
            if car.task.kind != part.kind:
                begin_task(car, part.kind, now, is_endless=True)
            set_station(car, part.distance, part.aside)
            set_alarm(car, Alarm.LIGHTS if self.is_beside(car) else Alarm.SIREN)
            if suspect is None:
                aim_at_point(car, self.case.position, self._velocity(), now)
            else:
                aim_at_car(car, suspect)

    def is_beside(self, car: Row) -> bool:
        """A suspect who stands."""
        stands = (
            self.moved_at < self.pool.globals.time
            and portable.hypot(*self._velocity()) <= _STANDING
        )
        is_near = portable.dist(position_of(car), self.case.position) < _BESIDE + self._overlength()
        return bool(stands and is_near and abs(car.motion.speed) < 2 * _STANDING)

    def has_lost_touch(self, duty: Duty) -> bool:
        """Whether a pursuer is far behind by road, and not gaining. It is asked in each round."""
        now, car = float(self.pool.globals.time), self.pool.car(duty.car)
        # One that is on the suspect's trail across open ground is nearer than any on a road.
        distance = 0.0 if car.trail.is_followed else float(car.target.gap)
        if distance > _HOPELESS:
            return now - duty.gained_at > _LOSING_SECONDS / 2
        if distance < _IN_TOUCH or distance < duty.nearest - _GAINING:
            duty.nearest, duty.gained_at = distance, now
        duty.nearest = max(duty.nearest, distance)
        return now - duty.gained_at > _LOSING_SECONDS

    def has_no_way(self, duty: Duty) -> bool:
        car = self.pool.car(duty.car)
        return bool(
            car.conduct.is_pursuing
            and self.pool.globals.time - car.target.reached_at > _NO_WAY_SECONDS
        )

    def _parts(self, response: WantedResponse, cars: list[Row]) -> Iterator[_Part]:
        if is_cutting := response.cuts_off and len(cars) > 1:
            yield _Part(TaskKind.BLOCK, _FIRST_GAP)
        rams = response.rams and self._may_ram(cars[is_cutting])
        yield _Part(TaskKind.RAM, 0.0) if rams else _Part(TaskKind.CHASE, _FIRST_GAP)
        for car, side in zip(cars[1 + is_cutting :] * response.rams, (1, -1), strict=False):
            yield _Part(TaskKind.CHASE, 0.0, side * (float(car.spec.width) + _FLANK))
        for rank in range(1, len(cars)):
            yield _Part(TaskKind.CHASE, _FIRST_GAP + rank * _NEXT_GAP)

    def _may_ram(self, car: Row) -> bool:
        """Only bodies can hit each other, and a suspect who has stopped is left alone."""
        suspect = self.case.report.car
        has_body = suspect is None or self.pool.car(suspect).body.kind == Body.PHYSICAL
        is_moving = portable.hypot(*self._velocity()) > _FLEEING
        return bool(has_body and is_moving and car.body.kind == Body.PHYSICAL)

    def _overlength(self) -> float:
        suspect = self.case.report.car
        return (
            0.0
            if suspect is None
            else max(float(self.pool.car(suspect).spec.length) / 2 - 2.5, 0.0)
        )

    def _velocity(self) -> tuple[float, float]:
        if (suspect := self.case.report.car) is None:
            return self.case.report.velocity[:2]
        east, north = velocity_of(self.pool.car(suspect))
        return float(east), float(north)

    def _place(self) -> Place | None:
        return scenes.place_of_suspect(
            self.pool.world.graph, self.case.position, self.heading, _CLASSES
        )
