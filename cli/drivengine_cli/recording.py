"""`--record`: a file that grows as the simulation runs, so that a crash loses little."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from drivengine import Simulation
from drivengine_cli import files
from drivengine_cli.terminal import UsageError

Record = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a recording, for `drivengine replay`.")
]

_WRITE_EVERY = 0.3  # s, simulated or real: with the longest frame on top, half a second


class RecordingFile:
    """Nothing is written before `start`, so a run that is refused leaves an old file as it was."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._path, self._stack = path, stack

    def start(self, simulation: Simulation) -> None:
        self._simulation, path = simulation, self._path
        simulation.start_recording()
        with files.naming_errors("write", self._path):
            if path.is_file() or not path.exists():  # a device or a pipe is opened only once
                with files.replacing(path) as file:
                    file.write(simulation.take_recording())
            self._file = self._stack.enter_context(path.open("ab", buffering=0))
        self.flush()

    def keep_up(self, dt: float) -> None:
        """After each frame of `dt` simulated seconds."""
        self._unwritten += dt
        if max(self._unwritten, time.monotonic() - self._written_at) >= _WRITE_EVERY:
            self.flush()

    def flush(self) -> None:
        self._append(self._simulation.take_recording())

    def finish(self) -> None:
        self._append(self._simulation.stop_recording())
        if self._path.is_file():
            with files.naming_errors("write", self._path):
                os.fsync(self._file.fileno())

    def _append(self, data: bytes) -> None:
        with files.naming_errors("write", self._path):
            while data:
                data = data[self._file.write(data) :]
        self._unwritten, self._written_at = 0.0, time.monotonic()


def check_target(path: Path | None, map_path: Path | None, *other_outputs: Path | None) -> None:
    if path and map_path:
        files.check_distinct(path, map_path)
    if path and os.path.realpath(path) in (os.path.realpath(it) for it in other_outputs if it):
        raise UsageError(f"cannot write {path}: another output has the same name")


@contextmanager
def recording_to(path: Path | None) -> Iterator[RecordingFile | None]:
    """An exception may have come in the middle of a step, so it leaves the file without its end."""
    with ExitStack() as stack:
        file = RecordingFile(path, stack) if path else None
        yield file
        if file:
            file.finish()
