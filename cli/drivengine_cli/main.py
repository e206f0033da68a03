"""The commands and their options."""

import io
import json
import shlex
import signal
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from drivengine import DrivEngineError, Problem
from drivengine_cli import exports, files, maps, terminal
from drivengine_cli.editing import edit
from drivengine_cli.headless import RunSettings, run_traffic
from drivengine_cli.options import MAP_HELP, LeftHand, Map, Output, Seed, finite
from drivengine_cli.pages.report import reporting
from drivengine_cli.recording import Record, check_target, recording_to
from drivengine_cli.replay import replay
from drivengine_cli.sdk import sdk
from drivengine_cli.sweep.command import sweep
from drivengine_cli.terminal import UsageError, console
from drivengine_cli.towns import town
from drivengine_cli.windows import demo, studio

app = typer.Typer(
    help="Traffic for games that drives the game's own physics cars.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


_REPAIRS_SHOWN = 20

app.command()(demo)
app.command()(studio)
app.command()(replay)


@app.command()
def run(
    map_path: Map,
    cars: Annotated[int, typer.Option(min=0, help="How many cars to keep on the road.")],
    seconds: Annotated[float, typer.Option(max=1e6, callback=finite, help="Simulated time.")],
    physical: Annotated[int, typer.Option(min=0, help="How many are PyBullet bodies.")] = 0,
    seed: Seed = 1,
    hz: Annotated[
        float, typer.Option(min=5, max=1000, callback=finite, help="Frames a second.")
    ] = 60,
    record: Record = None,
    trace: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write every car ten times a second.")
    ] = None,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="HTML", help="Write a page of metrics.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
    left_hand: LeftHand = False,
) -> None:
    """Run traffic with no window, and print what happened."""
    if physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    if physical:
        terminal.require("pybullet")
    check_target(record, map_path, trace, page)
    if trace:
        files.check_distinct(trace, map_path)
    if page:
        files.check_suffix(page, ".html", ".htm")
        files.check_distinct(page, map_path)
        if trace and trace.resolve() == page.resolve():
            raise UsageError(f"--trace and --report both name {page}")
    editor = maps.open_map(map_path, left_hand)
    network = maps.drivable(editor, map_path)
    settings = RunSettings(cars, physical, seconds, seed, hz)
    with (
        reporting(page, map_path.name, editor, seed) if page else nullcontext() as report,
        files.replacing(trace) if trace else nullcontext() as file,
        recording_to(record) as recorder,
    ):
        summary = run_traffic(network, settings, file, report, recorder=recorder)
    if summary["shortfall"]:
        console.print(f"warning: {summary['shortfall']} of the {cars} cars found no room")
    lines = (f"{name.replace('_', ' '):22}{value}" for name, value in summary.items())
    print(json.dumps(summary) if as_json else "\n".join(lines))


app.command()(sweep)
app.command()(town)
app.command()(edit)


@app.command("import")
def import_map(
    source: Annotated[Path, typer.Argument(metavar="FILE", help=MAP_HELP)],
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


app.command()(sdk)


def _describe(problem: Problem) -> str:
    return "{} at ({:.1f}, {:.1f}, {:.1f})".format(problem.message, *problem.point)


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
