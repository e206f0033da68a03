"""Drives each class of vehicle through every connector that is open to it, on a folder of maps.

No vehicle may be matched to its lane afresh, or leave the envelope that the bake has swept along
the connector to find its conflicts. Exits with 1 if one does.
"""

import argparse
import io
import math
import sys
from collections import defaultdict
from contextlib import redirect_stderr
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import maps
from drivengine import LanePlace, Simulation, VehicleClass
from drivengine_cli.maps import open_map
from drivengine_core.bake import sweeps
from drivengine_core.bake.connectors import by_local_id
from drivengine_core.lanes.layouts import LOCAL_BITS
from drivengine_core.vehicles import STANDARD_SPECS, size_tier

_DT, _FRAMES = 1 / 60, 6  # s for a frame, and frames between looks at the cars
_RUN_UP = 60.0  # m
_BRAKING = 1.5  # m/s², with which a vehicle could still stop at the line from its start
_PATIENCE = 400.0  # s: longer than any red
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]) / 2


class Trial(NamedTuple):
    lane: int
    kind: VehicleClass


class Outcome(NamedTuple):
    excess: dict[Trial, float]  # m by which a corner left the envelope; below 0, the room left
    undriven: list[Trial]
    rematches: int

    def faults(self):
        outside = [
            f"{it.kind.name} left connector {it.lane} by {metres:.2f} m"
            for it, metres in self.excess.items()
            if metres > 0
        ]
        missed = [f"{it.kind.name} never drove connector {it.lane}" for it in self.undriven]
        return outside + missed + [f"{self.rematches} rematches"] * (self.rematches > 0)


class _Course:
    """The lines that cars drive, which the public API gives only a point at a time."""

    def __init__(self, editor):
        self._editor, network = editor, editor.bake()
        lanes, points = (network._baked.gathered(it) for it in ("lanes", "points"))
        lines = np.split(points.copy(), lanes["point_count"].cumsum()[:-1])
        self._lines = dict(zip(lanes["id"].tolist(), lines, strict=True))
        self._onward = dict(network._baked.gathered("links").tolist())
        self.records = dict(zip(lanes["id"].tolist(), lanes.view(np.recarray), strict=True))

    def start(self, trial):
        """The place and the speed."""
        approach = self.records[int(self.records[trial.lane]["approach"])]
        length, half = float(approach["length"]), STANDARD_SPECS[trial.kind].length / 2
        usable_from = float(approach["usable_from"])
        s = max(length - _RUN_UP, min(usable_from + half, length - half - 3.0), usable_from)
        line = length + min(float(self.records[trial.lane]["stop_line"]) - 1.5, -6.0)
        room = max(line - s - half, 0.0)
        speed = min(float(approach["speed_limit"]), math.sqrt(2 * _BRAKING * room))
        return LanePlace(int(approach["id"]), s), speed * (approach["tightest_radius"] > 60)

    def _path(self, lane):
        record = self.records[lane]
        listed = by_local_id(self._editor.junction(int(record["source"])).movements or ())
        movement = listed.get(lane % (1 << LOCAL_BITS))
        lines = (self._lines[it] for it in (int(record["approach"]), lane, self._onward[lane]))
        return sweeps.Path(*lines, sweeps.roughness_of(record, bool(movement and movement.curve)))

    def excess(self, trial, track):
        """`track` has the x, y and yaw of a vehicle while its centre is on the connector."""
        spec = STANDARD_SPECS[trial.kind]
        boxes = sweeps.sweep([self._path(trial.lane)]).of(0, size_tier(spec))
        x, y, yaw = np.array(track).T[..., None]
        body = _CORNERS.real * spec.length + 1j * _CORNERS.imag * spec.width
        corners = (x + 1j * y + body * np.exp(1j * yaw)).reshape(-1, 1)
        local = (corners - boxes["x"] - 1j * boxes["y"]) * (boxes["cos"] - 1j * boxes["sin"])
        beyond = np.maximum(abs(local.real) - boxes["long"], abs(local.imag) - boxes["wide"])
        return float(beyond.min(axis=1).max()) - sweeps.MARGIN


class _Drive(NamedTuple):
    junction: int
    trial: Trial
    approach: int
    since: float
    track: list


class _Round:
    """Each junction has one vehicle at a time, and all junctions are tried at once."""

    def __init__(self, course, simulation, trials):
        self._course, self._simulation, self._now = course, simulation, 0.0
        self._waiting, self._drives = defaultdict(list), {}  # by junction, and by car
        for trial in trials:
            self._waiting[int(course.records[trial.lane]["source"])].append(trial)
        self._idle = dict.fromkeys(self._waiting, 0.0)  # since when
        self.excess, self.missed = [], []

    def run(self):
        buffer, events = self._simulation.car_buffer(), self._simulation.event_buffer()
        while self._idle or self._drives:
            for junction in list(self._idle)[: len(buffer) - len(self._drives)]:
                self._launch(junction)
            for _ in range(_FRAMES):
                self._simulation.step(_DT)
            self._simulation.read_events(events)
            self._now += _FRAMES * _DT
            self._watch(buffer[: self._simulation.read_cars(buffer)])

    def _launch(self, junction):
        trial = self._waiting[junction][-1]
        (place, speed), spec = self._course.start(trial), STANDARD_SPECS[trial.kind]
        car = self._simulation.spawn(place, spec, speed=speed, physical=False)
        if car is None and self._now < self._idle[junction] + _PATIENCE:
            return
        del self._idle[junction], self._waiting[junction][-1]
        if car is None:
            self.missed.append(trial)
            self._free(junction)
            return
        end = LanePlace(trial.lane, float(self._course.records[trial.lane]["length"]))
        self._simulation.set_destination(car, end, stop=False)
        self._drives[car] = _Drive(junction, trial, place.lane, self._now, [])

    def _watch(self, cars):
        columns = cars["car"], cars["lane"], *cars["position"].T[:2], cars["yaw"]
        for car, lane, *pose in zip(*(it.tolist() for it in columns), strict=True):
            _, trial, approach, since, track = self._drives[car]
            if lane == trial.lane:
                track.append(pose)
            if lane not in (trial.lane, approach) or self._now > since + _PATIENCE:
                self._simulation.remove(car)
                self._finish(car, lane != trial.lane)
        for car in self._drives.keys() - set(cars["car"].tolist()):  # it has left the map
            self._finish(car, True)

    def _finish(self, car, is_through):
        junction, trial, _, _, track = self._drives.pop(car)
        if track:
            self.excess.append((trial, self._course.excess(trial, track)))
        if not (track and is_through):
            self.missed.append(trial)
        self._free(junction)

    def _free(self, junction):
        if self._waiting[junction]:
            self._idle[junction] = self._now


def drive_every_connector(editor, seed=1):
    """A drive that another vehicle was in the way of is tried again, in an emptier round."""
    course, network = _Course(editor), editor.bake()
    lanes, excess, rematches = network.lanes(), {}, 0
    viable = dict(zip(lanes["lane"].tolist(), lanes["classes"].tolist(), strict=True))
    trials = [
        Trial(int(lane["lane"]), kind)
        for lane in lanes[lanes["is_connector"]]
        for kind in VehicleClass
        if (lane["classes"] & viable[int(lane["approach"])]) >> kind & 1
    ]
    while trials:
        simulation = Simulation(network, seed=seed)
        (own := _Round(course, simulation, trials)).run()
        rematches += simulation.stats().rematches
        for trial, metres in own.excess:
            excess[trial] = max(metres, excess.get(trial, -math.inf))
        if len(own.missed) == len(trials):
            break
        trials = own.missed
    return Outcome(excess, trials, rematches)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=maps.FOLDER)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| Map | Drives | Least room left, m | Outside | Not driven | Rematches |")
    print("| --- " * 6 + "|")
    is_clean = True
    for path in maps.paths_in(options.folder):
        with redirect_stderr(io.StringIO()):  # progress
            editor = open_map(path)
        outcome = drive_every_connector(editor, options.seed)
        excess = np.array([*outcome.excess.values()])
        room = f"{-excess.max():.2f}" if len(excess) else ""
        counts = (excess > 0).sum(), len(outcome.undriven), outcome.rematches
        row = maps.name_of(path), len(excess), room, *counts
        print("|", " | ".join(map(str, row)), "|", flush=True)
        for fault in outcome.faults():
            print(fault, file=sys.stderr)
            is_clean = False
    sys.exit(0 if is_clean else 1)


if __name__ == "__main__":
    main()
