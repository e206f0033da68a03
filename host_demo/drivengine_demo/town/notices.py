"""Lines of text about what has just happened."""

from typing import Any

from drivengine import Cause, EventKind

_LINE_FOR = 5.0  # s
_MOST_LINES = 3
_TROUBLES = {
    Cause.OVERTURNED: "it had overturned",
    Cause.FALLEN: "it had fallen out of the world",
    Cause.OFF_ITS_LANE: "it could not find its way back to a lane",
    Cause.WEDGED: "it was wedged",
}


class Notices:
    def __init__(self) -> None:
        self._lines: list[tuple[str, float]] = []

    @property
    def lines(self) -> list[str]:
        """The oldest first."""
        return [line for line, _ in self._lines]

    def say(self, line: str) -> None:
        others = [it for it in self._lines if it[0] != line]
        self._lines = [*others, (line, _LINE_FOR)][-_MOST_LINES:]

    def hear(self, event: Any) -> None:
        if event.kind == EventKind.CAR_RECOVERED:
            cause = Cause(event.cause)
            trouble = _TROUBLES.get(cause, cause.name.lower().replace("_", " "))
            self.say(f"A car was put back on the road: {trouble}")

    def age(self, dt: float) -> None:
        self._lines = [(line, left - dt) for line, left in self._lines if left > dt]
