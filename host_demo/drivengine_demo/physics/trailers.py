"""A semi-trailer as a body of its own, on a ball joint."""

from drivengine import VehicleSpec
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import DECK, TRAILER, Chassis, kingpin_of


def couple(client: int, handles: tuple[int, int], lorry: VehicleSpec, tractor: Chassis) -> int:
    """Joins a tractor and its trailer, and returns the constraint."""
    fifth_wheel = -(lorry.hitch or 0.0), 0.0, DECK - tractor.centre_height
    kingpin = kingpin_of(lorry), 0.0, DECK - TRAILER.centre_height
    joint: int = pybullet.createConstraint(
        *(handles[0], -1, handles[1], -1, pybullet.JOINT_POINT2POINT, (0, 0, 1)),
        *(fifth_wheel, kingpin),
        physicsClientId=client,
    )
    pybullet.changeConstraint(joint, maxForce=1e7, physicsClientId=client)
    return joint
