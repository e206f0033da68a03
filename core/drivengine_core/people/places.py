"""Where a person is on its walkway."""

from typing import NamedTuple

from drivengine_core.lanes.geometry import clamp, nearest_segment, relative_to, segment_at
from drivengine_core.people.lists import enter_way, leave_way
from drivengine_core.people.survey import surveyed
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.crowd import Crowd, is_crossing
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable, wide

_CUTS_CORNERS, _SLACK = 3.0, 0.2  # m along a walkway, and beside it


class Track(NamedTuple):
    """A walkway as a person on it sees it, looking the way that it goes."""

    along: float  # m that lie behind it
    to_go: float
    side: float  # its offset
    right: float  # the offsets that it keeps between
    left: float
    cos: float  # of the way ahead
    sin: float


@helper
def sense_of(leg: int) -> float:
    """1 for a walkway's own direction, and -1 against it."""
    return 1.0 - 2.0 * (leg & 1)


@helper
def track_of(crowd: Crowd, person: Row) -> Track:
    way, sense = crowd.ways[person.leg >> 1], sense_of(person.leg)
    point = crowd.points[way.first_point + person.segment]
    along = person.s if sense > 0 else way.length - person.s
    right, left = (way.right, way.left) if sense > 0 else (-way.left, -way.right)
    side, cos, sin = sense * person.offset, sense * point.cos, sense * point.sin
    return Track(along, way.length - along, side, right, left, cos, sin)


@helper
def point_on(crowd: Crowd, way: Row, s: float, offset: float) -> tuple[float, float, float]:
    """Beyond either end, it runs straight on."""
    point = crowd.points[segment_at(crowd.points, way, s)]
    along = s - point.s
    x, y = point.x + along * point.cos - offset * point.sin, point.y + along * point.sin
    return x, y + offset * point.cos, point.z + (clamp(s, 0.0, way.length) - point.s) * point.grade


@helper
def locate(crowd: Crowd, person: Row) -> None:
    """Going by where it was."""
    way, sense = crowd.ways[person.leg >> 1], int(sense_of(person.leg))
    least = _gap_to(crowd, way, person.segment, person)
    for step in (sense, -sense):
        while 0 <= person.segment + step < way.point_count - 1:
            gap = _gap_to(crowd, way, person.segment + step, person)
            if gap > least or (gap == least and step != sense):
                break
            person.segment, least = person.segment + step, gap
    person.segment = _farthest_under(crowd, way, person, sense)
    index = way.first_point + person.segment
    point = crowd.points[index]
    person.s, person.offset = relative_to(point, person.x, person.y)
    within = clamp(person.s, point.s, crowd.points[index + 1].s)
    person.z = point.z + (within - point.s) * point.grade


@helper
def _farthest_under(crowd: Crowd, way: Row, person: Row, sense: int) -> int:
    """In a sharp corner it stands on two segments. It takes the later, or would never pass."""
    segment = farthest = wide(person.segment)
    own = relative_to(crowd.points[way.first_point + segment], person.x, person.y)[0]
    while 0 <= segment + sense < way.point_count - 1:
        segment += sense
        start, end = (
            crowd.points[way.first_point + segment],
            crowd.points[way.first_point + segment + 1],
        )
        if max(start.s - own, own - end.s) > _CUTS_CORNERS:
            break
        s, offset = relative_to(start, person.x, person.y)
        is_last = not 0 <= segment + sense < way.point_count - 1  # which runs straight on
        is_along = start.s <= s <= end.s or (is_last and 0 < sense * (s - start.s) < _CUTS_CORNERS)
        if is_along and way.right - _SLACK < offset < way.left + _SLACK:
            farthest = segment
    return farthest


@helper
def _gap_to(crowd: Crowd, way: Row, segment: int, person: Row) -> float:
    """Squared."""
    point = crowd.points[way.first_point + segment]
    s, offset = relative_to(point, person.x, person.y)
    beyond = s - clamp(s, point.s, crowd.points[way.first_point + segment + 1].s)
    return float(beyond * beyond + offset * offset)


@helper
def take_leg(world: World, person: Row, leg: int) -> None:
    """At the end where that begins."""
    way = surveyed(world, leg >> 1)
    take_leg_at(world, person, leg, (way.point_count - 2) * (leg & 1))


@helper
def take_leg_at(world: World, person: Row, leg: int, segment: int) -> None:
    if leg != person.next_leg or is_crossing(world.crowd.ways[person.leg >> 1]):
        person.waiting_since = time_of(world)  # else it counts from when it joined the queue
    leave_way(world.crowd, person)
    person.leg, person.segment = leg, segment
    enter_way(world.crowd, person)
    locate(world.crowd, person)


@helper
def nearest_pavement(
    world: World, point: tuple[float, float, float], reach: float
) -> tuple[int, int, float]:
    """The row of an open walkway that is no crossing, or NONE; and its nearest segment and `s`."""
    crowd, (x, y, z) = world.crowd, point
    best, segment, least = wide(NONE), 0, reach
    for row in range(len(crowd.ways)):
        way = crowd.ways[row]
        if not is_crossing(way) and portable.hypot(way.x - x, way.y - y) < way.radius + least:
            index, distance = nearest_segment(crowd.points, way, x, y, z)
            if distance < least and surveyed(world, row).is_open:
                best, segment, least = row, index - way.first_point, distance
    if best == NONE:
        return best, 0, 0.0
    way = crowd.ways[best]
    s = relative_to(crowd.points[way.first_point + segment], x, y)[0]
    return best, segment, clamp(s, 0.0, way.length)
