"""Cameras. The one in use is the viewer round which traffic is spent."""

import math
from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from drivengine import VIEWER
from drivengine_demo.cameras.collision import Clearance
from drivengine_demo.geometry.meshes import Floats
from drivengine_demo.land.terrain import Terrain

VIEW_DISTANCE = 450.0  # m at which a car has faded into the haze, and is no longer drawn
_NARROWER_VIEW = math.radians(52.0)  # across the shorter side of the picture
# The boom grows with the height of the roof, so that it sees over a bus.
_BEHIND, _BEHIND_PER_HEIGHT = 1.95, 3.0  # m from the car's tail
_ABOVE, _ABOVE_PER_HEIGHT = 1.5, 1.3  # m over its centre of mass: over a truck that follows it
_SHORTEST = 0.5  # m, with a wall behind it
_AIM_AHEAD, _AIM_HEIGHT = 0.9, 0.15  # from the car to what is looked at, for each m of distance
_LAG = 0.25  # s: the time constant of swinging round and of backing out


class Subject(Protocol):
    """A car that can be followed."""

    @property
    def position(self) -> Floats:
        """Of the centre of mass."""

    @property
    def velocity(self) -> Floats: ...

    @property
    def yaw(self) -> float: ...

    @property
    def length(self) -> float: ...

    @property
    def height(self) -> float: ...


class Camera:
    """Its `direction` has a length of 1, and is not straight up or down."""

    def __init__(self, aspect: float) -> None:
        self.aspect = aspect  # the picture's width over its height
        self.eye, self.direction = np.zeros(3), np.zeros(3)

    @property
    def half_picture(self) -> tuple[float, float]:
        """Half the width and half the height of what is seen 1 m ahead."""
        height = math.tan(_NARROWER_VIEW / 2) / min(self.aspect, 1.0)
        return self.aspect * height, height

    def sees(self, points: Floats, radii: Floats) -> NDArray[np.bool_]:
        """Whether each ball may reach into the picture, with its centre in view distance."""
        offsets, (width, height) = points - self.eye, self.half_picture
        x, y, z = self.direction.tolist()
        level = math.hypot(x, y)
        axes = np.array([(x, y, z), (y, -x, 0.0), (-x * z, -y * z, level * level)])
        ahead, right, up = axes @ offsets.T / [[1.0], [level], [level]]
        return np.asarray(
            (np.abs(right) < ahead * width + radii * math.hypot(1, width))
            & (np.abs(up) < ahead * height + radii * math.hypot(1, height))
            & (ahead * ahead + right * right + up * up < VIEW_DISTANCE**2)
        )


class CarCamera(Camera, ABC):
    """One that goes with a car. Only its bearings lag, so the car never shakes in the picture."""

    def __init__(self, subject: Subject, aspect: float) -> None:
        super().__init__(aspect)
        self.subject = subject
        self.cut()

    def viewer(self) -> NDArray[Any]:
        """One `VIEWER` row, whose cone runs through the corners of the picture."""
        cone = 2 * math.atan(math.hypot(*self.half_picture))
        row = self.eye, self.subject.velocity, self.direction, cone, VIEW_DISTANCE
        return np.array([row], VIEWER)

    @abstractmethod
    def cut(self) -> None:
        """Jump to its place by the car."""

    @abstractmethod
    def follow(self, dt: float) -> None: ...

    def _look(self, eye: tuple[float, float, float], yaw: float, pitch: float) -> None:
        level = math.cos(pitch)
        self.eye = np.array(eye)
        self.direction = np.array((level * math.cos(yaw), level * math.sin(yaw), math.sin(pitch)))


class ChaseCamera(CarCamera):
    def __init__(
        self, subject: Subject, terrain: Terrain, buildings: NDArray[Any], aspect: float
    ) -> None:
        self._clearance = Clearance(terrain, buildings)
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
        room = max(self._clearance.room(x, y, self._yaw + math.pi, self._boom), _SHORTEST)
        self._distance = distance = min(
            self._distance + share * (self._boom - self._distance), room
        )
        x, y = x - distance * math.cos(self._yaw), y - distance * math.sin(self._yaw)
        z = self._level + _ABOVE + _ABOVE_PER_HEIGHT * self.subject.height
        z = self._clearance.lifted(x, y, z)
        pitch = math.atan2(self._level + distance * _AIM_HEIGHT - z, distance * (1 + _AIM_AHEAD))
        self._look((x, y, z), self._yaw, pitch)
