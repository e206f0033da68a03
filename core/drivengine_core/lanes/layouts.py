"""The records of the lane graph.

A chunk refers to lanes and plans by public id, and counts rows from its own first one. Loading
turns both into slots of the graph's tables. `s` is a distance along a lane, seen from above.
"""

from enum import IntEnum

from drivengine_core.records import layout
from drivengine_core.vehicles import TIERS

LEFT, RIGHT = 0, 1  # as the driver sees them
LOCAL_BITS = 26  # of a lane's id; the rest is the id of its road or junction
SHORTEST_CHANGE = 20.0  # m of lane that a route needs to count on a lane change
SHORTEST_LONG_CHANGE = 45.0  # for a bus or a truck


class Turn(IntEnum):
    """Where a connector leads, as its driver sees it."""

    STRAIGHT = 0
    LEFT = 1
    RIGHT = 2
    U_TURN = 3


class RoadType(IntEnum):
    """The kind of road that a lane belongs to. A connector has that of the lane that it joins."""

    STREET = 0
    MOTORWAY = 1
    OFF_ROAD = 2


class Rule(IntEnum):
    """What a driver does at the line before a connector."""

    FREE = 0
    GIVE_WAY = 1
    STOP = 2
    SIGNAL = 3
    MERGE = 4  # give way, but without slowing down to look


class Overlap(IntEnum):
    CROSS = 0
    MERGE = 1  # the connectors end in one lane
    SPLIT = 2  # they begin in one lane


class Surface(IntEnum):
    """How much of a road a car may use. Each takes in those before it."""

    OWN_SIDE = 0  # the lanes that run its way, and the shoulder
    CARRIAGEWAY = 1
    PAVEMENT = 2


SURFACES = len(Surface)


class Material(IntEnum):
    """What a triangle of the road surface is made of."""

    ASPHALT = 0
    PAVEMENT = 1
    MEDIAN = 2
    KERB = 3


class Paint(IntEnum):
    """The kind of a road marking."""

    EDGE = 0
    SOLID = 1
    DASHED = 2
    CENTRE = 3  # between opposing lanes
    STOP_LINE = 4
    GIVE_WAY_LINE = 5


class WalkwayKind(IntEnum):
    """What people walk on. The last three are crossings."""

    PAVEMENT = 0
    VERGE = 1  # a strip beside a street that has no pavement. It is not part of the surface.
    UNMARKED = 2  # people wait for a gap
    ZEBRA = 3  # drivers give way
    SIGNALLED = 4


class BayKind(IntEnum):
    """What a place at the kerb is for."""

    PARKING = 0
    STOP = 1  # buses stand in the lane
    LAY_BY = 2


LANE = layout(
    length="f8",
    speed_limit="f8",
    tightest_radius="f8",
    usable_from="f8",  # s: the part that is wide enough to drive on
    usable_to="f8",
    roomy_to="f8",  # the same, for a bus or a truck
    first_point="i4",
    point_count="i4",
    classes="u1",  # a bit for each VehicleClass that may use the lane and can steer it
    viable="u1",  # those of them that can also drive on from it; set by loading
    avoided_by="u1",  # those that keep off it while they can: it is closed, or leads nowhere else
    viable_in_map="u1",  # `viable` as it is with every region loaded; set by splitting
    is_closed="?",  # it passes through a closed area
    depth="u1",  # how many avoided lanes it takes to get out from here
    is_connector="?",
    is_entry="?",  # it begins where the map is open
    is_exit="?",
    is_one_way="?",  # its road has no lane in the other direction
    road_type="u1",
    turn="u1",
    rule="u1",
    group="u1",  # in the signal plan
    turns_on_red="?",
    is_roundabout="?",  # a connector that leads round one
    first_link="i4",  # "leads into" and its reverse; set by loading
    link_count="i4",
    first_feeder="i4",
    feeder_count="i4",
    first_conflict=("i4", TIERS),  # by size tier; set by loading
    conflict_count=("i4", TIERS),
    id="i8",
    source="i8",  # the road or junction that it was baked from
    change=("i8", 2),  # "may change to", by side
    oncoming="i8",  # the opposing lane right beside it, if cars may pass on that
    # By side and then by Surface: from the centre line to the edge of that.
    room=("f4", 2 * SURFACES),
    cycle_lane="f4",  # the width of one beside it, which is negative on the right; or 0
    # Connectors only.
    approach="i8",  # the id of the lane before it
    origin="i8",  # that lane's slot, or its own while that is not loaded; set by loading
    to_arm="i8",
    plan="i8",
    stop_line="f8",  # s, at most 0: a waiting car's nose stays behind it
    wait_line=("f8", TIERS),  # s, by tier: how far a nose may advance before oncoming traffic
    clear=("f8", TIERS),  # s, by tier: a tail beyond it is out of the way of small vehicles
    release=("f8", TIERS),  # s, by tier: a tail beyond it is out of every conflict
)

# Each point but a lane's last also describes the straight segment that begins at it.
POINT = layout(
    x="f8",
    y="f8",
    z="f8",
    s="f8",
    heading="f8",  # of the curve, anticlockwise from +x, continuous along the lane
    cos="f8",  # of the segment's direction
    sin="f8",
    curvature="f8",  # positive to the left
    grade="f8",
    width="f8",
)

# A point of a lane's centre line, where that differs from the line in POINT, which cars drive.
CENTRE = layout(lane="i8", position=("f8", 3), distance="f8", width="f8")

LINK = layout(origin="i8", target="i8")

# Where a body on `lane` and one on `other` could touch. They cannot while the first one's nose is
# short of `enter`, once its tail is past `leave`, or while its nose's s minus the other tail's s
# is below `lag`. The same zone is stored for `other`, mirrored, so that both read one fact.
CONFLICT = layout(
    lane="i8",
    other="i8",
    enter="f8",
    leave="f8",
    lag="f8",
    other_enter="f8",
    other_leave="f8",
    other_lag="f8",
    tier="u1",
    other_tier="u1",
    overlap="u1",
    gives_way="?",  # by the junction's rules, lights apart
)

# People use it both ways. Unless it is a crossing, the road lies on its left.
WALKWAY = layout(
    id="i8",  # packed as a lane's, in a series of its own
    nodes=("i8", 2),  # at its start and its end. Walkways that share one meet there.
    length="f8",
    width="f8",
    aprons=("f8", 2),  # of a crossing: how much of either end lies behind the kerb
    point_count="i4",
    most_lanes="i4",  # that a crossing is expected to cut
    kind="u1",
    is_in_junction="?",
)
# Of a walkway's centre line, as POINT is of a lane's.
WALK_POINT = layout(x="f8", y="f8", z="f8", s="f8", cos="f8", sin="f8", grade="f8")

BAY = layout(
    id="i8",  # packed as a lane's, in a series of its own
    lane="i8",
    s="f8",  # of its middle
    kerb="f8",  # the offset of that from the lane
    bank="f8",  # m of height for each m of offset
    x="f8",
    y="f8",
    z="f8",
    yaw="f8",
    length="f8",
    kind="u1",
)

CELL = layout(key="i8", lane="i8")

PLAN = layout(
    id="i8",
    offset="f8",
    cycle="f8",
    rail_groups="i8",  # here and in a phase, a bit for each group
    first_phase="i4",
    phase_count="i4",
    is_actuated="?",
    has_pedestrians="?",
)
PHASE = layout(
    duration="f8",
    longest="f8",  # the same, unless traffic can extend the phase
    protected="i8",
    permitted="i8",
    amber="i8",
    pedestrians="?",
)

# What a manifest knows of each region, and of each road and junction.
BOUNDS = layout(low=("f8", 3), high=("f8", 3))
SOURCE = layout(id="i4", region="i4", is_junction="?")

# A lane of a region, and another region that one of its links needs.
BORDER = layout(lane="i8", region="i4", is_onward="?")

# A piece of a line that shows the network. `lane` is NONE for an edge, in a chunk.
SEGMENT = layout(start=("f8", 3), end=("f8", 3), lane="i8")

TRIANGLE = layout(corners=("f8", (3, 3)), material="i8")  # anticlockwise, seen from outside
"""A triangle of the road surface, with its `Material`. From `Network.surface`."""
MARKING = layout(start=("f8", 3), end=("f8", 3), along="f8", paint="i8")
"""A straight piece of a painted line, with its `Paint`. From `Network.markings`."""
