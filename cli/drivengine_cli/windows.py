"""The commands that open a window."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from drivengine_cli import files, maps, terminal
from drivengine_cli.options import MAP_HELP, LeftHand, Seed, finite
from drivengine_cli.terminal import UsageError


def demo(
    map_path: Annotated[
        Path | None, typer.Argument(metavar="[MAP]", help=f"{MAP_HELP} Default: a generated town.")
    ] = None,
    cars: Annotated[
        int | None,
        typer.Option(
            min=0, max=2000, help="How many to keep round you. Default: 12 a km of lane, to 1,000."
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
    seconds: Annotated[
        float | None, typer.Option(callback=finite, help="Stop after this much simulated time.")
    ] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save the last frame. Needs no display.")
    ] = None,
    left_hand: LeftHand = False,
) -> None:
    """Drive through a town among physical traffic."""
    if cars is not None and physical is not None and physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    terminal.require("pybullet", "panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
    if map_path:
        editor = maps.open_map(map_path, left_hand)
    else:
        from drivengine_demo.town.districts import generated_town

        editor = generated_town(seed, left_hand)
    network = maps.drivable(editor, map_path or "the town")
    from drivengine_demo.town.app import DemoError, play

    try:
        with files.replacing(screenshot) if screenshot else nullcontext() as picture:
            play(
                network,
                cars=cars,
                physical=physical,
                stream=stream,
                seed=seed,
                seconds=seconds,
                screenshot=picture,
            )
    except DemoError as error:
        raise UsageError(str(error)) from None
