"""Carries people from one set of walkways to another: over a change of the roads, or a snapshot.

Meanwhile their legs go by the walkways' ids, and they are in no list.
"""

from dataclasses import replace

import numpy as np

from drivengine_core.lanes.geometry import nearest_segment
from drivengine_core.lanes.graph import slots_of
from drivengine_core.people.lists import enter_grid, enter_way
from drivengine_core.people.orders import PAVEMENT_REACH, find_pavement
from drivengine_core.people.places import locate
from drivengine_core.people.population import remove_person
from drivengine_core.people.survey import surveyed
from drivengine_core.records import NONE, Flags, Row, Table, resized
from drivengine_core.traffic.state.crowd import Crowd, Errand, is_crossing
from drivengine_core.traffic.state.structs import Activity
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel

_LEGS = "leg", "next_leg", "goal_leg"
_MOVED = 6.0  # m from its walkway, from which a person looks for another


def lifted(crowd: Crowd) -> Table:
    """A copy of the slots that have been used."""
    people = crowd.people[: crowd.tally[0].slots_used].copy()
    people["cell"] = people["next_in_cell"] = people["next_on_way"] = 0
    for name in _LEGS:
        legs = people[name]
        is_set = (people["id"] != 0) & (legs != NONE)
        legs[is_set] = 2 * crowd.ways["id"][legs[is_set] >> 1] + (legs[is_set] & 1)
    return people


def with_people(crowd: Crowd, people: Table, strays: Flags, capacity: int) -> Crowd:
    """Of those that `lifted` gave. `settle` has to follow."""
    people = resized(people.copy(), capacity)
    for name in _LEGS:
        legs = people[name]
        is_set = (people["id"] != 0) & (legs != NONE)
        rows = slots_of(crowd.ways["id"], legs[is_set] >> 1)
        legs[is_set] = np.where(rows == NONE, NONE, 2 * rows + (legs[is_set] & 1))
    crowd.ways["first_person"] = NONE
    buckets = np.full(1 << (2 * capacity).bit_length(), NONE)
    return replace(crowd, people=people, strays=resized(strays.copy(), capacity), buckets=buckets)


@kernel(ANY_WORLD, bool)
def settle(world: World, have_changed: bool) -> None:
    """`have_changed` unless the walkways are those that the people were lifted from."""
    crowd = world.crowd
    for row in range(len(crowd.ways)):  # drivers keep these clear, with nobody there too
        if is_crossing(crowd.ways[row]) and not crowd.ways[row].is_in_junction:
            surveyed(world, row)
    for slot in range(crowd.tally[0].slots_used - 1, -1, -1):
        person = crowd.people[slot]
        if person.id != 0:
            enter_grid(crowd, person)
            enter_way(crowd, person)
            if have_changed and person.activity != Activity.TAKEN_OVER:
                _find_feet(world, person)
            if person.id != 0 and person.leg != NONE:
                _check_legs(world, person)


@helper
def _find_feet(world: World, person: Row) -> None:
    crowd, distance, person.next_leg = world.crowd, _MOVED, NONE
    if person.errand == Errand.GO_TO and person.goal_leg == NONE:
        person.errand = Errand.STAY
    if person.leg != NONE:
        way = crowd.ways[person.leg >> 1]
        index, distance = nearest_segment(crowd.points, way, person.x, person.y, person.z)
        person.segment = index - way.first_point
        person.has_ticket &= is_crossing(way)
    if distance < _MOVED:
        locate(crowd, person)
        return
    find_pavement(world, person, 2 * _MOVED if person.is_ambient else PAVEMENT_REACH)
    if person.leg == NONE and person.is_ambient:
        remove_person(crowd, person)


@helper
def _check_legs(world: World, person: Row) -> None:
    """Kernels check no index, and expect a crossing to be surveyed once anybody makes for it."""
    way = world.crowd.ways[person.leg >> 1]
    person.segment = max(min(person.segment, way.point_count - 2), 0)
    if is_crossing(way):
        surveyed(world, person.leg >> 1)
    if person.next_leg != NONE:
        surveyed(world, person.next_leg >> 1)
