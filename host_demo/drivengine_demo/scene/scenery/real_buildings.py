"""Draws a map's own buildings: walls on their footprints, in a style that suits their size."""

import numpy as np
import shapely

from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes, plans
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.noise import white
from drivengine_demo.level.plots import STOREY
from drivengine_demo.scene.scenery.facades import BAY, Facade, wall_mesh

_RENDER = [(238, 220, 178), (228, 196, 150), (214, 204, 188), (176, 112, 88), (240, 234, 220)]
_RENDER += [(196, 190, 182), (226, 178, 150), (158, 104, 86), (234, 208, 140), (198, 206, 204)]
_ROOFS = [(112, 116, 124), (92, 100, 112), (136, 132, 128), (140, 84, 68), (96, 128, 116)]
_TILES = [(160, 84, 64), (92, 100, 116), (112, 92, 84)]
_STONE = (150, 145, 138)
_SHORTEST_WALL = 0.7 * BAY  # m: a shorter one has no window
_CORNICE = 0.5  # m of plain wall at the top
_SHOPS_FROM, _TOWER_FROM = 3 * STOREY - 0.1, 10 * STOREY  # m high
_LARGEST_HOUSE, _NEARLY_SQUARE = 260.0, 0.85  # m², and its share of the rectangle round it
_EAVES, _PITCH = 0.3, 0.6  # m, and rise over run


class RealBlocks:
    """From `OUTLINE` rows: the `walls` with windows, by their picture, and the other `solids`."""

    def __init__(self, outlines: Rows) -> None:
        middles = shapely.get_coordinates(shapely.centroid(outlines["plan"]))
        # Roofs of one height would flicker where footprints overlap.
        tops = outlines["top"] + 0.2 * white(middles, 3)
        sides, owners = plans.sides_of(outlines["plan"])
        feet, floors, eaves = outlines["foot"][owners], outlines["floor"][owners], tops[owners]
        colours, heights = _pick(middles, _RENDER, 0)[owners], eaves - floors
        is_long = np.linalg.norm(sides[:, 1] - sides[:, 0], axis=1) > _SHORTEST_WALL
        has_windows, has_shops = is_long & (heights > 0.8 * STOREY), heights > _SHOPS_FROM
        cornices = np.where(has_windows, eaves - _CORNICE, floors)
        firsts = floors + 1.15 * STOREY * has_shops
        styles = np.where(white(middles, 1)[owners] < 0.85, Facade.SASHED, Facade.GLAZED)
        styles = np.where(
            heights > _TOWER_FROM, Facade.GLAZED, np.where(has_shops, styles, Facade.SASHED)
        )
        self.walls: dict[Facade, Mesh] = {}
        for facade, own, lows, highs in (
            (Facade.SHOP, has_shops, floors, firsts),
            (Facade.SASHED, styles == Facade.SASHED, firsts, cornices),
            (Facade.GLAZED, styles == Facade.GLAZED, firsts, cornices),
        ):
            rows = own & has_windows
            corners = plans.upright(sides[rows], lows[rows], highs[rows])
            self.walls[facade] = wall_mesh(corners, colours[rows])
        roofs, under = plans.triangulated(outlines["plan"])
        self.solids = meshes.joined(
            [
                meshes.quads(plans.upright(sides, feet, floors), _STONE),
                meshes.quads(plans.upright(sides, cornices, eaves), 0.88 * colours),
                meshes.triangles(
                    plans.at_heights(roofs, tops[under]), _pick(middles, _ROOFS, 2)[under]
                ),
                _hipped_roofs(outlines, tops, _pick(middles, _TILES, 2)),
            ]
        )


def _hipped_roofs(outlines: Rows, tops: Floats, colours: Floats) -> Mesh:
    """On the houses: what is small, low and about a rectangle."""
    areas, frames = shapely.area(outlines["plan"]), shapely.oriented_envelope(outlines["plan"])
    is_house = (areas < _LARGEST_HOUSE) & (areas > _NEARLY_SQUARE * shapely.area(frames))
    is_house &= outlines["top"] - outlines["floor"] < 3.2 * STOREY
    sides = plans.sides_of(frames[is_house])[0].reshape(-1, 4, 2, 2)
    corners, steps = sides[:, :, 0], sides[:, :, 1] - sides[:, :, 0]
    lengths = np.linalg.norm(steps, axis=2, keepdims=True)
    inwards = steps / lengths - np.roll(steps / lengths, 1, axis=1)
    runs, tops = lengths.min(axis=1, keepdims=True) / 2, tops[is_house]
    eaves = plans.at_heights(corners - _EAVES * inwards, tops)
    ridges = plans.at_heights(corners + runs * inwards, tops + _PITCH * runs[:, 0, 0])
    return meshes.blocks(np.concatenate([eaves, ridges], axis=1), colours[is_house])


def _pick(middles: Floats, palette: list[tuple[int, int, int]], draw: int) -> Floats:
    return np.asarray(np.array(palette, float)[(white(middles, draw) * len(palette)).astype(int)])
