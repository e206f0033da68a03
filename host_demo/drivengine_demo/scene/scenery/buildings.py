"""Draws the made-up buildings. Each one's front faces its own -y, and it fills its box."""

from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike

from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.land.noise import white
from drivengine_demo.level.plots import STOREY, Kind
from drivengine_demo.scene.scenery.facades import BAY, Facade, wall_mesh

_PLASTER = [(250, 236, 206), (226, 144, 116), (246, 206, 138), (184, 208, 226), (252, 248, 240)]
_PLASTER += [(204, 132, 110), (196, 220, 184), (244, 190, 176), (236, 222, 200), (250, 226, 150)]
_CLADDING = [(214, 224, 234), (170, 192, 214), (240, 234, 222), (176, 206, 204), (204, 196, 190)]
_TILES = [(182, 88, 62), (160, 76, 60), (92, 100, 116), (198, 112, 74), (112, 92, 84)]
_SHOP_COLOURS = [(204, 56, 52), (36, 124, 96), (44, 96, 170), (236, 168, 44), (132, 60, 112)]
_FELT = [(128, 130, 136), (150, 146, 140), (110, 116, 124)]
_STONE, _PLANT, _CANVAS, _FORECOURT = (
    (168, 162, 154),
    (188, 192, 196),
    (244, 240, 230),
    (190, 185, 176),
)
_FORECOURT_WIDTH, _FLATTEST_PLINTH = 1.45, 1.6  # m: a taller plinth gets no forecourt
_EAVES = 0.45  # m


class Blocks:
    """The `walls` with windows, by their picture, the `solids` seen from afar, and `details`."""

    def __init__(self, buildings: Rows) -> None:
        self._walls: dict[Facade, list[Mesh]] = defaultdict(list)
        self._solids: list[Mesh] = []
        self._details: list[Mesh] = []
        self._plinths(buildings)
        for kind, draw in zip(Kind, (self._houses, self._terraces, self._towers), strict=True):
            if len(alike := buildings[buildings["kind"] == kind]):
                draw(alike)
        self.walls = {facade: meshes.joined(parts) for facade, parts in self._walls.items()}
        self.solids, self.details = meshes.joined(self._solids), meshes.joined(self._details)

    def _plinths(self, rows: Rows) -> None:
        feet = rows["centre"][:, 2] - rows["half_size"][:, 2]
        is_paved = (rows["kind"] != Kind.HOUSE) & (rows["floor"] - feet < _FLATTEST_PLINTH)
        corners = _box(rows, feet, rows["floor"], np.where(is_paved, _FORECOURT_WIDTH, 0.06))
        self._solids.append(meshes.hoods(corners, np.where(is_paved[:, None], _FORECOURT, _STONE)))

    def _houses(self, rows: Rows) -> None:
        colours, tops = _pick(rows, _PLASTER), _tops(rows)
        walls = self._storeys(rows, rows["floor"], tops, Facade.SHUTTERED, colours)
        self._pitched_roofs(rows, colours)
        bays = _bays(rows["half_size"][:, 0])[:, None]
        across = (bays // 2 + (0.15, 0.85)) / bays  # over a window and its shutters
        up = (0, 0.8 * STOREY) / (tops - rows["floor"])[:, None]
        frames = meshes.panels(walls[:, 0], across, up, 0.04)
        doors = meshes.panels(frames, (0.22, 0.78), (0.0, 0.88), 0.03)
        self._details += [
            meshes.quads(frames, _CANVAS),
            meshes.quads(doors, _pick(rows, _SHOP_COLOURS, 2)),
        ]

    def _terraces(self, rows: Rows) -> None:
        colours, first = _pick(rows, _PLASTER), rows["floor"] + STOREY
        self._shops(rows, colours)
        is_sashed, style = _draw(rows, 3) < 0.65, _draw(rows, 4)
        for facade, own in ((Facade.SASHED, is_sashed), (Facade.SHUTTERED, ~is_sashed)):
            self._storeys(rows[own], first[own], _tops(rows[own]), facade, colours[own])
        is_pitched, is_flat = style < 0.45, style > 0.72
        self._pitched_roofs(rows[is_pitched], colours[is_pitched])
        self._flat_roofs(rows[is_flat], _tops(rows[is_flat]), 0.0, colours[is_flat])
        rows = rows[~is_pitched & ~is_flat]
        mansards = _box(rows, _tops(rows), _tops(rows) + 2.4, 0.25, -1.3)
        self._solids.append(meshes.blocks(mansards, _pick(rows, _TILES, 5)))
        self._chimneys(rows, _tops(rows) + 3.4)

    def _towers(self, rows: Rows) -> None:
        colours, first, tops = _pick(rows, _CLADDING), rows["floor"] + STOREY, _tops(rows)
        self._shops(rows, colours)
        ledges = tops - STOREY * np.floor((tops - first) / STOREY * 0.65 * _draw(rows, 3))
        self._storeys(rows, first, ledges, Facade.GLAZED, colours)
        self._flat_roofs(rows, ledges, 0.0, colours)
        rows, ledges, tops, colours = (it[ledges < tops] for it in (rows, ledges, tops, colours))
        self._storeys(rows, ledges, tops, Facade.GLAZED, colours, -1.8)
        self._flat_roofs(rows, tops, -1.8, colours)

    def _storeys(
        self,
        rows: Rows,
        low: Floats,
        high: Floats,
        facade: Facade,
        colours: Floats,
        grow: float = 0,
    ) -> Floats:
        """Returns the (n, 4, 4, 3) corners of the walls."""
        corners = _box(rows, low, high, grow)[:, meshes.WALLS]
        self._walls[facade].append(wall_mesh(corners, colours[:, None]))
        return corners

    def _shops(self, rows: Rows, colours: Floats) -> None:
        walls = self._storeys(rows, rows["floor"], rows["floor"] + STOREY, Facade.SHOP, colours)
        fronts, own = walls[:, 0], _pick(rows, _SHOP_COLOURS, 2)
        boards = meshes.panels(fronts, (0.03, 0.97), (0.76, 0.98), 0.05)
        self._details.append(meshes.quads(boards, own))
        edges = np.array([(0.36, 0.43), (0.445, 0.48), (0.495, 0.58), (0.595, 0.64)])
        words = meshes.panels(boards[:, None], edges, (0.32, 0.72), 0.03)
        self._details.append(lit_by(Lamp.ALWAYS, meshes.quads(words, _CANVAS)))
        has_awning = _draw(rows, 6) < 0.6
        fronts, own = fronts[has_awning], own[has_awning]
        hem, head = (meshes.panels(fronts, (0.05, 0.95), (0.62, 0.76), it) for it in (1.2, 0.0))
        awnings = np.concatenate([hem[:, :2], head[:, 2:]], axis=1)
        edges = np.linspace(0, 1, 12)
        stripes = meshes.panels(
            awnings[:, None], np.column_stack([edges[:-1], edges[1:]]), (0, 1), 0
        )
        canvas = np.where(np.arange(11)[:, None] % 2, _CANVAS, own[:, None])
        self._details += [meshes.quads(stripes, canvas), meshes.quads(awnings[:, ::-1], own)]

    def _pitched_roofs(self, rows: Rows, colours: Floats) -> None:
        """With gables, or hipped."""
        tops, (length, depth) = _tops(rows), rows["half_size"][:, :2].T
        ridges = tops + depth * (0.4 + 0.2 * _draw(rows, 7))
        is_hipped = _draw(rows, 8) < 0.5
        hips = np.where(is_hipped, -np.minimum(depth, length - 1), 0.0)
        ends = np.where(is_hipped, _EAVES, 0.0)
        grow = np.column_stack([ends, 0 * ends + _EAVES]), np.column_stack([hips, -depth])
        faces, tiles = _box(rows, tops, ridges, *grow), _pick(rows, _TILES, 5)
        self._solids.append(meshes.quads(faces[:, meshes.WALLS[::2]], tiles[:, None]))
        gables = np.where(is_hipped[:, None], tiles, 0.93 * colours)
        self._solids.append(meshes.triangles(faces[:, meshes.WALLS[1::2, :3]], gables[:, None]))
        self._solids.append(meshes.quads(faces[:, 3::-1], _CANVAS))
        self._chimneys(rows, ridges + 0.6)

    def _flat_roofs(self, rows: Rows, tops: Floats, grow: float, colours: Floats) -> None:
        cornices = _box(rows, tops, tops + 0.6, grow + 0.25)
        felt = _box(rows, tops + 0.65, tops + 0.65, grow - 0.35)[:, :4]
        self._solids += [
            meshes.blocks(cornices, 0.9 * colours),
            meshes.quads(felt, _pick(rows, _FELT, 5)),
        ]
        self._stack(rows, tops + 2.2, (1.4, 1.1, 0.9), _PLANT)

    def _chimneys(self, rows: Rows, tops: Floats) -> None:
        self._stack(rows, tops, (0.45, 0.35, 1.6), (156, 96, 78))

    def _stack(
        self, rows: Rows, tops: Floats, half_size: tuple[float, ...], colour: ArrayLike
    ) -> None:
        """Somewhere near the middle of each roof."""
        shares = np.column_stack([_draw(rows, 9) - 0.5, (_draw(rows, 10) - 0.5) / 3, 0 * tops])
        centres = meshes.placed((shares * rows["half_size"])[:, None], rows["centre"], rows["yaw"])[
            :, 0
        ]
        centres[:, 2] = tops - half_size[2]
        self._details.append(
            meshes.hoods(meshes.box_corners(centres, half_size, rows["yaw"]), colour)
        )


def _box(
    rows: Rows, low: Floats, high: Floats, grow: ArrayLike, grow_top: ArrayLike | None = None
) -> Floats:
    """Corners between two heights, `grow` m outside the walls: one figure, or one for each axis."""
    local = np.zeros((len(rows), 8, 3))
    for corners, margin in ((np.s_[:4], grow), (np.s_[4:], grow if grow_top is None else grow_top)):
        half = (rows["half_size"][:, :2].T + np.transpose(margin)).T
        local[:, corners, :2] = meshes.BLOCK_CORNERS[:4, :2] * half[:, None]
    local[:, :4, 2], local[:, 4:, 2] = low[:, None], high[:, None]
    return meshes.placed(local, rows["centre"] * (1, 1, 0), rows["yaw"])


def _tops(rows: Rows) -> Floats:
    return np.asarray(rows["centre"][:, 2] + rows["half_size"][:, 2])


def _bays(half_lengths: Floats) -> Floats:
    return np.asarray(np.maximum(np.round(2 * half_lengths / BAY), 1))


def _draw(rows: Rows, number: int) -> Floats:
    """By their sizes, which are random, and which an edit elsewhere leaves as they are."""
    return white(1e3 * rows["half_size"], number)


def _pick(rows: Rows, palette: list[tuple[int, int, int]], number: int = 0) -> Floats:
    return np.asarray(np.array(palette, float)[(_draw(rows, number) * len(palette)).astype(int)])
