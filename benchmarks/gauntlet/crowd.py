"""Watches people through the public API alone: who is hit, who jumps, and who stays stuck."""

import numpy as np
from scipy.spatial import KDTree

from drivengine import PERSON_STATE, Activity

BODY_RADIUS = 0.25  # m
_MOVING = 0.1  # m/s, of a vehicle
_FASTEST = 6.0  # m/s, of a person
_PROGRESS, _STUCK = 3.0, 180.0  # m, and s without getting so far


class CrowdWatch:
    def __init__(self):
        self.metres = self.person_seconds = self.longest_wait = 0.0
        self.crossings = 0
        self._before, self._anchors = np.zeros(0, PERSON_STATE), np.zeros((0, 3))
        self._reported = set()

    def look(self, people, cars, now, elapsed):
        """Yields the kind of each new fault, with the person and any car."""
        _, old, new = np.intersect1d(self._before["person"], people["person"], return_indices=True)
        before, stayed, self._before = self._before[old], people[new], people
        moved = np.linalg.norm((stayed["position"] - before["position"])[:, :2], axis=1)
        self.metres += moved.sum()
        self.person_seconds += elapsed * len(stayed)
        self.crossings += int((_crosses(stayed) & ~_crosses(before)).sum())
        waits = self._waits(people, old, new, now)
        is_afoot = before["activity"] != Activity.TAKEN_OVER.value
        is_afoot &= stayed["activity"] != Activity.TAKEN_OVER.value
        faults = [
            *(("run_over", it) for it in touches(people, cars)),
            *(("jumps", (it,)) for it in stayed["person"][is_afoot & (moved > _FASTEST * elapsed)]),
            *(("stuck_people", (it,)) for it in people["person"][waits > _STUCK]),
        ]
        yield from (it for it in faults if it not in self._reported)
        self._reported.update(faults)

    def figures(self):
        return {
            "people_speed": round(self.metres / max(self.person_seconds, 1e-9), 2),
            "crossings": self.crossings,
            "people_wait": round(self.longest_wait),
        }

    def _waits(self, people, old, new, now):
        """Only ambient people have to get anywhere, unless they wait for a bus."""
        anchors = np.column_stack([people["position"][:, :2], np.full(len(people), now)])
        is_near = np.linalg.norm(anchors[new, :2] - self._anchors[old, :2], axis=1) < _PROGRESS
        anchors[new[is_near]] = self._anchors[old[is_near]]
        anchors[people["activity"] == Activity.AT_BUS_STOP.value, 2] = now
        self._anchors, waits = anchors, (now - anchors[:, 2]) * people["is_ambient"]
        self.longest_wait = max(self.longest_wait, waits.max(initial=0.0))
        return waits


def _crosses(people):
    return people["activity"] == Activity.CROSSING.value


def touches(people, cars):
    """The ids of each person and moving vehicle that touch."""
    cars = cars[np.abs(cars["speed"]) >= _MOVING]
    if not len(cars) or not len(people):
        return []
    trees = (KDTree(it["position"][:, :2], balanced_tree=False) for it in (people, cars))
    reach = cars["length"].max() / 2 + 1.0
    pairs = next(trees).sparse_distance_matrix(next(trees), reach, output_type="ndarray")
    person, car = people[pairs["i"]], cars[pairs["j"]]
    east, north, up = (person["position"] - car["position"]).T
    local = (east + 1j * north) * np.exp(-1j * car["yaw"])
    ahead = (np.abs(local.real) - car["length"] / 2).clip(min=0)
    aside = (np.abs(local.imag) - car["width"] / 2).clip(min=0)
    is_hit = (np.hypot(ahead, aside) < BODY_RADIUS) & (np.abs(up) < 2.0)
    return list(zip(person["person"][is_hit].tolist(), car["car"][is_hit].tolist(), strict=True))
