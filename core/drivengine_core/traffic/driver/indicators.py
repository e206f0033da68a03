"""Which indicator a driver shows."""

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import LEFT, Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.facts import passes
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Indicator
from drivengine_core.traffic.state.world import World

_BEFORE_A_TURN = 30.0, 3.0  # m or s, whichever is more


@helper
def indicator_of(world: World, car: Row) -> Indicator:
    lateral, signalled = car.lateral, car.manoeuvre.signalled_side
    if is_shifting(car) and abs(lateral.to_offset - lateral.from_offset) > 1.0:
        return _indicator(lateral.to_offset > lateral.from_offset)
    if car.driver.manoeuvre == Manoeuvre.PULL_ASIDE:
        return _indicator(lateral.to_offset > 0)
    if signalled != NONE and not passes(car.driver.manoeuvre):
        return _indicator(signalled == LEFT)
    reach = max(_BEFORE_A_TURN[0], _BEFORE_A_TURN[1] * car.motion.speed)
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.number < car.place.lanes_driven:
            continue
        turn = world.graph.lanes[reservation.lane].turn
        if turn == Turn.STRAIGHT or nose_in(reservation, car) < -reach:
            break
        turns_round_left = turn == Turn.U_TURN and not world.globals[0].left_hand
        return _indicator(turn == Turn.LEFT or turns_round_left)
    return Indicator.OFF


@helper
def _indicator(is_left: bool) -> Indicator:
    return Indicator.LEFT if is_left else Indicator.RIGHT
