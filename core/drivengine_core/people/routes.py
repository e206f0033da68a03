"""Which way a person goes where walkways meet, and where it is going at all."""

import math

from drivengine_core.chance import draw
from drivengine_core.lanes.routes import pop, push
from drivengine_core.people.places import Track, point_on, sense_of, take_leg
from drivengine_core.people.survey import surveyed
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.crowd import Crowd, Errand, is_crossing
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

_CHOOSES_WITHIN = 3.0  # m of a walkway's end
_AT_THE_END = 0.25  # m
_TRIPS = 100.0, 400.0  # m to the place that it strolls towards: the least and the most
_WHIM = 0.8  # and the next, against 2 between a way straight there and one straight away
_AVERSION = 0.3  # to a crossing
_CROSSING_COST = 15.0  # m of a route


@helper
def move_on(world: World, person: Row, track: Track) -> None:
    """Onto the next walkway, as soon as it stands on that. Where there is none, it turns round."""
    crowd, way = world.crowd, world.crowd.ways[person.leg >> 1]
    is_there = person.errand == Errand.GO_TO and person.leg >> 1 == person.goal_leg >> 1
    if track.to_go > _CHOOSES_WITHIN or is_there or _stays(world, person):
        return
    if is_crossing(way) and sense_of(person.leg) * (way.kerbs[1 - (person.leg & 1)] - person.s) > 0:
        return
    if person.next_leg == NONE:
        person.next_leg = _choose(world, person)
    if person.next_leg == person.leg ^ 1:
        if track.to_go < 3 * _AT_THE_END:
            take_leg(world, person, person.next_leg)
            pick_place(world, person)
    elif track.to_go < _AT_THE_END or _stands_on(crowd, person, person.next_leg):
        take_leg(world, person, person.next_leg)


@helper
def _stays(world: World, person: Row) -> bool:
    is_crossing_now = is_crossing(world.crowd.ways[person.leg >> 1])
    is_calm = time_of(world) >= person.flees_until
    return bool(person.errand == Errand.STAY and is_calm and not is_crossing_now)


@helper
def _stands_on(crowd: Crowd, person: Row, leg: int) -> bool:
    way, sense = crowd.ways[leg >> 1], sense_of(leg)
    end = crowd.points[way.first_point + (way.point_count - 1) * (leg & 1)]
    point = crowd.points[way.first_point + (way.point_count - 2) * (leg & 1)]
    east, north = person.x - end.x, person.y - end.y
    along, offset = (
        sense * (east * point.cos + north * point.sin),
        north * point.cos - east * point.sin,
    )
    if is_crossing(way):
        kerb = way.length - way.kerbs[1] if leg & 1 else way.kerbs[0]
        return bool(-way.aprons[leg & 1] < along < kerb and abs(offset) < way.left)
    return bool(0 < along < _CHOOSES_WITHIN and way.right <= offset <= way.left)


@helper
def turn_round(person: Row) -> None:
    person.leg, person.next_leg = person.leg ^ 1, NONE


@helper
def pick_place(world: World, person: Row) -> None:
    """For one who strolls: somewhere ahead, and how long it will make for that."""
    if person.errand == Errand.STROLL and time_of(world) >= person.flees_until:
        point = world.crowd.points[world.crowd.ways[person.leg >> 1].first_point + person.segment]
        distance = _TRIPS[0] + (_TRIPS[1] - _TRIPS[0]) * draw(person)
        cos, sin = portable.cos_sin(4.0 * (draw(person) - 0.5))
        ahead = distance * sense_of(person.leg)
        person.goal_x = person.x + ahead * (cos * point.cos - sin * point.sin)
        person.goal_y = person.y + ahead * (cos * point.sin + sin * point.cos)
        person.stroll_until = time_of(world) + distance / person.pace


@helper
def _choose(world: World, person: Row) -> int:
    """The next leg, which is its own in reverse at a dead end."""
    crowd, flees = world.crowd, time_of(world) < person.flees_until
    if person.errand == Errand.GO_TO and not flees:
        leg = way_to_goal(world, person, person.leg)[0]
        if leg != NONE:
            return leg
        person.errand = Errand.STAY
    best, most = wide(person.leg ^ 1), -math.inf
    first, last = _legs_after(crowd, person.leg)
    for leg in crowd.legs[first:last]:
        if leg != person.leg ^ 1 and surveyed(world, leg >> 1).is_open:
            way = crowd.ways[leg >> 1]
            s, step = way.length * (leg & 1), sense_of(leg) * max(min(way.length, 15.0), 1.0)
            gained = _to_goal(crowd, person, way, s) - _to_goal(crowd, person, way, s + step)
            merit = gained / abs(step) * (-1.0 if flees else 1.0) + _WHIM * draw(person)
            merit -= is_crossing(way) * (3.0 if person.errand == Errand.STAY else _AVERSION)
            best, most = (wide(leg), merit) if merit > most else (best, most)
    return best


@helper
def _to_goal(crowd: Crowd, person: Row, way: Row, s: float) -> float:
    x, y = point_on(crowd, way, s, 0.0)[:2]
    return portable.hypot(person.goal_x - x, person.goal_y - y)


@helper
def _legs_after(crowd: Crowd, leg: int) -> tuple[int, int]:
    """The range of `legs` that leave its end."""
    way, end = crowd.ways[leg >> 1], 1 - (leg & 1)
    return wide(way.first_leg[end]), way.first_leg[end] + way.leg_count[end]


@helper
def way_to_goal(world: World, person: Row, start: int) -> tuple[int, float]:
    """By A*, from the end of a leg: the next leg and the cost in metres; or NONE and infinity."""
    crowd, router, state = world.crowd, world.crowd.router, world.crowd.router.state[0]
    goal = crowd.ways[person.goal_leg >> 1]
    x, y = point_on(crowd, goal, person.goal_s, 0.0)[:2]
    state.search, state.queued = state.search + 1, 0
    leg, spent, first = start, 0.0, wide(NONE)
    while first == NONE or leg >> 1 != person.goal_leg >> 1:
        low, high = _legs_after(crowd, leg)
        for onward in crowd.legs[low:high]:
            way, visit = surveyed(world, onward >> 1), router.visits[onward]
            is_goal, end = onward >> 1 == person.goal_leg >> 1, way.length * (1 - (onward & 1))
            end = person.goal_s if is_goal else end
            cost = spent + abs(end - way.length * (onward & 1)) + _CROSSING_COST * is_crossing(way)
            if way.is_open and (visit.search != state.search or cost < visit.cost):
                visit.search, visit.cost = state.search, cost
                visit.via = onward if first == NONE else first
                there = point_on(crowd, way, end, 0.0)
                push(router, cost + portable.hypot(there[0] - x, there[1] - y), onward)
        if state.queued == 0:
            return wide(NONE), math.inf
        leg = pop(router)
        spent, first = router.visits[leg].cost, wide(router.visits[leg].via)
    return first, spent
