"""The simulation sees a body before the physics has moved it. A picture must show it after."""

from typing import Any

import numpy as np

from drivengine import TRANSFORM, Body, Indicator
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.player import Player


def refine(cars: Rows, is_towed: Rows, traffic: PhysicalTraffic, player: Player) -> Floats:
    """Bring the physical cars' rows up to date. Returns the travel of every car's wheels."""
    rows = np.flatnonzero(cars["body"] == Body.PHYSICAL)
    bodies: list[Any] = [*map(traffic.mirror.body_of, cars["car"][rows].tolist())]
    for index in np.flatnonzero(is_towed[rows]):
        bodies[index] = traffic.host.trailers[bodies[index]]
    transforms, travel = np.zeros(len(rows), TRANSFORM), np.zeros((len(cars), 4))
    traffic.host.read_transforms(bodies, transforms)
    for name in ("position", "rotation"):
        cars[name][rows] = transforms[name]
    travel[rows] = traffic.host.vehicles["travel"][bodies]
    if player.is_driving:
        own = (cars["car"] == player.car) & ~is_towed
        cars["steering"][own] = traffic.host.vehicles["steering"][player.body]
        cars["brake_lights"][own], cars["indicator"][own] = player.is_braking, Indicator.OFF
    return travel
