"""`drivengine import`, `check`, `plot` and `export`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from drivengine import Problem
from drivengine_cli import exports, files, maps, terminal
from drivengine_cli.options import MAP_HELP, LeftHand, Map, Output, side_option
from drivengine_cli.terminal import UsageError, console

_REPAIRS_SHOWN = 20


def import_map(
    source: Annotated[Path, typer.Argument(metavar="FILE", help=MAP_HELP)],
    output: Output,
    left_hand: LeftHand = None,
) -> None:
    """Convert a map to a road document."""
    files.check_document_name(output)
    files.check_distinct(output, source)
    editor = maps.open_map(source, left_hand)
    with terminal.stage("Writing the road document"):
        files.save_map(editor, output)
    repairs = editor.repairs()
    for repair in repairs[:_REPAIRS_SHOWN]:
        console.print(f"warning: {_describe(repair)}")
    if len(repairs) > _REPAIRS_SHOWN:
        side = [] if left_hand is None else [side_option(left_hand)]
        command = ["drivengine", "check", str(source), *side]
        console.print(
            f"warning: and {len(repairs) - _REPAIRS_SHOWN} more; "
            f"`{shlex.join(command)}` lists all {len(repairs)} repairs"
        )


def check(map_path: Map, left_hand: LeftHand = None) -> None:
    """List what was repaired and what cannot be driven. Exits with 1 for the latter."""
    editor = maps.open_map(map_path, left_hand)
    network, repairs = maps.bake(editor), editor.repairs()
    lanes, problems = network.lanes(), network.problems()
    for repair in repairs:
        print(f"warning: {_describe(repair)}")
    for problem in problems:
        print(_describe(problem))
    total, usable = lanes["length"].sum(), lanes["length"][lanes["classes"] != 0].sum()
    counts = f"{len(problems)} problems" + (f", {len(repairs)} repairs" if repairs else "")
    print(f"{counts}; {usable / 1000:.2f} of {total / 1000:.2f} lane-km are open")
    raise typer.Exit(1 if problems or not usable else 0)


def plot(map_path: Map, output: Output, left_hand: LeftHand = None) -> None:
    """Draw the lanes, lights, repairs and problems as a PNG."""
    terminal.require("matplotlib")
    files.check_suffix(output, ".png")
    files.check_distinct(output, map_path)
    editor = maps.open_map(map_path, left_hand)
    network = maps.bake(editor)
    from drivengine_cli.plots import write_plot

    with files.replacing(output) as file, terminal.stage("Drawing"):
        write_plot(network, editor.repairs(), map_path.name, file)


def export(
    map_path: Map,
    output: Output,
    scenery: Annotated[
        bool,
        typer.Option("--scenery", help="Add buildings, water, parks and street names to a model."),
    ] = False,
    left_hand: LeftHand = None,
) -> None:
    """Write the baked network (.baked), its centre lines (.csv) or its surface (.glb, .gltf)."""
    files.check_suffix(output, *exports.SUFFIXES)
    suffix = output.suffix.lower()
    if scenery and suffix not in exports.MODELS:
        raise UsageError(f"--scenery is for .glb and .gltf only, not for {output}")
    files.check_distinct(output, map_path)
    network = maps.bake(maps.open_map(map_path, left_hand))
    with files.replacing(output) as file, terminal.stage("Exporting"):
        exports.write(network, suffix, file, scenery=scenery)


def _describe(problem: Problem) -> str:
    return "{} at ({:.1f}, {:.1f}, {:.1f})".format(problem.message, *problem.point)
