"""The colours and the direction of the light at each hour. Colours go from 0 to 1."""

import math
from dataclasses import dataclass

import numpy as np

from drivengine_demo.arrays import Floats

HAZE = (110.0, 660.0)  # m at which it begins, and at which it hides everything
DAY, NIGHT = 13.75, 22.0  # hours
_TILT = math.radians(32.0)  # of the sun's path, to the south
_LOWEST = 0.2  # the sine of the light's height, which keeps shadows from growing endless
_LAMPS_ON = 0.14  # the sine of the sun's height

# By the sine of the sun's height: the zenith, the horizon, the light of the sky, the direct light.
_PALETTE = {
    -0.25: ((0.015, 0.025, 0.08), (0.07, 0.09, 0.18), (0.18, 0.21, 0.33), (0.07, 0.09, 0.14)),
    -0.08: ((0.07, 0.1, 0.27), (0.42, 0.3, 0.4), (0.33, 0.32, 0.46), (0.0, 0.0, 0.0)),
    0.03: ((0.24, 0.33, 0.6), (0.98, 0.64, 0.44), (0.56, 0.51, 0.6), (0.62, 0.34, 0.16)),
    0.2: ((0.3, 0.52, 0.86), (0.94, 0.84, 0.74), (0.62, 0.61, 0.7), (0.74, 0.57, 0.35)),
    0.45: ((0.27, 0.53, 0.92), (0.74, 0.86, 0.97), (0.71, 0.72, 0.77), (0.58, 0.53, 0.41)),
}
_MOONRISE = -0.08  # where the direct light is nil, and changes sides


@dataclass(frozen=True)
class Daylight:
    zenith: Floats
    horizon: Floats
    ambient: Floats
    direct: Floats
    orb: Floats  # the way to the sun, or to the moon once that gives the light
    has_moon: bool
    lamps: float  # how much street lamps and windows count, from 0 by day to 1
    snow: float = 0.0  # how white the ground and the roofs are

    @property
    def to_light(self) -> Floats:
        way = np.append(self.orb[:2], max(self.orb[2], _LOWEST))
        return np.asarray(way / np.linalg.norm(way))


def daylight_at(hour: float) -> Daylight:
    """The sun rises in the east at 6, and sets at 18."""
    angle = (hour - 6) / 12 * math.pi
    sun = np.array(
        [math.cos(angle), *(math.sin(angle) * np.array([-math.sin(_TILT), math.cos(_TILT)]))]
    )
    channels = np.array(list(_PALETTE.values())).reshape(len(_PALETTE), -1).T
    colours = np.array([np.interp(sun[2], list(_PALETTE), it) for it in channels]).reshape(4, 3)
    zenith, horizon, ambient, direct = colours
    has_moon = bool(sun[2] < _MOONRISE)
    lamps = float(np.interp(sun[2], (-0.12, _LAMPS_ON), (1.0, 0.0)))
    return Daylight(zenith, horizon, ambient, direct, -sun if has_moon else sun, has_moon, lamps)
