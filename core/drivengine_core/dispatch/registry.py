"""The incident registry. It is bounded, and admits only what can be served."""

from drivengine_core.dispatch import scenes
from drivengine_core.dispatch.cases import CASES, SAME_SPOT, Case, Fire
from drivengine_core.dispatch.fleet import Fleet
from drivengine_core.dispatch.mirroring import MOST_INCIDENTS, Mirrors
from drivengine_core.dispatch.posts import OUT_OF_THE_WAY
from drivengine_core.dispatch.reports import (
    PEER_SHIFT,
    Admission,
    Incident,
    IncidentKind,
    Refusal,
    Responders,
)
from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.places import Position
from drivengine_core.population.pool import VehiclePool
from drivengine_core.traffic.state.facts import position_of
from drivengine_core.vehicles import RESPONDER_SPECS, Service
from drivengine_kernels import portable

_DANGEROUS_LEVEL = 3  # of a suspect, from which no ambulance crew works nearby
_DANGER_REACH = 60.0  # m


class Registry:
    def __init__(self, pool: VehiclePool, fleet: Fleet) -> None:
        self._pool, self._fleet = pool, fleet
        self.peer = 0
        self.cases: dict[int, Case] = {}  # the oldest first
        self.mirrors = Mirrors()
        self.admitted = 0

    def set_peer(self, peer: int) -> None:
        if peer != self.peer and self.cases:
            raise ArgumentError("the peer's number cannot change while it has open incidents")
        if peer in self.mirrors.by_peer:
            raise ArgumentError(f"peer {peer} is one that this simulation mirrors")
        self.peer = peer

    def case(self, incident: int) -> Case:
        if incident in self.cases:
            return self.cases[incident]
        if any(it.incident == incident for it in self.mirrors.incidents()):
            raise ArgumentError(f"incident {incident} belongs to peer {incident >> PEER_SHIFT}")
        raise UnknownIdError(f"there is no incident {incident}")

    def admit(self, report: Incident) -> Admission:
        position = self._position_of(report)
        if report.level == 0 or (
            report.kind == IncidentKind.SCRIPTED and report.demand == Responders()
        ):
            raise ArgumentError("an incident must ask for something: its level or its demand is 0")
        if report.owner not in (None, self.peer):
            return Admission(None, Refusal.NOT_OURS)
        if (original := self._original_of(report, position)) is not None:
            return Admission(original, Refusal.DUPLICATE)
        number = self.peer << PEER_SHIFT | self.admitted + 1
        case = CASES[report.kind](number, report, position, float(self._pool.globals.time))
        if (refusal := self._refusal(case)) is not None:
            return Admission(None, refusal)
        for other in self.cases.values():
            if isinstance(case, Fire) and isinstance(other, Fire) and other.reaches(position):
                other.spread_to(position, report.level)
                return Admission(other.id, None)
        if len(self.cases) == MOST_INCIDENTS:
            return Admission(None, Refusal.REGISTRY_FULL)
        self.cases[number], self.admitted = case, self.admitted + 1
        return Admission(number, None)

    def amend(self, incident: int, report: Incident) -> None:
        case, position = self.case(incident), self._position_of(report)
        if report.kind != case.report.kind or report.owner not in (None, self.peer):
            raise ArgumentError("an incident's kind and owner cannot change")
        case.amend(report, position)

    def is_dangerous(self, position: Position) -> bool:
        """Whether a dangerous suspect is near, be it ours or another peer's."""
        known = [(it.report.kind, it.level, it.position) for it in self.cases.values()]
        known += [(it.kind, it.level, it.position) for it in self.mirrors.incidents()]
        return any(
            kind == IncidentKind.WANTED
            and level >= _DANGEROUS_LEVEL
            and portable.dist(position, there) < _DANGER_REACH
            for kind, level, there in known
        )

    def _position_of(self, report: Incident) -> Position:
        if report.car is not None and report.position is None:
            return position_of(self._pool.car(report.car))
        if report.car is not None or report.position is None:
            raise ArgumentError("an incident must have either a position or a car")
        return report.position

    def _original_of(self, report: Incident, position: Position) -> int | None:
        for case in self.cases.values():
            if case.report.kind != report.kind:
                continue
            if isinstance(case, Fire):
                is_same = case.burns_at(position)
            elif report.car is not None and case.report.car is not None:
                is_same = report.car == case.report.car
            else:
                is_same = portable.dist(position, case.position) < SAME_SPOT
            if is_same:
                return case.id
        for it in self.mirrors.incidents():
            if (
                it.kind == report.kind
                and portable.dist(position, it.position) < it.radius + SAME_SPOT
            ):
                return it.incident
        return None

    def _refusal(self, case: Case) -> Refusal | None:
        if not all(map(self._fleet.can_serve, case.services())):
            return Refusal.UNSERVICEABLE
        if not all(self._is_reachable(case, it) for it in case.services()):
            return Refusal.UNREACHABLE
        is_unsafe = case.report.is_unsafe or self.is_dangerous(case.position)
        return Refusal.UNSAFE if is_unsafe and case.report.kind == IncidentKind.INJURY else None

    def _is_reachable(self, case: Case, service: Service) -> bool:
        """By a responder that could be brought in, or else by one that there is."""
        world, spec = self._pool.world, RESPONDER_SPECS[service]
        if case.report.kind == IncidentKind.WANTED:
            place = scenes.place_of_suspect(
                world.graph, case.position, None, scenes.classes_for(spec)
            )
            options = scenes.only(
                place and scenes.post_ahead(world.graph, place, 0.0, scenes.classes_for(spec))
            )
        else:
            options = scenes.options_at(world, case.position, spec)
        if self._fleet.limits[service] > 0 and options and options[0].toll < OUT_OF_THE_WAY:
            return True
        cars = self._fleet.cars_of(service)
        return any(scenes.best_option_for(world, car, options) for car in cars)
