"""`step` and `read_cars` beside libsumo, tuned and with read-back, on one grid, in one process."""

import argparse
import gc
import random
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import libsumo
import numpy as np
import sumo

from benchmarks.turns import DT, FRAMES_A_TURN, WARM_UP, timed_turn, warmed_up, watched_city
from drivengine import RoadEditor

JUNCTIONS_A_SIDE = {200: 6, 2000: 18, 10_000: 30}  # by the number of cars
# SUMO's fastest setting that still moves every car in every frame: drivers decide at 10 Hz.
TUNED = "--default.action-step-length", "0.102", "--step-method.ballistic"
CITY_BLOCKS = 80  # for 100,000 cars
COARSE_DT = 0.918  # s, for the warm-up: a multiple of the action step


def write_grid(path, junctions):
    """Blocks of 120 m, two lanes each way, and signals with random offsets."""
    command = [Path(sumo.SUMO_HOME, "bin", "netgenerate"), "--grid", "--no-turnarounds", "-o", path]
    command += ["--grid.number", str(junctions), "--grid.length", "120"]
    command += ["--default.lanenumber", "2", "--default.junctions.type", "traffic_light"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    rng = random.Random(1)
    text = re.sub('offset="0"', lambda _: f'offset="{rng.randrange(90)}"', path.read_text())
    path.write_text(text)


@contextmanager
def running_sumo(net, dt, *options):
    quiet = "--no-step-log", "--no-warnings", "--xml-validation", "never"
    libsumo.start(["sumo", "-n", str(net), "--step-length", str(dt), *quiet, *options])
    try:
        yield
    finally:
        libsumo.close()


class SumoCars:
    """Each drives a random walk that prefers to go straight on."""

    def __init__(self):
        self._rng, self._added, self._onward = random.Random(1), 0, {}
        for lane in (it for it in libsumo.lane.getIDList() if not it.startswith(":")):
            ways = self._onward.setdefault(libsumo.lane.getEdgeID(lane), {})
            for target, *_, direction, _ in libsumo.lane.getLinks(lane):
                ways[libsumo.lane.getEdgeID(target)] = 3 if direction == "s" else 1

    def add(self, count):
        for _ in range(count):
            edges = [self._rng.choice(list(self._onward))]
            for _ in range(self._rng.randrange(10, 40)):
                edges += self._rng.choices(*zip(*self._onward[edges[-1]].items(), strict=True))
            name, self._added = str(self._added), self._added + 1
            libsumo.route.add(name, edges)
            libsumo.vehicle.add(name, name, departLane="best", departPos="random_free")

    def replace_arrived(self):
        self.add(libsumo.simulation.getArrivedNumber())


def sumo_frame():
    libsumo.simulationStep()
    cars = libsumo.vehicle.getIDList()
    for read in (libsumo.vehicle.getPosition, libsumo.vehicle.getAngle, libsumo.vehicle.getSpeed):
        list(map(read, cars))
    return len(cars)


def compare(cars, turns, city):
    """The rows of the table. `city` cars round a viewer take turns too."""
    with tempfile.TemporaryDirectory() as folder:
        net, state = Path(folder, "grid.net.xml"), str(Path(folder, "state.xml"))
        write_grid(net, JUNCTIONS_A_SIDE[cars])
        network = RoadEditor.from_bytes(net.read_bytes()).bake(workers=2)
        ours = [(threads, warmed_up(network, cars, threads)) for threads in (1, 2)]
        if city:
            town = RoadEditor.grid_town(round(CITY_BLOCKS * (city / 100_000) ** 0.5))
            ours.append((2, watched_city(town.bake(workers=2), city, 2)))
        with running_sumo(net, COARSE_DT):
            (theirs := SumoCars()).add(cars)
            while libsumo.simulation.getTime() < WARM_UP - 1e-3:
                libsumo.simulationStep()
                theirs.replace_arrived()
            libsumo.simulation.saveState(state)
        with running_sumo(net, DT, "--load-state", state, "--begin", str(WARM_UP), *TUNED):
            gc.freeze()
            rounds = [
                [timed_turn(frame) for _, frame in ours]
                + [timed_turn(sumo_frame, theirs.replace_arrived)]
                for _ in range(turns + 1)
            ]
            its_cars = sumo_frame()
    *costs, its_cost = np.mean(rounds[1:], axis=(0, 2))
    return [
        (frame(), its_cars, threads, cost, its_cost, its_cost / cost)
        for (threads, frame), cost in zip(ours, costs, strict=True)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cars", type=int, nargs="+", choices=JUNCTIONS_A_SIDE)
    parser.add_argument("--turns", type=int, default=20, help=f"of {FRAMES_A_TURN} frames each")
    parser.add_argument("--city", type=int, default=0, help="cars round a viewer, such as 100000")
    options = parser.parse_args()
    print(libsumo.getVersion()[1])
    print("our cars", "its cars", "threads", "our µs a car", "its", "times faster", sep="\t")
    for cars in options.cars or JUNCTIONS_A_SIDE:
        for row in compare(cars, options.turns, options.city * (cars == max(JUNCTIONS_A_SIDE))):
            print(*(f"{it:.6g}" for it in row), sep="\t", flush=True)


if __name__ == "__main__":
    main()
