"""Rain and snow, of which the drivers are told and which the tyres feel."""

from enum import StrEnum

from drivengine import Simulation, Weather
from drivengine_demo.physics.host import BulletHost
from drivengine_demo.town.notices import Notices

_SETTLES = 0.07  # of a dry road's grip that is lost in a second, so that drivers slow down first


class Sky(StrEnum):
    CLEAR = "clear"
    RAIN = "rain"
    SNOW = "snow"


_WEATHERS = {
    Sky.CLEAR: (Weather(), "The sky is clear, and the roads are dry"),
    Sky.RAIN: (Weather(grip=0.5), "It rains: tyres have half of their grip"),
    Sky.SNOW: (Weather(grip=0.3), "It snows: tyres have under a third of their grip"),
}


class Forecast:
    """The road never has less grip than the drivers have been told of."""

    def __init__(self, simulation: Simulation, host: BulletHost, notices: Notices) -> None:
        self._simulation, self._host, self._notices = simulation, host, notices
        self.sky, self._grip = Sky.CLEAR, 1.0

    def begin_with(self, sky: Sky) -> None:
        """Before there is any traffic, so the road can be slippery at once."""
        self._declare(sky)
        self._host.grip = self._grip

    def change(self) -> None:
        """To the next kind of weather."""
        skies = [*Sky]
        self._declare(skies[(skies.index(self.sky) + 1) % len(skies)])
        self._host.grip = max(self._host.grip, self._grip)
        self._notices.say(_WEATHERS[self.sky][1])

    def age(self, dt: float) -> None:
        if self._host.grip > self._grip:
            self._host.grip = max(self._host.grip - _SETTLES * dt, self._grip)

    def _declare(self, sky: Sky) -> None:
        weather = _WEATHERS[sky][0]
        self._simulation.set_weather(weather)
        self.sky, self._grip = sky, weather.grip
