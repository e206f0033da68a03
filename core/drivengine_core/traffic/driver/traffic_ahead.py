"""The cars and obstacles on a driver's line, junctions apart."""

import math

from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict, restrict_gently
from drivengine_core.traffic.models.lateral import (
    LateralPlan,
    is_shifting,
    offset_on,
    plan_of,
    plan_towards,
    shift_speed,
)
from drivengine_core.traffic.models.longitudinal import (
    EMERGENCY_BRAKING,
    braking_distance,
    following,
    gipps_acceleration,
)
from drivengine_core.traffic.perception.lane_lists import leader_from, leader_of, neighbours_at
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Manoeuvre, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    bumper_gap,
    cruise_on,
    is_worth_passing,
    nose_of,
    route_count,
    route_lane,
    sight,
    standoff,
)
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

SIDE_ROOM = 0.3  # m that a driver leaves beside an obstacle

_STRANDED_AFTER = 8.0  # s, from when traffic flows past an overtaker that stands beside it
_DRIVES_UP_AFTER = 30.0  # s of waiting for an exit that is too far off to go round from the line
_WRONG_WAY = 2.5  # m/s
_ABANDONED_AFTER = 5.0  # s for which a player has stood without cause
_LONGEST_EXCUSE = 120.0  # s for which any cause is believed

_Extent = tuple[float, float, float, float]  # from and to on the odometer, then right and left


@helper
def limit_for_leader(world: World, car: Row) -> None:
    """Where a siren overtakes, the cars of one lane stand abreast, so several may matter."""
    now, reach = time_of(world), sight(car)
    leader, distance = leader_of(world, car, reach)
    while leader != NONE:
        other = world.cars[leader]
        is_in_own_lane = other.place.lane == car.place.lane
        is_overtaker = other.shown.manoeuvre == Manoeuvre.OVERTAKE
        overtakes = car.driver.manoeuvre == Manoeuvre.OVERTAKE
        if not (is_overtaker or (overtakes and is_in_own_lane and now < other.appeals.halts_until)):
            follow_car(car, other, distance)
            return
        if would_touch(world, car, plan_of(car), other, distance):
            follow_car(car, other, distance)
        elif is_overtaker and now - other.shown.still_since < _STRANDED_AFTER:
            gap, standing_gap = bumper_gap(car, other, distance), car.personality.queue_gap
            roomy = gipps_acceleration(car, gap, standing_gap, other.motion.speed, 0.0)
            restrict_gently(car, roomy, Reason.MAKING_WAY, other.id)  # so that it can come back
        leader = other.place.ahead
        if is_in_own_lane:
            leader, distance = leader_from(world, car, leader, reach)
        elif leader != NONE:
            distance += world.cars[leader].place.s - other.place.s


@helper
def limit_for_shift(world: World, car: Row) -> None:
    """A sideways move is a pair of bends, and passes close to the car ahead in the old lane."""
    lateral = car.lateral
    if not is_shifting(car):
        lateral.start_s = -math.inf  # or reversing would take it up again
        return
    speed = shift_speed(car, lateral.to_offset - lateral.from_offset, lateral.length)
    restrict_gently(car, longitudinal.slowing(car, speed, 0.0), Reason.MOVING_OVER, NONE)
    if car.driver.manoeuvre == Manoeuvre.CHANGE_LANE:
        _look_into_old_lane(world, car)
    slot = find_car(world.cars, car.manoeuvre.left_behind)
    if slot != NONE:
        other = world.cars[slot]
        s, offset = abreast_on(world.graph, other, car.place.lane)
        extent = _at_rest(other, car.place.lane_start_s + s, offset, 0.0)
        if s > car.place.s and _is_in_path(car, plan_of(car), extent, 0.0, SIDE_ROOM):
            follow_car(car, other, s - car.place.s)


@helper
def _look_into_old_lane(world: World, car: Row) -> None:
    """Another car may be the one ahead there by now, as when this one has backed up."""
    side = LEFT if car.lateral.from_offset > 0 else RIGHT
    old = world.graph.lanes[car.place.lane].change[side]
    if old != NONE:
        ahead = neighbours_at(world, old, abreast_on(world.graph, car, old)[0])[1]
        if ahead != NONE:
            car.manoeuvre.left_behind = world.cars[ahead].id


@helper
def limit_for_occupancies(world: World, car: Row) -> None:
    obstruction = car.obstruction
    obstruction.standing_s, obstruction.obstacle_s, obstruction.owner = math.inf, math.inf, NONE
    obstruction.slow_s, obstruction.excuse, obstruction.is_near = math.inf, Reason.OPEN_ROAD, False
    reach, start = car.place.odometer + 2 * sight(car), car.place.lane_start_s
    if car.membership.count > 0 and car.wait.exit_seconds < _DRIVES_UP_AFTER:
        first = reservation_of(world, car, 0)
        if first.clearance == Clearance.NOT_YET:  # however long the junction is, it minds its exit
            reach = max(reach, first.start_s + world.graph.lanes[first.lane].length + 1.0)
    for index in range(route_count(car) if world.globals[0].occupancy_count > 0 else 0):
        if start > reach:
            return
        slot = world.lane_heads[route_lane(car, index)].first_occupancy
        while slot != NONE:
            occupancy = world.occupancies[slot]
            if _is_in_the_way(car, plan_of(car), occupancy, start, SIDE_ROOM):
                _yield_to(world, car, occupancy, start + occupancy.s_from - nose_of(car))
            is_ahead = start + occupancy.s_to > car.place.odometer - car.spec.length
            obstruction.is_near |= (
                occupancy.is_obstacle and is_ahead and start + occupancy.s_from < reach
            )
            if occupancy.is_obstacle and occupancy.speed < -_WRONG_WAY:
                _watch_wrong_way(world, car, occupancy, start)
            slot = occupancy.next
        start += world.graph.lanes[route_lane(car, index)].length


@helper
def would_touch(world: World, car: Row, plan: LateralPlan, other: Row, distance: float) -> bool:
    """Whether that line runs into a car that is this far ahead on its lanes, and braking."""
    wobble = 0.3 if other.place.odometer < other.shown.shift_end_s else 0.0
    extent = _at_rest(other, car.place.odometer + distance, other.place.offset, wobble)
    curvature = world.graph.points[other.place.segment].curvature
    return _is_in_path(car, plan, extent, curvature, SIDE_ROOM)


@helper
def shift_is_clear(world: World, car: Row, target: float, length: float, reach: float) -> bool:
    """Whether a sideways move begun now would miss every occupancy within `reach` on this lane."""
    plan, place = plan_towards(car, target, length), car.place
    index = world.lane_heads[place.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        is_near = it.s_from < place.s + reach + car.spec.length and it.speed < car.motion.speed + 1
        if is_near and _is_in_the_way(car, plan, it, place.lane_start_s, SIDE_ROOM + 0.1):
            return False
        index = it.next
    return True


@helper
def follow_car(car: Row, leader: Row, distance: float) -> None:
    """`distance` is from centre to centre."""
    gap = bumper_gap(car, leader, distance)
    acceleration = following(car, leader, gap, car.personality.queue_gap)
    restrict(car, acceleration, Reason.CAR_AHEAD, leader.id)
    if leader.shown.free_from < math.inf:  # it is parking
        room = distance - leader.place.s + leader.shown.free_from - car.spec.length / 2
        restrict_gently(car, longitudinal.stopping(car, room - 1.0), Reason.CAR_AHEAD, leader.id)


@helper
def _at_rest(other: Row, odometer: float, offset: float, wobble: float) -> _Extent:
    """Where a car that is there would stand if it braked now."""
    tail = odometer - other.spec.length / 2 + braking_distance(other, EMERGENCY_BRAKING)
    half_width = other.spec.width / 2 + wobble
    return tail, tail + other.spec.length, offset - half_width, offset + half_width


@helper
def _is_in_path(
    car: Row, plan: LateralPlan, extent: _Extent, curvature: float, room: float
) -> bool:
    """Whether the body would come within `room` of something, on that line."""
    start, end, right, left = extent
    half, rear_axle = car.spec.length / 2, car.spec.rear_axle
    # The body lags the path by its rear axle, and its nose swings wide in a bend.
    near = offset_on(plan, max(start - rear_axle, car.place.odometer))[0]
    far = offset_on(plan, end + rear_axle)[0]
    swing = curvature * half * (half + 2 * rear_axle) / 2
    reach = car.spec.width / 2 + room
    return bool(
        right < max(near, far) + reach + max(-swing, 0.0)
        and left > min(near, far) - reach - max(swing, 0.0)
    )


@helper
def _is_in_the_way(car: Row, plan: LateralPlan, it: Row, lane_start_s: float, room: float) -> bool:
    extent = lane_start_s + it.s_from, lane_start_s + it.s_to, it.right, it.left
    is_ahead = extent[0] + extent[1] > 2 * car.place.odometer and it.owner != car.id
    return bool(is_ahead and _is_in_path(car, plan, extent, it.curvature, room))


@helper
def _yield_to(world: World, car: Row, it: Row, gap: float) -> None:
    speed, obstruction = car.motion.speed, car.obstruction
    is_waiting = it.excuse != Reason.OPEN_ROAD and obstruction.doubt_seconds < _ABANDONED_AFTER
    is_slow = is_worth_passing(it, cruise_on(car, world.graph.lanes[it.lane]))
    if it.speed < -STANDING:  # it comes this way, so only a share of the gap is ours
        gap *= max(speed, 1.0) / (max(speed, 1.0) - it.speed)
    acceleration = gipps_acceleration(car, gap, car.personality.queue_gap, it.speed, 0.0)
    if it.is_claim:
        if speed > 1.0 and braking_distance(car, car.style.firm_braking) > gap:
            return  # it is too late to stop, and the other gives way
        restrict(car, max(acceleration, -car.style.firm_braking), Reason.MAKING_ROOM, it.owner)
    elif it.is_obstacle:
        if it.speed < 3.0 or is_slow:
            roomy = gipps_acceleration(car, gap, standoff(car), it.speed, 0.0)
            acceleration = min(acceleration, max(roomy, -car.style.braking))
        restrict(car, acceleration, Reason.CAR_AHEAD if is_waiting else Reason.OBSTACLE, it.owner)
    else:
        restrict(car, acceleration, Reason.CAR_AHEAD, it.owner)
    met_s, stays = nose_of(car) + gap, not is_waiting and not it.moves_soon
    if abs(it.speed) < STANDING:
        if met_s < obstruction.standing_s:
            obstruction.standing_s, obstruction.excuse = met_s, it.excuse
            obstruction.owner = NONE if is_waiting else it.owner
        if it.is_obstacle and stays:
            obstruction.obstacle_s = min(obstruction.obstacle_s, met_s)
    elif is_slow and stays and it.speed > 0:
        obstruction.slow_s = min(obstruction.slow_s, met_s)


@helper
def _watch_wrong_way(world: World, car: Row, it: Row, lane_start_s: float) -> None:
    gap = lane_start_s + it.s_from - nose_of(car)
    is_on_map = it.s_from < world.graph.lanes[it.lane].length
    if gap > 0 and is_on_map and it.right < 1 and it.left > -1:
        meets_in = gap / (max(car.motion.speed, 0.0) - it.speed)
        car.obstruction.wrong_way_until = time_of(world) + min(meets_in, 2.0) + 0.5


@helper
def to_obstacle(car: Row) -> float:
    """From its nose to the first thing that it would like to get round."""
    return float(min(car.obstruction.obstacle_s, car.obstruction.slow_s) - nose_of(car))


@helper
def update_doubt(car: Row, elapsed: float) -> None:
    """A player who lets a chance go by is taken for parked, whatever cause comes later."""
    obstruction = car.obstruction
    if obstruction.standing_s == math.inf:
        obstruction.doubt_seconds = 0.0
    elif car.motion.speed < STANDING:
        is_excused = obstruction.excuse != Reason.OPEN_ROAD
        is_idle = obstruction.obstacle_s == obstruction.standing_s
        obstruction.doubt_seconds += elapsed * (
            _ABANDONED_AFTER / _LONGEST_EXCUSE if is_excused else is_idle
        )
