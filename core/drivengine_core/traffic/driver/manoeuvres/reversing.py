"""Backing up a few metres, and those behind making room for it."""

import math

from drivengine_core.lanes.geometry import SAME_DECK, half_extents
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.swept_body import met_by_wheels
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, bumper_gap, is_articulated
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_CLEARANCE = 0.7  # m left behind the car
_LOOK_BEHIND = 50.0  # m
_SWING = -0.6, 0.15  # m back, and m that the nose then keeps from a body beside it
_JACK_KNIFES = 0.15  # radians at a hitch, from which a lorry does not back
_GIVE_UP_AFTER = 15.0  # s


@helper
def want_to_back(world: World, car: Row, distance: float, pause: float) -> None:
    """Back up once there is room, and then stand for `pause` seconds."""
    car.reversal.to_s, car.reversal.pause_seconds = car.place.odometer - distance, pause
    car.reversal.backs_until = time_of(world) + _GIVE_UP_AFTER


@helper
def room_behind(world: World, car: Row) -> float:
    """It looks at every car, as any lane may run behind it. Few cars ever reverse."""
    place, motion, half, reach = (
        car.place,
        car.motion,
        car.spec.length / 2,
        car.spec.width / 2 + 0.3,
    )
    # Its centre stays on its lane, and its tail out of the junction behind.
    room = place.s + (2.0 + _CLEARANCE if world.graph.lanes[place.lane].is_connector else -half)
    cos, sin = portable.cos_sin(motion.yaw)
    for slot in range(world.globals[0].slots_used):
        other = world.cars[slot]
        theirs = other.motion
        dx, dy = theirs.x - motion.x, theirs.y - motion.y
        behind, aside = -dx * cos - dy * sin, abs(dy * cos - dx * sin)
        if other.id != 0 and 0 < behind < _LOOK_BEHIND and abs(theirs.z - motion.z) < SAME_DECK:
            along, across = half_extents(
                other.spec.length, other.spec.width, theirs.yaw - motion.yaw
            )
            if aside < across + reach:
                room = min(room, behind - along - half - 3 * max(theirs.speed, 0.0))
    index = world.lane_heads[place.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        if it.s_to < place.s and it.right < place.offset + reach and it.left > place.offset - reach:
            room = min(room, place.s - half - it.s_to - 3 * max(it.speed, 0.0))
        index = it.next
    return float(room - _CLEARANCE)


@helper
def limit_for_backing(world: World, car: Row) -> None:
    now, reversal, is_standing = time_of(world), car.reversal, car.motion.speed < STANDING
    if is_standing and car.place.ahead != NONE:
        _make_room_for(world, car, world.cars[car.place.ahead])
    car.driver.is_reversing = False
    if now < max(reversal.backs_until, reversal.paused_until):
        restrict(car, -car.style.firm_braking, Reason.BACKING_UP, NONE)
    if now < reversal.backs_until:
        if car.place.odometer <= reversal.to_s:
            reversal.backs_until, reversal.paused_until = -math.inf, now + reversal.pause_seconds
        else:
            has_room = is_standing and room_behind(world, car) > 0.3 + _to_stop(car)
            has_room &= not is_articulated(car) or abs(car.hitch.angle) < _JACK_KNIFES
            car.driver.is_reversing = has_room and met_by_wheels(world, car, *_SWING) == NONE


@helper
def _make_room_for(world: World, car: Row, leader: Row) -> None:
    if time_of(world) >= leader.shown.backs_until:
        return
    gap = bumper_gap(car, leader, leader.place.s - car.place.s)
    lacking = leader.place.odometer - leader.shown.back_to_s + 2 * _CLEARANCE - gap
    if lacking > 0.3 and time_of(world) >= car.reversal.backs_until:
        want_to_back(world, car, lacking, 0.0)
    if lacking > -3.0:
        restrict(car, -car.style.braking, Reason.MAKING_ROOM, leader.id)


@helper
def _to_stop(car: Row) -> float:
    """The m more that a car needs which backs faster than is usual."""
    return 1.5 * max(-float(car.motion.speed) - 1.2, 0.0)
