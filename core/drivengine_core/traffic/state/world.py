"""Everything that the kernels read and write, reachable from one `World`.

Units, signs and odometers are as in `car_record.py`.
"""

from dataclasses import dataclass

import numpy as np

from drivengine_core.bundles import Bundle
from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph
from drivengine_core.lanes.routes import Router, router_for
from drivengine_core.records import NONE, Table, layout
from drivengine_core.traffic.state.car import CAR
from drivengine_core.traffic.state.scratch import Scratch, new_scratch
from drivengine_core.traffic.state.structs import OBSTACLE

FIRST_TICKET = 0  # earlier than any that is issued, for a car that passes stalled ones
NO_TICKET = 1 << 62  # later than any that is issued
MOST_SPEED_ZONES = 64


# A car's membership of a junction, from well before one connector until its tail has left it.
PASSAGE = layout(
    start="f8",  # the car's odometer at the start of the connector
    entry_ticket="i8",  # its turn in the zones that begin before the wait line
    ticket="i8",  # its turn in the others
    waiting_since="f8",  # when it came to a stand at the line; infinite before
    car="i4",
    lane="i4",
    route_number="i4",  # what `lanes_driven` will be on the connector
    next="i4",  # in the connector's list
    clearance="u1",
    refusal="u1",  # the Reason why it was last refused
    is_held_by_light="?",
    has_halted="?",
    is_urgent="?",  # the car is near, and has a siren or is ahead of one: others hold back
    is_excused="?",  # it was cleared as such a car, so lights and signs no longer count
    is_bridging="?",  # cleared along with a neighbouring junction, with no room to wait between
)

# The heads of each lane's lists.
_OCCUPANCY = layout(rear_car="i4", front_car="i4", first_passage="i4", first_mark="i4")

# The part of a lane that an obstacle, or a car that is not in its own lane, covers.
MARK = layout(
    s_from="f8",
    s_to="f8",
    right="f8",  # offsets
    left="f8",
    speed="f8",  # along the lane
    curvature="f8",  # of the lane there
    lane="i4",
    owner="i4",  # a car's slot, or -2 minus an obstacle's index
    next="i4",
    is_obstacle="?",  # rather than a car that is being driven
    moves_soon="?",  # an obstacle that is finding its way back to a lane
    is_claim="?",  # the path that such a car is about to take
)

# What a signal plan needs beyond the clock.
SIGNAL = layout(
    phase="i8",  # this and the next four are for actuated plans
    began="f8",
    called="i8",  # a bit for each group that is waiting
    extended_until="f8",
    occupied_until="f8",
    train_from="f8",
    train_until="f8",
)

# What a kernel has to tell the events queue.
HAPPENING = layout(car="i4", kind="u1", cause="u1")

_SPEED_ZONE = layout(id="i8", area=AREA, limit="f8")

COMMON = layout(
    time="f8",
    clock="f8",  # what signal plans run by
    marks_at="f8",
    last_ticket="i8",
    slots_used="i8",
    obstacle_count="i8",
    mark_count="i8",
    happening_count="i8",
    rematches="i8",
    lane_changes="i8",
    reroutes="i8",
    creeps="i8",
    other_exits="i8",
    reversals="i8",
    speed_zone_count="i8",
    last_speed_zone="i8",  # the id that was given out last
    left_hand="?",
    is_disabled="?",  # by the host: no car drives, and none is added or recycled
)


@dataclass(frozen=True, eq=False)
class World(Bundle):
    graph: Graph
    router: Router
    scratch: Scratch
    occupancy: Table  # one row for each lane
    signals: Table  # one row for each plan
    cars: Table
    passages: Table  # PASSAGES_PER_CAR for each car
    obstacles: Table
    marks: Table
    happenings: Table
    speed_zones: Table
    common: Table  # one row


def vacant_lanes(count: int) -> Table:
    return np.full(count * _OCCUPANCY.itemsize // 4, NONE, np.int32).view(_OCCUPANCY)


def empty_world() -> World:
    return World(
        EMPTY_GRAPH,
        router_for(EMPTY_GRAPH),
        new_scratch(),
        vacant_lanes(0),
        np.zeros(0, SIGNAL),
        np.zeros(0, CAR),
        np.zeros(0, PASSAGE),
        np.zeros(0, OBSTACLE),
        np.zeros(0, MARK),
        np.zeros(0, HAPPENING),
        np.zeros(MOST_SPEED_ZONES, _SPEED_ZONE),
        np.zeros(1, COMMON),
    )


ANY_WORLD = empty_world()  # for kernel signatures
