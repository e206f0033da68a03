"""The static world: the baked road surface, the land round it, and the solid scenery."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry.boxes import Box, BoxIndex
from drivengine_demo.geometry.meshes import BLOCK_CORNERS
from drivengine_demo.physics.bullet import pybullet

GROUND_GROUP = 2  # the collision group that wheels' rays can hit
REACH = 60.0  # m
_TRIANGLES_A_MESH, _MOST_LAID_WHOLE = 40_000, 160_000
_SQUARE = 300.0  # m: the side of a piece
_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


class Ground:
    """A small map is laid whole. A large one is laid in pieces, as bodies come near them."""

    def __init__(self, client: int, *sheets: Floats) -> None:
        """Each sheet is (n, 3, 3) corners."""
        self._client = client
        self._waiting: list[Floats] = []
        if sum(map(len, sheets)) > _MOST_LAID_WHOLE:
            self._waiting = [*sheets]
        else:
            for sheet in sheets:
                add_ground(client, sheet)
        self._indices = [*map(BoxIndex.of_shapes, self._waiting)]
        self._is_laid = [np.zeros(len(it), bool) for it in self._waiting]
        self._squares: set[tuple[float, float]] = set()

    def lay_round(self, points: Floats) -> None:
        """The ground then reaches `REACH` m from each."""
        if not self._waiting:
            return
        corners = (points[:, None, :2] + REACH * BLOCK_CORNERS[:4, :2]).reshape(-1, 2) // _SQUARE
        wanted = {(it.real, it.imag) for it in np.unique(corners @ (1, 1j)).tolist()}
        for x, y in sorted(wanted - self._squares):
            box, parts = Box(*(_SQUARE * it for it in (x, y, x + 1, y + 1))), []
            for sheet, index, is_laid in zip(
                self._waiting, self._indices, self._is_laid, strict=True
            ):
                rows = index.meeting(box)
                parts.append(sheet[rows[~is_laid[rows]]])
                is_laid[rows] = True
            add_ground(self._client, np.concatenate(parts))
        self._squares |= wanted


def add_ground(client: int, triangles: Floats) -> None:
    """From (n, 3, 3) corners, in strips from west to east. Few, as each body slows the step."""
    triangles = triangles[np.argsort(triangles[:, 0, 0], kind="stable")]
    for first in range(0, len(triangles), _TRIANGLES_A_MESH):
        _add_mesh(client, triangles[first : first + _TRIANGLES_A_MESH], GROUND_GROUP)


def add_solids(client: int, triangles: Floats) -> None:
    """Scenery that stops a body, and that no wheel stands on."""
    _add_mesh(client, triangles, 2 * GROUND_GROUP)


def _add_mesh(client: int, triangles: Floats, group: int) -> None:
    """By way of a file: PyBullet never frees a list of vertices, and on macOS takes only 8,192."""
    if not len(triangles):
        return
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
    pybullet.setCollisionFilterGroupMask(body, -1, group, 1, physicsClientId=client)
