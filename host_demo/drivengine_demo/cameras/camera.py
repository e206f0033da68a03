"""What all cameras share. The one in use is the viewer round which traffic is spent."""

import math
from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from drivengine import VIEWER
from drivengine_demo.arrays import Floats

VIEW_DISTANCE = 450.0  # m at which a car has faded into the haze, and is no longer drawn
PEOPLE_DISTANCE = 130.0  # m within which people are drawn
_NARROWER_VIEW = math.radians(52.0)  # across the shorter side of the picture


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
