"""A GPS's line as a flat band, for the road and for the minimap."""

import numpy as np

from drivengine import Directions
from drivengine_demo.arrays import Floats

GPS = (70, 170, 255)


def ribbon(way: Directions, width: float) -> Floats:
    """The (n, 4, 3) corners of its quads. The way has at least two points."""
    points = np.array(way.points)
    along = np.gradient(points[:, 0] + 1j * points[:, 1])
    left = 0.5j * width * np.exp(1j * np.angle(along))
    aside = np.column_stack([left.real, left.imag, np.zeros(len(left))])
    one, other = points - aside, points + aside
    return np.stack([one[:-1], one[1:], other[1:], other[:-1]], axis=1)
