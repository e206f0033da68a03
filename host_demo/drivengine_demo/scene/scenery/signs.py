"""Road signs, which show the rules that the traffic obeys."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine import Rule
from drivengine_demo.arrays import Floats, Indices
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb
from drivengine_demo.scene.scenery import glyphs
from drivengine_demo.scene.scenery.glyphs import Figure
from drivengine_demo.scene.scenery.roadside import Roadside, distances_to, thinned


class Sign(IntEnum):
    STOP = 0
    GIVE_WAY = 1
    NO_ENTRY = 2
    ONE_WAY = 3
    SPEED_LIMIT = 4


SIGN = np.dtype(
    [
        ("kind", "u1"),
        ("number", "i8"),  # km/h
        ("row", "i8"),  # of its lane
        ("foot", "f8", 3),
        ("yaw", "f8"),  # of those who are to read it
    ]
)
_RED, _WHITE, _BLUE, _BLACK = (208, 30, 36), (246, 246, 242), (28, 88, 190), (24, 24, 26)
_STEEL = (140, 146, 152)
_HEIGHT, _LAYER = 2.5, 0.012  # m to the middle of the face, and between its colours
_BEFORE_LINE, _ONE_WAY_AFTER, _LIMIT_AFTER = 0.8, 4.0, 12.0  # m along a lane
_APART = 1.2  # m between posts
_JOINED = 0.5  # m between the end of a lane and the start of one that it leads to


def plan_signs(roadside: Roadside, approaches: NDArray[Any], posts: Floats) -> NDArray[Any]:
    """`SIGN` rows. They stand at the kerb, so a lane that has another beside it there gets none."""
    lanes, kerb = roadside.lanes, roadside.kerb_side
    stops = approaches[approaches["rule"] == Rule.STOP]
    yields = approaches[np.isin(approaches["rule"], (Rule.GIVE_WAY, Rule.MERGE))]
    sources, targets = _successions(roadside)
    is_one_way = roadside.is_street & lanes["is_one_way"]
    begins = np.unique(targets[is_one_way[targets] & ~lanes["is_one_way"][sources]])
    # Drivers from a road with two directions might otherwise turn into its end.
    ends = np.unique(sources[is_one_way[sources] & ~lanes["is_one_way"][targets]])
    limits = np.round(3.6 * lanes["speed_limit"]).astype(int)
    changes = np.union1d(
        targets[limits[sources] != limits[targets]], np.flatnonzero(lanes["is_entry"])
    )
    changes = changes[roadside.is_road[changes]]
    halfway = lanes["length"] / 2
    signs = np.concatenate(
        [
            _stand(roadside, Sign.STOP, stops["row"], stops["line"] - _BEFORE_LINE, kerb),
            _stand(roadside, Sign.GIVE_WAY, yields["row"], yields["line"] - _BEFORE_LINE, kerb),
            _stand(roadside, Sign.NO_ENTRY, ends, np.inf, -kerb),
            _stand(
                roadside, Sign.ONE_WAY, begins, np.minimum(halfway[begins], _ONE_WAY_AFTER), kerb
            ),
            _stand(
                roadside,
                Sign.SPEED_LIMIT,
                changes,
                np.minimum(halfway[changes], _LIMIT_AFTER),
                kerb,
            ),
        ]
    )
    signs["yaw"] += np.pi * (signs["kind"] == Sign.NO_ENTRY)
    signs["number"] = limits[signs["row"]] * (signs["kind"] == Sign.SPEED_LIMIT)
    signs = signs[distances_to(posts[:, :2], signs["foot"][:, :2]) > _APART / 2]
    return np.asarray(signs[thinned(signs["foot"], _APART)])


def sign_mesh(signs: NDArray[Any]) -> Mesh:
    parts = []
    for kind, number in set(signs[["kind", "number"]].tolist()):
        alike = signs[(signs["kind"] == kind) & (signs["number"] == number)]
        parts.append(meshes.copies(_model(Sign(kind), number), alike["foot"], alike["yaw"]))
    return meshes.joined(parts)


def _successions(roadside: Roadside) -> tuple[Indices, Indices]:
    """The rows of lanes, and of those that they lead to, by a connector or directly."""
    lanes = roadside.lanes
    roads, usable = np.flatnonzero(roadside.is_road), np.flatnonzero(lanes["classes"])
    starts = KDTree(roadside.places(roads, 0.0)["position"])
    gaps, nearest = map(np.asarray, starts.query(roadside.places(usable, np.inf)["position"]))
    feeders = usable[gaps < _JOINED]
    approaches = roadside.rows_of(lanes["approach"][feeders])
    return np.where(lanes["is_connector"][feeders], approaches, feeders), roads[
        nearest[gaps < _JOINED]
    ]


def _stand(
    roadside: Roadside, kind: Sign, rows: Indices, distances: Any, side: float
) -> NDArray[Any]:
    places, signs = roadside.places(rows, distances), np.zeros(len(rows), SIGN)
    signs["foot"], has_room = roadside.beside(places, side)
    signs["kind"], signs["row"], signs["yaw"] = kind, rows, places["yaw"]
    return signs[has_room]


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
