"""Keeps a camera out of the buildings and the land, and seldom has to search either."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drivengine_demo.level.level import Level
from drivengine_demo.level.plots import footprints
from drivengine_demo.level.roadside import OVERHANG
from drivengine_demo.level.tile import keys_within

_MARGIN = 0.9  # m, which keeps the corners of the near plane out of walls and banks
_STRIDE = 8.0  # m that are moved between searches for buildings
_STEEPER_THAN_LAND = 1.0  # rise over run


class CameraCollider:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._near: list[BaseGeometry] = []  # buildings, with the margin and with half of it
        self._searched = math.inf, math.inf, 0.0  # where, and how far
        self._clearance = 0.0  # m from there to a building
        self._sounded = math.inf, math.inf, 0.0  # a point on the land

    def room(self, x: float, y: float, yaw: float, length: float) -> float:
        """How much of a level line of this `length` is clear of buildings."""
        if math.dist((x, y), self._searched[:2]) + length > self._searched[2]:
            self._searched = x, y, length + _STRIDE
            self._near = self._buildings_within(*self._searched)
            wide = self._near[0]
            self._clearance = math.inf if wide.is_empty else wide.distance(shapely.Point(x, y))
        if math.dist((x, y), self._searched[:2]) + length < self._clearance:
            return length
        line = shapely.linestrings(
            [(x, y), (x + length * math.cos(yaw), y + length * math.sin(yaw))]
        )
        start, (wide, tight) = shapely.Point(x, y), self._near
        walls = tight if shapely.intersects(wide, start) else wide  # as when a car scrapes a wall
        if not shapely.intersects(walls, line):
            return length
        return float(shapely.distance(start, shapely.intersection(walls, line)))

    def lifted(self, x: float, y: float, z: float) -> float:
        """The height `z`, or more if the land is in the way."""
        away = math.dist((x, y), self._sounded[:2])
        if z - _MARGIN < self._sounded[2] + _STEEPER_THAN_LAND * away:
            self._sounded = x, y, float(self._level.terrain.heights_at(np.array((x, y))))
        return max(z, self._sounded[2] + _MARGIN)

    def _buildings_within(self, x: float, y: float, reach: float) -> list[BaseGeometry]:
        tiles = [*map(self._level.tile, keys_within(x, y, reach + OVERHANG))]
        made_up = footprints(np.concatenate([it.buildings for it in tiles]))
        plans = np.concatenate([made_up, *(it.outlines_around["plan"] for it in tiles)])
        plans = plans[shapely.dwithin(plans, shapely.Point(x, y), reach + 2 * _MARGIN)]
        near = [
            shapely.union_all(shapely.buffer(plans, it, join_style="mitre"))
            for it in (_MARGIN, _MARGIN / 2)
        ]
        shapely.prepare(near)
        return near
