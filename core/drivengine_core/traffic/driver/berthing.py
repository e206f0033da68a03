"""Stopping at a parking bay or a bus stop, and leaving it.

A vehicle stays in its lane's list until it stands in a bay, and is back in it before it moves. So
those behind simply follow it, leaving it the room that it shows them.
"""

import math

from drivengine_core.lanes.bays import BAY_LENGTH, LAY_BY_RUN
from drivengine_core.lanes.geometry import clamp, pose_at, segment_at
from drivengine_core.lanes.graph import Graph, slot_by_id
from drivengine_core.lanes.layouts import BayKind
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.manoeuvres.joining import ask_for_room
from drivengine_core.traffic.driver.modes import begin_manoeuvre, plan_shift, set_mode
from drivengine_core.traffic.driver.seating import seat
from drivengine_core.traffic.models import longitudinal, parking
from drivengine_core.traffic.models.decision import restrict, restrict_gently, stop_within
from drivengine_core.traffic.models.footprint import Rectangle, gap_between, outline
from drivengine_core.traffic.models.lateral import shift_length
from drivengine_core.traffic.models.motion_primitives import along_arc, body_at, pose_of
from drivengine_core.traffic.perception.clear_way import Care, Way, is_way_clear
from drivengine_core.traffic.perception.lane_lists import leader_of, neighbours_at
from drivengine_core.traffic.perception.neighbours import look_around, rectangle_of
from drivengine_core.traffic.perception.place import abreast_on, follow_route
from drivengine_core.traffic.routing.destinations import send, set_goal
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import Berthing, GoalKind, Manoeuvre, Mode, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    bumper_gap,
    is_on_lane,
    is_shunting,
    nose_of,
    shortest_shift,
)
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import Clearance, Indicator
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_RUN_UP = 0.7  # m that it drives beyond the start of its curve
_INDICATES_FROM = 45.0  # m
_ARRIVED = 0.8  # m
_PACES = 0.9, 1.8  # m/s, into a bay and out of it
_BUS_KERB_GAP, _LAY_BY_SPEED = 0.5, 7.0  # m and m/s
_KNOCKED_OUT = 0.4  # m from where it had parked
_MARGIN, _MOVERS_MARGIN = 0.1, 0.3  # m
_FORESIGHT = 2.5  # s
_CRAWLING = 4.0  # m/s
_WAITS_FOR = 4.0, 10.0  # s for its way to come clear: before it begins, and half way
_SIGNALS_FOR, _ASKS_AFTER = 1.5, 6.0  # s before a car pulls out, and asks to be let out
_CARE = Care(reaction=1.0, margin=1.0, half_width=1.4, foresight=4.0, slowest=-math.inf)


def make_for(car: Row, bay: Row, slot: int, *, is_casual: bool = False) -> None:
    """Send it to a `BAY`, whose lane has this slot. One that is in another leaves that first."""
    berth = car.berth
    berth.next_bay, berth.next_kind, berth.is_casual = bay.id, bay.kind, is_casual
    berth.next_place, berth.next_kerb, berth.next_bank = bay.s, bay.kerb, bay.bank
    send(car, slot, stop_for(car.spec, bay), stops=True)
    berth.goal = car.goal.s


def stop_for(spec: Row, bay: Row) -> float:
    """Where on the lane it first comes to a stand."""
    if bay.kind != BayKind.PARKING:
        return float(bay.s)
    sideways = parking.offset_in_bay(spec, bay.kerb) - parking.offset_beside_bay(spec, bay.kerb)
    return float(bay.s - parking.setback_of(spec) + parking.curve_length(spec, sideways) + _RUN_UP)


@helper
def stand_in_bay(car: Row, bay: Row, now: float) -> None:
    """For a new car, whose body is there already."""
    berth = car.berth
    berth.bay, berth.kind, berth.lane_id, berth.s = bay.id, bay.kind, bay.lane, bay.s
    berth.kerb, berth.bank, berth.is_casual = bay.kerb, bay.bank, True
    _come_to_rest(car, now)


@helper
def review_berth(world: World, car: Row) -> None:
    """It lets go of a bay that it is no longer at, or no longer bound for."""
    berth, goal = car.berth, car.goal
    if berth.next_bay != 0 and (goal.kind != GoalKind.STOP_AT or goal.s != berth.goal):
        berth.next_bay = 0
    if berth.stage == Berthing.BERTHED and not is_on_lane(car):
        holds = portable.hypot(car.motion.x - berth.x, car.motion.y - berth.y) < _KNOCKED_OUT
    elif berth.stage == Berthing.APPROACHING or berth.stage == Berthing.BERTHED:
        holds = is_on_lane(car) and berth.next_bay == berth.bay
    else:
        holds = is_on_lane(car) and time_of(world) >= car.driver.shaken_until
    if berth.stage != Berthing.NONE and not holds:
        _let_go(car)


@helper
def _let_go(car: Row) -> None:
    berth, was_shunting = car.berth, is_shunting(car)
    berth.bay, berth.stage, berth.bank = 0, Berthing.NONE, 0.0
    berth.is_casual &= berth.next_bay != 0
    if is_on_lane(car) and car.driver.manoeuvre == Manoeuvre.BERTH:
        begin_manoeuvre(car, Manoeuvre.KEEP_LANE)
        plan_shift(car, 0.0, shift_length(car, car.place.offset))
        if was_shunting and abs(car.place.offset - berth.outer) > 1.0:  # it has to find a path
            set_mode(car, Mode.REJOINING)


@helper
def _give_up(car: Row) -> None:
    car.berth.next_bay = 0
    send(car, NONE, 0.0, False)


@helper
def _begin(car: Row, stage: Berthing, now: float) -> None:
    berth = car.berth
    berth.stage, berth.moved_at, berth.pace = stage, now, 0.0


@helper
def _come_to_rest(car: Row, now: float) -> None:
    berth = car.berth
    berth.x, berth.y, berth.next_bay = car.motion.x, car.motion.y, 0
    _begin(car, Berthing.BERTHED, now)
    set_goal(car, GoalKind.STAY, NONE, 0.0)
    set_mode(car, Mode.INACTIVE)


@helper
def limit_for_berth(world: World, car: Row) -> None:
    """For a driver whose route ends at its next bay."""
    berth, now, remaining = car.berth, time_of(world), car.route.goal_s - car.place.odometer
    stop_within(car, remaining, Reason.DESTINATION, NONE)
    if car.route.goal_number != car.place.lanes_driven or berth.stage == Berthing.BERTHED:
        return
    beyond = car.obstruction.obstacle_s - nose_of(car) - remaining  # from its nose at the bay
    is_blocked = -2 * shortest_shift(car) < beyond < car.spec.length  # or else it can pass that
    is_too_late = car.route.goal_s - car.place.lane_start_s > berth.goal + 2 * _ARRIVED
    is_for_a_car = berth.next_kind == BayKind.PARKING
    if is_blocked or (is_for_a_car and (is_too_late or _is_cleared_beyond(world, car))):
        _give_up(car)
        return
    if berth.stage == Berthing.NONE and remaining < _INDICATES_FROM + 2 * car.motion.speed:
        berth.bay, berth.kind, berth.s = berth.next_bay, berth.next_kind, berth.next_place
        berth.kerb, berth.bank = berth.next_kerb, berth.next_bank
        berth.lane_id = world.graph.lanes[car.place.lane].id
        _begin(car, Berthing.APPROACHING, now)
    if berth.stage == Berthing.NONE:
        return
    car.driver.indicator = Indicator.LEFT if berth.kerb > 0 else Indicator.RIGHT
    if berth.kind == BayKind.LAY_BY:
        _enter_lay_by(world, car, remaining)
    elif berth.kind == BayKind.PARKING and car.driver.manoeuvre == Manoeuvre.KEEP_LANE:
        begin_manoeuvre(car, Manoeuvre.BERTH)
        plan_shift(car, parking.offset_beside_bay(car.spec, berth.kerb), max(0.7 * remaining, 6.0))
    if remaining > _ARRIVED or not car.controller.is_holding or car.motion.speed > STANDING:
        berth.moved_at = now
    elif berth.kind == BayKind.PARKING:
        _start_reversing(world, car)
    elif berth.kind == BayKind.LAY_BY:
        _come_to_rest(car, now)
    else:
        _begin(car, Berthing.BERTHED, now)


@helper
def _is_cleared_beyond(world: World, car: Row) -> bool:
    """Others would wait for it at that junction all the while."""
    for index in range(car.membership.count):
        it = reservation_of(world, car, index)
        if it.number > car.place.lanes_driven and it.clearance != Clearance.NOT_YET:
            return True
    return False


@helper
def _enter_lay_by(world: World, car: Row, remaining: float) -> None:
    """It waits its turn behind another bus, and stops in the lane if anything else is there."""
    berth, to_turn_in = car.berth, remaining - LAY_BY_RUN[0]
    slower = longitudinal.slowing(car, _LAY_BY_SPEED, to_turn_in)
    restrict_gently(car, slower, Reason.DESTINATION, NONE)
    if car.driver.manoeuvre == Manoeuvre.BERTH:
        return
    offset = berth.kerb - math.copysign(car.spec.width / 2 + _BUS_KERB_GAP, berth.kerb)
    x, y, cos, sin = _on_lane(world.graph, car, berth.s, offset)
    inside = x, y, cos, sin, LAY_BY_RUN[1], car.spec.width / 2 - _BUS_KERB_GAP
    for body in world.scratch.neighbours[: look_around(world, car, remaining + car.spec.length)]:
        is_ahead = (body.x - car.motion.x) * cos + (body.y - car.motion.y) * sin > 0
        if is_ahead and body.slot != NONE and world.cars[body.slot].shown.bay == berth.bay:
            stop_within(car, to_turn_in - 1.0, Reason.CAR_AHEAD, body.owner)
            return
        if not body.is_moving and gap_between(inside, rectangle_of(body)) < 0:
            berth.kind = BayKind.STOP
    if to_turn_in < -4.0:
        berth.kind = BayKind.STOP
    is_in_line = car.driver.manoeuvre == Manoeuvre.KEEP_LANE
    if berth.kind == BayKind.LAY_BY and is_in_line and to_turn_in < 0.5:
        begin_manoeuvre(car, Manoeuvre.BERTH)
        plan_shift(car, offset, remaining - 2.5)


@helper
def _start_reversing(world: World, car: Row) -> None:
    berth, now = car.berth, time_of(world)
    berth.inner, berth.outer = parking.offset_in_bay(car.spec, berth.kerb), car.place.offset
    near, length = world.scratch.neighbours[: look_around(world, car, 12.0)], parking.length_of(car)
    is_free = parking.rear_axle_of(world.graph, car)[0] > length - _RUN_UP / 2
    for step in range(5):
        is_free &= _met_at(world.graph, car, near, step * length / 5) == NONE
    if is_free:
        begin_manoeuvre(car, Manoeuvre.BERTH)
        _begin(car, Berthing.REVERSING, now)
    elif now > berth.moved_at + _WAITS_FOR[0]:
        _give_up(car)


@helper
def shunt(world: World, car: Row) -> None:
    """The whole decision of a car that is on its curve."""
    berth, now, travel = car.berth, time_of(world), parking.rear_axle_of(world.graph, car)[0]
    is_leaving, left = berth.stage >= Berthing.MAKING_ROOM, parking.left_to_go(car, travel)
    plan_shift(car, car.place.offset, 1.0)
    car.driver.indicator = Indicator.LEFT if (berth.kerb > 0) != is_leaving else Indicator.RIGHT
    berth.pace, holder = _pace_on_curve(world, car, travel)
    restrict(car, -car.style.braking, Reason.PARKING, holder)
    if abs(car.motion.speed) > STANDING / 3 or left == 0:
        berth.moved_at = now
    is_held_by_traffic = holder > 0 and berth.stage == Berthing.PULLING_OUT
    is_stuck = now > berth.moved_at + _WAITS_FOR[1] * (9 if is_held_by_traffic else 1)
    if berth.stage == Berthing.PULLING_OUT and (left == 0 or is_stuck):
        _let_go(car)
        wake(car)
        if is_stuck:
            set_mode(car, Mode.REJOINING)
    elif berth.stage == Berthing.REVERSING and (is_stuck or berth.next_bay != berth.bay):
        if berth.next_bay == berth.bay:
            _give_up(car)
        _begin(car, Berthing.PULLING_OUT, now)
    elif is_stuck or (left == 0 and car.controller.is_holding):
        if berth.stage != Berthing.STRAIGHTENING:
            _begin(car, Berthing.PULLING_OUT if is_leaving else Berthing.STRAIGHTENING, now)
        elif berth.next_bay == berth.bay:
            _come_to_rest(car, now)
        else:
            _begin(car, Berthing.MAKING_ROOM, now)


@helper
def _pace_on_curve(world: World, car: Row, travel: float) -> tuple[float, int]:
    """And who keeps it standing, or NONE."""
    stage, gear = car.berth.stage, parking.gear_in(car.berth.stage)
    pace, reach = _PACES[int(stage == Berthing.PULLING_OUT)], 0.25 + 0.6 * abs(car.motion.speed)
    reach = min(reach, parking.left_to_go(car, travel)) if stage != Berthing.PULLING_OUT else reach
    near = world.scratch.neighbours[: look_around(world, car, 3.0)]
    if stage == Berthing.STRAIGHTENING or stage == Berthing.MAKING_ROOM:
        holder = _met_by(car, near, outline(car, gear * reach))
    else:
        holder = _met_at(world.graph, car, near, travel + gear * reach)
        if holder == NONE:  # it is never quite on its curve
            run = gear * reach / 2
            there = along_arc(pose_of(car), run, run * car.controller.steered)
            holder = _met_by(car, near, body_at(car, there))
    leader, distance = leader_of(world, car, 2 * BAY_LENGTH)
    if holder == NONE and stage == Berthing.PULLING_OUT and leader != NONE:
        other = world.cars[leader]
        kept_free = other.shown.free_from - car.place.s - car.spec.length / 2
        room = min(bumper_gap(car, other, distance), kept_free) - 1.0
        return min(pace, math.sqrt(2 * max(room, 0.0))), other.id if room <= 0 else NONE
    return pace * (holder == NONE), holder


@helper
def _on_lane(graph: Graph, car: Row, s: float, offset: float) -> tuple[float, float, float, float]:
    """x, y, and the cosine and sine of the lane's heading."""
    x, y, _, heading = pose_at(
        graph.points[segment_at(graph.points, graph.lanes[car.place.lane], s)], s
    )
    cos, sin = portable.cos_sin(heading)
    return x - offset * sin, y + offset * cos, cos, sin


@helper
def _met_at(graph: Graph, car: Row, near: Table, travel: float) -> int:
    offset, course, _ = parking.curve_at(car, travel)
    s = car.berth.s - parking.setback_of(car.spec) - car.spec.rear_axle + travel
    x, y, cos, sin = _on_lane(graph, car, s, offset)
    return _met_by(car, near, body_at(car, (x, y, portable.atan2(sin, cos) + course)))


@helper
def _met_by(car: Row, near: Table, there: Rectangle) -> int:
    """The owner of a body that is there or soon will be; or NONE. One that heads for the car where
    it stands has to stop anyway."""
    for body in near:
        if gap_between(there, rectangle_of(body)) < min(_MARGIN, body.gap - 0.02):
            return int(body.owner)
        if body.is_moving:
            speed = portable.hypot(body.vx, body.vy)
            x, y = body.x + body.vx * _FORESIGHT / 2, body.y + body.vy * _FORESIGHT / 2
            length = body.half_length + speed * _FORESIGHT / 2
            swept = x, y, body.vx / speed, body.vy / speed, length, body.half_width
            now, then = gap_between(outline(car, 0.0), swept), gap_between(there, swept)
            if now > 0 and then < min(_MOVERS_MARGIN, now - 0.02):
                return int(body.owner)
    return NONE


@helper
def wait_to_pull_out(world: World, car: Row) -> None:
    """For a vehicle in a bay, whose driver has somewhere to go."""
    berth, now = car.berth, time_of(world)
    slot = slot_by_id(world.graph, berth.lane_id)
    if slot == NONE:
        car.berth = BLANK[0].berth
        return
    if car.driver.indicator == Indicator.OFF:
        berth.moved_at = now
    car.driver.indicator = Indicator.RIGHT if berth.kerb > 0 else Indicator.LEFT
    way, waited = _way_out(world.graph, car, slot), now - berth.moved_at
    if not is_way_clear(world, way, _CARE):
        if berth.kind == BayKind.LAY_BY or (waited > _ASKS_AFTER and not _is_jammed(world, way)):
            ask_for_room(world, car, slot, way.tail + car.spec.length / 2, 0.0)
    elif waited >= _SIGNALS_FOR:
        request(car, Ask.PULL_OUT)


@helper
def _is_jammed(world: World, way: Way) -> bool:
    """Then a driver who let it out would lose a turn, for which it may have waited long."""
    ahead = neighbours_at(world, way.lane, way.tail - BAY_LENGTH / 2)[1]
    if ahead == NONE:
        return False
    other = world.cars[ahead]
    return bool(other.place.s < way.nose + 2 * BAY_LENGTH and other.motion.speed < _CRAWLING)


@helper
def _way_out(graph: Graph, car: Row, slot: int) -> Way:
    s, half = abreast_on(graph, car, slot)[0], car.spec.length / 2
    back = parking.setback_of(car.spec) if car.berth.kind == BayKind.PARKING else 0.0
    return Way(slot, s - half - back, s + half, 0.0, car.style.braking, car.id)


@helper
def grant_pulling_out(world: World, car: Row) -> None:
    """For `resolve`. Another car may have taken the gap in the same step."""
    berth, slot = car.berth, slot_by_id(world.graph, car.berth.lane_id)
    if not is_way_clear(world, _way_out(world.graph, car, slot), _CARE):
        berth.moved_at = time_of(world)
        return
    seat(world, car, slot, abreast_on(world.graph, car, slot)[0])
    follow_route(world.graph, car)
    if berth.kind == BayKind.PARKING:
        begin_manoeuvre(car, Manoeuvre.BERTH)
        berth.inner, berth.outer = car.place.offset, parking.offset_beside_bay(car.spec, berth.kerb)
        _begin(car, Berthing.MAKING_ROOM, time_of(world))
    else:
        _let_go(car)
        plan_shift(car, 0.0, clamp(shift_length(car, car.place.offset), 20.0, LAY_BY_RUN[1]))
