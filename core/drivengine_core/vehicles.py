"""Vehicle classes and sizes: what the bake makes room for and what the driver steers."""

from enum import IntEnum
from math import hypot, radians, tan
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from drivengine_core.errors import ArgumentError
from drivengine_core.quantities import measure
from drivengine_kernels import helper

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
    ARTICULATED = 6  # a tractor with a semi-trailer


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
    # Of an articulated lorry alone. The sizes above are then those of its tractor.
    hitch: Annotated[float, measure("length", 0.0, 4.0)] | None = None  # behind its centre
    trailer_length: Annotated[float, measure("length", 6.0, 14.0)] | None = None
    # From the trailer's kingpin: back to the middle of its axles, and on to its front.
    trailer_wheelbase: Annotated[float, measure("length", 4.0, 8.2)] | None = None
    trailer_overhang: Annotated[float, measure("length", 0.0, 2.1)] | None = None

    @property
    def rear_axle(self) -> float:
        """How far the rear axle lies behind the centre of the footprint."""
        return self.wheelbase / 2 - self.axle_offset

    @property
    def overall_length(self) -> float:
        """With the trailer, if it has one."""
        if self.hitch is None or self.trailer_length is None or self.trailer_overhang is None:
            return self.length
        return self.length / 2 + self.hitch + self.trailer_length - self.trailer_overhang


class Rig(NamedTuple):
    """An articulated lorry, in m, as the one long body that traffic takes it for."""

    kingpin: float  # ahead of that body's centre
    trailer_axle: float  # behind it
    trailer_length: float
    hitch: float  # behind the tractor's centre
    tractor_rear_axle: float
    tractor_length: float


def rig_of(spec: VehicleSpec) -> Rig | None:
    hitch, length, wheelbase = spec.hitch, spec.trailer_length, spec.trailer_wheelbase
    is_articulated = spec.vehicle_class == VehicleClass.ARTICULATED
    if any(
        (it is None) == is_articulated for it in (hitch, length, wheelbase, spec.trailer_overhang)
    ):
        raise ArgumentError(
            "an articulated lorry needs hitch, trailer_length, trailer_wheelbase and "
            "trailer_overhang, and no other class has them"
        )
    if hitch is None or length is None or wheelbase is None:
        return None
    kingpin = spec.overall_length / 2 - spec.length / 2 - hitch
    return Rig(kingpin, wheelbase - kingpin, length, hitch, spec.rear_axle, spec.length)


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
        replace(  # the largest that Directive 96/53/EC allows
            _standard(VehicleClass.ARTICULATED, (6.0, 2.55, 3.7), 45),
            axle_offset=-0.25,
            hitch=1.5,
            trailer_length=13.6,
            trailer_wheelbase=7.7,
            trailer_overhang=1.6,
        ),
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
TOP_SPEEDS[VehicleClass.ARTICULATED] = TOP_SPEEDS[VehicleClass.TRUCK]

# The tightest centre line that each class is sent along, in m. It leaves lock for corrections.
TIGHTEST_RADIUS = {
    VehicleClass.CAR: 4.2,
    VehicleClass.VAN: 5.0,
    VehicleClass.BUS: 7.5,
    VehicleClass.TRUCK: 7.5,
    VehicleClass.MOTORBIKE: 4.2,
    VehicleClass.BICYCLE: 4.2,
    VehicleClass.ARTICULATED: 7.5,
}
ALL_CLASSES = (1 << len(VehicleClass)) - 1
WITH_TRAILERS = 1 << VehicleClass.ARTICULATED
LONG_CLASSES = 1 << VehicleClass.BUS | 1 << VehicleClass.TRUCK | WITH_TRAILERS
SHORT_CLASSES = ALL_CLASSES - LONG_CLASSES
TWO_WHEELERS = 1 << VehicleClass.MOTORBIKE | 1 << VehicleClass.BICYCLE
BAKED_CLASSES = ALL_CLASSES - TWO_WHEELERS - WITH_TRAILERS  # the others follow from these


class Envelope(NamedTuple):
    """The largest body of a size tier, in m. The bake sweeps it along every connector."""

    length: float
    width: float
    rear_axle: float


SMALL, LARGE, TOWING = 0, 1, 2  # size tiers
ENVELOPES = (Envelope(5.4, 2.1, 1.65), Envelope(12.0, 2.6, 3.0), Envelope(16.5, 2.6, 3.95))
TIERS = len(ENVELOPES)
SWEPT_RIG = Rig(3.75, 3.95, 13.6, 1.5, 2.1, 6.0)  # the two units of the last envelope
# By tier: the m ahead of a body's centre of the point that keeps to the lane's line. With a lorry's
# any farther back, its tractor mounts the outer kerbs; any farther on, its trailer the inner ones.
GUIDE_POINTS = 0.0, 0.0, 1.2


@helper
def largest_tier(classes: int) -> int:
    """That a connector has zones for, if it is open to these classes."""
    return int(classes & LONG_CLASSES != 0) + int(classes & WITH_TRAILERS != 0)


def size_tier(spec: VehicleSpec) -> int:
    if spec.vehicle_class == VehicleClass.ARTICULATED:
        return TOWING
    small = ENVELOPES[SMALL]
    return SMALL if spec.length <= small.length and spec.width <= small.width else LARGE


def routing_class(spec: VehicleSpec) -> VehicleClass:
    """The class whose lanes and turns a vehicle keeps to: its own, unless it outgrows that."""
    if abs(spec.axle_offset) + spec.wheelbase / 2 > spec.length / 2 or spec.rear_axle < 0.3:
        raise ArgumentError("the axles must lie within the vehicle, on either side of its centre")
    radius = hypot(spec.wheelbase / tan(spec.steering_lock), spec.rear_axle)
    if rig := rig_of(spec):
        _check_rig(spec, rig)
    for kind in (spec.vehicle_class, VehicleClass.VAN, VehicleClass.TRUCK):
        is_roomy = size_tier(spec) == SMALL or LONG_CLASSES >> kind & 1
        if is_roomy and radius <= TIGHTEST_RADIUS[kind]:
            return kind
    raise ArgumentError(
        f"the vehicle turns with a radius of {radius:.1f} m at its centre; "
        f"the limit is {TIGHTEST_RADIUS[VehicleClass.TRUCK]} m"
    )


def _check_rig(spec: VehicleSpec, rig: Rig) -> None:
    """It has to keep within what the bake has swept."""
    longest, nose = ENVELOPES[TOWING].length, rig.hitch + spec.length / 2
    if round(spec.overall_length, 2) > longest:
        what = f"is {spec.overall_length:.2f} m long; the limit is {longest} m"
    elif not 0.2 <= rig.tractor_rear_axle - rig.hitch <= 1.2:
        what = "needs its hitch from 0.2 to 1.2 m ahead of the tractor's rear axle"
    elif nose > 5.2:
        what = f"has its hitch {nose:.2f} m behind its nose; the limit is 5.2 m"
    elif rig.kingpin < 1.0:
        what = "needs at least 2 m more behind its hitch than ahead of it"
    elif not 2.0 <= rig.trailer_axle <= 4.5:
        what = "needs its trailer's axles from 2 to 4.5 m behind the middle of the whole"
    else:
        return
    raise ArgumentError(f"the articulated lorry {what}")
