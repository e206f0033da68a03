"""The options of `drivengine run`, and its outputs."""

import json
import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from drivengine import BayKind
from drivengine.roads import AllowTrailers
from drivengine_cli import files, maps, terminal
from drivengine_cli.headless import RunSettings, run_traffic
from drivengine_cli.options import Buses, LeftHand, Map, Parked, Seed, finite, share_option
from drivengine_cli.pages.report import reporting
from drivengine_cli.recording import Record, check_target, recording_to
from drivengine_cli.terminal import UsageError, console


def run(
    map_path: Map,
    cars: Annotated[int, typer.Option(min=0, help="How many cars to keep on the road.")],
    seconds: Annotated[float, typer.Option(max=1e6, callback=finite, help="Simulated time.")],
    physical: Annotated[int, typer.Option(min=0, help="How many are PyBullet bodies.")] = 0,
    pedestrians: Annotated[int, typer.Option(min=0, help="How many people to keep walking.")] = 0,
    parked: Parked = 0,
    buses: Buses = 0,
    bikes: Annotated[float, share_option("Of the vehicles, on two wheels.")] = 0,
    lorries: Annotated[float, share_option("Of the vehicles, articulated lorries.")] = 0,
    seed: Seed = 1,
    hz: Annotated[
        float, typer.Option(min=5, max=1000, callback=finite, help="Frames a second.")
    ] = 60,
    threads: Annotated[int, typer.Option(min=1, max=64, help="How many share each step.")] = 1,
    record: Record = None,
    trace: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write every car ten times a second.")
    ] = None,
    pedestrian_trace: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write every person ten times a second.")
    ] = None,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="HTML", help="Write a page of metrics.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
    left_hand: LeftHand = None,
) -> None:
    """Run traffic with no window, and print what happened."""
    if physical > cars:
        raise UsageError(f"--physical {physical} is more than --cars {cars}")
    if physical:
        terminal.require("pybullet")
    check_target(record, map_path, trace, pedestrian_trace, page)
    if page:
        files.check_suffix(page, ".html", ".htm")
    _check_outputs(map_path, {"trace": trace, "pedestrian-trace": pedestrian_trace, "report": page})
    editor = maps.open_map(map_path, left_hand)
    if bikes + lorries > 1:
        raise typer.BadParameter("--bikes and --lorries are shares, and add up to at most 1")
    if lorries:
        editor.apply(AllowTrailers())
    network = maps.drivable(editor, map_path)
    settings = RunSettings(
        cars, physical, seconds, seed, hz, threads, pedestrians, parked, buses, bikes, lorries
    )
    with (
        reporting(page, map_path.name, editor, seed) if page else nullcontext() as report,
        files.replacing(trace) if trace else nullcontext() as file,
        files.replacing(pedestrian_trace) if pedestrian_trace else nullcontext() as walks,
        recording_to(record) as recorder,
    ):
        summary = run_traffic(
            network, settings, file, report, recorder=recorder, pedestrian_trace=walks
        )
    if summary["shortfall"]:
        console.print(f"warning: {summary['shortfall']} of the {cars} cars found no room")
    if missing := pedestrians - summary["pedestrians"]:
        console.print(f"warning: {missing} of the {pedestrians} pedestrians found no pavement")
    if parked and not (network.bays()["kind"] == BayKind.PARKING.value).any():
        console.print("warning: the map has no parking bays")
    if buses and not any(len(it.stops) > 1 for it in network.bus_lines()):
        console.print("warning: the map has no bus lines")
    lines = (f"{name.replace('_', ' '):22}{value}" for name, value in summary.items())
    print(json.dumps(summary) if as_json else "\n".join(lines))


def _check_outputs(map_path: Path, by_option: dict[str, Path | None]) -> None:
    options: dict[Path, str] = {}
    for option, path in by_option.items():
        if path:
            files.check_distinct(path, map_path)
            if (other := options.setdefault(Path(os.path.realpath(path)), option)) != option:
                raise UsageError(f"--{other} and --{option} both name {path}")
