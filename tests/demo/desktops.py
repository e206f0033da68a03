"""A private X server, and programs on it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from drivengine_demo.graphics.screen import TITLE

PATIENCE = 600  # s, only so that a hang ends


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def new_desktop():
    """The environment of programs that are to use a new X server."""
    if missing := [tool for tool in ("Xvfb", "xdotool") if shutil.which(tool) is None]:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {missing}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with running([*command, "-noreset"], stdout=subprocess.PIPE) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield {**os.environ, "DISPLAY": f":{number}"}


def xdotool(desktop, *arguments):
    subprocess.run(["xdotool", *arguments], env=desktop, check=True, timeout=PATIENCE)


def focus_window(desktop):
    xdotool(desktop, "search", "--sync", "--onlyvisible", "--name", TITLE, "windowfocus", "--sync")
