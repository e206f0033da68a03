"""The driver's view."""

import math

from drivengine_demo.cameras.camera import CarCamera
from drivengine_demo.player.player import Player

_HAS_BONNET_BELOW = 1.8  # m to the roof: taller vehicles are driven from the nose
_OVER_THE_BONNET = 0.2, 0.92  # of the length ahead of the middle, and of the height
_BEHIND_THE_NOSE, _CAB_HEIGHT = 0.3, 0.78  # m, which is inside the near plane; and of the height
_LOOKS_DOWN = math.radians(3.0)
_NOD_LAG = 0.2  # s: it follows the road's grade, and little of the springs' pitching


class BonnetCamera(CarCamera):
    subject: Player

    def cut(self) -> None:
        self._pitch = self._cars_pitch()
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        car = self.subject
        self._pitch += (1 - math.exp(-dt / _NOD_LAG)) * (self._cars_pitch() - self._pitch)
        if car.height < _HAS_BONNET_BELOW:
            ahead, height = _OVER_THE_BONNET[0] * car.length, _OVER_THE_BONNET[1] * car.height
        else:
            ahead, height = car.length / 2 - _BEHIND_THE_NOSE, _CAB_HEIGHT * car.height
        x, y, z = (car.position + ahead * car.forward).tolist()
        eye = x, y, z - car.chassis.centre_height + height
        self._look(eye, car.yaw, self._pitch - _LOOKS_DOWN)

    def _cars_pitch(self) -> float:
        """Never near the vertical, even for a car that stands on its nose."""
        return math.atan(self.subject.forward[2])
