"""A scripted player who keeps to the lanes and the rules, and insists on the right of way.

It shares no code with the drivers. Where it has priority, it minds only the cars that are already
in the junction or on its line.
"""

from collections import defaultdict

import numpy as np
from scipy.spatial import KDTree

from benchmarks import audit
from benchmarks.gauntlet.referee import footprints
from drivengine import Clearance, Colour, Rule, VehicleClass

LENGTH, WIDTH = 4.5, 1.8
_BRAKING, _HARDEST = 3.0, 7.0  # m/s²
_LOOK_AHEAD = 150.0  # m of route that it plans, and more than it needs to stop
_GAP, _LEAST_GAP = 7.0, 2.0  # s that it wants before a car with priority: at first, and at last
_PATIENCE = 20.0  # s of standing, in which the one becomes the other
_SHORT_OF_JUNCTION = 2.5  # m from its nose, where no light shows the line
_DEEP_INSIDE = 40.0  # m into a junction, from where it waits at a crossing and not at the line


class LawfulDriver:
    def __init__(self, sim, random):
        network, self._sim, self._random = sim.network, sim, random
        lanes, points = network.lanes(), network.lane_points()
        ids = lanes["lane"].tolist()
        first, last = (np.searchsorted(points["lane"], ids, side) for side in ("left", "right"))
        self._lanes = dict(zip(ids, lanes, strict=True))
        self._lines = {
            it: points["position"][a:b] for it, a, b in zip(ids, first, last, strict=True)
        }
        onward = KDTree(points["position"][first]).query_ball_point(
            points["position"][last - 1], 0.1
        )
        is_open = lanes["classes"] >> VehicleClass.CAR & 1
        self._onward = {
            it: [ids[k] for k in sorted(rows) if is_open[k]]
            for it, rows in zip(ids, onward, strict=True)
        }
        self._lights = {int(it["lane"]): it["position"] for it in network.lights()}
        self._signals, self._rivals = sim.signal_buffer(), defaultdict(dict)
        self._zones = {}  # where on another connector it meets one
        for zone in network.conflicts():
            lane, other = int(zone["lane"]), int(zone["other"])
            self._rivals[lane][other] = zone["gives_way"]
            enter, leave = self._zones.get((other, lane), (np.inf, 0.0))
            self._zones[other, lane] = min(enter, zone["enter"]), max(leave, zone["leave"])
        self.is_driving = False

    def start_at(self, place):
        """Returns whether there is enough road from there."""
        self._route, self._starts = [place.lane], [0.0]
        self._s, self._speed, self._acceleration, self._halted_for = place.distance, 0.0, 0.0, None
        self._stood = 0.0
        self._plan()
        self.is_driving = self._s + 60.0 < self._along[-1]
        return self.is_driving

    def move(self, dt):
        speed = max(self._speed + self._acceleration * dt, 0.0)
        self._s, self._speed = self._s + (self._speed + speed) / 2 * dt, speed
        self._stood = 0.0 if speed > 3.0 else self._stood + dt
        positions, yaws = self._poses(np.array([self._s]))
        return positions[0], yaws[0], speed

    def decide(self, cars):
        """Returns False when its road is about to end, and it leaves the game."""
        if self._along[-1] < self._s + _LOOK_AHEAD and self._onward[self._route[-1]]:
            self._plan()
        self.is_driving = self._s + 50.0 < self._along[-1]
        ahead = np.arange(0.0, self._speed**2 / (2 * _BRAKING) + 2 * self._speed + 12.0)
        positions, yaws = self._poses(self._s + ahead)
        bends = np.abs(np.gradient(np.unwrap(yaws))) + 1e-6
        lanes = np.searchsorted(self._starts, self._s + ahead, "right") - 1
        limits = np.minimum(self._limits[lanes], np.sqrt(2.5 / bends))
        speed = np.sqrt(limits**2 + 2 * 2.0 * ahead).min()
        near = cars[np.abs(cars["position"] - positions[0]).max(axis=1) < 250.0]
        minded = np.concatenate([near, self._coming_alongside(near, positions[0], yaws[0])])
        for room in (self._room_on_line(minded, ahead, positions, yaws), self._room_to_line(near)):
            speed = min(
                speed, np.sqrt(_BRAKING**2 / 4 + 2 * _BRAKING * max(room, 0)) - _BRAKING / 2
            )
        self._acceleration = float(np.clip((speed - self._speed) / 0.3, -_HARDEST, 2.0))
        return self.is_driving

    def _plan(self):
        while len(self._route) > 2 and self._starts[2] < self._s:
            del self._route[0], self._starts[0]
        end = self._starts[-1] + self._lanes[self._route[-1]]["length"]
        while end < self._s + 2 * _LOOK_AHEAD and (onward := self._onward[self._route[-1]]):
            self._route.append(onward[self._random.integers(len(onward))])
            self._starts.append(end)
            end += self._lanes[self._route[-1]]["length"]
        lines = [self._lines[it] for it in self._route]
        self._points, along = np.concatenate(lines), []
        for lane, start, line in zip(self._route, self._starts, lines, strict=True):
            sums = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
            along.append(start + sums * self._lanes[lane]["length"] / sums[-1])
        self._along = np.concatenate(along)
        self._limits = np.array([self._lanes[it]["speed_limit"] for it in self._route])

    def _poses(self, distances):
        places = distances + np.array([[-1.4], [0.0], [1.4]])
        x, y, z = (np.interp(places, self._along, axis) for axis in self._points.T)
        return np.column_stack([x[1], y[1], z[1]]), np.arctan2(y[2] - y[0], x[2] - x[0])

    def _coming_alongside(self, cars, position, yaw):
        """Where the cars in the lanes beside it will soon be, in a junction.

        It follows every jog of a map's centre line, which drivers cut. So it can stray into a lane
        that its own never meets, and then has no right of way.
        """
        lane = self._route[np.searchsorted(self._starts, self._s, "right") - 1]
        if not self._lanes[lane]["is_connector"]:
            return cars[:0]
        away = (cars["position"] - position)[:, :2] @ [1, 1j] * np.exp(-1j * yaw)
        is_beside = (np.abs(away.imag) > 1.5) & (np.abs(away) < 25.0)
        is_beside &= ~np.isin(cars["lane"], [*self._route, *self._rivals[lane]])
        soon = cars[is_beside & (np.cos(cars["yaw"] - yaw) > 0.7)]
        soon["position"] += 1.2 * soon["velocity"]
        soon["speed"] = 0.0
        return soon

    def _room_on_line(self, cars, ahead, positions, yaws):
        """The metres in which it has to be able to stop, for the cars that are on its line."""
        apart = np.abs(cars["position"][None, :, :2] - positions[:, None, :2]).max(axis=2)
        steps, rows = np.nonzero(apart < (cars["length"] + LENGTH) / 2 + 1.0)
        own = dict(zip("xyz", positions.T, strict=True), yaw=yaws)
        own |= {"length": np.full(len(yaws), LENGTH), "width": np.full(len(yaws), WIDTH + 0.3)}
        table = {name: np.append(own[name], it) for name, it in footprints(cars).items()}
        hits = audit.boxes_touch(table, steps, rows + len(yaws))
        steps, met = steps[hits], cars[rows[hits]]
        leaving = np.maximum(met["speed"] * np.cos(met["yaw"] - yaws[steps]), 0.0)
        rooms = ahead[steps] - 3.0 - 0.5 * self._speed + leaving**2 / (2 * _HARDEST)
        return rooms.min(initial=np.inf)

    def _room_to_line(self, cars):
        """The same for the first junction that it may not enter."""
        reach = self._speed**2 / _BRAKING + 10.0
        for lane, start in zip(self._route, self._starts, strict=True):
            short = _SHORT_OF_JUNCTION
            if lane in self._lights:
                short = np.linalg.norm(self._lights[lane] - self._lines[lane][0]) + 0.5
            room = start - short - self._s - LENGTH / 2
            if room > reach:
                break
            if not self._lanes[lane]["is_connector"]:
                continue
            if self._can_stop(room) and not self._may_go(lane, room, cars):
                return room
            for enter, other in sorted((self._zones[it, lane][0], it) for it in self._rivals[lane]):
                room = start + enter - 1.0 - self._s - LENGTH / 2
                gives_way = self._rivals[lane][other]
                is_minded = enter > _DEEP_INSIDE or (gives_way and self._s > start)
                is_next = is_minded and self._can_stop(room) and room < reach
                if is_next and not self._is_free(lane, {other: gives_way}, cars):
                    return room
        return np.inf

    def _can_stop(self, room):
        return self._speed**2 < 2 * 5.0 * (room + 0.4)

    def _may_go(self, lane, room, cars):
        rule, rivals = self._lanes[lane]["rule"], self._rivals[lane]
        if self._speed < 0.2 and room < 2.0:
            self._halted_for = lane
        if rule == Rule.STOP and self._halted_for != lane:
            return False
        if rule == Rule.SIGNAL:
            self._sim.read_signals(self._signals)
            greens = self._signals[self._signals["phase_colour"] == Colour.GREEN]
            rank = dict(zip(greens["lane"].tolist(), 1 + greens["is_protected"], strict=True))
            if lane not in rank:
                return False
            rivals = {
                it: (rank.get(it, 0), gives) > (rank[lane], False) for it, gives in rivals.items()
            }
        near = {it: rivals[it] for it in rivals if self._zones[it, lane][0] <= _DEEP_INSIDE}
        return self._is_free(lane, near, cars)

    def _is_free(self, lane, rivals, cars):
        """`rivals` has the connectors to mind, each with whether it goes first."""
        rule = self._lanes[lane]["rule"]
        gap = np.interp(self._stood, (0, _PATIENCE), (_GAP, _LEAST_GAP))
        berth = np.interp(self._stood, (_PATIENCE, 2 * _PATIENCE), (10.0, 0.0))  # m on top of it
        members = self._sim.junction_members()
        members = members[members["junction"] == self._lanes[lane]["source"]]
        for car, connector, clearance in members[["car", "connector", "clearance"]].tolist():
            for it in cars[cars["car"] == car] if connector in rivals else ():
                (enter, leave), is_inside = self._zones[lane, connector], it["lane"] == connector
                s = (
                    it["distance"]
                    if is_inside
                    else -np.linalg.norm(it["position"] - self._lines[connector][0])
                )
                is_cleared = clearance != Clearance.NOT_YET
                is_coming = enter - s < gap * it["speed"] + berth * is_cleared
                is_abreast = np.linalg.norm(self._lines[connector][0] - self._lines[lane][0]) < 5.0
                if is_abreast and rule == Rule.SIGNAL and not is_inside:
                    is_coming &= it["speed"] > 2.0  # a queue in the next lane sets off with it
                is_coming &= s < enter + 12.0 or not self._is_leading(it, lane)
                has_priority = rivals[connector] or (rule == Rule.STOP and is_cleared)
                if (is_inside or has_priority) and is_coming and s - it["length"] / 2 < leave:
                    return False
        return True

    def _is_leading(self, car, lane):
        """Whether a car runs the same way as a connector, so that it is only to be followed."""
        line = self._lines[lane]
        index = np.linalg.norm(line[:-1] - car["position"], axis=1).argmin()
        east, north, _ = line[index + 1] - line[index]
        return np.cos(np.arctan2(north, east) - car["yaw"]) > 0.9
