"""Watches a trial through the public API alone, for touches, cars that stay stuck, and pops."""

import json
from collections import Counter
from typing import NamedTuple

import numpy as np
from numba import njit

from benchmarks import audit
from benchmarks.gauntlet.crowd import CrowdWatch

LOOK_EVERY = 0.2  # s
_PLAINLY_SEEN = 10.0, 120.0  # m from the camera
_APART = 5.0  # s, after which the same two can collide again


class Fault(NamedTuple):
    kind: str
    time: float
    cars: tuple[int, ...]
    person: int | None = None


class Referee:
    def __init__(self, trial):
        self.trial, self.metres, self.car_seconds, self.longest_wait = trial, 0.0, 0.0, 0.0
        self._anchors = np.zeros((0, 4))  # for each car: where it last got to, and when
        self._touched_at, self._stuck, self._before = {}, set(), None
        self.crowd = CrowdWatch()

    def faults(self, seconds):
        """Runs the trial, and yields each fault as it happens."""
        while self.trial.now < seconds:
            yield from self.look()

    def look(self):
        """Runs the trial on to the next look, and returns the faults that it finds."""
        trial, faults = self.trial, []
        trial.advance(LOOK_EVERY)
        cars, now = trial.cars, round(trial.now, 1)
        before, self._before = cars[:0] if self._before is None else self._before, cars
        is_parked = trial.sim.car_details()["is_parked"]
        self._anchors, kept, stayed, metres = _follow(before, cars, is_parked, self._anchors, now)
        self.metres += metres
        self.car_seconds += LOOK_EVERY * np.count_nonzero(~is_parked)
        if trial.viewer is not None and now > 1:
            for rows in (before[~kept], cars[~stayed]):
                faults += [
                    Fault("pops", now, (it,)) for it in _in_plain_view(trial.viewer[0], rows)
                ]
        faults += self._waits(cars, now)
        for pair in _touching(trial.bodies()):
            if now - self._touched_at.get(pair, -np.inf) > _APART:
                faults.append(Fault("collisions", now, pair))
            self._touched_at[pair] = now
        if len(people := trial.sim.people_buffer()):
            people = people[: trial.sim.read_people(people)].view(np.ndarray)
            found = self.crowd.look(people, trial.bodies(), now, LOOK_EVERY)
            faults += [Fault(kind, now, ids[1:], ids[0]) for kind, ids in found]
        return faults

    def _waits(self, cars, now):
        waits = now - self._anchors[:, 3]
        self.longest_wait = max(self.longest_wait, waits.max(initial=0.0))
        if self.longest_wait > self.trial.longest_wait:
            for car in set(cars["car"][waits > self.trial.longest_wait].tolist()) - self._stuck:
                self._stuck.add(car)
                yield Fault("stuck", now, (car,))


def judge(trial, seconds):
    """A report of one run, whose `faults` is empty if it is clean."""
    referee, counts, first, sim = Referee(trial), Counter(), {}, trial.sim
    for fault in referee.faults(trial.duration(seconds)):
        counts[fault.kind] += 1
        if fault.kind not in first:
            minds = [json.loads(sim.explain(it)) for it in fault.cars if sim.has_car(it)]
            doings = [f"{it['car']}: {it['doing']}, {it['reason']}" for it in minds]
            first[fault.kind] = {"time": fault.time, "cars": doings}
    stats = sim.stats()
    counts.update(
        recoveries=stats.recoveries, reds=stats.red_light_violations, contacts=stats.contacts
    )
    return {
        "faults": dict(+counts),
        "first": first,
        "km": round(referee.metres / 1000, 1),
        "mean_speed": round(referee.metres / max(referee.car_seconds, 1e-9), 2),
        "longest_wait": round(referee.longest_wait),
    } | (referee.crowd.figures() if referee.crowd.person_seconds else {})


def _in_plain_view(viewer, cars):
    towards = cars["position"] - viewer["position"]
    away = np.linalg.norm(towards, axis=1)
    is_ahead = towards @ viewer["direction"] > away * np.cos(0.4 * viewer["field_of_view"])
    return cars["car"][is_ahead & (away > _PLAINLY_SEEN[0]) & (away < _PLAINLY_SEEN[1])].tolist()


def footprints(cars):
    """As the audit wants them."""
    table = dict(zip("xyz", cars["position"].T, strict=True))
    return table | {name: cars[name] for name in ("yaw", "length", "width")}


def _touching(cars):
    if not (near := _close_pairs(cars)):
        return []
    pairs = np.array(near)
    pairs = pairs[audit.boxes_touch(footprints(cars), *pairs.T)]
    return [tuple(sorted(pair)) for pair in cars["car"][pairs].tolist()]


@njit(cache=True)
def _close_pairs(cars):
    """Those that the first one's own sides do not show to be apart."""
    xs = np.array([car.position[0] for car in cars])
    order, longest, pairs = np.argsort(xs), 0.0, []
    for car in cars:
        longest = max(longest, car.length + car.width)
    for rank, one in enumerate(order):
        a = cars[one]
        for other in order[rank + 1 :]:
            b = cars[other]
            dx, dy = xs[other] - xs[one], b.position[1] - a.position[1]
            if dx > longest:
                break
            if abs(dy) < longest:
                cos, sin = np.cos(a.yaw), np.sin(a.yaw)
                along, across = abs(np.cos(a.yaw - b.yaw)), abs(np.sin(a.yaw - b.yaw))
                ahead = 2 * abs(dx * cos + dy * sin) - b.length * along - b.width * across
                aside = 2 * abs(dy * cos - dx * sin) - b.length * across - b.width * along
                if ahead < a.length + 0.2 and aside < a.width + 0.2 and a.car != b.car:
                    pairs.append((one, other))
    return pairs


@njit(cache=True)
def _follow(before, cars, is_parked, old_anchors, now):
    """The new anchors; which cars of each look are in the other without a jump; and the metres."""
    rows = {car.car: row for row, car in enumerate(before)}
    kept, stayed = np.zeros(len(before), np.bool_), np.zeros(len(cars), np.bool_)
    anchors, metres = np.empty((len(cars), 4)), 0.0
    for row, car in enumerate(cars):
        anchors[row, :3], anchors[row, 3] = car.position, now
        if car.car in rows:
            old = rows[car.car]
            moved = _distance(car.position, before[old].position)
            if moved <= 1.5 * LOOK_EVERY * abs(car.speed) + 1.5:
                kept[old], stayed[row], metres = True, True, metres + moved
            may_stand = car.service != 0 or car.command_source != 0 or is_parked[row]
            if _distance(car.position, old_anchors[old]) < audit.PROGRESS and not may_stand:
                anchors[row] = old_anchors[old]
    return anchors, kept, stayed, metres


@njit(cache=True)
def _distance(a, b):
    return np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2)
