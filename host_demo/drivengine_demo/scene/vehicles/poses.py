"""The transforms of bodies, wheels and shadows, for many cars at once."""

from typing import NamedTuple

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.graphics.instancing import Copies

_TO_FRONT, _TO_LEFT = np.array([1, 1, -1, -1]) / 4, np.array([1, -1, 1, -1]) / 4


def _rotation_terms() -> Floats:
    """What each product of two of a quaternion's x, y, z, w adds to each entry of its matrix."""
    terms, eye = np.zeros((4, 4, 3, 3)), np.eye(3)
    terms[3, 3] = eye
    for a in range(3):
        terms[a, a] -= eye
        terms[3, a] = 2 * np.cross(eye[a], eye).T
        for b in range(3):
            terms[a, b, a, b] += 2
    return terms.reshape(16, 9)


_ROTATION_TERMS = _rotation_terms()


def rotations(quaternions: Floats) -> Floats:
    products = quaternions[:, :, None] * quaternions[:, None]
    return (products.reshape(-1, 16) @ _ROTATION_TERMS).reshape(-1, 3, 3)


class Wheels(NamedTuple):
    """Of n cars: front left, front right, rear left, rear right."""

    hubs: Floats  # (n, 4, 3) at rest, so their height is the radius
    angles: Floats  # (n, 4) radians to the left
    rolls: Floats  # (n,) radians forwards
    travel: Floats  # (n, 4) m upwards


def wheel_copies(bodies: Copies, wheels: Wheels) -> Copies:
    hubs, steer, rolls, travel = wheels
    radii = hubs[..., 2]
    cos, sin = np.cos(steer), np.sin(steer)
    level, rise = radii * np.cos(rolls)[:, None], radii * np.sin(rolls)[:, None]
    local = np.zeros((len(bodies), 4, 4, 4), np.float32)
    local[..., 0, 0], local[..., 0, 1], local[..., 0, 2] = cos * level, -sin, cos * rise
    local[..., 1, 0], local[..., 1, 1], local[..., 1, 2] = sin * level, cos, sin * rise
    local[..., 2, 0], local[..., 2, 2] = -rise, level
    local[..., :3, 3], local[..., 3, 3] = hubs, 1.0
    local[..., 2, 3] += travel
    copies = bodies[:, None] @ local
    copies[:, :, 3] = bodies[:, None, 3]
    return copies.reshape(-1, 4, 4)


def grounded(bodies: Copies, wheels: Wheels) -> Copies:
    """In the plane of the contact patches, however each body leans."""
    hubs, travel = wheels.hubs, wheels.travel
    shear = np.zeros((len(bodies), 1, 4))
    shear[:, 0, 0] = 2 * travel @ _TO_FRONT / (hubs[:, 0, 0] - hubs[:, 2, 0])
    shear[:, 0, 1] = travel @ _TO_LEFT / hubs[:, 0, 1]
    shear[:, 0, 3] = travel.sum(axis=1) / 4
    copies = bodies.copy()
    copies[:, :3] += bodies[:, :3, 2:3] * shear
    return copies
