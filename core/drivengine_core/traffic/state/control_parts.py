"""The parts of a car from a decision to the wheel and pedals. Units are as in `parts.py`."""

import math

from drivengine_core.traffic.state.enums import (
    PathState,
    Reason,
)
from drivengine_core.traffic.state.fields import (
    LASTING,
    ODOMETER,
    SECONDS,
    Field,
    Part,
    car_ref,
    flag,
    one_of,
    real,
    whole,
)
from drivengine_core.traffic.state.parts import LEGS_PER_CAR
from drivengine_core.vehicles import FULL_BRAKE, FULL_THROTTLE

DECISION = Part(
    "traffic.models",
    is_private=True,
    acceleration=real("m/s²"),
    stop_s=real(ODOMETER, math.inf),
    lowest_acceleration=real("m/s²"),  # that anything has asked for, stops included
    reason=one_of(Reason),  # what that was
    waits_for=car_ref(),
)
PATH = Part(
    "traffic.models",
    is_private=True,
    state=one_of(PathState),
    leg=whole(limits=(0, LEGS_PER_CAR)),
    leg_count=whole(limits=(0, LEGS_PER_CAR)),
    x=real("m"),  # of the rear axle, where that leg begins
    y=real("m"),
    yaw=real("rad"),
    legs=Field("i1", count=LEGS_PER_CAR),
)
CONTROLLER = Part(
    "traffic.models",
    sin_slip_angle=real("1"),  # from its body to its path
    offset_integral=real("m"),
    wanted_curvature=real("1/m"),  # by now, given the steering's lag
    path_curvature=real("1/m"),  # the part of that which the path alone asks for
    curvature_trim=real("1/m"),
    demand=real("m/s²"),
    hesitation_seconds=real(SECONDS),  # that are left before it sets off
    effort_trim=real("m/s²"),
    last_speed=real("m/s", saved=LASTING),
    is_holding=flag(saved=LASTING),  # it stands on the brake
    steering=real("1", saved=LASTING),
    steered=real("1/m"),  # what the wheels' angle comes to, if the tyres do not slip
    throttle=real("1", saved=LASTING),
    brake=real("1", saved=LASTING),
    brake_light_seconds=real(SECONDS),  # that they have left
)
# What it has recalled of its model's lesson, for its present speed.
HANDLING = Part(
    "traffic.models",
    steering_gain=real("1", 1.0),  # the curvature that it gets, over what the spec promises
    steering_lag=real("s"),
    oversteer=real("1"),  # the share of its curvature that it has to be steered against
    compliance=real("rad s²/m"),
    full_throttle=real("m/s²", FULL_THROTTLE),
    full_brake=real("m/s²", FULL_BRAKE),
    sure_brake=real("m/s²", FULL_BRAKE),
    keeps_throttle_ajar=flag(),
)
# The controls of a physical car and their effects, smoothed.
FEEL = Part(
    "traffic.models",
    rolling_seconds=real(SECONDS),
    steered=real("1/m"),
    driven=real("1/m"),
    speed=real("m/s"),
    slide=real("m/s"),
    effort=real("m/s²"),
    least_throttle=real("1"),
    most_throttle=real("1"),
    least_brake=real("1"),
    most_brake=real("1"),
    shut_seconds=real(SECONDS),  # for which the throttle has been
    drags=whole(),  # frames in a row, in which the engine then braked sharply
    bitten_effort=real("m/s²"),  # when that last changed
    bitten_brake=real("1"),
)
