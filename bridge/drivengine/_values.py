"""The structs of single calls, and the tables that describe a network."""

from enum import IntEnum
from typing import Annotated

from msgspec import Struct

from drivengine_core.quantities import Distance, Point, Rotation, Spin, Vector, measure
from drivengine_core.records import layout


class LanePlace(Struct, frozen=True):
    """A point on a lane's centre line."""

    lane: int
    distance: Distance  # from the lane's start, seen from above


class Transform(Struct, frozen=True):
    """Where a car is and how it moves: one row of `TRANSFORM`."""

    position: Point  # the centre of the footprint, at road level
    rotation: Rotation  # x, y, z, w
    velocity: Vector = (0.0, 0.0, 0.0)
    angular_velocity: Spin = (0.0, 0.0, 0.0)
    grounded: bool = True


class Approach(Struct, frozen=True, kw_only=True):
    """A vehicle before a light."""

    distance: Annotated[float, measure("length", -1e6, 1e6)]  # from its nose to the stop line
    speed: Annotated[float, measure("length", -200.0, 200.0)]
    amber_braking: Annotated[float, measure("length", 0.0, 10.0)]  # as in `Personality`


class Route(Struct, frozen=True):
    """Lanes of which each leads into the next or lies beside it."""

    lanes: tuple[int, ...]
    seconds: float  # with no traffic and no lights


class Stats(Struct, frozen=True, kw_only=True):
    """How things stand, and what has happened since the start."""

    time: float  # s that have been simulated
    cars: int
    physical_cars: int
    shortfall: int  # ambient cars that are wanted and that are not on the road
    contacts: int
    red_light_violations: int
    recoveries: int  # times that a car was put back on the lanes, or replaced for want of room
    rematches: int  # times that one had strayed from its lane, or was moved off it
    recycled: int  # cars that were removed for being far away or unseen
    cleared_from_jams: int  # those removed from a jam that nobody watched
    lane_changes: int
    reroutes: int  # after a missed lane change
    creeps: int  # times that a car broke a wait by creeping on
    other_exits: int  # times that one did so by taking another exit
    reversals: int  # times that one did so by reversing
    hitches: int  # steps of over 0.25 s
    dropped_seconds: float  # from steps of over 1 s


class LineKind(IntEnum):
    """What a `LINE` shows. Centre lines run in driving order."""

    LANE = 0
    CONNECTOR = 1
    CLOSED = 2  # a lane or a connector that no vehicle can drive
    EDGE = 3  # of a lane or a road


LINE = layout(start=("f8", 3), end=("f8", 3), lane="i8", has_lane="?", kind="u1")
"""A straight piece of a lane or an edge, for a debug view. From `Network.lines`."""

BATCH = layout(batch="i8", digest="i8")
"""A square of the map to draw, and a digest of what is in it. From `Network.batches`."""

LANE = layout(
    lane="i8",
    source="i8",  # the road or junction that it comes from
    approach="i8",  # the lane that leads into it, if it is a connector
    length="f8",
    speed_limit="f8",
    classes="u1",  # bit k is set if VehicleClass(k) is sent along it; 0 means closed
    is_connector="?",
    turn="u1",  # a `Turn`
    rule="u1",  # the `Rule` at the line before it, if it is a connector
    road_type="u1",  # a `RoadType`
    is_one_way="?",  # its road has no lane in the other direction
    is_entry="?",  # cars enter the map at its start
    is_exit="?",
)
"""A lane, or a connector through a junction. From `Network.lanes`."""

LANE_POINT = layout(lane="i8", position=("f8", 3), distance="f8", width="f8")
"""A point of a lane's centre line. From `Network.lane_points`."""

CONFLICT = layout(
    lane="i8",
    other="i8",
    enter="f8",
    leave="f8",
    gives_way="?",  # by the junction's rules, lights apart
)
"""Where two connectors cross or merge. From `Network.conflicts`.

A car on the connector `lane` can touch one on `other` from when its nose is `enter` along it, until
its tail is `leave` along it.
"""

LIGHT = layout(
    lane="i8",
    approach="i8",  # the lane that leads into the connector
    position=("f8", 3),
    yaw="f8",
    width="f8",
    turn="u1",  # a `Turn`
)
"""Where a connector's traffic light belongs. From `Network.lights`.

That is the middle of its stop line, facing as its traffic does.
"""

WALKWAY_POINT = layout(walkway="i8", position=("f8", 3), distance="f8", width="f8", kind="u1")
"""A point of the centre line of a pavement or a crossing. From `Network.walkways`.

Those of one walkway follow one another.
"""

BAY = layout(
    bay="i8",
    lane="i8",
    position=("f8", 3),
    yaw="f8",
    length="f8",
    width="f8",
    kind="u1",  # a `BayKind`
    is_on_left="?",
)
"""A parking bay or a bus stop. From `Network.bays`.

A stop in the lane lies on that lane's centre line.
"""
