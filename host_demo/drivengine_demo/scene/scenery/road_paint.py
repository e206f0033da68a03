"""The paint that the map itself does not have: arrows in lanes, and pedestrian crossings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivengine import Rule, Turn
from drivengine_demo.arrays import Flags, Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.scene.scenery import glyphs
from drivengine_demo.scene.scenery.glyphs import Figure
from drivengine_demo.scene.scenery.roadside import Roadside, thinned
from drivengine_demo.scene.scenery.surfaces import PAINT_LIFT, WHITE_PAINT

_ARROW_BEFORE_LINE, _ARROW_ROOM = 7.0, 11.0  # m to its middle, and of lane that it needs
_STEM = 0.17  # m
_BEYOND_LINE = (0.9, 3.3)  # m to the two ends of a crossing's stripes
_STRIPE, _PERIOD = 0.5, 1.0  # m
_MOST_STRIPES = 26  # across one road
_MOST_FLARE = 5  # stripes by which a junction's mouth may be wider than its road
_FEWEST_STRIPES = 3


def arrow_mesh(roadside: Roadside, approaches: NDArray[Any]) -> Mesh:
    """In each lane that has a light, or in which a driver may turn."""
    has_turns = approaches["turns"] & (1 << Turn.LEFT | 1 << Turn.RIGHT) != 0
    is_wanted = has_turns | (approaches["rule"] == Rule.SIGNAL)
    approaches = approaches[is_wanted & (approaches["line"] > _ARROW_ROOM)]
    parts = []
    for turns in np.unique(approaches["turns"]).tolist():
        alike = approaches[approaches["turns"] == turns]
        places = roadside.places(alike["row"], alike["line"] - _ARROW_BEFORE_LINE)
        figure = _arrow(turns, roadside.kerb_side)
        local = np.stack([figure.imag, -figure.real, 0 * figure.real], axis=-1)
        corners = meshes.placed(local, places["position"][:, None], places["yaw"][:, None])
        corners[..., 2] = roadside.paving.heights_at(corners, only_asphalt=True) + PAINT_LIFT
        parts.append(meshes.triangles(corners[~np.isnan(corners).any(axis=(1, 2, 3))], WHITE_PAINT))
    return meshes.joined(parts)


def crossing_mesh(roadside: Roadside, approaches: NDArray[Any]) -> Mesh:
    """From kerb to kerb, just beyond the line where a street has a light or a stop sign."""
    halts = np.isin(approaches["rule"], (Rule.SIGNAL, Rule.STOP))
    approaches = approaches[halts & roadside.is_street[approaches["row"]]]
    places = roadside.places(approaches["row"], approaches["line"])
    places = places[roadside.beside(places, roadside.kerb_side)[1]]  # one lane for each road
    across = -roadside.kerb_side * _PERIOD * np.arange(-_MOST_FLARE, _MOST_STRIPES)
    near, far = _BEYOND_LINE
    stripe = np.array([(near, -1, 0), (far, -1, 0), (far, 1, 0), (near, 1, 0)]) * (
        1,
        _STRIPE / 2,
        1,
    )
    corners = _draped(roadside, places, stripe + across[:, None, None] * (0, 1, 0))
    road = _draped(roadside, places, across[:, None, None] * np.array([0, 1, 0]) - (1, 0, 0))
    stripes, lanes = _unbroken(corners), _unbroken(road)
    counts = stripes.sum(axis=1)
    is_mouth = (counts >= _FEWEST_STRIPES) & (counts <= lanes.sum(axis=1) + _MOST_FLARE)
    stripes &= (is_mouth & ~stripes[:, -1])[:, None]
    owners, corners = np.nonzero(stripes)[0], corners[stripes]
    # Of two crossings that overlap, the first stays whole.
    stays = np.ones(len(places), bool)
    stays[owners[~thinned(corners.mean(axis=1), 0.95 * _PERIOD)]] = False
    return meshes.quads(corners[stays[owners]], WHITE_PAINT)


def _draped(roadside: Roadside, places: NDArray[Any], local: Floats) -> Floats:
    """Points round each place, on the asphalt. Their height is NaN where there is none."""
    points = meshes.placed(local, places["position"][:, None], places["yaw"][:, None])
    points[..., 2] = roadside.paving.heights_at(points, only_asphalt=True) + PAINT_LIFT
    return points


def _unbroken(stripes: Floats) -> Flags:
    """Those that lie on the same stretch of asphalt as the one in the middle of the lane."""
    is_off = np.asarray(np.isnan(stripes).any(axis=(2, 3)))
    stretches = np.cumsum(is_off, axis=1)
    return np.asarray(
        ~is_off & (stretches == stretches[:, [_MOST_FLARE]]) & ~is_off[:, [_MOST_FLARE]]
    )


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
