"""Judges from cars' states alone what a viewer saw. It shares no code with the simulation."""

import numpy as np

_CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0.0, 3.5)])
_JUMP = 1.0  # m in one frame beyond what a car's velocity explains


def in_view(cars, viewers):
    """For each car, whether a corner of its box lies in the cone of any viewer."""
    local = _CORNERS * np.column_stack([cars["length"], cars["width"], np.ones(len(cars))])[:, None]
    turned = (local[..., 0] + 1j * local[..., 1]) * np.exp(1j * cars["yaw"])[:, None]
    corners = cars["position"][:, None] + np.stack([turned.real, turned.imag, local[..., 2]], -1)
    seen = np.zeros(len(cars), bool)
    for viewer in viewers:
        rays = corners - viewer["position"]
        distance = np.linalg.norm(rays, axis=-1)
        along = rays @ viewer["direction"] / np.linalg.norm(viewer["direction"])
        is_inside = along >= distance * np.cos(viewer["field_of_view"] / 2)
        seen |= (is_inside & (distance <= viewer["view_distance"])).any(axis=1)
    return seen


class Witness:
    """Is shown every frame, and notes the cars that came, went or jumped before a viewer's eyes."""

    def __init__(self):
        self.pops = []  # time, car and what it did
        self.came, self.lives = [], []  # each new car's first state; the seconds that others lived
        self._cars, self._added, self._time = None, {}, 0.0

    def see(self, time, cars, viewers):
        before, self._cars = self._cars, cars.take(np.argsort(cars["car"]))
        cars, dt, self._time = self._cars, time - self._time, time
        if before is None:
            self._added = dict.fromkeys(cars["car"].tolist(), time)
            return
        was, stays = np.isin(cars["car"], before["car"]), np.isin(before["car"], cars["car"])
        expected = before["position"][stays] + dt * before["velocity"][stays]
        has_jumped = np.linalg.norm(cars["position"][was] - expected, axis=1) > _JUMP
        changes = {
            "appeared": cars[~was],
            "vanished": before[~stays],
            "jumped in": cars[np.flatnonzero(was)[has_jumped]],
            "jumped away": before[np.flatnonzero(stays)[has_jumped]],
        }
        for what, rows in changes.items():
            if len(rows):
                self.pops += [(time, car, what) for car in rows["car"][in_view(rows, viewers)]]
        self._added |= dict.fromkeys(changes["appeared"]["car"].tolist(), time)
        self.came += list(changes["appeared"])
        self.lives += [time - self._added.pop(car) for car in changes["vanished"]["car"].tolist()]
