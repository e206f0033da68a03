"""Flat-shaded meshes as numpy arrays.

A mesh is an (n, 3) array of `VERTEX`, a row for each triangle, so meshes join by concatenation.
Corners go anticlockwise, seen from outside. Colours are red, green and blue from 0 to 255.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drivengine_demo.arrays import Floats

Mesh = NDArray[Any]
Rgb = tuple[int, int, int]

# Byte for byte Panda3D's format v3n3c4t2.
VERTEX = np.dtype(
    [("position", "f4", 3), ("normal", "f4", 3), ("colour", "u1", 4), ("uv", "f4", 2)]
)
QUAD_HALVES = np.array([(0, 1, 2), (0, 2, 3)])
# A block's corners: the bottom four, anticlockwise from above, then the four over them.
BLOCK_CORNERS = np.array(
    [(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], float
)
WALLS = np.array([(0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)])  # from bottom left
_FACES = np.array([*WALLS, (4, 5, 6, 7), (3, 2, 1, 0)])


def triangles(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    """From (..., 3, 3) corners, and colours that broadcast to (..., 3)."""
    points = np.asarray(corners, float)
    normals = np.cross(points[..., 1, :] - points[..., 0, :], points[..., 2, :] - points[..., 0, :])
    normals /= np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-12)
    mesh = np.zeros(points.shape[:-1], VERTEX)
    mesh["position"], mesh["normal"] = points, normals[..., None, :]
    mesh["colour"][..., :3], mesh["colour"][..., 3] = np.asarray(colours)[..., None, :], 255
    return mesh.reshape(-1, 3)


def quads(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    """From (..., 4, 3) corners, and colours that broadcast to (..., 3)."""
    return triangles(np.asarray(corners)[..., QUAD_HALVES, :], np.asarray(colours)[..., None, :])


def blocks(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    """Six-sided solids, from (..., 8, 3) corners in the order of `BLOCK_CORNERS`."""
    return quads(np.asarray(corners)[..., _FACES, :], np.asarray(colours)[..., None, :])


def hoods(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    """Blocks with no underside."""
    return quads(np.asarray(corners)[..., _FACES[:-1], :], np.asarray(colours)[..., None, :])


def panels(faces: Floats, across: ArrayLike, up: ArrayLike, lift: float) -> Floats:
    """Parts of (..., 4, 3) faces, `lift` in front of them. Spans are shares from bottom left."""
    u, v = np.asarray(across)[..., [0, 1, 1, 0], None], np.asarray(up)[..., [0, 0, 1, 1], None]
    a, b, c, d = (faces[..., [corner], :] for corner in range(4))
    normals = np.cross(c - a, d - b)
    normals /= np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-12)
    return np.asarray((a + u * (b - a)) * (1 - v) + (d + u * (c - d)) * v + lift * normals)


def turned_solid(profile: ArrayLike, sides: int) -> Floats:
    """The (n, 3, 3) corners of a solid round the z axis, from rows of radius and height upwards."""
    radii, heights = np.asarray(profile, float).T[..., None]
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    rings = np.stack(
        np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights), 2
    )
    faces = np.stack([rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]], axis=2)
    has_area = np.column_stack([radii[:-1], radii[1:]]).repeat(sides, axis=0) > 0
    return faces.reshape(-1, 4, 3)[:, QUAD_HALVES][has_area]


def copies(mesh: Mesh, origins: Floats, yaws: ArrayLike, scales: ArrayLike = 1.0) -> Mesh:
    """A copy at each of n origins, as an (n, triangles, 3) array."""
    result = np.tile(mesh.view(np.uint8), (len(origins), 1, 1)).view(VERTEX)
    turns = np.broadcast_to(yaws, len(origins))[:, None]
    points = mesh["position"] * np.reshape(scales, (-1, 1, 1, 1))
    result["position"] = placed(points, origins[:, None], turns)
    result["normal"] = placed(mesh["normal"][:, :1], np.zeros(3), turns)
    return result


def joined(parts: Iterable[Mesh]) -> Mesh:
    """As bytes, which numpy copies many times as fast as records."""
    rows = [np.ascontiguousarray(part).reshape(-1, 3).view(np.uint8) for part in parts]
    return np.concatenate([np.zeros((0, 3 * VERTEX.itemsize), np.uint8), *rows]).view(VERTEX)


def placed(points: ArrayLike, origins: ArrayLike, yaws: ArrayLike) -> Floats:
    """(..., k, 3) points, turned by (...) yaws in radians and moved to (..., 3) origins."""
    x, y, z = np.moveaxis(np.asarray(points, float), -1, 0)
    cos, sin = np.cos(yaws)[..., None], np.sin(yaws)[..., None]
    turned = np.stack(np.broadcast_arrays(x * cos - y * sin, x * sin + y * cos, z), axis=-1)
    return np.asarray(turned + np.asarray(origins)[..., None, :])


def box_corners(centres: ArrayLike, half_sizes: ArrayLike, yaws: ArrayLike = 0.0) -> Floats:
    return placed(BLOCK_CORNERS * np.asarray(half_sizes)[..., None, :], centres, yaws)


def box(centres: ArrayLike, half_size: ArrayLike, colour: Rgb) -> Mesh:
    return blocks(box_corners(centres, half_size), colour)


def fan(first_axis: ArrayLike, second_axis: ArrayLike, sides: int) -> Floats:
    """The (sides, 3, 3) corners of a disc about the origin that faces along first x second."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    rim = np.outer(np.cos(angles), np.asarray(first_axis))
    rim += np.outer(np.sin(angles), np.asarray(second_axis))
    return np.stack([np.zeros((sides, 3)), rim[:-1], rim[1:]], axis=1)


def subdivided(mesh: Mesh, longest: float) -> Mesh:
    """Halve edges until none is too long. Neighbours split a shared one alike, so no gaps open."""
    finished = [mesh[:0]]
    while len(mesh):
        edges = np.linalg.norm(np.roll(mesh["position"], -1, axis=1) - mesh["position"], axis=2)
        is_long = edges.max(axis=1) > longest
        finished.append(mesh[~is_long])
        longest_first = (edges[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        first = np.take_along_axis(mesh[is_long], longest_first, axis=1)
        second, middles = first.copy(), first["position"][:, :2].mean(axis=1)
        first["position"][:, 1] = second["position"][:, 0] = middles
        mesh = np.concatenate([first, second])
    return np.concatenate(finished)
