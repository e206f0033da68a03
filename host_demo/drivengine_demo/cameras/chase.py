"""The camera on a boom behind a car."""

import math

from drivengine_demo.cameras.camera import CarCamera, Subject
from drivengine_demo.cameras.collision import CameraCollider
from drivengine_demo.level.level import Level

# The boom grows with the height of the roof, so that it sees over a bus.
_BEHIND, _BEHIND_PER_HEIGHT = 1.95, 3.0  # m from the car's tail
_ABOVE, _ABOVE_PER_HEIGHT = 1.5, 1.3  # m over its centre of mass: over a truck that follows it
_SHORTEST = 0.5  # m, with a wall behind it
_AIM_AHEAD, _AIM_HEIGHT = 0.9, 0.15  # from the car to what is looked at, for each m of distance
_LAG = 0.25  # s: the time constant of swinging round and of backing out


class ChaseCamera(CarCamera):
    def __init__(self, subject: Subject, level: Level, aspect: float) -> None:
        self._collider = CameraCollider(level)
        super().__init__(subject, aspect)

    def cut(self) -> None:
        car = self.subject
        self._yaw, self._level = car.yaw, float(car.position[2])
        self._boom = car.length / 2 + _BEHIND + _BEHIND_PER_HEIGHT * car.height
        self._distance = self._boom
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        share, (x, y, z) = 1 - math.exp(-dt / _LAG), self.subject.position.tolist()
        self._yaw += share * math.remainder(self.subject.yaw - self._yaw, math.tau)
        self._level += share * (z - self._level)
        room = max(self._collider.room(x, y, self._yaw + math.pi, self._boom), _SHORTEST)
        self._distance = distance = min(
            self._distance + share * (self._boom - self._distance), room
        )
        x, y = x - distance * math.cos(self._yaw), y - distance * math.sin(self._yaw)
        z = self._level + _ABOVE + _ABOVE_PER_HEIGHT * self.subject.height
        z = self._collider.lifted(x, y, z)
        pitch = math.atan2(self._level + distance * _AIM_HEIGHT - z, distance * (1 + _AIM_AHEAD))
        self._look((x, y, z), self._yaw, pitch)
