"""The dispatcher's round: keep what is valid, refresh the demand, and assign the rest."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from drivengine_core.dispatch import mirroring, scenes
from drivengine_core.dispatch.assignments import Assignments, Duty, tally
from drivengine_core.dispatch.cases import CASES, WANTED_RESPONSES, Case, Injury, Outlook, Wanted
from drivengine_core.dispatch.fleet import CLOSE_RINGS, USUAL_RINGS, Fleet
from drivengine_core.dispatch.pursuit import Pursuit
from drivengine_core.dispatch.registry import Registry
from drivengine_core.dispatch.reports import MOST_RESPONDERS, IncidentState, Task
from drivengine_core.dispatch.scenes import Post
from drivengine_core.lanes.places import pose_of
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.journeys import Journeys
from drivengine_core.traffic.loading import LoadedRoads
from drivengine_core.traffic.roster import Roster
from drivengine_core.traffic.structs import Cause, EventKind
from drivengine_core.traffic.surroundings import Surroundings
from drivengine_core.vehicles import RESPONDER_SPECS, Service

_ROUND_EVERY = 0.5  # s
_HELD_FOR = 5.0  # s of standing near a scene, after which the crew goes on foot
_CORNERED_WITHIN = 30.0  # m
_IN_TIME_TO_BLOCK = 20.0  # s
_MOVED = 3.0  # m that a post has to move for a responder to be sent again
_PRIORITIES = {kind: rank for rank, kind in enumerate(CASES)}


class Need(NamedTuple):
    service: Service
    task: Task
    count: int
    post: Post | None  # None while no lane is near


class Dispatch:
    def __init__(
        self, roster: Roster, roads: LoadedRoads, journeys: Journeys, surroundings: Surroundings
    ) -> None:
        self._roster, self._roads = roster, roads
        self.fleet, self.assignments = Fleet(roster, surroundings), Assignments(roster, journeys)
        self.registry = Registry(roster, self.fleet)
        self.responses = dict(WANTED_RESPONSES)
        self._pursuits: dict[int, Pursuit] = {}  # by incident
        self._round_at = 0.0

    def has_sent(self, car: Row) -> bool:
        return car.id in self.assignments.by_car

    def tend(self) -> None:
        """After a step."""
        common, cases = self._roster.common, self.registry.cases
        if not (cases or self.fleet.brought_in) or common.time < self._round_at:
            return
        elapsed = min(float(common.time) - self._round_at, _ROUND_EVERY) + _ROUND_EVERY
        self._round_at = float(common.time) + _ROUND_EVERY
        if common.is_disabled:
            return
        for duty in list(self.assignments.by_car.values()):
            if self.fleet.is_wrecked(duty.car):
                self.assignments.release(duty, Cause.WRECKED)
        ranked = sorted(cases.values(), key=lambda it: (_PRIORITIES[it.report.kind], -it.level))
        for case in ranked:
            self._refresh(case, elapsed)
        # All let go before any takes, so that whoever is no longer needed can be sent at once.
        lacking = [(it, self._keep(it, need)) for it in ranked for need in self._needs_of(it)]
        for case, need in lacking:
            if need.count > 0 and need.post is not None:
                self._assign(case, need, need.post)
        self.fleet.tend(self.assignments.by_car)

    def close(self, case: Case, cause: Cause) -> None:
        for duty in self.assignments.of(case.id):
            self.assignments.release(duty, cause)
        if pursuit := self._pursuits.pop(case.id, None):
            pursuit.lift_roadblock()
        del self.registry.cases[case.id]
        for other in self.registry.cases.values():
            if other.merged_into == case.id:
                other.merged_into = None
        self._roster.announce(EventKind.INCIDENT_CLOSED, cause=cause, incident=case.id)

    def states(self) -> list[IncidentState]:
        return [self._state_of(it) for it in self.registry.cases.values()]

    def to_bytes(self) -> bytes:
        own = mirroring.Registries(self.registry.peer, self.states(), self.assignments.records())
        return mirroring.encode(own)

    def _refresh(self, case: Case, elapsed: float) -> None:
        if isinstance(case, Wanted):
            if case.report.car is not None and case.report.car not in self._roster.specs:
                self.close(case, Cause.CANCELLED)
                return
            self._pursuits.setdefault(case.id, Pursuit(case, self._roster, self._roads)).follow()
        duties = self.assignments.of(case.id)
        at_work = [it for it in duties if self._is_at_post(case, it)]
        for duty in at_work:
            self.assignments.note_arrival(duty)
            if duty.task != Task.BLOCK or self._has_cornered(case, duty):
                duty.progress = min(duty.progress + case.take_work(elapsed), 1.0)
        is_dangerous = isinstance(case, Injury) and self.registry.is_dangerous(case.position)
        now, others = float(self._roster.common.time), self.registry.cases.values()
        case.refresh(Outlook(now, tally(at_work), others, self.responses, is_dangerous))
        if case.is_over:
            self.close(case, Cause.RESOLVED)

    def _is_at_post(self, case: Case, duty: Duty) -> bool:
        if duty.task == Task.PURSUE:
            return self._has_cornered(case, duty)
        car, graph = self._roster.car(duty.car), self._roster.world.graph
        place = scenes.place_of(graph, duty.post)
        if place is None:
            return False
        here, post = scenes.position_of(car), pose_of(graph, *place)[0]
        if duty.task == Task.BLOCK:
            return bool(car.is_parked) and math.dist(here, post) < scenes.ON_FOOT
        is_held = self._roster.common.time - car.still_since > _HELD_FOR
        has_stopped = car.is_parked or is_held or duty.arrived_at is not None
        is_near = math.dist(here, case.position) < scenes.ON_FOOT + math.dist(post, case.position)
        return bool(has_stopped and is_near and math.dist(post, case.position) < 2 * scenes.ON_FOOT)

    def _has_cornered(self, case: Case, duty: Duty) -> bool:
        car = self._roster.car(duty.car)
        is_near = math.dist(scenes.position_of(car), case.position) < _CORNERED_WITHIN
        return is_near and bool(car.is_holding) and self._pursuits[case.id].is_standing

    def _needs_of(self, case: Case) -> list[Need]:
        """Whoever has a task that none of them has is let go."""
        if case.id not in self.registry.cases:
            return []
        if pursuit := self._pursuits.get(case.id):
            posts = pursuit.roadblock.posts if pursuit.roadblock else []
            needs = [Need(Service.POLICE, Task.PURSUE, case.demand.police, pursuit.post)]
            needs += [Need(Service.POLICE, Task.BLOCK, 1, post) for post in posts]
        else:
            world, position = self._roster.world, case.position
            needs = [
                Need(it, Task.ATTEND, case.demand[it], scenes.post_at(world, position, spec))
                for it, spec in RESPONDER_SPECS.items()
                if case.demand[it]
            ]
        for duty in self.assignments.of(case.id):
            if not any(_meets(duty, need) for need in needs):
                is_done = duty.task == Task.BLOCK
                self.assignments.release(duty, Cause.RESOLVED if is_done else Cause.NOT_NEEDED)
        return needs

    def _keep(self, case: Case, need: Need) -> Need:
        """Keep those who meet a need on their way, the arrived first. Returns what is lacking."""
        kept, duties = 0, [it for it in self.assignments.of(case.id) if _meets(it, need)]
        for duty in sorted(duties, key=lambda it: it.arrived_at is None):
            if kept == need.count:
                self.assignments.release(duty, Cause.NOT_NEEDED)
            elif need.post is not None and self._steer(case, duty, need.post):
                kept += 1
            else:
                self.assignments.release(duty, Cause.CUT_OFF)
        return need._replace(count=need.count - kept)

    def _steer(self, case: Case, duty: Duty, post: Post) -> bool:
        """Send it again if its post has moved or it has lost its way. False if there is no way."""
        car, world = self._roster.car(duty.car), self._roster.world
        has_moved = post.lane != duty.post.lane or abs(post.s - duty.post.s) > _MOVED
        is_bound = car.goal_lane != NONE or car.awaits_region
        is_settled = car.is_parked and (duty.task == Task.PURSUE or self._is_at_post(case, duty))
        if scenes.place_of(world.graph, post) is None:
            return False
        if has_moved or not (is_bound or is_settled):
            if not car.is_lost and scenes.time_for(world, car, post) == math.inf:
                return False
            self.assignments.send(duty, post)
        return True

    def _assign(self, case: Case, need: Need, post: Post) -> None:
        """A round brings in one for each need, so that they do not come bumper to bumper."""
        is_block, may_bring_in = need.task == Task.BLOCK, True
        for _ in range(need.count):
            if tally(self.assignments.of(case.id))[need.service] == MOST_RESPONDERS:
                return
            car, seconds = self.fleet.nearest_free(need.service, post, self.assignments.by_car)
            if may_bring_in and (car is None or (is_block and seconds > _IN_TIME_TO_BLOCK)):
                rings, may_bring_in = CLOSE_RINGS if is_block else USUAL_RINGS, False
                if (fresh := self.fleet.bring_in(need.service, post, rings)) is not None:
                    car = fresh
            if car is None:
                return
            self.assignments.assign(car, case.id, need.task, post)
            if is_block:
                self._pursuits[case.id].close_road()

    def _state_of(self, case: Case) -> IncidentState:
        duties, pursuit = self.assignments.of(case.id), self._pursuits.get(case.id)
        roadblock, demand = pursuit.roadblock if pursuit else None, case.demand
        if roadblock:
            demand = replace(
                demand, police=min(demand.police + len(roadblock.posts), MOST_RESPONDERS)
            )
        return IncidentState(
            incident=case.id,
            kind=case.report.kind,
            owner=self.registry.peer,
            is_remote=False,
            position=case.position,
            radius=case.radius,
            level=case.level,
            opened_at=case.opened_at,
            demand=demand,
            assigned=tally(duties),
            arrived=tally(it for it in duties if it.arrived_at is not None),
            progress=case.progress,
            car=case.report.car if isinstance(case, Wanted) else None,
            merged_into=case.merged_into,
            roadblock=roadblock.area.centre if roadblock else None,
        )


def _meets(duty: Duty, need: Need) -> bool:
    is_its_post = duty.task != Task.BLOCK or duty.post == need.post
    return (duty.service, duty.task) == (need.service, need.task) and is_its_post
