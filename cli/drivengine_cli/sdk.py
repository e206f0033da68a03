"""`drivengine sdk`."""

from pathlib import Path
from typing import Annotated

import typer

from drivengine_cli import terminal


def sdk(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")
    ],
    game_only: Annotated[
        bool, typer.Option("--game-only", help="Leave out import, editing and baking.")
    ] = False,
) -> None:
    """Build the header, library and runtime that a C or C++ game ships."""
    from drivengine.abi.sdk.build import build_sdk

    with terminal.stage("Building the SDK"):
        build_sdk(output, game_only, terminal.announce_compiling)
    size = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    print(f"{output}: {size / 1e6:.0f} MB")
