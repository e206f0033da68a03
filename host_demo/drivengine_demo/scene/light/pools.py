"""A map of the light that the street lamps throw, which falls on whatever is under them."""

from collections.abc import Hashable

import numpy as np
from panda3d.core import NodePath, Texture, Vec3

from drivengine_demo.arrays import Floats

_RADIUS = 15.0  # m
_CELL, _CELLS = 2.0, 1024  # m, and how many lie along a side
_REACH = int(_RADIUS / _CELL) + 2  # cells: the height is known a cell beyond the light
_LOWEST, _HEIGHTS = -2000.0, 4000.0  # m: the range of the ground's height
_FULL = 0xFFFF


class Pools:
    """The map repeats, so the lamps that it holds at one time have to lie within one side of it."""

    def __init__(self, scene: NodePath) -> None:
        self._groups: dict[Hashable, Floats] = {}
        self._texture = Texture("pools")
        self._texture.setup_2d_texture(_CELLS, _CELLS, Texture.T_unsigned_short, Texture.F_rgba16)
        self._texture.set_ram_image(bytes(8 * _CELLS**2))
        scene.set_shader_inputs(
            pools=self._texture,
            pools_origin=Vec3(0.0, 0.0, _LOWEST),
            pools_size=Vec3(_CELL * _CELLS, _CELL * _CELLS, _HEIGHTS),
        )

    def add(self, group: Hashable, centres: Floats) -> None:
        """In place of the group's earlier lamps. `centres` are on the ground under them."""
        self.remove(group)
        if len(centres):
            self._groups[group] = centres
            self._paint_round(centres)

    def remove(self, group: Hashable) -> None:
        if group in self._groups:
            self._paint_round(self._groups.pop(group))

    def _paint_round(self, changed: Floats) -> None:
        low = np.floor(changed[:, :2].min(axis=0) / _CELL).astype(int) - _REACH
        size = np.floor(changed[:, :2].max(axis=0) / _CELL).astype(int) + _REACH + 1 - low
        centres = np.concatenate([np.zeros((0, 3)), *self._groups.values()])
        places = centres[:, :2] / _CELL - low
        is_near = ((places > -_REACH) & (places < size + _REACH)).all(axis=1)
        places, heights = places[is_near, None], (centres[is_near, 2:] - _LOWEST) / _HEIGHTS
        steps = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1).T
        cells = np.floor(places).astype(int) + steps
        shares = np.linalg.norm(cells + 0.5 - places, axis=2) * _CELL / _RADIUS
        light = np.maximum(1 - shares**2, 0.0) ** 3 + 1e-9
        inside = ((cells >= 0) & (cells < size)).all(axis=2)
        index = cells[inside] @ (1, size[0])
        totals, moments = (
            np.bincount(index, it[inside], size.prod()).reshape(size[::-1])
            for it in (light, light * heights)
        )
        values = np.dstack([totals, totals, totals, moments / np.maximum(totals, 1e-12)])
        columns, rows = ((low[it] + np.arange(size[it])) % _CELLS for it in (0, 1))
        texels = np.frombuffer(memoryview(self._texture.modify_ram_image()), np.uint16)
        texels.reshape(_CELLS, _CELLS, 4)[np.ix_(rows, columns)] = _FULL * values.clip(0.0, 1.0)
