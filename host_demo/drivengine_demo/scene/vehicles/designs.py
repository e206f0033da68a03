"""The kinds of vehicle, as whole meshes, and which of them each car gets."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine import RoadEditor, Service, Simulation, VehicleClass, VehicleSpec
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.car_queries import TWO_WHEELERS
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, ball, lit_by
from drivengine_demo.geometry.meshes import Mesh, Rgb, box
from drivengine_demo.physics.catalogue import Model, spec_of
from drivengine_demo.physics.chassis import STANDARD_CHASSIS, TRAILER, trailer_spec
from drivengine_demo.scene.vehicles import bodies, car_parts, glows, two_wheelers
from drivengine_demo.scene.vehicles.car_parts import AMBER, BEAM, BLUE, RED, TRIM, WHITE, plate

_PLAYER_PAINT = (255, 120, 20)
_COLOURS = ((204, 44, 44), (44, 96, 200), (48, 150, 96), (96, 180, 220), (132, 56, 110))
_MUTED = ((238, 238, 238), (62, 66, 74), (176, 182, 190), (206, 188, 150), (34, 58, 116))
_ANY = (*_COLOURS, *_MUTED, (150, 196, 170))
_HUB_INSET = 0.08  # m from the side
_LAMP_HEIGHT = 0.66  # m
_TANDEM = 0.65  # m from the middle of a trailer's axles to each
_PAINTS = 59  # a prime, so that neighbouring ids differ


class _Style(NamedTuple):
    build: Callable[[float, float, float], bodies.Bodywork]
    kind: Model | Service
    paints: tuple[Rgb, ...]
    beacons: tuple[Rgb, ...] = ()  # the left one and the right one
    bar: tuple[float, float] = (0.0, 0.0)  # m from the nose to the beacons, and over the chassis


_STYLES = (  # the models first, in their order
    _Style(bodies.coupe, Model.COUPE, _ANY),
    _Style(bodies.saloon, Model.SALOON, _ANY),
    _Style(bodies.hatchback, Model.HATCHBACK, _ANY),
    _Style(bodies.estate, Model.ESTATE, _ANY),
    _Style(bodies.pickup, Model.PICKUP, _ANY),
    _Style(bodies.taxi, Model.TAXI, ((250, 204, 40),)),
    _Style(bodies.van, Model.VAN, (*_ANY, WHITE, WHITE)),
    _Style(bodies.bus, Model.BUS, _COLOURS[:4]),
    _Style(bodies.box_truck, Model.BOX_TRUCK, _COLOURS),
    _Style(bodies.tanker, Model.TANKER, _COLOURS),
    _Style(two_wheelers.motorbike, Model.MOTORBIKE, _ANY),
    _Style(two_wheelers.bicycle, Model.BICYCLE, _COLOURS),
    _Style(bodies.tractor, Model.ARTICULATED, _COLOURS),
    _Style(bodies.police_car, Service.POLICE, (WHITE,), (RED, BLUE), (2.5, 0.0)),
    _Style(bodies.fire_engine, Service.FIRE, ((212, 28, 24),), (BLUE, BLUE), (1.0, -0.3)),
    _Style(bodies.ambulance, Service.AMBULANCE, (WHITE,), (BLUE, BLUE), (2.35, 0.0)),
)


class Design:
    """`near` has no wheels, as those move. `glow` is its shadow and its light, which are sheer."""

    def __init__(self, style: _Style, spec: VehicleSpec) -> None:
        is_towed = style.build is bodies.trailer
        chassis = TRAILER if is_towed else STANDARD_CHASSIS[spec.vehicle_class]
        nose, side, radius = spec.length / 2, spec.width / 2, chassis.wheel_radius
        axles = spec.wheelbase - spec.rear_axle, -spec.rear_axle
        if is_towed:
            axles = _TANDEM - spec.rear_axle, -_TANDEM - spec.rear_axle
        self.hubs = np.array([(x, y * (side - _HUB_INSET), radius) for x in axles for y in (1, -1)])
        self.steering_lock = spec.steering_lock
        outline, details = style.build(nose, side, chassis.height)
        self.has_own_wheels = spec.vehicle_class in TWO_WHEELERS
        if self.has_own_wheels:
            self.near = self.far = _painted(outline)
            self.glow = glows.shadow(nose, side / 2)
            return
        outline += _lamps(nose, side)[is_towed :: 1 + is_towed]  # a trailer has only the rear ones
        glow = [glows.shadow(nose, side)]
        glow += [] if is_towed else [glows.lamplight(nose, side, _LAMP_HEIGHT)]
        sides = zip((1, -1), (Lamp.LEFT_BEACON, Lamp.RIGHT_BEACON), style.beacons, strict=False)
        for y, lamp, colour in sides:
            centre = nose - style.bar[0], 0.33 * y * side, chassis.height + style.bar[1] + 0.07
            outline.append(lit_by(lamp, box(centre, (0.14, 0.28 * side, 0.08), colour)))
            glow += [
                lit_by(lamp, it) for it in (glows.wash(centre, colour), ball(centre, 1.1, colour))
            ]
        arches = _arches(self.hubs, side)
        self.near = _painted([*outline, *details, *_trim(nose, side), arches])
        axle_boxes = meshes.box_corners(self.hubs[::2] * (1, 0, 1), (radius, side + 0.02, radius))
        self.far = _painted([*outline, meshes.quads(axle_boxes[:, meshes.WALLS], car_parts.TYRE)])
        self.glow = meshes.joined(glow)


class Catalogue:
    """A car's design follows from its type, and its paint from its id."""

    def __init__(self) -> None:
        simulation = Simulation(RoadEditor().bake())  # a replay has no simulation to ask
        specs = [
            simulation.responder_spec(it.kind)
            if isinstance(it.kind, Service)
            else spec_of(simulation, it.kind)
            for it in _STYLES
        ]
        self.designs = [*map(Design, _STYLES, specs)]
        towed = _STYLES[Model.ARTICULATED]._replace(build=bodies.trailer)
        self.trailer = len(self.designs)
        self.designs.append(Design(towed, trailer_spec(specs[Model.ARTICULATED])))
        # For a car of no type, or of another program's: the first that has its service and class.
        self._stand_ins = np.zeros((len(Service), len(VehicleClass)), np.intp)
        for index, spec in reversed(list(enumerate(specs))):
            kinds = spec.vehicle_class if spec.service == Service.CIVILIAN else slice(None)
            self._stand_ins[spec.service, kinds] = index
        self._lengths = np.array([it.length for it in specs])
        self.specks = [_speck(simulation.standard_spec(kind)) for kind in VehicleClass]
        self._paints = np.array([np.resize(it.paints, (_PAINTS, 3)) for it in _STYLES]) / 255
        self.hubs = np.array([it.hubs for it in self.designs])
        self.has_own_wheels = np.array([it.has_own_wheels for it in self.designs])
        self.steering_locks = np.array([it.steering_lock for it in self.designs])

    def choose(
        self, cars: Rows, types: Rows, players_car: int | None
    ) -> tuple[NDArray[np.intp], Floats]:
        """The index of each car's design, and its paint from 0 to 1."""
        ids, models = cars["car"], types["vehicle_type"] % len(Model)
        is_ours = types["has_vehicle_type"] & (abs(self._lengths[models] - cars["length"]) < 0.01)
        designs = np.where(is_ours, models, self._stand_ins[cars["service"], cars["vehicle_class"]])
        paints = self._paints[designs, ids % _PAINTS]
        paints[ids == players_car] = np.divide(_PLAYER_PAINT, 255)
        return designs, paints


def _speck(spec: VehicleSpec) -> Mesh:
    nose, side, kind = spec.length / 2, spec.width / 2, spec.vehicle_class
    side /= 1 + (kind in TWO_WHEELERS)
    body = bodies.speck(nose, side, STANDARD_CHASSIS[kind].height, is_tall=kind != VehicleClass.CAR)
    lamps = [
        lit_by(Lamp.NIGHT, plate(x * (nose + 0.1), (0.2 - side, side - 0.2), (0.5, 0.8), colour))
        for x, colour in ((1, BEAM), (-1, RED))
    ]
    return _painted([body, *lamps])


def _painted(parts: list[Mesh]) -> Mesh:
    mesh = meshes.joined(parts)
    mesh["uv"][..., 0] = (mesh["colour"][..., :3] == car_parts.PAINT).all(axis=-1)
    return mesh


def _lamps(nose: float, side: float) -> list[Mesh]:
    up, lamps = (_LAMP_HEIGHT - 0.09, _LAMP_HEIGHT + 0.03), []
    for y in (1, -1):
        across = y * (side - 0.6), y * (side - 0.22)
        lamps.append(lit_by(Lamp.ALWAYS, plate(nose, across, up, BEAM)))
        lamps.append(lit_by(Lamp.BRAKE, plate(-nose, across, (up[0] + 0.04, up[1] + 0.08), RED)))
    return lamps


def _trim(nose: float, side: float) -> list[Mesh]:
    """Bumpers, the grille, number plates and indicators."""
    parts = [
        box([(x * (nose - 0.1), 0, 0.34) for x in (1, -1)], (0.13, side - 0.05, 0.1), TRIM),
        plate(nose, (-0.25, 0.25), (0.5, 0.66), TRIM),
        plate(-nose, (-0.24, 0.24), (0.5, 0.62), WHITE),
    ]
    for y, lamp in ((1, Lamp.LEFT), (-1, Lamp.RIGHT)):
        corners = [(x * (nose - 0.07), y * (side - 0.13), _LAMP_HEIGHT - 0.04 * x) for x in (1, -1)]
        parts.append(lit_by(lamp, box(corners, (0.09, 0.085, 0.06), AMBER)))
    return parts


def _arches(hubs: Floats, side: float) -> Mesh:
    arches = []
    for x, y, radius in hubs.tolist():
        outward = 1 if y > 0 else -1
        arch = car_parts.disc(1.22 * radius, outward, 10)
        arch += (x, outward * (side + 0.012), radius)
        arch[..., 2] = np.maximum(arch[..., 2], car_parts.SILL)
        arches.append(arch)
    return meshes.triangles(arches, (18, 18, 20))
