"""A driver's decision, about ten times a second: how fast to go, and where to stop."""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic import laws
from drivengine_core.traffic.basics import STANDING, nose_of
from drivengine_core.traffic.clearance import mind_junctions
from drivengine_core.traffic.locate import keep_on_lanes
from drivengine_core.traffic.membership import nose_in, passage_slot, update_membership
from drivengine_core.traffic.road_ahead import mind_leader, mind_marks, mind_road, sight
from drivengine_core.traffic.state import Reason, World
from drivengine_core.traffic.structs import Indicator
from drivengine_core.traffic.wander import extend_route

_KNOWN_TO_JUNCTIONS = 7.0  # s ahead, at least, so that others can judge their gaps
_BEYOND_JUNCTIONS = 50.0  # m of route past the last junction joined, to reserve room on
_STALLED_AFTER = 3.0  # s
_INDICATE_BEFORE = 30.0  # m


@helper
def decide(world: World, car: Row) -> None:
    now = world.common[0].time
    if abs(car.speed) > STANDING:
        car.still_since = now
    car.is_stalled = now - car.still_since > _STALLED_AFTER and _is_physically_held(world, car)
    car.wanted_acceleration = car.urgency = car.stop_at = car.obstructed_at = math.inf
    if not keep_on_lanes(world, car):
        laws.restrict(car, -laws.FIRM_BRAKING, Reason.OFF_THE_LANES, NONE)
        return
    if now < car.knocked_until:
        laws.restrict(car, -laws.FIRM_BRAKING, Reason.KNOCKED, NONE)
    horizon = max(sight(car), _KNOWN_TO_JUNCTIONS * car.speed, 70.0)
    extend_route(world.graph, car, horizon + _BEYOND_JUNCTIONS)
    unjoined = update_membership(world, car, horizon)
    laws.stop_within(car, min(unjoined - nose_of(car), 1e6), Reason.JUNCTION_AHEAD, NONE)
    mind_road(world.graph, car)
    mind_leader(world, car)
    if world.common[0].mark_count > 0:
        mind_marks(world, car)
    mind_junctions(world, car)
    car.indicator = _turn_indicator(world, car)


@helper
def _is_physically_held(world: World, car: Row) -> bool:
    """Held by more than the order of tickets, which would free the car of its own accord."""
    if car.reason == Reason.CAR_AHEAD or car.reason == Reason.IN_THE_WAY:
        return bool(car.waits_for != NONE and world.cars[car.waits_for].speed < STANDING)
    return bool(car.reason != Reason.CLEARED_EARLIER)


@helper
def _turn_indicator(world: World, car: Row) -> Indicator:
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        if passage.route_number < car.lanes_driven:
            continue
        turn = world.graph.lanes[passage.lane].turn
        if turn == Turn.STRAIGHT or nose_in(passage, car) < -max(_INDICATE_BEFORE, 3 * car.speed):
            break
        is_left = turn == Turn.LEFT or (turn == Turn.U_TURN and not world.common[0].left_hand)
        return Indicator.LEFT if is_left else Indicator.RIGHT
    return Indicator.OFF
