"""Crumpled bodywork. A damaged vehicle gets a mesh of its own, which is made once for each blow."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.geometry.scars import Dent, Unit
from drivengine_demo.graphics.instancing import Copies, Instanced, Stamped
from drivengine_demo.scene.vehicles.designs import Design

_RADII, _DEPTHS = (0.7, 1.7), (0.06, 0.5)  # m, from the least severity to the most
_FACET = 0.33  # m
_FOLDS = 0.13  # m by which the metal buckles, at the most
_WAVES = np.array([(17.0, 9.0, 13.0), (11.0, -19.0, 7.0), (-13.0, 15.0, 21.0)])  # radians a m
_BARE, _BROKEN = np.array([(120, 122, 126), (58, 56, 56), (84, 82, 82)]), (34, 32, 32)
_BREAKS_LAMPS = 0.2  # of the deepest dent


class Wrecks:
    """Draws the near vehicles that have dents, in place of their designs' own batches."""

    def __init__(
        self, parent: NodePath, kind: type[Instanced | Stamped], designs: Sequence[Design]
    ) -> None:
        self._parent, self._kind, self._designs = parent, kind, designs
        self.dents: Mapping[Unit, tuple[Dent, ...]] = {}
        self._built: dict[Unit, tuple[tuple[Dent, ...], Instanced | Stamped]] = {}

    def show(self, cars: Rows, is_towed: Rows, designs: Rows, bodies: Copies) -> list[int]:
        """Returns the rows that it has drawn."""
        if not (self.dents or self._built):
            return []
        for unit in [it for it, own in self._built.items() if self.dents.get(it) is not own[0]]:
            self._built.pop(unit)[1].node.remove_node()
        units = zip(cars["car"].tolist(), is_towed.tolist(), strict=True)
        rows = {Unit(*unit): row for row, unit in enumerate(units) if unit in self.dents}
        for unit in rows.keys() - self._built.keys():
            mesh = crumpled(self._designs[designs[rows[unit]]].near, self.dents[unit])
            self._built[unit] = self.dents[unit], self._kind(self._parent, mesh)
        for unit, (_, batch) in self._built.items():
            batch.show(bodies[rows[unit], None] if unit in rows else bodies[:0])
        return [*rows.values()]


def crumpled(mesh: Mesh, dents: Sequence[Dent]) -> Mesh:
    """Pushed in and buckled round each dent, with its paint scraped off and its lamps broken."""
    low, high = mesh["position"].min(axis=1), mesh["position"].max(axis=1)
    is_hit = np.zeros(len(mesh), bool)
    for dent in dents:
        gaps = np.linalg.norm(np.clip(dent.point, low, high) - dent.point, axis=1)
        is_hit |= gaps < np.interp(dent.severity, (0, 1), _RADII)
    hit = meshes.subdivided(mesh[is_hit], _FACET)
    points = hit["position"].astype(float)
    moved, harm = points.copy(), np.zeros(points.shape[:2])
    for dent in dents:
        radius, depth = (np.interp(dent.severity, (0, 1), it) for it in (_RADII, _DEPTHS))
        shares = np.maximum(1 - np.linalg.norm(points - dent.point, axis=2) / radius, 0.0)
        moved += (depth * shares)[..., None] * dent.inward
        harm = np.maximum(harm, shares * (0.4 + 0.6 * dent.severity))
    moved += _FOLDS * harm[..., None] * np.sin(points @ _WAVES)
    hit["position"], hit["normal"] = moved, meshes.triangles(moved, (0, 0, 0))["normal"]
    _scrape(hit, harm.mean(axis=1), _scatter(points))
    return meshes.joined([mesh[~is_hit], hit])


def _scatter(corners: Floats) -> Floats:
    """A number from 0 to 1 for each triangle, which the next blow leaves as it was."""
    return np.asarray(1000 * np.sin(corners.sum(axis=1) @ _WAVES[0]) % 1)


def _scrape(mesh: Mesh, harm: Floats, chances: Floats) -> None:
    is_bare: NDArray[np.bool] = chances < 1.3 * harm
    is_broken = (mesh["uv"][:, 0, 1] > 0) & (harm > _BREAKS_LAMPS)
    is_bare &= mesh["uv"][:, 0, 0] > 0
    mesh["colour"][is_bare, :, :3] = _BARE[(97 * chances[is_bare]).astype(int) % len(_BARE), None]
    mesh["colour"][is_broken, :, :3] = _BROKEN
    mesh["uv"][is_bare | is_broken] = 0.0
