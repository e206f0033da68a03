"""The player's wanted level. The game decides it, and dispatch sends the police."""

from typing import Any

import numpy as np

from drivengine import Alarm, Cause, EventKind, Incident, IncidentKind, Service, Simulation
from drivengine_demo.arrays import Rows
from drivengine_demo.physics.host import Touch
from drivengine_demo.player.player import Player
from drivengine_demo.town.notices import Notices

HIGHEST_LEVEL = 5
_RAM = 10 / 3.6  # m/s at which the player's car has to run into the other
_ONE_RAM_LASTS = 2.0  # s, so that a bounce does not count again
_POLICE_SEE = 80.0  # m
# In s clear of the police. The first is longer than they usually take to come.
_FIRST_LEVEL_FADES_IN, _NEXT_FADES_IN = 45.0, 10.0
_REPORTS_AGAIN_AFTER = 2.0  # s, when dispatch has refused


class Wanted:
    """The level is the player's. The incident is on a car, and is open while dispatch takes it."""

    def __init__(self, simulation: Simulation, player: Player, notices: Notices) -> None:
        self._simulation, self._player, self._notices = simulation, player, notices
        self.level = 0
        self.incident: int | None = None
        self.is_seen = False  # by police on duty
        self._reported: Incident | None = None
        self._fades_in = self._since_ram = self._reports_in = _ONE_RAM_LASTS  # s

    def feel(self, touch: Touch, service_of_other: Service) -> None:
        """For a touch between the player's body and another car's."""
        own = touch.approach_of(self._player.body)
        is_ram = self._player.is_driving and min(own, touch.speed) >= _RAM
        if not is_ram or self._since_ram < _ONE_RAM_LASTS:
            return
        is_police = service_of_other == Service.POLICE
        self._since_ram, victim = 0.0, "the police" if is_police else "a car"
        self._raise_level(2 if is_police else 1, f"You have rammed {victim}")

    def witness(self, crime: str) -> None:
        if self._since_ram >= _ONE_RAM_LASTS:
            self._since_ram = 0.0
            self._raise_level(1, crime)

    def provoke(self) -> None:
        self._raise_level(1, "Somebody has called the police")

    def hear(self, event: Any) -> None:
        if event.kind == EventKind.RESPONDER_ARRIVED and event.incident == self.incident:
            self._notices.say("The police are beside you. Drive, or be arrested")
        elif event.kind == EventKind.INCIDENT_CLOSED and event.incident == self.incident:
            self.incident = None
            if event.cause == Cause.RESOLVED:  # or else the car has gone, and the player has not
                self.level = 0
                self._notices.say("Busted! The police let you go with a warning")

    def update(self, responders: Rows, dt: float) -> None:
        self._since_ram += dt
        self._reports_in -= dt
        self.is_seen = self.level > 0 and self._are_police_near(responders)
        if self.level:
            self._fades_in = _FIRST_LEVEL_FADES_IN if self.is_seen else self._fades_in - dt
            if self._fades_in <= 0:
                self._fade()
        if self.level:
            self._report()

    def call_off(self) -> None:
        """The level stays, so the next `update` takes the pursuit up again."""
        if self.incident is not None:
            self._simulation.cancel_incident(self.incident)
        self.incident, self._reports_in = None, 0.0

    def _raise_level(self, by: int, why: str) -> None:
        self.level = min(self.level + by, HIGHEST_LEVEL)
        self._fades_in, self._reports_in = _FIRST_LEVEL_FADES_IN, 0.0
        self._notices.say(f"{why}: wanted level {self.level}")

    def _fade(self) -> None:
        self.level, self._fades_in = self.level - 1, _NEXT_FADES_IN
        if not self.level:
            self.call_off()
            self._notices.say("You have shaken off the police")

    def _are_police_near(self, cars: Rows) -> bool:
        is_on_duty = (cars["service"] == Service.POLICE) & (cars["alarm"] != Alarm.OFF)
        is_on_duty &= cars["car"] != self._player.car
        distances = np.linalg.norm(cars["position"][is_on_duty] - self._player.position, axis=1)
        return bool((distances < _POLICE_SEE).any())

    def _report(self) -> None:
        report = Incident(kind=IncidentKind.WANTED, car=self._player.car, level=self.level)
        if self.incident is None and self._reports_in <= 0:
            self.incident = self._simulation.report_incident(report).incident
            self._reports_in = _REPORTS_AGAIN_AFTER
        elif self.incident is not None and report != self._reported:
            self._simulation.update_incident(self.incident, report)
        self._reported = report
