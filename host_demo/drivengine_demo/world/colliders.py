"""Makes the scenery solid where a car may hit it, since every body slows PyBullet's step."""

import math

from drivengine_demo.arrays import Floats
from drivengine_demo.level.level import Level
from drivengine_demo.level.roadside import OVERHANG
from drivengine_demo.level.solids import solids_of
from drivengine_demo.level.tile import Key, keys_within
from drivengine_demo.physics.ground import add_solids

_STRIDE = 10.0  # m that the player moves between searches
_REACH = 15.0  # m to a wall: half a bus, and its way in a long frame


class Colliders:
    """A tile turns solid as a whole, and stays so."""

    def __init__(self, client: int, level: Level) -> None:
        self._client, self._level = client, level
        self._solid: set[Key] = set()
        self._searched_at = math.inf, math.inf

    def activate_round_player(self, point: Floats) -> None:
        x, y, _ = point.tolist()
        if math.dist((x, y), self._searched_at) > _STRIDE:
            self._searched_at = x, y
            self._activate(x, y, _STRIDE + _REACH)

    def activate_round_strays(self, points: Floats) -> None:
        """For the bodies that have no lane, and drive over the land to find one."""
        for x, y, _ in points.tolist():
            self._activate(x, y, _REACH)

    def _activate(self, x: float, y: float, reach: float) -> None:
        for key in keys_within(x, y, reach + OVERHANG):
            if key not in self._solid:
                self._solid.add(key)
                add_solids(self._client, solids_of(self._level.tile(key)))
