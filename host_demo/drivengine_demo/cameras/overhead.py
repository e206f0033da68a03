"""The camera high over a car."""

import math

from drivengine_demo.cameras.camera import CarCamera

_HEIGHT, _HEIGHT_PER_LENGTH = 48.0, 1.5  # m over the car, which is over the tallest roof
_HEIGHT_PER_SPEED = 1.2  # s: it rises with speed, to show more of the road ahead
_TRAILS_BY = 0.12  # of the height
_STOOP = math.radians(72.0)
_LAG = 0.6  # s


class OverheadCamera(CarCamera):
    def cut(self) -> None:
        self._yaw, self._height = self.subject.yaw, self._wanted_height()
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        share, (x, y, z) = 1 - math.exp(-dt / _LAG), self.subject.position.tolist()
        self._yaw += share * math.remainder(self.subject.yaw - self._yaw, math.tau)
        self._height += share * (self._wanted_height() - self._height)
        behind = _TRAILS_BY * self._height
        eye = x - behind * math.cos(self._yaw), y - behind * math.sin(self._yaw), z + self._height
        self._look(eye, self._yaw, -_STOOP)

    def _wanted_height(self) -> float:
        speed = math.hypot(*self.subject.velocity.tolist())
        return _HEIGHT + _HEIGHT_PER_LENGTH * self.subject.length + _HEIGHT_PER_SPEED * speed
