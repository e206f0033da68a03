"""Runs one mission at a time."""

from typing import Any

from drivengine import Cause, EventKind, Simulation
from drivengine_demo.missions.mission import CannotBeginError, Mission
from drivengine_demo.player.player import Player
from drivengine_demo.town.notices import Notices


class Missions:
    def __init__(self, simulation: Simulation, player: Player, notices: Notices) -> None:
        self._simulation, self._player, self._notices = simulation, player, notices
        self.current: Mission | None = None
        self.figures: list[str] = []  # for the screen
        self._asked: type[Mission] | None = None

    @property
    def quarry(self) -> int | None:
        return self.current.quarry if self.current else None

    def toggle(self, kind: type[Mission]) -> None:
        """It begins a frame later, so that it hears nothing of the last one's task."""
        self._asked = None if isinstance(self.current, kind) else kind
        self.give_up()

    def give_up(self) -> None:
        if self.current:
            self.current.lose("you have given up")

    def update(self, dt: float) -> None:
        mission = self.current
        if mission and not mission.outcome:
            self.figures = [mission.title, *mission.update(dt)]
            mission.gps.update(dt)
        if mission and (outcome := mission.outcome):
            mission.close()
            self.current, self.figures = None, []
            self._notices.say(
                f"Mission {'passed' if outcome.is_won else 'failed'}: {outcome.words}"
            )
        elif self._asked:
            self._begin(self._asked)

    def hear(self, event: Any) -> None:
        if self.current and event.kind == EventKind.TASK_ENDED and event.car == self.quarry:
            self.current.task_ended(Cause(event.cause))

    def _begin(self, kind: type[Mission]) -> None:
        self._asked = None
        try:
            self.current = kind(self._simulation, self._player)
        except CannotBeginError as why:
            self._notices.say(f"No mission now: {why}")
        else:
            self._notices.say(kind.briefing)
