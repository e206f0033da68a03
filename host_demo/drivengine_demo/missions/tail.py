"""Follow a car to where it is going: near enough to see it, and not so near that it sees you."""

from drivengine import Cause, DriverTask, Simulation, TaskKind
from drivengine_demo.missions.mission import Mission
from drivengine_demo.player.player import Player

_TRIP = 700.0  # m
_NEAREST, _FARTHEST = 14.0, 110.0  # m
_NOTICES_IN, _LOST_IN = 5.0, 15.0  # s
_UNDER_WAY = 3.0  # m/s, below which a car close behind is only a queue


class Tail(Mission):
    title = "TAIL"
    briefing = "Follow the marked car, and keep your distance"

    def __init__(self, simulation: Simulation, player: Player) -> None:
        super().__init__(simulation, player)
        goal = simulation.pose_of(self.place_away(_TRIP)[0]).position
        self._car = self.pick_quarry()
        simulation.set_task(self._car, DriverTask(kind=TaskKind.GO_TO, position=goal))
        self._too_near = self._too_far = 0.0  # s

    def update(self, dt: float) -> list[str]:
        distance, speed = self.watch(self._car)
        is_too_near = distance < _NEAREST and speed > _UNDER_WAY
        self._too_near = self._too_near + dt if is_too_near else max(self._too_near - dt, 0.0)
        self._too_far = self._too_far + dt if distance > _FARTHEST else 0.0
        if self._too_near > _NOTICES_IN:
            self.lose("the driver has seen you")
        elif self._too_far > _LOST_IN:
            self.lose("you have lost the car")
        warning = "too close!" if is_too_near else "you are losing it!" if self._too_far else "good"
        return [f"{distance:.0f} m", warning]

    def quarry_hit(self, speed: float) -> None:
        self.lose(f"a tail does not run into its car, even at {speed * 3.6:.0f} km/h")

    def task_ended(self, cause: Cause) -> None:
        if cause != Cause.ARRIVED:
            super().task_ended(cause)
        elif self._too_far:
            self.lose("you did not see where it went")
        else:
            self.win("now you know where it goes")
