"""How long cars take to come to a conflict zone, and to get through it."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.records import Row
from drivengine_core.traffic.models.longitudinal import time_to_cover
from drivengine_core.traffic.state.reservations import length_in_zones

_FAR = 40.0  # m from a zone
_AMPLE = 3.0  # s


@helper
def time_to_drive(car: Row, lane: Row, distance: float) -> float:
    style = car.style
    cornering = math.sqrt(style.cornering * lane.tightest_radius)
    top = min(lane.speed_limit * style.speed_factor, cornering, style.top_speed)
    return time_to_cover(distance, car.motion.speed, 0.8 * style.acceleration, top)


@helper
def time_to_clear(car: Row, lane: Row, zone: Row, nose: float, their_speed: float) -> float:
    """Until the car is so far through a zone that another may enter it."""
    passed = min(zone.leave, zone.other_enter - zone.other_lag) + length_in_zones(car)
    seconds, acceleration = time_to_drive(car, lane, passed - nose), car.style.acceleration
    if zone.overlap == Overlap.MERGE:  # and then that one should not have to brake
        speed = min(car.motion.speed + seconds * acceleration, lane.speed_limit)
        seconds += max(their_speed - speed, 0.0) / (2 * acceleration)
    return seconds


@helper
def spare_time(car: Row, lane: Row, zone: Row, other: Row, nose: float, their_nose: float) -> float:
    """How long before the other reaches a zone we would be far enough on for it to enter."""
    distance, speed = zone.other_enter - their_nose, other.motion.speed
    top = max(speed, lane.speed_limit)
    theirs = time_to_cover(distance, speed, other.style.acceleration, top)
    return theirs - time_to_clear(car, lane, zone, nose, speed)


@helper
def is_far_off(car: Row, lane: Row, zone: Row, other: Row, nose: float, their_nose: float) -> bool:
    """Whether the other's turn need not be waited for, as in a junction the size of a square."""
    is_far = zone.other_enter - their_nose > _FAR
    return bool(is_far and spare_time(car, lane, zone, other, nose, their_nose) > _AMPLE)
