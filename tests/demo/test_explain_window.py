"""The explaining overlay in a real window on a private X server, worked by a real mouse."""

import json
import subprocess
import sys
from pathlib import Path

from desktops import focus_window, new_desktop, running, xdotool

from drivengine_demo.graphics.screen import TITLE

PROBE = [sys.executable, Path(__file__).with_name("explain_probe.py")]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
WINDOW = "search", "--onlyvisible", "--name", TITLE


def click(x, y):
    return *WINDOW, "mousemove", "--window", "%1", str(x), str(y), "click", "1"


def test_a_click_picks_a_car_at_any_size_of_the_window():
    with new_desktop() as desktop, running(PROBE, env=desktop, **PIPES) as probe:

        def after(*actions):
            if actions:
                xdotool(desktop, *actions)
            print(file=probe.stdin, flush=True)
            return json.loads(probe.stdout.readline())

        after()
        focus_window(desktop)
        after("key", "v")
        for width, height in (1280, 720), (500, 700):
            state = after(*WINDOW, "windowsize", "--sync", "%1", str(width), str(height))
            assert state["size"] == [width, height]
            left, top, right, bottom = state["panel"]
            assert width / 2 - 1 <= left < right <= width
            assert 0 <= top < bottom <= height / 2
            car, pixel = state["nearest"]
            assert after(*click(*pixel))["explained"] == car
            assert after(*click(width // 2, 5))["explained"] == state["player"]
