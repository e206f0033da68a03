"""Who is in each cell of the grid and on each crossing, as linked lists."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.crowd import (
    Crowd,
    bucket_of,
    cell_at,
    cell_span,
    is_crossing,
    slot_of,
)
from drivengine_kernels import helper, wide


@helper
def _cell_of(person: Row) -> int:
    return cell_at(cell_span(person.x, 0.0)[0], cell_span(person.y, 0.0)[0])


@helper
def enter_grid(crowd: Crowd, person: Row) -> None:
    """In order of slot, so that nothing depends on who came first."""
    person.cell, slot = _cell_of(person), slot_of(person)
    bucket = bucket_of(crowd, person.cell)
    before, after = wide(NONE), wide(crowd.buckets[bucket])
    while after != NONE and after < slot:
        before, after = after, wide(crowd.people[after].next_in_cell)
    person.next_in_cell = after
    if before == NONE:
        crowd.buckets[bucket] = slot
    else:
        crowd.people[before].next_in_cell = slot


@helper
def leave_grid(crowd: Crowd, person: Row) -> None:
    slot, bucket = slot_of(person), bucket_of(crowd, person.cell)
    before = crowd.buckets[bucket]
    if before == slot:
        crowd.buckets[bucket] = person.next_in_cell
        return
    while crowd.people[before].next_in_cell != slot:
        before = crowd.people[before].next_in_cell
    crowd.people[before].next_in_cell = person.next_in_cell


@helper
def keep_cell(crowd: Crowd, person: Row) -> None:
    """After it has moved."""
    if _cell_of(person) != person.cell:
        leave_grid(crowd, person)
        enter_grid(crowd, person)


@helper
def enter_way(crowd: Crowd, person: Row) -> None:
    if person.leg != NONE and is_crossing(crowd.ways[person.leg >> 1]):
        way = crowd.ways[person.leg >> 1]
        person.next_on_way, way.first_person = way.first_person, slot_of(person)


@helper
def leave_way(crowd: Crowd, person: Row) -> None:
    """It gives up its ticket, and is on no walkway."""
    if person.leg != NONE and is_crossing(crowd.ways[person.leg >> 1]):
        way, slot = crowd.ways[person.leg >> 1], slot_of(person)
        before = way.first_person
        while before != slot and crowd.people[before].next_on_way != slot:
            before = crowd.people[before].next_on_way
        if before == slot:
            way.first_person = person.next_on_way
        else:
            crowd.people[before].next_on_way = person.next_on_way
    person.leg = person.next_leg = NONE
    person.has_ticket = person.is_asking = False
