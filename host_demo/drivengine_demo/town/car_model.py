"""One vehicle in the scene: a body, four wheels, lamps and a shadow."""

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from drivengine import Indicator, VehicleSpec
from drivengine_demo.physics.chassis import Chassis
from drivengine_demo.town import car_shapes, meshes

_SHADOW_LIFT = 0.04  # m, which is above the road's paint


class CarModel:
    """`far` is a single batch with fixed wheels. `near` has the moving parts. One is shown."""

    def __init__(
        self,
        scene: NodePath,
        vehicle: Any,
        spec: VehicleSpec,
        chassis: Chassis,
        paint: car_shapes.Rgb,
    ) -> None:
        """`vehicle` is the body's `VEHICLE` row, which says where the wheels are."""
        self._track, self._wheelbase = 2 * float(vehicle["half_track"]), spec.wheelbase
        self._hubs = [
            (float(vehicle[axle]), side * self._track / 2, chassis.wheel_radius)
            for axle in ("front_axle", "rear_axle")
            for side in (1, -1)
        ]
        body, wheel = car_shapes.body(spec, chassis, paint), car_shapes.wheel(chassis.wheel_radius)
        fixed_wheels = np.stack([wheel] * len(self._hubs))
        fixed_wheels["position"] += np.array(self._hubs)[:, None, None]
        self.root = scene.attach_new_node("car")
        self.far = meshes.attach(self.root, "far", np.concatenate([body, *fixed_wheels]))
        self.near = meshes.attach(self.root, "near", body)
        self.wheels = [meshes.attach(self.near, "wheel", wheel) for _ in self._hubs]
        self.brake_lamps = self._add_lamps(car_shapes.brake_lamps(spec))
        self.indicators = {
            Indicator.LEFT: self._add_lamps(car_shapes.indicators(spec, 1)),
            Indicator.RIGHT: self._add_lamps(car_shapes.indicators(spec, -1)),
        }
        self._shadow = meshes.attach(self.near, "shadow", car_shapes.shadow(spec))
        self._shadow.set_transparency(TransparencyAttrib.M_alpha)
        self._shadow.set_depth_write(False)
        self._shadow.set_light_off()

    def _add_lamps(self, mesh: meshes.Mesh) -> NodePath:
        lamps = meshes.attach(self.near, "lamps", mesh)
        lamps.set_light_off()
        lamps.hide()
        return lamps

    def set_detailed(self, detailed: bool) -> None:
        _set_shown(self.near, detailed)
        _set_shown(self.far, not detailed)

    def set_wheels(self, angle: float, roll: float, travel: list[float]) -> None:
        """Angles are in radians, `angle` to the left, and each wheel's `travel` is in m upwards."""
        # Panda3D's roll is about y, which is the axle here, and positive when rolling forwards.
        heading, turned = math.degrees(angle), math.degrees(roll) % 360
        for index, (x, y, z) in enumerate(self._hubs):
            steered = heading if index < 2 else 0.0
            self.wheels[index].set_pos_hpr(x, y, z + travel[index], steered, 0.0, turned)
        # The shadow lies in the plane of the contact patches, however the body leans.
        front_left, front_right, rear_left, rear_right = travel
        to_left = (front_left + rear_left - front_right - rear_right) / (2 * self._track)
        to_rear = (rear_left + rear_right - front_left - front_right) / (2 * self._wheelbase)
        height = sum(travel) / 4 + _SHADOW_LIFT
        self._shadow.set_pos_hpr(0, 0, height, 0, math.degrees(to_left), math.degrees(to_rear))

    def set_lamps(self, braking: bool, lit_indicator: int) -> None:
        _set_shown(self.brake_lamps, braking)
        for side, lamps in self.indicators.items():
            _set_shown(lamps, side == lit_indicator)


def _set_shown(node: NodePath, shown: bool) -> None:
    if shown:
        node.show()
    else:
        node.hide()
