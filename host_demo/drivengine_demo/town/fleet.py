"""Shows the cars that are in the picture, with more care the nearer they are.

How a car looks follows from its id and its state, and not from who moves it, so a hand-over
between the physics and the simulation does not show.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from panda3d.core import NodePath

from drivengine import Alarm, Body, Indicator, RoadEditor, Simulation, VehicleClass
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.town.camera import VIEW_DISTANCE
from drivengine_demo.town.car_model import CarModel, Design
from drivengine_demo.town.car_shapes import LIVERIES
from drivengine_demo.town.cars import Rows
from drivengine_demo.town.meshes import Floats
from drivengine_demo.town.stage import Stage

PHYSICAL_TINT, KINEMATIC_TINT = (255, 70, 200), (60, 230, 255)
_PLAYER_PAINT = (255, 120, 20)
_PAINTS = (
    (200, 40, 40),
    (40, 90, 190),
    (236, 236, 236),
    (60, 62, 68),
    (172, 178, 186),
    (44, 140, 90),
    (238, 200, 60),
    (96, 176, 216),
    (124, 50, 96),
    (200, 184, 150),
    (30, 52, 104),
)
_TINTS = (None, KINEMATIC_TINT, PHYSICAL_TINT)
_NEAR = 90.0  # m within which wheels and lamps work
_FADE, _FADE_STEPS = 60.0, 8  # m before the view distance over which a car fades out
_OVERHANG = 4.0  # m round a car's footprint: its roof, and a frame of its body's motion
_FLASH = 0.7  # s: the period of an indicator
_SIREN_FLASH, _LIGHTS_FLASH = 0.4, 1.0  # s: the periods of beacons

# What is kept of a car from one picture to the next.
_SHOWN = np.dtype(
    [
        ("car", "i8"),
        ("pose", "f8", 7),  # the position, then w, x, y, z
        ("look", "i8", 3),  # whether it is near, its step of fading, and its tint
        ("beacons", "i1", 2),  # whether the left one and the right one are lit
        ("roll", "f8"),  # radians by which the wheels have turned
    ]
)


class Fleet:
    """Python runs only for the cars in the picture, and only for what has changed about them."""

    def __init__(self, scene: NodePath, stage: Stage) -> None:
        self._root, self._stage = scene.attach_new_node("cars"), stage
        catalogue = Simulation(RoadEditor().bake())  # a replay has no simulation to ask
        specs = [catalogue.standard_spec(kind) for kind in VehicleClass]
        chassis = [STANDARD_CHASSIS[kind] for kind in VehicleClass]
        self._designs = [
            [Design(*vehicle, paint) for paint in _PAINTS]
            for vehicle in zip(specs, chassis, strict=True)
        ]
        self._players_design = Design(specs[0], chassis[0], _PLAYER_PAINT)
        self._responders_designs: dict[int, Design] = {}  # by service
        for service, livery in LIVERIES.items():
            spec = catalogue.responder_spec(service)
            design = Design(spec, STANDARD_CHASSIS[spec.vehicle_class], livery.paint)
            self._responders_designs[service] = design
        self._locks = np.array([spec.steering_lock for spec in specs])
        self._wheel_radii = np.array([it.wheel_radius for it in chassis])
        self._pool: dict[Design, list[CarModel]] = defaultdict(list)
        self._shown, self._shown_at = np.zeros(0, _SHOWN), stage.time
        self.models: dict[int, CarModel] = {}  # by car
        self.is_tinted = False

    def update(self) -> None:
        stage = self._stage
        cars = stage.cars()
        radii = cars["length"] / 2 + _OVERHANG
        seen = np.flatnonzero(stage.camera.sees(cars["position"], radii))
        cars = cars.take(seen[np.argsort(cars["car"][seen])])
        travel = stage.refine(cars)
        before = self._deal_models(cars)
        shown = before.copy()
        shown["pose"] = np.hstack([cars["position"], np.roll(cars["rotation"], 1, axis=1)])
        shown["look"], shown["beacons"] = self._looks(cars), self._beacons(cars)
        way = cars["speed"] * (stage.time - self._shown_at)
        shown["roll"] += way / self._wheel_radii[cars["vehicle_class"]]
        for car, pose in _changes(before, shown, "pose"):
            self.models[car].root.set_pos_quat(tuple(pose[:3]), tuple(pose[3:]))
        for car, (is_near, fading, tint) in _changes(before, shown, "look"):
            self.models[car].set_look(is_near, fading / _FADE_STEPS, _TINTS[tint])
        for car, are_lit in _changes(before, shown, "beacons"):
            self.models[car].set_beacons(are_lit)
        near = np.flatnonzero(shown["look"][:, 0])
        self._work_details(cars.take(near), shown["roll"][near], travel[near])
        self._shown, self._shown_at = shown, stage.time

    def _deal_models(self, cars: Rows) -> Rows:
        """Take models back and give them out. Returns a `_SHOWN` row for each car, as it was."""
        stays = np.isin(self._shown["car"], cars["car"], assume_unique=True)
        for car in self._shown["car"][~stays].tolist():
            model = self.models.pop(car)
            model.root.detach_node()
            self._pool[model.design].append(model)
        before, is_new = np.zeros(len(cars), _SHOWN), np.ones(len(cars), bool)
        before["car"], before["look"], before["beacons"] = cars["car"], -1, -1
        rows = np.searchsorted(cars["car"], self._shown["car"][stays])
        before[rows], is_new[rows] = self._shown[stays], False
        for car, kind, service in cars[["car", "vehicle_class", "service"]][is_new].tolist():
            is_players = car == self._stage.players_car
            design = self._players_design if is_players else self._designs[kind][car % len(_PAINTS)]
            design = self._responders_designs.get(service, design)
            pool = self._pool[design]
            self.models[car] = pool.pop() if pool else CarModel(self._root, design)
            self.models[car].root.reparent_to(self._root)
        return before

    def _looks(self, cars: Rows) -> Rows:
        distances = np.linalg.norm(cars["position"] - self._stage.camera.eye, axis=1)
        fading = np.floor(np.clip((VIEW_DISTANCE - distances) / _FADE, 0, 1) * _FADE_STEPS)
        tints = self.is_tinted * (1 + (cars["body"] == Body.PHYSICAL))
        return np.column_stack([distances < _NEAR, fading, tints])

    def _beacons(self, cars: Rows) -> Rows:
        periods = np.where(cars["alarm"] == Alarm.SIREN, _SIREN_FLASH, _LIGHTS_FLASH)
        is_left = (self._stage.time / periods + cars["car"] % 17 / 17) % 1 < 0.5
        is_on = cars["alarm"] != Alarm.OFF
        return np.column_stack([is_on & is_left, is_on & ~is_left])

    def _work_details(self, cars: Rows, rolls: Floats, travel: Floats) -> None:
        angles = -cars["steering"] * self._locks[cars["vehicle_class"]]
        is_lit = (self._stage.time / _FLASH + cars["car"] % 17 / 17) % 1 < 0.5  # not all in step
        indicators = np.where(is_lit, cars["indicator"], Indicator.OFF)
        columns = cars["car"], angles, rolls, travel, cars["brake_lights"], indicators
        for car, *wheels, braking, indicator in zip(*(it.tolist() for it in columns), strict=True):
            self.models[car].set_wheels(*wheels)
            self.models[car].set_lamps(braking, indicator)


def _changes(before: Rows, now: Rows, field: str) -> Iterator[tuple[int, list[Any]]]:
    rows = np.flatnonzero((before[field] != now[field]).any(axis=1))
    return zip(now["car"][rows].tolist(), now[field][rows].tolist(), strict=True)
