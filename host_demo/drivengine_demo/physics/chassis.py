"""The physical side of a vehicle, which the driver is never told."""

from dataclasses import dataclass

from msgspec.structs import replace

from drivengine import VehicleClass, VehicleSpec

GRAVITY = 9.81


@dataclass(frozen=True)
class Chassis:
    mass: float  # kg
    height: float  # m, of the roof
    centre_height: float  # m, of the centre of mass
    wheel_radius: float
    drive: float  # m/s² at full throttle and low speed
    power: float  # W/kg
    brakes: float  # m/s² at full pedal
    # Cargo, as a factor on the mass. Engine, brakes and tyres stay as they are.
    load: float = 1.0
    steering_lag: float = 0.04  # s
    may_sleep: bool = False  # PyBullet then stops simulating a body that has stood for a while
    # m under the box that collides. That has no sloping spoiler to ride up on, so it has to clear
    # a kerb with the nose on its bump stops.
    ground_clearance: float = 0.4

    def inertia(self, spec: VehicleSpec) -> tuple[float, float, float]:
        x, y, z = (0.9 * size for size in (spec.length, spec.width, self.height))
        share = self.mass * self.load / 12
        return share * (y * y + z * z), share * (x * x + z * z), share * (x * x + y * y)


STANDARD_CHASSIS = {
    VehicleClass.CAR: Chassis(1400, 1.45, 0.52, 0.33, drive=4.4, power=75, brakes=9.0),
    VehicleClass.VAN: Chassis(2400, 2.2, 0.68, 0.36, drive=3.8, power=50, brakes=8.5),
    VehicleClass.BUS: Chassis(13000, 3.1, 0.95, 0.5, drive=3.2, power=22, brakes=7.5),
    VehicleClass.TRUCK: Chassis(11000, 3.4, 1.0, 0.5, drive=3.2, power=24, brakes=7.5),
    VehicleClass.MOTORBIKE: Chassis(
        300, 1.6, 0.3, 0.32, drive=4.4, power=100, brakes=8.0, ground_clearance=0.28
    ),
    VehicleClass.BICYCLE: Chassis(
        100, 1.75, 0.25, 0.34, drive=2.0, power=8, brakes=5.0, ground_clearance=0.28
    ),
    VehicleClass.ARTICULATED: Chassis(8000, 3.4, 0.9, 0.5, drive=5.0, power=45, brakes=7.5),
}
TRAILER = Chassis(8000, 3.9, 1.2, 0.5, drive=0.0, power=0, brakes=6.0)
DECK = 1.25  # m: the height of a tractor's fifth wheel


def trailer_spec(lorry: VehicleSpec) -> VehicleSpec:
    """As a vehicle whose front axle is the kingpin."""
    length, wheelbase = lorry.trailer_length or 0.0, lorry.trailer_wheelbase or 0.0
    offset = kingpin_of(lorry) - wheelbase / 2
    return replace(lorry, length=length, wheelbase=wheelbase, axle_offset=offset)


def kingpin_of(lorry: VehicleSpec) -> float:
    """Ahead of the trailer's centre."""
    return (lorry.trailer_length or 0.0) / 2 - (lorry.trailer_overhang or 0.0)
