"""Draws the buildings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, SamplerState, Texture

from drivengine_demo.town import meshes
from drivengine_demo.town.plots import STOREY

_WALL_COLOURS = np.array(
    [
        (232, 220, 196),
        (200, 122, 98),
        (226, 190, 134),
        (176, 190, 204),
        (240, 236, 228),
        (168, 112, 96),
        (186, 200, 174),
        (222, 172, 156),
        (160, 164, 174),
    ]
)
_SHADES = 251
_BAY = 3.0  # m of wall for each window
_CORNICE = (0.25, 0.25, 0.3)  # m: how far it juts out, twice, and half its height


def add_buildings(scene: NodePath, buildings: NDArray[Any], rng: np.random.Generator) -> None:
    centres, half_sizes, yaws = buildings["centre"], buildings["half_size"], buildings["yaw"]
    palette = rng.choice(_WALL_COLOURS, _SHADES) * rng.uniform(0.9, 1, (_SHADES, 1))
    # By its depth, which is random, and which an edit elsewhere leaves as it is.
    colours = palette[(1e4 * half_sizes[:, 1]).astype(int) % _SHADES]
    corners = meshes.box_corners(centres, half_sizes, yaws)
    walls = meshes.quads(corners[:, meshes.WALLS], colours[:, None])
    # Whole bays across each wall, and whole storeys down from the roof.
    bays = np.round(2 * half_sizes[:, [0, 1, 0, 1]] / _BAY)
    storeys = np.broadcast_to(2 * half_sizes[:, 2:] / STOREY, bays.shape)
    uv = np.stack([bays, storeys], axis=-1)[:, :, None] * [(0, -1), (1, -1), (1, 0), (0, 0)]
    walls["uv"] = uv[:, :, meshes.QUAD_HALVES].reshape(-1, 3, 2)
    meshes.attach_tiled(scene, "walls", walls).set_texture(_bay_texture())
    tops = centres + half_sizes * (0, 0, 1)
    roofs = meshes.box_corners(tops, half_sizes * (1, 1, 0) + _CORNICE, yaws)
    meshes.attach_tiled(scene, "roofs", meshes.blocks(roofs, 0.7 * colours))


def _bay_texture() -> Texture:
    """One window in a white wall, which takes on the colour of its building."""
    size = 64
    pixels = np.full((size, size, 3), 255, np.uint8)  # from the bottom row up
    pixels[:2] = 228  # the edge of a floor
    pixels[15:51, 15:49] = 205  # the frame
    pixels[18:49, 17:47] = np.linspace((62, 80, 112), (104, 138, 186), 31)[:, None]
    pixels[18:49, 31:33] = 205
    texture = Texture("bay")
    texture.setup_2d_texture(size, size, Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image_as(pixels.tobytes(), "RGB")
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture
