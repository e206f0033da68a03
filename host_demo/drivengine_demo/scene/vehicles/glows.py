"""The sheer things round a vehicle, which fade to their edges: its shadow and its lamps' light."""

import numpy as np

from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, fading, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb
from drivengine_demo.scene.vehicles.car_parts import AMBER, BEAM, RED

_LIFT = 0.045  # m, which is above the road's paint
_SHADOW_ALPHA, _PENUMBRA = 120, 0.3  # of 255, and m
_WASH = 6.5  # m round a beacon
_THROW = 9.0  # m from the nose to the middle of the headlamps' pool


def shadow(nose: float, side: float) -> Mesh:
    inner, outer = (
        meshes.BLOCK_CORNERS[:4] * (nose + spread, side + spread, 0) + (0, 0, _LIFT)
        for spread in (-_PENUMBRA / 2, _PENUMBRA)
    )
    rim = np.stack([outer, np.roll(outer, -1, axis=0), np.roll(inner, -1, axis=0), inner], axis=1)
    mesh = meshes.quads([inner, *rim], (0, 0, 0))
    mesh["colour"][..., 3] = _SHADOW_ALPHA * (np.abs(mesh["position"][..., 0]) < nose)
    return lit_by(Lamp.ALWAYS, mesh)


def lamplight(nose: float, side: float, height: float) -> Mesh:
    pool = meshes.fan((_THROW, 0, 0.1), (0, 3.0, 0), 8) + np.array([nose + _THROW, 0, 0.16])
    pool[:, 0] = nose + 0.4 * _THROW, 0, 0.11  # brightest near the car
    parts = [lit_by(Lamp.NIGHT, fading(pool, BEAM, 120))]
    for y, indicator in ((1, Lamp.LEFT), (-1, Lamp.RIGHT)):
        front, back = ((x * (nose + 0.06), y * (side - 0.41), height) for x in (1, -1))
        parts.append(lit_by(Lamp.NIGHT, _halo(front, 0.55, BEAM, 255)))
        parts.append(lit_by(Lamp.NIGHT, _halo(back, 0.36, RED, 200)))
        parts.append(lit_by(Lamp.BRAKE, _halo(back, 0.5, RED, 170)))
        for x in (1, -1):
            corner = x * (nose + 0.07), y * (side - 0.1), height
            parts.append(lit_by(indicator, _halo(corner, 0.34, AMBER, 230)))
    return meshes.joined(parts)


def wash(centre: tuple[float, float, float], colour: Rgb) -> Mesh:
    """A beacon's light on the road below it."""
    disc = meshes.fan((_WASH, 0, 0), (0, _WASH, 0), 10) + np.array([*centre[:2], 2 * _LIFT])
    return fading(disc, colour, 90)


def _halo(centre: tuple[float, float, float], radius: float, colour: Rgb, alpha: int) -> Mesh:
    """It faces away from the middle of the car."""
    disc = meshes.fan((0, np.sign(centre[0]) * radius, 0), (0, 0, 0.75 * radius), 6)
    return fading(disc + np.array(centre), colour, alpha)
