"""Which ambient car would be missed least. One that was seen a moment ago is never chosen."""

from drivengine_core.population.claims import is_claimed
from drivengine_core.population.ranges import LEAVING
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.readiness import READY, first_blocker
from drivengine_core.traffic.perception.wait_graph import queue_of
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.enums import NO_CAUSE, Berthing, Reason
from drivengine_core.traffic.state.facts import STANDING, is_on_an_errand
from drivengine_core.traffic.state.schedule import is_nth_beat
from drivengine_core.traffic.state.structs import Cause, CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import helper, kernel, wide

_REMEMBERED_SECONDS = 8.0  # s after a car was seen or added
_FORGOTTEN_AFTER = 20.0  # s of the same, after which being unseen is cause enough
_JAMMED_AFTER = 20.0  # s of standing
_JAMMED_NEARBY_AFTER = 45.0
_HELD_SECONDS = 15.0  # s for which every car of its queue must have stood as well


@helper
def _is_jammed(world: World, car: Row, is_near: bool) -> bool:
    """A queue at a light is no jam, and nor is one that a player nearby knows that they hold."""
    now = time_of(world)
    if now - car.wait.still_since < (_JAMMED_NEARBY_AFTER if is_near else _JAMMED_AFTER):
        return False
    queue = queue_of(world, car)
    if first_blocker(world, car) != READY or now - queue.moved_at < _HELD_SECONDS:
        return False
    head = world.cars[queue.head]
    if head.host.command_source == CommandSource.PLAYER:
        return not is_near
    reason = head.decision.reason
    is_at_obstacle = reason == Reason.OBSTACLE or head.decision.waits_for < NONE
    is_normal = reason in (Reason.LIGHT, Reason.GATE, Reason.PEOPLE) or (is_near and is_at_obstacle)
    is_normal |= head.berth.stage != Berthing.NONE
    return bool(queue.is_cycle or (not is_normal and now - head.wait.held_since > _HELD_SECONDS))


@helper
def may_have_to_go(car: Row, far: float, now: float) -> bool:
    """Going by the car alone. One that stands is looked at once a second."""
    if now - max(car.presence.seen_at, car.presence.added_at) < _REMEMBERED_SECONDS:
        return False
    is_looked_at = abs(car.motion.speed) <= STANDING and is_nth_beat(car, now, 10)
    has_stood = is_looked_at and now - car.wait.still_since >= _JAMMED_AFTER
    return bool(has_stood or car.presence.viewer_distance > LEAVING * far)


@kernel(ANY_WORLD, float, float, int)
def next_to_go(world: World, near: float, far: float, by_choice: int) -> tuple[int, int]:
    """The slot of a car to remove, or NONE, and the cause.

    Far and jammed cars always go. `by_choice` is SURPLUS or UNSEEN if one more should. It is for
    the end of a step, and takes only cars that were watched in it.
    """
    now, chosen, farthest = world.globals[0].time, NONE, LEAVING * near
    for slot in world.attended[: world.globals[0].attended_count]:
        may_go = world.roll[slot] & roll.MAY_GO != 0
        if not may_go and by_choice == NO_CAUSE:
            continue
        car = world.cars[slot]
        presence = car.presence
        unseen_seconds = now - max(presence.seen_at, presence.added_at)
        if car.id == 0 or unseen_seconds < _REMEMBERED_SECONDS:
            continue
        if not presence.is_ambient or is_claimed(car) or is_on_an_errand(car):
            continue
        if presence.viewer_distance > LEAVING * far:
            return wide(slot), Cause.FAR_AWAY.value
        if may_go and _is_jammed(world, car, presence.viewer_distance < LEAVING * near):
            return wide(slot), Cause.JAMMED.value
        if by_choice != NO_CAUSE and presence.viewer_distance > farthest:
            is_of_no_use = presence.is_receding or first_blocker(world, car) != READY
            if by_choice == Cause.SURPLUS or (is_of_no_use and unseen_seconds > _FORGOTTEN_AFTER):
                chosen, farthest = slot, presence.viewer_distance
    return chosen, by_choice
