"""How a host measures the world."""

import math
from dataclasses import dataclass
from enum import IntEnum


class Axis(IntEnum):
    """One of a host's axes, or its opposite."""

    X = 1
    Y = 2
    Z = 3
    MINUS_X = -1
    MINUS_Y = -2
    MINUS_Z = -3


@dataclass(frozen=True, kw_only=True)
class Frame:
    """Says which of the host's axes point east, north and up; its handedness follows from those.

    East, north and up are the map's +x, +y and +z. Times are seconds in every frame.
    """

    units_per_metre: float = 1.0
    east: Axis = Axis.X
    north: Axis = Axis.Y
    up: Axis = Axis.Z
    model_forward: Axis = Axis.X  # where an unrotated car faces
    degrees: bool = False  # for angles and angular velocities
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)  # the host's, in the map's metres

    def __post_init__(self) -> None:
        if {abs(self.east), abs(self.north), abs(self.up)} != {1, 2, 3}:
            raise ValueError("a frame's east, north and up must lie on three different axes")
        if abs(self.model_forward) not in (abs(self.east), abs(self.north)):
            raise ValueError("a frame's model_forward must be level")
        if not 1e-6 <= self.units_per_metre <= 1e6:
            raise ValueError("a frame's units_per_metre must be between 1e-6 and 1e6")
        if len(self.origin) != 3 or not all(map(math.isfinite, self.origin)):
            raise ValueError("a frame's origin must be three finite numbers")
        object.__setattr__(self, "origin", tuple(map(float, self.origin)))


NATIVE = Frame()
UNREAL = Frame(units_per_metre=100.0, north=Axis.MINUS_Y, degrees=True)
UNITY = Frame(north=Axis.Z, up=Axis.Y, model_forward=Axis.Z, degrees=True)
GODOT = Frame(north=Axis.MINUS_Z, up=Axis.Y, model_forward=Axis.Z)  # as VehicleBody3D faces
PANDA3D = Frame(model_forward=Axis.Y, degrees=True)
