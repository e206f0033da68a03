"""Runs the game: in a window against the clock, or offscreen for a picture or an animation."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from drivengine_demo.cameras.rig import Viewpoint
from drivengine_demo.graphics.display import DemoError, open_screen
from drivengine_demo.graphics.screen import Quality
from drivengine_demo.level.level import takes_cars
from drivengine_demo.main_loop import picture_steps, run_by_the_clock
from drivengine_demo.play.game import Game
from drivengine_demo.play.view import View
from drivengine_demo.player.intent import Intent
from drivengine_demo.scene.light.daylight import DAY
from drivengine_demo.studio.document import Document
from drivengine_demo.town.weather import Sky
from drivengine_demo.world.recorder import Recorder
from drivengine_demo.world.world import World


@dataclass(frozen=True, kw_only=True)
class Options:
    cars: int | None
    physical: int | None
    people: int | None
    parked: float
    buses: int
    stream: bool
    seed: int
    camera: Viewpoint
    hour: float | None
    sky: Sky
    quality: Quality | None
    ride: bool  # the AI has the wheel
    explain: bool
    recorder: Recorder | None


def play(document: Document, options: Options, seconds: float | None) -> None:
    """Until the player quits, or `seconds` are simulated."""
    with _town(document, options, offscreen=False) as (world, view):
        run_by_the_clock(Game(world, view, document), math.inf if seconds is None else seconds)


def photograph(document: Document, options: Options, seconds: float | None) -> bytes:
    """A PNG of the last frame."""
    with _town(document, options, offscreen=True) as (world, view):
        for dt in picture_steps(seconds):
            world.step(Intent(), dt)
        view.draw(frame_rate=None)
        return view.screen.png()


def film(document: Document, options: Options, pictures: int, period: float) -> Iterator[bytes]:
    """PNGs that are `period` s apart."""
    with _town(document, options, offscreen=True) as (world, view):
        for _ in range(pictures):
            for dt in picture_steps(period):
                world.step(Intent(), dt)
            view.draw(frame_rate=None)
            yield view.screen.png()


@contextmanager
def _town(document: Document, options: Options, *, offscreen: bool) -> Iterator[tuple[World, View]]:
    network = document.editor.bake()
    if not takes_cars(network):
        raise DemoError("the map has no lane that a car can drive; `drivengine check` says why")
    with closing(open_screen(offscreen=offscreen, quality=options.quality)) as screen:
        world = World(
            network,
            cars=options.cars,
            physical=options.physical,
            people=options.people,
            parked=options.parked,
            buses=options.buses,
            sky=options.sky,
            stream=options.stream,
            seed=options.seed,
            aspect=screen.aspect,
            camera=options.camera,
            recorder=options.recorder,
        )
        with closing(world):
            view = View(screen, world, has_help=not offscreen)
            view.hour = DAY if options.hour is None else options.hour
            if options.ride:
                world.player.set_driving(False)
            if options.explain:
                view.explainer.toggle()
            yield world, view
