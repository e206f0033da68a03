"""A cyclist between two junctions, who keeps to the kerb or to a cycle lane.

It then leaves its lane's list, and drivers pass it as they would any slow obstacle. Before a
junction it takes a gap in the lane again and goes through as any vehicle does, so that nobody turns
across it.
"""

import math

from drivengine_core.lanes.bays import CYCLE_LANE_INSET
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.crossings import limit_for_crossings
from drivengine_core.traffic.driver.gates import limit_for_gates
from drivengine_core.traffic.driver.manoeuvres.joining import ask_for_room
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.modes import plan_shift, set_mode
from drivengine_core.traffic.driver.road_ahead import limit_for_road
from drivengine_core.traffic.driver.seating import seat
from drivengine_core.traffic.driver.speed_zones import limit_for_speed_zones
from drivengine_core.traffic.driver.traffic_ahead import (
    follow_car,
    limit_for_occupancies,
    would_touch,
)
from drivengine_core.traffic.junctions.membership import leave_junctions
from drivengine_core.traffic.models.decision import restrict, restrict_gently, stop_within
from drivengine_core.traffic.models.lateral import is_shifting, plan_of, shift_length
from drivengine_core.traffic.models.longitudinal import following
from drivengine_core.traffic.perception.clear_way import Care, is_way_clear, way_for
from drivengine_core.traffic.perception.lane_lists import neighbours_at, unlink
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.routing.planning import has_to_change, plan_route
from drivengine_core.traffic.state.enums import NO_CAUSE, NO_TASK, Manoeuvre, Mode, Reason
from drivengine_core.traffic.state.facts import bumper_gap, nose_of, sight
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.structs import Body, Clearance, Indicator
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import VehicleClass
from drivengine_kernels import helper

_FROM_THE_EDGE = 0.7  # m, to its middle
_MOVES_OVER_WITH, _RETURNS_WITH, _WAITS_WITH = 55.0, 35.0, CYCLE_LANE_INSET + 7.0  # m of lane left
_PLANS_AHEAD = 120.0  # m
_ROLLING = 2.5  # m/s
_CARE = Care(reaction=0.8, margin=1.0, half_width=1.6, foresight=3.0, slowest=-math.inf)


@helper
def _room_left(world: World, car: Row) -> float:
    """On its own lane, before the end, a stop line or its destination."""
    place, lane = car.place, world.graph.lanes[car.place.lane]
    room = min(lane.usable_to - place.s, road_left(world.graph, place.lane, place.s))
    to_goal = car.route.goal_s - place.odometer if car.route.goal_number != NONE else math.inf
    return float(min(room, to_goal))


@helper
def _needs_the_lane(world: World, car: Row) -> bool:
    is_busy = car.task.kind != NO_TASK or car.fright.response != NO_CAUSE or car.route.is_stale
    is_barred = car.obstruction.obstacle_s - nose_of(car) < sight(car)
    return bool(is_busy or is_barred or has_to_change(world.graph, car))


@helper
def think_of_moving_over(world: World, car: Row) -> None:
    """For any driver on a lane."""
    if car.spec.vehicle_class != VehicleClass.BICYCLE or car.body.kind != Body.KINEMATIC:
        return
    lane, kerb = world.graph.lanes[car.place.lane], LEFT if world.globals[0].left_hand else RIGHT
    is_free = car.driver.manoeuvre == Manoeuvre.KEEP_LANE and not is_shifting(car)
    is_free &= car.motion.speed > _ROLLING and car.place.s > CYCLE_LANE_INSET
    for index in range(car.membership.count):
        is_free &= reservation_of(world, car, index).clearance == Clearance.NOT_YET
    is_by_kerb = not lane.is_connector and lane.change[kerb] == NONE
    has_room = is_by_kerb and _room_left(world, car) > _MOVES_OVER_WITH
    if is_free and has_room and not _needs_the_lane(world, car):
        request(car, Ask.MOVE_OVER)


@helper
def grant_moving_over(world: World, car: Row) -> None:
    lane, width = world.graph.lanes[car.place.lane], world.graph.points[car.place.segment].width
    set_mode(car, Mode.CYCLING)
    unlink(world, car)
    leave_junctions(world, car)
    sign = 1.0 if world.globals[0].left_hand else -1.0
    offset = sign * max(width / 2 + max(sign * lane.cycle_lane, 0.0) - _FROM_THE_EDGE, 0.0)
    plan_shift(car, offset, shift_length(car, offset))
    occupy(world, car)


@helper
def limit_for_cycling(world: World, car: Row) -> None:
    """The whole decision of one that has moved over."""
    plan_route(world, car, _PLANS_AHEAD)
    limit_for_road(world.graph, car)
    limit_for_speed_zones(world, car)
    limit_for_occupancies(world, car)
    limit_for_gates(world, car)
    limit_for_crossings(world, car)
    _limit_for_cars(world, car)
    room, car.driver.indicator = _room_left(world, car), Indicator.OFF
    stop_within(car, room - _WAITS_WITH, Reason.SEEKING_A_GAP, NONE)
    if room < _RETURNS_WITH or _needs_the_lane(world, car):
        car.driver.indicator = Indicator.RIGHT if car.place.offset > 0 else Indicator.LEFT
        if _has_gap(world, car):
            request(car, Ask.TAKE_LANE)
        else:
            ask_for_room(world, car, car.place.lane, car.place.s, 0.0)


@helper
def _limit_for_cars(world: World, car: Row) -> None:
    """It does not squeeze past a queue, unless it has a lane of its own; nor past a car that is
    parking, whose nose swings wide."""
    slot = neighbours_at(world, car.place.lane, car.place.s)[1]
    while slot != NONE and world.cars[slot].place.s - car.place.s < sight(car):
        other = world.cars[slot]
        slot, distance = other.place.ahead, other.place.s - car.place.s
        wanted = following(car, other, bumper_gap(car, other, distance), car.personality.queue_gap)
        is_slower = other.motion.speed < car.motion.speed + 0.5
        if other.shown.manoeuvre == Manoeuvre.BERTH:
            follow_car(car, other, distance)
        elif would_touch(world, car, plan_of(car), other, distance) and is_slower:
            restrict(car, wanted, Reason.CAR_AHEAD, other.id)
        elif is_slower and world.graph.lanes[car.place.lane].cycle_lane == 0:
            restrict_gently(car, wanted, Reason.CAR_AHEAD, other.id)


@helper
def _has_gap(world: World, car: Row) -> bool:
    return is_way_clear(world, way_for(car, car.place.lane, car.place.s), _CARE)


@helper
def grant_taking_lane(world: World, car: Row) -> None:
    """For `resolve`. Another may have taken the gap in the same step."""
    if _has_gap(world, car):
        length = min(shift_length(car, car.place.offset), _room_left(world, car) - CYCLE_LANE_INSET)
        seat(world, car, car.place.lane, car.place.s)
        plan_shift(car, 0.0, max(length, 5.0))
