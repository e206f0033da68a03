"""What crosses the bridge in bulk. `DIMENSIONS` says which fields depend on the host's frame."""

from enum import IntEnum

from drivengine_core.records import layout


class Body(IntEnum):
    """Who moves a car."""

    KINEMATIC = 0  # the built-in bicycle model
    PENDING = 1  # the same, until the host confirms or refuses a body
    PHYSICAL = 2  # the host's physics


class Colour(IntEnum):
    """What a light shows."""

    RED = 1
    AMBER = 2
    GREEN = 3


class Indicator(IntEnum):
    """Which indicators flash, as the driver sees them."""

    OFF = 0
    LEFT = 1
    RIGHT = 2


class EventKind(IntEnum):
    """What an event reports."""

    CAR_ADDED = 1
    CAR_REMOVED = 2
    BODY_WANTED = 3  # put a body where the car is, then confirm it, or refuse
    BODY_RELEASED = 4  # the car has become kinematic or is about to be removed
    CAR_LOST = 5  # it lies too far from any lane that it could drive, and brakes
    RED_LIGHT_RUN = 6
    HITCH = 7  # a step was long enough to be subdivided or clamped


_VECTOR, _QUATERNION = ("f8", 3), ("f8", 4)  # x, y, z, w

TRANSFORM = layout(
    car="i8",
    position=_VECTOR,  # the centre of the footprint, at road level
    rotation=_QUATERNION,
    velocity=_VECTOR,  # of that same point
    angular_velocity=_VECTOR,  # about the world's axes
    grounded="?",
)

OBSTACLE = layout(position=_VECTOR, rotation=_QUATERNION, velocity=_VECTOR, length="f8", width="f8")

CONTACT = layout(car="i8", other_car="i8", has_other_car="?")

CONTROLS = layout(
    car="i8",
    steering="f8",  # -1 to 1, positive to the driver's right
    throttle="f8",  # -1 to 1, negative in reverse
    brake="f8",  # 0 to 1, and 0 whenever there is throttle
)

CAR_STATE = layout(
    car="i8",
    position=_VECTOR,
    rotation=_QUATERNION,
    velocity=_VECTOR,
    yaw="f8",
    speed="f8",  # forwards
    length="f8",
    width="f8",
    steering="f8",
    throttle="f8",
    brake="f8",
    lane="i8",
    distance="f8",  # of the car's centre along the lane
    has_lane="?",
    body="u1",
    vehicle_class="u1",
    indicator="u1",
    brake_lights="?",
)

SIGNAL_STATE = layout(lane="i8", colour="u1")

EVENT = layout(time="f8", car="i8", has_car="?", kind="u1")

DIMENSIONS = {
    "position": "point",
    "rotation": "rotation",
    "velocity": "vector",
    "angular_velocity": "spin",
    "yaw": "yaw",
    "speed": "length",
    "length": "length",
    "width": "length",
    "distance": "length",
}
