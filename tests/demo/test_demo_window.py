"""The town in a real window on a private X server, worked by real key presses."""

import json
import math
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from desktops import PATIENCE, focus_window, new_desktop, running, xdotool

PROBE = Path(__file__).with_name("window_probe.py")
DEMO = [sys.executable, "-c", "from drivengine_cli.main import main; main()", "demo"]


@pytest.fixture
def desktop():
    with new_desktop() as environment:
        yield environment


@contextmanager
def playing(desktop, cars):
    """Gives a function that presses keys, runs so many frames, and returns the probe's answer."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with running([sys.executable, PROBE, str(cars)], env=desktop, **pipes) as probe:

        def after(frames, *keys):
            if keys:
                xdotool(desktop, *keys)
            print(frames, file=probe.stdin, flush=True)
            return json.loads(probe.stdout.readline())

        yield after


def test_keys_drive_steer_and_toggle_help(desktop):
    with playing(desktop, cars=0) as after:
        start = after(12)
        focus_window(desktop)
        assert abs(start["speed"]) < 0.05
        assert start["help"]

        def turned(state):
            return math.remainder(state["yaw"] - start["yaw"], math.tau)

        straight = after(90, "keydown", "Up")
        assert straight["speed"] > 4
        assert abs(turned(straight)) < 0.02
        left = after(42, "keyup", "Up", "keydown", "a")
        assert turned(left) > 0.15
        assert left["drawn_steering"] > 5
        right = after(60, "keyup", "a", "keydown", "Right")
        assert turned(right) < turned(left) - 0.15
        assert right["drawn_steering"] < -5
        assert abs(after(180, "keyup", "Right", "keydown", "space")["speed"]) < 0.3
        assert after(48, "keyup", "space", "keydown", "s")["speed"] < -1
        fetched = after(18, "keyup", "s", "key", "r")
        assert abs(fetched["speed"]) < 0.5
        assert abs(math.sin(2 * fetched["yaw"])) < 0.02  # along a street of the grid
        assert not after(18, "key", "h")["help"]
        helped = after(18, "key", "F1")
        assert helped["help"]
        assert not helped["over"]
        assert after(18, "key", "Escape")["over"]


def test_keys_work_the_designers_verbs(desktop):
    with playing(desktop, cars=60) as after:
        start = after(6)
        focus_window(desktop)

        def pressed(key):
            return after(12, "key", key)

        assert start["debug"] == ""
        debug = pressed("v")["debug"]
        assert all(word in debug for word in ("physical", "ready 60", "recycled", "regions"))
        assert "traffic disabled 61" in after(30, "key", "t")["debug"]
        assert "disabled" not in after(30, "key", "t")["debug"]
        assert pressed("e")["car"] != start["car"]
        assert "AI" in pressed("q")["status"]
        assert "AI" not in pressed("q")["status"]
        assert [pressed(key)["areas"] for key in "zxzxc"] == [1, 2, 1, 0, 1]
        assert [pressed("g")["beam"] for _ in range(2)] == [True, False]
        less, more = (int(pressed(key)["notice"].split()[1]) for key in "lm")
        assert less < more
        assert pressed("p")["notice"].startswith("It rains")
        assert pressed("v")["debug"] == ""


def test_the_command_stops_by_itself_and_says_nothing_of_sound(desktop):
    command = [*DEMO, "--cars", "5", "--physical", "2", "--stream", "--seconds", "0.5"]
    result = subprocess.run(command, env=desktop, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    assert not any(word in result.stderr.lower() for word in ("audio", "alsa", "openal", "error"))
