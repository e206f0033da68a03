"""The static world: the baked road surface, the land round it, and solid boxes."""

from collections.abc import Iterable

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.physics.bullet import pybullet

GROUND_GROUP = 2  # the collision group that wheels' rays can hit
_TRIANGLES_PER_MESH = 40_000  # PyBullet takes at most 131,072 vertices


def add_ground(client: int, triangles: Floats) -> list[int]:
    """From (n, 3, 3) corners, in strips from west to east. Returns their bodies."""
    triangles = triangles[np.argsort(triangles[:, 0, 0], kind="stable")]
    return [
        _add_mesh(client, triangles[first : first + _TRIANGLES_PER_MESH])
        for first in range(0, len(triangles), _TRIANGLES_PER_MESH)
    ]


def remove_bodies(client: int, bodies: Iterable[int]) -> None:
    for body in bodies:
        pybullet.removeBody(body, physicsClientId=client)


def _add_mesh(client: int, triangles: Floats) -> int:
    points = triangles.reshape(-1, 3)
    middle = points.mean(axis=0)
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_MESH,
        # Tuples, because millions of lists would keep the garbage collector busy.
        vertices=list(zip(*(points - middle).T.tolist(), strict=True)),
        indices=list(range(len(points))),
        physicsClientId=client,
    )
    body = pybullet.createMultiBody(
        0, shape, basePosition=middle.tolist(), useMaximalCoordinates=True, physicsClientId=client
    )
    pybullet.setCollisionFilterGroupMask(body, -1, GROUND_GROUP, 1, physicsClientId=client)
    return int(body)


def add_box(client: int, centre: Floats, half_size: Floats, yaw: float) -> int:
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_BOX, halfExtents=list(half_size), physicsClientId=client
    )
    body = pybullet.createMultiBody(
        0,
        shape,
        basePosition=list(centre),
        baseOrientation=(0.0, 0.0, np.sin(yaw / 2), np.cos(yaw / 2)),
        useMaximalCoordinates=True,
        physicsClientId=client,
    )
    pybullet.setCollisionFilterGroupMask(body, -1, 2 * GROUND_GROUP, 1, physicsClientId=client)
    return int(body)
