"""Vehicle classes and sizes: what the bake makes room for and what the driver steers."""

from enum import IntEnum
from math import hypot, radians, tan
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from drivengine_core.errors import ArgumentError
from drivengine_core.quantities import measure

# In m/s²: the first guess at a vehicle that declares neither, and what a kinematic one is.
FULL_THROTTLE, FULL_BRAKE = 4.0, 8.0

VehicleType = Annotated[int, Meta(ge=0, lt=1 << 31)]


class VehicleClass(IntEnum):
    """Decides which lanes a vehicle may use and which turns it is sent through."""

    CAR = 0
    VAN = 1
    BUS = 2
    TRUCK = 3
    MOTORBIKE = 4
    BICYCLE = 5


class Service(IntEnum):
    """Whom a vehicle works for. Dispatch sends any that is not a civilian's."""

    CIVILIAN = 0
    POLICE = 1
    FIRE = 2
    AMBULANCE = 3


class VehicleSpec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a driver has to know about a vehicle. It needs no mass, power or gains."""

    length: Annotated[float, measure("length", 1.5, 12.0)]
    width: Annotated[float, measure("length", 0.5, 2.6)]
    wheelbase: Annotated[float, measure("length", 1.0, 8.0)]
    # How far the middle of the wheelbase lies ahead of the centre of the footprint.
    axle_offset: Annotated[float, measure("length", -2.0, 2.0)] = 0.0
    # The front wheels turn by steering_lock * |steering| ** steering_exponent.
    steering_lock: Annotated[float, measure("angle", 0.2, 1.3)]
    steering_exponent: Annotated[float, Meta(ge=0.25, le=4.0)] = 1.0
    vehicle_class: VehicleClass = VehicleClass.CAR
    service: Service = Service.CIVILIAN
    vehicle_type: VehicleType | None = None  # the host's own number for it
    top_speed: Annotated[float, measure("length", 2.0, 150.0)] | None = None  # None: by its class
    # What it can do on a dry, level road, in lengths per second squared.
    most_acceleration: Annotated[float, measure("length", 0.5, 20.0)] | None = None
    most_braking: Annotated[float, measure("length", 1.5, 30.0)] | None = None
    most_cornering: Annotated[float, measure("length", 1.5, 30.0)] | None = None
    steering_delay: Annotated[float, Meta(ge=0.0, le=0.5)] | None = None  # s, as a first guess

    @property
    def rear_axle(self) -> float:
        """How far the rear axle lies behind the centre of the footprint."""
        return self.wheelbase / 2 - self.axle_offset


def _standard(kind: VehicleClass, size: tuple[float, float, float], lock: float) -> VehicleSpec:
    length, width, wheelbase = size
    return VehicleSpec(
        length=length,
        width=width,
        wheelbase=wheelbase,
        steering_lock=radians(lock),
        vehicle_class=kind,
    )


STANDARD_SPECS = {
    spec.vehicle_class: spec
    for spec in (
        _standard(VehicleClass.CAR, (4.4, 1.8, 2.7), 38),
        _standard(VehicleClass.VAN, (5.3, 2.0, 3.3), 40),
        _standard(VehicleClass.BUS, (12.0, 2.5, 6.0), 50),
        _standard(VehicleClass.TRUCK, (10.0, 2.5, 5.6), 47),
        _standard(VehicleClass.MOTORBIKE, (2.1, 0.8, 1.4), 35),
        _standard(VehicleClass.BICYCLE, (1.8, 0.6, 1.1), 40),
    )
}

RESPONDER_SPECS = {
    service: replace(STANDARD_SPECS[kind], service=service)
    for service, kind in (
        (Service.POLICE, VehicleClass.CAR),
        (Service.FIRE, VehicleClass.TRUCK),
        (Service.AMBULANCE, VehicleClass.VAN),
    )
}

# In m/s, as their speed limiters are set in Europe; and the usual pace of a cyclist (HCM).
TOP_SPEEDS = {VehicleClass.BUS: 100 / 3.6, VehicleClass.TRUCK: 90 / 3.6, VehicleClass.BICYCLE: 5.7}

# The tightest centre line that each class is sent along, in m. It leaves lock for corrections.
TIGHTEST_RADIUS = {
    VehicleClass.CAR: 4.2,
    VehicleClass.VAN: 5.0,
    VehicleClass.BUS: 7.5,
    VehicleClass.TRUCK: 7.5,
    VehicleClass.MOTORBIKE: 4.2,
    VehicleClass.BICYCLE: 4.2,
}
ALL_CLASSES = (1 << len(VehicleClass)) - 1
LONG_CLASSES = 1 << VehicleClass.BUS | 1 << VehicleClass.TRUCK
SHORT_CLASSES = ALL_CLASSES - LONG_CLASSES
TWO_WHEELERS = 1 << VehicleClass.MOTORBIKE | 1 << VehicleClass.BICYCLE
BAKED_CLASSES = ALL_CLASSES - TWO_WHEELERS  # where the others may go follows from these


class Envelope(NamedTuple):
    """The largest body of a size tier, in m. The bake sweeps it along every connector."""

    length: float
    width: float
    rear_axle: float


SMALL, LARGE = 0, 1  # size tiers
ENVELOPES = (Envelope(5.4, 2.1, 1.65), Envelope(12.0, 2.6, 3.0))


def size_tier(spec: VehicleSpec) -> int:
    small = ENVELOPES[SMALL]
    return SMALL if spec.length <= small.length and spec.width <= small.width else LARGE


def routing_class(spec: VehicleSpec) -> VehicleClass:
    """The class whose lanes and turns a vehicle keeps to: its own, unless it outgrows that."""
    if abs(spec.axle_offset) + spec.wheelbase / 2 > spec.length / 2 or spec.rear_axle < 0.3:
        raise ArgumentError("the axles must lie within the vehicle, on either side of its centre")
    radius = hypot(spec.wheelbase / tan(spec.steering_lock), spec.rear_axle)
    for kind in (spec.vehicle_class, VehicleClass.VAN, VehicleClass.TRUCK):
        is_roomy = size_tier(spec) == SMALL or LONG_CLASSES >> kind & 1
        if is_roomy and radius <= TIGHTEST_RADIUS[kind]:
            return kind
    raise ArgumentError(
        f"the vehicle turns with a radius of {radius:.1f} m at its centre; "
        f"the limit is {TIGHTEST_RADIUS[VehicleClass.TRUCK]} m"
    )
