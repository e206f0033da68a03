"""The arguments and options that several commands take."""

import math
from pathlib import Path
from typing import Annotated

import typer


def finite(value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise typer.BadParameter("must be a number above 0")
    return value


MAP_HELP = "A road document, OpenDRIVE, a SUMO net or OpenStreetMap (XML or PBF), gzipped or not."
Map = Annotated[Path, typer.Argument(metavar="MAP", help=MAP_HELP)]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
LeftHand = Annotated[
    bool, typer.Option("--left-hand", help="Traffic keeps left on an OpenStreetMap map.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
