"""Draws road signs, from `SIGN` rows."""

from functools import cache

import numpy as np

from drivengine_demo.arrays import Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb
from drivengine_demo.level.sign_sites import Sign
from drivengine_demo.scene.scenery import glyphs
from drivengine_demo.scene.scenery.glyphs import Figure

_RED, _WHITE, _BLUE, _BLACK = (208, 30, 36), (246, 246, 242), (28, 88, 190), (24, 24, 26)
_STEEL = (140, 146, 152)
_HEIGHT, _LAYER = 2.5, 0.012  # m to the middle of the face, and between its colours


def sign_mesh(signs: Rows) -> Mesh:
    parts = []
    for kind, number in set(signs[["kind", "number"]].tolist()):
        alike = signs[(signs["kind"] == kind) & (signs["number"] == number)]
        parts.append(meshes.copies(_model(Sign(kind), number), alike["position"], alike["yaw"]))
    return meshes.joined(parts)


@cache
def _model(kind: Sign, number: int) -> Mesh:
    """For a reader who travels along x. The face shines a little at night, as real ones do."""
    post = meshes.box_corners((0.06, 0, _HEIGHT / 2 - 0.1), (0.04, 0.04, _HEIGHT / 2 + 0.3))
    parts, layers = [meshes.quads(post[meshes.WALLS], _STEEL)], _face(kind, number)
    for depth, (figure, colour) in enumerate(layers):
        corners = np.stack(
            [0 * figure.real - depth * _LAYER, -figure.real, _HEIGHT + figure.imag], 2
        )
        parts.append(lit_by(Lamp.ALWAYS, meshes.triangles(corners, np.multiply(colour, 0.88))))
        if not depth:
            parts.append(meshes.triangles(corners[:, ::-1], _STEEL))
    return meshes.joined(parts)


def _face(kind: Sign, number: int) -> list[tuple[Figure, Rgb]]:
    polygon = glyphs.polygon
    match kind:
        case Sign.STOP:
            words = glyphs.text("STOP", 0.25)
            return [(polygon(0.52, 8), _WHITE), (polygon(0.48, 8), _RED), (words, _WHITE)]
        case Sign.GIVE_WAY:
            return [(polygon(0.64, 3), _RED), (polygon(0.42, 3), _WHITE)]
        case Sign.NO_ENTRY:
            return [(polygon(0.44, 12), _RED), (glyphs.stroke((-0.27, 0.27), 0.15), _WHITE)]
        case Sign.ONE_WAY:
            return [(polygon(0.52, 4), _BLUE), (glyphs.arrow((-0.26j, 0.04j), 0.11, 0.26), _WHITE)]
        case Sign.SPEED_LIMIT:
            digits = glyphs.text(str(number), 0.33 if number < 100 else 0.25)
            return [(polygon(0.48, 12), _RED), (polygon(0.37, 12), _WHITE), (digits, _BLACK)]
