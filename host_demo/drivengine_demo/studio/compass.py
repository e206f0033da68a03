"""Names for directions on the plan, by which a panel tells arms, sides and ways apart."""

import math

from drivengine_demo.arrays import Floats
from drivengine_demo.studio.curves import Point

_QUARTERS = "east", "north", "west", "south"
_EIGHTHS = "E", "NE", "N", "NW", "W", "SW", "S", "SE"


def quarter(direction: Floats | Point, left_turns: int = 0) -> str:
    return _QUARTERS[(_sector(direction, 4) + left_turns) % 4]


def eighth(direction: Floats | Point) -> str:
    return _EIGHTHS[_sector(direction, 8) % 8]


def _sector(direction: Floats | Point, count: int) -> int:
    return round(math.atan2(direction[1], direction[0]) / math.tau * count)
