"""The one test of whether a stretch of a lane is clear: to change into, pass on or be put on."""

import math
from typing import NamedTuple

from drivengine_core.lanes.geometry import segment_at
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.lane_lists import (
    first_car_from,
    look_upstream,
    neighbours_at,
)
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.facts import STANDING
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, wide
from drivengine_kernels.portable import square

_BRAKING = 2.5  # m/s² that is expected of whatever is not a car on that lane
_LEAST_HEADWAY = 0.4  # s, however fast the one ahead pulls away
_OVERHANG = 0.35  # m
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
    return Way(lane, s - half, s + half, car.motion.speed, car.style.braking, car.id)


@helper
def oncoming_way(graph: Graph, car: Row, span: float, margin: float) -> Way:
    """The oncoming lane beside the next `span` metres, as if something stood on all of it."""
    slot = int(graph.lanes[car.place.lane].oncoming)
    abreast = abreast_on(graph, car, slot)[0]
    nose = abreast + car.spec.length / 2 - margin  # whatever has gone by needs no margin
    return Way(slot, abreast - span, nose, 0.0, _BRAKING, car.id)


@helper
def fits_oncoming(graph: Graph, car: Row, way: Way, offset: float) -> bool:
    """Whether at that offset the body stays within the oncoming lane. Where that lane tapers, it
    would be in the next one, which it has not claimed."""
    lane, own_width = graph.lanes[way.lane], graph.points[car.place.segment].width
    needed = abs(offset) + (car.spec.width - own_width) / 2 - _OVERHANG
    first = segment_at(graph.points, lane, max(way.tail, 0.0))
    for index in range(first, segment_at(graph.points, lane, min(way.nose, lane.length)) + 1):
        if graph.points[index].width < needed:
            return False
    return True


@helper
def is_way_clear(world: World, way: Way, care: Care) -> bool:
    return blocker_of(world, way, care) == NONE


@helper
def is_clear_behind(world: World, way: Way, care: Care) -> bool:
    return _blocker_behind(world, way, care) == NONE


@helper
def room_ahead(world: World, way: Way, care: Care) -> float:
    """The metres by which the nose could be farther on. Negative if it is too far already."""
    return _nearest_ahead(world, way, care)[0]


@helper
def _safe_gap(speed: float, leader_speed: float, braking: float, care: Care) -> float:
    """In which a follower can come down to its leader's speed."""
    speed, leader_speed = max(speed, 0.0), max(leader_speed, 0.0)
    closing = care.reaction * speed + (square(speed) - square(leader_speed)) / (2 * braking)
    return care.margin + max(min(care.reaction, _LEAST_HEADWAY) * speed, closing)


@helper
def _counts(occupancy: Row, way: Way, care: Care) -> bool:
    is_in_lane = occupancy.right < care.half_width and occupancy.left > -care.half_width
    return bool(is_in_lane and occupancy.owner != way.owner and occupancy.speed >= care.slowest)


@helper
def blocker_of(world: World, way: Way, care: Care) -> int:
    """The car or the obstacle that keeps the way from being clear, or NONE."""
    blocker = _blocker_behind(world, way, care)
    if blocker == NONE:
        room, leader = _nearest_ahead(world, way, care)
        return leader if room < 0 else NONE
    return blocker


@helper
def _blocker_behind(world: World, way: Way, care: Care) -> int:
    """Whoever comes from behind, and could not stay behind."""
    middle, heads = (way.tail + way.nose) / 2, world.lane_heads[way.lane]
    for row in world.scratch.upstream[: look_upstream(world, way.lane, middle)]:
        if row.car != NONE and world.cars[row.car].id != way.owner:
            follower = world.cars[row.car]
            gap = way.tail + row.distance - follower.place.s - follower.spec.length / 2
            if gap < _safe_gap(follower.motion.speed, way.speed, follower.style.braking, care):
                return int(follower.id)
    for first in (heads.first_occupancy, heads.first_expectation):
        index = first
        while index != NONE:
            it = world.occupancies[index]
            index = it.next
            is_real = not it.is_expected or it.speed > STANDING
            if is_real and _counts(it, way, care) and it.s_from + it.s_to <= 2 * middle:
                gained = care.margin + care.foresight * (it.speed - way.speed)
                if way.tail - it.s_to < max(_safe_gap(it.speed, way.speed, _BRAKING, care), gained):
                    return int(it.owner)
    return NONE


@helper
def _nearest_ahead(world: World, way: Way, care: Care) -> tuple[float, int]:
    lane, middle = world.graph.lanes[way.lane], (way.tail + way.nose) / 2
    nearest, ahead = (math.inf, wide(NONE)), neighbours_at(world, way.lane, middle)[1]
    reach = way.nose + _safe_gap(way.speed, 0.0, way.braking, care) + _LOOK_BEYOND
    if ahead != NONE:
        nearest = _behind_car(world.cars[ahead], world.cars[ahead].place.s, way, care)
    else:
        for link in range(lane.first_link, lane.first_link + lane.link_count):
            ahead, s = first_car_from(world, world.graph.links[link], reach - lane.length)
            if ahead != NONE:
                found = _behind_car(world.cars[ahead], lane.length + s, way, care)
                nearest = found if found[0] < nearest[0] else nearest
    nearest = _behind_occupancies(world, way.lane, 0.0, way, care, nearest)
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        slot, start = int(world.graph.links[link]), lane.length
        while start < reach:
            nearest = _behind_occupancies(world, slot, start, way, care, nearest)
            onward = world.graph.lanes[slot]
            if onward.link_count != 1:
                break
            slot, start = world.graph.links[onward.first_link], start + onward.length
    return nearest


@helper
def _behind_occupancies(
    world: World, slot: int, start: float, way: Way, care: Care, nearest: tuple[float, int]
) -> tuple[float, int]:
    """Those of a lane that begins so far along the way's own, if they leave less room."""
    index = world.lane_heads[slot].first_occupancy
    while index != NONE:
        it = world.occupancies[index]
        if _counts(it, way, care) and 2 * start + it.s_from + it.s_to > way.tail + way.nose:
            room = start + it.s_from - way.nose - _safe_gap(way.speed, it.speed, way.braking, care)
            nearest = (room, it.owner) if room < nearest[0] else nearest
        index = it.next
    return nearest


@helper
def _behind_car(leader: Row, s: float, way: Way, care: Care) -> tuple[float, int]:
    """The room, and the leader's id."""
    if leader.shown.manoeuvre == Manoeuvre.OVERTAKE:  # it hides those that stand beside it
        return -math.inf, leader.id
    needed = _safe_gap(way.speed, leader.motion.speed, way.braking, care)
    return s - leader.spec.length / 2 - way.nose - needed, leader.id
