"""The transforms and colours of people's limbs, for many people at once."""

from functools import cache

import numpy as np

from drivengine import Activity
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.instancing import Copies

# Of a person 1.75 m tall, who faces along x. Each part is a box that hangs from its joint.
_LEGS, _ARMS, _TORSO, _HEAD, _HAIR = slice(0, 2), slice(2, 4), 4, 5, 6
_JOINTS = np.array(
    [
        *((0.0, side * 0.1, 0.9) for side in (1, -1)),
        *((0.0, side * 0.255, 1.44) for side in (1, -1)),
        *((0.0, 0.0, 1.47), (0.01, 0.0, 1.71), (-0.015, 0.0, 1.75)),
    ]
)
_SIZES = np.array(
    [
        *[(0.16, 0.16, 0.9)] * 2,
        *[(0.11, 0.1, 0.62)] * 2,
        *((0.23, 0.4, 0.62), (0.2, 0.18, 0.24), (0.2, 0.2, 0.11)),
    ]
)
_SWINGS = np.array([1.0, -1.0, -0.8, 0.8, 0.0, 0.0, 0.0])  # each arm goes with the other leg
_STRIDE = 1.6  # m in which both legs take a step
_SWING = 0.33, 0.9  # radians for each m/s, and at most
_STOOP = 0.07  # radians for each m/s
_HEIGHTS = 0.9, 1.08  # times the model's
_LYING = np.pi / 2, 0.12  # radians; and m from the ground to its back
_HANDS_UP = 2.6  # radians, of one who flees

_SHIRTS = [
    *((196, 58, 52), (48, 96, 176), (236, 200, 72), (64, 140, 96), (238, 238, 232)),
    *((52, 54, 62), (226, 128, 52), (140, 84, 160), (92, 176, 196), (222, 132, 160)),
]
_TROUSERS = [(44, 60, 100), (38, 38, 44), (120, 104, 80), (84, 88, 96), (70, 100, 140)]
_SKINS = [(244, 208, 178), (222, 172, 132), (176, 122, 82), (110, 72, 48)]
_HAIRS = [(30, 24, 20), (84, 54, 30), (200, 164, 90), (170, 170, 170), (140, 62, 30)]


def limb() -> Mesh:
    """A painted cube of 1 m, below the origin."""
    mesh = meshes.box((0.0, 0.0, -0.5), (0.5, 0.5, 0.5), (255, 255, 255))
    mesh["uv"][..., 0] = 1.0
    return mesh


def limbs_of(people: Rows, sizes: Floats) -> Copies:
    """(people, parts, 4, 4) copies of `limb`, from `PERSON_STATE` rows and a scale for each."""
    speeds, activities = people["speed"], people["activity"]
    is_down = activities == Activity.TAKEN_OVER.value
    sway = np.sin(people["distance"] * (2 * np.pi / _STRIDE))
    swings = np.outer(sway * np.minimum(_SWING[0] * speeds, _SWING[1]), _SWINGS)
    swings[activities == Activity.FLEEING.value, _ARMS] -= _HANDS_UP
    scales = sizes * np.interp(people["look"] % 251, (0, 250), _HEIGHTS)
    bodies = _about_z(people["yaw"]) @ _about_y(np.where(is_down, -_LYING[0], _STOOP * speeds))
    bodies *= scales[:, None, None]
    feet = people["position"].copy()
    feet[:, 2] += np.where(is_down, _LYING[1], scales * 0.45 * (np.cos(swings[:, 0]) - 1))
    copies = np.zeros((len(people), len(_JOINTS), 4, 4), np.float32)
    copies[..., :3, :3] = bodies[:, None] @ (_about_y(swings) * _SIZES[:, None])
    copies[..., :3, 3] = feet[:, None] + _JOINTS @ bodies.swapaxes(1, 2)
    copies[..., 3, :3] = _wardrobe()[people["look"] % len(_wardrobe())]
    return copies


@cache
def _wardrobe() -> Floats:
    """The colour of each part, for every choice from the palettes."""
    looks = np.arange(len(_TROUSERS) * len(_SKINS) * len(_HAIRS) * len(_SHIRTS))
    paints = np.empty((len(looks), len(_JOINTS), 3))
    for parts, palette in ((_LEGS, _TROUSERS), (_HEAD, _SKINS), (_HAIR, _HAIRS), (_ARMS, _SHIRTS)):
        looks, chosen = np.divmod(looks, len(palette))
        paints.swapaxes(0, 1)[parts] = np.array(palette)[chosen] / 255
    paints[:, _TORSO] = paints[:, _ARMS.start]
    return paints


def _about_y(angles: Floats) -> Floats:
    turns = np.zeros((*angles.shape, 3, 3))
    turns[..., 0, 0] = turns[..., 2, 2] = np.cos(angles)
    turns[..., 0, 2], turns[..., 1, 1], turns[..., 2, 0] = np.sin(angles), 1.0, -np.sin(angles)
    return turns


def _about_z(angles: Floats) -> Floats:
    return _about_y(angles)[..., [2, 0, 1], :][..., [2, 0, 1]]
