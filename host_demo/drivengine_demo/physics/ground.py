"""The static world: the baked road surface, the land round it, and solid boxes."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.physics.bullet import pybullet

GROUND_GROUP = 2  # the collision group that wheels' rays can hit
_TRIANGLES_A_MESH = 40_000
_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def add_ground(client: int, triangles: Floats) -> None:
    """From (n, 3, 3) corners, in strips from west to east. Few, as each body slows the step."""
    triangles = triangles[np.argsort(triangles[:, 0, 0], kind="stable")]
    for first in range(0, len(triangles), _TRIANGLES_A_MESH):
        _add_mesh(client, triangles[first : first + _TRIANGLES_A_MESH])


def _add_mesh(client: int, triangles: Floats) -> None:
    """By way of a file: PyBullet never frees a list of vertices, and on macOS takes only 8,192."""
    middle = triangles.mean(axis=(0, 1))
    facets = np.zeros(len(triangles), _STL_FACET)
    facets["corners"] = triangles - middle
    with TemporaryDirectory() as folder:
        path = Path(folder, "ground.stl")
        path.write_bytes(bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes())
        shape = pybullet.createCollisionShape(
            pybullet.GEOM_MESH,
            fileName=str(path),
            flags=pybullet.GEOM_FORCE_CONCAVE_TRIMESH,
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
