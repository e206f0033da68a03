"""The cars that are sounding their horns, for the ear and the eye."""

from typing import Any

from drivengine import EventKind

_HORN_FOR = 1.0  # s


class Horns:
    def __init__(self) -> None:
        self.sounding: dict[int, float] = {}  # the seconds that are left, by car

    def hear(self, event: Any) -> None:
        if event.kind == EventKind.HORN:
            self.sounding[int(event.car)] = _HORN_FOR

    def age(self, dt: float) -> None:
        self.sounding = {car: left - dt for car, left in self.sounding.items() if left > dt}
