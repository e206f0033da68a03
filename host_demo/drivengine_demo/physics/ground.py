"""The static world: the baked road surface, the land round it, and solid boxes."""

import sys

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.physics.bullet import pybullet

GROUND_GROUP = 2  # the collision group that wheels' rays can hit


def add_ground(client: int, triangles: Floats) -> None:
    """From (n, 3, 3) corners, in strips from west to east. Few, as each body slows the step."""
    # PyBullet takes at most 8,192 vertices for a mesh on macOS, and 131,072 elsewhere.
    per_mesh = 2_700 if sys.platform == "darwin" else 40_000
    triangles = triangles[np.argsort(triangles[:, 0, 0], kind="stable")]
    for first in range(0, len(triangles), per_mesh):
        _add_mesh(client, triangles[first : first + per_mesh])


def _add_mesh(client: int, triangles: Floats) -> None:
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
