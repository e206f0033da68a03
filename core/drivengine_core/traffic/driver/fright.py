"""A frightened driver who stops, or backs away. One who flees only has a goal and a conduct."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.manoeuvres.reversing import want_to_back
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Cause, Clearance
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_BACKS_BY = 25.0  # m at most


@helper
def limit_for_fright(world: World, car: Row) -> None:
    """It first gets through a junction that it is in, or cannot stop short of."""
    response, reversal = car.fright.response, car.reversal
    if response not in (Cause.FROZE, Cause.BACKED_AWAY) or _is_crossing(world, car):
        return
    restrict(car, -car.style.firm_braking, Reason.FRIGHT, NONE)
    if (
        response == Cause.BACKED_AWAY
        and car.controller.is_holding
        and reversal.paused_until < car.fright.calm_at
    ):
        want_to_back(world, car, _BACKS_BY, 0.0)
        reversal.backs_until = reversal.paused_until = car.fright.calm_at


@helper
def _is_crossing(world: World, car: Row) -> bool:
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        connector, nose = world.graph.lanes[reservation.lane], nose_in(reservation, car)
        is_inside = nose + braking_distance(car, car.style.firm_braking) > connector.stop_line
        is_cleared = reservation.clearance != Clearance.NOT_YET
        if is_cleared and is_inside and nose - car.spec.length < connector.length:
            return True
    return False
