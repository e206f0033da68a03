"""The road surface and its paint as faces that an engine can light and texture."""

from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.layouts import Material, Paint
from drivengine_core.records import Floats, Table, joined, layout

_TILE = 240.0  # m. A texture shows no seam between tiles if its size divides this.
_PAINT_LIFT = 0.02  # m: as much as the surface may stray from the line that is painted
_UP = np.array([0.0, 0.0, 1.0])

FACE = layout(
    corners=("f8", (3, 3)),  # anticlockwise, seen from outside
    normal=("f8", 3),
    uv=("f8", (3, 2)),  # m, rightwards and downwards in a picture of the face
    tile_origin=("f8", 3),  # whole metres, which 32-bit floats hold exactly
    finish="i8",  # an index into FINISHES
)
FACE_DIMENSIONS = {"corners": "point", "tile_origin": "point", "normal": "vector"}


class _Finish(NamedTuple):
    name: str
    colour: tuple[float, float, float]  # linear red, green and blue


class _Line(NamedTuple):
    width: float  # m
    finish: int
    dash: float = 1e6  # m of paint,
    period: float = 1e6  # in every so many


_COLOURS = {
    Material.ASPHALT: (0.08, 0.08, 0.09),
    Material.PAVEMENT: (0.45, 0.43, 0.39),
    Material.MEDIAN: (0.3, 0.35, 0.24),
    Material.KERB: (0.61, 0.6, 0.56),
}
FINISHES = (
    *(_Finish(material.name.lower(), _COLOURS[material]) for material in Material),
    _Finish("marking", (0.87, 0.87, 0.83)),
    _Finish("centre_marking", (0.87, 0.58, 0.06)),
    _Finish("wall", (0.72, 0.64, 0.52)),
    _Finish("roof", (0.2, 0.2, 0.22)),
    _Finish("water", (0.05, 0.17, 0.33)),
    _Finish("park", (0.12, 0.3, 0.07)),
)
_MARKING, _CENTRE_MARKING = len(Material), len(Material) + 1
FIRST_SCENERY_FINISH = len(Material) + 2
_LINES = {
    Paint.EDGE: _Line(0.14, _MARKING),
    Paint.SOLID: _Line(0.16, _MARKING),
    Paint.DASHED: _Line(0.16, _MARKING, 3.0, 8.0),
    Paint.CENTRE: _Line(0.2, _CENTRE_MARKING),
    Paint.STOP_LINE: _Line(0.5, _MARKING),
    Paint.GIVE_WAY_LINE: _Line(0.4, _MARKING, 0.5, 0.85),
}


def surface_faces(surface: Table, markings: Table) -> Table:
    """`FACE` rows for `TRIANGLE` and `MARKING` rows."""
    parts = [faces_of(surface["corners"], surface["material"])]
    for paint, line in _LINES.items():
        corners = _painted(markings[markings["paint"] == paint], line)
        parts.append(faces_of(corners, np.full(len(corners), line.finish)))
    return joined(parts, FACE)


def faces_of(corners: Floats, finishes: Table) -> Table:
    """`FACE` rows for those of the (n, 3, 3) corners that have an area."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    sizes = np.linalg.norm(normals, axis=1)
    has_area = sizes > 1e-9
    faces = np.zeros(np.count_nonzero(has_area), FACE)
    faces["corners"], faces["finish"] = corners[has_area], finishes[has_area]
    faces["normal"] = normals[has_area] / sizes[has_area, None]
    faces["tile_origin"] = np.round(faces["corners"].mean(axis=1) / _TILE) * _TILE
    faces["uv"] = _texture_coordinates(
        faces["corners"] - faces["tile_origin"][:, None], faces["normal"]
    )
    return faces


def _texture_coordinates(corners: Floats, normals: Floats) -> Floats:
    """Seen from above with north at the top; an upright face, such as a kerb, from its front."""
    uv: Floats = corners[..., :2] * (1.0, -1.0)
    upright = np.abs(normals[:, 2]) < 0.5
    rightwards = np.cross(_UP, normals[upright])
    rightwards /= np.linalg.norm(rightwards, axis=1, keepdims=True)
    uv[upright, :, 0] = np.einsum("fca,fa->fc", corners[upright], rightwards)
    uv[upright, :, 1] = -corners[upright, :, 2]
    return uv


def _painted(pieces: Table, line: _Line) -> Floats:
    """The corners of two triangles for each stroke of paint."""
    starts, ends = _strokes(pieces, line) + _PAINT_LIFT * _UP
    left = np.cross(_UP, ends - starts)
    left *= line.width / 2 / np.maximum(np.linalg.norm(left, axis=1, keepdims=True), 1e-9)
    quads = np.stack([starts - left, ends - left, ends + left, starts + left], axis=1)
    return quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def _strokes(pieces: Table, line: _Line) -> Floats:
    """Starts and ends. A piece may hold several dashes, and a dash run over several pieces."""
    steps = pieces["end"] - pieces["start"]
    lengths = np.maximum(np.linalg.norm(steps[:, :2], axis=1), 1e-9)
    first_dash = pieces["along"] // line.period
    counts = ((pieces["along"] + lengths) // line.period - first_dash + 1).astype(int)
    piece = np.repeat(np.arange(len(pieces)), counts)
    dash = first_dash[piece] + np.arange(len(piece)) - (np.cumsum(counts) - counts)[piece]
    begins = dash * line.period - pieces["along"][piece]
    shares = np.clip(np.array([begins, begins + line.dash]) / lengths[piece], 0.0, 1.0)
    points: Floats = pieces["start"][piece] + shares[..., None] * steps[piece]
    return points[:, shares[1] > shares[0]]
