"""The parts of a car that are its driver's state of mind. `parts.py` has the conventions."""

import math

from drivengine_core.records import NONE
from drivengine_core.traffic.state.enums import (
    Manoeuvre,
    Mode,
    Reason,
)
from drivengine_core.traffic.state.fields import (
    CAR_SLOT,
    DERIVED,
    INSTANT,
    LASTING,
    NEVER,
    NOWHERE,
    ODOMETER,
    SECONDS,
    Field,
    Part,
    car_ref,
    flag,
    lane_ref,
    one_of,
    real,
    side,
    whole,
)
from drivengine_core.traffic.state.structs import Cause, Indicator
from drivengine_core.vehicles import FULL_BRAKE

WALLS_PER_CAR = 5  # that it remembers


# Its personality, as far as its vehicle and the weather allow. It is renewed in `locate`.
STYLE = Part(
    "traffic.driver",
    speed_factor=real("1", 1.0),
    top_speed=real("m/s", math.inf),
    headway=real("s", 1.3),
    acceleration=real("m/s²", 2.3),
    cornering=real("m/s²", 2.6),
    braking=real("m/s²", 2.3),  # in comfort
    amber_braking=real("m/s²", 3.1),
    firm_braking=real("m/s²", 4.2),  # the most that it uses when there is a choice
    hardest_braking=real("m/s²", FULL_BRAKE),
    traction=real("m/s²", FULL_BRAKE),  # along and across together
)
SCHEDULE = Part(
    "traffic.state",
    is_private=True,
    decide_at=real(INSTANT),  # its next beat
    decided_at=real(INSTANT),
    moved_until=real(INSTANT),
    stride_seconds=real(SECONDS),  # of that last move
    is_distant=flag(),
    is_at_rest=flag(),
    is_astride=flag(),  # it is distant, and out of its lane
)
DRIVER = Part(
    "traffic.driver",
    is_private=True,
    mode=one_of(Mode),
    manoeuvre=one_of(Manoeuvre),
    indicator=one_of(Indicator),
    is_reversing=flag(),
    shaken_until=real(INSTANT),
)
# A planned move sideways, as offsets from its lane.
LATERAL = Part(
    "traffic.driver",
    is_private=True,
    start_s=real(ODOMETER, -math.inf),
    length=real("m"),
    from_offset=real("m"),
    to_offset=real("m"),
)
# What belongs to the manoeuvre under way, and goes with it.
MANOEUVRE = Part(
    "traffic.driver",
    is_private=True,
    signalled_side=side(),  # for the next one
    signalled_at=real(INSTANT),
    gap_blocker=car_ref(),  # what keeps it out of the lane that it needs
    left_behind=car_ref(),  # the car that is ahead of it in the lane that it is leaving
    passed_s=real(ODOMETER),  # its tail is then past what it passes
    claimed_s=real(ODOMETER, -math.inf),  # up to there, the oncoming lane is its own
    return_length=real("m"),
    pace=real("m/s"),  # of what it passes
    drops_back=flag(),  # behind that, which has sped up
)
# What outlasts modes and manoeuvres.
HISTORY = Part(
    "traffic.driver",
    is_private=True,
    changed_lane_at=real(INSTANT, NEVER),
    overtakes_at=real(INSTANT),  # not before
    knocked_until=real(INSTANT, NEVER),  # the latest knock that it has noticed
    shock_seconds=real(SECONDS, 1.5),  # of the worst part of that
    unsettled_at=real(INSTANT, NEVER),  # it was hit, or had to find a lane
    unjammed_until=real(INSTANT),  # it is settled who backs away
    races_at=real(INSTANT),  # not before, having got stuck at it
)
# Where its nose would meet something that stands in its lanes.
OBSTRUCTION = Part(
    "traffic.driver",
    is_private=True,
    standing_s=real(ODOMETER, NOWHERE),
    owner=car_ref(),  # of that
    obstacle_s=real(ODOMETER, NOWHERE),  # the same, for what will not move by itself
    slow_s=real(ODOMETER, NOWHERE),  # and for what moves so slowly that it is worth passing
    obstacle_since=real(INSTANT),
    excuse=one_of(Reason),  # of a player who stands there
    doubt_seconds=real(SECONDS),  # for which that one has stood without a good one
    is_near=flag(),  # an obstacle is ahead, in its way or not
    wrong_way_until=real(INSTANT),  # something is coming at it in its own lanes
)
WAIT = Part(
    "traffic.driver",
    is_private=True,
    still_since=real(INSTANT, saved=LASTING),
    held_since=real(INSTANT),  # standing for one and the same reason
    reason=one_of(Reason),  # which is this
    is_stalled=flag(),  # by something that the order of right of way will not move
    exit_seconds=real(SECONDS),  # for which it has stood before a full exit
    exit_blocker=car_ref(),
    looks_at=real(INSTANT),  # for a way out of its wait; not before
    is_blocked=flag(),  # by something that it would have to leave the lanes to pass
    blocked_seconds=real(SECONDS),
)
REVERSAL = Part(
    "traffic.driver",
    is_private=True,
    to_s=real(ODOMETER),
    backs_until=real(INSTANT, NEVER),
    pause_seconds=real(SECONDS),  # afterwards
    paused_until=real(INSTANT),
)
SENSES = Part(
    "traffic.driver",
    is_private=True,
    tilted_seconds=real(SECONDS),
    knows_ground=flag(),
    ground_z=real("m"),  # where it last had ground under it
    is_falling=flag(),
    pushed_x=real("m"),
    pushed_y=real("m"),
    pushing_seconds=real(SECONDS),  # of throttle, since it came there
)
HORN = Part(
    "traffic.driver",
    is_private=True,
    annoyed_seconds=real(SECONDS),
    honks_at=real(INSTANT),  # not before
    frets_at=real(INSTANT),
)
# Whether it can help itself.
TROUBLE = Part(
    "traffic.driver",
    is_private=True,
    cause=one_of(Cause),  # why not, or NO_CAUSE
    anchor_x=real("m"),
    anchor_y=real("m"),
    anchored_seconds=real(SECONDS),  # of trying to get away from there
    failed_pushes=whole(),  # near there
    trying_seconds=real(SECONDS),  # to get back on a lane
    far_seconds=real(SECONDS),  # from all lanes
    pleads_at=real(INSTANT),  # not before
)
# For a path off the lanes.
SEARCH = Part(
    "traffic.driver",
    is_private=True,
    aim_x=real("m"),  # a place on the lane that it is making for
    aim_y=real("m"),
    aim_z=real("m"),
    aim_yaw=real("rad"),
    pace=real("m/s"),  # that it keeps to, along its path or beyond the edge of the map
    began_at=real(INSTANT),
    again_at=real(INSTANT),
    failures=whole(),  # in a row
    is_far_from_lanes=flag(),
    awaits_traffic=flag(),
    claims_path=flag(),  # traffic stops for it
    is_backing_off=flag(),  # the path leads to no lane
)
# A ring of the places where something unseen has stopped it.
WALLS = Part(
    "traffic.driver",
    is_private=True,
    count=whole(limits=(0, 1 << 30)),
    width=real("m"),
    x=real("m", count=WALLS_PER_CAR),
    y=real("m", count=WALLS_PER_CAR),
    yaw=real("rad", count=WALLS_PER_CAR),
)

# What passes between drivers, by way of `publish` and `resolve`.

# What the others may know of its private parts.
SHOWN = Part(
    "traffic.driver",
    waits_for=car_ref(),  # its edge in the wait-for graph
    reason=one_of(Reason),
    manoeuvre=one_of(Manoeuvre),
    signalled_side=side(),
    is_leaving=flag(),
    is_racing=flag(),
    next_lane=lane_ref(),
    shift_end_s=real(ODOMETER, -math.inf),
    to_offset=real("m"),  # where it means to be, beside its lane
    obstacle_s=real(ODOMETER, NOWHERE),
    still_since=real(INSTANT),
    is_stalled=flag(),
    exit_seconds=real(SECONDS),
    may_block_junction=flag(),
    backs_until=real(INSTANT, NEVER),
    back_to_s=real(ODOMETER),
    has_path=flag(),
    bay=Field("i8"),  # the id of the one that it is at or about to be, or 0
    free_from=real("m", math.inf),  # the `s` on its lane behind which it needs others to stay
    is_hemmed_in=flag(),  # it finds no path
    unjammed_until=real(INSTANT),
)
# What it asks for. `resolve` leaves it blank.
REQUESTS = Part(
    "traffic.state",
    is_private=True,
    asks=whole(saved=DERIVED),  # a bit for each Ask
    events=whole(saved=DERIVED),  # a bit for each EventKind
    tallies=whole(saved=DERIVED),  # a bit for each Tally
    horn_cause=one_of(Cause, saved=DERIVED),
    reservation=whole(saved=DERIVED),  # which of its own is meant
    lane=lane_ref(saved=DERIVED),
    s=real("m", saved=DERIVED),  # along that lane
    is_needed=flag(saved=DERIVED),
    offset=real("m", saved=DERIVED),  # to move to, over `length`
    length=real("m", saved=DERIVED),
    passed_s=real(ODOMETER, saved=DERIVED),
    span=real("m", saved=DERIVED),  # of the oncoming lane
    return_length=real("m", saved=DERIVED),
    pace=real("m/s", saved=DERIVED),  # of what it would pass
    other=Field("i4", CAR_SLOT, NONE, DERIVED),  # whom it appeals to
    gap=real("m", saved=DERIVED),  # ahead of that car
)
# What the others have asked of it. Whoever asks does so again at each of its decisions.
APPEALS = Part(
    "traffic.stages",
    courtesy_for=car_ref(),  # a car that wants to come in ahead of it
    courtesy_s=real(ODOMETER),  # at that one's tail
    courtesy_until=real(INSTANT),
    makes_way_until=real(INSTANT),  # a siren is near
    clears_lane_until=real(INSTANT),  # it is in the siren's way, and may pass a red to leave it
    halts_for=car_ref(),  # a car that is overtaking it
    halts_until=real(INSTANT),
    escort_gap=real("m"),  # to an escort that lags
    escorted_until=real(INSTANT),
    hooted_until=real(INSTANT),  # it moves over for a horn
)
