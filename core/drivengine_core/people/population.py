"""Who is about: people are added where no viewer sees that, and go when they are far from all."""

import numpy as np

from drivengine_core.chance import draw
from drivengine_core.lanes.geometry import segment_at
from drivengine_core.people.lists import enter_grid, leave_grid, leave_way
from drivengine_core.people.places import point_on, sense_of, take_leg_at
from drivengine_core.people.routes import pick_place
from drivengine_core.people.survey import surveyed
from drivengine_core.population.viewers import is_in_view, nearest_viewer
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.crowd import (
    PERSON,
    PERSON_BITS,
    Crowd,
    cell_at,
    cell_span,
    first_in,
    is_crossing,
    next_in,
    slot_of,
)
from drivengine_core.traffic.state.structs import VIEWER, Activity
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import helper, kernel, portable

_COMES_WITHIN, _GOES_BEYOND = 1.15, 1.3  # times the reach within which people are seen

_PACES = 1.34, 0.26  # m/s: the mean and the deviation (Weidmann 1993)
_NEAREST = 25.0  # m from a viewer, within which nobody comes or goes
_BULK = 2.0  # m round a person's feet, with its shadow
_ELBOW_ROOM = 0.9  # m
_MOST_DENSE = 0.5, 0.15  # people for each m of pavement: with no viewers, and round them
_SHORTEST_WALK = 8.0  # m: a shorter pavement may be an island that leads nowhere
_DRAWS = 6  # of places, for each person
_BLANK = np.zeros(1, PERSON)


@helper
def _is_unseen(viewers: Table, point: tuple[float, float, float], reach: float) -> bool:
    distance = nearest_viewer(viewers, point[0], point[1])[0]
    if distance > reach:
        return True
    return distance > _NEAREST and not is_in_view(viewers, point[0], point[1], point[2], _BULK)


@helper
def has_to_go(crowd: Crowd, person: Row, viewers: Table, wanted: int, reach: float) -> bool:
    if not person.is_ambient or person.activity == Activity.TAKEN_OVER:
        return False
    if crowd.tally[0].ambient_count > wanted:
        return _is_unseen(viewers, (person.x, person.y, person.z), reach)
    return (
        len(viewers) > 0 and nearest_viewer(viewers, person.x, person.y)[0] > _GOES_BEYOND * reach
    )


@helper
def add_person(world: World, point: tuple[float, float, float], is_ambient: bool) -> Row:
    """On no walkway yet. There has to be a free slot."""
    crowd, tally = world.crowd, world.crowd.tally[0]
    slot = tally.first_free
    while crowd.people[slot].id != 0:
        slot += 1
    tally.first_free, tally.slots_used = slot + 1, max(tally.slots_used, slot + 1)
    tally.count, tally.added = tally.count + 1, tally.added + 1
    tally.ambient_count += is_ambient
    person = crowd.people[slot]
    person.id, person.is_ambient = tally.added << PERSON_BITS | slot, is_ambient
    person.x, person.y, person.z = point
    person.thought_at, person.leg, person.next_leg, person.goal_leg = (
        time_of(world),
        NONE,
        NONE,
        NONE,
    )
    person.random, person.look = int(draw(tally) * (1 << 53)), int(draw(tally) * (1 << 31))
    normal = (draw(person) + draw(person) + draw(person) - 1.5) * 2.0  # near enough, and bounded
    person.pace, person.bias = _PACES[0] + _PACES[1] * max(normal, -2.0), 0.3 + 0.6 * draw(person)
    enter_grid(crowd, person)
    return person


@helper
def remove_person(crowd: Crowd, person: Row) -> None:
    tally, slot = crowd.tally[0], slot_of(person)
    leave_way(crowd, person)
    leave_grid(crowd, person)
    tally.first_free, tally.count = min(tally.first_free, slot), tally.count - 1
    tally.ambient_count -= person.is_ambient
    crowd.strays[slot], crowd.people[slot] = False, _BLANK[0]


@kernel(ANY_WORLD, VIEWER, int, float, int, bool)
def top_up(
    world: World, viewers: Table, wanted: int, reach: float, most: int, in_view: bool
) -> None:
    """Adds at most so many, and no more than the pavements round the viewers hold."""
    crowd, tally = world.crowd, world.crowd.tally[0]
    length = _share_out(crowd, viewers, _COMES_WITHIN * reach)
    wanted = min(
        wanted, int(length * _MOST_DENSE[int(len(viewers) > 0)]), tally.ambient_count + most
    )
    for _ in range(_DRAWS * (wanted - tally.ambient_count)):
        row = int(np.searchsorted(crowd.shares, draw(tally) * length, "right"))
        way = surveyed(world, row)
        s, offset = draw(tally) * way.length, way.right + draw(tally) * (way.left - way.right)
        point = point_on(crowd, way, s, offset)
        is_near = (
            len(viewers) == 0
            or nearest_viewer(viewers, point[0], point[1])[0] < _COMES_WITHIN * reach
        )
        is_hidden = in_view or _is_unseen(viewers, point, reach)
        if (
            way.is_open
            and way.length > _SHORTEST_WALK
            and is_near
            and is_hidden
            and _has_room(crowd, point)
        ):
            _set_off(world, add_person(world, point, True), 2 * row + (draw(tally) < 0.5), s)
            if tally.ambient_count == wanted:
                return


@helper
def _share_out(crowd: Crowd, viewers: Table, reach: float) -> float:
    """Sums up the lengths of the pavements within reach in `shares`, and returns the whole."""
    length = 0.0
    for row in range(len(crowd.ways)):
        way = crowd.ways[row]
        if len(viewers) == 0:
            length += way.length * (not is_crossing(way))
        elif not is_crossing(way) and nearest_viewer(viewers, way.x, way.y)[0] < reach + way.radius:
            length += min(way.length, 4 * reach * len(viewers))
        crowd.shares[row] = length
    return length


@helper
def _has_room(crowd: Crowd, point: tuple[float, float, float]) -> bool:
    x, y = point[:2]
    (west, east), (south, north) = cell_span(x, _ELBOW_ROOM), cell_span(y, _ELBOW_ROOM)
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            slot = first_in(crowd, cell_at(column, row))
            while slot != NONE:
                other = crowd.people[slot]
                if portable.hypot(other.x - x, other.y - y) < _ELBOW_ROOM:
                    return False
                slot = next_in(crowd, other)
    return True


@helper
def _set_off(world: World, person: Row, leg: int, s: float) -> None:
    """As if it had been walking for a while."""
    crowd, way = world.crowd, world.crowd.ways[leg >> 1]
    index = segment_at(crowd.points, way, s)
    take_leg_at(world, person, leg, index - way.first_point)
    pick_place(world, person)
    person.stroll_until -= draw(person) * (person.stroll_until - time_of(world))
    speed, point = sense_of(leg) * person.pace, crowd.points[index]
    person.vx, person.vy, person.activity = speed * point.cos, speed * point.sin, Activity.WALKING
    person.yaw, person.walked = portable.atan2(person.vy, person.vx), draw(person) * 10.0
