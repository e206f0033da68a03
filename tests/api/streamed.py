"""A split town, and a host that streams it, for the tests of streaming and of closed areas."""

from dataclasses import replace
from functools import cache

import numpy as np
from api_scenes import cars_of, events_of

from benchmarks import audit
from drivengine import NATIVE, UNITY, UNREAL, VIEWER, EventKind, RoadEditor, Simulation
from drivengine.host import RegionStreamer

STEP = 0.1  # s

# Each frame, with its point for metres east, north and up, and its yaw for degrees from east.
FRAMES = {
    "native": (NATIVE, lambda e, n, u=0.0: (e, n, u), np.radians),
    "unity": (UNITY, lambda e, n, u=0.0: (e, u, n), lambda heading: 90 - heading),
    "unreal": (
        replace(UNREAL, origin=(500.0, -700.0, 30.0)),
        lambda e, n, u=0.0: (100 * (e - 500), -100 * (n + 700), 100 * (u - 30)),
        lambda heading: -heading,
    ),
}


@cache
def town():
    """Junctions every 120 m from 0 to 600."""
    return RoadEditor.grid_town(5).bake()


@cache
def split_town():
    """Nine regions. In the south-west one, junctions run from 0 to 240."""
    return town().split(250)


def viewer(position, velocity=(0, 0, 0)):
    return np.array([(position, velocity, (1, 0, 0), 1.0, 0.0)], VIEWER)


def loaded(manifest, regions, ids, **rest):
    simulation = Simulation(manifest, **rest)
    for region in ids:
        simulation.load_region(regions[region])
    return simulation


class Game:
    """Steps a simulation, and keeps its events and its cars' states."""

    def __init__(self, simulation, fetch=None):
        self.sim, self.events, self.frames = simulation, [], []
        self.streamer = fetch and RegionStreamer(simulation, fetch)

    def run(self, seconds, until=lambda: False):
        for _ in range(round(seconds / STEP)):
            self.sim.step(STEP)
            self.events += (events := events_of(self.sim))
            self.frames.append(cars_of(self.sim))
            if self.streamer:
                self.streamer.update(events)
            if until():
                return True
        return False

    def run_to_an_end(self, car, seconds=400):
        """Which of ARRIVED and NO_ROUTE were reported for the car."""
        start, ends = len(self.events), (EventKind.ARRIVED, EventKind.NO_ROUTE)

        def found():
            return [it.kind for it in self.events[start:] if it.car == car and it.kind in ends]

        self.run(seconds, found)
        return found()

    def regions(self, kind):
        return [int(event.region) for event in self.events if event.kind == kind]

    def count(self, kind):
        return sum(event.kind == kind for event in self.events)

    def assert_clean(self):
        rows = np.frombuffer(b"".join(cars.tobytes() for cars in self.frames), self.frames[0].dtype)
        times = np.repeat(np.arange(len(self.frames)) * STEP, [len(it) for it in self.frames])
        trace = {name: rows[name] for name in ("car", "yaw", "length", "width", "speed")}
        trace |= dict(zip("xyz", rows["position"].T, strict=True), time=times)
        assert audit.collisions(trace)["collisions"] == 0
        stats = self.sim.stats()
        assert (stats.red_light_violations, stats.rematches, stats.recoveries) == (0, 0, 0)
        assert self.count(EventKind.CAR_LOST) == 0
