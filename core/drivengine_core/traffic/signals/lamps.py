"""How lights look. It reads the phase and schedules nothing, and drivers never read it."""

import math

import numpy as np

from drivengine_core.records import Table
from drivengine_core.traffic.state.structs import Colour
from drivengine_kernels import portable

_BRIGHTNESS_IN_SUNSHINE = 0.35


def brightness(hour: float, overcast: float) -> float:
    """How strongly a lit bulb stands out: least under a clear noon sky, and 1 at night."""
    sun = -portable.cos(math.tau * hour / 24)  # its height, with sunrise at 6 and sunset at 18
    daylight = min(max(2.5 * sun + 0.25, 0.0), 1.0) * (1 - 0.7 * overcast)
    return 1 - (1 - _BRIGHTNESS_IN_SUNSHINE) * daylight


class Lamps:
    def __init__(self) -> None:
        self.overrides: dict[int, Colour] = {}  # by lane id
        self.damage: dict[int, int] = {}
        self.brightness = brightness(12.0, 0.0)

    def present(self, signals: Table) -> None:
        """Complete `SIGNAL_STATE` rows, which are in order of lane id and hold the phase."""
        signals["colour"], signals["damage"] = signals["phase_colour"], 0
        signals["brightness"] = self.brightness
        for column, changes in (("colour", self.overrides), ("damage", self.damage)):
            if changes:
                changed = np.flatnonzero(np.isin(signals["lane"], list(changes)))
                signals[column][changed] = [changes[it] for it in signals["lane"][changed].tolist()]
        if self.damage:
            is_broken = signals["damage"] >> (signals["colour"] - Colour.RED) & 1 == 1
            signals["colour"][is_broken] = Colour.DARK
