"""What a driver feels of knocks, and when it has to own that it cannot help itself."""

from drivengine_core.records import Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.models.body import KNOCK_SECONDS
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, PathState
from drivengine_core.traffic.state.facts import STANDING, is_lost, is_on_lane, is_racing
from drivengine_core.traffic.state.requests import report
from drivengine_core.traffic.state.schedule import BEAT
from drivengine_core.traffic.state.structs import Body, Cause, CommandSource, EventKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_ONE_KNOCK = 1.5  # s: contacts that follow closer than this are one, or a scrape would never end
_ON_ITS_SIDE = 0.4  # the upward part of the roof's normal
_FALLING = 3.0  # m/s
_FALLEN = 6.0  # m
_PUSHING = 0.35  # of the throttle
_PRESSED_AFTER = 2.5  # s of pushing without making headway
_HEADWAY = 0.5  # m
_OVERTURNED_AFTER = _FAR_AFTER = 3.0  # s
_ANCHOR = 5.0  # m
_MOST_PUSHES = 4  # that fail within the anchor's reach
_WEDGED_AFTER = 30.0  # s of trying within the same
_GIVE_UP_AFTER = 60.0  # s of trying anywhere
_ASK_EVERY = 1.0  # s


@helper
def feel_knock(world: World, car: Row) -> bool:
    """Whether the car has just been hit."""
    knocked_until, history = car.sample.knocked_until, car.history
    if knocked_until <= history.knocked_until:
        return False
    is_fresh = knocked_until - history.knocked_until > _ONE_KNOCK
    history.knocked_until, history.unsettled_at = knocked_until, time_of(world)
    if is_fresh or car.sample.shock_seconds > history.shock_seconds:
        history.shock_seconds = car.sample.shock_seconds
        shaken_until = knocked_until + (history.shock_seconds - KNOCK_SECONDS)
        car.driver.shaken_until = max(car.driver.shaken_until, shaken_until)
    return bool(is_fresh)


@helper
def feel_body(world: World, car: Row, elapsed: float) -> bool:
    """Whether it is pressed against something. One that tips over or falls leaves the lanes."""
    if car.body.kind != Body.PHYSICAL:
        car.senses = BLANK[0].senses
        return False
    senses, motion, rotation = car.senses, car.motion, car.sample.rotation
    is_tilted = 1 - 2 * (square(rotation[0]) + square(rotation[1])) < _ON_ITS_SIDE
    senses.tilted_seconds = senses.tilted_seconds + elapsed if is_tilted else 0.0

    is_dropping = car.sample.velocity[2] < -_FALLING
    if motion.is_grounded or not senses.knows_ground:
        senses.ground_z, senses.knows_ground = motion.z, True
    elif not is_dropping:
        senses.ground_z = min(senses.ground_z, motion.z)
    senses.is_falling = is_dropping and motion.z < senses.ground_z - _FALLEN
    if (is_tilted or senses.is_falling) and (is_on_lane(car) or is_racing(car)):
        set_mode(car, Mode.UNPLACED)

    headway = portable.hypot(motion.x - senses.pushed_x, motion.y - senses.pushed_y)
    if headway > _HEADWAY or car.controller.is_holding:
        senses.pushed_x, senses.pushed_y, senses.pushing_seconds = motion.x, motion.y, 0.0
    elif abs(car.controller.throttle) > _PUSHING and car.sample.age_seconds < 0.5:
        has_touched = car.history.knocked_until > time_of(world) - _PRESSED_AFTER
        if car.path.state == PathState.FOLLOWING or car.controller.demand > 0.5:
            senses.pushing_seconds += elapsed * (1.5 if has_touched else 1.0)
    return bool(senses.pushing_seconds > _PRESSED_AFTER)


@helper
def update_trouble(world: World, car: Row, elapsed: float) -> None:
    """Time spent reeling, or waiting for traffic, is not time spent trying."""
    now, trouble, x, y = time_of(world), car.trouble, car.motion.x, car.motion.y
    if square(x - trouble.anchor_x) + square(y - trouble.anchor_y) > square(_ANCHOR):
        trouble.anchor_x, trouble.anchor_y = x, y
        trouble.anchored_seconds, trouble.failed_pushes = 0.0, 0
    # A car that keeps losing its lane is not let off at once.
    tried = -elapsed * (not is_racing(car) or car.motion.speed > _HEADWAY)
    if is_lost(car):
        tried = 0.0 if is_reeling(world, car) or car.search.awaits_traffic else elapsed
    is_on_course = car.driver.mode == Mode.DETOURING and abs(car.motion.speed) > STANDING
    trouble.trying_seconds = max(trouble.trying_seconds + tried * (0.3 if is_on_course else 1), 0.0)
    trouble.anchored_seconds = max(trouble.anchored_seconds + tried, 0.0)
    is_far = is_lost(car) and car.search.is_far_from_lanes
    trouble.far_seconds = trouble.far_seconds + elapsed if is_far else 0.0

    trouble.cause = NO_CAUSE if is_on_lane(car) else _cause(car)
    if trouble.cause != NO_CAUSE and now >= trouble.pleads_at:
        trouble.pleads_at = now + _ASK_EVERY - BEAT / 2
        report(car, EventKind.RECOVERY_WANTED)


@helper
def is_reeling(world: World, car: Row) -> bool:
    return bool(time_of(world) < car.driver.shaken_until or car.senses.tilted_seconds > 0)


@helper
def _cause(car: Row) -> int:
    senses, trouble = car.senses, car.trouble
    if senses.is_falling and car.host.command_source != CommandSource.PLAYER:
        return Cause.FALLEN.value
    if not is_lost(car):
        return NO_CAUSE
    if senses.tilted_seconds > 0:
        return Cause.OVERTURNED.value if senses.tilted_seconds > _OVERTURNED_AFTER else NO_CAUSE
    if car.search.is_far_from_lanes:
        return Cause.OFF_ITS_LANE.value if trouble.far_seconds > _FAR_AFTER else NO_CAUSE
    if trouble.failed_pushes >= _MOST_PUSHES or trouble.anchored_seconds > _WEDGED_AFTER:
        return Cause.WEDGED.value
    return Cause.OFF_ITS_LANE.value if trouble.trying_seconds > _GIVE_UP_AFTER else NO_CAUSE
