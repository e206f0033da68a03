"""The land and the marked roads, as meshes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivengine import Material, Paint
from drivengine_demo.arrays import Floats, runs
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.geometry.plans import clipped
from drivengine_demo.land.noise import swell
from drivengine_demo.level.cover import Cover

LONGEST_EDGE = 80.0  # m: haze is worked out at the vertices, so a huge triangle is all haze
_PATCH = 130.0  # m
_LAWN, _YARD, _WATER = (86, 146, 70), (140, 139, 138), (58, 112, 160)
_LUSH, _DRY, _EARTH = (92, 142, 74), (134, 162, 84), (142, 134, 96)
PAVEMENT, KERB = (176, 171, 164), (208, 206, 200)
_MATERIALS = {
    Material.ASPHALT: (82, 83, 88),
    Material.PAVEMENT: PAVEMENT,
    Material.MEDIAN: (124, 156, 92),
    Material.KERB: KERB,
}
WHITE_PAINT, _YELLOW = (226, 226, 222), (226, 188, 66)
# The width and the colour of a line, then the length of its dashes and their period, in m.
_UNBROKEN = (1e6, 1e6)
_PAINTS = {
    Paint.EDGE: (0.14, WHITE_PAINT, _UNBROKEN),
    Paint.SOLID: (0.16, WHITE_PAINT, _UNBROKEN),
    Paint.DASHED: (0.16, WHITE_PAINT, (3.0, 8.0)),
    Paint.CENTRE: (0.2, _YELLOW, _UNBROKEN),
    Paint.STOP_LINE: (0.5, WHITE_PAINT, _UNBROKEN),
    Paint.GIVE_WAY_LINE: (0.4, WHITE_PAINT, (0.5, 0.85)),
}
# m above the asphalt. Seen at a flat angle, that is a wide gap in depth at any distance.
PAINT_LIFT = 0.02


def land_mesh(land: Floats, cover: Cover) -> Mesh:
    """The part of the land's triangles that `cover` has. Grass is in lush and dry patches."""
    grass, parks, paved, water = (
        meshes.subdivided(meshes.triangles(clipped(land, region), colour), _PATCH / 2)
        for region, colour in (
            (cover.grass, _LUSH),
            (cover.parks, _LAWN),
            (cover.paved, _YARD),
            (cover.water, _WATER),
        )
    )
    dryness = 0.5 + 0.7 * swell(grass["position"], _PATCH)[..., None]
    colours = _LUSH + dryness * np.subtract(_DRY, _LUSH)
    bareness = np.clip(4 * (1 - grass["normal"][..., 2:]), 0.0, 0.7)  # where it is steep
    grass["colour"][..., :3] = colours + bareness * (_EARTH - colours)
    return meshes.joined([grass, parks, paved, water])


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
        parts.append(meshes.quads(np.add(corners, (0.0, 0.0, PAINT_LIFT)), colour))
    return np.concatenate(parts)


def _dashes(pieces: NDArray[Any], dash: float, period: float) -> NDArray[np.float64]:
    """The starts and the ends of what is painted. A dash may run on over several pieces."""
    steps = pieces["end"] - pieces["start"]
    lengths = np.maximum(np.linalg.norm(steps[:, :2], axis=1), 1e-9)
    first = pieces["along"] // period
    counts = ((pieces["along"] + lengths) // period - first + 1).astype(int)
    piece, later = runs(counts)
    number = first[piece] + later
    begins = number * period - pieces["along"][piece]
    shares = np.clip(np.array([begins, begins + dash]) / lengths[piece], 0.0, 1.0)
    points = pieces["start"][piece] + shares[..., None] * steps[piece]
    return np.asarray(points[:, shares[1] > shares[0]])
