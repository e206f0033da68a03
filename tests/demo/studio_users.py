"""Somebody at the mouse of a studio in a real window. Places are in the map's own coordinates."""

import ctypes
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from desktops import PATIENCE, focus_window, running, xdotool

from drivengine import RoadEditor
from drivengine_demo.graphics.screen import SIZE

PROBE = Path(__file__).with_name("studio_probe.py")
CLIENT_MESSAGE = 33


class User:
    def __init__(self, desktop, probe):
        self._desktop, self.probe = desktop, probe
        self.wait(1)
        focus_window(desktop)
        command = ["xdotool", "getwindowfocus"]
        self._window = subprocess.check_output(command, env=desktop, text=True).strip()
        xdotool(desktop, "windowmove", self._window, "0", "0")

    def __getitem__(self, name):
        return self._state[name]

    @property
    def editor(self):
        return RoadEditor.from_bytes(self["document"].encode())

    @property
    def text(self):
        return "\n".join(box[0] for box in self["boxes"])

    def wait(self, line):
        print(line, file=self.probe.stdin, flush=True)
        self._state = json.loads(self.probe.stdout.readline())

    def do(self, *arguments):
        xdotool(self._desktop, *map(str, arguments))
        self.wait(2)  # a window's events come in as a frame is drawn, and count in the next

    def pixel(self, place):
        (x, y), scale = self["centre"], self["scale"]
        return round(SIZE[0] / 2 + (place[0] - x) / scale), round(
            SIZE[1] / 2 - (place[1] - y) / scale
        )

    def click(self, *places):
        for place in places:
            self.do("mousemove", *self.pixel(place), "click", 1)

    def press(self, text, which=0):
        _, x, y, _ = [it for it in self["boxes"] if it[0].startswith(text) and it[3]][which]
        self.do("mousemove", round(x), round(y), "click", 1)

    def hold(self, start, *places):
        pixels = [self.pixel(place) for place in places]
        self.do("mousemove", *self.pixel(start), "mousedown", 1)
        for pixel in pixels:
            self.do("mousemove", *pixel)

    def drag(self, *places):
        self.hold(*places)
        self.do("mouseup", 1)

    def close_window(self):
        """As a window manager asks for it, since this desktop has none."""
        x11, long, pointer = ctypes.CDLL("libX11.so.6"), ctypes.c_long, ctypes.c_void_p
        x11.XOpenDisplay.restype, x11.XInternAtom.restype = pointer, long
        display = pointer(x11.XOpenDisplay(self._desktop["DISPLAY"].encode()))
        kind, wish = (
            x11.XInternAtom(display, it, 0) for it in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        event = (long * 24)(CLIENT_MESSAGE, 0, 1, 0, int(self._window), kind, 32, wish)
        x11.XSendEvent(display, long(int(self._window)), 0, long(0), event)
        x11.XCloseDisplay(display)
        self.wait(2)

    def has_left(self):
        return self["over"] and self.probe.wait(PATIENCE) == 0


@contextmanager
def user_of(desktop, folder, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with running([sys.executable, PROBE, *arguments], env=desktop, cwd=folder, **pipes) as probe:
        yield User(desktop, probe)
