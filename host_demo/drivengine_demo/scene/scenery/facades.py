"""Pictures of white walls with windows, which take on the colour of each building.

One is `_BAYS` windows wide and as many storeys high. Its alpha is 1 less the light of a window.
"""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.land.noise import white
from drivengine_demo.level.plots import STOREY

_Pixels = NDArray[np.float64]

_BAYS = 8
BAY = 3.0  # m of wall for each window
_SIZE = 32  # pixels along a bay
_ENLARGEMENT = 4  # which keeps edges sharp under a smoothing filter
_LIT_SHARE = 0.42
_WARM = np.array([255, 204, 118])
_DARK_WALL = (0.15, 0.16, 0.23)  # of its colour by day


class Facade(IntEnum):
    SHUTTERED = 0
    SASHED = 1
    GLAZED = 2
    SHOP = 3


# The rows and the columns of the glass, counted from the bottom left.
_GLASS = {
    Facade.SHUTTERED: np.s_[10:24, 11:21],
    Facade.SASHED: np.s_[8:25, 9:23],
    Facade.GLAZED: np.s_[9:29, 1:31],
    Facade.SHOP: np.s_[4:22, 3:29],
}


def wall_mesh(corners: Floats, colours: Floats) -> meshes.Mesh:
    """From (..., 4, 3) corners. Each wall has whole bays across and whole storeys up."""
    sides = corners[..., [1, 3], :] - corners[..., :1, :]
    counts = np.maximum(np.round(np.linalg.norm(sides, axis=-1) / (BAY, STOREY)), 1)
    uv = counts[..., None, :] * [(0, 0), (1, 0), (1, 1), (0, 1)]
    uv += np.floor(_BAYS * white(corners[..., :2, :]))[..., None, :]  # so other windows are lit
    mesh = meshes.quads(corners, colours)
    mesh["uv"] = uv[..., meshes.QUAD_HALVES, :].reshape(-1, 3, 2) / _BAYS
    return mesh


@cache
def facade_texture(facade: Facade, *, is_smooth: bool, is_lit_already: bool) -> Texture:
    """One that `is_lit_already` shows the night to a renderer with no shaders."""
    rng, (rows, columns) = np.random.default_rng(facade), _GLASS[facade]
    pixels = np.tile(_bay(facade), (_BAYS, _BAYS, 1, 1, 1))
    is_lit = rng.random((_BAYS, _BAYS, 1, 1)) < (0.85 if facade == Facade.SHOP else _LIT_SHARE)
    glass = pixels[:, :, rows, columns]
    is_pane = glass[..., 0] < glass[..., 2] - 20
    glass[..., 3] -= 255 * is_pane * is_lit * rng.uniform(0.5, 0.95, is_lit.shape)
    glass[..., :3] *= np.where(is_pane, rng.uniform(0.8, 1.1, is_lit.shape), 1.0)[..., None]
    if is_lit_already:
        pixels[..., :3] = pixels[..., :3] * _DARK_WALL + (1 - pixels[..., 3:] / 255) * _WARM
    texture = Texture(facade.name)
    picture = pixels.swapaxes(1, 2).clip(0, 255).astype(np.uint8).reshape(_BAYS * _SIZE, -1, 4)
    if is_smooth:
        picture = picture.repeat(_ENLARGEMENT, axis=0).repeat(_ENLARGEMENT, axis=1)
        texture.minfilter = SamplerState.FT_linear_mipmap_linear
    else:
        texture.minfilter = SamplerState.FT_nearest_mipmap_nearest
        texture.magfilter = SamplerState.FT_nearest
    texture.setup_2d_texture(*picture.shape[:2], Texture.T_unsigned_byte, Texture.F_rgba)
    texture.set_ram_image_as(picture.tobytes(), "RGBA")
    return texture


def _bay(facade: Facade) -> _Pixels:
    pixels, (rows, columns) = np.full((_SIZE, _SIZE, 4), 255.0), _GLASS[facade]
    wall = pixels[..., :3]
    wall[:] = 238
    wall[rows.start - 1 : rows.stop + 1, columns.start - 1 : columns.stop + 1] = 255
    wall[rows, columns] = np.linspace((62, 92, 132), (124, 168, 220), rows.stop - rows.start)[
        :, None
    ]
    wall[rows.stop - 1, columns] = 44, 62, 92  # the shade of the lintel
    match facade:
        case Facade.SHUTTERED:
            wall[rows, 6:10] = wall[rows, 22:26] = 128, 150, 138
            wall[17, columns] = 250
        case Facade.SASHED:
            wall[rows, 15:17] = wall[19, columns] = 250
            wall[6, 7:25], wall[0] = 170, 214
        case Facade.GLAZED:
            wall[rows, 16], wall[:2] = 190, 206
        case Facade.SHOP:
            wall[:3], wall[rows, 19] = 150, 110
    return pixels
