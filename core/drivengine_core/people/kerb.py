"""When a person steps off the kerb. `traffic/driver/crossings.py` has the drivers' side."""

from enum import IntEnum

from drivengine_core.lanes.layouts import WalkwayKind
from drivengine_core.people.places import sense_of
from drivengine_core.people.walk_signals import call_for_walk, hold_phase, signal_of
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.perception.lane_lists import (
    first_car_from,
    look_upstream,
    neighbours_at,
)
from drivengine_core.traffic.state.crowd import has_yet_to_pass, is_person
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, has_siren
from drivengine_core.traffic.state.reservations import length_in_zones, nose_in
from drivengine_core.traffic.state.structs import WalkSignal
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_REACTION = 0.7  # s until a driver brakes, even a distant one
_PLAYERS_BRAKING = 3.0  # m/s²
_SPARE = 2.5  # s between a person leaving a zone and a car reaching it
_INSISTS_AFTER = 20.0  # s of waiting for a gap, after which it asks drivers to stop
_IGNORES_LIGHTS_AFTER = 125.0  # s, which is longer than any red of an imported plan
_CARS_WAIT, _CARS_TURN = 12.0, 9.0  # s that a driver stands for people, and that it then gets
_IN_LANE = 2.2  # m from a centre line
_LONGEST_TAIL = 8.5  # m behind a centre


class _Outlook(IntEnum):
    """Of the traffic, the worst last."""

    CLEAR = 0
    COMING = 1  # a car is too near, or on its way over the crossing
    BLOCKED = 2  # a car stands on it, and may be waiting for one that would stop for people
    CARS_TURN = 3


@helper
def seek_ticket(world: World, person: Row, way: Row) -> None:
    now, waited = time_of(world), time_of(world) - person.waiting_since
    is_fleeing, person.is_asking = now < person.flees_until, False
    obeys_lights = way.plan != NONE and waited < _IGNORES_LIGHTS_AFTER and not is_fleeing
    if obeys_lights and signal_of(world, way) != WalkSignal.WALK:
        call_for_walk(world, way)
        return
    if now < way.cars_turn_until:
        return
    has_priority = way.kind != WalkwayKind.UNMARKED or waited > _INSISTS_AFTER or is_fleeing
    outlook = _Outlook.CLEAR.value
    for zone in world.crowd.zones[way.first_zone : way.first_zone + way.zone_count]:
        if has_yet_to_pass(person, zone, 0.0):
            end = zone.s_from if person.leg & 1 else zone.s_to
            gap = sense_of(person.leg) * (end - person.s) / person.pace + _SPARE
            outlook = max(outlook, _outlook_at(world, zone, gap, has_priority))
    if outlook == _Outlook.CARS_TURN and way.plan == NONE:
        way.cars_turn_until = now + way.length / person.pace + _CARS_TURN
    person.is_asking = has_priority and outlook == _Outlook.COMING
    person.has_ticket = outlook == _Outlook.CLEAR
    if person.has_ticket and obeys_lights:
        hold_phase(world, way)


@helper
def _outlook_at(world: World, zone: Row, gap: float, has_priority: bool) -> int:
    """`gap` is the seconds that a person needs who does not count on being let across."""
    graph, lane = world.graph, world.graph.lanes[zone.lane]
    worst = _outlook_for_others(world, zone, gap, has_priority)
    member = world.lane_heads[zone.lane].first_reservation
    while member != NONE:
        theirs = world.reservations[member]
        member, car = theirs.next, world.cars[theirs.car]
        worst = max(worst, _outlook_for(world, car, nose_in(theirs, car), zone, gap, has_priority))
    if lane.is_connector:
        return worst
    for row in world.scratch.upstream[: look_upstream(world, zone.lane, zone.enter)]:
        if row.car != NONE:
            car = world.cars[row.car]
            nose = car.place.s - row.distance + length_in_zones(car) / 2
            worst = max(worst, _outlook_for(world, car, nose, zone, gap, has_priority))
    ahead = neighbours_at(world, zone.lane, zone.enter)[1]
    s = 0.0 if ahead == NONE else world.cars[ahead].place.s
    if ahead == NONE and lane.link_count == 1:
        reach = zone.leave + _LONGEST_TAIL - lane.length
        ahead, s = first_car_from(world, graph.links[lane.first_link], reach)
        s += lane.length
    if ahead != NONE:
        car = world.cars[ahead]
        nose = s + length_in_zones(car) / 2
        worst = max(worst, _outlook_for(world, car, nose, zone, gap, has_priority))
    return worst


@helper
def _outlook_for(
    world: World, car: Row, nose: float, zone: Row, gap: float, has_priority: bool
) -> int:
    """For a car whose nose is at this `s` of the zone's lane."""
    room, speed, shown = zone.enter - nose, car.motion.speed, car.shown
    if nose - length_in_zones(car) > zone.leave or (room > 0 and zone.is_continued):
        return _Outlook.CLEAR.value
    if room <= 0:
        return (_Outlook.COMING if speed > STANDING else _Outlook.BLOCKED).value
    if speed < STANDING:
        is_overdue = (
            shown.reason == Reason.PEOPLE and time_of(world) > shown.still_since + _CARS_WAIT
        )
        is_held_here = is_overdue and room < 3.0 and world.crowd.ways[zone.way].plan == NONE
        return (_Outlook.CARS_TURN if is_held_here else _Outlook.CLEAR).value
    is_stopping = shown.reason in (Reason.PEOPLE, Reason.LIGHT) and car.controller.demand < -0.5
    braking = car.style.amber_braking if is_stopping else car.style.braking
    can_stop = braking_distance(car, braking) + _REACTION * speed * (not is_stopping) + 0.3 < room
    is_let_across = (has_priority or is_stopping) and not has_siren(car)
    return (
        _Outlook.CLEAR if can_stop and (is_let_across or room > gap * speed) else _Outlook.COMING
    ).value


@helper
def _outlook_for_others(world: World, zone: Row, gap: float, has_priority: bool) -> int:
    """For players, and cars that are out of their lanes. A standing obstacle is gone round."""
    heads, worst = world.lane_heads[zone.lane], _Outlook.CLEAR.value
    for first in (heads.first_occupancy, heads.first_expectation):
        index = first
        while index != NONE:
            it = world.occupancies[index]
            index, speed = it.next, abs(it.speed)
            if it.is_claim or is_person(it.owner) or it.right > _IN_LANE or it.left < -_IN_LANE:
                continue
            is_on_it = it.s_to > zone.enter and it.s_from < zone.leave
            room = zone.enter - it.s_to if it.speed > 0 else it.s_from - zone.leave
            needed = gap * speed
            if has_priority and not it.is_urgent:
                needed = min(needed, speed * (_REACTION + speed / (2 * _PLAYERS_BRAKING)))
            if speed > STANDING and (is_on_it or 0 < room < needed):
                worst = max(worst, _Outlook.COMING.value)
            elif is_on_it and not (it.is_obstacle or zone.is_continued):
                worst = _Outlook.BLOCKED.value
    return worst
