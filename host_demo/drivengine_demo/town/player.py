"""The player's car: which one it is, and from keys, which are on or off, to a wheel and pedals."""

import math
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from drivengine import CONTROLS, CommandSource, Transform, VehicleSpec
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.town.intent import Intent
from drivengine_demo.town.meshes import Floats

_CORNERING = 8.0  # m/s² that a held steering key asks for, which is within the tyres' grip
_STEER_TIME, _CENTRE_TIME = 0.22, 0.1  # s: time constants
_STANDING = 0.5  # m/s below which the car may change direction
_SERVICE_BRAKE = 0.7  # of the pedal
_ENGINE_BRAKE = 0.05


class Player:
    """Always sits in one of the simulation's cars, which keeps its body even if the AI drives."""

    def __init__(self, traffic: PhysicalTraffic, spot: Any) -> None:
        self._simulation, self._mirror = traffic.simulation, traffic.mirror
        self._host = traffic.host
        self._own_body = self._host.create_body(self._simulation.standard_spec())
        self.is_driving, self.is_braking = True, False
        self._wheel = 0.0  # -1 to 1 of the steering that the speed allows, positive to the right
        self.start_anew(spot)

    @property
    def spec(self) -> VehicleSpec:
        return self._host.specs[self.body]

    @property
    def length(self) -> float:
        return self.spec.length

    @property
    def height(self) -> float:
        return self._host.chassis[self.body].height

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
        x, y, _ = self.forward
        return math.atan2(y, x)

    @property
    def speed(self) -> float:
        """In m/s, negative in reverse."""
        return float(self.velocity @ self.forward)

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
        self.set_driving(True)
        self._mirror.sync()
        self.body = dict(self._mirror.bodies())[car]

    def set_driving(self, is_driving: bool) -> None:
        source = CommandSource.PLAYER if is_driving else CommandSource.AI
        self._simulation.set_command_source(self.car, source)
        self.is_driving, self._wheel = is_driving, 0.0

    def set_down(self, spot: Any) -> None:
        """Stand the car on a `SPOT`."""
        attitude = Rotation.from_euler("ZY", (spot["yaw"], -math.atan(spot["grade"])))
        x, y, z, w = attitude.as_quat().tolist()
        self._host.place_body(self.body, Transform(tuple(spot["position"].tolist()), (x, y, z, w)))
        self._wheel = 0.0

    def drive(self, intent: Intent, dt: float) -> None:
        if not self.is_driving:
            return
        speed, wanted = self.speed, intent.right - intent.left
        self._wheel += (
            (wanted - self._wheel) * dt / (dt + (_STEER_TIME if wanted else _CENTRE_TIME))
        )
        safe_angle = math.atan2(_CORNERING * self.spec.wheelbase, speed * speed)
        controls = np.zeros(1, CONTROLS)
        controls["steering"] = self._wheel * min(safe_angle / self.spec.steering_lock, 1.0)
        throttle, brake = _pedals(intent, speed)
        controls["throttle"], controls["brake"] = throttle, brake
        self._host.apply_controls([self.body], controls)
        self.is_braking = brake >= _SERVICE_BRAKE


def _pedals(intent: Intent, speed: float) -> tuple[float, float]:
    """Throttle and brake. A key that opposes the motion brakes first, and then drives."""
    direction = intent.forward - intent.backward
    if intent.full_brake:
        return 0.0, 1.0
    if direction * speed < -_STANDING or (intent.forward and intent.backward):
        return 0.0, _SERVICE_BRAKE
    if direction:
        return float(direction), 0.0
    return 0.0, _SERVICE_BRAKE if abs(speed) < _STANDING else _ENGINE_BRAKE
