"""Surveys organic towns over many seeds, and drives some of them. Exits with 1 if one fails."""

import argparse
import sys
import time

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from benchmarks.soak import COLUMNS, judged_run
from drivengine import RoadEditor, VehicleClass, start_up
from drivengine_cli.headless import RunSettings

HEADROOM = 6.0  # m between two surfaces, of which one lies over the other
_STEEPEST = 0.10  # rise over run, along a lane
_SHORTEST_LINK = 20.0  # m: a bus and a car


def _lane_ends(network):
    """The first and the last point of each of `lanes()`."""
    lanes, points = network.lanes()["lane"], network.lane_points()
    first, beyond = (np.searchsorted(points["lane"], lanes, side) for side in ("left", "right"))
    return points["position"][first], points["position"][beyond - 1]


def islands(network):
    """Into how many parts the lanes fall, in each of which a car can get from any to any."""
    lanes, (heads, tails) = network.lanes(), _lane_ends(network)
    onward = KDTree(tails).sparse_distance_matrix(KDTree(heads), 0.05, output_type="ndarray")
    beside = KDTree(heads).sparse_distance_matrix(KDTree(heads), 4.0, output_type="ndarray")
    one, other = lanes[beside["i"]], lanes[beside["j"]]
    steps = np.concatenate(
        [onward, beside[(one["source"] == other["source"]) & ~one["is_connector"]]]
    )
    graph = coo_array((np.ones(len(steps)), (steps["i"], steps["j"])), (len(lanes),) * 2)
    return connected_components(graph, connection="strong")[0]


def headrooms(editor):
    """The differences in height, wherever two roads or junctions overlap as seen from above.

    A junction may lap over the ends of its own roads.
    """
    chunks = editor.bake()._baked.chunks
    corners = np.concatenate([it.surface["corners"] for it in chunks.values()])
    owners = np.repeat(list(chunks), [len(it.surface) for it in chunks.values()])
    joined = {
        (it, arm.port.road) for it in editor.junction_ids() for arm in editor.junction(it).arms
    }
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    corners, normals, owners = (it[normals[:, 2] > 1e-3] for it in (corners, normals, owners))
    plans = shapely.polygons(corners[..., :2])
    pairs = shapely.STRtree(plans).query(plans)
    pairs = pairs[:, owners[pairs[0]] < owners[pairs[1]]]
    apart = [joined.isdisjoint([(a, b), (b, a)]) for a, b in owners[pairs].T.tolist()]
    pairs = pairs[:, np.array(apart) & shapely.intersects(*plans[pairs])]
    places = shapely.get_coordinates(shapely.centroid(shapely.intersection(*plans[pairs])))
    rises = ((corners[pairs, 0, :2] - places) * normals[pairs, :2]).sum(-1) / normals[pairs, 2]
    return np.abs(np.subtract(*(corners[pairs, 0, 2] + rises)))


def _steepest_grade(network):
    points = network.lane_points()
    steps = np.diff(points["position"], axis=0)[np.diff(points["lane"]) == 0]
    return float(np.abs(steps[:, 2] / np.hypot(steps[:, 0], steps[:, 1])).max())


def survey(editor):
    """Some figures, and in `faults` every promise that the town breaks."""
    network = editor.bake()
    lanes, gaps = network.lanes(), headrooms(editor)
    report = {
        "shortest_link": round(float(lanes["length"][~lanes["is_connector"]].min()), 1),
        "steepest": round(_steepest_grade(network), 3),
        "headroom": round(float(gaps.min(initial=np.inf)), 2),
    }
    broken = {
        "a lane is closed to cars": not (lanes["classes"] >> VehicleClass.CAR & 1).all(),
        "an end is open": (lanes["is_entry"] | lanes["is_exit"]).any(),
        "a lane cannot be reached": islands(network) > 1,
        "surfaces overlap": report["headroom"] < HEADROOM,
        "too steep": report["steepest"] > _STEEPEST,
        "a link is too short": report["shortest_link"] < _SHORTEST_LINK,
    }
    problems = [it.message for it in network.problems()]
    return report | {"faults": problems + [name for name, is_so in broken.items() if is_so]}


def _print(seed, report, columns):
    figures = (report[name] for name in columns)
    print(seed, *figures, "; ".join(report["faults"]) or "none", sep="\t", flush=True)
    return not report["faults"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=5)
    parser.add_argument("--left-hand", action="store_true")
    parser.add_argument("--bakes", type=int, nargs="*", default=range(1, 51), help="seeds")
    parser.add_argument("--runs", type=int, nargs="*", default=range(1, 6), help="seeds")
    parser.add_argument("--minutes", type=float, default=10, help="simulated, for each run")
    parser.add_argument("--cars", type=int, default=200)
    parser.add_argument("--physical", type=int, default=100)
    options = parser.parse_args()
    start_up()

    def town(seed):
        return RoadEditor.organic_town(options.blocks, seed=seed, left_hand=options.left_hand)

    passed, columns = [], ["seconds_to_generate", "shortest_link", "steepest", "headroom"]
    print("seed", *columns, "faults", sep="\t")
    for seed in options.bakes:
        started = time.process_time()
        editor = town(seed)
        timing = {"seconds_to_generate": round(time.process_time() - started, 2)}
        passed.append(_print(seed, timing | survey(editor), columns))
    print("seed", *COLUMNS, "faults", sep="\t")
    for seed in options.runs:
        settings = RunSettings(options.cars, options.physical, 60 * options.minutes, seed)
        passed.append(_print(seed, judged_run(town(seed).bake(), settings), COLUMNS))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
