"""Which car a pixel shows."""

import numpy as np
from panda3d.core import Point3
from scipy.spatial.transform import Rotation

from drivengine import VehicleClass
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.physics.chassis import STANDARD_CHASSIS

HEIGHTS = np.array([STANDARD_CHASSIS[kind].height for kind in VehicleClass])  # m, by class
_NEAR_MISS = 0.015  # radians, about 10 pixels: a far car is small, and it moves


def car_at(screen: Screen, cars: Rows, x: float, y: float) -> int | None:
    """The nearest car under a pixel, from the top left corner, or else one that is just missed."""
    eye, direction = _ray(screen, x, y)
    distances = np.linalg.norm(cars["position"] - eye, axis=1)
    for margins in (np.zeros(len(cars)), _NEAR_MISS * distances):
        entries = _entries(cars, eye, direction, margins)
        if (entries < VIEW_DISTANCE).any():
            return int(cars["car"][entries.argmin()])
    return None


def _ray(screen: Screen, x: float, y: float) -> tuple[Floats, Floats]:
    (width, height), near, far = screen.size, Point3(), Point3()
    screen.camera.node().get_lens().extrude((2 * x / width - 1, 1 - 2 * y / height), near, far)
    start, end = (
        np.array(screen.scene.get_relative_point(screen.camera, it)) for it in (near, far)
    )
    return start, (end - start) / np.linalg.norm(end - start)


def _entries(cars: Rows, eye: Floats, direction: Floats, margins: Floats) -> Floats:
    """How far the ray runs to each car's box. Infinite if it misses, or starts inside."""
    into_car = Rotation.from_quat(cars["rotation"]).inv()
    halves = np.column_stack([cars["length"], cars["width"], HEIGHTS[cars["vehicle_class"]]]) / 2
    starts = into_car.apply(eye - cars["position"]) - halves * (0, 0, 1)
    steps = into_car.apply(direction)
    steps[steps == 0] = 1e-12
    reach = np.copysign(halves + margins[:, None], steps)
    enters, leaves = ((-reach - starts) / steps).max(axis=1), ((reach - starts) / steps).min(axis=1)
    return np.where((enters > 0) & (enters <= leaves), enters, np.inf)
