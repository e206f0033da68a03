"""Chases and convoys in the demo's town, on PyBullet: `python -m benchmarks.chases`."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import pairwise
from multiprocessing import get_context

import numpy as np

from benchmarks.gauntlet.referee import judge
from benchmarks.gauntlet.trials import Calm
from drivengine import (
    RECKLESS,
    Cause,
    DriverTask,
    EventKind,
    Incident,
    IncidentKind,
    LanePlace,
    RoadEditor,
    Service,
    TaskKind,
)
from drivengine_demo.player.intent import Intent
from drivengine_demo.world.world import World

_DT, _FRAMES_A_LOOK = 1 / 60, 15
_NEAR = 40.0  # m
_CHASE_SECONDS, _CONVOY_SECONDS = 120, 420
_SHOVED_SECONDS = 5.0  # after being hit, in which a civilian is not to blame for a touch
_TOGETHER = 60.0  # m between two cars of a convoy that has arrived


class Town:
    """The demo without a screen, with the AI at the wheel of the player's car."""

    def __init__(self, seed):
        network = RoadEditor.organic_town(5, seed=seed).bake()
        self.world = World(network, cars=None, seed=seed, people=0)
        self.sim, self.car = self.world.simulation, self.world.player.car
        self.world.player.set_driving(False)
        self.ended, self.touches = {}, []
        self._hit_at = {}

    def close(self):
        self.world.close()

    def look(self, rash=()):
        """Runs on for a quarter of a second, and returns the cars."""
        for _ in range(_FRAMES_A_LOOK):
            self.world.step(Intent(), _DT)
            for event in self.world.events:
                if event.kind == EventKind.TASK_ENDED:
                    self.ended[int(event.car)] = Cause(event.cause)
            for touch in self.world.traffic.touches:
                self._judge(touch, rash)
        return self.world.cars()

    def _judge(self, touch, rash):
        """A civilian is to blame if it ran into something that was not coming at it."""
        cars, now = {body: car for car, body in self.world.traffic.mirror.bodies()}, self.world.time
        sides = [(cars[it], it) for it in (touch.body, touch.other) if it in cars]
        own = [
            (car, body)
            for car, body in sides
            if car not in rash and not self.sim.spec_of(car).service
        ]
        is_fault = any(
            touch.approach_of(body) > max(touch.speed / 2, 0.3)
            and now > self._hit_at.get(car, -np.inf) + _SHOVED_SECONDS
            for car, body in own
        )
        self._hit_at |= {car: now for car, _ in sides}
        kind = "by_civilians" if is_fault else "with_civilians" if own else "others"
        self.touches.append((kind, round(now, 1), [car for car, _ in sides], round(touch.speed, 1)))

    def counts(self):
        return {
            it: sum(kind == it for kind, *_ in self.touches)
            for it in ("by_civilians", "with_civilians", "others")
        }


def usual_speed(seed):
    """Of the town's traffic, undisturbed."""
    trial = Calm(RoadEditor.organic_town(5, seed=seed).bake(), seed)
    return judge(trial, 240)["mean_speed"]


def chase(seed, seconds=_CHASE_SECONDS):
    """The suspect flees from the nearest police car. After an arrest it is wanted again."""
    with closing(Town(seed)) as town:
        sim, suspect, speeds, near, arrests = town.sim, town.car, [], [], -1
        sim.set_conduct(suspect, RECKLESS)
        start = tuple(town.world.player.ahead(-20.0).tolist())
        sim.set_task(suspect, DriverTask(kind=TaskKind.FLEE, position=start, distance=1e6))
        while town.world.time < seconds and suspect not in town.ended:
            if not any(it.kind == IncidentKind.WANTED for it in sim.incidents()):
                sim.report_incident(Incident(kind=IncidentKind.WANTED, car=suspect, level=3))
                arrests += 1
            cars, own = town.look(rash=[suspect]), sim.state_of(suspect)
            police = cars[cars["service"] == Service.POLICE]
            away = np.linalg.norm(police["position"] - own["position"], axis=1)
            if len(police):
                nearest = police[away.argmin()]
                sim.move_target(suspect, nearest["position"], nearest["velocity"])
            speeds.append(abs(own["speed"]))
            near.append(away.min(initial=np.inf) < _NEAR)
        return {
            "times_a_civilian": round(float(np.mean(speeds)) / usual_speed(seed), 2),
            "police_near": round(float(np.mean(near)), 2),
            "is_wrecked": suspect in town.ended,
            "arrests": arrests,
            **town.counts(),
        }


def convoy(seed):
    """Four cars in a row, each the escort of the one before, cross the town."""
    with closing(Town(seed)) as town:
        sim = town.sim
        cars = _line_up(sim, seed)
        town.world.player.board(cars[0])
        town.world.player.set_driving(False)
        start = sim.state_of(cars[0])["position"]
        goals = (sim.pose_of(sim.random_place(seed=100 * seed + it)).position for it in range(100))
        goal = next(it for it in goals if np.linalg.norm(it - start) > 400)
        sim.set_task(cars[0], DriverTask(kind=TaskKind.GO_TO, position=goal))
        for ahead, car in pairwise(cars):
            sim.set_task(car, DriverTask(kind=TaskKind.ESCORT, car=ahead))
        longest = 0.0
        while town.world.time < _CONVOY_SECONDS and not town.ended.keys() >= set(cars):
            town.look()
            places = np.array([sim.state_of(it)["position"] for it in cars])
            gaps = np.linalg.norm(np.diff(places, axis=0), axis=1)
            longest = max(longest, gaps.max())
        states = [sim.state_of(it) for it in cars]
        leads = [
            (ahead["position"] - car["position"])[:2] @ (np.cos(car["yaw"]), np.sin(car["yaw"]))
            for ahead, car in pairwise(states)
        ]
        has_arrived = [town.ended.get(it) for it in cars] == [Cause.ARRIVED] * len(cars)
        return {
            "has_arrived": has_arrived,
            "is_together": bool(gaps.max() < _TOGETHER),
            "is_in_order": bool(min(leads) > 0) and [it for it in town.ended if it in cars] == cars,
            "seconds": round(town.world.time),
            "longest_gap": round(float(longest)),
            **town.counts(),
        }


def _line_up(sim, seed):
    lanes = sim.lanes()
    roomy = lanes[~lanes["is_connector"] & (lanes["length"] > 80)]
    for lane in np.random.default_rng(seed).permutation(roomy["lane"]).tolist():
        cars = [sim.spawn(LanePlace(lane, 50.0 - 10 * it), physical=True) for it in range(4)]
        if all(cars):
            return cars
        for car in filter(None, cars):
            sim.remove(car)
    raise RuntimeError("no lane has room for a convoy")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=["chase", "convoy"])
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 20), metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    seeds = range(options.seeds[0], options.seeds[1] + 1)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for name in options.runs:
            reports = []
            for seed, report in zip(
                seeds, pool.map({"chase": chase, "convoy": convoy}[name], seeds), strict=True
            ):
                print(name, seed, json.dumps(report), flush=True)
                reports.append(report)
            means = {
                it: round(float(np.mean([one[it] for one in reports])), 2) for it in reports[0]
            }
            print(name, "means", json.dumps(means), flush=True)


if __name__ == "__main__":
    main()
