"""Which ambient car would be missed least. One that was seen a moment ago is never chosen."""

from drivengine_core.jit import helper, kernel
from drivengine_core.population.claims import is_claimed
from drivengine_core.population.ranges import LEAVING
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.readiness import READY, first_blocker
from drivengine_core.traffic.state.car import NO_CAUSE, Reason
from drivengine_core.traffic.state.structs import Cause, CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World

_REMEMBERED_FOR = 8.0  # s after a car was seen or added
_FORGOTTEN_AFTER = 20.0  # s of the same, after which being unseen is cause enough
_JAMMED_AFTER = 20.0  # s of standing
_JAMMED_NEARBY_AFTER = 45.0
_HELD_FOR = 15.0  # s for which every car of its queue must have stood as well
_LONGEST_QUEUE = 100  # cars. A longer chain of waiting is a circle.
_is_claimed = helper(is_claimed)


@helper
def _is_jammed(world: World, car: Row, is_near: bool) -> bool:
    """A queue at a light is no jam, and nor is one that a player nearby knows that they hold."""
    now = world.common[0].time
    if now - car.still_since < (_JAMMED_NEARBY_AFTER if is_near else _JAMMED_AFTER):
        return False
    if first_blocker(world, car) != READY:
        return False
    head = car
    for _ in range(_LONGEST_QUEUE):
        awaited = head.exit_blocker if head.reason == Reason.LIGHT else head.waits_for
        if awaited == NONE or world.cars[awaited].id == 0:
            is_normal = head.reason == Reason.LIGHT or (is_near and head.reason == Reason.OBSTACLE)
            return not is_normal and now - head.held_since > _HELD_FOR
        head = world.cars[awaited]
        if head.command_source == CommandSource.PLAYER:
            return not is_near
        if now - head.still_since < _HELD_FOR:
            return False
    return True


@kernel(ANY_WORLD, float, float, int)
def next_to_go(world: World, near: float, far: float, by_choice: int) -> tuple[int, int]:
    """The slot of a car to remove, or NONE, and the cause.

    Far and jammed cars always go. `by_choice` is SURPLUS or UNSEEN if one more should.
    """
    now, chosen, farthest = world.common[0].time, NONE, LEAVING * near
    for slot in range(world.common[0].slots_used):
        car = world.cars[slot]
        unseen_for = now - max(car.seen_at, car.added_at)
        if car.id == 0 or unseen_for < _REMEMBERED_FOR or not car.is_ambient or _is_claimed(car):
            continue
        if car.goal_lane != NONE or car.awaits_region or car.is_parked:  # it is on an errand
            continue
        if car.viewer_distance > LEAVING * far:
            return slot, Cause.FAR_AWAY.value
        if _is_jammed(world, car, car.viewer_distance < LEAVING * near):
            return slot, Cause.JAMMED.value
        if by_choice != NO_CAUSE and car.viewer_distance > farthest:
            is_of_no_use = car.is_receding or first_blocker(world, car) != READY
            if by_choice == Cause.SURPLUS or (is_of_no_use and unseen_for > _FORGOTTEN_AFTER):
                chosen, farthest = slot, car.viewer_distance
    return chosen, by_choice
