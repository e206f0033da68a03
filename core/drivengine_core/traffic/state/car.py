"""The record of one car: its body, and all that its driver remembers.

Units are m, s and radians. Offsets, angles and curvatures are positive to the left. A car's
`progress` is an odometer along its route: places ahead of it are stored as readings of it.
"""

from enum import IntEnum

from drivengine_core.records import hot_first, layout

ROUTE_LANES = 24  # that a car looks ahead at most
PASSAGES_PER_CAR = 6
LEGS_PER_CAR = 56  # of a path off the lanes
WALLS_PER_CAR = 5  # that it remembers
NO_CAUSE = 0


class Reason(IntEnum):
    """What limits a car most."""

    OPEN_ROAD = 0
    BEND = 1
    CAR_AHEAD = 2
    OBSTACLE = 3
    LIGHT = 4
    STOP_SIGN = 5
    GIVING_WAY = 6  # to a car that has priority but is not yet cleared
    CLEARED_EARLIER = 7  # a car that was cleared first has yet to pass
    IN_THE_WAY = 8  # a body stands in a conflict zone
    EXIT_FULL = 9
    QUEUE = 10  # a car ahead of it has not been cleared
    JUNCTION_AHEAD = 11  # too far off to ask for clearance
    END_OF_LANE = 12
    OFF_THE_LANES = 13
    KNOCKED = 14
    MAKING_ROOM = 15
    SEEKING_A_GAP = 16
    MOVING_OVER = 17
    BACKING_UP = 18
    DESTINATION = 19
    SPEED_ZONE = 20
    NOT_READY = 21  # the readiness gate keeps it out of traffic
    ROADS_NOT_LOADED = 22
    STEERING_FREELY = 23
    MAKING_WAY = 24  # for a siren
    TAKING_CARE = 25  # where it has no right of way, and goes all the same


class BodyRule(IntEnum):
    """Who decides whether a car has a body."""

    BUDGET = 0
    ALWAYS = 1  # wherever there is ground
    NEVER = 2
    ADOPTED = 3  # the body is the host's own, and is never taken from it unasked


_CAR_FIELDS = layout(
    # Set when the car is added.
    id="i8",  # 0 while the slot is free
    slot="i4",
    body="u1",
    vehicle_class="u1",
    service="u1",
    route_class="u1",  # the class whose lanes it keeps to
    tier="u1",
    is_ambient="?",
    length="f8",
    width="f8",
    wheelbase="f8",
    rear_axle="f8",  # behind the centre
    steering_lock="f8",
    steering_exponent="f8",
    random="u8",
    asks_for_body_at="f8",  # not before this, once the host has refused it one
    added_at="f8",
    # What the host has said about it.
    body_rule="u1",
    command_source="u1",
    has_driver="?",
    is_dummy="?",
    is_protected="?",
    alarm="u1",
    # How it stands to the viewers, from `watch`.
    is_receding="?",  # it heads away from the nearest one
    seen_at="f8",
    viewer_distance="f8",
    closest_approach="f8",  # the least distance from a viewer over the next seconds
    # Its recovery.
    recovery_cause="u1",  # while the host has yet to move its body; else NO_CAUSE
    # Its driver's personality.
    speed_factor="f8",
    headway="f8",
    queue_gap="f8",
    acceleration="f8",
    braking="f8",
    cornering="f8",
    amber_braking="f8",
    # Its motion, from the host or from `move`.
    x="f8",
    y="f8",
    z="f8",
    yaw="f8",
    speed="f8",
    yaw_rate="f8",
    grade="f8",
    rear_slide="f8",  # how fast the rear axle moves sideways
    rotation=("f8", 4),  # physical cars only, as the host gave them
    velocity=("f8", 3),
    sample_age="f8",  # how long the last controls acted before the host's next transform
    has_new_sample="?",
    is_grounded="?",
    has_jumped="?",
    # Its place on the lanes, from `locate`.
    lane="i4",
    segment="i4",
    ahead="i4",  # the neighbours in its lane's list
    behind="i4",
    s="f8",
    offset="f8",
    lane_start="f8",  # the odometer there
    progress="f8",
    line_at="f8",  # the odometer at which the nose crosses the next signalled stop line
    line_lane="i4",
    # Its route, which begins with its lane, and the junctions along it.
    route=("i4", ROUTE_LANES),
    route_count="i4",
    lanes_driven="i4",
    first_passage="i4",
    passage_count="i4",
    route_end="f8",
    joins_until="f8",  # the odometer up to which it has to be cleared at once
    # Where it is going. A number is what `lanes_driven` will be on that lane.
    goal_lane="i4",
    goal_number="i4",  # NONE until the route reaches the goal
    goal_s="f8",
    goal_at="f8",
    wish_by="f8",  # the odometer by which it wants to have changed lanes
    wish_number="i4",
    wish_side="i4",
    changes_due="i4",  # to get out of the lane that its route ends in
    wanted_arm="i4",  # of the junction after `wish_number`
    wish_is_needed="?",
    stops_at_goal="?",
    has_new_goal="?",
    is_parked="?",
    awaits_region="?",  # its route does
    # Its manoeuvres.
    signalled_side="i4",
    left_behind="i4",  # the car that was ahead of it in the lane that it is leaving
    signalled_at="f8",
    changed_at="f8",
    passed_at="f8",  # the odometer at which its tail is past the obstacle
    claimed_until="f8",  # the odometer up to which the oncoming lane is its own
    courtesy_at="f8",  # the odometer at the tail of a car that wants to come in ahead of it
    courtesy_until="f8",
    back_to="f8",
    backs_until="f8",
    pause_after_backing="f8",
    paused_until="f8",
    courtesy_for="i4",
    is_passing="?",
    is_reversing="?",
    # Sirens. Whoever sounds one renews these times at each of its decisions.
    makes_way_until="f8",
    ushered_until="f8",  # it is in the way, and may pass a red to get out of it
    halts_until="f8",  # it is being overtaken
    halts_for="i4",
    is_aside="?",
    is_overtaking="?",  # this and the next two are for the car with the siren
    overtakes_at="f8",  # not before
    return_length="f8",
    # A planned sideways move, as offsets from its lane.
    shift_start="f8",
    shift_length="f8",
    shift_from="f8",
    shift_to="f8",
    # Its last decision.
    decide_at="f8",
    wanted_acceleration="f8",
    stop_at="f8",  # the odometer at which to stand; infinite for nowhere
    urgency="f8",  # the lowest acceleration that anything asked for
    obstructed_at="f8",  # the odometer at which the nose would meet a standing mark
    obstacle_at="f8",  # the same, for marks that will not move by themselves
    obstacle_since="f8",
    exit_wait="f8",  # s for which it has stood before a full exit
    looks_at="f8",  # when it next looks for a way out of its wait
    exit_blocker="i4",
    creeps="?",  # it may enter the next junction without room beyond
    still_since="f8",
    held_since="f8",  # standing for one and the same reason
    knocked_until="f8",
    waits_for="i4",
    reason="u1",
    is_stalled="?",  # something stands physically in its way
    is_lost="?",
    indicator="u1",
    # Its controller's memory and output.
    swing="f8",  # sine of the angle from its body to its path
    slip="f8",
    offset_integral="f8",
    wanted_curvature="f8",
    curvature_error="f8",
    curvature_trim="f8",
    demand="f8",
    effort_trim="f8",
    last_speed="f8",
    steering="f8",
    throttle="f8",
    brake="f8",
    brake_lights_for="f8",
    is_holding="?",
    # What its driver has felt, and what annoys it.
    decided_at="f8",
    last_knock="f8",  # the latest `knocked_until` that it has noticed
    shaken_until="f8",
    unsettled_at="f8",  # when it was last hit or had to find a lane; 0 for never
    tilted_for="f8",
    ground_z="f8",  # where it last had ground under it
    pushed_x="f8",
    pushed_y="f8",
    pushing_for="f8",  # s of throttle since it came there
    blocked_for="f8",
    annoyed_for="f8",
    honks_at="f8",  # not before
    frets_at="f8",
    obstructed_by="i4",  # the owner of the mark at `obstructed_at`
    knows_ground="?",
    is_falling="?",
    is_blocked="?",  # by something that it would have to leave the lanes to pass
    # Whether it can help itself.
    anchor_x="f8",
    anchor_y="f8",
    anchored_for="f8",  # s of trying to get away from there
    trying_for="f8",  # s of trying to get back on a lane
    far_for="f8",
    asks_for_help_at="f8",
    failed_pushes="i4",  # near the anchor
    failed_searches="i4",  # in a row
    trouble="u1",  # a Cause, or NO_CAUSE
    is_far_from_lanes="?",
    moves_soon="?",  # it is off the lanes, but not worth going round
    # Its path off the lanes.
    follows_path="?",  # rather than waiting on it
    claims_path="?",
    has_finished_path="?",
    awaits_traffic="?",
    is_backing_off="?",
    is_detouring="?",  # it has to get as far as its aim
    leg="i4",
    leg_count="i4",
    leg_x="f8",  # the pose at which that leg begins
    leg_y="f8",
    leg_yaw="f8",
    aim_x="f8",  # a place on the lane that it is making for
    aim_y="f8",
    aim_z="f8",
    aim_yaw="f8",
    path_since="f8",
    searches_at="f8",
    unjammed_until="f8",  # it is settled who backs away
    legs=("i1", LEGS_PER_CAR),
    # Where something unseen has stopped it, as a ring.
    wall_count="i4",
    wall_width="f8",
    wall_x=("f8", WALLS_PER_CAR),
    wall_y=("f8", WALLS_PER_CAR),
    wall_yaw=("f8", WALLS_PER_CAR),
)
# What every frame touches of every car. The rest is for decisions, or for physical cars.
_HOT = """
    id x y z yaw speed yaw_rate grade rear_slide length width wheelbase rear_axle steering_lock
    steering_exponent braking s offset lane_start progress line_at shift_start shift_length shift_to
    decide_at wanted_acceleration stop_at shaken_until swing slip offset_integral wanted_curvature
    curvature_error curvature_trim demand effort_trim last_speed steering throttle brake
    brake_lights_for lane segment ahead route_count body vehicle_class service command_source alarm
    indicator is_grounded has_jumped is_passing is_reversing is_holding follows_path
    tier slot lanes_driven
""".split()  # noqa: SIM905
CAR = hot_first(_CAR_FIELDS, *_HOT)
HOT_BYTES = sum(CAR[name].itemsize for name in _HOT)
CARS_AHEAD = 4  # of a loop, for which rows are fetched
