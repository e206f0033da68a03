"""Working memory for searches. Nothing in it outlasts one decision."""

from dataclasses import dataclass

import numpy as np

from drivengine_core.lanes.layouts import SURFACES
from drivengine_core.records import Table, layout
from drivengine_kernels import Bundle

GRID_CELLS = 96  # along each side
MOST_STATIONS, FORECAST_POINTS, _MOST_STEPS = 128, 48, 128
_MOST_POSES = 4000
_MOST_NEIGHBOURS = 160
_MOST_UPSTREAM = 64

# A car, an obstacle or a wall near the car that is deciding.
_NEIGHBOUR = layout(
    x="f8",
    y="f8",
    cos="f8",
    sin="f8",
    half_length="f8",
    half_width="f8",
    vx="f8",
    vy="f8",
    gap="f8",  # from the car as it stands
    owner="i8",  # as that of an occupancy; NONE for a wall
    slot="i4",  # NONE unless it is a car
    is_moving="?",
)

# A pose of the rear axle that the search has reached. `queued` is a column of its own: a heap.
_POSE = layout(x="f8", y="f8", yaw="f8", cost="f8", rank="f8", parent="i4", queued="i4", leg="i1")

# A lane that leads to the one in question, and the first car on it that comes this way, or NONE.
_UPSTREAM = layout(distance="f8", lane="i4", car="i4")  # from its start to that one's

# A point of a racing car's course.
_STATION = layout(
    x="f8",
    y="f8",
    z="f8",
    heading="f8",
    cos="f8",
    sin="f8",
    pace="f8",  # m/s at most
    room=("f8", 2 * SURFACES),  # as a lane's
    bounds=("f8", 2),  # by side: the room that the car may use
)
# The way that a neighbour of such a car will take.
_FORECAST = layout(
    owner="i8",
    half_length="f8",
    half_width="f8",
    gap="f8",
    speed="f8",
    top_speed="f8",
    acceleration="f8",  # that it uses
    most_acceleration="f8",
    swerve="f8",  # m/s at which it may leave that way
    notices_in="f8",  # s until the line that is being tried comes into that way
    has_priority="?",  # as a racing car, so it is not counted on to react
    fends_for_itself="?",  # it races too, and comes after the car or is far off
    most="f8",  # m that it will travel
    count="i8",
    x=("f8", FORECAST_POINTS),
    y=("f8", FORECAST_POINTS),
    cos=("f8", FORECAST_POINTS),
    sin=("f8", FORECAST_POINTS),
)
# Where the car is after each step of a line that it tries.
_TRIED = layout(x="f8", y="f8", cos="f8", sin="f8")
_GRID_CELL = layout(
    visited="u8",  # a bit for each heading and gear
    off_paving="f4",  # m from its middle to the road or its pavements; negative on them
    is_road="?",
)


@dataclass(frozen=True, eq=False)
class Scratch(Bundle):
    neighbours: Table
    poses: Table
    grid: Table
    upstream: Table
    stations: Table
    forecasts: Table
    tried: Table


def new_scratch() -> Scratch:
    return Scratch(
        np.zeros(_MOST_NEIGHBOURS, _NEIGHBOUR),
        np.zeros(_MOST_POSES, _POSE),
        np.zeros(GRID_CELLS * GRID_CELLS, _GRID_CELL),
        np.zeros(_MOST_UPSTREAM, _UPSTREAM),
        np.zeros(MOST_STATIONS, _STATION),
        np.zeros(_MOST_NEIGHBOURS, _FORECAST),
        np.zeros(_MOST_STEPS, _TRIED),
    )
