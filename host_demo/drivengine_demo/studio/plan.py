"""The view from above, with north at the top."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import OrthographicLens

from drivengine_demo.arrays import Floats
from drivengine_demo.graphics.screen import Screen

_SCALES = (0.04, 100.0)  # m a pixel: the finest and the coarsest
_CLOSEST_FIT = 0.3  # m a pixel
_MARGINS = (120, 200)  # pixels that a fit leaves free across and down, for the bars
_ALTITUDE = 2000.0  # m above and below the origin that are in the picture
_FARTHEST = 1e6  # m from the origin


class Plan:
    """Pixels count from the top left corner of the window."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._lens = screen, OrthographicLens()
        self._lens.set_near_far(1.0, 2 * _ALTITUDE)
        screen.camera.node().set_lens(self._lens)
        screen.camera.set_p(-90)
        self.centre, self.scale = np.zeros(2), _CLOSEST_FIT

    def point_at(self, pixel: ArrayLike) -> Floats:
        offset = np.asarray(pixel) - self._middle()
        return np.asarray(self.centre + offset * (self.scale, -self.scale))

    def pixels_of(self, points: Floats) -> Floats:
        return np.asarray(
            (points[..., :2] - self.centre) / (self.scale, -self.scale) + self._middle()
        )

    def put(self, point: Floats, pixel: ArrayLike) -> None:
        """Pan so that a point is at a pixel."""
        self.centre = (self.centre + point[:2] - self.point_at(pixel)).clip(-_FARTHEST, _FARTHEST)

    def zoom(self, factor: float, pixel: ArrayLike) -> None:
        point = self.point_at(pixel)
        self.scale = float(np.clip(self.scale / factor, *_SCALES))
        self.put(point, pixel)

    def fit(self, low: Floats, high: Floats) -> None:
        room = np.maximum(np.subtract(self._screen.size, _MARGINS), 50)
        self.centre = (low + high)[:2] / 2
        self.scale = float(np.clip(((high - low)[:2] / room).max(), _CLOSEST_FIT, _SCALES[1]))

    def aim(self) -> None:
        self._screen.camera.set_pos(*self.centre, _ALTITUDE)
        self._lens.set_film_size(*(2 * self.scale * self._middle()))

    def _middle(self) -> Floats:
        return np.asarray(np.divide(self._screen.size, 2))
