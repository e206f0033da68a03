"""Works the camera of a replay."""

import math

import numpy as np

from drivengine import CommandSource, VehicleClass
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import Camera
from drivengine_demo.cameras.chase import ChaseCamera
from drivengine_demo.car_queries import nearest_car
from drivengine_demo.level.level import Level
from drivengine_demo.physics.chassis import STANDARD_CHASSIS

_OVERVIEW = np.array([0.0, -90.0, 60.0])  # m from the middle of the map, with nothing to follow
_LEAST_LEVEL = 1e-3  # of a direction: straight down, a picture has no top
_JUMP = 50.0  # m in one frame, from which a car was moved rather than drove


class _FollowedCar:
    def __init__(self, row: Rows) -> None:
        chassis = STANDARD_CHASSIS[VehicleClass(int(row["vehicle_class"]))]
        self.car, self.yaw, self.length = int(row["car"]), float(row["yaw"]), float(row["length"])
        self.height, self.velocity = chassis.height, np.array(row["velocity"])
        self.position: Floats = np.add(row["position"], (0.0, 0.0, chassis.centre_height))


class Operator:
    """Follows the `chosen` car while it is there, or else the recorded viewer, or else any car."""

    def __init__(self) -> None:
        self.chosen: int | None = None
        self.followed: int | None = None  # the car that the camera is behind
        self.camera = Camera(aspect=1.0)
        self._place(_OVERVIEW, -_OVERVIEW)

    def move_to(self, level: Level) -> None:
        self._level = level
        self._place(self.camera.eye, self.camera.direction)

    def choose_next(self, cars: Rows, step: int) -> None:
        """In the order of their ids, upwards with a `step` of 1 and downwards with -1."""
        ids = sorted(cars["car"].tolist())
        if self.followed in ids:
            self.chosen = ids[(ids.index(self.followed) + step) % len(ids)]
        else:
            self.chosen = nearest_car(cars, self.camera.eye, math.inf)

    def aim(self, cars: Rows, viewers: Rows, dt: float | None) -> None:
        """With no `dt`, it cuts."""
        ids = cars["car"].tolist()
        if self.chosen in ids:
            self._chase(cars[ids.index(self.chosen)], dt)
        elif len(viewers):
            self._place(viewers["position"][0], viewers["direction"][0])
        elif ids:
            car = self.followed if self.followed in ids else self._stand_in(cars)
            self._chase(cars[ids.index(car)], dt)
        else:
            self._place(self.camera.eye, self.camera.direction)

    def _stand_in(self, cars: Rows) -> int | None:
        players = cars[cars["command_source"] == CommandSource.PLAYER]
        return nearest_car(players if len(players) else cars, self.camera.eye, math.inf)

    def _place(self, eye: Floats, direction: Floats) -> None:
        direction = direction / (np.linalg.norm(direction) or 1.0)
        if math.hypot(*direction[:2]) < _LEAST_LEVEL:
            direction[1] = _LEAST_LEVEL
        self.camera, self.followed = Camera(self.camera.aspect), None
        self.camera.eye, self.camera.direction = eye, direction / np.linalg.norm(direction)

    def _chase(self, row: Rows, dt: float | None) -> None:
        camera, car = self.camera, _FollowedCar(row)
        if not isinstance(camera, ChaseCamera):
            self.camera = ChaseCamera(car, self._level, camera.aspect)
        else:
            way = np.linalg.norm(car.position - camera.subject.position)
            camera.subject = car
            if dt is None or car.car != self.followed or way > _JUMP:
                camera.cut()
            else:
                camera.follow(dt)
        self.followed = car.car
