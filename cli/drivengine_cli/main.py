"""The commands and their options."""

import io
import json
import math
import shlex
import signal
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from drivengine import DrivEngineError, Network, Problem, RoadEditor
from drivengine_cli import exports, files, maps, terminal
from drivengine_cli.headless import RunSettings, run_traffic
from drivengine_cli.terminal import UsageError, console

app = typer.Typer(
    help="Traffic for games that drives the game's own physics cars.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


class Style(StrEnum):
    GRID = "grid"


def _finite(value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise typer.BadParameter("must be a number above 0")
    return value


_REPAIRS_SHOWN = 20
_MAP_HELP = "A road document, OpenDRIVE, a SUMO net or OpenStreetMap (XML or PBF), gzipped or not."
Map = Annotated[Path, typer.Argument(metavar="MAP", help=_MAP_HELP)]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
LeftHand = Annotated[
    bool, typer.Option("--left-hand", help="Traffic keeps left on an OpenStreetMap map.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]


@app.command()
def demo(
    map_path: Annotated[
        Path | None, typer.Argument(metavar="[MAP]", help=f"{_MAP_HELP} Default: a generated town.")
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
        float | None, typer.Option(callback=_finite, help="Stop after this much simulated time.")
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
    network = _drivable(editor, map_path or "the town")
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


@app.command()
def run(
    map_path: Map,
    cars: Annotated[int, typer.Option(min=0, help="How many cars to keep on the road.")],
    seconds: Annotated[float, typer.Option(max=1e6, callback=_finite, help="Simulated time.")],
    physical: Annotated[int, typer.Option(min=0, help="How many are PyBullet bodies.")] = 0,
    seed: Seed = 1,
    hz: Annotated[
        float, typer.Option(min=5, max=1000, callback=_finite, help="Frames a second.")
    ] = 60,
    trace: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write every car ten times a second.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
    left_hand: LeftHand = False,
) -> None:
    """Run traffic with no window, and print what happened."""
    if physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    if physical:
        terminal.require("pybullet")
    if trace:
        files.check_distinct(trace, map_path)
    network = _drivable(maps.open_map(map_path, left_hand), map_path)
    with files.replacing(trace) if trace else nullcontext() as file:
        summary = run_traffic(network, RunSettings(cars, physical, seconds, seed, hz), file)
    if summary["shortfall"]:
        console.print(f"warning: {summary['shortfall']} of the {cars} cars found no room")
    lines = (f"{name.replace('_', ' '):22}{value}" for name, value in summary.items())
    print(json.dumps(summary) if as_json else "\n".join(lines))


@app.command()
def town(
    output: Output,
    blocks: Annotated[int, typer.Option(help="Blocks along each side.")] = 5,
    style: Annotated[Style, typer.Option(help="The street pattern.")] = Style.GRID,
    seed: Seed = 1,
    left_hand: Annotated[bool, typer.Option("--left-hand", help="Traffic keeps left.")] = False,
) -> None:
    """Generate a town as a road document."""
    files.check_document_name(output)
    generate = {Style.GRID: RoadEditor.grid_town}[style]
    files.save_map(generate(blocks, seed=seed, left_hand=left_hand), output)


@app.command("import")
def import_map(
    source: Annotated[Path, typer.Argument(metavar="FILE", help=_MAP_HELP)],
    output: Output,
    left_hand: LeftHand = False,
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
        command = ["drivengine", "check", str(source), *(["--left-hand"] if left_hand else [])]
        console.print(
            f"warning: and {len(repairs) - _REPAIRS_SHOWN} more; "
            f"`{shlex.join(command)}` lists all {len(repairs)} repairs"
        )


@app.command()
def check(map_path: Map, left_hand: LeftHand = False) -> None:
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


@app.command()
def plot(map_path: Map, output: Output, left_hand: LeftHand = False) -> None:
    """Draw the lanes, lights, repairs and problems as a PNG."""
    terminal.require("matplotlib")
    files.check_suffix(output, ".png")
    files.check_distinct(output, map_path)
    editor = maps.open_map(map_path, left_hand)
    network = maps.bake(editor)
    from drivengine_cli.plots import write_plot

    with files.replacing(output) as file, terminal.stage("Drawing"):
        write_plot(network, editor.repairs(), map_path.name, file)


@app.command()
def export(map_path: Map, output: Output, left_hand: LeftHand = False) -> None:
    """Write the lanes' centre lines (.csv), or the road surface as glTF (.glb, .gltf)."""
    files.check_suffix(output, *exports.WRITERS)
    files.check_distinct(output, map_path)
    network = maps.bake(maps.open_map(map_path, left_hand))
    with files.replacing(output) as file, terminal.stage("Exporting"):
        exports.WRITERS[output.suffix.lower()](network, file)


def _describe(problem: Problem) -> str:
    return "{} at ({:.1f}, {:.1f}, {:.1f})".format(problem.message, *problem.point)


def _drivable(editor: RoadEditor, name: object) -> Network:
    network = maps.bake(editor)
    if not network.lanes()["classes"].any():
        raise UsageError(f"{name} has no lane that a car can drive; `drivengine check` says why")
    if count := len(editor.repairs()):
        console.print(f"warning: {name} needed {count} repairs; `drivengine check` lists them")
    if count := len(network.problems()):
        console.print(f"warning: {name} has {count} problems; `drivengine check` lists them")
    return network


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a map's names may be in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    # Leaving by an exception removes the draft of an unfinished output.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except (UsageError, DrivEngineError, OSError, MemoryError) as error:
        console.print(f"error: {str(error) or 'out of memory'}")
        sys.exit(2)
    finally:
        signal.signal(signal.SIGTERM, previous)
