"""Draws street lamps, from `POST` rows."""

from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, ball, lit_by
from drivengine_demo.geometry.meshes import Mesh, box
from drivengine_demo.level.posts import LAMP_ARM, LAMP_HEIGHT, POST_RADIUS

_STEEL, _LIGHT = (84, 92, 100), (255, 232, 170)


def pool_centres(lamps: Rows) -> Floats:
    return meshes.placed([(1.5 * LAMP_ARM, 0, 0)], lamps["position"], lamps["yaw"])[:, 0]


def lamp_mesh(lamps: Rows) -> Mesh:
    pole = meshes.turned_solid([(POST_RADIUS, -0.4), (0.06, LAMP_HEIGHT)], 4)
    arm = meshes.box_corners((LAMP_ARM / 2, 0, LAMP_HEIGHT), (LAMP_ARM / 2, 0.04, 0.04))
    arm[:, 2] += 0.12 * arm[:, 0]
    head = meshes.box_corners((LAMP_ARM, 0, LAMP_HEIGHT + 0.28), (0.42, 0.17, 0.06))
    glass = lit_by(Lamp.NIGHT, box((LAMP_ARM, 0, LAMP_HEIGHT + 0.17), (0.34, 0.14, 0.05), _LIGHT))
    parts = meshes.triangles(pole, _STEEL), meshes.hoods([arm, head], _STEEL), glass
    return meshes.copies(meshes.joined(parts), lamps["position"], lamps["yaw"]).reshape(-1, 3)


def halo_mesh(lamps: Rows) -> Mesh:
    halo = ball((LAMP_ARM, 0, LAMP_HEIGHT + 0.1), 1.0, _LIGHT, 130)
    return meshes.copies(halo, lamps["position"], lamps["yaw"]).reshape(-1, 3)
