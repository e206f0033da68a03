"""Learns how a model of vehicle answers its controls, from every body of that model.

`learn` adds what one driver feels to its model's lesson, and `recall` hands the lesson to a car.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.learning.feel import (
    curvature_change_of,
    sideways_acceleration,
    swing_of,
)
from drivengine_core.traffic.models.learning.grip import GENTLE, is_sliding, learn_grip
from drivengine_core.traffic.state.facts import is_racing
from drivengine_core.traffic.state.lessons import (
    BAND_WIDTH,
    BANDS,
    BLANK_LESSON,
    EngineBraking,
    find_lesson,
    model_of,
)
from drivengine_core.traffic.state.structs import Body, CommandSource
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import FULL_BRAKE
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_SETTLED_AFTER = 0.6  # s of rolling
_REELS_SECONDS = 3.0  # after a knock, in which a body teaches nothing
_MEMORY = 50.0  # samples, of a running mean
_STEERING_MEMORY = 500.0  # (m/s²)², summed over samples
_STEERING_PRIOR = 0.5  # the same: how much the first guess counts
_LAG_A_BAND = 0.05  # s more than in the band below, at a first guess
_SPINNING = 0.2  # rad of slip
UNTRIED_BRAKE = 2.2  # m/s²
_FULL_PULL_BELOW = 10.0  # m/s


@helper
def learn(world: World, car: Row) -> None:
    """For a serial stage, at each of the car's decisions."""
    is_ours = car.body.kind == Body.PHYSICAL and car.host.command_source != CommandSource.PLAYER
    is_settled = car.feel.rolling_seconds > _SETTLED_AFTER and car.place.lane != NONE
    is_settled &= abs(car.feel.slide) < _SPINNING * car.feel.speed
    if not (is_ours and is_settled) or time_of(world) < car.sample.knocked_until + _REELS_SECONDS:
        return
    lesson = world.lessons[_row_for(world.lessons, car)]
    lesson.taught_at = time_of(world)
    learn_grip(world, car, lesson)
    if not is_sliding(car, lesson) and _is_within_grip(world, car):
        _learn_steering(car, lesson)
        _learn_compliance(car, lesson)
    if abs(sideways_acceleration(car)) < 2.0:  # in a sharp bend, the tyres scrub
        _learn_pedals(world, car, lesson)
        _learn_engine_braking(car, lesson)


@helper
def recall(world: World, car: Row) -> None:
    """A kinematic car keeps to its model's limits too, as it may be given a body at any time."""
    handling, spec, lessons = car.handling, car.spec, world.lessons
    row = find_lesson(lessons, model_of(spec)) if lessons[0].model != 0 else NONE
    lesson = BLANK_LESSON[0] if row == NONE else lessons[row]
    is_new = row == NONE
    handling.full_throttle = spec.most_acceleration if is_new else lesson.full_throttle.value
    handling.full_brake = spec.most_braking if is_new else lesson.full_brake.value
    if car.body.kind != Body.PHYSICAL:
        handling.steering_gain, handling.steering_lag, handling.compliance = 1.0, 0.0, 0.0
        handling.sure_brake, handling.keeps_throttle_ajar = math.inf, False
        return
    sure = max(lesson.sure_brake, UNTRIED_BRAKE) if spec.most_braking == FULL_BRAKE else math.inf
    # Only a racing driver changes its plan halfway.
    is_braking = car.controller.demand < -0.1 and not is_racing(car)
    handling.sure_brake = min(sure, handling.sure_brake) if is_braking else sure
    handling.compliance = lesson.compliance.value
    handling.keeps_throttle_ajar = lesson.engine_braking == EngineBraking.SHARP
    _recall_steering(car, lesson.steering)


@helper
def _is_within_grip(world: World, car: Row) -> bool:
    """Whether tyres have lately given well over what this car's are asked for."""
    feel = car.feel
    curvature = max(abs(feel.steered) * car.handling.steering_gain, abs(feel.driven))
    asked = curvature * square(feel.speed)
    return bool(
        portable.hypot(asked, feel.effort) < max(GENTLE, 0.75 * world.globals[0].traction.shown)
    )


@helper
def _row_for(lessons: Table, car: Row) -> int:
    model = model_of(car.spec)
    row = find_lesson(lessons, model)
    if row == NONE:
        row = 0
        for index in range(len(lessons)):
            row = index if lessons[index].taught_at < lessons[row].taught_at else row
        lessons[row] = BLANK_LESSON[0]
        lessons[row].model = model
        lessons[row].full_throttle.value = car.spec.most_acceleration
        lessons[row].full_brake.value = car.spec.most_braking
    return row


@helper
def _band_of(speed: float) -> tuple[int, float]:
    """The band at or below a speed, and how far that is on the way to the next."""
    place = clamp(speed / BAND_WIDTH, 0.0, BANDS - 1.001)
    return int(place), place - int(place)


@helper
def _learn_steering(car: Row, lesson: Row) -> None:
    """Curvatures are weighed as accelerations, so that a motorway's bends count like a town's."""
    feel, sums = car.feel, lesson.steering
    scale = square(max(feel.speed, 5.0))
    steered, driven = feel.steered * scale, feel.driven * scale
    change = curvature_change_of(car) * scale
    band, share = _band_of(feel.speed)
    for index, part in ((band, 1 - share), (band + 1, share)):
        weight = part / max(1.0, driven * driven / 4 + change * change / 16)  # no kerb rules it
        kept = 1 - weight * driven * driven / _STEERING_MEMORY
        sums.driven_driven[index] = kept * sums.driven_driven[index] + weight * driven * driven
        sums.driven_change[index] = kept * sums.driven_change[index] + weight * driven * change
        sums.change_change[index] = kept * sums.change_change[index] + weight * change * change
        sums.driven_steered[index] = kept * sums.driven_steered[index] + weight * driven * steered
        sums.change_steered[index] = kept * sums.change_steered[index] + weight * change * steered


@helper
def _fit(sums: Row, band: int, to_hold: float, to_change: float) -> tuple[float, float]:
    """The steering that it takes to hold a curvature, and to change one. With few samples, they are
    near those given."""
    a, b = sums.driven_driven[band] + _STEERING_PRIOR, sums.driven_change[band]
    d = sums.change_change[band] + _STEERING_PRIOR
    e = sums.driven_steered[band] + _STEERING_PRIOR * to_hold
    f = sums.change_steered[band] + _STEERING_PRIOR * to_change
    determinant = a * d - b * b
    return (e * d - b * f) / determinant, (a * f - b * e) / determinant


@helper
def _recall_steering(car: Row, sums: Row) -> None:
    """A car that needs less steering at speed than in town oversteers, and may be unstable."""
    handling, (band, share) = car.handling, _band_of(car.motion.speed)
    faster = slower = 1.0, car.spec.steering_delay
    in_town = 1.0
    for index in range(band + 2):  # each band's first guess comes from the one below
        slower = faster
        faster = _fit(sums, index, slower[0], slower[1] + _LAG_A_BAND)
        in_town = faster[0] if index == 1 else in_town
    to_hold = slower[0] + (faster[0] - slower[0]) * share
    to_change = slower[1] + (faster[1] - slower[1]) * share
    handling.steering_gain = gain = 1 / clamp(max(to_hold, in_town), 0.4, 10.0)
    handling.steering_lag = clamp(to_change * gain, 0.0, 1.0)
    handling.oversteer = clamp(1 - to_hold * gain, 0.0, 2.0)


@helper
def _learn_compliance(car: Row, lesson: Row) -> None:
    """Not while a bend is being entered or left: the body's inertia then takes or gives a share."""
    feel, sideways = car.feel, sideways_acceleration(car)
    is_steady = abs(sideways) > max(0.4, 2 * abs(swing_of(car)))
    if feel.speed > 4.0 and is_steady and portable.hypot(sideways, feel.effort) < GENTLE:
        _add_sample(lesson.compliance, clamp(-feel.slide / feel.speed / sideways, 0.0, 0.04))


@helper
def _learn_pedals(world: World, car: Row, lesson: Row) -> None:
    """Falling short says nothing of a pedal, if the tyres may have been at their limit."""
    feel = car.feel
    is_gripping = abs(feel.effort) < max(GENTLE, 0.8 * world.globals[0].traction.shown)
    if feel.least_brake > 0.05 and feel.most_throttle < 0.05 and feel.effort < -0.2:
        most = -feel.effort / feel.least_brake if is_gripping else math.inf
        _keep_within(lesson.full_brake, -feel.effort / feel.most_brake, most)
        lesson.sure_brake = max(lesson.sure_brake, -feel.effort / max(feel.most_brake, 0.15))
    is_pulling = feel.least_throttle > 0.1 and feel.most_brake < 0.2 and feel.effort > 0.3
    if is_pulling and feel.speed < _FULL_PULL_BELOW:
        most = feel.effort / feel.least_throttle
        _keep_within(lesson.full_throttle, feel.effort / feel.most_throttle, most)


@helper
def _learn_engine_braking(car: Row, lesson: Row) -> None:
    feel = car.feel
    if lesson.engine_braking == EngineBraking.SLIGHT:
        if feel.drags > 1:
            lesson.engine_braking = EngineBraking.SHARP
    elif car.controller.throttle > 0 and feel.least_brake > 0.2 and feel.effort > -0.15:
        lesson.engine_braking = EngineBraking.UNAVOIDABLE


@helper
def _keep_within(estimate: Row, least: float, most: float) -> None:
    """Bounds that it lies between teach nothing."""
    if not least <= estimate.value <= most:
        _add_sample(estimate, clamp(clamp(estimate.value, least, most), 0.5, 30.0))


@helper
def _add_sample(estimate: Row, value: float) -> None:
    estimate.weight = min(estimate.weight + 1, _MEMORY)
    estimate.value += (value - estimate.value) / min(estimate.weight + 1, 0.2 * _MEMORY)
