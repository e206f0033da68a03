"""The runs that are done, one to a line, so that a sweep can carry on where it was stopped."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import fsync
from pathlib import Path

import msgspec

from drivengine_cli.sweep.trials import Outcome, Study, Trial
from drivengine_cli.terminal import UsageError


class _Entry(msgspec.Struct):
    study: str  # its key
    outcome: Outcome


class Journal:
    """It only ever appends. A line that is torn, or of another study, is passed over."""

    def __init__(self, path: Path, study: Study) -> None:
        self._path, self._key = path, study.key
        self.outcomes: dict[Trial, Outcome] = {}
        with self._naming_errors(), path.open("a+b") as file:
            file.seek(0)
            data = file.read()
            if data and not data.endswith(b"\n"):
                file.write(b"\n")
        for line in data.splitlines():
            with suppress(msgspec.DecodeError, UnicodeError):
                if (entry := msgspec.json.decode(line, type=_Entry)).study == self._key:
                    self.outcomes[entry.outcome.trial] = entry.outcome

    def add(self, outcome: Outcome) -> None:
        with self._naming_errors(), self._path.open("ab") as file:
            file.write(msgspec.json.encode(_Entry(self._key, outcome)) + b"\n")
            file.flush()
            fsync(file.fileno())
        self.outcomes[outcome.trial] = outcome

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UsageError(f"cannot write {self._path}: {error.strerror}") from None
