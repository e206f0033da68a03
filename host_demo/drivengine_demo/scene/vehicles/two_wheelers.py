"""A bicycle and a motorbike, each with its rider and its wheels."""

from itertools import pairwise

import numpy as np

from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb, box
from drivengine_demo.scene.vehicles.bodies import Bodywork
from drivengine_demo.scene.vehicles.car_parts import BEAM, PAINT, RED, STEEL, TRIM, TYRE

_SKIN, _TROUSERS, _HELMET = (222, 172, 132), (44, 60, 100), (236, 236, 230)

_Place = tuple[float, float]  # m ahead and up


def bicycle(nose: float, _side: float, top: float) -> Bodywork:
    radius = 0.34
    back, front, crank = (radius - nose, radius), (nose - radius, radius), (-0.1, 0.3)
    saddle, bars = (-0.28, 0.95), (0.42, 1.05)
    tubes = [(back, crank), (back, saddle), (crank, saddle), (crank, bars), (front, bars)]
    frame = [_bar(*it, 0.02, 0.02, STEEL) for it in tubes]
    wheels = [_hoop(it[0], radius, 0.05, 0.025) for it in (back, front)]
    return Bodywork([*frame, *wheels, *_rider(saddle, bars, top), *_lamps(nose, 0.75)], [])


def motorbike(nose: float, _side: float, top: float) -> Bodywork:
    radius, seat, bars = 0.32, (-0.3, 0.82), (0.45, 1.05)
    body = [
        _bar((0.15 - nose, 0.75), (0.0, 0.7), 0.09, 0.14, TRIM),
        _bar((-0.05, 0.78), (0.5, 0.85), 0.14, 0.17, PAINT),
        _bar((-0.4, 0.42), (0.3, 0.45), 0.17, 0.17, STEEL),
        _bar((nose - radius, radius), bars, 0.035, 0.09, STEEL),
    ]
    wheels = [_hoop(x * (nose - radius), radius, 0.14, 0.07) for x in (1, -1)]
    return Bodywork([*body, *wheels, *_rider(seat, bars, top), *_lamps(nose, 0.8)], [])


def _bar(start: _Place, end: _Place, half: float, wide: float, colour: Rgb, y: float = 0.0) -> Mesh:
    """A beam in the upright plane along the vehicle."""
    first, last = complex(*start), complex(*end)
    local = meshes.box_corners((0.0, 0.0, 0.0), (abs(last - first) / 2, wide, half))
    turned = (local[:, 0] + 1j * local[:, 2]) * np.exp(1j * np.angle(last - first))
    turned += (first + last) / 2
    return meshes.blocks(np.column_stack([turned.real, local[:, 1] + y, turned.imag]), colour)


def _hoop(x: float, radius: float, thickness: float, wide: float) -> Mesh:
    rim = complex(x, radius) + (radius - thickness / 2) * np.exp(1j * np.linspace(0, 2 * np.pi, 11))
    places = [(it.real, it.imag) for it in rim]
    return meshes.joined([_bar(*it, thickness / 2, wide, TYRE) for it in pairwise(places)])


def _rider(seat: _Place, bars: _Place, top: float) -> list[Mesh]:
    shoulders, knee = (seat[0] + 0.3, top - 0.3), (seat[0] + 0.4, seat[1] - 0.2)
    parts = [
        _bar(seat, shoulders, 0.11, 0.19, PAINT),
        box((shoulders[0] + 0.08, 0.0, top - 0.17), (0.09, 0.085, 0.09), _SKIN),
        box((shoulders[0] + 0.06, 0.0, top - 0.06), (0.13, 0.11, 0.06), _HELMET),
        box((bars[0], 0.0, bars[1]), (0.02, 0.28, 0.02), TRIM),
    ]
    for side in (1, -1):
        parts.append(_bar(shoulders, bars, 0.045, 0.045, PAINT, 0.23 * side))
        parts.append(_bar(seat, knee, 0.07, 0.06, _TROUSERS, 0.17 * side))
        parts.append(_bar(knee, (seat[0] + 0.2, 0.25), 0.06, 0.05, _TROUSERS, 0.2 * side))
    return parts


def _lamps(nose: float, height: float) -> list[Mesh]:
    return [
        lit_by(Lamp.ALWAYS, box((nose - 0.42, 0.0, height + 0.12), (0.05, 0.06, 0.05), BEAM)),
        lit_by(Lamp.NIGHT, box((0.2 - nose, 0.0, height), (0.04, 0.06, 0.04), RED)),
    ]
