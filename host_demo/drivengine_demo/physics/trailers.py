"""A semi-trailer as a body of its own, on a ball joint."""

from msgspec.structs import replace

from drivengine import VehicleSpec
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import DECK, TRAILER, Chassis


def trailer_spec(lorry: VehicleSpec) -> VehicleSpec:
    """As a vehicle whose front axle is the kingpin."""
    length, wheelbase = lorry.trailer_length or 0.0, lorry.trailer_wheelbase or 0.0
    offset = _kingpin(lorry) - wheelbase / 2
    return replace(lorry, length=length, wheelbase=wheelbase, axle_offset=offset)


def couple(client: int, handles: tuple[int, int], lorry: VehicleSpec, tractor: Chassis) -> int:
    """Joins a tractor and its trailer, and returns the constraint."""
    fifth_wheel = -(lorry.hitch or 0.0), 0.0, DECK - tractor.centre_height
    kingpin = _kingpin(lorry), 0.0, DECK - TRAILER.centre_height
    joint: int = pybullet.createConstraint(
        *(handles[0], -1, handles[1], -1, pybullet.JOINT_POINT2POINT, (0, 0, 1)),
        *(fifth_wheel, kingpin),
        physicsClientId=client,
    )
    pybullet.changeConstraint(joint, maxForce=1e7, physicsClientId=client)
    return joint


def _kingpin(lorry: VehicleSpec) -> float:
    """Ahead of the trailer's centre."""
    return (lorry.trailer_length or 0.0) / 2 - (lorry.trailer_overhang or 0.0)
