"""The parts of a car. Each names the one package that writes it.

Offsets, angles and curvatures are positive to the left. The odometer runs along the car's route,
and places ahead of the car are kept as readings of it. A lane's number is what `lanes_driven` will
be on that lane.
"""

import math

from drivengine_core.records import NONE
from drivengine_core.traffic.state.enums import (
    BodyRule,
    GoalKind,
    Role,
)
from drivengine_core.traffic.state.fields import (
    CAR_SLOT,
    DERIVED,
    INSTANT,
    LASTING,
    NEVER,
    NOWHERE,
    ODOMETER,
    SECONDS,
    Field,
    Part,
    flag,
    lane_ref,
    one_of,
    real,
    side,
    whole,
)
from drivengine_core.traffic.state.structs import Alarm, Body, Cause, CommandSource
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE, TOWING, Service, VehicleClass

ROUTE_LANES = 24  # that a car looks ahead at most
ROUTE_RING = 32  # a power of two
RESERVATIONS_PER_CAR = 6
LEGS_PER_CAR = 56  # of a path off the lanes

_FINITE = -1e10, 1e10

# What the car is, and what the host has said about it.

SPEC = Part(
    "population",
    length=real("m", saved=LASTING),
    width=real("m", saved=LASTING),
    wheelbase=real("m", saved=LASTING),
    rear_axle=real("m", saved=LASTING),  # behind the centre
    steering_lock=real("rad", saved=LASTING),
    steering_exponent=real("1", saved=LASTING),
    vehicle_class=one_of(VehicleClass, saved=LASTING),
    route_class=one_of(VehicleClass, saved=LASTING),  # the class whose lanes it keeps to
    service=one_of(Service, saved=LASTING),
    vehicle_type=whole(NONE, saved=LASTING),  # the host's number for it
    top_speed=real("m/s", math.inf, saved=LASTING),
    most_acceleration=real("m/s²", FULL_THROTTLE, saved=LASTING),
    most_braking=real("m/s²", FULL_BRAKE, saved=LASTING),
    most_cornering=real("m/s²", math.inf, saved=LASTING),
    steering_delay=real("s", 0.1, saved=LASTING),
    tier=Field("u1", saved=LASTING, limits=(0, TOWING)),  # of its size, in the conflict zones
)
RIG = Part(  # of an articulated lorry, as in `vehicles.Rig`
    "population",
    kingpin=real("m", saved=LASTING),
    trailer_axle=real("m", saved=LASTING),
    trailer_length=real("m", saved=LASTING),
    hitch=real("m", saved=LASTING),
    tractor_rear_axle=real("m", saved=LASTING),
    tractor_length=real("m", saved=LASTING),
)
PERSONALITY = Part(
    "population",
    speed_factor=real("1", saved=LASTING),
    headway=real("s", saved=LASTING),
    queue_gap=real("m", saved=LASTING),
    acceleration=real("m/s²", saved=LASTING),
    braking=real("m/s²", saved=LASTING),
    cornering=real("m/s²", saved=LASTING),
    amber_braking=real("m/s²", saved=LASTING),
    reaction_time=real("s", saved=LASTING),
    line_gap=real("m", 0.5, saved=LASTING),
    line_offset=real("m", saved=LASTING),
    wander=real("m", saved=LASTING),
)
BODY = Part(
    "population",
    kind=one_of(Body, saved=LASTING),
    rule=one_of(BodyRule, saved=LASTING),
    recovery_cause=one_of(Cause, saved=LASTING),  # while the host has yet to move the body
    asks_at=real(INSTANT),  # for another body, or to give this one back; not before
)
PRESENCE = Part(
    "population",
    is_ambient=flag(saved=LASTING),
    role=one_of(Role, saved=LASTING),
    added_at=real(INSTANT, saved=LASTING),
    seen_at=real(INSTANT, NEVER, saved=LASTING),
    watched_at=real(INSTANT, NEVER, saved=LASTING),  # by any viewer, even one that looked away
    viewer_distance=real("m", saved=LASTING),
    closest_approach=real("m", NOWHERE),  # to a viewer, over the next seconds
    is_receding=flag(),  # it heads away from the nearest viewer
)
HOST = Part(
    "runtime",
    command_source=one_of(CommandSource, saved=LASTING),
    has_driver=flag(True, saved=LASTING),
    is_dummy=flag(saved=LASTING),
    is_protected=flag(saved=LASTING),
    is_hidden=flag(saved=LASTING),  # from every camera
)
JOURNEY = Part("streaming", awaits_region=flag(saved=LASTING))

# Where it is.

MOTION = Part(
    "traffic.models",
    x=real("m", saved=LASTING, limits=_FINITE),
    y=real("m", saved=LASTING, limits=_FINITE),
    z=real("m", saved=LASTING, limits=_FINITE),
    yaw=real("rad", saved=LASTING, limits=_FINITE),
    speed=real("m/s", saved=LASTING, limits=_FINITE),
    yaw_rate=real("rad/s", saved=LASTING),
    grade=real("1", saved=LASTING),
    rear_slide=real("m/s"),  # of the rear axle, sideways
    is_grounded=flag(True, saved=LASTING),
    has_jumped=flag(),  # the host has moved it since the last step
)
HITCH = Part(
    "traffic.models",
    angle=real("rad", saved=LASTING, limits=_FINITE),  # from the trailer to the tractor
    rise=real("m", saved=LASTING, limits=_FINITE),  # of the tractor's centre, above `motion.z`
    tractor_grade=real("1", saved=LASTING, limits=_FINITE),
)
# What the host last said of a physical car.
SAMPLE = Part(
    "traffic.models",
    rotation=real("1", count=4, saved=LASTING),
    velocity=real("m/s", count=3, saved=LASTING),
    age_seconds=real(SECONDS),  # for which the last controls have acted since
    is_new=flag(),
    knocked_until=real(INSTANT, NEVER),
    shock_seconds=real(SECONDS, 1.5),  # for which that knock makes a driver brake
)
# What rounding took from that. It is put back when the host reads the car, and for nothing else.
REMAINDER = Part(
    "traffic.models",
    position=real("m", count=3, saved=DERIVED),
    rotation=real("1", count=4, saved=DERIVED),
    velocity=real("m/s", count=3, saved=DERIVED),
    yaw_rate=real("rad/s", saved=DERIVED),
)
PLACE = Part(
    "traffic.perception",
    lane=lane_ref(),
    segment=whole(),
    s=real("m", limits=_FINITE),  # of its centre, along the lane
    offset=real("m"),
    odometer=real(ODOMETER),
    lane_start_s=real(ODOMETER),
    lanes_driven=whole(limits=(0, 1 << 30)),
    listed_lane=lane_ref(saved=DERIVED),  # whose list it is in. `index` makes it `lane`.
    ahead=Field("i4", CAR_SLOT, NONE, DERIVED),  # its neighbours in that list
    behind=Field("i4", CAR_SLOT, NONE, DERIVED),
)

# Where it is going.

GOAL = Part(
    "traffic.routing",
    is_private=True,
    kind=one_of(GoalKind, saved=LASTING),
    lane=lane_ref(saved=LASTING),  # of its destination
    s=real("m", saved=LASTING),
)
# Which rules it may break.
CONDUCT = Part(
    "traffic.routing",
    alarm=one_of(Alarm, saved=LASTING),
    haste=real("1", 1.0, saved=LASTING),  # times its usual speed
    speed=real("m/s", math.inf, saved=LASTING),  # that the host has asked for
    granted=Field("u1", saved=LASTING),  # the Breach bits that the host has given it
    breaches=Field("u1", saved=LASTING),  # those, and what a siren, a pursuit or a panic adds
    is_pursuing=flag(saved=LASTING),
)
ROUTE = Part(
    "traffic.routing",
    is_private=True,
    lanes=lane_ref(count=ROUTE_RING),  # by number, from the car's own lane on
    last_number=whole(-1),
    end_s=real(ODOMETER),
    goal_number=whole(NONE),  # NONE until the route reaches the destination
    goal_s=real(ODOMETER),
    is_stale=flag(),  # it has to be planned afresh
    misses=whole(),  # of lane changes, on the way to this destination
    random=Field("u8", saved=LASTING),  # the state of the car's own stream
)
# The lane change that its route calls for.
NEXT_CHANGE = Part(
    "traffic.routing",
    is_private=True,
    side=side(),
    is_needed=flag(),  # rather than a wish to take another turn
    number=whole(NONE),  # of the last lane on which it can be made
    by_s=real(ODOMETER),
    arm=whole(NONE),  # of the junction after that lane, by which the car wants to leave
    count=whole(),  # of changes, to get out of the lane that its route ends in
)
# Its ring of reservations, the nearest junction first.
MEMBERSHIP = Part(
    "traffic.junctions",
    first=whole(limits=(0, RESERVATIONS_PER_CAR - 1)),
    count=whole(saved=DERIVED, limits=(0, RESERVATIONS_PER_CAR)),
)
APPROACH = Part(
    "traffic.junctions",
    is_private=True,
    line_s=real(ODOMETER, NOWHERE),  # the next stop line with a light that binds it
    line_lane=lane_ref(),
    join_to_s=real(ODOMETER),  # up to there, it has to be cleared at once
    may_block_junction=flag(),  # it may enter the next one without room beyond
)
