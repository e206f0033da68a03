"""Open incidents. Each kind works out its own demand, and knows when it is over."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field

from drivengine_core.dispatch.reports import (
    HIGHEST_LEVEL,
    SERVICES,
    Incident,
    IncidentKind,
    Responders,
    WantedResponse,
)
from drivengine_core.dispatch.scenes import Options
from drivengine_core.lanes.places import Position
from drivengine_core.vehicles import Service
from drivengine_kernels import portable

WANTED_RESPONSES = {
    1: WantedResponse(1),
    2: WantedResponse(2),
    3: WantedResponse(3, roadblocks=True),
    4: WantedResponse(4, roadblocks=True, cuts_off=True, rams=True),
    5: WantedResponse(6, roadblocks=True, cuts_off=True, rams=True),
}
SAME_SPOT = 3.0  # m
_MERGE_WITHIN, _PART_BEYOND = 150.0, 250.0  # m between suspects
_CLUSTER_REACH = 30.0  # m from a fire within which another joins it
_SMOULDERS_SECONDS = 10.0  # s
_MOST_AT_A_SCENE = 3


@dataclass(frozen=True)
class Outlook:
    """What a case may know when it looks at its demand again."""

    now: float
    arrived: Responders
    others: Iterable["Case"]
    responses: dict[int, WantedResponse]
    is_dangerous: bool


@dataclass(eq=False)
class Case(ABC):
    id: int
    report: Incident
    position: Position
    opened_at: float
    demand: Responders = field(default_factory=Responders)
    work_done: float = 0.0  # s of responders' time at the scene
    is_over: bool = False
    radius: float = 0.0
    merged_into: int | None = None
    options: dict[Service, Options] = field(default_factory=dict)
    surveyed: tuple[Position, int] | None = None  # the place and road revision of the options
    asks_at: dict[Service, float] = field(default_factory=dict)  # for a responder; not before
    unserved_since: dict[Service, float] = field(default_factory=dict)  # as none could be sent

    WORK_A_LEVEL = 10.0  # s

    @property
    def level(self) -> int:
        return self.report.level

    @property
    def work(self) -> float:
        return self.WORK_A_LEVEL * self.level

    @property
    def progress(self) -> float:
        return min(self.work_done / self.work, 1.0) if self.work else float(self.is_over)

    @abstractmethod
    def services(self) -> list[Service]:
        """Those that it may ask for."""

    @abstractmethod
    def refresh(self, outlook: Outlook) -> None:
        """Set `demand` and `is_over`."""

    def amend(self, report: Incident, position: Position) -> None:
        self.report, self.position = report, position

    def take_work(self, seconds: float) -> float:
        """From a responder at the scene. Returns the share of the whole that it was."""
        before = self.progress
        self.work_done = min(self.work_done + seconds, self.work)
        return max(self.progress - before, 0.0)

    def _crews_for_what_is_left(self, levels_each: int, arrived: int) -> int:
        """Whoever has come stays to the end."""
        left = (self.work - self.work_done) / self.WORK_A_LEVEL
        return max(min(math.ceil(left / levels_each), _MOST_AT_A_SCENE), arrived)


@dataclass(eq=False)
class Wanted(Case):
    """It ends when the police have stood by the standing suspect for a moment."""

    wants_roadblock: bool = False

    @property
    def work(self) -> float:
        return 5.0

    def services(self) -> list[Service]:
        return [Service.POLICE]

    def refresh(self, outlook: Outlook) -> None:
        self.is_over = self.level == 0 or self.work_done >= self.work
        leaders = (it for it in outlook.others if self._is_led_by(it))
        self.merged_into = next((it.id for it in leaders), None)
        is_idle = self.is_over or self.merged_into is not None
        response = WantedResponse(0) if is_idle else outlook.responses[self.level]
        self.demand, self.wants_roadblock = Responders(response.pursuers), response.roadblocks

    def _is_led_by(self, other: Case) -> bool:
        """The higher level leads, and then the older incident."""
        if not isinstance(other, Wanted) or other.merged_into is not None:
            return False
        reach = _PART_BEYOND if other.id == self.merged_into else _MERGE_WITHIN
        is_senior = (other.level, -other.id) > (self.level, -self.id)
        return is_senior and portable.dist(self.position, other.position) < reach


class Arrest(Case):
    def services(self) -> list[Service]:
        return [Service.POLICE]

    def refresh(self, outlook: Outlook) -> None:
        self.is_over = self.work_done >= self.work
        self.demand = Responders(police=self._crews_for_what_is_left(3, outlook.arrived.police))


@dataclass(eq=False)
class Fire(Case):
    """A cluster of fires. Once they are out, the engines that came watch the embers."""

    seats: list[Position] = field(default_factory=list)
    size: int = 0  # the levels of all its seats
    out_at: float | None = None

    def __post_init__(self) -> None:
        self.amend(self.report, self.position)

    @property
    def level(self) -> int:
        return min(math.ceil((self.work - self.work_done) / self.WORK_A_LEVEL), HIGHEST_LEVEL)

    @property
    def work(self) -> float:
        return self.WORK_A_LEVEL * self.size

    def services(self) -> list[Service]:
        return [Service.FIRE]

    def amend(self, report: Incident, position: Position) -> None:
        """The host's level says how much of the whole cluster burns now."""
        if not self.seats or portable.dist(position, self.position) > self.radius + SAME_SPOT:
            self.seats, self.position, self.radius = [position], position, 0.0
        done = math.ceil(self.work_done / self.WORK_A_LEVEL)
        if report.level != self.level or not self.size:
            self.size, self.work_done = done + report.level, done * self.WORK_A_LEVEL
        self.report = report

    def reaches(self, position: Position) -> bool:
        """A cluster stays small enough to be fought from one place."""
        return portable.dist(position, self.seats[0]) < _CLUSTER_REACH

    def burns_at(self, position: Position) -> bool:
        return self.level > 0 and any(portable.dist(position, it) < SAME_SPOT for it in self.seats)

    def spread_to(self, position: Position, level: int) -> None:
        if all(portable.dist(position, it) >= SAME_SPOT for it in self.seats):
            self.seats.append(position)
        x, y, z = (sum(axis) / len(self.seats) for axis in zip(*self.seats, strict=True))
        self.position, self.size = (x, y, z), self.size + level
        self.radius = max(portable.dist(self.position, it) for it in self.seats)

    def refresh(self, outlook: Outlook) -> None:
        if self.level > 0:
            self.out_at = None
        elif self.out_at is None:
            self.out_at = outlook.now
        self.is_over = self.out_at is not None and outlook.now >= self.out_at + _SMOULDERS_SECONDS
        self.demand = Responders(fire=self._crews_for_what_is_left(3, outlook.arrived.fire))


class Injury(Case):
    """No crew is sent, or stays, while the scene is unsafe."""

    def services(self) -> list[Service]:
        return [Service.AMBULANCE]

    def refresh(self, outlook: Outlook) -> None:
        self.is_over = self.work_done >= self.work
        crews = self._crews_for_what_is_left(2, outlook.arrived.ambulance)
        is_unsafe = self.report.is_unsafe or outlook.is_dangerous
        self.demand = Responders(ambulance=0 if is_unsafe else crews)


@dataclass(eq=False)
class Scripted(Case):
    """Its time runs while all that it asks for are there."""

    crew: int = 0  # how many that is, once they are

    @property
    def work(self) -> float:
        return self.report.duration

    def services(self) -> list[Service]:
        return [it for it in SERVICES if self.report.demand[it]]

    def take_work(self, seconds: float) -> float:
        return super().take_work(seconds / self.crew) if self.crew else 0.0

    def refresh(self, outlook: Outlook) -> None:
        self.demand = self.report.demand
        have_come = all(outlook.arrived[it] >= self.demand[it] for it in SERVICES)
        self.crew = sum(self.demand[it] for it in SERVICES) if have_come else 0
        self.is_over = have_come and (self.work_done >= self.work or not self.crew)


# In the order in which they get responders.
CASES: dict[IncidentKind, type[Case]] = {
    IncidentKind.SCRIPTED: Scripted,
    IncidentKind.WANTED: Wanted,
    IncidentKind.INJURY: Injury,
    IncidentKind.FIRE: Fire,
    IncidentKind.ARREST: Arrest,
}
