"""Drives every variant, and random mixtures of them, through a town and along a motorway.

Prints each run that has a fault, and a table. Exits with 1 if any run has one.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from benchmarks.vehicles.runs import CARS, judged_run
from benchmarks.vehicles.traits import VARIANTS, mixture
from drivengine import start_up

_DECLARED = "ice_0.2", "snow_0.3", "brakes_2", "air_brakes", "ice_0.2,brakes_2"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="*", default=list(VARIANTS), help="or mu=0.4,latency=2")
    parser.add_argument("--mixtures", type=int, default=40, help="each with a seed of its own")
    parser.add_argument("--declared", nargs="*", default=_DECLARED, help="to run with known limits")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    options = parser.parse_args()
    groups = {
        "One trait": (list(product(options.variants, options.seeds)), False),
        "Three traits": ([(mixture(it), it) for it in range(1, options.mixtures + 1)], False),
        "Declared limits": (list(product(options.declared, options.seeds)), True),
    }
    start_up()
    lines, is_clean = [], True
    with ProcessPoolExecutor(options.jobs) as pool:
        for (group, (runs, declares)), map_name in product(groups.items(), CARS):
            if not runs:
                continue
            run = partial(judged_run, map_name, declares=declares)
            reports = list(pool.map(run, *zip(*runs, strict=True)))
            for (variant, seed), report in zip(runs, reports, strict=True):
                if report["faults"]:
                    print(map_name, variant, seed, report, flush=True)
            clean = sum(not it["faults"] for it in reports)
            slowest = min(it["mean_speed"] for it in reports)
            lines.append(f"| {group} | {map_name} | {len(runs)} | {clean} | {slowest} |")
            is_clean &= clean == len(runs)
    print("| Bodies | Map | Runs | Clean | Least mean m/s |", "| --- " * 5 + "|", *lines, sep="\n")
    sys.exit(not is_clean)


if __name__ == "__main__":
    main()
