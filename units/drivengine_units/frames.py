"""How a host measures the world."""

import math
from collections.abc import Sequence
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


def _are_finite(values: Sequence[float], count: int) -> bool:
    try:
        return len(values) == count and all(map(math.isfinite, values))
    except (TypeError, OverflowError):
        return False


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
        for name in ("east", "north", "up", "model_forward"):
            if getattr(self, name) not in list(Axis):
                raise ValueError(f"a frame's {name} must be an Axis, not {getattr(self, name)!r}")
        if {abs(self.east), abs(self.north), abs(self.up)} != {1, 2, 3}:
            raise ValueError("a frame's east, north and up must lie on three different axes")
        if abs(self.model_forward) not in (abs(self.east), abs(self.north)):
            raise ValueError("a frame's model_forward must be level")
        if not _are_finite([self.units_per_metre], 1) or not 1e-6 <= self.units_per_metre <= 1e6:
            raise ValueError("a frame's units_per_metre must be between 1e-6 and 1e6")
        if self.degrees not in (False, True):
            raise ValueError("a frame's degrees must be True or False")
        if not _are_finite(self.origin, 3):
            raise ValueError("a frame's origin must be three finite numbers")
        object.__setattr__(self, "units_per_metre", float(self.units_per_metre))
        object.__setattr__(self, "origin", tuple(map(float, self.origin)))


NATIVE = Frame()
"""DrivEngine's own frame, and the default: metres, radians, Z up, right-handed. Cars face +X."""
UNREAL = Frame(units_per_metre=100.0, north=Axis.MINUS_Y, degrees=True)
"""Unreal's frame: centimetres, degrees, Z up, left-handed. Cars face +X."""
UNITY = Frame(north=Axis.Z, up=Axis.Y, model_forward=Axis.Z, degrees=True)
"""Unity's frame: metres, degrees, Y up, left-handed. Cars face +Z."""
GODOT = Frame(north=Axis.MINUS_Z, up=Axis.Y, model_forward=Axis.Z)  # as VehicleBody3D faces
"""Godot's frame: metres, radians, Y up, right-handed. Cars face +Z."""
PANDA3D = Frame(model_forward=Axis.Y, degrees=True)
"""Panda3D's frame: metres, degrees, Z up, right-handed. Cars face +Y."""
