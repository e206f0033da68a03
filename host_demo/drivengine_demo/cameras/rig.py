"""The cameras that the player can choose from."""

import math
from enum import StrEnum

from drivengine_demo.cameras.camera import CarCamera, ChaseCamera
from drivengine_demo.level.level import Site
from drivengine_demo.player.player import Player

_HAS_BONNET_BELOW = 1.8  # m to the roof: taller vehicles are driven from the nose
_OVER_THE_BONNET = 0.2, 0.92  # of the length ahead of the middle, and of the height
_BEHIND_THE_NOSE, _CAB_HEIGHT = 0.3, 0.78  # m, which is inside the near plane; and of the height
_LOOKS_DOWN = math.radians(3.0)
_NOD_LAG = 0.2  # s: it follows the road's grade, and little of the springs' pitching

_HEIGHT, _HEIGHT_PER_LENGTH = 48.0, 1.5  # m over the car, which is over the tallest roof
_HEIGHT_PER_SPEED = 1.2  # s: it rises with speed, to show more of the road ahead
_TRAILS_BY = 0.12  # of the height
_STOOP = math.radians(72.0)
_OVERHEAD_LAG = 0.6  # s


class Viewpoint(StrEnum):
    CHASE = "chase"
    BONNET = "bonnet"
    OVERHEAD = "overhead"

    @property
    def following(self) -> "Viewpoint":
        order = list(Viewpoint)
        return order[(order.index(self) + 1) % len(order)]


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


class OverheadCamera(CarCamera):
    def cut(self) -> None:
        self._yaw, self._height = self.subject.yaw, self._wanted_height()
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        share, (x, y, z) = 1 - math.exp(-dt / _OVERHEAD_LAG), self.subject.position.tolist()
        self._yaw += share * math.remainder(self.subject.yaw - self._yaw, math.tau)
        self._height += share * (self._wanted_height() - self._height)
        behind = _TRAILS_BY * self._height
        eye = x - behind * math.cos(self._yaw), y - behind * math.sin(self._yaw), z + self._height
        self._look(eye, self._yaw, -_STOOP)

    def _wanted_height(self) -> float:
        speed = math.hypot(*self.subject.velocity.tolist())
        return _HEIGHT + _HEIGHT_PER_LENGTH * self.subject.length + _HEIGHT_PER_SPEED * speed


def new_camera(viewpoint: Viewpoint, player: Player, site: Site, aspect: float) -> CarCamera:
    if viewpoint == Viewpoint.CHASE:
        return ChaseCamera(player, site.terrain, site.buildings, aspect)
    return (BonnetCamera if viewpoint == Viewpoint.BONNET else OverheadCamera)(player, aspect)
