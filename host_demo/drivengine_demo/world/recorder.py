"""What the world asks of whoever records it."""

from typing import Protocol

from drivengine import Simulation


class Recorder(Protocol):
    def start(self, simulation: Simulation) -> None: ...

    def keep_up(self, dt: float) -> None:
        """After each frame."""

    def flush(self) -> None:
        """Before work that may hold the frames up."""
