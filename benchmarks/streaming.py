"""A viewer tours a streamed town, and one of ten times the area. Both should cost the same."""

import argparse
import math
import sys
import time
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np

from drivengine import VIEWER, Manifest, RoadEditor, Simulation
from drivengine.host import RegionStreamer

HZ, WARM_UP = 60, 10  # s
BLOCK, SPEED = 120.0, 20.0  # m, m/s
MOST_RATIO = 1.5


def split_town(blocks, cache):
    """The manifest and the regions' bytes, from a folder of earlier bakes if there is one."""
    path = cache / f"town-{blocks}.msgpack" if cache else None
    if path and path.exists():
        manifest, regions = msgspec.msgpack.decode(path.read_bytes())
        return Manifest.from_bytes(manifest), regions
    manifest, regions = RoadEditor.grid_town(blocks).bake(workers=2).split()
    if path:
        path.write_bytes(msgspec.msgpack.encode([manifest.to_bytes(), regions]))
    return manifest, regions


class Tour:
    """Round a square that lies a quarter of the town's width inside its edge."""

    def __init__(self, manifest, regions, blocks, cars):
        self._margin, self._side = blocks // 4 * BLOCK, (blocks - blocks // 4 * 2) * BLOCK
        self.simulation = simulation = Simulation(manifest)
        self._streamer = RegionStreamer(simulation, regions.get)
        self._events, self._frame = simulation.event_buffer(), 0
        self.samples = defaultdict(list)
        simulation.write_viewers(self._viewers())
        while self._answer(0.0) or self._streamer.pending:
            pass
        simulation.populate(cars)
        self._cars, self._signals = simulation.car_buffer(), simulation.signal_buffer()

    def _viewers(self):
        legs, along = divmod(self._frame / HZ * SPEED, self._side)
        heading = 1j ** int(legs)
        corner = [0, 1, 1 + 1j, 1j][int(legs) % 4] * self._side + self._margin * (1 + 1j)
        place, way = corner + along * heading, np.array([heading.real, heading.imag, 0.0])
        return np.array([((place.real, place.imag, 2.0), SPEED * way, way, 1.6, 200.0)], VIEWER)

    def _answer(self, dt):
        """Returns how many events there were."""
        self.simulation.step(dt)
        count = self.simulation.read_events(self._events)
        revision, started = self.simulation.road_revision, time.perf_counter()
        self._streamer.update(self._events[:count])
        if dt and revision != self.simulation.road_revision:
            self.samples["change"].append(1000 * (time.perf_counter() - started))
        return count

    def frame(self):
        simulation, viewers = self.simulation, self._viewers()
        revision = simulation.road_revision
        started = time.perf_counter()
        simulation.write_viewers(viewers)
        self._answer(1 / HZ)
        if revision != simulation.road_revision:
            self._signals = simulation.signal_buffer()
        cars = simulation.read_cars(self._cars)
        simulation.read_signals(self._signals)
        milliseconds = 1000 * (time.perf_counter() - started)
        self._frame += 1
        if self._frame > WARM_UP * HZ:
            self.samples["frame"].append(milliseconds)
            self.samples["cars"].append(cars)
            self.samples["megabytes"].append(simulation.resident_bytes() / 1e6)

    def figures(self):
        frames, megabytes = self.samples["frame"], self.samples["megabytes"]
        return {
            "frame, median (ms)": np.median(frames),
            "frame, mean (ms)": np.mean(frames),
            "frame, 99th percentile (ms)": np.percentile(frames, 99),
            "resident geometry, mean (MB)": np.mean(megabytes),
            "resident geometry, peak (MB)": max(megabytes),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=14, help="a side, of the smaller town")
    parser.add_argument("--cars", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--cache", type=Path, help="a folder to keep the bakes in")
    options = parser.parse_args()
    tours = []
    for blocks in (options.blocks, math.ceil(options.blocks * math.sqrt(10))):
        manifest, regions = split_town(blocks, options.cache)
        print(
            f"{blocks} blocks: a manifest of {len(manifest.to_bytes()) / 1e3:.0f} kB,"
            f" {len(regions)} regions of {sum(map(len, regions.values())) / 1e6:.1f} MB in all"
        )
        tours.append(Tour(manifest, regions, blocks, options.cars))
    for _ in range(WARM_UP + options.seconds):  # in turn, so that both meet the same machine
        for tour in tours:
            for _ in range(HZ):
                tour.frame()
    for tour in tours:
        changes = tour.samples["change"]
        print(
            f"{np.mean(tour.samples['cars']):.0f} cars; {len(changes)} loads and evictions,"
            f" median {np.median(changes):.2f} ms, longest {max(changes):.2f} ms"
        )
    small, large = (tour.figures() for tour in tours)
    ratios = {name: large[name] / small[name] for name in small}
    for name, ratio in ratios.items():
        print(f"{name:30} {small[name]:7.3f} {large[name]:7.3f}  ratio {ratio:.2f}")
    sys.exit(max(ratios.values()) > MOST_RATIO)


if __name__ == "__main__":
    main()
