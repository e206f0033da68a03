import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from drivengine_cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def drivengine(monkeypatch, capfd):
    """Runs a command in this process, where a traceback would be an exception."""

    def call(line, *more):
        monkeypatch.setattr(sys, "argv", ["drivengine", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capfd.readouterr())

    return call


@pytest.fixture(scope="session")
def shared_maps():
    """Real maps. They belong to others, so they lie beside the checkout and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "maps"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the third-party maps are not at {folder}")
    return folder
