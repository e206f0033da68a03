"""Low-poly vehicles, in m from the centre of the footprint at road level: x ahead, y left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from drivengine import Service, VehicleClass, VehicleSpec
from drivengine_demo.physics.chassis import GROUND_CLEARANCE, Chassis
from drivengine_demo.town import meshes
from drivengine_demo.town.meshes import Mesh

Rgb = tuple[int, int, int]
Span = tuple[float, float]  # from and to

_GLASS, _TRIM, _TYRE, _CARGO = (48, 66, 86), (40, 41, 44), (26, 26, 28), (228, 228, 222)
_HUB_SECTORS = [(200, 202, 206), (200, 202, 206), (90, 92, 98)] * 4  # spokes, to show the roll
_HEADLAMP, _TAIL_LAMP = (250, 248, 225), (120, 20, 20)
_BRAKE_LAMP, _INDICATOR = (255, 36, 26), (255, 176, 10)
_BLUE, _RED, _WHITE = (40, 110, 255), (255, 36, 26), (244, 244, 240)
_STEEL = (186, 190, 196)
_HALF_TYRE = 0.16
_LAMP_HEIGHT = 0.7


class Livery(NamedTuple):
    paint: Rgb
    stripe: Rgb
    stripe_heights: Span
    beacons: tuple[Rgb, Rgb]  # the left one and the right one
    bar_from_nose: float


LIVERIES = {
    Service.POLICE: Livery(_WHITE, (20, 40, 130), (0.52, 0.79), (_RED, _BLUE), 2.6),
    Service.FIRE: Livery((205, 24, 20), (250, 225, 70), (1.25, 1.5), (_BLUE, _BLUE), 1.3),
    Service.AMBULANCE: Livery(_WHITE, (220, 36, 30), (0.8, 0.95), (_BLUE, _BLUE), 2.0),
}


def body(spec: VehicleSpec, chassis: Chassis, paint: Rgb) -> Mesh:
    nose, side = spec.length / 2, spec.width / 2
    truck = _fire_engine if spec.service == Service.FIRE else _truck
    upper = {
        VehicleClass.CAR: _saloon,
        VehicleClass.VAN: _van,
        VehicleClass.BUS: _bus,
        VehicleClass.TRUCK: truck,
    }[spec.vehicle_class](nose, side, chassis.height, paint)
    bumpers = [
        _slab((x - 0.12, x + 0.12), side + 0.01, (GROUND_CLEARANCE - 0.01, 0.5), _TRIM)
        for x in (0.08 - nose, nose - 0.08)
    ]
    lamps = [
        _lamp(x, y * (side - 0.42), (0.02, 0.2, 0.07), colour)
        for x, colour in ((nose, _HEADLAMP), (-nose, _TAIL_LAMP))
        for y in (-1, 1)
    ]
    markings = _markings(spec, chassis) if spec.service in LIVERIES else []
    return np.concatenate([*upper, *bumpers, *lamps, *markings])


def beacon(spec: VehicleSpec, chassis: Chassis, leftward: int, *, is_lit: bool) -> Mesh:
    """Half of a responder's light bar: 1 for the left, -1 for the right. Lit, it looks larger."""
    livery, reach = LIVERIES[spec.service], spec.width / 6
    centre = spec.length / 2 - livery.bar_from_nose, leftward * reach, chassis.height + 0.1
    half_size = np.add((0.14, reach - 0.04, 0.07), 0.06 * is_lit)
    colour = np.multiply(livery.beacons[leftward < 0], 1.0 if is_lit else 0.45)
    return meshes.blocks(meshes.box_corners(centre, half_size), colour)


def brake_lamps(spec: VehicleSpec) -> Mesh:
    x, y = -spec.length / 2, spec.width / 2 - 0.42
    return np.concatenate([_lamp(x, it, (0.04, 0.22, 0.09), _BRAKE_LAMP) for it in (-y, y)])


def indicators(spec: VehicleSpec, leftward: float) -> Mesh:
    """The two lamps on the corners of one side: 1 for the left, -1 for the right."""
    x, y = spec.length / 2 - 0.08, leftward * (spec.width / 2 - 0.08)
    return np.concatenate([_lamp(it, y, (0.13, 0.12, 0.09), _INDICATOR) for it in (-x, x)])


def wheel(radius: float) -> Mesh:
    """About its own centre, with the axle along y."""
    sides, parts = len(_HUB_SECTORS), []
    for outward in (-1, 1):
        disc = meshes.fan((0, 0, radius), (outward * radius, 0, 0), sides)
        face = np.array([0.0, outward * _HALF_TYRE, 0.0])
        parts.append(meshes.triangles(disc + face, _TYRE))
        parts.append(meshes.triangles(0.62 * disc + 1.08 * face, _HUB_SECTORS))
    rim = meshes.fan((0, 0, radius), (radius, 0, 0), sides)[:, [1, 2, 2, 1]]
    tread = rim + np.outer([-1, -1, 1, 1], (0, _HALF_TYRE, 0))
    return np.concatenate([*parts, meshes.quads(tread, _TYRE)])


def shadow(spec: VehicleSpec) -> Mesh:
    corners = meshes.BLOCK_CORNERS[:4] * (spec.length / 2 + 0.1, spec.width / 2 + 0.15, 0)
    mesh = meshes.quads(corners, (0, 0, 0))
    mesh["colour"][..., 3] = 95
    return mesh


def _saloon(nose: float, side: float, roof: float, paint: Rgb) -> list[Mesh]:
    cabin, top = (-0.76 * nose, 0.42 * nose), (-0.5 * nose, 0.1 * nose)
    pillar = (-0.22 * nose, -0.17 * nose)
    return [
        _slab((-nose, nose), side, (GROUND_CLEARANCE, 0.8), paint),
        _slab((-nose, nose), side, (0.8, 0.95), paint, (0.12 - nose, 0.6 * nose), 0.06),
        _slab(cabin, side - 0.08, (0.95, roof - 0.05), _GLASS, top, 0.16),
        _slab(pillar, side - 0.07, (0.95, roof - 0.05), paint, pillar, 0.16),
        _slab(top, side - 0.23, (roof - 0.05, roof), paint, (top[0] + 0.1, top[1] - 0.1), 0.05),
    ]


def _van(nose: float, side: float, roof: float, paint: Rgb) -> list[Mesh]:
    bulkhead, brow = nose - 2.0, nose - 1.3
    return [
        _slab((-nose, nose), side, (GROUND_CLEARANCE, 0.95), paint),
        _slab((-nose, nose), side, (0.95, 1.25), paint, (-nose, nose - 0.6)),
        _slab((-nose, bulkhead), side, (1.25, 1.95), paint, inset=0.08),
        _slab((bulkhead, nose - 0.65), side, (1.25, 1.95), _GLASS, (bulkhead, brow), 0.08),
        _slab((-nose, brow), side - 0.08, (1.95, roof), paint, (0.05 - nose, brow - 0.4), 0.1),
        _slab((-nose - 0.02, -nose), side - 0.3, (1.4, 1.85), _GLASS),
    ]


def _bus(nose: float, side: float, roof: float, paint: Rgb) -> list[Mesh]:
    pillars = np.linspace(0.2 - nose, nose - 1.2, 8)
    return [
        _slab((-nose, nose), side, (GROUND_CLEARANCE, 1.4), paint),
        _slab((0.02 - nose, nose - 0.02), side - 0.03, (1.4, 2.55), _GLASS),
        *(_slab((x - 0.08, x + 0.08), side, (1.4, 2.55), paint) for x in pillars),
        _slab((-nose, nose), side, (2.55, roof - 0.2), paint),
        _slab((-nose, nose), side, (roof - 0.2, roof), _CARGO, (0.2 - nose, nose - 0.3), 0.2),
    ]


def _truck(nose: float, side: float, roof: float, paint: Rgb) -> list[Mesh]:
    cab, top = (nose - 2.1, nose), (nose - 2.1, nose - 0.2)
    return [
        _slab((-nose, cab[0]), side - 0.1, (GROUND_CLEARANCE + 0.1, 1.15), _TRIM),
        _slab((-nose, cab[0] - 0.2), side, (1.15, roof), _CARGO),
        _slab(cab, side, (GROUND_CLEARANCE, 1.75), paint),
        _slab(cab, side, (1.75, 2.55), _GLASS, top, 0.06),
        _slab(top, side - 0.06, (2.55, 3.0), paint, (top[0], top[1] - 0.7), 0.1),
    ]


def _fire_engine(nose: float, side: float, roof: float, paint: Rgb) -> list[Mesh]:
    cab, top, deck = (nose - 2.4, nose), (nose - 2.4, nose - 0.2), roof - 0.45
    lockers = np.linspace(1.3 - nose, cab[0] - 1.3, 3)
    rungs = np.arange(0.4 - nose, cab[0] - 0.2, 0.5)
    rails = [((cab[0] - nose) / 2, y, deck + 0.2) for y in (-0.45, 0.45)]
    return [
        _slab((-nose, nose), side, (GROUND_CLEARANCE, 1.75), paint),
        _slab((-nose, cab[0]), side, (1.75, deck), paint),
        _slab(cab, side, (1.75, 2.55), _GLASS, top, 0.06),
        _slab(top, side - 0.06, (2.55, roof), paint, (top[0], top[1] - 0.6), 0.1),
        *(_slab((x - 0.95, x + 0.95), side + 0.02, (1.65, deck - 0.2), _STEEL) for x in lockers),
        *(_slab((x, x + 0.08), 0.45, (deck + 0.15, deck + 0.25), _STEEL) for x in rungs),
        meshes.blocks(meshes.box_corners(rails, ((cab[0] + nose) / 2, 0.05, 0.2)), _STEEL),
    ]


def _markings(spec: VehicleSpec, chassis: Chassis) -> list[Mesh]:
    """A responder's stripe and unlit light bar, and an ambulance's cross."""
    livery, nose, side = LIVERIES[spec.service], spec.length / 2, spec.width / 2
    bar, roof = nose - livery.bar_from_nose, chassis.height
    parts = [
        _slab((-nose - 0.01, nose + 0.01), side + 0.015, livery.stripe_heights, livery.stripe),
        _slab((bar - 0.16, bar + 0.16), spec.width / 3, (roof - 0.02, roof + 0.04), _TRIM),
        *(beacon(spec, chassis, leftward, is_lit=False) for leftward in (1, -1)),
    ]
    if spec.service == Service.AMBULANCE:
        arms = (0.36, side + 0.015, 0.12), (0.12, side + 0.015, 0.36)
        parts.append(meshes.blocks(meshes.box_corners((-1.0, 0.0, 1.48), arms), livery.stripe))
    return parts


def _slab(
    along: Span, side: float, up: Span, colour: Rgb, top: Span | None = None, inset: float = 0.0
) -> Mesh:
    """A block across the vehicle. Its top may have its own span, and be `inset` on both sides."""
    levels = ((along, side, up[0]), (top or along, side - inset, up[1]))
    corners = [
        corner
        for (back, front), y, z in levels
        for corner in ((back, -y, z), (front, -y, z), (front, y, z), (back, y, z))
    ]
    return meshes.blocks(corners, colour)


def _lamp(x: float, y: float, half_size: ArrayLike, colour: Rgb) -> Mesh:
    return meshes.blocks(meshes.box_corners((x, y, _LAMP_HEIGHT), half_size), colour)
