"""A simulation and a PyBullet world, run frame by frame as a game would."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from drivengine import IMPACT, OBSTACLE, TRANSFORM, Simulation, VehicleClass
from drivengine.host import Mirror
from drivengine_demo.physics.chassis import STANDARD_CHASSIS, Chassis
from drivengine_demo.physics.host import BulletHost, Touch
from drivengine_demo.stopwatch import Stopwatch

LONGEST_FRAME = 1.0  # s, as in the simulation


class PhysicalTraffic:
    """The simulation's frame has to be the native one, with any origin."""

    def __init__(
        self, simulation: Simulation, chassis: Mapping[VehicleClass, Chassis] = STANDARD_CHASSIS
    ) -> None:
        self.simulation = simulation
        self.host = BulletHost(simulation.network, chassis)
        self.mirror = Mirror(simulation, self.host)
        self.players: list[int] = []  # bodies that the game drives itself, and traffic avoids
        self.touches: list[Touch] = []  # that began in the last frame
        self.stopwatch = Stopwatch()

    def frame(self, dt: float) -> list[Any]:
        """Advance everything by `dt` seconds, and return the simulation's events."""
        self.stopwatch.lap("game")
        if self.players:
            self._show_players()
        events = self.mirror.tick(dt)
        self.stopwatch.lap("traffic")
        self.touches = self.host.step(min(dt, LONGEST_FRAME))
        self._report(self.touches)
        self.stopwatch.lap("physics")
        return events

    def _show_players(self) -> None:
        transforms = np.zeros(len(self.players), TRANSFORM)
        self.host.read_transforms(self.players, transforms)
        obstacles = np.zeros(len(self.players), OBSTACLE)
        for name in ("position", "rotation", "velocity"):
            obstacles[name] = transforms[name]
        obstacles["length"] = [self.host.specs[body].length for body in self.players]
        obstacles["width"] = [self.host.specs[body].width for body in self.players]
        self.simulation.write_obstacles(obstacles)

    def _report(self, touches: list[Touch]) -> None:
        if not touches:
            return
        cars: dict[int | None, int] = {body: car for car, body in self.mirror.bodies()}
        cars |= {it: cars[tractor] for tractor, it in self.host.trailers.items() if tractor in cars}
        rows = []
        for touch in touches:
            if pair := [cars[body] for body in (touch.body, touch.other) if body in cars]:
                rows.append((pair[0], pair[-1], max(touch.speed, 0.0), len(pair) == 2))
        self.simulation.write_impacts(np.array(rows, IMPACT))
