"""The player's car: from keys, which are on or off, to a wheel and pedals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from drivengine import CONTROLS, Transform, VehicleSpec
from drivengine_demo.physics.host import BulletHost
from drivengine_demo.town.meshes import Floats

_CORNERING = 8.0  # m/s² that a held steering key asks for, which is within the tyres' grip
_STEER_TIME, _CENTRE_TIME = 0.22, 0.1  # s: time constants
_STANDING = 0.5  # m/s below which the car may change direction
_SERVICE_BRAKE = 0.7  # of the pedal
_ENGINE_BRAKE = 0.05


@dataclass(frozen=True)
class Intent:
    """What the held keys ask for."""

    forward: bool = False
    backward: bool = False
    left: bool = False
    right: bool = False
    full_brake: bool = False


class Player:
    def __init__(self, host: BulletHost, spec: VehicleSpec) -> None:
        self._host, self._spec = host, spec
        self.body = host.create_body(spec)
        self.is_braking = False
        self._wheel = 0.0  # -1 to 1 of the steering that the speed allows, positive to the right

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
        return float(self._host.vehicles["velocity"][self.body] @ self.forward)

    def set_down(self, spot: Any) -> None:
        """Stand the car on a `SPOT`."""
        attitude = Rotation.from_euler("ZY", (spot["yaw"], -math.atan(spot["grade"])))
        x, y, z, w = attitude.as_quat().tolist()
        self._host.place_body(self.body, Transform(tuple(spot["position"].tolist()), (x, y, z, w)))
        self._wheel = 0.0

    def drive(self, intent: Intent, dt: float) -> None:
        speed, wanted = self.speed, intent.right - intent.left
        self._wheel += (
            (wanted - self._wheel) * dt / (dt + (_STEER_TIME if wanted else _CENTRE_TIME))
        )
        safe_angle = math.atan2(_CORNERING * self._spec.wheelbase, speed * speed)
        controls = np.zeros(1, CONTROLS)
        controls["steering"] = self._wheel * min(safe_angle / self._spec.steering_lock, 1.0)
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
