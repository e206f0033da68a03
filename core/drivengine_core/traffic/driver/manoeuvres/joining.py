"""A car whose lane ends finds its place in the next one while both still roll, as in a zip.

It lines up behind a car in that lane, and asks the one after to hold back. On a fast road that
begins on the slip road, before the two lanes meet.
"""

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.viability import is_fast
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.decision import restrict, restrict_gently
from drivengine_core.traffic.models.longitudinal import following
from drivengine_core.traffic.perception.lane_lists import first_car_from, neighbours_at
from drivengine_core.traffic.routing.planning import waits_to_change
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    bumper_gap,
    route_count,
    route_lane,
    sight,
    standoff,
)
from drivengine_core.traffic.state.requests import Ask, appeal
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper
from drivengine_kernels.portable import square

LEAST_GAP = 1.2  # m ahead of a standing car, into which another can change

_LINES_UP_FROM = 6.0, 30.0  # s and m before the lanes meet, together
_LOOKS_BACK = 300.0  # m
_ROLLING = 1.0  # m/s
_EASING = 1.2  # m/s² with which it drops back
_CLOSER = 0.4  # s less than its usual headway, that will do to come in
_NO_HURRY = 0.1  # m less of a gap, for each m that is left until the lanes meet


@helper
def limit_for_joining(world: World, car: Row) -> None:
    if not (waits_to_change(car) and car.next_change.is_needed):
        return
    graph, speed = world.graph, car.motion.speed
    last = graph.lanes[route_lane(car, route_count(car) - 1)]
    target = last.change[car.next_change.side]
    to_go = car.route.end_s - last.length - car.place.odometer
    is_near = to_go < _LINES_UP_FROM[0] * speed + _LINES_UP_FROM[1]
    if target == NONE or not is_near or not is_fast(graph.lanes[target]):
        return
    if to_go < 0 and car.place.ahead != NONE:  # or only the head of a queue could pull out
        leader = world.cars[car.place.ahead]
        gap = bumper_gap(car, leader, leader.place.s - car.place.s)
        restrict_gently(
            car, following(car, leader, gap, standoff(car)), Reason.CAR_AHEAD, leader.id
        )
    slot, s = _place_before(graph, target, to_go)
    if slot != NONE and slot != car.place.lane and speed > _ROLLING:
        _line_up(world, car, slot, s, _NO_HURRY * max(to_go, 0.0))


@helper
def _line_up(world: World, car: Row, slot: int, s: float, leeway: float) -> None:
    """As if it were at that place already, but with gaps that may be shorter by `leeway`."""
    ahead, distance = _car_ahead(world, slot, s, sight(car))
    if ahead != NONE and world.cars[ahead].motion.speed > _ROLLING:
        gap = bumper_gap(car, world.cars[ahead], distance) + leeway + _CLOSER * car.motion.speed
        wanted = following(car, world.cars[ahead], gap, LEAST_GAP)
        restrict(car, max(wanted, -_EASING), Reason.SEEKING_A_GAP, NONE)
    ask_for_room(world, car, slot, s, leeway)


@helper
def ask_for_room(world: World, car: Row, lane: int, s: float, leeway: float) -> None:
    """Ask the nearest car behind that place that can hold back in comfort."""
    slot = neighbours_at(world, lane, s)[0]
    while lane != NONE:
        while slot != NONE:
            other = world.cars[slot]
            gap = bumper_gap(car, other, s - other.place.s)
            closing = max(other.motion.speed - car.motion.speed, 0.0)
            if other.id != car.id and gap > LEAST_GAP + square(closing) / (2 * other.style.braking):
                appeal(car, Ask.LET_ME_IN, slot, gap + leeway)
                return
            slot = other.place.behind
        is_flowing = s < _LOOKS_BACK and is_fast(world.graph.lanes[lane])
        lane = _feeder_of(world.graph, lane) if is_flowing else NONE
        if lane != NONE:
            slot, s = world.lane_heads[lane].front_car, s + world.graph.lanes[lane].length


@helper
def _place_before(graph: Graph, slot: int, distance: float) -> tuple[int, float]:
    """The lane, or NONE, and the `s` that lie so far before the start of a lane."""
    s = -distance
    while s < 0 and slot != NONE:
        slot = _feeder_of(graph, slot)
        s += 0.0 if slot == NONE else graph.lanes[slot].length
    return slot, s


@helper
def _feeder_of(graph: Graph, slot: int) -> int:
    """NONE, unless just one lane leads into it."""
    lane = graph.lanes[slot]
    return int(graph.links[lane.first_feeder]) if lane.feeder_count == 1 else NONE


@helper
def _car_ahead(world: World, slot: int, s: float, reach: float) -> tuple[int, float]:
    """Of a place; and from there to its centre."""
    ahead, lane = neighbours_at(world, slot, s)[1], world.graph.lanes[slot]
    if ahead != NONE or lane.link_count != 1:
        return ahead, 0.0 if ahead == NONE else world.cars[ahead].place.s - s
    ahead, distance = first_car_from(world, world.graph.links[lane.first_link], reach)
    return ahead, lane.length - s + distance
