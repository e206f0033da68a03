"""Speeds as a map's own signs and speedometers show them."""

import numpy as np
from numpy.typing import ArrayLike

from drivengine import SpeedUnit
from drivengine_demo.arrays import Indices

NAMES = {SpeedUnit.KMH: "km/h", SpeedUnit.MPH: "mph"}
PER_METRE_A_SECOND = {SpeedUnit.KMH: 3.6, SpeedUnit.MPH: 1 / 0.44704}
# A road that states no limit has a round one in km/h, and 50 km/h is signed as 30 mph, not 31.
_STEPS = {SpeedUnit.KMH: 1, SpeedUnit.MPH: 5}


def signed(limits: ArrayLike, unit: SpeedUnit) -> Indices:
    """The number on the sign, for limits in m/s."""
    steps = np.round(np.multiply(limits, PER_METRE_A_SECOND[unit] / _STEPS[unit]))
    return np.asarray(_STEPS[unit] * np.maximum(steps, 1), np.int64)
