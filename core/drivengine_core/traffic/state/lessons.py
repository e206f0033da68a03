"""What has been learnt of each model of vehicle. Cars with one spec are of one model."""

import math
from enum import IntEnum

import numpy as np

from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.fields import quick_layout
from drivengine_kernels import helper

MOST_MODELS = 256  # beyond which the one that has been out of use for longest is forgotten
BAND_WIDTH, BANDS = 8.0, 6  # m/s. Steering is learnt apart for the speeds 0, 8, 16 and so on.

_PRIME = (1 << 40) - 87


class EngineBraking(IntEnum):
    SLIGHT = 0
    SHARP = 1  # it sets in all at once as the throttle shuts, so that is kept ajar
    UNAVOIDABLE = 2  # the same, but the brakes work only while the throttle is shut


# Sums of products, for a least-squares fit of: steered = a * driven + b * change.
_STEERING_SUMS = quick_layout(
    driven_driven=("f8", BANDS),
    driven_change=("f8", BANDS),
    change_change=("f8", BANDS),
    driven_steered=("f8", BANDS),
    change_steered=("f8", BANDS),
)
# A running mean, and the number of samples that it stands for.
_ESTIMATE = quick_layout(value="f8", weight="f8")

_LESSON = quick_layout(
    model="i8",
    taught_at="f8",
    full_throttle=_ESTIMATE,  # m/s²
    full_brake=_ESTIMATE,  # m/s², if the tyres held
    sure_brake="f8",  # the least that that can be, by what has been felt
    compliance=_ESTIMATE,  # rad of slip at the rear axle, for each m/s² sideways
    steering=_STEERING_SUMS,
    engine_braking="u1",
)
BLANK_LESSON = np.zeros(1, _LESSON)
BLANK_LESSON["taught_at"], BLANK_LESSON["compliance"]["value"] = -math.inf, 0.006

# Of the road, in m/s².
TRACTION = quick_layout(
    shown="f8",  # the most that any tyres have given of late
    shown_at="f8",
    limit="f8",  # at which they last let go, or 0
    slid_at="f8",
)


@helper
def model_of(spec: Row) -> int:
    """A hash of the spec, to the millimetre."""
    model = spec.vehicle_type + 2
    sizes = spec.length, spec.width, spec.wheelbase, spec.rear_axle, spec.steering_lock
    for value in (*sizes, spec.steering_exponent, spec.most_acceleration, spec.most_braking):
        model = (model * 1_000_003 + round(1000 * value)) % _PRIME
    return int(model + 1)


@helper
def find_lesson(lessons: Table, model: int) -> int:
    """Its row, or NONE. The rows in use come first."""
    for index in range(len(lessons)):
        if lessons[index].model == model:
            return index
        if lessons[index].model == 0:
            break
    return NONE
