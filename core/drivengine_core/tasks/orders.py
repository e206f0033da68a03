"""What a host says of a task, and what it hears back."""

from typing import Annotated

from msgspec import Struct

from drivengine_core.lanes.places import Position
from drivengine_core.quantities import Distance, Point, Seconds, Vector, measure
from drivengine_core.traffic.state.structs import TaskKind

MOST_WAYPOINTS = 4096
# In m: from bumper to bumper; or for one that flees, at which it has got away;
# or from the point, within which a bay will do.
USUAL_DISTANCES = {
    TaskKind.FOLLOW: 12.0,
    TaskKind.ESCORT: 3.0,
    TaskKind.CHASE: 3.0,
    TaskKind.BLOCK: 4.0,
    TaskKind.RAM: 0.0,
    TaskKind.FLEE: 500.0,
    TaskKind.PARK: 120.0,
}


class DriverTask(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a driver is to do. Its target is either a `car` or a `position`; PULL_OVER has none."""

    kind: TaskKind
    car: int | None = None
    position: Point | None = None
    velocity: Vector = (0.0, 0.0, 0.0)  # of a target at `position`
    distance: Distance | None = None  # to keep, to flee by, or to park within. None: the usual
    aside: Annotated[float, measure("length", -10.0, 10.0)] = (
        0.0  # to the target's left, if it races
    )
    stops: bool = True  # at the end of GO_TO, rather than driving on
    time_limit: Seconds | None = None


class TaskState(Struct, frozen=True):
    """How far a driver is with its task."""

    kind: TaskKind
    waypoint: int  # the index of the next waypoint or lane of a DRIVE, and else 0
    distance: Distance  # in a straight line, to the target or to that waypoint


class Waypoint(Struct, frozen=True):
    """A point, for which a lane is chosen when it comes near; or else a place on a lane."""

    position: Position | None = None
    lane: int = 0  # its id
    s: float = 0.0


class BaySearch(Struct):
    """Of a driver who is to park."""

    position: Position
    reach: float
    tries: int = 0  # bays that it has made for
    looked_seconds: float = 0.0  # near the point, in vain


class Itinerary(Struct):
    """The waypoints of one car."""

    waypoints: list[Waypoint]
    loops: bool
    stops: bool
    next: int = 0
    places: list[tuple[int, float]] = []  # chosen for the next few: a lane's id, and `s`

    def ahead(self, count: int) -> Waypoint | None:
        """The one so many after the next."""
        index = (self.next + count) % len(self.waypoints) if self.loops else self.next + count
        return self.waypoints[index] if index < len(self.waypoints) else None
