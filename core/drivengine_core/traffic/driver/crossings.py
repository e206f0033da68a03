"""A driver's side of the crossings on its route. `people/kerb.py` has the other.

A person steps off only when every driver can stop, and from then on waits for no car. So cars and
people never wait for one another in a circle.
"""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.decision import stop_within
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.perception.lane_lists import leader_of
from drivengine_core.traffic.state.crowd import Crowd, has_yet_to_pass
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    has_siren,
    queue_space,
    route_count,
    route_lane,
    sight,
)
from drivengine_core.traffic.state.reservations import length_in_zones
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, prefetch

_SHORT_OF_ZONE = 0.4, 1.2  # m: the least, where a stop line is just before it, and the usual
_IN_LANE = 0.5  # m from the centre line
_OVERRUN = 0.3  # m into a zone, from where a car had best drive on
_LANES_FETCHED = 3


@helper
def limit_for_crossings(world: World, car: Row) -> None:
    if world.crowd.tally[0].count == 0:
        return
    crowd, reach = world.crowd, sight(car)
    start = -car.place.s - length_in_zones(car) / 2  # of a lane, from the nose
    for index in range(route_count(car)):
        if start > reach:
            return
        lane, row = (
            world.graph.lanes[route_lane(car, index)],
            crowd.first_zones[route_lane(car, index)],
        )
        while row != NONE:
            zone = crowd.zones[row]
            if not zone.is_continued and -_OVERRUN < start + zone.enter < reach:
                _mind_zone(world, car, lane, zone, start)
            row = zone.next
        start += lane.length


@helper
def prefetch_crossings(crowd: Crowd, car: Row, depth: int) -> None:
    """A lane leads to a zone, and that to a walkway. Each `depth`, from 0 to 2, asks for the next
    of these, and needs the one before to have come."""
    for index in range(min(route_count(car), _LANES_FETCHED) if crowd.tally[0].count > 0 else 0):
        lane = route_lane(car, index)
        if depth == 0:
            prefetch(crowd.first_zones, lane, 1)
        elif depth == 1:
            prefetch(crowd.zones, crowd.first_zones[lane], 1)
        elif crowd.first_zones[lane] != NONE:
            zone = crowd.zones[crowd.first_zones[lane]]
            prefetch(crowd.ways, zone.way, crowd.ways.itemsize)
            prefetch(crowd.zones, zone.next, 1)


@helper
def _mind_zone(world: World, car: Row, lane: Row, zone: Row, start: float) -> None:
    room, (least, usual) = start + zone.enter, _SHORT_OF_ZONE
    gap = clamp(zone.enter - lane.stop_line + least, least, usual) if lane.is_connector else usual
    is_willing = braking_distance(car, car.style.amber_braking) < room and not has_siren(car)
    is_claimed, is_asked_for = _claims_on(world.crowd, zone, _reach_aside(car))
    if is_claimed or (is_asked_for and is_willing):
        stop_within(car, room - gap, Reason.PEOPLE, NONE)
    elif is_willing and not (lane.is_connector or world.crowd.ways[zone.way].is_in_junction):
        needed = start + zone.leave + queue_space(car)
        slot, distance = leader_of(world, car, needed)
        if slot != NONE:
            leader = world.cars[slot]
            tail = distance - (length_in_zones(car) + leader.spec.length) / 2
            if tail + braking_distance(leader, leader.style.braking) < needed:
                stop_within(car, room - gap, Reason.CROSSING_FULL, leader.id)


@helper
def _reach_aside(car: Row) -> float:
    """A car that is changing lanes still covers the one that it comes from."""
    return max(abs(float(car.place.offset)) - _IN_LANE, 0.0)


@helper
def _claims_on(crowd: Crowd, zone: Row, margin: float) -> tuple[bool, bool]:
    """Whether somebody with a ticket has yet to pass it, and whether somebody asks for one."""
    slot, is_asked_for = crowd.ways[zone.way].first_person, False
    while slot != NONE:
        person = crowd.people[slot]
        if person.has_ticket and has_yet_to_pass(person, zone, margin):
            return True, False
        slot, is_asked_for = person.next_on_way, is_asked_for or person.is_asking
    return False, is_asked_for


@helper
def first_people_from(world: World, slot: int, tail: float) -> float:
    """The `s` where the first crossing in use begins, on a lane or any next one; or infinity."""
    graph, lane = world.graph, world.graph.lanes[slot]
    if world.crowd.tally[0].count == 0:
        return math.inf
    first = _first_people_on(world.crowd, slot, tail)
    for onward in graph.links[lane.first_link : lane.first_link + lane.link_count]:
        first = min(first, lane.length + _first_people_on(world.crowd, onward, tail - lane.length))
    return first


@helper
def _first_people_on(crowd: Crowd, slot: int, tail: float) -> float:
    row, first = crowd.first_zones[slot], math.inf
    while row != NONE:
        zone = crowd.zones[row]
        if zone.leave > tail and _claims_on(crowd, zone, 0.0)[0]:
            first = min(first, zone.enter)
        row = zone.next
    return first
