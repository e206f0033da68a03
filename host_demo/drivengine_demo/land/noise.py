"""Numbers that look random but follow from a place, so that an edit elsewhere changes none."""

import numpy as np

from drivengine_demo.arrays import Floats

_WAVES = np.array([(1.0, 0.3), (-0.45, 0.85), (0.7, -1.6), (-1.9, -0.8)])
_GRAIN = 0.25  # m within which places are alike, whatever the rounding


def white(points: Floats, draw: int = 0) -> Floats:
    """From 0 up to 1 for each of (..., 2 or 3) points. Each `draw` gives other numbers."""
    x, y = (np.floor(points[..., axis] / _GRAIN + 0.37) for axis in (0, 1))
    return np.asarray(np.abs(43758.5453 * np.sin(12.9898 * x + 78.233 * y + 37.719 * draw)) % 1)


def swell(points: Floats, size: float) -> Floats:
    """From -1 to 1, in smooth patches about `size` m across."""
    phases = points[..., :2] @ _WAVES.T * 2 / size + np.arange(len(_WAVES))
    return np.asarray(np.sin(phases).mean(axis=-1))
