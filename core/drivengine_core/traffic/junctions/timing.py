"""How long cars take to come to a conflict zone, and to get through it."""

import math

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import Overlap, Rule
from drivengine_core.records import Row
from drivengine_core.traffic.models.longitudinal import braking_distance, time_to_cover
from drivengine_core.traffic.state.reservations import length_in_zones
from drivengine_kernels import helper

_Noses = tuple[float, float]  # our `s` and the other's, each on its own connector

MARGIN = 1.0  # s between one car leaving a zone and the next reaching it

# The gap that a driver at a sign wants, for each s of its headway: 6.7 s in all against 50 km/h.
_CRITICAL_GAP = 0.37, 5.3  # s for each m/s of the other car, and the most
_RING_EASES = 0.45  # s for which a car on a ring may have to ease off
_FAST, _CRAWLING = 9.0, 3.0  # m/s
_SLOWS_WITHIN = 15.0  # m before a turn
_UNHURRIED = 0.5, 3.0  # s and m that a car has in hand, if it is far off


@helper
def _time_to_drive(car: Row, lane: Row, distance: float) -> float:
    acceleration = 0.8 * car.style.acceleration
    return time_to_cover(distance, car.motion.speed, acceleration, _pace_of(car, lane))


@helper
def time_to_clear(car: Row, lane: Row, zone: Row, nose: float, their_speed: float) -> float:
    """Until the car is so far through a zone that another may enter it."""
    passed = min(zone.leave, zone.other_enter - zone.other_lag) + length_in_zones(car)
    seconds, acceleration = _time_to_drive(car, lane, passed - nose), car.style.acceleration
    if zone.overlap == Overlap.MERGE:  # and then that one should not have to brake
        speed = min(car.motion.speed + seconds * acceleration, _pace_of(car, lane))
        seconds += max(their_speed - speed, 0.0) / (2 * acceleration)
    return seconds


@helper
def time_to_wait(graph: Graph, car: Row, zone: Row, other: Row, noses: _Noses) -> float:
    """For a car that goes first through a zone. At a sign, one waits at the line for a fast one."""
    lane, their_lane, (nose, their_nose) = graph.lanes[zone.lane], graph.lanes[zone.other], noses
    passed = min(zone.other_leave, zone.enter - zone.lag) + length_in_zones(other)
    is_fast = _has_sign(lane) and _pace_of(other, their_lane) > _FAST
    ours = _time_to_drive(car, lane, (lane.stop_line if is_fast else zone.enter) - nose)
    return _time_to_drive(other, their_lane, passed - their_nose) - ours


@helper
def spare_time(graph: Graph, car: Row, zone: Row, other: Row, noses: _Noses) -> float:
    """How long before the other reaches a zone we would be far enough on for it to enter."""
    lane, their_lane, (nose, their_nose) = graph.lanes[zone.lane], graph.lanes[zone.other], noses
    speed, pace = other.motion.speed, _pace_of(other, their_lane)
    top = max(speed, pace if their_nose > -_SLOWS_WITHIN else their_lane.speed_limit)
    theirs = time_to_cover(zone.other_enter - their_nose, speed, other.style.acceleration, top)
    needed = time_to_clear(car, lane, zone, nose, speed)
    if lane.is_roundabout:
        needed -= _RING_EASES
    elif _has_sign(lane) and speed > _CRAWLING:
        gap = min(_CRITICAL_GAP[0] * pace, _CRITICAL_GAP[1]) * min(car.style.headway, 1.5)
        needed = max(needed, _time_to_drive(car, lane, lane.stop_line - nose) + gap - MARGIN)
    return theirs - needed


@helper
def is_far_off(graph: Graph, car: Row, zone: Row, other: Row, noses: _Noses) -> bool:
    """Whether the other's turn need not be waited for, as round a ring or across a square."""
    reach = braking_distance(other, other.style.braking) + _UNHURRIED[0] * other.motion.speed
    is_far = zone.other_enter - noses[1] > reach + _UNHURRIED[1]
    return bool(is_far and spare_time(graph, car, zone, other, noses) > MARGIN)


@helper
def _pace_of(car: Row, lane: Row) -> float:
    """At which it would drive through a connector."""
    cornering = math.sqrt(car.style.cornering * lane.tightest_radius)
    return float(min(lane.speed_limit * car.style.speed_factor, cornering, car.style.top_speed))


@helper
def _has_sign(lane: Row) -> bool:
    return bool(lane.rule == Rule.GIVE_WAY or lane.rule == Rule.STOP)
