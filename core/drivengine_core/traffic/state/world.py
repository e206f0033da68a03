"""Everything that the kernels read and write, reachable from one `World`.

Units, signs and odometers are as in `parts.py`.
"""

from dataclasses import dataclass, replace

import numpy as np

from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.graph import EMPTY_GRAPH, Graph
from drivengine_core.lanes.routes import Router, router_for
from drivengine_core.records import NONE, Table, layout, resized
from drivengine_core.traffic.state.car import CAR
from drivengine_core.traffic.state.crowd import Crowd, empty_crowd
from drivengine_core.traffic.state.fields import quick_layout
from drivengine_core.traffic.state.lessons import BLANK_LESSON, MOST_MODELS, TRACTION
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.requests import Tally
from drivengine_core.traffic.state.scratch import Scratch, new_scratch
from drivengine_core.traffic.state.spots import ABREAST, SPOTS
from drivengine_core.traffic.state.structs import OBSTACLE
from drivengine_core.traffic.state.weather import WEATHER_ZONE, Weather, numbers_of
from drivengine_kernels import Bundle, helper

FIRST_IN_SEQUENCE = 0  # earlier than any that is issued, for a car that passes others
SEQUENCE_STEP = 1 << 16  # between two that are issued, so that others fit between
NOT_IN_SEQUENCE = 1 << 62  # later than any that is issued
MOST_SPEED_ZONES = 64
_EVENTS_PER_CAR = 10  # between two readings of them, at most

# What a driver notes of a junction while it decides. `publish` shows the first four to others.
_NOTES = quick_layout(
    waiting_since="f8",  # when it came to a stand at the line; infinite before
    refusal="u1",  # the Reason why it was last refused
    is_urgent="?",  # the car is near, and hurries: others hold back
    keeps_back="?",  # its nose cannot reach the line before its next decision
    is_excused="?",  # it was cleared as such a car, so lights and signs no longer count
    is_held_by_light="?",
    has_halted="?",
)
# A car's membership of a junction, from well before one connector until its tail has left it.
RESERVATION = quick_layout(
    start_s="f8",  # the car's odometer at the start of the connector
    entry_sequence="i8",  # its turn in the zones that begin before the wait line
    sequence="i8",  # its turn in the others
    waiting_since="f8",
    car="i4",
    lane="i4",
    number="i4",  # of the connector, in the car's route
    next="i4",  # in the connector's list
    clearance="u1",
    refusal="u1",
    is_urgent="?",
    keeps_back="?",
    is_bridging="?",  # cleared along with a neighbouring junction, with no room to wait between
    notes=_NOTES,
)

_LANE_HEADS = layout(
    rear_car="i4",
    front_car="i4",
    first_reservation="i4",
    first_occupancy="i4",
    first_expectation="i4",
)

# The part of a lane that an obstacle, or a car that is not in its own lane, covers.
OCCUPANCY = layout(
    s_from="f8",
    s_to="f8",
    right="f8",  # offsets
    left="f8",
    speed="f8",  # along the lane
    curvature="f8",  # of the lane there
    owner="i8",  # a car's id, -2 minus an obstacle's index, or a person's `owner_of`
    lane="i4",
    next="i4",
    is_obstacle="?",  # rather than a car that is being driven
    moves_soon="?",  # an obstacle that is finding its way back to a lane
    is_claim="?",  # the path that such a car is about to take
    # The rest is about players: the vehicles that the host moves.
    is_player="?",  # and it is driving along this lane
    is_expected="?",  # the row is in the lane's other list, and says where a player may come
    is_evident="?",  # this way is the one that it is seen to take, or straight on
    is_urgent="?",  # it sounds a siren, or races and may run lights or signs
    excuse="u1",  # the Reason that it has to wait, or OPEN_ROAD
    source="i4",  # the row that an expectation follows from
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
    people_call_until="f8",  # these two are for actuated plans as well
    people_cross_until="f8",  # the phase lasts at least so long
)

# What a kernel has to tell the events queue.
_KERNEL_EVENT = layout(car="i4", kind="u1", cause="u1")

GATE = layout(id="i8", area=AREA, is_closed="?")
_SPEED_ZONE = layout(id="i8", area=AREA, limit="f8")

GLOBALS = quick_layout(
    time="f8",
    clock="f8",  # what signal plans run by
    occupancies_at="f8",  # when they are next worked out
    last_sequence="i8",
    slots_used="i8",
    due_count="i8",
    attended_count="i8",
    obstacle_count="i8",
    occupancy_count="i8",
    event_count="i8",
    speed_zone_count="i8",
    last_speed_zone="i8",  # the id that was given out last
    last_weather_zone="i8",
    last_gate="i8",
    racing_until="f8",  # after which no car is racing
    traction=TRACTION,
    tallies=("i8", len(Tally)),
    expects_players="?",  # whether any occupancy is an expectation
    left_hand="?",
    keeps_to_kerb="?",
    is_disabled="?",  # by the host: no car drives, and none is added or recycled
)


@dataclass(frozen=True, eq=False)
class World(Bundle):
    graph: Graph
    router: Router
    scratch: Scratch
    lane_heads: Table  # where each lane's lists begin
    signals: Table  # one row for each plan
    cars: Table
    due: Table  # the slots of the cars that are deciding
    attended: Table  # of those that `act` has to look at
    listed: Table  # room for a kernel to list slots in
    roll: Table
    spots: Table
    reservations: Table  # RESERVATIONS_PER_CAR for each car
    obstacles: Table
    occupancies: Table
    events: Table
    speed_zones: Table
    weather: Table  # everywhere, and then in each zone
    gates: Table
    lessons: Table
    crowd: Crowd
    globals: Table  # one row

    def with_room_for(self, cars: int) -> "World":
        return replace(
            self,
            cars=resized(self.cars, cars),
            due=resized(self.due, cars),
            attended=resized(self.attended, cars),
            listed=resized(self.listed, cars),
            spots=resized(self.spots, cars // ABREAST + 1),
            roll=resized(self.roll, cars),
            reservations=resized(self.reservations, cars * RESERVATIONS_PER_CAR),
            events=resized(self.events, cars * _EVENTS_PER_CAR),
        )


def vacant_lanes(count: int) -> Table:
    return np.full(count * _LANE_HEADS.itemsize // 4, NONE, np.int32).view(_LANE_HEADS)


def empty_world() -> World:
    return World(
        graph=EMPTY_GRAPH,
        router=router_for(EMPTY_GRAPH),
        scratch=new_scratch(),
        lane_heads=vacant_lanes(0),
        signals=np.zeros(0, SIGNAL),
        cars=np.zeros(0, CAR),
        due=np.zeros(0, np.int32),
        attended=np.zeros(0, np.int32),
        listed=np.zeros(0, np.int32),
        spots=np.zeros(0, SPOTS),
        roll=np.zeros(0, np.uint16),
        reservations=np.zeros(0, RESERVATION),
        obstacles=np.zeros(0, OBSTACLE),
        occupancies=np.zeros(0, OCCUPANCY),
        events=np.zeros(0, _KERNEL_EVENT),
        speed_zones=np.zeros(MOST_SPEED_ZONES, _SPEED_ZONE),
        weather=np.array([(0, (0, 0, 0, 0, 0), *numbers_of(Weather()))], WEATHER_ZONE),
        gates=np.zeros(0, GATE),
        lessons=np.repeat(BLANK_LESSON, MOST_MODELS),
        crowd=empty_crowd(),
        globals=np.zeros(1, GLOBALS),
    )


ANY_WORLD = empty_world()  # for kernel signatures


@helper
def time_of(world: World) -> float:
    return float(world.globals[0].time)


@helper
def post_event(world: World, slot: int, kind: int, cause: int) -> None:
    """For the serial stages. A driver uses `report`."""
    event = world.events[world.globals[0].event_count]
    event.car, event.kind, event.cause = slot, kind, cause
    world.globals[0].event_count += 1


@helper
def occupancies_held(world: World) -> int:
    """Those beyond the table's end are only counted."""
    return min(int(world.globals[0].occupancy_count), len(world.occupancies))
