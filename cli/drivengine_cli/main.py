"""The commands and their options."""

import io
import json
import math
import signal
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from drivengine import DrivEngineError, Network, Problem, RoadEditor
from drivengine_cli import exports, files, terminal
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


_MAP_HELP = "A road document (.json) or an OpenDRIVE file (.xodr), gzipped or not."
Map = Annotated[Path, typer.Argument(metavar="MAP", help=_MAP_HELP)]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]


@app.command()
def demo(
    map_path: Annotated[
        Path | None, typer.Argument(metavar="[MAP]", help=f"{_MAP_HELP} Default: a generated town.")
    ] = None,
    cars: Annotated[
        int | None, typer.Option(min=0, max=2000, help="Default: as many as suit the map.")
    ] = None,
    seed: Seed = 1,
    seconds: Annotated[
        float | None, typer.Option(callback=_finite, help="Stop after this much simulated time.")
    ] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save the last frame. Needs no display.")
    ] = None,
) -> None:
    """Drive through a town among physical traffic."""
    terminal.require("pybullet", "panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
    editor = files.open_map(map_path) if map_path else RoadEditor.grid_town(seed=seed)
    terminal.load_kernels()
    network = _drivable(editor.bake(), map_path or "the town")
    from drivengine_demo.town.app import DemoError, play

    try:
        with files.replacing(screenshot) if screenshot else nullcontext() as picture:
            play(network, cars=cars, seed=seed, seconds=seconds, screenshot=picture)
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
) -> None:
    """Run traffic with no window, and print what happened."""
    if physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    if physical:
        terminal.require("pybullet")
    if trace:
        files.check_distinct(trace, map_path)
    network = _drivable(files.bake_map(map_path), map_path)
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
    generate = {Style.GRID: RoadEditor.grid_town}[style]
    files.save_map(generate(blocks, seed=seed, left_hand=left_hand), output)


@app.command()
def check(map_path: Map) -> None:
    """List what cannot be driven. Exits with 1 if there is anything."""
    network = files.bake_map(map_path)
    lanes, problems = network.lanes(), network.problems()
    for problem in problems:
        print(_describe(problem))
    total, usable = lanes["length"].sum(), lanes["length"][lanes["classes"] != 0].sum()
    print(f"{len(problems)} problems; {usable / 1000:.2f} of {total / 1000:.2f} lane-km are open")
    raise typer.Exit(1 if problems or not usable else 0)


@app.command()
def plot(map_path: Map, output: Output) -> None:
    """Draw the lanes, lights and problems as a PNG."""
    terminal.require("matplotlib")
    files.check_suffix(output, ".png")
    files.check_distinct(output, map_path)
    network = files.bake_map(map_path)
    with files.replacing(output) as file:
        exports.write_plot(network, map_path.name, file)


@app.command()
def export(map_path: Map, output: Output) -> None:
    """Write the centre line of every lane as CSV."""
    files.check_suffix(output, ".csv")
    files.check_distinct(output, map_path)
    network = files.bake_map(map_path)
    with files.replacing(output) as file:
        exports.write_lanes(network, file)


def _describe(problem: Problem) -> str:
    return "{} at ({:.1f}, {:.1f}, {:.1f})".format(problem.message, *problem.point)


def _drivable(network: Network, name: object) -> Network:
    if not network.lanes()["classes"].any():
        raise UsageError(f"{name} has no lane that a car can drive; `drivengine check` says why")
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
