"""The commands that open a window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from drivengine import RoadEditor
from drivengine.roads import SetDrivingSide
from drivengine_cli import animation, files, maps, terminal
from drivengine_cli.options import MAP_HELP, Buses, LeftHand, Parked, Seed, finite
from drivengine_cli.recording import Record, check_target, recording_to
from drivengine_cli.terminal import UsageError


# The demo has the same three, but may not be installed, and takes long to import.
class _Camera(StrEnum):
    CHASE = "chase"
    BONNET = "bonnet"
    OVERHEAD = "overhead"


class _Quality(StrEnum):
    LOW = "low"
    HIGH = "high"


class _Sky(StrEnum):
    CLEAR = "clear"
    RAIN = "rain"
    SNOW = "snow"


def _hour(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 24:
        raise typer.BadParameter("must be from 0 to 24")
    return value


Hour = Annotated[
    float | None, typer.Option(callback=_hour, help="The time of day, 0 to 24. Default: 13.75.")
]
QualityName = Annotated[
    _Quality | None, typer.Option(help="Default: low in a window drawn in software, else high.")
]
_Seconds = Annotated[
    float | None,
    typer.Option(max=1e6, callback=finite, help="Stop after this much simulated time."),
]
Screenshot = Annotated[
    Path | None, typer.Option(metavar="PNG", help="Save the last frame. Needs no display.")
]


def demo(
    map_path: Annotated[
        Path | None, typer.Argument(metavar="[MAP]", help=f"{MAP_HELP} Default: a generated town.")
    ] = None,
    cars: Annotated[
        int | None,
        typer.Option(
            min=0, max=2000, help="How many to keep round you. Default: 11 a km of lane, to 1,000."
        ),
    ] = None,
    physical: Annotated[
        int | None,
        typer.Option(min=0, max=2000, help="How many may be PyBullet bodies. Default: 40."),
    ] = None,
    pedestrians: Annotated[
        int | None, typer.Option(min=0, max=5000, help="How many to keep round you. Default: 250.")
    ] = None,
    parked: Parked = 0.5,
    buses: Buses = 6,
    stream: Annotated[
        bool, typer.Option("--stream", help="Load the lanes in regions, as they are needed.")
    ] = False,
    camera: Annotated[_Camera, typer.Option(help="The one to start with.")] = _Camera.CHASE,
    hour: Hour = None,
    weather: Annotated[
        _Sky, typer.Option(help="Rain and snow make the roads slippery.")
    ] = _Sky.CLEAR,
    quality: QualityName = None,
    ride: Annotated[bool, typer.Option("--ride", help="Start with the AI at the wheel.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show how the traffic works.")] = False,
    seed: Seed = 1,
    seconds: _Seconds = None,
    screenshot: Screenshot = None,
    film_path: Annotated[
        Path | None,
        typer.Option(
            "--animation", metavar="FILE", help="Film a ride, as .webp or .gif. Needs no display."
        ),
    ] = None,
    record: Record = None,
    left_hand: LeftHand = None,
) -> None:
    """Drive through a town among physical traffic."""
    if cars is not None and physical is not None and physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    terminal.require("pybullet", "panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
    if screenshot and film_path:
        raise UsageError("give --screenshot or --animation, not both")
    pictures = animation.count_pictures(film_path, seconds) if film_path else 0
    check_target(record, map_path, screenshot or film_path)
    if map_path:
        editor = maps.open_map(map_path, left_hand)
    else:
        from drivengine_demo.level.districts import generated_town

        editor = generated_town(seed, bool(left_hand))
    from drivengine_cli.documents import document_of
    from drivengine_demo.cameras.rig import Viewpoint
    from drivengine_demo.graphics.screen import Quality
    from drivengine_demo.play import app
    from drivengine_demo.town.weather import Sky

    document = document_of(editor, map_path, "town")
    maps.drivable(document.editor, map_path or "the town")
    with window(screenshot or film_path) as output, recording_to(record) as recorder:
        options = app.Options(
            cars=cars,
            physical=physical,
            people=pedestrians,
            parked=parked,
            buses=buses,
            stream=stream,
            seed=seed,
            camera=Viewpoint(camera),
            hour=hour,
            sky=Sky(weather),
            quality=Quality(quality) if quality else None,
            ride=ride or film_path is not None,
            explain=explain,
            recorder=recorder,
        )
        if output is None:
            app.play(document, options, seconds)
        elif film_path:
            pngs = app.film(document, options, pictures, animation.PERIOD)
            animation.write_animation(pngs, pictures, film_path, output)
        else:
            output.write(app.photograph(document, options, seconds))


def studio(
    map_path: Annotated[
        Path | None,
        typer.Argument(metavar="[MAP]", help=f"{MAP_HELP} A new .json name starts an empty one."),
    ] = None,
    seed: Seed = 1,
    seconds: _Seconds = None,
    screenshot: Screenshot = None,
    left_hand: LeftHand = None,
) -> None:
    """Draw and change roads with the mouse, while traffic runs on them."""
    terminal.require("pybullet", "panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
    if map_path and (os.path.lexists(map_path) or not files.is_json_name(map_path)):
        editor = maps.open_map(map_path, left_hand)
    elif map_path and not map_path.parent.is_dir():
        raise UsageError(f"cannot start {map_path}: there is no folder {map_path.parent}")
    else:
        editor = RoadEditor()
        editor.apply(SetDrivingSide("left" if left_hand else "right"))
    terminal.load_kernels()
    from drivengine_cli.documents import document_of
    from drivengine_demo.studio.app import edit

    with window(screenshot) as picture:
        edit(document_of(editor, map_path, "roads"), seed=seed, seconds=seconds, screenshot=picture)


@contextmanager
def window(screenshot: Path | None) -> Iterator[BinaryIO | None]:
    """The file for the picture, if one is wanted in place of a window."""
    from drivengine_demo.graphics.display import DemoError

    try:
        with files.replacing(screenshot) if screenshot else nullcontext() as picture:
            yield picture
    except DemoError as error:
        raise UsageError(str(error)) from None
