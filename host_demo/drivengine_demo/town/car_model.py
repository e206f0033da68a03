"""One vehicle in the scene: a body, four wheels, lamps and a shadow."""

import math

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from drivengine import Indicator, VehicleSpec
from drivengine_demo.physics.chassis import Chassis
from drivengine_demo.town import car_shapes, meshes

_SHADOW_LIFT = 0.04  # m, which is above the road's paint
_HUB_INSET = 0.13  # m from the side


class Design:
    """The meshes of one vehicle in one paint, which all its models share."""

    def __init__(self, spec: VehicleSpec, chassis: Chassis, paint: car_shapes.Rgb) -> None:
        self.track, self.wheelbase = spec.width - 2 * _HUB_INSET, spec.wheelbase
        self.hubs = [
            (axle, side * self.track / 2, chassis.wheel_radius)
            for axle in (spec.wheelbase - spec.rear_axle, -spec.rear_axle)
            for side in (1, -1)
        ]
        body, wheel = car_shapes.body(spec, chassis, paint), car_shapes.wheel(chassis.wheel_radius)
        fixed_wheels = np.stack([wheel] * len(self.hubs))
        fixed_wheels["position"] += np.array(self.hubs)[:, None, None]
        self.root = NodePath("car")
        meshes.attach(self.root, "far", np.concatenate([body, *fixed_wheels]))
        near = meshes.attach(self.root, "near", body)
        for _ in self.hubs:
            meshes.attach(near, "wheel", wheel)
        sides = car_shapes.indicators(spec, 1), car_shapes.indicators(spec, -1)
        for lamps in (car_shapes.brake_lamps(spec), *sides):
            meshes.attach(near, "lamps", lamps).set_light_off()
        shadow = meshes.attach(near, "shadow", car_shapes.shadow(spec))
        shadow.set_transparency(TransparencyAttrib.M_alpha)
        shadow.set_depth_write(False)
        shadow.set_light_off()
        shadow.set_color_off()  # which keeps its own colours under a tint
        if spec.service in car_shapes.LIVERIES:
            for leftward in (1, -1):
                lit = car_shapes.beacon(spec, chassis, leftward, is_lit=True)
                meshes.attach(self.root, "beacon", lit).set_light_off()


class CarModel:
    """`far` is a single batch with fixed wheels. `near` has the moving parts. One is shown."""

    def __init__(self, scene: NodePath, design: Design) -> None:
        self.design, self.root = design, design.root.copy_to(scene)
        self.far, self.near, *self.beacons = self.root.children
        *self.wheels, self.brake_lamps, left, right, self._shadow = self.near.children
        self.indicators = {Indicator.LEFT: left, Indicator.RIGHT: right}

    def set_look(self, detailed: bool, opacity: float, tint: car_shapes.Rgb | None) -> None:
        """A `tint` takes the place of all its colours."""
        set_shown(self.near, detailed)
        set_shown(self.far, not detailed)
        self.root.set_transparency(opacity < 1)
        self.root.set_alpha_scale(opacity)
        for part in (self.near, self.far):
            if tint is None:
                part.clear_color()
            else:
                part.set_color(*(channel / 255 for channel in tint))

    def set_wheels(self, angle: float, roll: float, travel: list[float]) -> None:
        """Angles are in radians, `angle` to the left, and each wheel's `travel` is in m upwards."""
        # Panda3D's roll is about y, which is the axle here, and positive when rolling forwards.
        design, heading, turned = self.design, math.degrees(angle), math.degrees(roll) % 360
        for index, (x, y, z) in enumerate(design.hubs):
            steered = heading if index < 2 else 0.0
            self.wheels[index].set_pos_hpr(x, y, z + travel[index], steered, 0.0, turned)
        # The shadow lies in the plane of the contact patches, however the body leans.
        front_left, front_right, rear_left, rear_right = travel
        to_left = (front_left + rear_left - front_right - rear_right) / (2 * design.track)
        to_rear = (rear_left + rear_right - front_left - front_right) / (2 * design.wheelbase)
        height = sum(travel) / 4 + _SHADOW_LIFT
        self._shadow.set_pos_hpr(0, 0, height, 0, math.degrees(to_left), math.degrees(to_rear))

    def set_lamps(self, braking: bool, lit_indicator: int) -> None:
        set_shown(self.brake_lamps, braking)
        for side, lamps in self.indicators.items():
            set_shown(lamps, side == lit_indicator)

    def set_beacons(self, are_lit: list[bool]) -> None:
        """The left one and the right one, if it has any. They show at any distance."""
        for beacon, is_lit in zip(self.beacons, are_lit, strict=False):
            set_shown(beacon, is_lit)


def set_shown(node: NodePath, shown: bool) -> None:
    if shown:
        node.show()
    else:
        node.hide()
