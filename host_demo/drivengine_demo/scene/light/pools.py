"""A map of the light that the street lamps throw, which falls on whatever is under them."""

import numpy as np
from panda3d.core import NodePath, SamplerState, Texture, Vec3

from drivengine_demo.arrays import Floats

_RADIUS = 15.0  # m
_FINEST_CELL = 1.0  # m
_MOST_CELLS = 2048  # along a side: larger maps get larger cells
_FULL = 0xFFFF


def lay_pools(scene: NodePath, centres: Floats) -> None:
    """`centres` are the points of the ground under the lamps."""
    known = centres if len(centres) else np.zeros((1, 3))
    margin = np.array([3 * _RADIUS, 3 * _RADIUS, 1.0])
    origin, extent = known.min(axis=0) - margin, np.ptp(known, axis=0) + 2 * margin
    cell = max(_FINEST_CELL, extent[:2].max() / _MOST_CELLS)
    columns, rows = (1 << int(np.ceil(np.log2(side / cell) - 1e-9)) for side in extent[:2])
    reach = int(_RADIUS / cell) + 2  # the height is known a cell beyond the light
    steps = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    places = (centres[:, None, :2] - origin[:2]) / cell
    cells = np.clip(places.astype(int) + steps, 0, (columns - 1, rows - 1))
    shares = np.linalg.norm(cells + 0.5 - places, axis=2) * cell / _RADIUS
    light = np.maximum(1 - shares**2, 0.0) ** 3 + 1e-9
    touched, index = np.unique(cells[..., 1] * columns + cells[..., 0], return_inverse=True)
    heights = (centres[:, 2:] - origin[2]) / extent[2]
    totals, moments = (np.bincount(index.ravel(), it.ravel()) for it in (light, light * heights))
    texels = np.zeros((rows * columns, 2), np.uint16)
    texels[touched] = _FULL * np.column_stack([np.minimum(totals, 1.0), moments / totals])
    texture = Texture("pools")
    texture.setup_2d_texture(columns, rows, Texture.T_unsigned_short, Texture.F_rgba16)
    texture.set_ram_image(texels[:, [0, 0, 0, 1]].tobytes())
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    size = Vec3(cell * columns, cell * rows, extent[2])
    scene.set_shader_inputs(pools=texture, pools_origin=Vec3(*origin), pools_size=size)
