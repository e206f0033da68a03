"""What people and parked cars cost beside traffic, and what street life does to its speed."""

import argparse
import io
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from benchmarks import maps, turns
from benchmarks.gauntlet.referee import judge
from benchmarks.gauntlet.trials import Calm, StreetLife
from drivengine import BayKind, RoadEditor, Simulation, start_up
from drivengine.roads import AllowTrailers
from drivengine_cli.maps import open_map

COUNT, BLOCKS, TURNS = 10_000, 36, 25
MAPS, SEEDS = ("organic", "helsinki", "bologna_joined", "carla_town10hd"), (1, 2, 3)


def _warmed_up(network, people=0, parked=0):
    sim = Simulation(network)
    sim.populate(COUNT)
    sim.populate_people(people)
    if parked:
        sim.populate_bays(parked / np.count_nonzero(network.bays()["kind"] == BayKind.PARKING))
    for _ in range(600):
        sim.step(0.1)
    return sim


def _timed(sim):
    started = time.perf_counter()
    for _ in range(turns.FRAMES_A_TURN):
        sim.step(turns.DT)
    return 1000 * (time.perf_counter() - started) / turns.FRAMES_A_TURN


def costs():
    network = RoadEditor.grid_town(BLOCKS).bake()
    sims = [_warmed_up(network, *it) for it in ((0, 0), (COUNT, 0), (COUNT, COUNT))]
    cars, walking, parked = np.array([[*map(_timed, sims)] for _ in range(TURNS)]).T
    crowd = sims[1]._runtime.pool.world.crowd
    held = crowd.people.nbytes + crowd.strays.nbytes + crowd.buckets.nbytes
    print(f"{sims[0].stats().cars} cars: {np.median(cars):.2f} ms a step")
    print(f"{crowd.tally['count'][0]} people: {np.median(walking / cars) - 1:.2f} of that more")
    print(f"{held / len(crowd.people):.0f} bytes for each")
    count = sims[2].car_details()["is_parked"].sum()
    print(f"{count} parked cars: {np.median(parked / walking) - 1:+.1%} on top of both")


def _town(name):
    sys.stderr = io.StringIO()  # progress
    paths = {maps.name_of(it): it for it in maps.paths_in(maps.FOLDER)}
    editor = open_map(paths[name]) if name in paths else RoadEditor.organic_town(5)
    plain = editor.bake()
    editor.apply(AllowTrailers())
    runs = ((Calm, plain), (StreetLife, editor.bake()))
    return [[judge(trial(network, seed), 1800) for trial, network in runs] for seed in SEEDS]


def towns():
    start_up()
    print("| Map | Clean | Cars' speed | Longest wait, car | Person | People's speed | Crossings |")
    print("| --- " * 7 + "|")
    with ProcessPoolExecutor() as pool:
        for name, pairs in zip(MAPS, pool.map(_town, MAPS), strict=True):
            lively = [it for _, it in pairs]
            kept = min(it["mean_speed"] / bare["mean_speed"] for bare, it in pairs)
            cells = [
                name,
                f"{sum(not it['faults'] for it in lively)} of {len(SEEDS)}",
                f"{kept:.0%}",
            ]
            cells += [
                f"{max(it[key] for it in lively)} s" for key in ("longest_wait", "people_wait")
            ]
            cells += [min(it[key] for it in lively) for key in ("people_speed", "crossings")]
            print("|", " | ".join(map(str, cells)), "|", *(it["first"] or "" for it in lively))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("costs", "towns"))
    {"costs": costs, "towns": towns}[parser.parse_args().what]()
