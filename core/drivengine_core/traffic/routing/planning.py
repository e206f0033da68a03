"""Plans a car's route a little way ahead, towards its destination or at random.

The route can always be driven as it stands. A lane change is only a wish beside it, so that one
that is missed means another route. Where there is none, the route ends, and the car waits there.
"""

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.viability import is_fast
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.routing import wander
from drivengine_core.traffic.routing.destinations import ends_at_goal, give_up_goal
from drivengine_core.traffic.routing.goals import (
    find_goal_in_route,
    keeps_to_route,
    move_taken_goal,
    next_waypoint,
    route_to,
    route_to_goal,
)
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.enums import NO_TASK, GoalKind, Reason
from drivengine_core.traffic.state.facts import (
    is_racing,
    is_same_road,
    may_drive,
    may_move_to,
    next_connector,
    nose_of,
    route_count,
    route_lane,
    shortest_shift,
    sight,
    would_choose,
)
from drivengine_core.traffic.state.parts import ROUTE_LANES, ROUTE_RING
from drivengine_core.traffic.state.requests import Tally, tally
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import SMALL
from drivengine_kernels import helper, wide
from drivengine_kernels.portable import square

_LANE_END_NOTICE = 250.0  # m more, from which a driver knows that a fast lane ends
_TURNING_SPEED = 9.0  # m/s, at which a racing car can take any turn
_MOST_MISSES = 3  # of lane changes, after which a car waits for its gap
_AVOIDS_FOR = 40.0  # s of waiting for a gap, before a car takes an avoided lane
_KEEPS_OUT_FOR = 90.0  # the same, for a lane that is closed to it


@helper
def begin_route(graph: Graph, car: Row) -> None:
    """With the lane that the car has just been put on. Off the lanes it has none."""
    route = car.route
    route.last_number, route.end_s = car.place.lanes_driven - 1, car.place.lane_start_s
    car.next_change.side = route.goal_number = NONE
    route.is_stale = car.goal.lane != NONE
    if car.place.lane != NONE:
        append_lane(graph, car, car.place.lane)


@helper
def append_lane(graph: Graph, car: Row, slot: int) -> None:
    route = car.route
    route.last_number += 1
    route.lanes[route.last_number & (ROUTE_RING - 1)] = slot
    route.end_s += graph.lanes[slot].length


@helper
def cut_route(graph: Graph, car: Row, last: int) -> None:
    """Forget the route beyond this index."""
    while route_count(car) > last + 1:
        car.route.end_s -= graph.lanes[_last_lane(car)].length
        car.route.last_number -= 1
    car.next_change.side = car.next_change.number = car.route.goal_number = NONE


@helper
def keep_turn(graph: Graph, car: Row) -> None:
    """Before a lane change that the route did not call for, so that it still goes the same way."""
    if not is_on_wished_road(graph, car):
        index = next_connector(graph, car)
        arm = graph.lanes[route_lane(car, index)].to_arm if index < route_count(car) else NONE
        car.next_change.number, car.next_change.arm = car.place.lanes_driven + index - 1, arm


@helper
def is_on_wished_road(graph: Graph, car: Row) -> bool:
    """Whether the route calls for a change, with no junction before it."""
    if car.next_change.side == NONE:
        return False
    return bool(next_connector(graph, car) > car.next_change.number - car.place.lanes_driven)


@helper
def has_to_change(graph: Graph, car: Row) -> bool:
    return bool(car.next_change.is_needed and is_on_wished_road(graph, car))


@helper
def last_committed(world: World, car: Row) -> int:
    """The index of the route up to which the car is cleared, and has to keep to it."""
    last = 0
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.clearance != Clearance.NOT_YET and not _may_think_again(world, car, index):
            last = max(last, reservation.number - car.place.lanes_driven + 1)
    return min(_last_at_speed(world.graph, car) if is_racing(car) else last, route_count(car) - 1)


@helper
def _may_think_again(world: World, car: Row, index: int) -> bool:
    """One that follows a target gives up a clearance for as long as it can stop at the line."""
    if car.goal.kind != GoalKind.MAKE_FOR or reservation_of(world, car, index).is_bridging:
        return False
    reservation = reservation_of(world, car, index)
    to_line = world.graph.lanes[reservation.lane].stop_line - nose_in(reservation, car)
    return bool(braking_distance(car, car.style.firm_braking) + 0.3 * car.motion.speed < to_line)


@helper
def _last_at_speed(graph: Graph, car: Row) -> int:
    """A racing car is cleared nowhere, but it keeps to the turns that it is too fast to change."""
    speed = max(car.motion.speed, 0.0)
    reach = max(speed * speed - square(_TURNING_SPEED), 0.0) / (2 * car.style.braking) + 0.3 * speed
    last, end = 0, graph.lanes[car.place.lane].length - car.place.s
    while last + 1 < route_count(car) and (
        end < reach or graph.lanes[route_lane(car, last)].is_connector
    ):
        last += 1
        end += graph.lanes[route_lane(car, last)].length
    return last


@helper
def plan_route(world: World, car: Row, horizon: float) -> None:
    """Plan at least `horizon` ahead, and never only as far as a connector.

    A driver who has to wait for a search keeps its route meanwhile, and wanders on beyond it.
    """
    graph, route, change = world.graph, car.route, car.next_change
    if change.side != NONE and car.place.lanes_driven > change.number:
        change.side, route.is_stale = NONE, car.goal.lane != NONE
        if route.is_stale:
            route.misses += 1
            tally(car, Tally.REROUTES)
    move_taken_goal(world, car)
    waits = route.is_stale and world.roll[car.slot] & roll.WAITS_FOR_ROUTE != 0
    needs_search, route.is_stale = route.is_stale and not waits, waits
    if needs_search:
        cut_route(graph, car, last_committed(world, car))
        if car.task.kind != NO_TASK or is_racing(car) or car.berth.next_bay != 0:
            find_goal_in_route(graph, car)
    while route_count(car) < ROUTE_LANES:
        last = graph.lanes[_last_lane(car)]
        notice = _LANE_END_NOTICE if last.link_count == 0 and is_fast(last) else 0.0
        is_far_enough = (
            route.end_s > car.place.odometer + horizon + notice
            and not last.is_connector
            and _waiting_place(car, last) > car.place.odometer + sight(car)
        )
        if (is_far_enough and not needs_search) or ends_at_goal(car):
            break
        needs_search = False
        if car.goal.lane != NONE and route.goal_number == NONE and not waits:
            if change.side != NONE:
                break
            _head_for_goal(world, car)
            continue
        if car.task.kind != NO_TASK and route.goal_number != NONE and not waits:
            slot, s = next_waypoint(graph, car)
            if slot != NONE and change.side != NONE:
                break
            if slot != NONE and _head_for_waypoint(world, car, slot, s):
                continue
        onward = _wander_on(world, car, _last_lane(car))
        if onward == NONE:
            break
        append_lane(graph, car, onward)


@helper
def usable_end(car: Row, lane: Row) -> float:
    """The `s` from which the lane is too narrow for the car."""
    return float(lane.usable_to if car.spec.tier == SMALL else lane.roomy_to)


@helper
def room_for_changes(car: Row) -> float:
    """The m that it leaves at the end of its route, to change lanes from a stand."""
    return float(max(car.next_change.count, 1) * shortest_shift(car))


@helper
def _waiting_place(car: Row, last: Row) -> float:
    """On the odometer. The driver must not come to stand there for want of having looked on."""
    return float(car.route.end_s - last.length + usable_end(car, last) - room_for_changes(car))


@helper
def _last_lane(car: Row) -> int:
    return route_lane(car, route_count(car) - 1)


@helper
def _wish(graph: Graph, car: Row, side: int, arm: int, is_needed: bool) -> None:
    """Wish to have changed lanes by the end of the route as it stands."""
    last, change = graph.lanes[_last_lane(car)], car.next_change
    change.side, change.arm, change.is_needed = side, arm, is_needed
    change.number = car.route.last_number
    change.by_s = car.route.end_s - last.length + last.usable_to
    if last.link_count > 0:
        change.by_s += graph.lanes[graph.links[last.first_link]].stop_line


@helper
def _head_for_goal(world: World, car: Row) -> None:
    """Append the best way on, as far as its first lane change, and then the way after a miss."""
    graph, route, change = world.graph, car.route, car.next_change
    last, earliest = _last_lane(car), car.place.odometer
    if car.goal.kind == GoalKind.STOP_AT:
        earliest += braking_distance(car, car.style.firm_braking)
    length = graph.lanes[last].length
    count = route_to_goal(world, car, last, clamp(earliest - route.end_s + length, 0.0, length))
    if count == 0:
        give_up_goal(car)
        return
    if _take_path(world, car, count, car.goal.s):
        _note_goal(graph, car)
    if change.side == NONE or is_racing(car):
        return
    can_wait = change.by_s - nose_of(car) > braking_distance(car, car.style.firm_braking)
    if (route.misses < _MOST_MISSES and not keeps_to_route(car)) or not can_wait:
        last = _last_lane(car)
        count = route_to_goal(world, car, last, graph.lanes[last].length)
        if count > 0 and _append_path(world, car, count)[0] == count:
            _note_goal(graph, car)
    if not can_wait and change.number == route.last_number:
        give_up_change(world, car)


@helper
def _note_goal(graph: Graph, car: Row) -> None:
    """The route has just reached it."""
    route = car.route
    route.goal_number = route.last_number
    route.goal_s = route.end_s - graph.lanes[_last_lane(car)].length + car.goal.s


@helper
def _head_for_waypoint(world: World, car: Row, slot: int, s: float) -> bool:
    """Returns whether that got the plan any farther."""
    last, before = _last_lane(car), route_count(car)
    length = world.graph.lanes[last].length
    start = clamp(car.place.odometer - car.route.end_s + length, 0.0, length)
    start = length if is_same_road(world.graph, last, slot) else start  # then it lies behind
    count = route_to(world, car, (last, start), (wide(slot), s))
    if count > 0:
        _take_path(world, car, count, s)
    return bool(route_count(car) > before or car.next_change.side != NONE)


@helper
def _take_path(world: World, car: Row, count: int, end: float) -> bool:
    """The router's, which leads to `end` on its last lane. Returns whether the route has it all.

    It goes as far as its first lane change, which becomes the driver's wish.
    """
    graph, change, path = world.graph, car.next_change, world.router.path
    place, side = _append_path(world, car, count)
    if side == NONE:
        return place == count
    change.count = 0
    while place < count and graph.lanes[path[place - 1]].change[side] == path[place]:
        place, change.count = place + 1, change.count + 1
    _wish(graph, car, side, NONE, True)
    if place == count:
        start = car.route.end_s - graph.lanes[_last_lane(car)].length
        change.by_s = min(change.by_s, start + end)
    change.by_s -= (change.count - 1) * shortest_shift(car)
    return False


@helper
def _wander_on(world: World, car: Row, last: int) -> int:
    """The next lane, or NONE where this one ends or has to be left."""
    graph, change = world.graph, car.next_change
    own = wander.choose_from_lane(world, car, last)[0]
    is_decided = change.number == car.route.last_number
    side, change.count = NONE, 0
    if own == NONE or not would_choose(car, graph.lanes[own]):
        is_open = own != NONE and may_drive(car, graph.lanes[own])
        side, changes = _way_out(world, car, last, is_open)
        waited = (
            time_of(world) - car.wait.held_since if car.wait.reason == Reason.END_OF_LANE else 0.0
        )
        is_patient = waited < (_AVOIDS_FOR if is_open else _KEEPS_OUT_FOR)
        waits = is_patient and (not is_open or _has_room_to_wait(graph, car, last, changes))
        if own != NONE and (side == NONE or not waits):
            return own
        own, change.count = NONE, changes
    if change.side != NONE or graph.lanes[last].is_exit:
        return own
    if own == NONE:
        _wish(graph, car, side, NONE, True)
        change.by_s -= (change.count - 1) * shortest_shift(car)
    elif graph.lanes[own].is_connector and car.goal.lane == NONE:
        arm = change.arm
        if not is_decided or arm == NONE:
            arm = graph.lanes[wander.choose_from_road(world, car, last)].to_arm
        if wander.way_to_arm(graph, car, last, arm) != NONE:
            return wander.way_to_arm(graph, car, last, arm)
        for side in (LEFT, RIGHT):
            beside = graph.lanes[last].change[side]
            while beside != NONE and wander.way_to_arm(graph, car, beside, arm) == NONE:
                beside = graph.lanes[beside].change[side]
            if beside != NONE:
                _wish(graph, car, side, arm, False)
    return own


@helper
def _has_room_to_wait(graph: Graph, car: Row, last: int, changes: int) -> bool:
    """Whether the car can still stop with enough of its last lane left to change lanes in."""
    lane, needed = graph.lanes[last], changes * shortest_shift(car)
    is_long_enough = lane.usable_to - lane.usable_from - car.spec.length > needed
    can_stop = (
        car.route.end_s - nose_of(car) - braking_distance(car, car.style.firm_braking) > needed
    )
    return bool(is_long_enough and can_stop)


@helper
def _way_out(world: World, car: Row, slot: int, is_choosy: bool) -> tuple[int, int]:
    """The side of the nearest lane that leads on, and how many changes it takes.

    A choosy car counts no way on that it avoids.
    """
    graph = world.graph
    lanes, best, fewest = graph.lanes, NONE, 0
    for side in (LEFT, RIGHT):
        beside, changes = lanes[slot].change[side], 1
        while beside != NONE and may_move_to(car, lanes[slot], lanes[beside]):
            onward = beside
            if not lanes[beside].is_exit:
                onward = wander.choose_from_lane(world, car, beside)[0]
            is_liked = would_choose(car, lanes[beside]) and would_choose(car, lanes[onward])
            is_fit = may_drive(car, lanes[onward]) or not has_way_on(graph, lanes[slot])
            if onward != NONE and is_fit and (is_liked or not is_choosy):
                if best == NONE or changes < fewest:
                    best, fewest = side, changes
                break
            beside, changes = lanes[beside].change[side], changes + 1
    return best, fewest


@helper
def _append_path(world: World, car: Row, count: int) -> tuple[int, int]:
    """The router's, up to its first lane change. Returns its place, and its side or NONE."""
    graph, path = world.graph, world.router.path
    for place in range(1, count):
        for side in (LEFT, RIGHT):
            if graph.lanes[path[place - 1]].change[side] == path[place]:
                return place, side
        if route_count(car) == ROUTE_LANES:
            return place, NONE
        append_lane(graph, car, path[place])
    return count, NONE


@helper
def waits_to_change(car: Row) -> bool:
    """Whether its route ends with the lane that it has to leave."""
    return bool(car.next_change.side != NONE and car.next_change.number == car.route.last_number)


@helper
def give_up_change(world: World, car: Row) -> None:
    """Rather than wait at the end of its route, drive on in that lane, if that leads anywhere."""
    graph = world.graph
    onward = wander.choose_from_lane(world, car, _last_lane(car))[0]
    may_go_on = onward != NONE and route_count(car) < ROUTE_LANES - 1
    may_go_on = may_go_on and may_move_to(car, graph.lanes[_last_lane(car)], graph.lanes[onward])
    if may_go_on:
        append_lane(graph, car, onward)
        if graph.lanes[onward].is_connector:
            append_lane(graph, car, graph.links[graph.lanes[onward].first_link])
    elif graph.lanes[_last_lane(car)].is_exit:
        give_up_goal(car)
        car.next_change.side = NONE


@helper
def has_way_on(graph: Graph, lane: Row) -> bool:
    """For a vehicle of any class."""
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        if graph.lanes[graph.links[link]].viable:
            return True
    return bool(lane.is_exit)
