"""Shows every body of the physics where it is, with more care the nearer it is."""

import numpy as np
from panda3d.core import NodePath, Quat

from drivengine import TRANSFORM, Indicator
from drivengine_demo.town.car_model import CarModel
from drivengine_demo.town.meshes import Floats
from drivengine_demo.town.world import World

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
_NEAR = 90.0  # m within which wheels and lamps work
_FAR = 450.0  # m beyond which a car is not drawn
_FLASH = 0.7  # s: the period of an indicator


class Fleet:
    """Bodies are pooled and keep their size, so each keeps its model too."""

    def __init__(self, scene: NodePath, world: World) -> None:
        self._root, self._world = scene.attach_new_node("cars"), world
        self.models: dict[int, CarModel] = {}
        self._shown: set[int] = set()
        self._near: set[int] = set()

    def update(self, eye: Floats) -> None:
        host = self._world.traffic.host
        distances = np.linalg.norm(host.vehicles["centre"][host.active] - eye, axis=1)
        shown: list[int] = host.active[distances < _FAR].tolist()
        near: list[int] = host.active[distances < _NEAR].tolist()
        self._choose_models(set(shown), set(near))
        transforms = np.zeros(len(shown), TRANSFORM)
        host.read_transforms(shown, transforms)
        poses = zip(transforms["position"].tolist(), transforms["rotation"].tolist(), strict=True)
        for body, (position, (x, y, z, w)) in zip(shown, poses, strict=True):
            self.models[body].root.set_pos_quat(tuple(position), Quat(w, x, y, z))
        wheels = (
            host.vehicles[it][near].tolist() for it in ("wheel_angle", "wheel_roll", "travel")
        )
        for body, angle, roll, travel in zip(near, *wheels, strict=True):
            self.models[body].set_wheels(angle, roll, travel)
        self._update_lamps(eye)

    def _choose_models(self, shown: set[int], near: set[int]) -> None:
        for body in self._shown - shown:
            self.models[body].root.stash()
        for body in shown - self._shown:
            if body in self.models:
                self.models[body].root.unstash()
            else:
                self.models[body] = self._new_model(body)
        for body in (shown - self._shown) | (near ^ self._near):
            self.models[body].set_detailed(body in near)
        self._shown, self._near = shown, near

    def _new_model(self, body: int) -> CarModel:
        host = self._world.traffic.host
        paint = _PLAYER_PAINT if body == self._world.player.body else _PAINTS[body % len(_PAINTS)]
        return CarModel(
            self._root, host.vehicles[body], host.specs[body], host.chassis[body], paint
        )

    def _update_lamps(self, eye: Floats) -> None:
        world, cars = self._world, self._world.cars()
        # A little beyond the near cars, since these positions are a frame old.
        cars = cars[np.linalg.norm(cars["position"] - eye, axis=1) < _NEAR + 10.0]
        for car, braking, indicator in cars[["car", "brake_lights", "indicator"]].tolist():
            body = world.traffic.mirror.body_of(car)
            if body is not None and body in self._near:
                is_lit = (world.time / _FLASH + 0.37 * body) % 1 < 0.5  # not all in step
                self.models[body].set_lamps(braking, indicator if is_lit else Indicator.OFF)
        if world.player.body in self._near:
            self.models[world.player.body].set_lamps(world.player.is_braking, Indicator.OFF)
