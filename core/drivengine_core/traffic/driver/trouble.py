"""What a driver feels of knocks, and when it has to own that it cannot help itself."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.locate import lift_off_lanes
from drivengine_core.traffic.state.basics import report_cause
from drivengine_core.traffic.state.car import NO_CAUSE
from drivengine_core.traffic.state.structs import Body, Cause, CommandSource, EventKind
from drivengine_core.traffic.state.world import World

_SHAKEN_FOR = 0.5  # s after a knock is over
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
    if car.knocked_until <= car.last_knock:
        return False
    is_fresh = car.last_knock == 0 or car.knocked_until - car.last_knock > _ONE_KNOCK
    car.last_knock, car.unsettled_at = car.knocked_until, world.common[0].time
    if is_fresh:
        car.shaken_until = car.knocked_until + _SHAKEN_FOR
    return bool(is_fresh)


@helper
def feel_body(world: World, car: Row, elapsed: float) -> bool:
    """Whether it is pressed against something. One that tips over or falls leaves the lanes."""
    if car.body != Body.PHYSICAL:
        car.tilted_for, car.pushing_for, car.is_falling, car.knows_ground = 0.0, 0.0, False, False
        return False
    x, y, z, w = car.rotation[0], car.rotation[1], car.rotation[2], car.rotation[3]
    is_tilted = w * w + z * z - x * x - y * y < _ON_ITS_SIDE
    car.tilted_for = car.tilted_for + elapsed if is_tilted else 0.0
    is_dropping = car.velocity[2] < -_FALLING
    if car.is_grounded or not car.knows_ground:
        car.ground_z, car.knows_ground = car.z, True
    elif not is_dropping:
        car.ground_z = min(car.ground_z, car.z)
    car.is_falling = is_dropping and car.z < car.ground_z - _FALLEN
    if is_tilted or car.is_falling:
        lift_off_lanes(world, car)
    if math.hypot(car.x - car.pushed_x, car.y - car.pushed_y) > _HEADWAY or car.is_holding:
        car.pushed_x, car.pushed_y, car.pushing_for = car.x, car.y, 0.0
    elif abs(car.throttle) > _PUSHING and car.sample_age < 0.5:
        has_touched = car.last_knock > max(world.common[0].time - _PRESSED_AFTER, 0.0)
        if car.follows_path or car.demand > 0.5:
            car.pushing_for += elapsed * (1.5 if has_touched else 1.0)
    return bool(car.pushing_for > _PRESSED_AFTER)


@helper
def mind_trouble(world: World, car: Row, is_adrift: bool, tried_for: float, elapsed: float) -> None:
    """`is_adrift` is for a car that only lacks a lane. Time spent on traffic is not `tried_for`."""
    now = world.common[0].time
    if (car.x - car.anchor_x) ** 2 + (car.y - car.anchor_y) ** 2 > _ANCHOR**2:
        car.anchor_x, car.anchor_y, car.anchored_for, car.failed_pushes = car.x, car.y, 0.0, 0
    if not is_adrift:  # a car that keeps losing its lane is not let off at once
        car.trying_for = max(car.trying_for - elapsed, 0.0)
        car.anchored_for = max(car.anchored_for - elapsed, 0.0)
    car.trying_for, car.anchored_for = car.trying_for + tried_for, car.anchored_for + tried_for
    car.far_for = car.far_for + elapsed if is_adrift and car.is_far_from_lanes else 0.0
    car.trouble = NO_CAUSE
    if car.is_falling and car.command_source != CommandSource.PLAYER:
        car.trouble = Cause.FALLEN.value
    elif is_adrift:
        car.trouble = _cause(car)
    car.moves_soon = (
        is_adrift and car.trouble == NO_CAUSE and car.failed_searches < 2 and car.tilted_for == 0
    )
    if car.trouble != NO_CAUSE and now >= car.asks_for_help_at and car.lane == NONE:
        car.asks_for_help_at = now + _ASK_EVERY - 0.05  # half a decision early
        report_cause(world, car, EventKind.RECOVERY_WANTED, car.trouble)


@helper
def _cause(car: Row) -> int:
    if car.tilted_for > 0:
        return Cause.OVERTURNED.value if car.tilted_for > _OVERTURNED_AFTER else NO_CAUSE
    if car.is_far_from_lanes:
        return Cause.OFF_ITS_LANE.value if car.far_for > _FAR_AFTER else NO_CAUSE
    if car.failed_pushes >= _MOST_PUSHES or car.anchored_for > _WEDGED_AFTER:
        return Cause.WEDGED.value
    return Cause.OFF_ITS_LANE.value if car.trying_for > _GIVE_UP_AFTER else NO_CAUSE
