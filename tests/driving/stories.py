"""Kinematic scenes with tasks, watched for touches, jumps and removals."""

from collections import defaultdict
from functools import cache

import numpy as np

from benchmarks.gauntlet.referee import LOOK_EVERY, Referee
from drivengine import Cause, DriverTask, EventKind, LanePlace, RoadEditor, Simulation

FIVE_SEEDS = range(1, 6)


@cache
def organic(seed, size=4):
    return RoadEditor.organic_town(size, seed=seed).bake()


class Story:
    """A trial for the gauntlet's referee. `direct` is called before every frame."""

    longest_wait, viewer, dt = 180.0, None, 0.05

    def __init__(self, network, seed=1, traffic=0, **options):
        self.sim, self.now = Simulation(network, seed=seed, **options), 0.0
        self._heard = defaultdict(list)
        self.direct, self._seed, self._traffic = lambda: None, 1000 * seed, traffic
        self._referee, self._buffer = Referee(self), self.sim.event_buffer()
        self._read()

    def somewhere(self):
        self._seed += 1
        return self.sim.random_place(seed=self._seed)

    def point(self):
        return self.sim.pose_of(self.somewhere()).position

    def spawn(self, point=None, speed=0.0, spec=None):
        """At a point or a place, or wherever there is room."""
        if point is not None and not isinstance(point, LanePlace):
            point = self.sim.nearest_lane((*point, 0.0)[:3], 1.0)
        places = [point] if point else (self.somewhere() for _ in range(50))
        car = next(filter(None, (self.sim.spawn(it, spec, speed=speed) for it in places)))
        self.sim.set_protected(car, True)
        return car

    def give(self, driver, kind, **task):
        self.sim.set_task(driver, DriverTask(kind=kind, **task))

    def run(self, seconds, until=lambda: False):
        """Returns whether `until` came true. No car may touch another, jump or stay stuck."""
        if self._traffic:
            self.sim.populate(self._traffic)
            self._traffic = 0
        for _ in range(round(seconds / LOOK_EVERY)):
            before = self.cars
            assert self._referee.look() == []
            _assert_no_jump(before, self.cars)
            if until():
                break
        assert self.sim.stats().recoveries == 0
        return bool(until())

    def finish(self, car, seconds):
        """The one cause with which its task ends."""
        assert self.run(seconds, lambda: self.endings(car)), self.sim.explain(car)
        self.run(1)
        (cause,) = self.endings(car)
        assert self.sim.task_of(car) is None
        return cause

    def endings(self, car):
        return [Cause(it.cause) for it in self.heard(EventKind.TASK_ENDED) if it.car == car]

    def heard(self, kind):
        return [*self._heard[kind]]

    def position(self, car):
        return self.sim.state_of(car).position

    def speed(self, car):
        return float(self.sim.state_of(car).speed)

    def distance(self, car, other):
        """To a car or a point, seen from above."""
        there = self.position(other) if isinstance(other, int) else other
        return float(np.linalg.norm(self.position(car)[:2] - there[:2]))

    def advance(self, seconds):
        for _ in range(round(seconds / self.dt)):
            self.direct()
            self.sim.step(self.dt)
        while count := self.sim.read_events(self._buffer):
            for event in self._buffer[:count].copy():
                self._heard[int(event.kind)].append(event)
        self.now += seconds
        self._read()

    def bodies(self):
        return self.cars

    def _read(self):
        buffer = self.sim.car_buffer()
        self.cars = buffer[: self.sim.read_cars(buffer)].view(np.ndarray)


def _assert_no_jump(before, after):
    _, then, now = np.intersect1d(before["car"], after["car"], return_indices=True)
    moved = np.linalg.norm(after["position"][now] - before["position"][then], axis=1)
    fastest = np.maximum(np.abs(after["speed"][now]), np.abs(before["speed"][then]))
    assert (moved < 1.2 * LOOK_EVERY * fastest + 0.5).all()
