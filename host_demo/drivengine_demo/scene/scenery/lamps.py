"""Street lamps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivengine import RoadType
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, ball, lit_by
from drivengine_demo.geometry.meshes import Mesh, box
from drivengine_demo.scene.scenery.roadside import Roadside, distances_to, thinned

LAMP = np.dtype([("foot", "f8", 3), ("yaw", "f8")])  # its arm reaches along its own x
_SPACING, _APART = 9.0, 23.0  # m between the places that are tried, and at least between lamps
_FROM_POSTS = 2.0  # m to a sign or a traffic light
_HEIGHT, _ARM = 7.2, 2.0  # m
_STEEL, _LIGHT = (84, 92, 100), (255, 232, 170)


def plan_lamps(roadside: Roadside, posts: Floats) -> NDArray[Any]:
    """`LAMP` rows along the kerbs, clear of `posts` and of bridges overhead."""
    places = roadside.spaced(
        roadside.is_road & (roadside.lanes["road_type"] != RoadType.OFF_ROAD), _SPACING
    )
    lamps = np.zeros(len(places), LAMP)
    lamps["foot"], has_room = roadside.beside(places, roadside.kerb_side)
    lamps["yaw"] = places["yaw"] - roadside.kerb_side * np.pi / 2
    lamps = lamps[has_room & (distances_to(posts[:, :2], lamps["foot"][:, :2]) > _FROM_POSTS)]
    lamps = lamps[roadside.paving.is_clear(lamps["foot"], _ARM + 1, (2.0, _HEIGHT + 2))]
    return np.asarray(lamps[thinned(lamps["foot"], _APART)])


def pool_centres(lamps: NDArray[Any]) -> Floats:
    return meshes.placed([(1.5 * _ARM, 0, 0)], lamps["foot"], lamps["yaw"])[:, 0]


def lamp_mesh(lamps: NDArray[Any]) -> Mesh:
    pole = meshes.turned_solid([(0.12, -0.4), (0.06, _HEIGHT)], 4)
    arm = meshes.box_corners((_ARM / 2, 0, _HEIGHT), (_ARM / 2, 0.04, 0.04))
    arm[:, 2] += 0.12 * arm[:, 0]
    head = meshes.box_corners((_ARM, 0, _HEIGHT + 0.28), (0.42, 0.17, 0.06))
    glass = lit_by(Lamp.NIGHT, box((_ARM, 0, _HEIGHT + 0.17), (0.34, 0.14, 0.05), _LIGHT))
    parts = meshes.triangles(pole, _STEEL), meshes.hoods([arm, head], _STEEL), glass
    return meshes.copies(meshes.joined(parts), lamps["foot"], lamps["yaw"]).reshape(-1, 3)


def halo_mesh(lamps: NDArray[Any]) -> Mesh:
    halo = ball((_ARM, 0, _HEIGHT + 0.1), 1.0, _LIGHT, 130)
    return meshes.copies(halo, lamps["foot"], lamps["yaw"]).reshape(-1, 3)
