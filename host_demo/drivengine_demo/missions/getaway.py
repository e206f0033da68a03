"""Stop a car that flees from you: ram it until its driver gives up, or corner it."""

from msgspec.structs import replace

from drivengine import RECKLESS, Cause, DriverTask, Simulation, TaskKind
from drivengine_demo.missions.mission import Mission
from drivengine_demo.player.player import Player

_SPEED = 60 / 3.6  # m/s, which the player's car can beat
_GETS_AWAY = 400.0  # m
_RAMS, _HARD, _ONE_RAM_LASTS = 3, 1.5, 1.5  # how many, at how many m/s, and how many s apart
_BESIDE, _STANDING, _CORNERED_FOR = 10.0, 1.0, 3.0  # m, m/s and s


class Getaway(Mission):
    title = "GETAWAY"
    briefing = f"Stop the marked car: ram it {_RAMS} times, or corner it"

    def __init__(self, simulation: Simulation, player: Player) -> None:
        super().__init__(simulation, player)
        self._car = self.pick_quarry()
        simulation.set_conduct(self._car, replace(RECKLESS, speed=_SPEED))
        flight = DriverTask(kind=TaskKind.FLEE, car=player.car, distance=_GETS_AWAY)
        simulation.set_task(self._car, flight)
        self._rams, self._since_ram, self._cornered = 0, _ONE_RAM_LASTS, 0.0

    def update(self, dt: float) -> list[str]:
        distance, speed = self.watch(self._car)
        self._since_ram += dt
        self._cornered = self._cornered + dt if distance < _BESIDE and speed < _STANDING else 0.0
        if self._cornered > _CORNERED_FOR:
            self.win("you have stopped the car")
        progress = f"rammed {self._rams} of {_RAMS}" if self._rams < _RAMS else "it is pulling over"
        return [f"{distance:.0f} m", progress]

    def quarry_hit(self, speed: float) -> None:
        if speed > _HARD and self._since_ram > _ONE_RAM_LASTS:
            self._rams, self._since_ram = self._rams + 1, 0.0
            if self._rams == _RAMS:
                self.simulation.set_task(self._car, DriverTask(kind=TaskKind.PULL_OVER))

    def task_ended(self, cause: Cause) -> None:
        if cause == Cause.ESCAPED:
            self.lose("it has got away")
        elif cause == Cause.WRECKED:
            self.win("the car is wrecked")
        elif self._rams < _RAMS:
            super().task_ended(cause)
        elif cause != Cause.REPLACED:  # as the flight was, by pulling over
            self.win("the driver has given up")
