"""Imports, bakes and drives every map of a folder, and prints the table of docs/measurements.md.

Beside each map lies NAME.ref.json, with its side of the road, its length and its reference points.
Exits with 1 if a map misses a mark.
"""

import argparse
import io
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import audit
from benchmarks.soak import judged_run
from drivengine import start_up
from drivengine_cli.exports import write_lanes
from drivengine_cli.headless import RunSettings
from drivengine_cli.maps import bake, open_map

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "maps"
_CARS_PER_KM, _MOST_CARS, _MOST_PHYSICAL = 5, 2000, 200
_ALSO_PHYSICAL = ("carla_town04", "bologna_joined", "helsinki")
LEAST_ON_LANES, _LEAST_OPEN = 0.99, 0.97
_COLUMNS = [
    *("Map", "Lane-km", "Import, s", "Bake, s", "Peak MB", "On lanes", "Open", "Repairs"),
    *("Problems", "Cars", "Mean m/s", "Longest wait, s", "Faults"),
]


def name_of(path):
    return path.name.split(".")[0]


def reference_of(path):
    return json.loads(path.with_name(f"{name_of(path)}.ref.json").read_text("utf-8"))


def paths_in(folder):
    references = sorted(folder.rglob("*.ref.json"))
    if not references:
        sys.exit(f"there is no NAME.ref.json under {folder}")
    return [it.with_name(Path(reference_of(it)["file"]).name) for it in references]


def _lane_km(reference):
    """With the lanes inside junctions, as other readers measure them."""
    if guessed := reference.get("netconvert"):
        return guessed["lane_km"] + guessed["internal_lane_km"]
    parts = "driving_lane_length_m", "lane_length_m", "internal_lane_length_m"
    return sum(reference.get(part, 0.0) for part in parts) / 1000


def cars_for(reference):
    return min(round(_CARS_PER_KM * _lane_km(reference)), _MOST_CARS)


def share_on_lanes(network, reference):
    poses = np.array(reference["points"])[:, :4]
    poses[:, 2] += reference.get("superelevation_dz_m", 0.0)
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        write_lanes(network, file)
        file.flush()
        return audit.share_on_lanes(audit.read_lanes(file.name), poses)


def _measure(path, *, seconds, seed):
    """The map's rows of the table. The peak is of the process, so each map needs a new one."""
    sys.stderr = io.StringIO()  # progress
    start_up()
    reference, started = reference_of(path), time.perf_counter()
    editor = open_map(path)
    read = time.perf_counter()
    network = bake(editor)
    baked, peak = time.perf_counter(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    share = share_on_lanes(network, reference) if "points" in reference else None
    cars, rows = cars_for(reference), []
    loads = [(cars, 0)] + [(min(cars, _MOST_PHYSICAL),) * 2] * (name_of(path) in _ALSO_PHYSICAL)
    for count, physical in loads:
        report = judged_run(network, RunSettings(count, physical, seconds, seed))
        faults = report["faults"]
        if share is not None and share < LEAST_ON_LANES:
            faults.append("off its reference points")
        if network.left_hand != (reference["driving_side"] == "left"):
            faults.append("on the wrong side")
        if report["open_share"] < _LEAST_OPEN:
            faults.append("too much is closed")
        about_map = [
            *(name_of(path), f"{_lane_km(reference):.1f}", f"{read - started:.1f}"),
            *(f"{baked - read:.1f}", peak, "" if share is None else f"{share:.1%}"),
            *(f"{report['open_share']:.1%}", len(editor.repairs()), len(network.problems())),
        ]
        about_run = [f"{count} physical" if physical else count, f"{report['mean_speed']:.1f}"]
        about_run += [f"{report['longest_wait']:.0f}", "; ".join(faults) or "none"]
        rows.append([*([""] * len(about_map) if physical else about_map), *about_run])
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    parser.add_argument("--minutes", type=float, default=10, help="simulated, for each run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="maps at once")
    options = parser.parse_args()
    paths = paths_in(options.folder)
    start_up()
    is_clean = True
    for row in (_COLUMNS, ["---"] * len(_COLUMNS)):
        print("|", " | ".join(row), "|")
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        job = partial(_measure, seconds=60 * options.minutes, seed=options.seed)
        for row in (row for rows in pool.map(job, paths) for row in rows):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            is_clean &= row[-1] == "none"
    sys.exit(0 if is_clean else 1)


if __name__ == "__main__":
    main()
