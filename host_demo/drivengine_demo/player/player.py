"""The player's car: which one it is, where it is, and who works its controls."""

import math
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from drivengine import CONTROLS, Alarm, CommandSource, EventKind, Transform, VehicleSpec
from drivengine_demo.arrays import Floats
from drivengine_demo.physics.chassis import Chassis
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.gearbox import Gearbox
from drivengine_demo.player.handling import ENGINE_BRAKE, Wheel, pedals
from drivengine_demo.player.intent import Intent
from drivengine_demo.player.room import trailer_offset


class Player:
    """Always sits in one of the simulation's cars, which keeps its body even if the AI drives."""

    def __init__(self, traffic: PhysicalTraffic, spot: Any) -> None:
        self._simulation, self._mirror = traffic.simulation, traffic.mirror
        self._host = traffic.host
        self._own_body = self._host.create_body(self._simulation.standard_spec())
        self.is_driving, self.is_braking = True, False
        self.is_honking = self.has_siren_on = False
        self._wheel, self.gearbox = Wheel(), Gearbox()
        self.start_anew(spot)

    @property
    def spec(self) -> VehicleSpec:
        return self._host.specs[self.body]

    @property
    def chassis(self) -> Chassis:
        return self._host.chassis[self.body]

    @property
    def length(self) -> float:
        return self.spec.length

    @property
    def height(self) -> float:
        return self.chassis.height

    @property
    def grip(self) -> float:
        """Of the road, as a share of what it has when dry."""
        return self._host.grip

    @property
    def velocity(self) -> Floats:
        return np.array(self._host.vehicles["velocity"][self.body])

    @property
    def position(self) -> Floats:
        """Of the centre of mass."""
        return np.array(self._host.vehicles["centre"][self.body])

    @property
    def forward(self) -> Floats:
        x, y, z, w = self._host.vehicles["rotation"][self.body].tolist()
        return np.array([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)])

    @property
    def yaw(self) -> float:
        x, y, _ = self.forward.tolist()
        return math.atan2(y, x)

    @property
    def speed(self) -> float:
        """In m/s, negative in reverse."""
        return self.motion[0]

    @property
    def motion(self) -> tuple[float, float]:
        """In m/s: forwards, and to the left."""
        (x, y, z), (east, north, up) = self.forward.tolist(), self.velocity.tolist()
        return x * east + y * north + z * up, x * north - y * east

    @property
    def skid(self) -> float:
        """The m/s at which the rear tyres slide over the ground."""
        vehicle, (speed, drift) = self._host.vehicles[self.body], self.motion
        across = drift - float(vehicle["spin"][2]) * self.spec.rear_axle
        return math.hypot(across, speed if vehicle["handbrake"] else 0.0) * bool(
            vehicle["grounded"]
        )

    @property
    def zone(self) -> str | None:
        """The name of the smallest zone that the car is in."""
        x, y, z = self.position.tolist()
        return next(iter(self._simulation.zones_at((x, y, z))), None)

    def ahead(self, distance: float) -> Floats:
        """The point so far in front of the car, on a level with it."""
        return np.add(
            self.position, (distance * math.cos(self.yaw), distance * math.sin(self.yaw), 0)
        )

    def start_anew(self, spot: Any) -> None:
        """In the player's own body, which no car may be using."""
        self.body = self._own_body
        self.set_down(spot)
        self.car = self.first_car = self._mirror.adopt(self.body, self.spec)
        self.has_siren_on = False
        self.set_driving(True)

    def board(self, car: int) -> None:
        """Take the wheel of another car. The one that is left joins the traffic."""
        simulation = self._simulation
        if simulation.has_car(self.car):
            self.set_driving(False)
            simulation.set_protected(self.car, False)
            simulation.set_physical(self.car, None)
        self.car = car
        simulation.set_protected(car, True)
        simulation.set_physical(car, True)
        simulation.set_command_source(car, CommandSource.PLAYER)  # which gets it a body at once
        self._mirror.sync()
        self.body = dict(self._mirror.bodies())[car]
        self.set_driving(True)

    def set_driving(self, is_driving: bool) -> None:
        source = CommandSource.PLAYER if is_driving else CommandSource.AI
        self._simulation.set_command_source(self.car, source)
        self.is_driving, self._wheel = is_driving, Wheel()
        self._host.vehicles["handbrake"][self.body] = False
        if is_driving:
            self.has_siren_on = bool(self._simulation.state_of(self.car).alarm == Alarm.SIREN)
        elif self.has_siren_on:
            self.set_siren(False)

    def set_down(self, spot: Any) -> None:
        """Stand the car on a `SPOT`, with any trailer in line behind it."""
        attitude = Rotation.from_euler("ZY", (spot["yaw"], -math.atan(spot["grade"])))
        x, y, z, w = attitude.as_quat().tolist()
        if has_trailer := self.body in self._host.trailers:
            self._host.park_body(self.body)  # which uncouples it
        self._host.place_body(self.body, Transform(tuple(spot["position"].tolist()), (x, y, z, w)))
        if has_trailer:
            behind = spot["position"] + attitude.apply((-trailer_offset(self.spec), 0.0, 0.0))
            self._host.place_trailer(self.body, Transform(tuple(behind.tolist()), (x, y, z, w)))
        self._wheel = Wheel()

    def set_siren(self, is_on: bool) -> None:
        self._simulation.set_alarm(self.car, Alarm.SIREN if is_on else Alarm.OFF)
        self.has_siren_on = is_on

    def hear(self, event: Any) -> None:
        """Dispatch lets a car go soon after the player takes it, and undoes what it had set."""
        is_own = event.kind == EventKind.RESPONDER_RELEASED and event.car == self.car
        if is_own and self._simulation.has_car(self.car):
            self._simulation.set_physical(self.car, True)
            if self.is_driving:
                self.set_siren(self.has_siren_on)

    def drive(self, intent: Intent, dt: float) -> None:
        vehicle, (speed, drift) = self._host.vehicles[self.body], self.motion
        self.is_honking = intent.horn
        if self.is_driving:
            steering = self._wheel.turn(
                intent, self.spec, self.chassis, (speed, drift), self.grip, dt
            )
            throttle, brake = pedals(intent, speed)
            self._host.apply_controls(
                [self.body], np.array([(0, steering, throttle, brake)], CONTROLS)
            )
            vehicle["handbrake"], self.is_braking = intent.handbrake, brake > ENGINE_BRAKE
        self.gearbox.update(self.spec.vehicle_class, speed, float(vehicle["throttle"]), dt)
