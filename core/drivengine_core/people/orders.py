"""Kernels for what the host does to people."""

import math

from drivengine_core.chance import draw
from drivengine_core.lanes.areas import AREA, is_in_area
from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.places import Position
from drivengine_core.people.lists import keep_cell, leave_way
from drivengine_core.people.places import (
    nearest_pavement,
    point_on,
    sense_of,
    take_leg_at,
    track_of,
)
from drivengine_core.people.population import add_person, remove_person
from drivengine_core.people.routes import pick_place, turn_round, way_to_goal
from drivengine_core.people.survey import surveyed
from drivengine_core.people.walking import catch_up, halt
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.crowd import Errand, is_crossing, slot_of
from drivengine_core.traffic.state.structs import Activity
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import helper, kernel, portable

PAVEMENT_REACH = 50.0  # m within which a point stands for the nearest place on a pavement

_FLEES_FOR = 8.0, 14.0  # s: the least and the most
_ANY_POINT = 0.0, 0.0, 0.0


@kernel(ANY_WORLD, _ANY_POINT, float)
def put_person(world: World, point: Position, pace: float) -> int:
    """Its id, or NONE. With a pace of 0, it draws its own."""
    slot = stand_at(world, point, PAVEMENT_REACH, False)
    if slot == NONE:
        return NONE
    person = world.crowd.people[slot]
    person.pace = pace if pace > 0 else person.pace
    return int(person.id)


@helper
def stand_at(world: World, point: Position, reach: float, is_ambient: bool) -> int:
    """The slot of a new person on the nearest pavement, or NONE."""
    row, segment, s = nearest_pavement(world, point, reach)
    if row == NONE:
        return NONE
    way = world.crowd.ways[row]
    along = world.crowd.points[way.first_point + segment]
    offset = (point[1] - along.y) * along.cos - (point[0] - along.x) * along.sin
    person = add_person(
        world, point_on(world.crowd, way, s, clamp(offset, way.right, way.left)), is_ambient
    )
    take_leg_at(world, person, 2 * row, segment)
    person.errand = Errand.STAY
    person.yaw = portable.atan2(along.cos, -along.sin)  # it faces the road
    return slot_of(person)


@kernel(ANY_WORLD, int)
def dismiss(world: World, slot: int) -> None:
    remove_person(world.crowd, world.crowd.people[slot])


@kernel(ANY_WORLD, int, _ANY_POINT)
def send_to(world: World, slot: int, point: Position) -> bool:
    """Unless no way leads there, in which case nothing changes."""
    person = world.crowd.people[slot]
    is_sent = head_for(world, person, point, PAVEMENT_REACH, math.inf)
    if is_sent:
        _keep(world, person)
    return is_sent


@helper
def head_for(world: World, person: Row, point: Position, reach: float, farthest: float) -> bool:
    """For the nearest pavement within `reach`, unless that is too far to walk."""
    row, _, s = nearest_pavement(world, point, reach)
    if row == NONE or person.leg == NONE:
        return False
    before, way = (person.goal_leg, person.goal_s), surveyed(world, person.leg >> 1)
    person.goal_leg, person.goal_s, track = 2 * row, s, track_of(world.crowd, person)
    onward, back = sense_of(person.leg) * (person.s - s), 0.0
    if row != person.leg >> 1:
        onward = track.to_go + way_to_goal(world, person, person.leg)[1]
        back = track.along + way_to_goal(world, person, person.leg ^ 1)[1]
    if min(onward, back) >= farthest:
        person.goal_leg, person.goal_s = before
        return False
    if back < onward and not is_crossing(way):
        turn_round(person)
    person.errand, person.next_leg, person.rests_until = Errand.GO_TO, NONE, 0.0
    return True


@kernel(ANY_WORLD, int)
def let_stroll(world: World, slot: int) -> None:
    person = world.crowd.people[slot]
    person.errand, person.goal_leg, person.stop, person.is_boarding = Errand.STROLL, NONE, 0, False
    if person.leg != NONE:
        pick_place(world, person)


@helper
def _keep(world: World, person: Row) -> None:
    """It is the host's from now on, and is never recycled."""
    world.crowd.tally[0].ambient_count -= person.is_ambient
    person.is_ambient, person.stop, person.is_boarding = False, 0, False


@kernel(ANY_WORLD, int, _ANY_POINT, float)
def take_over(world: World, slot: int, point: Position, yaw: float) -> None:
    crowd, person = world.crowd, world.crowd.people[slot]
    catch_up(crowd, person, time_of(world))
    leave_way(crowd, person)
    halt(person)
    (person.x, person.y, person.z), person.yaw = point, yaw
    keep_cell(crowd, person)
    person.activity, crowd.strays[slot] = Activity.TAKEN_OVER, True


@kernel(ANY_WORLD, int)
def hand_back(world: World, slot: int) -> None:
    person = world.crowd.people[slot]
    person.activity, person.held_seconds = Activity.STANDING, 0.0
    find_pavement(world, person, PAVEMENT_REACH)


@helper
def find_pavement(world: World, person: Row, reach: float) -> None:
    """It walks there as a stray. With none in reach, it stands where it is."""
    row, segment, _ = nearest_pavement(world, (person.x, person.y, person.z), reach)
    leave_way(world.crowd, person)
    world.crowd.strays[slot_of(person)] = True
    if row == NONE:
        halt(person)
        person.activity = Activity.STANDING
        return
    along = world.crowd.points[world.crowd.ways[row].first_point + segment]
    cos, sin = portable.cos_sin(person.yaw)
    take_leg_at(world, person, 2 * row + (cos * along.cos + sin * along.sin < 0), segment)


@kernel(ANY_WORLD, AREA)
def frighten_people(world: World, area: Table) -> None:
    """One who is in the road gets across first."""
    crowd, threat = world.crowd, area[0]
    for person in crowd.people[: crowd.tally[0].slots_used]:
        is_there = person.id != 0 and is_in_area(threat, person.x, person.y, person.z, 0.0)
        if is_there and person.leg != NONE:
            seconds = _FLEES_FOR[0] + (_FLEES_FOR[1] - _FLEES_FOR[0]) * draw(person)
            person.flees_until = person.stroll_until = time_of(world) + seconds
            person.goal_x, person.goal_y, person.next_leg = threat.x, threat.y, NONE
            person.rests_until, track = 0.0, track_of(crowd, person)
            is_ahead = (threat.x - person.x) * track.cos + (threat.y - person.y) * track.sin > 0
            if is_ahead and not person.has_ticket:
                turn_round(person)
                person.has_ticket = is_crossing(crowd.ways[person.leg >> 1])
