"""What the light or the sign before a connector tells one driver."""

from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import Row
from drivengine_core.traffic.models.longitudinal import time_to_cover
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of, light_of, stop_policy
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import hurries
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Advice, Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_BRIDGE_ON_RED_AFTER = 40.0  # s, for two close lights that are never green together


@helper
def is_exempt(world: World, car: Row, lane: Row) -> bool:
    """From lights and signs. A train makes way for nobody."""
    if not hurries(car, lane, time_of(world)):
        return False
    return bool(
        lane.rule != Rule.SIGNAL or not world.graph.plans[lane.plan].rail_groups >> lane.group & 1
    )


@helper
def may_turn_on_red(notes: Row, aspect: Aspect) -> bool:
    return bool(aspect == Aspect.TURN_ON_RED and notes.has_halted)


@helper
def held_by_control(world: World, car: Row, reservation: Row, to_line: float) -> Reason:
    """LIGHT, STOP_SIGN, or OPEN_ROAD for neither."""
    lane, notes = world.graph.lanes[reservation.lane], reservation.notes
    if notes.is_urgent or notes.is_excused:
        notes.is_held_by_light = False
        return Reason.OPEN_ROAD
    if lane.rule == Rule.STOP and not notes.has_halted:
        return Reason.STOP_SIGN
    if lane.rule != Rule.SIGNAL:
        return Reason.OPEN_ROAD
    aspect = aspect_of(world, lane)
    if aspect >= Aspect.PERMITTED or may_turn_on_red(notes, aspect):
        notes.is_held_by_light = False
    elif not notes.is_held_by_light:  # a driver who has chosen to stop does not think again
        # One who is braking already, as for a turn, would reach the line late, and stops sooner.
        braking = car.style.firm_braking if car.controller.demand < -1.0 else 0.0
        braking = max(car.style.amber_braking, braking)
        speed, hardest = car.motion.speed, car.style.hardest_braking
        light = light_of(world, lane)
        advice = stop_policy(light, False, to_line, speed, car.controller.demand, braking, hardest)
        notes.is_held_by_light = reservation.clearance == Clearance.NOT_YET or advice == Advice.STOP
    return Reason.LIGHT if notes.is_held_by_light else Reason.OPEN_ROAD


@helper
def is_green_on_arrival(world: World, car: Row, reservation: Row, waiting_since: float) -> bool:
    lane = world.graph.lanes[reservation.lane]
    is_overdue = time_of(world) - waiting_since > _BRIDGE_ON_RED_AFTER
    if lane.rule != Rule.SIGNAL or is_overdue or is_exempt(world, car, lane):
        return True
    distance = -nose_in(reservation, car)
    arrival = time_to_cover(distance, car.motion.speed, car.style.acceleration, 6.0)
    aspect, remaining = light_of(world, lane)
    return aspect >= Aspect.PERMITTED and remaining > arrival


@helper
def faces_red_light(world: World, car: Row) -> bool:
    """Whether the next line that the car has to cross has a light that is not green."""
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        lane = world.graph.lanes[reservation.lane]
        if nose_in(reservation, car) < lane.stop_line:
            return bool(lane.rule == Rule.SIGNAL and aspect_of(world, lane) < Aspect.PERMITTED)
    return False
