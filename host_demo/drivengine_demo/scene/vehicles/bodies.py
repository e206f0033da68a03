"""The bodywork of each kind of vehicle, from half its length, half its width and its height."""

from typing import NamedTuple

import numpy as np

from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb, box
from drivengine_demo.scene.vehicles.car_parts import (
    AMBER,
    BACK,
    FRONT,
    GLASS,
    PAINT,
    RED,
    SILL,
    STEEL,
    TRIM,
    WHITE,
    Span,
    block,
    hull,
    panes,
    side_panes,
)

_NAVY, _YELLOW, _CABIN_LIGHT = (24, 48, 140), (250, 220, 50), (190, 200, 190)


class Bodywork(NamedTuple):
    outline: list[Mesh]  # all that is seen from afar
    details: list[Mesh]


def saloon(nose: float, side: float, roof: float) -> Bodywork:
    return _car(nose, side, (0.96, roof), (-0.68, 0.44), (-0.42, 0.1), 2)


def hatchback(nose: float, side: float, roof: float) -> Bodywork:
    return _car(nose, side, (0.98, roof + 0.03), (-0.95, 0.46), (-0.66, 0.1), 2)


def coupe(nose: float, side: float, roof: float) -> Bodywork:
    return _car(nose, side, (0.9, roof - 0.14), (-0.8, 0.34), (-0.34, 0.0), 1)


def estate(nose: float, side: float, roof: float) -> Bodywork:
    body = _car(nose, side, (1.02, roof + 0.1), (-0.97, 0.44), (-0.87, 0.17), 3)
    rails = [(-0.36 * nose, y * (side - 0.36), roof + 0.13) for y in (-1, 1)]
    body.details.append(box(rails, (0.42 * nose, 0.025, 0.03), TRIM))
    return body


def pickup(nose: float, side: float, roof: float) -> Bodywork:
    body = _car(nose, side, (1.02, roof + 0.12), (-0.24, 0.46), (-0.19, 0.2), 1)
    bed = block((0.1 - nose, -0.27 * nose), side - 0.24, (0.9, 1.035))
    body.outline.append(meshes.hoods(bed, TRIM))
    return body


def taxi(nose: float, side: float, roof: float) -> Bodywork:
    body = saloon(nose, side, roof)
    sign = box((-0.15 * nose, 0, roof + 0.07), (0.08, 0.24, 0.07), (255, 236, 150))
    body.details.extend([lit_by(Lamp.ALWAYS, sign), _chequers(nose, side, (0.62, 0.72), 12, TRIM)])
    return body


def police_car(nose: float, side: float, roof: float) -> Bodywork:
    body = saloon(nose, side, roof)
    band = block((-0.8 * nose, 0.8 * nose), side, (0.42, 0.76))
    body.outline.append(side_panes(band, (0, 1), (0, 1), _NAVY))
    bonnet = meshes.fan((0.3, 0, -0.04), (0, 0.4, 0), 4) + np.array([0.62 * nose, 0, 0.945])
    body.details.append(_chequers(nose, side + 0.008, (0.42, 0.76), 5, _YELLOW))
    body.details.append(meshes.triangles(bonnet, _NAVY))
    return body


def van(nose: float, side: float, roof: float) -> Bodywork:
    stations = [(-nose, side, 1.3), (nose - 0.95, side, 1.3), (nose, side - 0.06, 1.0)]
    upper = block((-nose, nose - 0.85), side, (1.13, roof), (0.04 - nose, nose - 1.6), 0.12)
    outline = [
        hull(stations),
        meshes.hoods(upper, PAINT),
        panes(upper, FRONT, (0.06, 0.94), (0.2, 0.84)),
        side_panes(upper, (0.74, 0.97), (0.2, 0.78)),
        panes(upper, BACK, [(0.1, 0.47), (0.53, 0.9)], (0.3, 0.75)),
    ]
    return Bodywork(outline, [_mirrors(nose - 1.15, side, 1.42)])


def ambulance(nose: float, side: float, roof: float) -> Bodywork:
    body = van(nose, side, roof - 0.15)
    cell = block((-nose - 0.005, nose - 2.15), side + 0.03, (0.95, roof))
    body.outline.append(meshes.blocks(cell, PAINT))
    body.outline.append(side_panes(cell, (0, 1), (0.0, 0.16), RED))
    body.outline.append(panes(cell, BACK, (0, 1), (0.0, 0.16), RED))
    body.details.append(panes(cell, BACK, [(0.12, 0.46), (0.54, 0.88)], (0.45, 0.82)))
    for across, up in (((0.38, 0.62), (0.49, 0.69)), ((0.46, 0.54), (0.29, 0.89))):
        body.outline.append(side_panes(cell, across, up, RED))
    body.details.append(_chequers(nose, side, (0.6, 0.9), 6, _YELLOW))
    return body


def bus(nose: float, side: float, roof: float) -> Bodywork:
    lower = block((-nose, nose), side, (SILL, 1.3))
    upper = block((-nose, nose), side, (1.3, roof - 0.3), (0.05 - nose, nose - 0.15), 0.05)
    top = block((0.05 - nose, nose - 0.15), side - 0.05, (roof - 0.3, roof - 0.15), None, 0.2)
    starts = np.linspace(0.03, 0.865, 8)
    windows = side_panes(
        upper, np.column_stack([starts, starts + 0.108]), (0.1, 0.82), _CABIN_LIGHT
    )
    outline = [
        meshes.blocks(lower, PAINT),
        meshes.hoods(upper, PAINT),
        meshes.hoods(top, WHITE),
        lit_by(Lamp.NIGHT, windows),
        panes(upper, FRONT, (0.04, 0.96), (0.0, 0.76)),
        panes(upper, BACK, (0.12, 0.88), (0.35, 0.8)),
    ]
    details = [
        lit_by(Lamp.ALWAYS, panes(upper, FRONT, (0.2, 0.8), (0.82, 0.94), AMBER)),
        side_panes(lower, (0, 1), (0.86, 0.97), WHITE),
        panes(lower, BACK, (0.28, 0.72), (0.5, 0.92), TRIM),
        box([(x * nose, 0, roof - 0.08) for x in (-0.5, 0.35)], (0.9, 0.7, 0.08), STEEL),
        _mirrors(nose - 0.2, side, 2.2),
    ]
    return Bodywork(outline, details)


def box_truck(nose: float, side: float, roof: float) -> Bodywork:
    body, cargo = _lorry(nose, side, 2.9), block((-nose, nose - 2.3), side, (1.15, roof))
    body.outline.append(meshes.blocks(cargo, WHITE))
    body.outline.append(side_panes(cargo, (0.05, 0.95), (0.2, 0.45), PAINT))
    body.details.append(side_panes(cargo, (0.6, 0.95), (0.52, 0.6), PAINT))
    body.details.append(panes(cargo, BACK, [(0.04, 0.49), (0.51, 0.96)], (0.04, 0.96), STEEL))
    return body


def tanker(nose: float, side: float, roof: float) -> Bodywork:
    body, front = _lorry(nose, side, 2.9), nose - 2.3
    radius = min(side, (roof - 1.1) / 2)
    profile = [(0, -nose), (radius, 0.3 - nose), (radius, front - 0.3), (0, front)]
    tank = meshes.turned_solid(profile, 8)[..., [2, 0, 1]] + np.array([0, 0, roof - radius])
    body.outline.append(meshes.triangles(tank, (206, 210, 216)))
    body.details.append(box([(x, 0, roof - 0.04) for x in (-3, -1, 1)], (0.3, 0.3, 0.1), PAINT))
    return body


def tractor(nose: float, side: float, roof: float) -> Bodywork:
    return _lorry(nose, side, roof)


def trailer(nose: float, side: float, roof: float) -> Bodywork:
    cargo = block((-nose, nose), side, (1.25, roof))
    frame = block((-nose, nose - 4.0), side - 0.1, (SILL + 0.15, 1.25))
    outline = [
        meshes.blocks(cargo, WHITE),
        meshes.blocks(frame, TRIM),
        side_panes(cargo, (0.03, 0.97), (0.2, 0.5), PAINT),
    ]
    return Bodywork(
        outline, [panes(cargo, BACK, [(0.04, 0.49), (0.51, 0.96)], (0.04, 0.96), STEEL)]
    )


def fire_engine(nose: float, side: float, roof: float) -> Bodywork:
    body, deck, cab = _lorry(nose, side, roof - 0.3), roof - 0.55, nose - 2.2
    rear = block((-nose, cab), side, (0.55, deck))
    lockers = [(0.04, 0.32), (0.36, 0.64), (0.68, 0.96)]
    rails = [((cab - nose) / 2, y, deck + 0.2) for y in (-0.45, 0.45)]
    rungs = [(x, 0, deck + 0.25) for x in np.arange(0.4 - nose, cab - 0.2, 0.6)]
    body.outline.append(meshes.hoods(rear, PAINT))
    body.outline.append(side_panes(rear, lockers, (0.42, 0.92), STEEL))
    body.outline.append(side_panes(rear, (0, 1), (0.27, 0.36), _YELLOW))
    body.details.append(panes(rear, BACK, (0.2, 0.8), (0.3, 0.92), STEEL))
    body.details.append(box(rails, ((cab + nose) / 2, 0.05, 0.2), WHITE))
    body.details.append(box(rungs, (0.04, 0.45, 0.04), WHITE))
    return body


def speck(nose: float, side: float, roof: float, *, is_tall: bool) -> Mesh:
    """Any vehicle, from so far that it is a few pixels high."""
    if is_tall:
        body = block((-nose, nose), side, (0.1, roof))
        return meshes.joined(
            [meshes.hoods(body, PAINT), panes(body, FRONT, (0, 1), (0.5, 0.85), layer=6)]
        )
    cabin = block((-0.8 * nose, 0.45 * nose), side, (0.9, roof), (-0.5 * nose, 0.1 * nose), 0.25)
    glass, top = meshes.quads(cabin[meshes.WALLS], GLASS), meshes.quads(cabin[4:], PAINT)
    return meshes.joined([meshes.hoods(block((-nose, nose), side, (0.1, 0.9)), PAINT), glass, top])


def _car(nose: float, side: float, up: Span, foot: Span, top: Span, windows: int) -> Bodywork:
    """`up` is the waist and the roof. The cabin's `foot` and `top` are in half lengths."""
    waist, roof = up
    stations = [
        (-nose, side - 0.08, waist - 0.05),
        (-0.82 * nose, side, waist),
        (foot[1] * nose, side, waist),
        (0.84 * nose, side, waist - 0.11),
        (nose, side - 0.1, waist - 0.2),
    ]
    along, over = ((back * nose, front * nose) for back, front in (foot, top))
    cabin = block(along, side - 0.12, (waist - 0.03, roof), over, 0.18)
    edges = np.linspace(0.07, 0.98, windows + 1)
    outline = [
        hull(stations),
        meshes.hoods(cabin, PAINT),
        panes(cabin, FRONT, (0.05, 0.95), (0.1, 0.93)),
        panes(cabin, BACK, (0.08, 0.92), (0.2, 0.9)),
        side_panes(cabin, np.column_stack([edges[:-1], edges[1:] - 0.035]), (0.14, 0.88)),
    ]
    return Bodywork(outline, [_mirrors(along[1] - 0.3, side - 0.08, waist + 0.06)])


def _lorry(nose: float, side: float, roof: float) -> Bodywork:
    """A cab on a bare frame."""
    lower = block((nose - 2.1, nose), side, (SILL + 0.1, 1.7))
    upper = block((nose - 2.1, nose), side, (1.7, roof), (nose - 2.1, nose - 0.3), 0.08)
    outline = [
        meshes.blocks(block((-nose, nose - 2.1), side - 0.1, (SILL + 0.15, 1.15)), TRIM),
        meshes.blocks(lower, PAINT),
        meshes.hoods(upper, PAINT),
        panes(upper, FRONT, (0.05, 0.95), (0.05, 0.74)),
        side_panes(upper, (0.42, 0.94), (0.05, 0.7)),
    ]
    grille = panes(lower, FRONT, (0.24, 0.76), (0.35, 0.85), TRIM)
    return Bodywork(outline, [grille, _mirrors(nose - 0.3, side, 2.1)])


def _mirrors(x: float, side: float, height: float) -> Mesh:
    return box([(x, y * (side + 0.07), height) for y in (-1, 1)], (0.04, 0.09, height / 18), PAINT)


def _chequers(nose: float, side: float, up: Span, count: int, colour: Rgb) -> Mesh:
    edges = np.linspace(0, 1, 2 * count)
    return side_panes(
        block((-0.8 * nose, 0.8 * nose), side, up), edges.reshape(-1, 2), (0, 1), colour
    )
