"""The arguments and options that several commands take."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer


def finite(value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise typer.BadParameter("must be a number above 0")
    return value


def _share(value: float) -> float:
    if not 0 <= value <= 1:
        raise typer.BadParameter("must be a number from 0 to 1")
    return value


def share_option(words: str) -> Any:
    return typer.Option(callback=_share, metavar="SHARE", help=words)


Parked = Annotated[float, share_option("Of the parking bays, to keep filled.")]
Buses = Annotated[int, typer.Option(min=0, max=10_000, help="How many to run on the bus lines.")]


def side_option(left_hand: bool) -> str:
    return "--left-hand" if left_hand else "--right-hand"


MAP_HELP = "A road document, OpenDRIVE, a SUMO net or OpenStreetMap, which may be .gz or .bz2."
Map = Annotated[Path, typer.Argument(metavar="MAP", help=MAP_HELP)]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
LeftHand = Annotated[
    bool | None,
    typer.Option(
        "--left-hand/--right-hand",
        help="Traffic's side, on OpenStreetMap (default: the country's) or a new map (right).",
        show_default=False,
    ),
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
