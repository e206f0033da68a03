"""The parts of low-poly vehicles, in m from the centre of the footprint: x ahead, y left, z up.

A vertex's `uv` holds its role: the share of the car's paint in its colour, then its `Lamp` or 0.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh, Rgb

Span = tuple[float, float]  # from and to

PAINT = (255, 255, 255)  # this colour stands for each car's own
GLASS, TRIM, TYRE = (52, 76, 100), (40, 42, 46), (26, 26, 28)
WHITE, STEEL = (240, 240, 236), (186, 190, 196)
RED, AMBER, BLUE, BEAM = (255, 36, 26), (255, 170, 10), (50, 120, 255), (255, 246, 214)
_RIGHT, FRONT, _LEFT, BACK = range(4)  # the walls of a block
SILL = 0.26  # m from the road to the underside
_HALF_TYRE = 0.13
_SPOKES = [(214, 216, 220), (96, 98, 104)] * 5
_LIFT = 0.015  # m, which the depth buffer tells apart as far as cars are drawn


def block(along: Span, side: float, up: Span, top: Span | None = None, inset: float = 0) -> Floats:
    """Corners across the vehicle. The top may have its own span, and be `inset` on both sides."""
    levels = ((along, side, up[0]), (top or along, side - inset, up[1]))
    return np.array(
        [
            corner
            for (back, front), y, z in levels
            for corner in ((back, -y, z), (front, -y, z), (front, y, z), (back, y, z))
        ]
    )


def panes(
    corners: Floats, wall: int, spans: ArrayLike, up: Span, colour: Rgb = GLASS, layer: int = 1
) -> Mesh:
    """On a wall of a block. Spans are shares of it: from the back on the sides."""
    across = np.atleast_2d(spans)
    across = 1 - across[:, ::-1] if wall == _LEFT else across
    face = corners[meshes.WALLS[wall]]
    return meshes.quads(meshes.panels(face, across, up, layer * _LIFT), colour)


def side_panes(corners: Floats, spans: ArrayLike, up: Span, colour: Rgb = GLASS) -> Mesh:
    return meshes.joined(panes(corners, wall, spans, up, colour) for wall in (_LEFT, _RIGHT))


def plate(x: float, across: Span, up: Span, colour: Rgb) -> Mesh:
    """A flat patch on the nose if `x` is positive, or else on the tail."""
    first, second = sorted(across, reverse=x < 0)
    corners = (first, up[0]), (second, up[0]), (second, up[1]), (first, up[1])
    return meshes.quads([(x + np.sign(x) * _LIFT, y, z) for y, z in corners], colour)


def hull(stations: Sequence[tuple[float, float, float]]) -> Mesh:
    """A painted body with bevelled shoulders. Stations are x, half width and height, tail first."""
    rings = np.array([[(x, y, SILL), (x, y, z - 0.17), (x, y - 0.12, z)] for x, y, z in stations])
    rings = np.concatenate([rings, rings[:, ::-1] * (1, -1, 1)], axis=1)
    skin = np.stack([rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]], axis=2)
    halves = np.array([(0, 1, 4, 5), (1, 2, 3, 4)])
    ends = rings[-1][halves], rings[0][halves[:, ::-1]]
    floor = np.stack([rings[:-1, 0], rings[1:, 0], rings[1:, -1], rings[:-1, -1]], axis=1)
    painted = meshes.quads(np.concatenate([skin.reshape(-1, 4, 3), *ends]), PAINT)
    return meshes.joined([painted, meshes.quads(floor, TRIM)])


def disc(radius: float, outward: int, sides: int) -> Floats:
    """Upright, facing left if `outward` is 1, and right if it is -1."""
    return meshes.fan((0, 0, radius), (outward * radius, 0, 0), sides)


def wheel() -> Mesh:
    """About its own centre, with a radius of 1 and the axle along y."""
    sides, parts = len(_SPOKES), []
    for outward in (-1, 1):
        face = np.array([0.0, outward * _HALF_TYRE, 0.0])
        parts.append(meshes.triangles(disc(1.0, outward, sides) + face, TYRE))
        parts.append(meshes.triangles(disc(0.62, outward, sides) + 1.1 * face, _SPOKES))
    tread = disc(1.0, 1, sides)[:, [1, 2, 2, 1]] + np.outer([-1, -1, 1, 1], (0, _HALF_TYRE, 0))
    return meshes.joined([*parts, meshes.quads(tread, TYRE)])
