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
        room = max(length - s - half - 6.0, 0.0)
        speed = min(float(approach["speed_limit"]), math.sqrt(2 * _BRAKING * room))
        return LanePlace(int(approach["id"]), s), speed * (approach["tightest_radius"] > 60)

    def _path(self, lane):
        record = self.records[lane]
        listed = by_local_id(self._editor.junction(int(record["source"])).movements or ())
        movement = listed.get(lane % (1 << LOCAL_BITS))
        lines = (self._lines[it] for it in (int(record["approach"]), lane, self._onward[lane]))
        return sweeps.Path(*lines, sweeps.roughness_of(record, movement) if movement else 0.0)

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


def drive_every_connector(editor, seed=1):
    """Each junction has one vehicle at a time, and all junctions are tried at once."""
    course, network = _Course(editor), editor.bake()
    lanes = network.lanes()
    waiting = defaultdict(list)  # by junction
    viable = dict(zip(lanes["lane"].tolist(), lanes["classes"].tolist(), strict=True))
    for lane in lanes[lanes["is_connector"]]:
        classes = lane["classes"] & viable[int(lane["approach"])]
        kinds = (kind for kind in VehicleClass if classes >> kind & 1)
        waiting[int(lane["source"])] += [Trial(int(lane["lane"]), kind) for kind in kinds]
    simulation, excess, undriven = Simulation(network, seed=seed), {}, []
    buffer, events = simulation.car_buffer(), simulation.event_buffer()
    idle = {junction: 0.0 for junction, trials in waiting.items() if trials}  # and since when
    running, tries, now = {}, defaultdict(int), 0.0

    def launch(junction):
        trial = waiting[junction][-1]
        place, speed = course.start(trial)
        car = simulation.spawn(place, STANDARD_SPECS[trial.kind], speed=speed, physical=False)
        if car is not None:
            end = LanePlace(trial.lane, float(course.records[trial.lane]["length"]))
            simulation.set_destination(car, end, stop=False)
            running[car] = junction, waiting[junction].pop(), place.lane, now, []
            del idle[junction]
        elif now > idle[junction] + _PATIENCE:
            undriven.append(waiting[junction].pop())
            del idle[junction]
            idle.update({junction: now} if waiting[junction] else {})

    def finish(car, is_through):
        junction, trial, _, _, track = running.pop(car)
        if simulation.has_car(car):
            simulation.remove(car)
        tries[trial] += 1
        if track:
            excess[trial] = max(course.excess(trial, track), excess.get(trial, -math.inf))
        if not (track and is_through):  # a neighbour's vehicle may have been in its way
            (waiting[junction].insert(0, trial) if tries[trial] < 3 else undriven.append(trial))
        if waiting[junction]:
            idle[junction] = now

    while idle or running:
        for junction in list(idle)[: len(buffer) - len(running)]:
            launch(junction)
        for _ in range(_FRAMES):
            simulation.step(_DT)
        simulation.read_events(events)
        now += _FRAMES * _DT
        cars = buffer[: simulation.read_cars(buffer)]
        columns = cars["car"], cars["lane"], *cars["position"].T[:2], cars["yaw"]
        for car, lane, *pose in zip(*(it.tolist() for it in columns), strict=True):
            _, trial, approach, since, track = running[car]
            if lane == trial.lane:
                track.append(pose)
            if lane not in (trial.lane, approach) or now > since + _PATIENCE:
                finish(car, lane != trial.lane)
        for car in running.keys() - set(cars["car"].tolist()):  # it has left the map
            finish(car, True)
    return Outcome(excess, undriven, simulation.stats().rematches)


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
        print("", maps.name_of(path), len(excess), room, *counts, "", sep=" | ", flush=True)
        for fault in outcome.faults():
            print(fault, file=sys.stderr)
            is_clean = False
    sys.exit(0 if is_clean else 1)


if __name__ == "__main__":
    main()
