"""`drivengine town`."""

from enum import StrEnum
from typing import Annotated

import typer

from drivengine import RoadEditor
from drivengine_cli import files
from drivengine_cli.options import Output, Seed


class _Style(StrEnum):
    GRID = "grid"
    ORGANIC = "organic"


def town(
    output: Output,
    blocks: Annotated[int, typer.Option(help="Blocks along each side.")] = 5,
    style: Annotated[_Style, typer.Option(help="The street pattern.")] = _Style.GRID,
    seed: Seed = 1,
    left_hand: Annotated[bool, typer.Option("--left-hand", help="Traffic keeps left.")] = False,
) -> None:
    """Generate a town as a road document."""
    files.check_document_name(output)
    generate = {_Style.GRID: RoadEditor.grid_town, _Style.ORGANIC: RoadEditor.organic_town}[style]
    files.save_map(generate(blocks, seed=seed, left_hand=left_hand), output)
