"""The paint that the map itself does not have: arrows in lanes, and pedestrian crossings."""

from functools import cache

import numpy as np

from drivengine import Rule, Turn
from drivengine_demo.arrays import runs
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.level.roadside import Roadside
from drivengine_demo.scene.scenery import glyphs
from drivengine_demo.scene.scenery.glyphs import Figure
from drivengine_demo.scene.scenery.surfaces import PAINT_LIFT, WHITE_PAINT

_ARROW_BEFORE_LINE, _ARROW_ROOM = 7.0, 11.0  # m to its middle, and of lane that it needs
_STEM = 0.17  # m
_STRIPE, _PERIOD = 0.5, 1.0  # m


def arrow_mesh(roadside: Roadside) -> Mesh:
    """In each lane that has a light, or in which a driver may turn."""
    approaches = roadside.atlas.approaches.meeting(roadside.box)
    approaches = approaches[roadside.box.holds(approaches["position"])]
    has_turns = approaches["turns"] & (1 << Turn.LEFT | 1 << Turn.RIGHT) != 0
    is_wanted = has_turns | (approaches["rule"] == Rule.SIGNAL)
    approaches = approaches[is_wanted & (approaches["line"] > _ARROW_ROOM)]
    parts = []
    for turns in np.unique(approaches["turns"]).tolist():
        alike = approaches[approaches["turns"] == turns]
        places = roadside.lines.spots(alike["row"], alike["line"] - _ARROW_BEFORE_LINE)
        figure = _arrow(turns, roadside.lines.kerb_side)
        local = np.stack([figure.imag, -figure.real, 0 * figure.real], axis=-1)
        corners = meshes.placed(local, places["position"][:, None], places["yaw"][:, None])
        corners[..., 2] = roadside.paving.heights_at(corners, only_asphalt=True) + PAINT_LIFT
        parts.append(meshes.triangles(corners[~np.isnan(corners).any(axis=(1, 2, 3))], WHITE_PAINT))
    return meshes.joined(parts)


def crossing_mesh(roadside: Roadside) -> Mesh:
    """Stripes from kerb to kerb, wherever drivers have to let people cross."""
    crossings = roadside.atlas.crossings.meeting(roadside.box)
    crossings = crossings[roadside.box.holds(crossings["ends"].mean(axis=1))]
    starts, steps = crossings["ends"][:, 0], np.diff(crossings["ends"], axis=1)[:, 0]
    lengths = np.linalg.norm(steps[:, :2], axis=1)
    counts = (lengths / _PERIOD).astype(int)
    owners, numbers = runs(counts)
    middles = starts[owners] + steps[owners] * ((numbers + 0.5) / counts[owners])[:, None]
    sizes = np.column_stack(np.broadcast_arrays(_STRIPE / 2, crossings["width"][owners] / 2, 0.0))
    yaws = np.arctan2(steps[owners, 1], steps[owners, 0])
    corners = meshes.box_corners(middles, sizes, yaws)[:, :4]
    corners[..., 2] = roadside.paving.heights_at(corners, only_asphalt=True) + PAINT_LIFT
    return meshes.quads(corners[~np.isnan(corners).any(axis=(1, 2))], WHITE_PAINT)


@cache
def _arrow(turns: int, kerb_side: float) -> Figure:
    """A U-turn is shown only where there is no other way."""
    ways = {
        Turn.STRAIGHT: ((-2j, 0.9j), 1.3),
        Turn.LEFT: ((-2j, -0.6j, -0.5 - 0.05j), 0.85),
        Turn.RIGHT: ((-2j, -0.6j, 0.5 - 0.05j), 0.85),
    }
    figures = [
        glyphs.arrow(it, _STEM, head) for turn, (it, head) in ways.items() if turns >> turn & 1
    ]
    back = -2j, 1j, 0.8 * kerb_side + 1j, 0.8 * kerb_side
    return np.concatenate(figures) if figures else glyphs.arrow(back, _STEM, 1.0)
