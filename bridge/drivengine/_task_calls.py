"""A simulation's calls that tell single drivers what to do, or that they react to."""

from collections.abc import Sequence, Sized
from typing import Any

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine._queries import Pose
from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.areas import Area
from drivengine_core.quantities import Distance, Point, Vector
from drivengine_core.runtime import task_inputs
from drivengine_core.tasks.orders import MOST_WAYPOINTS, DriverTask, TaskState
from drivengine_core.traffic.routing.conduct import Conduct, conduct_of

_Point = tuple[float, float, float]


class TaskCalls(Calls):
    def set_task(self, car: int, task: DriverTask) -> None:
        """Tell a driver what to do, in place of any task or destination that it has.

        Exactly one `TASK_ENDED` event follows, whose cause says how it went. Raises `ArgumentError`
        if the task's target does not suit its kind, or if a player drives the car.
        """
        native = self._boundary.take(task, DriverTask, "task")
        self._submit(task_inputs.SetTask(integer(car, "car"), native))

    def drive_waypoints(
        self, car: int, waypoints: Sequence[_Point], *, loops: bool = False, stops: bool = True
    ) -> None:
        """Give a driver the task of passing these points in order, each on its nearest road."""
        native = self._boundary.take(_listed(waypoints, "waypoints"), list[Point], "waypoints")
        self._submit(
            task_inputs.DriveWaypoints(integer(car, "car"), native, bool(loops), bool(stops))
        )

    def drive_route(
        self,
        car: int,
        lanes: Sequence[int],
        end: float | None = None,
        *,
        loops: bool = False,
        stops: bool = True,
    ) -> None:
        """Give a driver the task of keeping to the `lanes` of a `Route`.

        It ends at the distance `end` along the last of them, or with None at that lane's end.
        """
        native = self._boundary.take(_listed(lanes, "lanes"), list[int], "lanes")
        end = self._boundary.take(end, Distance | None, "end")
        self._submit(
            task_inputs.DriveRoute(integer(car, "car"), native, end, bool(loops), bool(stops))
        )

    def move_target(self, car: int, position: _Point, velocity: _Point = (0.0, 0.0, 0.0)) -> None:
        """Say where the target of a car's task now is. If it has no such task, nothing happens."""
        point = self._boundary.take(position, Point, "position")
        motion = self._boundary.take(velocity, Vector, "velocity")
        self._submit(task_inputs.MoveTarget(integer(car, "car"), point, motion))

    def cancel_task(self, car: int) -> None:
        """End a car's task, if it has one, and let it wander."""
        self._submit(task_inputs.CancelTask(integer(car, "car")))

    def task_of(self, car: int) -> TaskState | None:
        """How far a driver is with the task that you gave it.

        None if it has none, or it is over.
        """
        state = self._runtime.tasks.state_of(self._car(car))
        return state and self._boundary.give(state)

    def conduct_of(self, car: int) -> Conduct:
        """A driver's conduct, as you have set it. A siren, a pursuit or a panic may allow more."""
        return self._boundary.give(conduct_of(self._car(car)))

    def set_conduct(self, car: int, conduct: Conduct) -> None:
        """Say how fast a driver goes and which rules it may break, whatever its task."""
        native = self._boundary.take(conduct, Conduct, "conduct")
        self._submit(task_inputs.SetConduct(integer(car, "car"), native))

    def report_threat(self, area: Area) -> None:
        """Frighten the drivers and the people in an area, as gunfire at its centre would."""
        self._submit(task_inputs.ReportThreat(self._boundary.take(area, Area, "area")))

    def sound_horn(self, pose: Pose) -> None:
        """Let the drivers ahead of the player's car hear its horn."""
        native: Pose = self._boundary.take(pose, Pose, "pose")
        self._submit(task_inputs.SoundHorn(native.position, native.yaw))


def _listed(values: Any, name: str) -> Any:
    """Refuses too many before they are converted."""
    if isinstance(values, Sized) and len(values) > MOST_WAYPOINTS:
        raise ArgumentError(f"there may be {MOST_WAYPOINTS} {name}, not {len(values)}")
    return values
