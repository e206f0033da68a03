"""Runs the town: in a window against the clock, or offscreen for one picture."""

import math
from contextlib import closing
from typing import BinaryIO

from drivengine_demo.studio.document import Document
from drivengine_demo.town.game import Game
from drivengine_demo.town.intent import Intent
from drivengine_demo.town.running import DemoError, open_screen, picture_steps, run_by_the_clock
from drivengine_demo.town.view import View
from drivengine_demo.town.world import Recorder, World, takes_cars


def play(
    document: Document,
    *,
    cars: int | None,
    physical: int | None,
    stream: bool,
    seed: int,
    seconds: float | None,
    screenshot: BinaryIO | None,
    recorder: Recorder | None = None,
) -> None:
    """Play until the player quits or `seconds` are simulated, or write a PNG to `screenshot`."""
    network = document.editor.bake()
    if not takes_cars(network):
        raise DemoError("the map has no lane that a car can drive; `drivengine check` says why")
    with closing(open_screen(offscreen=screenshot is not None)) as screen:
        world = World(
            network,
            cars=cars,
            physical=physical,
            stream=stream,
            seed=seed,
            aspect=screen.aspect,
            recorder=recorder,
        )
        with closing(world):
            view = View(screen, world, seed)
            if screenshot is None:
                game = Game(world, view, document)
                run_by_the_clock(game, math.inf if seconds is None else seconds)
                return
            for dt in picture_steps(seconds):
                world.step(Intent(), dt)
            view.draw(frame_rate=None)
            screenshot.write(screen.png())
