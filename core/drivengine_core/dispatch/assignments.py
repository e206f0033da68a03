"""The assignment registry. It binds responders to cases, and works their sirens and routes."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass

from drivengine_core.dispatch.reports import SERVICES, Assignment, Responders, Task
from drivengine_core.dispatch.scenes import Options, Post
from drivengine_core.population.physics_lod import set_body_rule
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Row
from drivengine_core.streaming.journeys import Journeys
from drivengine_core.traffic.routing.conduct import set_alarm, set_pursuing
from drivengine_core.traffic.routing.tasks import begin_task
from drivengine_core.traffic.state.enums import NO_TASK, BodyRule
from drivengine_core.traffic.state.facts import has_task
from drivengine_core.traffic.state.structs import Alarm, Cause, EventKind
from drivengine_core.vehicles import Service

_LISTED_SECONDS = 5.0  # s for which a completed assignment is still on record
_MOST_LISTED = 256


@dataclass(eq=False)
class Duty:
    """An assignment as its owner keeps it."""

    incident: int
    car: int
    service: Service
    task: Task
    options: Options
    post: Post  # where it was last sent: at or near one of the options
    assigned_at: float
    arrived_at: float | None = None
    completed_at: float | None = None
    progress: float = 0.0
    is_given_a_body: bool = False
    runs_until: float | None = None  # when its crew, which is on foot, gets to the scene
    nearest: float = math.inf  # m by road from the suspect, since a pursuer last gained on that
    gained_at: float = 0.0

    def record(self) -> Assignment:
        names = set(Assignment.__struct_fields__) - {"is_remote"}
        return Assignment(is_remote=False, **{name: getattr(self, name) for name in names})


def tally(duties: Iterable[Duty]) -> Responders:
    counts = Counter(it.service for it in duties)
    return Responders(*(counts[it] for it in SERVICES))


class Assignments:
    def __init__(self, pool: VehiclePool, journeys: Journeys) -> None:
        self._pool, self._journeys = pool, journeys
        self.by_car: dict[int, Duty] = {}  # the oldest first
        self.completed: deque[Duty] = deque(maxlen=_MOST_LISTED)

    def of(self, incident: int) -> list[Duty]:
        return [it for it in self.by_car.values() if it.incident == incident]

    def records(self) -> list[Assignment]:
        since = self._pool.globals.time - _LISTED_SECONDS
        recent = [it for it in self.completed if (it.completed_at or 0.0) > since]
        return [it.record() for it in (*recent, *self.by_car.values())]

    def assign(
        self,
        car: Row,
        incident: int,
        task: Task,
        options: Options,
        post: Post,
        *,
        is_in_place: bool = False,
    ) -> Duty:
        now = float(self._pool.globals.time)
        duty = Duty(incident, int(car.id), Service(car.spec.service), task, options, post, now)
        self.by_car[duty.car] = duty
        if task == Task.BLOCK and car.body.rule == BodyRule.BUDGET:  # a roadblock has to be solid
            set_body_rule(car, BodyRule.ALWAYS)
            duty.is_given_a_body = True
        if task == Task.PURSUE:  # the pursuit gives it its task
            self._journeys.send(car, None, stop=False)
        elif not is_in_place:
            self.send(duty, post)
        self._pool.announce(EventKind.RESPONDER_ASSIGNED, car, incident=incident)
        return duty

    def send(self, duty: Duty, post: Post) -> None:
        car = self._pool.car(duty.car)
        duty.post = post
        set_alarm(car, Alarm.SIREN)
        self._journeys.send(car, post, stop=True)

    def note_arrival(self, duty: Duty) -> None:
        set_alarm(self._pool.car(duty.car), Alarm.LIGHTS)
        if duty.arrived_at is None:
            duty.arrived_at = float(self._pool.globals.time)
            self._pool.announce(EventKind.RESPONDER_ARRIVED, duty.car, incident=duty.incident)

    def release(self, duty: Duty, cause: Cause) -> None:
        pool = self._pool
        del self.by_car[duty.car]
        if cause == Cause.RESOLVED and duty.arrived_at is None:
            cause = Cause.NOT_NEEDED
        if cause == Cause.RESOLVED:
            duty.completed_at = float(pool.globals.time)
            self.completed.append(duty)
        if duty.car in pool.specs:
            car = pool.car(duty.car)
            set_alarm(car, Alarm.OFF)
            set_pursuing(car, False)
            if duty.is_given_a_body and car.body.rule == BodyRule.ALWAYS:
                set_body_rule(car, BodyRule.BUDGET)
            if not has_task(car):
                begin_task(car, NO_TASK, float(pool.globals.time))
                self._journeys.send(car, None, stop=True)
        pool.announce(EventKind.RESPONDER_RELEASED, duty.car, cause=cause, incident=duty.incident)
