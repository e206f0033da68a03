"""The commands that open a window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from drivengine import RoadEditor
from drivengine.roads import SetDrivingSide
from drivengine_cli import files, maps, terminal
from drivengine_cli.options import MAP_HELP, LeftHand, Seed, finite
from drivengine_cli.recording import Record, check_target, recording_to
from drivengine_cli.terminal import UsageError

_Seconds = Annotated[
    float | None, typer.Option(callback=finite, help="Stop after this much simulated time.")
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
    stream: Annotated[
        bool, typer.Option("--stream", help="Load the lanes in regions, as they are needed.")
    ] = False,
    seed: Seed = 1,
    seconds: _Seconds = None,
    screenshot: Screenshot = None,
    record: Record = None,
    left_hand: LeftHand = False,
) -> None:
    """Drive through a town among physical traffic."""
    if cars is not None and physical is not None and physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    terminal.require("pybullet", "panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
    check_target(record, map_path, screenshot)
    if map_path:
        editor = maps.open_map(map_path, left_hand)
    else:
        from drivengine_demo.town.districts import generated_town

        editor = generated_town(seed, left_hand)
    from drivengine_cli.documents import document_of
    from drivengine_demo.town.app import play

    document = document_of(editor, map_path, "town")
    maps.drivable(document.editor, map_path or "the town")
    with window(screenshot) as picture, recording_to(record) as recorder:
        play(
            document,
            cars=cars,
            physical=physical,
            stream=stream,
            seed=seed,
            seconds=seconds,
            screenshot=picture,
            recorder=recorder,
        )


def studio(
    map_path: Annotated[
        Path | None,
        typer.Argument(metavar="[MAP]", help=f"{MAP_HELP} A new .json name starts an empty one."),
    ] = None,
    seed: Seed = 1,
    seconds: _Seconds = None,
    screenshot: Screenshot = None,
    left_hand: Annotated[
        bool, typer.Option("--left-hand", help="Traffic keeps left on a new or OpenStreetMap map.")
    ] = False,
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
    """The file for the screenshot, if one is wanted."""
    from drivengine_demo.town.running import DemoError

    try:
        with files.replacing(screenshot) if screenshot else nullcontext() as picture:
            yield picture
    except DemoError as error:
        raise UsageError(str(error)) from None
