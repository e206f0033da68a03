"""The sky, the light, the land and the marked roads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import AmbientLight, DirectionalLight, Fog, NodePath

from drivengine import Material, Network, Paint
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.town import meshes
from drivengine_demo.town.decks import deck_mesh
from drivengine_demo.town.meshes import Mesh

SKY = (0.66, 0.8, 0.94, 1.0)
SIGHT = 700.0  # m at which the haze hides everything
_LONGEST_EDGE = 150.0  # m: haze is worked out at the vertices, so a huge triangle is all haze
_LAND = (112, 150, 88)
_MATERIALS = {
    Material.ASPHALT: (78, 80, 86),
    Material.PAVEMENT: (178, 175, 168),
    Material.MEDIAN: (150, 160, 135),
    Material.KERB: (205, 203, 198),
}
_WHITE, _YELLOW = (240, 240, 235), (240, 200, 70)
# The width and the colour of a line, then the length of its dashes and their period, in m.
_UNBROKEN = (1e6, 1e6)
_PAINTS = {
    Paint.EDGE: (0.14, _WHITE, _UNBROKEN),
    Paint.SOLID: (0.16, _WHITE, _UNBROKEN),
    Paint.DASHED: (0.16, _WHITE, (3.0, 8.0)),
    Paint.CENTRE: (0.2, _YELLOW, _UNBROKEN),
    Paint.STOP_LINE: (0.5, _WHITE, _UNBROKEN),
    Paint.GIVE_WAY_LINE: (0.4, _WHITE, (0.5, 0.85)),
}
# m above the asphalt. Seen at a flat angle, that is a wide gap in depth at any distance.
_PAINT_LIFT = 0.02


def add_daylight(scene: NodePath) -> None:
    sky, sun, haze = AmbientLight("sky"), DirectionalLight("sun"), Fog("haze")
    sky.color, sun.color = (0.56, 0.58, 0.63, 1.0), (0.56, 0.53, 0.46, 1.0)
    sun.direction = (0.35, 0.5, -0.8)
    for light in (sky, sun):
        scene.set_light(scene.attach_new_node(light))
    haze.color = SKY
    haze.set_linear_range(0.15 * SIGHT, SIGHT)
    scene.set_fog(haze)


def add_ground(scene: NodePath, network: Network, terrain: Terrain) -> None:
    surface = network.surface()
    _lay(scene, "land", meshes.triangles(terrain.triangles, _LAND))
    _lay(scene, "decks", deck_mesh(surface["corners"], terrain))
    _lay(scene, "roads", surface_mesh(surface))
    _lay(scene, "markings", marking_mesh(network.markings()))


def _lay(scene: NodePath, name: str, mesh: Mesh) -> NodePath:
    return meshes.attach_tiled(scene, name, meshes.subdivided(mesh, _LONGEST_EDGE))


def surface_mesh(surface: NDArray[Any]) -> Mesh:
    colours = np.array([_MATERIALS[material] for material in Material])[surface["material"]]
    return meshes.triangles(surface["corners"], colours)


def marking_mesh(markings: NDArray[Any]) -> Mesh:
    parts = []
    for paint, (width, colour, pattern) in _PAINTS.items():
        starts, ends = _dashes(markings[markings["paint"] == paint], *pattern)
        left = np.cross((0.0, 0.0, 1.0), ends - starts)
        left *= width / 2 / np.maximum(np.linalg.norm(left, axis=1, keepdims=True), 1e-9)
        corners = np.stack([starts - left, ends - left, ends + left, starts + left], axis=1)
        parts.append(meshes.quads(np.add(corners, (0.0, 0.0, _PAINT_LIFT)), colour))
    return np.concatenate(parts)


def _dashes(pieces: NDArray[Any], dash: float, period: float) -> NDArray[np.float64]:
    """The starts and the ends of what is painted. A dash may run on over several pieces."""
    steps = pieces["end"] - pieces["start"]
    lengths = np.maximum(np.linalg.norm(steps[:, :2], axis=1), 1e-9)
    first = pieces["along"] // period
    counts = ((pieces["along"] + lengths) // period - first + 1).astype(int)
    piece = np.repeat(np.arange(len(pieces)), counts)
    number = first[piece] + np.arange(len(piece)) - (np.cumsum(counts) - counts)[piece]
    begins = number * period - pieces["along"][piece]
    shares = np.clip(np.array([begins, begins + dash]) / lengths[piece], 0.0, 1.0)
    points = pieces["start"][piece] + shares[..., None] * steps[piece]
    return np.asarray(points[:, shares[1] > shares[0]])
