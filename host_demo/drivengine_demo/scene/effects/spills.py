"""What lies on the ground after a crash: splinters of glass and trim, and a stain of oil."""

import numpy as np
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.geometry.scars import Patch, Spill
from drivengine_demo.graphics.batches import attach

_LIFT = 0.05  # m, which is above the road's paint
_SHARDS = np.array([(200, 228, 240), (228, 238, 244), (24, 24, 26), (150, 154, 160), (200, 40, 30)])
_COUNTS, _SPREADS = (15, 110), (0.6, 1.7)  # and m, from the least severity to the most
_LEAKS_FROM = 0.4  # of the severity
_OIL, _OIL_ALPHA, _LOBES = (10, 9, 12), 190, 18


class Spills:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("spills")
        self._root.set_transparency(True)
        self._root.set_depth_write(False)
        self._nodes: dict[Spill, NodePath] = {}
        self._shown: tuple[Spill, ...] = ()

    def show(self, spills: tuple[Spill, ...]) -> None:
        if spills is self._shown:
            return
        for gone in self._nodes.keys() - spills:
            self._nodes.pop(gone).remove_node()
        for spill in spills:
            if spill not in self._nodes:
                self._nodes[spill] = attach(self._root, "spill", _mesh(spill))
        self._shown = spills


def laid_on(patch: Patch, corners: Floats) -> Floats:
    """Level corners about the origin, just above the ground there."""
    x, y, z = patch.normal
    laid: Floats = corners + patch.point
    laid[..., 2] += _LIFT - (corners[..., 0] * x + corners[..., 1] * y) / z
    return laid


def _mesh(spill: Spill) -> Mesh:
    rng = np.random.default_rng(np.abs(np.multiply(spill.patch.point, 100)).astype(int))
    count, spread = (np.interp(spill.severity, (0, 1), it) for it in (_COUNTS, _SPREADS))
    shape = round(count), 1
    angles = rng.uniform(0, 2 * np.pi, shape) + np.array([0.0, 2.3, 3.9])
    middles = spread * (rng.normal(size=shape) + 1j * rng.normal(size=shape))
    shards = middles + (0.04 + 0.16 * rng.random(shape) ** 3) * np.exp(1j * angles)
    colours = _SHARDS[rng.integers(len(_SHARDS), size=len(shards))]
    splinters = meshes.triangles(laid_on(spill.patch, _corners(shards)), colours)
    if spill.severity < _LEAKS_FROM:
        return splinters
    turns = np.arange(_LOBES) * 2 * np.pi / _LOBES
    wobble = sum(0.18 * np.sin(it * turns + rng.uniform(0, 6)) for it in (2, 3, 5))
    rim = spread * (1 + wobble) * np.exp(1j * turns)
    fan = np.column_stack([0 * rim, rim, np.roll(rim, -1)])
    stain = meshes.triangles(laid_on(spill.patch, _corners(fan)), _OIL)
    stain["colour"][..., 3] = 255, _OIL_ALPHA, _OIL_ALPHA
    return meshes.joined([stain, splinters])


def _corners(points: Floats) -> Floats:
    return np.stack([points.real, points.imag, 0 * points.real], axis=-1)
