"""A scripted player for grid towns, who speeds, rams, blocks, and stops to watch the result.

Places are complex numbers. Each act is a generator that yields once a frame.
"""

import cmath

import numpy as np

from drivengine import VIEWER, Body, Transform

_BLOCK = 120.0  # m between the junctions of a grid town
_LINES = (-1.75, -5.25, 1.75, -9.0)  # m left of a street's middle, by preference; then the pavement
_VIEW = 1.7, 400.0  # radians across the cone, and m


class Hooligan:
    def __init__(self, traffic, blocks, seed):
        self._host, self._simulation = traffic.host, traffic.simulation
        self._blocks, self._rng = blocks, np.random.default_rng(seed)
        self.body = self._host.create_body(self._simulation.standard_spec())
        traffic.players.append(self.body)
        self._corner, self._way = complex(blocks // 2, blocks // 2) * _BLOCK, 1 + 0j
        self._set_down(self._corner + 30 - 9j)
        self._looks_at, self._camera_yaw = None, 0.0
        self._script = self._tour()
        self.cars, self.time, self.metres = None, 0.0, 0.0
        self.is_making_trouble = False
        self.rams = self.blocks = self.watches = self.resets = 0

    @property
    def place(self):
        return complex(*self._vehicle["centre"][:2])

    def viewers(self):
        """A chase camera."""
        rows, ahead = np.zeros(1, VIEWER), cmath.rect(1, self._camera_yaw)
        eye = self.place - 8 * ahead
        direction = ahead.real, ahead.imag, -0.15
        rows[0] = (eye.real, eye.imag, 3.5), self._vehicle["velocity"], direction, *_VIEW
        return rows

    def drive(self, cars, dt):
        self.cars, self.time = cars, self.time + dt
        self.metres += abs(self._speed) * dt
        next(self._script)
        wanted = self._facing if self._looks_at is None else self._looks_at - self.place
        self._camera_yaw += 4 * dt * cmath.phase(wanted / cmath.rect(1, self._camera_yaw))

    @property
    def _vehicle(self):
        return self._host.vehicles[self.body]

    @property
    def _facing(self):
        x, y, z, w = self._vehicle["rotation"].tolist()
        return complex(1 - 2 * (y * y + z * z), 2 * (x * y + z * w))

    @property
    def _speed(self):
        return (complex(*self._vehicle["velocity"][:2]) * self._facing.conjugate()).real

    def _tour(self):
        while True:
            for _ in range(4):
                yield from self._drive_a_block()
            self.is_making_trouble = True
            yield from (self._ram() if self.rams <= 2 * self.blocks else self._block())
            self.is_making_trouble = False
            if (self.rams + self.blocks) % 5 == 0:
                yield from self._watch()

    def _drive_a_block(self):
        goal, line = self._corner + _BLOCK * self._way, _LINES[0]
        for frame in self._for(25):
            here = (self.place - goal) / self._way
            if here.real > -14:
                break
            if frame % 15 == 0:
                line = max(_LINES, key=lambda it: self._free_ahead(goal, here.real, it))
            speed = 22.0 if here.real < -50 else 11.0
            yield from self._head_for(goal + complex(here.real + 14, line) * self._way, speed)
        ways = [self._way * turn for turn in (1, 1, 1, 1j, -1j)]
        limit = self._blocks * _BLOCK
        inside = [it for it in ways if min(*_xy(goal + it * _BLOCK)) >= 0]
        inside = [it for it in inside if max(*_xy(goal + it * _BLOCK)) <= limit]
        self._corner, self._way = goal, inside[self._rng.integers(len(inside))]

    def _free_ahead(self, goal, along, line):
        others = (self._places() - goal) / self._way - complex(along, line)
        return others.real[(others.real > -3) & (np.abs(others.imag) < 2.2)].min(initial=45.0)

    def _ram(self):
        self.rams += 1
        contacts = self._simulation.stats().contacts
        distances = np.abs(self._places() - self.place - 30 * self._facing)
        victim = self.cars["car"][
            np.where(self.cars["body"] == Body.PHYSICAL, distances, 1e9).argmin()
        ]
        for _ in self._for(10):
            if not self._simulation.has_car(victim) or self._simulation.stats().contacts > contacts:
                break
            yield from self._head_for(complex(*self._simulation.state_of(victim).position[:2]), 25)
        for _ in self._for(1.5):
            yield self._set_controls(0.0, 1.0, 0.0)

    def _block(self):
        """In the middle of the next junction, or across both lanes before it."""
        self.blocks += 1
        spot = self._corner + self._way * (_BLOCK if self.blocks % 2 else 70 - 3.5j)
        for waypoint in [spot] if self.blocks % 2 else [spot - self._way * (7 + 9j), spot]:
            for _ in self._for(20):
                if (distance := abs(waypoint - self.place)) < 2.0:
                    break
                yield from self._head_for(waypoint, min(3 + distance / 3, 14))
        for _ in self._for(45):
            yield self._set_controls(0.0, 0.0, 1.0)

    def _watch(self):
        """From the middle of a block, for longer than any jam may last."""
        self.watches += 1
        scene, limit = self.place, (self._blocks - 1) * _BLOCK
        corner = complex(*np.clip(np.floor_divide(_xy(scene), _BLOCK) * _BLOCK, 0, limit))
        spot = corner + (60 + 60j)
        for _ in self._for(25):
            if abs(spot - self.place) < 20:
                break
            yield from self._head_for(spot, 10)
        self._looks_at = scene
        for _ in self._for(130):
            yield self._set_controls(0.0, 0.0, 1.0)
        self._looks_at = None

    def _for(self, seconds):
        until, frame = self.time + seconds, 0
        while self.time < until:
            yield frame
            frame += 1

    def _head_for(self, aim, speed):
        """One frame of it, or those that it takes to get unstuck."""
        bearing = cmath.phase((aim - self.place) / self._facing)
        lock = min(20 / (1 + self._speed**2) / 0.66, 1.0)  # that the tyres can hold
        short = speed / (1 + 2 * abs(bearing)) - self._speed
        steering = -max(min(1.5 * bearing, lock), -lock)
        yield self._set_controls(steering, min(max(short, 0), 1), min(max(-short / 3, 0), 1))
        if self._speed > 0.7:
            self._moved_at = self.time
        elif self.time - self._moved_at > 2.0:
            for _ in self._for(2):
                yield self._set_controls(-steering, -1.0, 0.0)
            if abs(self._speed) < 0.3 and not self._vehicle["grounded"]:
                self.resets += 1
                self._set_down(self._corner + self._way * (30 - 12j))
            self._moved_at = self.time

    def _set_controls(self, steering, throttle, brake):
        if brake == 1.0:
            self._moved_at = self.time
        for name, value in (("steering", steering), ("throttle", throttle), ("brake", brake)):
            self._host.vehicles[name][self.body] = value

    def _set_down(self, place):
        half_turn = cmath.sqrt(self._way)
        rotation = 0.0, 0.0, half_turn.imag, half_turn.real
        self._host.place_body(self.body, Transform((*_xy(place), 0.2), rotation))
        self._moved_at = 0.0

    def _places(self):
        return self.cars["position"][:, 0] + 1j * self.cars["position"][:, 1]


def _xy(place):
    return place.real, place.imag
