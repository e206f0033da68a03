"""Long runs on two towns, each judged from its trace by the audit. Exits with 1 if one fails."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from pathlib import Path

from benchmarks.audit import audit
from benchmarks.towns import mixed_town
from drivengine import RoadEditor, start_up
from drivengine_cli.exports import write_lanes
from drivengine_cli.headless import RunSettings, run_traffic

TOWNS = {"grid": lambda: RoadEditor.grid_town(5).bake(), "mixed": lambda: mixed_town().bake()}
LOADS = [(200, 0), (600, 0), (200, 200)]  # cars, and how many of them are physical
_SLOWEST_ON_GRID = {200: 5.1, 600: 3.4}  # m/s
_MOST_HARD_STOPS = 5  # in 100 km
COLUMNS = ["mean_speed", "hard_stops_per_100_km", "longest_wait", "vehicle_km", "lane_error_p90"]


def judged_run(network, settings):
    """The run's summary and its audit in one, with every reason why it is not clean in `faults`."""
    with tempfile.TemporaryDirectory() as folder:
        trace, lanes = Path(folder, "trace.csv"), Path(folder, "lanes.csv")
        with trace.open("wb") as file:
            report = run_traffic(network, settings, file)
        with lanes.open("wb") as file:
            write_lanes(network, file)
        report |= audit(str(trace), str(lanes))
    counted = ("contacts", "red_light_violations", "recoveries", "rematches")
    report["faults"] += [f"{report[name]} {name}" for name in counted if report[name]]
    asked = {"cars_on_average": settings.cars, "physical_on_average": settings.physical}
    report["faults"] += [
        f"{k} {report[k]}" for k, count in asked.items() if report[k] < 0.9 * count
    ]
    return report


@cache
def _network(town):
    return TOWNS[town]()


def soak(town, load, seed, *, seconds):
    cars, physical = load
    report = judged_run(_network(town), RunSettings(cars, physical, seconds, seed))
    if report["hard_stops_per_100_km"] > _MOST_HARD_STOPS:
        report["faults"].append("too many hard stops")
    if town == "grid" and report["mean_speed"] < _SLOWEST_ON_GRID[cars]:
        report["faults"].append("too slow")
    return report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="simulated, for each run")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--jobs", type=int, help="runs at once; default: one for each core")
    options = parser.parse_args()
    start_up()
    runs = list(product(TOWNS, LOADS, options.seeds))
    print("town", "cars", "physical", "seed", *COLUMNS, "faults", sep="\t")
    is_clean = True
    with ProcessPoolExecutor(options.jobs) as pool:
        reports = pool.map(partial(soak, seconds=60 * options.minutes), *zip(*runs, strict=True))
        for (town, load, seed), report in zip(runs, reports, strict=True):
            figures, faults = (report[name] for name in COLUMNS), "; ".join(report["faults"])
            print(town, *load, seed, *figures, faults or "none", sep="\t", flush=True)
            is_clean &= not faults
    sys.exit(0 if is_clean else 1)


if __name__ == "__main__":
    main()
