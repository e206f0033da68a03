"""The runs that are done, one to a line, so that a sweep can carry on where it was stopped."""

import math
from os import fsync
from pathlib import Path

import msgspec

from drivengine_cli import files
from drivengine_cli.sweep.trials import Outcome, Study, Trial
from drivengine_cli.terminal import console


class _Entry(msgspec.Struct):
    study: str  # its key
    outcome: Outcome


class Journal:
    """It only ever appends. A line that is torn, or of another study, is passed over."""

    def __init__(self, path: Path, study: Study) -> None:
        self._path, self._key = path, study.key
        self.outcomes: dict[Trial, Outcome] = {}
        with files.naming_errors("write", self._path), path.open("a+b") as file:
            file.seek(0)
            data = file.read()
            if data and not data.endswith(b"\n"):
                file.write(b"\n")
        unread = []
        for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
            if line.strip() and not self._take(line):
                unread.append(number)
        if unread:
            more = f" and {len(unread) - 1} more" if unread[1:] else ""
            console.print(f"warning: passing over line {unread[0]}{more} of {path}: not a run")

    def _take(self, line: str) -> bool:
        """Whether it is an entry. A tool that rewrites the file may turn 1 into 1.0 or "1"."""
        try:
            entry = msgspec.json.decode(line, type=_Entry, strict=False)
        except msgspec.DecodeError:
            return False
        if not all(map(math.isfinite, msgspec.structs.astuple(entry.outcome)[1:])):
            return False
        if entry.study == self._key:
            self.outcomes[entry.outcome.trial] = entry.outcome
        return True

    def add(self, outcome: Outcome) -> None:
        with files.naming_errors("write", self._path), self._path.open("ab") as file:
            file.write(msgspec.json.encode(_Entry(self._key, outcome)) + b"\n")
            file.flush()
            fsync(file.fileno())
        self.outcomes[outcome.trial] = outcome
