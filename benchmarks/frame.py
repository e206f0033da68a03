"""What a frame of 200 physical cars costs, and how long start-up takes."""

import os
import platform
import subprocess
import sys
import tempfile
import time

import numpy as np

from drivengine import RoadEditor, Simulation
from drivengine_demo.physics.traffic import PhysicalTraffic

CARS, HZ, WARM_UP, MEASURED = 200, 60, 20, 60  # the last two in simulated seconds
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


def frame_times():
    simulation = Simulation(RoadEditor.grid_town(5).bake())
    simulation.populate(CARS, physical=CARS)
    traffic, cars = PhysicalTraffic(simulation), simulation.car_buffer()
    watches = {name: Stopwatch() for name in ("whole frame", "runtime", "physics")}
    calls = "write_transforms", "step", "read_events", "read_controls", "read_cars"
    watches["runtime"].time(simulation, *calls)
    watches["physics"].time(traffic.host, "read_transforms", "apply_controls", "step")
    watches["whole frame"].time(traffic, "frame")
    watches["whole frame"].time(simulation, "read_cars")
    for _ in range(HZ * (WARM_UP + MEASURED)):
        for watch in watches.values():
            watch.frames.append(0.0)
        traffic.frame(1 / HZ)
        simulation.read_cars(cars)
    traffic.host.close()
    return {name: np.array(watch.frames[HZ * WARM_UP :]) for name, watch in watches.items()}


def start_times():
    """In new processes, with a cache of their own that is empty the first time."""
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(2):
            started = time.perf_counter()
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", START], env=environment, check=True)
            yield time.perf_counter() - started


def main():
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"{CARS} physical cars at {HZ} Hz on the 5-block grid, in ms a frame:")
    times = frame_times()
    for name, ms in times.items():
        print(
            f"  {name:12} median {np.median(ms):.2f}, 99th percentile {np.percentile(ms, 99):.2f}"
        )
    ratio = np.median(times["runtime"]) / np.median(times["physics"])
    print(f"  the runtime takes {ratio:.2f} times as long as the physics")
    cold, warm = start_times()
    print(f"Start-up: {cold:.1f} s the first time, {warm:.1f} s after that")


if __name__ == "__main__":
    main()
