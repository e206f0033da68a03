"""What a crash leaves behind, as the rules hand it to the picture. Severities go from 0 to 1."""

from typing import NamedTuple

Point = tuple[float, float, float]


class Unit(NamedTuple):
    """A vehicle, or the trailer of one."""

    car: int
    is_towed: bool


class Dent(NamedTuple):
    point: Point  # in m from the centre of the vehicle's footprint: x ahead, y left, z up
    inward: Point  # the way in which the bodywork was pushed, with a length of 1
    severity: float


class Patch(NamedTuple):
    """A place on the ground."""

    point: Point
    normal: Point


class Spill(NamedTuple):
    """Splinters, and after a hard crash oil."""

    patch: Patch
    severity: float


class Blaze(NamedTuple):
    patch: Patch
    strength: float  # of its flames. With 0 it is out, and still smokes.
