"""The lie of the land, and the ramps of the flyover."""

import numpy as np

from drivengine_core.records import Floats
from drivengine_core.roads.organic.streets import Places, Spot

RAMP = 90.0  # m from the flyover to where each of its two roads is back on the land
LIFT, DIP = 4.4, -2.6  # m from the land to the upper and the lower road
_GRADES = np.array([0.04, 0.04, 0.016, 0.008])  # the steepest of each wave
_WAVELENGTHS = np.array([750.0, 750.0, 500.0, 3000.0])  # m, give or take a quarter


class Hills:
    """A sum of waves, with a saddle at the flyover.

    The upper road bridges a hollow and the lower one cuts through a rise, which eases both ramps.
    """

    def __init__(self, bridged: Spot | None, rng: np.random.Generator) -> None:
        turns, self._phases = np.exp(2j * np.pi * rng.random(4)), 2 * np.pi * rng.random(4)
        self._origin = 0j
        if bridged:
            self._origin, turns[0], self._phases[:2] = bridged.place, bridged.heading, (0.0, np.pi)
        turns[1] = 1j * turns[0]
        self._waves = 2 * np.pi * turns / (_WAVELENGTHS * rng.uniform(0.75, 1.25, 4))
        self._heights = _GRADES / np.abs(self._waves)

    def at(self, places: Places) -> tuple[Floats, Places]:
        """The height of each place, and its gradient."""
        angles = ((places - self._origin)[:, None] * self._waves.conj()).real + self._phases
        heights = (np.cos(angles) * self._heights).sum(axis=1)
        return heights, -(np.sin(angles) * self._heights * self._waves).sum(axis=1)


def ramp(from_flyover: Floats, rise: float) -> tuple[Floats, Floats]:
    """What the flyover adds to the height and the grade, at signed distances along a road."""
    angles = np.pi * (from_flyover / RAMP).clip(-1.0, 1.0)
    return rise * (1 + np.cos(angles)) / 2, -rise * np.pi / (2 * RAMP) * np.sin(angles)
