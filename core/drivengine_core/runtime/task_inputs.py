"""The inputs that concern tasks, conduct, horns and threats."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.lanes.places import Position
from drivengine_core.people.orders import frighten_people
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.tasks.orders import MOST_WAYPOINTS, DriverTask, Itinerary, Waypoint
from drivengine_core.tasks.places import waypoints_along
from drivengine_core.tasks.reactions import sound_horn, threaten
from drivengine_core.traffic.routing.conduct import Conduct, set_conduct
from drivengine_core.traffic.state.structs import Cause


@dataclass(slots=True)
class SetTask(Input[None]):
    car: int
    task: DriverTask

    def apply(self, runtime: Runtime) -> None:
        runtime.tasks.give(runtime.pool.car(self.car), self.task)
        runtime.dispatch.give_up(self.car)


@dataclass(slots=True)
class DriveWaypoints(Input[None]):
    car: int
    waypoints: list[Position]
    loops: bool
    stops: bool

    def apply(self, runtime: Runtime) -> None:
        _check_count(len(self.waypoints), "waypoints", self.loops)
        _drive(
            runtime, self.car, Itinerary([*map(Waypoint, self.waypoints)], self.loops, self.stops)
        )


@dataclass(slots=True)
class DriveRoute(Input[None]):
    car: int
    lanes: list[int]
    end: float | None
    loops: bool
    stops: bool

    def apply(self, runtime: Runtime) -> None:
        _check_count(len(self.lanes), "lanes", self.loops)
        waypoints = waypoints_along(
            runtime.pool.world.graph, self.lanes, self.end, loops=self.loops
        )
        _drive(runtime, self.car, Itinerary(waypoints, self.loops, self.stops))


def _check_count(count: int, name: str, loops: bool) -> None:
    if not 1 + loops <= count <= MOST_WAYPOINTS:
        raise ArgumentError(f"there must be {1 + loops} to {MOST_WAYPOINTS} {name}, not {count}")


def _drive(runtime: Runtime, car: int, itinerary: Itinerary) -> None:
    runtime.tasks.drive(runtime.pool.car(car), itinerary)
    runtime.dispatch.give_up(car)


@dataclass(slots=True)
class MoveTarget(Input[None]):
    car: int
    position: Position
    velocity: Position

    def apply(self, runtime: Runtime) -> None:
        runtime.tasks.move_target(runtime.pool.car(self.car), self.position, self.velocity)


@dataclass(slots=True)
class CancelTask(Input[None]):
    car: int

    def apply(self, runtime: Runtime) -> None:
        runtime.tasks.end(runtime.pool.car(self.car), Cause.CANCELLED)


@dataclass(slots=True)
class SetConduct(Input[None]):
    car: int
    conduct: Conduct

    def apply(self, runtime: Runtime) -> None:
        set_conduct(runtime.pool.car(self.car), self.conduct)


@dataclass(slots=True)
class ReportThreat(Input[None]):
    area: Area

    def apply(self, runtime: Runtime) -> None:
        threaten(runtime.pool, self.area)
        frighten_people(runtime.pool.world, area_row(self.area))


@dataclass(slots=True)
class SoundHorn(Input[None]):
    position: Position
    yaw: float

    def apply(self, runtime: Runtime) -> None:
        sound_horn(runtime.pool, self.position, self.yaw)
