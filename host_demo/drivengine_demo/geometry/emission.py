"""Meshes that shine: lamps, and the sheer glow round them.

The second of a vertex's `uv` holds its `Lamp`, or 0 if it does not shine.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh, Rgb

UNLIT = 0.42  # the share of its colour that a lamp has while it is off


class Lamp(IntEnum):
    """Bits, set for the lamps that are lit."""

    NIGHT = 1
    ALWAYS = 2
    BRAKE = 4
    LEFT = 8
    RIGHT = 16
    LEFT_BEACON = 32
    RIGHT_BEACON = 64
    TINT = 128  # the paint covers everything


def lit_by(lamp: Lamp, mesh: Mesh) -> Mesh:
    mesh["uv"][..., 1] = lamp
    return mesh


def ball(centre: ArrayLike, radius: float, colour: Rgb, alpha: int = 170) -> Mesh:
    """Three crossed discs, which look round from any side."""
    axes = radius * np.eye(3)
    discs = [meshes.fan(axes[a], axes[b], 8) for a in range(3) for b in range(3) if a != b]
    return fading(np.concatenate(discs) + np.asarray(centre), colour, alpha)


def fading(fans: Floats, colour: Rgb, alpha: int) -> Mesh:
    """From `alpha` at the hub of each fan to nothing at its rim."""
    mesh = meshes.triangles(fans, colour)
    mesh["colour"][..., 3] = alpha, 0, 0
    return mesh
