"""What a frame of physical cars costs, and how long start-up takes."""

import gc
import os
import platform
import subprocess
import sys
import time

import numpy as np

from drivengine import RoadEditor, Simulation
from drivengine_demo.physics.traffic import PhysicalTraffic

TOWNS = {200: 5, 1000: 12}  # blocks, by the number of cars
HZ, WARM_UP, MEASURED = 60, 15, 30  # the last two in simulated seconds
START = "import drivengine; drivengine.start_up()"


class Stopwatch:
    """Sums the time spent in the methods that it is put on, frame by frame."""

    def __init__(self):
        self.frames = []

    def time(self, owner, *names):
        for name in names:
            setattr(owner, name, self._timed(getattr(owner, name)))

    def _timed(self, method):
        def timed(*arguments):
            started = time.perf_counter()
            result = method(*arguments)
            self.frames[-1] += 1000 * (time.perf_counter() - started)
            return result

        return timed


def frame_times(count, blocks):
    simulation = Simulation(RoadEditor.grid_town(blocks).bake())
    simulation.populate(count, physical=count)
    traffic, cars = PhysicalTraffic(simulation), simulation.car_buffer()
    watches = {name: Stopwatch() for name in ("whole frame", "runtime", "physics")}
    calls = "write_transforms", "step", "read_events", "read_controls", "read_cars"
    watches["runtime"].time(simulation, *calls)
    watches["physics"].time(traffic.host, "read_transforms", "apply_controls", "step")
    watches["whole frame"].time(traffic, "frame")
    watches["whole frame"].time(simulation, "read_cars")
    gc.freeze()
    for _ in range(HZ * (WARM_UP + MEASURED)):
        for watch in watches.values():
            watch.frames.append(0.0)
        traffic.frame(1 / HZ)
        simulation.read_cars(cars)
    traffic.host.close()
    return {name: np.array(watch.frames[HZ * WARM_UP :]) for name, watch in watches.items()}


def start_times():
    """In new processes."""
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", START], check=True)
        yield time.perf_counter() - started


def main():
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for count, blocks in TOWNS.items():
        print(f"{count} physical cars at {HZ} Hz on the {blocks}-block grid, in ms a frame:")
        for name, ms in frame_times(count, blocks).items():
            figures = np.mean(ms), np.median(ms), np.percentile(ms, 99)
            print(f"  {name:12}", "mean {:.2f}, median {:.2f}, p99 {:.2f}".format(*figures))
    print(f"Start-up: median {np.median([*start_times()]):.2f} s")


if __name__ == "__main__":
    main()
