"""The dispatcher's round: keep what is valid, refresh the demand, and assign the rest."""

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from drivengine_core.dispatch import mirroring, scenes
from drivengine_core.dispatch.agenda import Agenda, Chore
from drivengine_core.dispatch.assignments import Assignments, Duty, tally
from drivengine_core.dispatch.cases import (
    CASES,
    WANTED_RESPONSES,
    Case,
    Injury,
    Outlook,
    Scripted,
    Wanted,
)
from drivengine_core.dispatch.fleet import CLOSE_RINGS, USUAL_RINGS, Fleet
from drivengine_core.dispatch.guidance import Guidance, are_alike
from drivengine_core.dispatch.pursuit import Pursuit
from drivengine_core.dispatch.registry import Registry
from drivengine_core.dispatch.reports import MOST_RESPONDERS, SERVICES, IncidentState, Task
from drivengine_core.dispatch.scenes import Options, only
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Row
from drivengine_core.streaming.journeys import Journeys
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.traffic.state.structs import Alarm, Cause, EventKind
from drivengine_core.vehicles import RESPONDER_SPECS, Service

_LOOKS_AGAIN_AFTER = 3.0  # s, when no responder could be found
_IN_TIME_TO_PURSUE = 15.0  # s
_GIVES_UP_AFTER = 60.0  # s in which nobody could be sent, though the fleet was not all out
_MOST_SITES = 8  # for a roadblock, that one round looks at
_PRIORITIES = {kind: rank for rank, kind in enumerate(CASES)}


class _Need(NamedTuple):
    service: Service
    task: Task
    vehicles: int
    options: Options  # none while no lane is near


class Dispatch:
    def __init__(
        self,
        pool: VehiclePool,
        roads: LoadedRoads,
        journeys: Journeys,
        interest: InterestArea,
        catalogue: Catalogue,
    ) -> None:
        self._pool, self._roads = pool, roads
        self.fleet, self.assignments = Fleet(pool, interest, catalogue), Assignments(pool, journeys)
        self.registry = Registry(pool, self.fleet)
        self._guidance = Guidance(pool, self.assignments)
        self.responses = dict(WANTED_RESPONSES)
        self.pursuits: dict[int, Pursuit] = {}  # by incident
        self.agenda = Agenda()

    def has_sent(self, car: Row) -> bool:
        return car.id in self.assignments.by_car

    def give_up(self, car: int) -> None:
        """The host has a task for it."""
        if duty := self.assignments.by_car.get(car):
            self.assignments.release(duty, Cause.REPLACED)

    def update(self, dt: float) -> None:
        """After a step."""
        cases, agenda = self.registry.cases, self.agenda
        if not (cases or agenda.items or self.fleet.brought_in) or self._pool.globals.is_disabled:
            return
        if agenda.is_round_due(now := float(self._pool.globals.time)):
            ranked = sorted(cases.values(), key=lambda it: (_PRIORITIES[it.report.kind], -it.level))
            agenda.begin_round(now, [it.id for it in ranked])
        for chore, incident, need in agenda.take(dt):
            if chore == Chore.TIDY:
                self.fleet.update(self._busy())
            elif incident in cases:  # the host may have closed it since the round began
                self._attend_to(cases[incident], chore, need, now)

    def _attend_to(self, case: Case, chore: Chore, index: int, now: float) -> None:
        self._release_unfit(case)
        if chore == Chore.REFRESH:
            self._refresh(case, self.agenda.round_seconds)
        elif chore == Chore.KEEP:
            for number, need in enumerate(self._let_go(case)):
                if self._keep(case, need) < need.vehicles and _may_ask(case, need, now):
                    self.agenda.add_assigning(case.id, number)
            self._close_if_unserved(case, now)
        else:
            for need in self._needs_of(case)[index : index + 1]:
                if _may_ask(case, need, now):
                    self._assign(case, need)

    def _close_if_unserved(self, case: Case, now: float) -> None:
        """On streamed roads, the lanes by a scene may yet be loaded."""
        for need in self._needs_of(case):
            if need.task == Task.ATTEND and not need.options and self._roads.manifest is None:
                case.unserved_since.setdefault(need.service, now)
        sent = tally(self.assignments.of(case.id))
        case.unserved_since = {
            service: since
            for service, since in case.unserved_since.items()
            if case.demand[service] > sent[service]
            and (isinstance(case, Scripted) or not sent[service])
        }
        if now - min(case.unserved_since.values(), default=now) > _GIVES_UP_AFTER:
            self.close(case, Cause.NO_RESPONDER)

    def _release_unfit(self, case: Case) -> None:
        for duty in self.assignments.of(case.id):
            if self.fleet.is_wrecked(duty.car) or duty.car in self._suspects():
                self.assignments.release(duty, Cause.WRECKED)

    def close(self, case: Case, cause: Cause) -> None:
        for duty in self.assignments.of(case.id):
            self.assignments.release(duty, cause)
        if pursuit := self.pursuits.pop(case.id, None):
            pursuit.lift_roadblock()
        del self.registry.cases[case.id]
        for other in self.registry.cases.values():
            if other.merged_into == case.id:
                other.merged_into = None
        self._pool.announce(EventKind.INCIDENT_CLOSED, cause=cause, incident=case.id)

    def states(self) -> list[IncidentState]:
        return [self._state_of(it) for it in self.registry.cases.values()]

    def to_bytes(self) -> bytes:
        own = mirroring.Registries(self.registry.peer, self.states(), self.assignments.records())
        return mirroring.encode(own)

    def _suspects(self) -> set[int]:
        """A stolen police car answers no calls."""
        cases = (it for it in self.registry.cases.values() if isinstance(it, Wanted))
        return {it.report.car for it in cases if it.report.car is not None}

    def _refresh(self, case: Case, elapsed: float) -> None:
        for duty in filter(self._guidance.is_stuck, self.assignments.of(case.id)):
            self.assignments.release(duty, Cause.CUT_OFF)
        if isinstance(case, Wanted):
            if case.report.car is not None and case.report.car not in self._pool.specs:
                self.close(case, Cause.CANCELLED)
                return
            pursuit = Pursuit(case, self._pool, self._roads, moved_at=case.opened_at)
            pursuit = self.pursuits.setdefault(case.id, pursuit)
            pursuit.follow()
            self._set_up_roadblock(pursuit)
        duties = self.assignments.of(case.id)
        at_work = [it for it in duties if self._is_at_post(case, it)]
        for duty in at_work:
            self.assignments.note_arrival(duty)
            if duty.task != Task.BLOCK or self._has_cornered(case, duty):
                duty.progress = min(duty.progress + case.take_work(elapsed), 1.0)
        is_dangerous = isinstance(case, Injury) and self.registry.is_dangerous(case.position)
        now, others = float(self._pool.globals.time), self.registry.cases.values()
        case.refresh(Outlook(now, tally(at_work), others, self.responses, is_dangerous))
        if case.is_over:
            self.close(case, Cause.RESOLVED)

    def _set_up_roadblock(self, pursuit: Pursuit) -> None:
        """Whole and unseen, or not at all. Only a host's own cars have to drive there."""
        fleet, case = self.fleet, pursuit.case
        for site in islice(pursuit.sites_for_roadblock(), _MOST_SITES):
            if not fleet.limits.police:
                pursuit.set_roadblock(site)
                return
            is_too_many = (
                tally(self.assignments.of(case.id)).police + len(site.posts) > MOST_RESPONDERS
            )
            if is_too_many or not fleet.make_room(Service.POLICE, len(site.posts), self._busy()):
                return
            if cars := fleet.man(site):
                pursuit.set_roadblock(site)
                for car, post in zip(cars, site.posts, strict=True):
                    self.assignments.assign(
                        car, case.id, Task.BLOCK, only(post), post, is_in_place=True
                    )
                return

    def _busy(self) -> set[int]:
        return self._suspects() | self.assignments.by_car.keys()

    def _is_at_post(self, case: Case, duty: Duty) -> bool:
        guidance = self._guidance
        if duty.task == Task.PURSUE:
            return self._has_cornered(case, duty)
        if duty.task == Task.BLOCK:
            return guidance.has_parked(duty)
        if not are_alike(duty.options, self._options(case, duty.service)):  # the scene has moved
            return False
        has_come = (
            duty.arrived_at is not None and self._pool.car(duty.car).conduct.alarm != Alarm.SIREN
        )
        return has_come or guidance.has_got_to(duty, case.position)

    def _has_cornered(self, case: Case, duty: Duty) -> bool:
        return self.pursuits[case.id].is_beside(self._pool.car(duty.car))

    def _options(self, case: Case, service: Service) -> Options:
        survey = case.position, self._roads.revision
        if survey != case.surveyed:
            case.surveyed, case.options = survey, {}
        if service not in case.options:
            spec = RESPONDER_SPECS[service]
            case.options[service] = scenes.options_at(self._pool.world, case.position, spec)
        return case.options[service]

    def _needs_of(self, case: Case) -> list[_Need]:
        if pursuit := self.pursuits.get(case.id):
            posts = pursuit.roadblock.posts if pursuit.roadblock else []
            needs = [_Need(Service.POLICE, Task.PURSUE, case.demand.police, only(pursuit.post))]
            return needs + [_Need(Service.POLICE, Task.BLOCK, 1, only(post)) for post in posts]
        wanted = (it for it in SERVICES if case.demand[it])
        return [_Need(it, Task.ATTEND, case.demand[it], self._options(case, it)) for it in wanted]

    def _let_go(self, case: Case) -> list[_Need]:
        """Of whoever meets none of its needs, which are returned."""
        needs = self._needs_of(case)
        for duty in self.assignments.of(case.id):
            if not any(_meets(duty, need) for need in needs):
                is_done = duty.task == Task.BLOCK
                self.assignments.release(duty, Cause.RESOLVED if is_done else Cause.NOT_NEEDED)
        return needs

    def _keep(self, case: Case, need: _Need) -> int:
        """Keep those who meet a need on their way, the arrived first. Returns how many."""
        kept, duties = 0, [it for it in self.assignments.of(case.id) if _meets(it, need)]
        for duty in sorted(duties, key=lambda it: it.arrived_at is None):
            if kept == need.vehicles:
                self.assignments.release(duty, Cause.NOT_NEEDED)
            elif need.task == Task.PURSUE:
                kept += self._keeps_up(self.pursuits[case.id], duty)
            elif self._guidance.steer(duty, need.options):
                kept += 1
            else:
                self.assignments.release(duty, Cause.CUT_OFF)
        self._direct(case, need)
        return kept

    def _keeps_up(self, pursuit: Pursuit, duty: Duty) -> bool:
        """If not, it is released, and one that is out of sight makes way for a new one."""
        car = self._pool.car(duty.car)
        if pursuit.has_no_way(duty):
            self.assignments.release(duty, Cause.CUT_OFF)
        elif pursuit.has_lost_touch(duty) and self.fleet.may_withdraw(car):
            self.assignments.release(duty, Cause.LEFT_BEHIND)
            self.fleet.withdraw(car, Cause.LEFT_BEHIND)
        return duty.car in self.assignments.by_car

    def _direct(self, case: Case, need: _Need) -> None:
        duties = [it for it in self.assignments.of(case.id) if it.task == Task.PURSUE]
        if need.task == Task.PURSUE and duties and case.level:
            self.pursuits[case.id].direct(duties, self.responses[case.level])

    def _assign(self, case: Case, need: _Need) -> None:
        """A round brings in one for each need, so that they do not come bumper to bumper."""
        is_pursuit, fresh, now = need.task == Task.PURSUE, None, float(self._pool.globals.time)
        sent = sum(_meets(it, need) for it in self.assignments.of(case.id))
        for _ in range(need.vehicles - sent):
            if tally(self.assignments.of(case.id))[need.service] == MOST_RESPONDERS:
                return
            options = self._guidance.weighed(case.id, need.options)
            best = self.fleet.nearest_free(need.service, options, self._busy())
            is_late = not best or (
                is_pursuit
                and best.option.toll > _IN_TIME_TO_PURSUE
                and best.car.id in self.fleet.brought_in
            )
            if is_late and fresh:
                return
            if is_late and need.task != Task.BLOCK:
                rings = CLOSE_RINGS if is_pursuit else USUAL_RINGS
                best = (fresh := self.fleet.bring_in(need.service, options, rings)) or best
            if not best:
                case.asks_at[need.service] = now + _LOOKS_AGAIN_AFTER
                if self._is_hopeless(need):
                    case.unserved_since.setdefault(need.service, now)
                return
            self.assignments.assign(best.car, case.id, need.task, need.options, best.option.post)
            self._direct(case, need)

    def _is_hopeless(self, need: _Need) -> bool:
        """Whether nobody could be sent, although that is not for all of them being out on calls."""
        is_any_out = any(it.service == need.service for it in self.assignments.by_car.values())
        return need.task != Task.BLOCK and bool(self.fleet.spare(need.service) or not is_any_out)

    def _state_of(self, case: Case) -> IncidentState:
        duties, pursuit = self.assignments.of(case.id), self.pursuits.get(case.id)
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


def _may_ask(case: Case, need: _Need, now: float) -> bool:
    return bool(need.options) and now >= case.asks_at.get(need.service, 0.0)


def _meets(duty: Duty, need: _Need) -> bool:
    is_its_post = duty.task != Task.BLOCK or duty.options == need.options
    return (duty.service, duty.task) == (need.service, need.task) and is_its_post
