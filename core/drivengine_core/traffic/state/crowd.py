"""The people, and the walkways as they use them. `people/` writes all this, and drivers read it.

Offsets are positive to the left. A *leg* is a walkway with a direction: twice its row, and one more
if it is walked from its end to its start.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from drivengine_core.lanes.graph import NO_SLOTS, Slots
from drivengine_core.lanes.layouts import WALK_POINT, WalkwayKind
from drivengine_core.lanes.routes import Router, new_router
from drivengine_core.records import NO_FLAGS, NONE, Flags, Floats, Row, Table, layout
from drivengine_core.traffic.state.fields import quick_layout
from drivengine_kernels import Bundle, helper, wide

BODY_RADIUS = 0.25  # m
CELL = 6.0  # m: the side of a square of the grid that finds people
PERSON_BITS = 20  # of a person's id, for its slot; the rest counts those who were added before
_MOST_NEAR = 64
_FIRST_OWNER = -(1 << 40)  # of an occupancy, far below the obstacles'


class Errand(IntEnum):
    """Where a person is going."""

    STROLL = 0  # towards one place after another
    GO_TO = 1
    STAY = 2


# A person keeps its velocity from one thought to the next. Its place is that of the last.
PERSON = quick_layout(
    id="i8",  # 0 while the slot is free
    x="f8",
    y="f8",
    vx="f8",
    vy="f8",
    z="f8",
    thought_at="f8",
    cell="i8",
    next_in_cell="i4",
    activity="u1",
    errand="u1",
    has_ticket="?",  # to cross: every driver has been able to stop for it
    is_asking="?",  # for one: those who can stop in comfort are to
    vz="f8",
    yaw="f8",
    yaw_rate="f8",
    walked="f8",  # m in all
    look="i8",
    leg="i8",  # NONE while no walkway is near
    next_leg="i8",  # NONE until it has chosen
    s="f8",  # along the walkway, from its start
    offset="f8",
    segment="i4",  # counted from the walkway's first
    next_on_way="i4",  # crossings list who is on them
    pace="f8",  # m/s when nothing hinders it
    bias="f8",  # 0 to 1, from the middle of a walkway to its own edge
    goal_x="f8",  # the place that it strolls towards, or the threat that it runs from
    goal_y="f8",
    goal_leg="i8",  # forwards. This and the next are for GO_TO.
    goal_s="f8",
    stop="i8",  # the id of the bus stop that it waits at, or 0
    is_boarding="?",
    stroll_until="f8",  # or waits for a bus
    rests_until="f8",
    flees_until="f8",
    wary_until="f8",  # it counts as a stray, wherever it is
    waiting_since="f8",  # at a kerb
    held_seconds="f8",  # for which it has wanted to walk, and could not
    random="u8",
    is_ambient="?",
)

# A walkway of the loaded chunks. All from `is_open` on is worked out when it is first needed.
WAY = quick_layout(
    length="f8",
    first_point="i4",
    point_count="i4",
    kind="u1",
    is_surveyed="?",
    is_in_junction="?",
    id="i8",
    width="f8",
    aprons=("f8", 2),
    x="f8",  # a circle that holds it
    y="f8",
    radius="f8",
    first_leg=("i4", 2),  # by end: the legs that leave that node
    leg_count=("i4", 2),
    first_zone="i4",
    most_zones="i4",
    first_person="i4",
    cars_turn_until="f8",  # nobody steps off meanwhile, as drivers have waited long
    is_open="?",
    right="f8",  # the offsets between which a person's centre is clear of all traffic
    left="f8",
    kerbs=("f8", 2),  # s at which people wait, at either end of a crossing
    zone_count="i4",
    plan="i4",  # whose lights it has, or NONE
    groups="i8",  # a bit for each that has to be red
    longest_walk="f8",  # s from the start of a walk phase until one of those gets green
)

# Where a crossing cuts a lane. No car touches anybody on it while its nose is short of `enter` or
# its tail past `leave`, nor anybody who is not between `s_from` and `s_to`.
ZONE = quick_layout(
    enter="f8",
    leave="f8",
    s_from="f8",
    s_to="f8",
    way="i4",
    lane="i4",
    next="i4",  # on that lane
    is_continued="?",  # it begins on the lane before, which is where cars stop for it
)

TALLY = quick_layout(
    slots_used="i8",
    first_free="i8",  # no slot before it is
    count="i8",
    ambient_count="i8",
    added="i8",
    tick="i8",  # the last in which people have thought
    random="u8",
)

_NEAR = layout(x="f8", y="f8", vx="f8", vy="f8")  # another person, as seen from one who thinks


@dataclass(frozen=True, eq=False)
class Crowd(Bundle):
    """All but `tally` is empty until the host asks for people."""

    people: Table
    strays: Flags  # for each slot: it is where no walkway keeps it safe
    buckets: Slots  # of the grid, each the first of a list in order of slot
    ways: Table  # in order of id
    points: Table
    legs: Slots  # node by node
    zones: Table
    first_zones: Slots  # for each lane
    tally: Table  # one row
    # Working memory.
    router: Router
    near: Table
    lane_marks: Slots  # the last survey that has looked at each
    shares: Floats  # for each walkway


def empty_crowd() -> Crowd:
    return Crowd(
        people=np.zeros(0, PERSON),
        strays=NO_FLAGS,
        buckets=NO_SLOTS,
        ways=np.zeros(0, WAY),
        points=np.zeros(0, WALK_POINT),
        legs=NO_SLOTS,
        zones=np.zeros(0, ZONE),
        first_zones=NO_SLOTS,
        tally=np.zeros(1, TALLY),
        router=new_router(0, 0),
        near=np.zeros(_MOST_NEAR, _NEAR),
        lane_marks=NO_SLOTS,
        shares=np.zeros(0),
    )


@helper
def slot_of(person: Row) -> int:
    return int(person.id & ((1 << PERSON_BITS) - 1))


@helper
def owner_of(slot: int) -> int:
    """What stands for a person among the owners of occupancies. It also turns that back."""
    return _FIRST_OWNER - wide(slot)


@helper
def is_person(owner: int) -> bool:
    return owner <= _FIRST_OWNER


@helper
def is_crossing(way: Row) -> bool:
    return bool(way.kind >= WalkwayKind.UNMARKED)


@helper
def position_at(person: Row, now: float) -> tuple[float, float]:
    since = now - person.thought_at
    return person.x + since * person.vx, person.y + since * person.vy


@helper
def cell_span(middle: float, reach: float) -> tuple[int, int]:
    """The first and last column or row of the grid within `reach` of a coordinate."""
    return math.floor((middle - reach) / CELL), math.floor((middle + reach) / CELL)


@helper
def cell_at(column: int, row: int) -> int:
    return (column << 32) + row


@helper
def bucket_of(crowd: Crowd, cell: int) -> int:
    """There are a power of two of them."""
    return ((cell >> 32) * 73_856_093 ^ (cell & 0xFFFFFF) * 19_349_663) & (len(crowd.buckets) - 1)


@helper
def first_in(crowd: Crowd, cell: int) -> int:
    """A slot, or NONE."""
    return _from(crowd, crowd.buckets[bucket_of(crowd, cell)], cell)


@helper
def next_in(crowd: Crowd, person: Row) -> int:
    return _from(crowd, person.next_in_cell, person.cell)


@helper
def _from(crowd: Crowd, slot: int, cell: int) -> int:
    """Several cells share a bucket."""
    while slot != NONE and crowd.people[slot].cell != cell:
        slot = crowd.people[slot].next_in_cell
    return slot


@helper
def has_yet_to_pass(person: Row, zone: Row, margin: float) -> bool:
    s = person.s
    return bool(s > zone.s_from - margin if person.leg & 1 else s < zone.s_to + margin)
