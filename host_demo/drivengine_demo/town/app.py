"""Runs the town: in a window against the clock, or offscreen for one picture."""

import math
import time
from contextlib import ExitStack
from typing import BinaryIO

from drivengine import Network, VehicleClass
from drivengine_demo.town.game import Game
from drivengine_demo.town.player import Intent
from drivengine_demo.town.screen import open_offscreen, open_window
from drivengine_demo.town.view import View
from drivengine_demo.town.world import World

_PICTURE_AFTER = 5.0  # s
_PICTURE_STEP = 1 / 60  # s
_LONGEST_FRAME = 0.1  # s: on a slower machine the game slows down, so that it can still be steered
_RATE_PERIOD = 0.5  # s over which frames are counted

_NO_DISPLAY = (
    "cannot open a window, because there is no display. Run this on a desktop (on Linux, DISPLAY "
    "must name a running X server), or add --screenshot town.png to get a picture without one"
)
_NO_RENDERER = "Panda3D has no offscreen renderer that works; reinstall the panda3d package"


class DemoError(Exception):
    """The demo cannot run here. The message says what to do."""


def play(
    network: Network,
    *,
    cars: int | None,
    physical: int | None,
    stream: bool,
    seed: int,
    seconds: float | None,
    screenshot: BinaryIO | None,
) -> None:
    """Play until the player quits or `seconds` are simulated, or write a PNG to `screenshot`."""
    if not (network.lanes()["classes"] >> VehicleClass.CAR & 1).any():
        raise DemoError("the map has no lane that a car can drive; `drivengine check` says why")
    screen = open_window() if screenshot is None else open_offscreen()
    if screen is None:
        raise DemoError(_NO_DISPLAY if screenshot is None else _NO_RENDERER)
    with ExitStack() as stack:
        stack.callback(screen.close)
        world = World(
            network, cars=cars, physical=physical, stream=stream, seed=seed, aspect=screen.aspect
        )
        stack.callback(world.close)
        view = View(screen, world, seed)
        if screenshot is None:
            _run_by_the_clock(world, view, math.inf if seconds is None else seconds)
        else:
            screenshot.write(_picture(world, view, _PICTURE_AFTER if seconds is None else seconds))


def _picture(world: World, view: View, seconds: float) -> bytes:
    for _ in range(max(round(seconds / _PICTURE_STEP), 1)):
        world.step(Intent(), _PICTURE_STEP)
    view.draw(frame_rate=None)
    return view.screen.png()


def _run_by_the_clock(world: World, view: View, seconds: float) -> None:
    game, frame_rate, frames = Game(world, view), None, 0
    last_frame = counting_since = time.perf_counter()
    while not game.is_over and world.time < seconds:
        now = time.perf_counter()
        if now - counting_since >= _RATE_PERIOD:
            frame_rate, frames, counting_since = frames / (now - counting_since), 0, now
        game.frame(min(now - last_frame, _LONGEST_FRAME), frame_rate)
        last_frame, frames = now, frames + 1
