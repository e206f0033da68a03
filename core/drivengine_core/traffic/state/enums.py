"""What a driver wants, how it moves and what holds it up. Snapshots store these numbers."""

from enum import IntEnum

NO_CAUSE = NO_TASK = 0


class GoalKind(IntEnum):
    """Where a driver is going. Only `set_goal` changes it."""

    WANDER = 0
    GO_TO = 1  # a place, and wander on from there
    STOP_AT = 2
    STAY = 3  # it has parked at its destination
    MAKE_FOR = 4  # a place that moves with its target. It never arrives there.


class Breach(IntEnum):
    """A rule that a driver may break, as a bit."""

    LIGHTS = 1
    SIGNS = 2
    LIMIT = 4
    ONCOMING_LANE = 8
    PAVEMENTS = 16
    OPEN_GROUND = 32


class Mode(IntEnum):
    """How a car moves. Only `set_mode` changes it."""

    UNPLACED = 0  # it has no lane, and has yet to look for one
    ON_LANE = 1
    REJOINING = 2  # it steers for whichever lane is least trouble
    DETOURING = 3  # it steers round something, for a place on its own route
    INACTIVE = 4  # it is parked, or the readiness gate refuses it: an obstacle to the others
    LEAVING = 5  # it drives on beyond an open end of the map, until nobody sees it
    RACING = 6  # it picks its own line along its route, in no lane's list and no junction's
    CYCLING = 7  # it keeps to the side of its lane, likewise in no list


class Manoeuvre(IntEnum):
    """A car's move sideways. Only `begin_manoeuvre` changes it."""

    KEEP_LANE = 0
    CHANGE_LANE = 1
    PASS = 2  # an obstacle, within the lane or in the oncoming one
    OVERTAKE = 3  # a queue, with a siren
    PULL_ASIDE = 4  # for a siren, a horn or a wrong-way driver, or to park
    BERTH = 5  # into a parking bay or a lay-by, or out of one


class Berthing(IntEnum):
    """How far a vehicle is with a parking bay or a bus stop."""

    NONE = 0
    APPROACHING = 1
    BERTHED = 2
    REVERSING = 3  # this and the rest are for parking bays
    STRAIGHTENING = 4
    MAKING_ROOM = 5  # it backs up to the car behind, before it pulls out
    PULLING_OUT = 6


class Role(IntEnum):
    """Which of the host's budgets an ambient vehicle comes from."""

    TRAFFIC = 0
    PARKED = 1
    LINE_BUS = 2


class PathState(IntEnum):
    """How far a car is with a path off the lanes."""

    NONE = 0
    FINISHED = 1
    PROPOSED = 2  # until `resolve` has said that it is this car's turn
    WAITING = 3
    FOLLOWING = 4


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
    IN_THE_WAY = 8  # a body stands in a conflict zone, or where the car is moving over to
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
    GATE = 26
    TARGET = 27  # it keeps its distance from that
    ESCORT = 28  # it waits for that to catch up
    FRIGHT = 29
    PEOPLE = 30  # on a crossing, or waiting at one
    CROSSING_FULL = 31  # it would have to stand on that
    PARKING = 32


class BodyRule(IntEnum):
    """Who decides whether a car has a body."""

    BUDGET = 0
    ALWAYS = 1  # wherever there is ground
    NEVER = 2
    ADOPTED = 3  # the body is the host's own, and is never taken from it unasked
