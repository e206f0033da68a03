"""Runs every trial on every map of a folder, and on organic towns of both driving sides.

Prints each run that has a fault, and a table of the trials. Exits with 1 if any run has one.
"""

import argparse
import io
import json
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks import maps
from benchmarks.gauntlet.referee import judge
from benchmarks.gauntlet.trials import TRIALS
from drivengine import RoadEditor, start_up
from drivengine.roads import AllowTrailers
from drivengine_cli.maps import open_map

_TOWN_BLOCKS = 5


def _editor(source):
    if isinstance(source, Path):
        return open_map(source)
    seed, left_hand = source
    return RoadEditor.organic_town(_TOWN_BLOCKS, seed=seed, left_hand=left_hand)


def _run_map(source, options):
    sys.stderr = io.StringIO()  # progress
    editor, networks, seconds = _editor(source), {}, 60 * options.minutes
    for has_trailers in {TRIALS[trial].has_trailers for trial in options.trials}:
        editor.apply(AllowTrailers(has_trailers))
        networks[has_trailers] = editor.bake()
    return [
        {"map": str(source), "trial": trial, "seed": seed}
        | judge(TRIALS[trial](networks[TRIALS[trial].has_trailers], seed), seconds)
        for trial, seed in product(options.trials, options.seeds)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=maps.FOLDER)
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--towns", nargs="*", type=int, default=[1, 2], help="their seeds")
    parser.add_argument("--minutes", type=float, default=10, help="simulated, for each run")
    parser.add_argument("--jobs", type=int, help="maps at once; default: one for each core")
    options = parser.parse_args()
    paths = sorted(
        maps.paths_in(options.folder), key=lambda it: -maps.cars_for(maps.reference_of(it))
    )
    start_up()
    totals = defaultdict(Counter)
    with ProcessPoolExecutor(options.jobs) as pool:
        sources = [*paths, *product(options.towns, (False, True))]
        for reports in pool.map(partial(_run_map, options=options), sources):
            for report in reports:
                for name in (report["trial"], "all"):
                    totals[name].update(runs=1, clean=not report["faults"], km=report["km"])
                if report["faults"]:
                    print(json.dumps(report), flush=True)
    print("| Trial | Runs | Clean | km |\n| --- | --- | --- | --- |")
    for name in (*options.trials, "all"):
        total = totals[name]
        print(f"| {name} | {total['runs']} | {total['clean']} | {total['km']:,.0f} |")
    sys.exit(totals["all"]["clean"] < totals["all"]["runs"])


if __name__ == "__main__":
    main()
