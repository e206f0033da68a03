"""What crosses the bridge in bulk. `DIMENSIONS` says which fields depend on the host's frame."""

from enum import IntEnum, IntFlag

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
    DARK = 4  # the bulb that should be lit is broken, or the host has switched the light off


class Bulb(IntFlag):
    """The damage bits of a light."""

    RED = 1
    AMBER = 2
    GREEN = 4


class Advice(IntEnum):
    """What a driver should do at a light."""

    STOP = 1
    SLOW = 2  # go, but be ready to give way
    GO = 3


class Clearance(IntEnum):
    """How far into a junction a car may drive."""

    NOT_YET = 0
    TO_WAIT_LINE = 1  # it may enter, and wait there for a gap in oncoming traffic
    THROUGH = 2


class Indicator(IntEnum):
    """Which indicators flash, as the driver sees them."""

    OFF = 0
    LEFT = 1
    RIGHT = 2


class Alarm(IntEnum):
    """What a vehicle's beacons and siren are doing."""

    OFF = 0
    LIGHTS = 1
    SIREN = 2  # with the lights. The car drives as in an emergency, and traffic makes way.


class EventKind(IntEnum):
    """What an event reports."""

    CAR_ADDED = 1
    CAR_REMOVED = 2
    BODY_WANTED = 3  # put a body where the car is, then confirm it, or refuse
    BODY_RELEASED = 4  # the car has become kinematic or is about to be removed
    CAR_LOST = 5  # it has lost its lane, and tries to steer back to one
    RED_LIGHT_RUN = 6
    HITCH = 7  # a step was long enough to be subdivided or clamped
    ARRIVED = 8  # at its destination
    NO_ROUTE = 9  # to its destination, which it has given up
    RECOVERY_WANTED = 10  # move its body to where the car now is, then confirm it, or refuse
    CAR_RECOVERED = 11  # it has been put back on a lane
    HORN = 12
    REGION_WANTED = 13  # load it when you can
    REGION_UNWANTED = 14  # evict it when you like
    RESPONDER_ASSIGNED = 15
    RESPONDER_ARRIVED = 16
    RESPONDER_RELEASED = 17
    INCIDENT_CLOSED = 18
    CREW_ON_FOOT = 19  # it has left its vehicle for the scene
    TASK_ENDED = 20
    WAYPOINT_PASSED = 21
    DRIVER_FRIGHTENED = 22
    DRIVER_CALMED = 23
    BUS_ARRIVED = 24  # at a stop of its line, where it opens its doors
    BUS_DEPARTED = 25


class Cause(IntEnum):
    """Why an event came about."""

    # A car was removed.
    BY_THE_HOST = 1  # with `remove`
    OPEN_END = 2  # it drove off the map
    SURPLUS = 3  # the budget or the density has come down
    FAR_AWAY = 4  # it is beyond the outer range of every viewer
    UNSEEN = 5  # no viewer has seen it for a while, and it heads away
    JAMMED = 6  # it stood unseen in a queue that was going nowhere
    AREA_CLEARED = 7
    REGION_EVICTED = 8
    # A car was put back on the lanes, or removed because there was no place for it.
    OVERTURNED = 9
    FALLEN = 10
    OFF_ITS_LANE = 11
    WEDGED = 12  # it has pushed in vain against something
    # A driver sounded the horn.
    OBSTACLE = 13  # such as the player
    STALLED_TRAFFIC = 14
    # An incident was closed, or a responder released.
    RESOLVED = 15
    CANCELLED = 16  # by the host, or because the suspect's car is gone
    NOT_NEEDED = 17  # the demand has come down. An idle responder is removed with this too.
    WRECKED = 18  # it is gone, cannot help itself, or fails the readiness gate
    CUT_OFF = 19  # no road leads from it to the scene any more
    LEFT_BEHIND = 20  # by the suspect
    # A task ended. It may also be CANCELLED or WRECKED, or end with the cause of its car's removal.
    ARRIVED = 21
    NO_ROUTE = 22
    TARGET_GONE = 23
    CAUGHT = 24
    RAMMED = 25
    ESCAPED = 26
    TIMED_OUT = 27
    REPLACED = 28  # by another task, or by a destination
    TAKEN_OVER = 29  # a player has the wheel
    # A driver took fright.
    FROZE = 30
    BACKED_AWAY = 31
    FLED = 32
    NO_RESPONDER = 33  # an incident was closed, as nobody could be sent to it
    NO_BAY = 34  # a task ended, as the driver found nowhere to park


class TaskKind(IntEnum):
    """What a driver can be told to do."""

    GO_TO = 1
    DRIVE = 2  # by waypoints, or along a route
    FOLLOW = 3
    ESCORT = 4  # follow a car that waits for it, and park behind that
    CHASE = 5
    BLOCK = 6  # get in front, and stop
    RAM = 7
    FLEE = 8
    PULL_OVER = 9
    PARK = 10  # in a bay near a point


class CommandSource(IntEnum):
    """Who works a car's wheel and pedals."""

    AI = 0
    PLAYER = 1  # the host does, and gets no controls for the car
    NOBODY = 2


class Blocker(IntEnum):
    """What keeps a car out of traffic, in the order in which the readiness gate asks."""

    TRAFFIC_DISABLED = 1
    INVALID_HANDLE = 2  # the id names no car
    DUMMY = 3  # it is a dormant prop; see `set_dummy`
    NO_DRIVER = 4  # see `set_driver_seated`
    COMMAND_SOURCE = 5  # it is a player or nobody
    NO_LANE = 6
    NO_ROUTE = 7  # it is parked at its destination, or its route waits for a region


class Activity(IntEnum):
    """What a person is doing."""

    STANDING = 0
    WALKING = 1
    WAITING = 2  # at a kerb, to cross
    CROSSING = 3
    DODGING = 4  # out of the way of a vehicle
    FLEEING = 5  # from a threat
    TAKEN_OVER = 6  # the host moves it
    AT_BUS_STOP = 7


class WalkSignal(IntEnum):
    """What the lights of a crossing show."""

    DONT_WALK = 1
    CLEARING = 2  # those on it go on, and nobody steps off
    WALK = 3


_VECTOR, _QUATERNION = ("f8", 3), ("f8", 4)  # x, y, z, w

TRANSFORM = layout(
    car="i8",
    position=_VECTOR,  # the centre of the footprint, at road level
    rotation=_QUATERNION,
    velocity=_VECTOR,  # of that same point
    angular_velocity=_VECTOR,  # about the world's axes
    grounded="?",  # its wheels touch the ground
)
"""Where the host's physics has a car, and how it moves. For `Simulation.write_transforms`."""

OBSTACLE = layout(position=_VECTOR, rotation=_QUATERNION, velocity=_VECTOR, length="f8", width="f8")
"""A box that traffic avoids, such as the player or debris. For `Simulation.write_obstacles`."""

VIEWER = layout(
    position=_VECTOR,
    velocity=_VECTOR,
    direction=_VECTOR,  # the axis of its view cone, of any length
    field_of_view="f8",  # across the whole cone, so a camera's diagonal one
    view_distance="f8",  # beyond which it sees no car
)
"""A camera, round which cars and people are kept. For `Simulation.write_viewers`."""

# Two opposite corners of a rectangle, seen from above, whose sides run along the frame's axes.
GROUND_TILE = layout(corners=("f8", (2, 3)))
"""A rectangle in which the host's collision has loaded. For `Simulation.write_ground`."""

CONTACT = layout(car="i8", other_car="i8", has_other_car="?")
"""A touch of unknown strength that has just begun. For `Simulation.write_contacts`."""

# A contact, with the speed at which the two bodies met along its normal.
IMPACT = layout(car="i8", other_car="i8", speed="f8", has_other_car="?")
"""A touch that has just begun, with its strength. For `Simulation.write_impacts`."""

CONTROLS = layout(
    car="i8",
    steering="f8",  # -1 to 1, positive to the driver's right
    throttle="f8",  # -1 to 1, negative in reverse
    brake="f8",  # 0 to 1, and 0 whenever there is throttle
)
"""The wheel and pedals to apply to a physical car. From `Simulation.read_controls`."""

CAR_STATE = layout(
    car="i8",
    position=_VECTOR,
    rotation=_QUATERNION,  # a two-wheeler's leans into a bend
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
    body="u1",  # a `Body`
    vehicle_class="u1",  # a `VehicleClass`
    indicator="u1",  # an `Indicator`
    brake_lights="?",
    command_source="u1",  # a `CommandSource`
    service="u1",  # a `Service`
    alarm="u1",  # an `Alarm`
)
"""All that is needed to draw a car, with or without a body. From `Simulation.read_cars`."""

CAR_DETAIL = layout(
    car="i8",
    vehicle_type="i8",  # the host's own number for its vehicle
    has_vehicle_type="?",
    is_parked="?",  # it stands in a parking bay, or where it was told to stop
)
"""What `CAR_STATE` does not say about a car. From `Simulation.car_details`."""

SIGNAL_STATE = layout(
    lane="i8",
    remaining="f8",  # s until `phase_colour` changes
    brightness="f8",  # 0 to 1
    has_remaining="?",  # not where traffic decides, or the colour never changes
    colour="u1",  # the `Colour` to show
    phase_colour="u1",  # the one that drivers obey
    damage="u1",  # Bulb bits
    is_protected="?",  # green with right of way over everything that crosses
    pedestrians="?",  # they may cross now
)
"""What one traffic light shows. From `Simulation.read_signals`."""

PERSON_STATE = layout(
    person="i8",
    position=_VECTOR,  # between its feet
    velocity=_VECTOR,
    yaw="f8",  # the way that it faces
    speed="f8",
    distance="f8",  # that it has walked in all, which gives the phase of its stride
    look="i8",  # a random number below 2^31 that it keeps, to choose a model and clothes by
    activity="u1",  # an `Activity`
    is_ambient="?",
)
"""All that is needed to draw and animate a person. From `Simulation.read_people`."""

WALK_SIGNAL_STATE = layout(walkway="i8", signal="u1")
"""The `WalkSignal` that a crossing shows. From `Simulation.read_walk_signals`."""

JUNCTION_MEMBER = layout(junction="i8", car="i8", connector="i8", clearance="u1")
"""A car that is in or near a junction, with its `Clearance`. From `Simulation.junction_members`."""

EVENT = layout(
    time="f8",
    car="i8",
    region="i8",
    incident="i8",
    has_car="?",
    has_region="?",
    has_incident="?",
    has_cause="?",
    kind="u1",
    cause="u1",
)
"""Something that has happened: an `EventKind`, perhaps a `Cause`. From `Simulation.read_events`."""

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
    "direction": "vector",
    "field_of_view": "angle",
    "view_distance": "length",
    "corners": "point",
}
