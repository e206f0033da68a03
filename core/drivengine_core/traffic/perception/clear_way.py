"""The one test of whether a stretch of a lane is clear: to change into, pass on or be put on."""

import math
from typing import NamedTuple

from drivengine_core.jit import helper
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.lane_lists import (
    first_car_from,
    follower_from,
    neighbours_at,
)
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.world import World

_BRAKING = 2.5  # m/s² that is expected of whatever is not a car on that lane
_LEAST_HEADWAY = 0.4  # s, however fast the one ahead pulls away
_LOOK_BEYOND = 40.0  # m more than it takes to stop, for which the lanes that follow count


class Way(NamedTuple):
    """A stretch of a lane, and the body that would be there."""

    lane: int
    tail: float
    nose: float
    speed: float
    braking: float  # m/s² that it is willing to use
    owner: int  # the id of a car whose own occupancies do not count, or NONE


class Care(NamedTuple):
    """How much room is wanted."""

    reaction: float  # s before a follower has to brake
    margin: float  # m on top of that
    half_width: float  # m from the centre line within which an occupancy counts
    foresight: float  # s in which an occupancy, which may not brake at all, must not catch up
    slowest: float  # m/s along the lane, below which an occupancy does not count


@helper
def way_for(car: Row, lane: int, s: float) -> Way:
    """For the car, if it were there as it is."""
    half = car.spec.length / 2
    return Way(lane, s - half, s + half, car.motion.speed, car.personality.braking, car.id)


@helper
def oncoming_way(graph: Graph, car: Row, span: float, margin: float) -> Way:
    """The oncoming lane beside the next `span` metres, as if something stood on all of it."""
    slot = int(graph.lanes[car.place.lane].oncoming)
    abreast = abreast_on(graph, car, slot)[0]
    nose = abreast + car.spec.length / 2 - margin  # whatever has gone by needs no margin
    return Way(slot, abreast - span, nose, 0.0, _BRAKING, car.id)


@helper
def is_way_clear(world: World, way: Way, care: Care) -> bool:
    return is_clear_behind(world, way, care) and room_ahead(world, way, care) >= 0


@helper
def is_clear_behind(world: World, way: Way, care: Care) -> bool:
    """Whether whoever comes from behind could stay behind."""
    middle = (way.tail + way.nose) / 2
    nearest = neighbours_at(world, way.lane, middle)[0]
    slot, distance = follower_from(world, way.lane, nearest, way.tail)
    if slot != NONE and world.cars[slot].id != way.owner:
        follower = world.cars[slot]
        needed = _safe_gap(follower.motion.speed, way.speed, follower.personality.braking, care)
        if distance - follower.spec.length / 2 < needed:
            return False
    index = world.lane_heads[way.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        if _counts(it, way, care) and it.s_from + it.s_to <= 2 * middle:
            gained = care.margin + care.foresight * (it.speed - way.speed)
            if way.tail - it.s_to < max(_safe_gap(it.speed, way.speed, _BRAKING, care), gained):
                return False
        index = it.next
    return True


@helper
def room_ahead(world: World, way: Way, care: Care) -> float:
    """The metres by which the nose could be farther on. Negative if it is too far already."""
    lane, middle, room = world.graph.lanes[way.lane], (way.tail + way.nose) / 2, math.inf
    ahead = neighbours_at(world, way.lane, middle)[1]
    if ahead != NONE:
        room = _room_behind_car(world.cars[ahead], world.cars[ahead].place.s, way, care)
    else:
        reach = way.nose + _safe_gap(way.speed, 0.0, way.braking, care) + _LOOK_BEYOND
        for link in range(lane.first_link, lane.first_link + lane.link_count):
            ahead, s = first_car_from(world, world.graph.links[link], reach - lane.length)
            if ahead != NONE:
                room = min(room, _room_behind_car(world.cars[ahead], lane.length + s, way, care))
    index = world.lane_heads[way.lane].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        if _counts(it, way, care) and it.s_from + it.s_to > 2 * middle:
            needed = _safe_gap(way.speed, it.speed, way.braking, care)
            room = min(room, it.s_from - way.nose - needed)
        index = it.next
    return room


@helper
def _room_behind_car(leader: Row, s: float, way: Way, care: Care) -> float:
    if leader.shown.manoeuvre == Manoeuvre.OVERTAKE:  # it hides those that stand beside it
        return -math.inf
    needed = _safe_gap(way.speed, leader.motion.speed, way.braking, care)
    return float(s - leader.spec.length / 2 - way.nose - needed)


@helper
def _safe_gap(speed: float, leader_speed: float, braking: float, care: Care) -> float:
    """In which a follower can come down to its leader's speed."""
    speed, leader_speed = max(speed, 0.0), max(leader_speed, 0.0)
    closing = care.reaction * speed + (speed**2 - leader_speed**2) / (2 * braking)
    return care.margin + max(min(care.reaction, _LEAST_HEADWAY) * speed, closing)


@helper
def _counts(occupancy: Row, way: Way, care: Care) -> bool:
    is_in_lane = occupancy.right < care.half_width and occupancy.left > -care.half_width
    return bool(is_in_lane and occupancy.owner != way.owner and occupancy.speed >= care.slowest)
