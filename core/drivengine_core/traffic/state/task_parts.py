"""The parts of a car that serve a task, a fright or fast driving. Units are as in `parts.py`."""

import math

from drivengine_core.lanes.layouts import BayKind
from drivengine_core.records import NONE
from drivengine_core.traffic.state.enums import Berthing
from drivengine_core.traffic.state.fields import (
    INSTANT,
    LASTING,
    Field,
    Part,
    car_ref,
    flag,
    one_of,
    real,
    whole,
)
from drivengine_core.traffic.state.structs import Cause, TaskKind

WAYPOINTS_AHEAD = 8  # beyond its goal, that a driver knows of
TRAIL_MARKS = 8

TASK = Part(
    "traffic.routing",
    is_private=True,
    kind=one_of(TaskKind, saved=LASTING),  # or NO_TASK
    is_endless=flag(saved=LASTING),  # dispatch says when it is over
    convoy_connector=Field("i8"),  # its id, or 0: an escort follows its target through that
)
FRIGHT = Part(
    "traffic.routing",
    is_private=True,
    response=one_of(Cause, saved=LASTING),  # FROZE, BACKED_AWAY or FLED; or NO_CAUSE
    calm_at=real(INSTANT, saved=LASTING),
)
# Whom it follows or flees from, as last seen.
TARGET = Part(
    "traffic.routing",
    is_private=True,
    car=car_ref(saved=LASTING),  # NONE for a point
    distance=real("m", saved=LASTING),  # that it is to keep, or to get away by
    aside=real("m", saved=LASTING),  # of the target's line
    x=real("m", saved=LASTING),
    y=real("m", saved=LASTING),
    z=real("m", saved=LASTING),
    yaw=real("rad", saved=LASTING),
    speed=real("m/s", saved=LASTING),  # never negative
    length=real("m", saved=LASTING),
    moved_at=real(INSTANT, -math.inf, saved=LASTING),
    told_at=real(INSTANT, saved=LASTING),  # where a point is
    sighted_at=real(INSTANT, saved=LASTING),
    lane_id=Field("i8"),  # or 0
    is_foreseen=flag(),  # it has a route, which the driver knows
    gap=real("m", math.inf),  # from the car's centre to its own. Negative if the car is ahead.
    reached_at=real(INSTANT, saved=LASTING),  # when a way last led there
    apart_at=real(INSTANT, saved=LASTING),  # when the two last did not stand together
    searches_at=real(INSTANT),  # not before
)
# The way that the target took where no lane leads, which is therefore free of walls.
TRAIL = Part(
    "traffic.routing",
    is_private=True,
    count=whole(limits=(0, TRAIL_MARKS)),
    is_followed=flag(),  # the car has left the roads for it
    x=real("m", count=TRAIL_MARKS),
    y=real("m", count=TRAIL_MARKS),
)
# Where it goes after its goal. Lanes go by id, as they may be unloaded meanwhile.
WAYPOINTS = Part(
    "traffic.routing",
    is_private=True,
    count=whole(limits=(0, WAYPOINTS_AHEAD)),
    lane_ids=Field("i8", count=WAYPOINTS_AHEAD),
    s=real("m", count=WAYPOINTS_AHEAD),
)
RACE = Part(
    "traffic.driver",
    is_private=True,
    offset=real("m"),  # of the line that it has chosen
    aim_x=real("m"),  # the point that it steers for
    aim_y=real("m"),
    aim_z=real("m"),
    verge_x=real("m"),  # off the roads, where it will get back onto them
    verge_y=real("m"),
    verge_z=real("m"),
    turns_round=flag(),  # once it is slow enough
    reviews_at=real(INSTANT),  # whether to do so; not before
    halted_number=whole(NONE),  # of the connector at whose sign it last did
    free_at=real(INSTANT),  # when nothing last kept it standing
    backs_until=real(INSTANT, -math.inf),
    dabs_until=real(INSTANT, -math.inf),  # to find out what its brakes can do
    backing_curvature=real("1/m"),
    is_willing=flag(),  # to go on. Otherwise it waits by choice.
    is_on_pavement=flag(),
    anchor_x=real("m"),
    anchor_y=real("m"),
    anchored_at=real(INSTANT),  # since when it has tried to get away from there
)
# The parking bay or bus stop that it is at, and the one that it is bound for. Each goes by id.
BERTH = Part(
    "traffic.driver",
    is_private=True,
    stage=one_of(Berthing, saved=LASTING),
    bay=Field("i8", saved=LASTING),
    kind=one_of(BayKind, saved=LASTING),  # as it uses that
    lane_id=Field("i8", saved=LASTING),
    s=real("m", saved=LASTING),  # this and the next two are as in BAY
    kerb=real("m", saved=LASTING),
    bank=real("1", saved=LASTING),
    x=real("m", saved=LASTING),  # where it came to rest
    y=real("m", saved=LASTING),
    inner=real("m", saved=LASTING),  # the offsets at the two ends of its curve
    outer=real("m", saved=LASTING),
    pace=real("m/s"),  # along that
    moved_at=real(INSTANT, saved=LASTING),
    is_casual=flag(saved=LASTING),  # parking was not the host's idea
    next_bay=Field("i8", saved=LASTING),
    next_kind=one_of(BayKind, saved=LASTING),
    next_place=real("m", saved=LASTING),
    next_kerb=real("m", saved=LASTING),
    next_bank=real("1", saved=LASTING),
    goal=real("m", saved=LASTING),  # the `s` of the destination that stands for that
)
