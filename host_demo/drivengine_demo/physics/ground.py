"""The static world: the baked road surface, the land round it, and solid boxes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivengine import Network
from drivengine_demo.physics.bullet import pybullet

GROUND_GROUP = 2  # the collision group that wheels' rays can hit
LAND_MARGIN = 1000.0  # m of land beyond the roads
_LAND_DEPTH = 0.03  # m below the lowest road
_TRIANGLES_PER_MESH = 40_000  # PyBullet takes at most 131,072 vertices

Floats = NDArray[np.float64]


def land_corners(surface: NDArray[Any]) -> Floats:
    """The four corners, anticlockwise, of the flat land that lies under all the roads."""
    points = surface["corners"].reshape(-1, 3) if len(surface) else np.zeros((1, 3))
    west, south, lowest = points.min(axis=0) - (LAND_MARGIN, LAND_MARGIN, _LAND_DEPTH)
    east, north, _ = points.max(axis=0) + LAND_MARGIN
    plan = [(west, south), (east, south), (east, north), (west, north)]
    return np.array([(x, y, lowest) for x, y in plan])


def add_ground(client: int, network: Network) -> None:
    surface = network.surface()
    land = land_corners(surface)[[[0, 1, 2], [0, 2, 3]]]
    triangles = surface["corners"][np.argsort(surface["corners"][:, 0, 0], kind="stable")]
    for first in range(0, len(triangles), _TRIANGLES_PER_MESH):
        _add_mesh(client, triangles[first : first + _TRIANGLES_PER_MESH])
    _add_mesh(client, land)


def _add_mesh(client: int, triangles: Floats) -> None:
    points = triangles.reshape(-1, 3)
    middle = points.mean(axis=0)
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_MESH,
        vertices=(points - middle).tolist(),
        indices=list(range(len(points))),
        physicsClientId=client,
    )
    body = pybullet.createMultiBody(
        0, shape, basePosition=middle.tolist(), useMaximalCoordinates=True, physicsClientId=client
    )
    pybullet.setCollisionFilterGroupMask(body, -1, GROUND_GROUP, 1, physicsClientId=client)


def add_box(client: int, centre: Floats, half_size: Floats, yaw: float) -> None:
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
