"""The options of `drivengine sweep`, and its course."""

import math
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from drivengine_cli import files, maps, terminal
from drivengine_cli.options import LeftHand, Map, finite
from drivengine_cli.pages.sweep import sweep_page
from drivengine_cli.sweep import trials, workers
from drivengine_cli.sweep.journal import Journal
from drivengine_cli.sweep.knee import HEADER, find_knee
from drivengine_cli.sweep.trials import Study, Trial
from drivengine_cli.terminal import UsageError, console

_USUAL_DENSITIES = (2.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0)
_PAGE = Path("sweep.html")
_DENSEST = 150.0  # as for `set_density`
_USUAL = ",".join(f"{it:g}" for it in _USUAL_DENSITIES)


def _not_nan(value: float) -> float:
    """The option's range lets NaN through."""
    if math.isnan(value):
        raise typer.BadParameter("must be a number from 0")
    return value


def sweep(
    map_path: Map,
    output: Annotated[Path, typer.Option("--output", "-o", help="The page with the plot.")] = _PAGE,
    densities: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"Cars on each km of lane. Default: {_USUAL}."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each density.")] = 3,
    seconds: Annotated[
        float, typer.Option(min=1, max=1e6, callback=finite, help="Measured in each run.")
    ] = 300,
    warm_up: Annotated[
        float, typer.Option(min=0, max=1e6, callback=_not_nan, help="Seconds before that.")
    ] = 120,
    hz: Annotated[
        float, typer.Option(min=5, max=1000, callback=finite, help="Frames a second.")
    ] = 20,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Local processes. Default: one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")
    ] = None,
    wait: Annotated[
        float, typer.Option(callback=finite, help="Seconds to wait for a scheduler or a worker.")
    ] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    left_hand: LeftHand = None,
) -> None:
    """Run densities by seeds, plot flow against density, and recommend a density."""
    asked = _USUAL_DENSITIES if densities is None else _parse(densities)
    files.check_suffix(output, ".html", ".htm")
    files.check_distinct(output, map_path)
    journal_path = output.with_suffix(".runs.jsonl")
    files.check_distinct(journal_path, map_path)
    with ExitStack() as stack:
        client = None
        if scheduler is not None:
            if jobs is not None:
                raise UsageError("--jobs is for this machine, so it cannot go with --scheduler")
            if not scheduler.strip():
                raise UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
            terminal.require("distributed")
            client = stack.enter_context(closing(workers.connect(scheduler, wait)))
        study = trials.study_of(maps.open_map(map_path, left_hand), warm_up, seconds, hz)
        held = _held(study, asked, map_path, are_usual=densities is None)
        wanted = [Trial(it, seed) for it in held for seed in range(1, seeds + 1)]
        journal = Journal(journal_path, study)
        # The longest first, so that no core is left with one at the end.
        due = sorted(set(wanted) - journal.outcomes.keys(), reverse=True)
        if len(due) < len(wanted):
            console.print(f"{len(wanted) - len(due)} of {len(wanted)} runs are in {journal_path}")
        coming = (
            workers.on_a_cluster(study, due, client, wait)
            if client
            else workers.on_this_machine(study, due, jobs or workers.usable_cores())
        )
        with closing(coming), terminal.stage(f"Sweeping, {len(due)} runs") as on_progress:
            work, done = sum(it.density for it in due), 0.0
            on_progress(0.0)
            for outcome in coming:
                journal.add(outcome)
                on_progress((done := done + outcome.trial.density) / work)
    outcomes = [journal.outcomes[it] for it in wanted]
    findings = find_knee(outcomes)
    with files.replacing(output) as file:
        file.write(sweep_page(map_path.name, study, outcomes, findings))
    if as_json:
        print(msgspec.json.encode(msgspec.structs.asdict(findings) | {"runs": outcomes}).decode())
        return
    for cells in (HEADER, *(it.cells() for it in findings.levels)):
        print("  ".join(it.rjust(len(name)) for it, name in zip(cells, HEADER, strict=True)))
    print(f"{findings.verdict}\nThe plot is in {output}")


def _parse(text: str) -> tuple[float, ...]:
    densities: list[float] = []
    for word in text.split(","):
        try:
            density = float(word)
        except ValueError:
            raise UsageError(
                f"--densities takes numbers with commas between, such as 5,10,20, not {word!r}"
            ) from None
        if not 0 < density <= _DENSEST:
            raise UsageError(f"a density must be above 0 and at most {_DENSEST:g}, not {word}")
        if density in densities:
            raise UsageError(f"--densities has {density:g} twice")
        densities.append(density)
    return tuple(sorted(densities))


def _held(study: Study, densities: tuple[float, ...], name: Path, are_usual: bool) -> list[float]:
    """Those that the map can hold. Only of the usual ones may some be left out."""
    terminal.load_kernels()
    with terminal.stage("Baking lanes"):
        lanes = trials.network_of(study).lanes()
    km = float(lanes["length"][(lanes["classes"] != 0) & ~lanes["is_connector"]].sum()) / 1000
    if km == 0:
        raise maps.undrivable(name)
    flaws = {it: f"its {km:.2f} lane-km would get no car" for it in densities if it * km <= 0.5}
    with terminal.stage("Seeing that the cars fit"):
        for density in reversed(densities):
            stats = trials.populated(study, Trial(density, 1)).stats()
            if not stats.shortfall:
                break
            flaws[density] = f"only {stats.cars} of {stats.cars + stats.shortfall} cars find room"
    for density, flaw in sorted(flaws.items()):
        complaint = f"{name} is too small for a density of {density:g}: {flaw}"
        if not are_usual or len(flaws) == len(densities):
            raise UsageError(complaint)
        console.print(f"warning: {complaint}, so that is left out")
    return [it for it in densities if it not in flaws]
