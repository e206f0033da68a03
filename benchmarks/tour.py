"""A scripted player tours a large town, ramming and blocking, and the city has to survive it."""

import argparse
import gc
import json
import resource
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
from msgspec.structs import asdict, replace

from benchmarks.hooligan import Hooligan
from benchmarks.sight import Witness
from drivengine import Cause, EventKind, RoadEditor, Simulation
from drivengine_demo.physics.traffic import PhysicalTraffic

_HZ, _WARM_UP = 60, 30  # s
_DEFAULTS = {"blocks": 30, "cars": 2000, "physical": 200, "seconds": 1800, "seed": 1}
_STUCK_WITHIN = 20.0  # m: a car that gets no farther counts as jammed, however it creeps
_TROUBLE_REACHES = 150.0  # m from the player


class _Jams:
    """How long cars stay stuck: in all, and after the player last made trouble near them."""

    def __init__(self):
        self._cars = {}  # an anchor, since when it has held, and since when without a cause
        self.longest = self.longest_after_cause = 0.0

    def see(self, now, cars, player):
        before, self._cars = self._cars, {}
        for car, (x, y, _) in zip(cars["car"].tolist(), cars["position"].tolist(), strict=True):
            place = complex(x, y)
            anchor, since, uncaused = before.get(car, (place, now, now))
            if abs(place - anchor) > _STUCK_WITHIN:
                anchor, since, uncaused = place, now, now
            if player.is_making_trouble and abs(place - player.place) < _TROUBLE_REACHES:
                uncaused = now
            self._cars[car] = anchor, since, uncaused
        self.longest = max([self.longest, *(now - it[1] for it in self._cars.values())])
        overdue = (now - it[2] for it in self._cars.values())
        self.longest_after_cause = max([self.longest_after_cause, *overdue])


def _resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def tour(network, blocks, cars, physical, seconds, seed=1):
    simulation = Simulation(network, seed=seed)
    simulation.set_ranges(replace(simulation.ranges(), bodies=600.0))  # so that all are spent
    traffic = PhysicalTraffic(simulation)
    player, witness, jams = Hooligan(traffic, blocks, seed), Witness(), _Jams()
    traffic.frame(0.0)
    simulation.write_viewers(player.viewers())
    simulation.populate(cars, physical=physical)
    traffic.mirror.warm_up()
    gc.freeze()  # as a game does after loading, or the collector walks all that was loaded
    buffer, bodies = simulation.car_buffer(), len(traffic.host.handles)
    frame_ms, counts = np.ones(seconds * _HZ), np.ones((seconds, 2))
    causes, megabytes = Counter(), []
    with closing(traffic.host):
        for frame in range(len(frame_ms)):
            viewers, started = player.viewers(), time.perf_counter()
            simulation.write_viewers(viewers)
            events = traffic.frame(1 / _HZ)
            states = buffer[: simulation.read_cars(buffer)]
            frame_ms[frame] = 1000 * (time.perf_counter() - started)
            witness.see(player.time, states, viewers)
            player.drive(states, 1 / _HZ)
            causes.update((it.kind, it.cause) for it in events if it.has_cause)
            if frame % _HZ == 0:
                jams.see(player.time, states, player)
                stats, witness.came, witness.lives = simulation.stats(), [], []
                counts[frame // _HZ] = stats.cars, stats.physical_cars
            if frame % (300 * _HZ) == _WARM_UP * _HZ:
                megabytes.append(round(_resident_mb()))
        megabytes.append(round(_resident_mb()))
    median, slow = np.percentile(frame_ms[_WARM_UP * _HZ :], [50, 99]).round(2).tolist()
    return {
        "player": {name: getattr(player, name) for name in ("rams", "blocks", "watches", "resets")},
        "player_km": round(player.metres / 1000, 1),
        "mean_cars_and_bodies": counts.mean(axis=0).round(1).tolist(),
        "pops": [(round(when, 1), int(car), what) for when, car, what in witness.pops],
        "longest_jam_s": round(jams.longest),
        "longest_jam_after_its_cause_s": round(jams.longest_after_cause),
        "bodies_made_after_warm_up": len(traffic.host.handles) - bodies,
        "resident_mb_every_5_minutes": megabytes,
        "frame_ms": {"median": median, "p99": slow, "ratio": round(slow / median, 2)},
        "events": {
            f"{EventKind(kind).name} {Cause(cause).name}": count
            for (kind, cause), count in sorted(causes.items())
        },
        "stats": asdict(simulation.stats()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in _DEFAULTS.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    network = RoadEditor.grid_town(options.blocks).bake(workers=2)
    for name, value in tour(network, **vars(options)).items():
        print(f"{name}: {json.dumps(value)}")


if __name__ == "__main__":
    main()
