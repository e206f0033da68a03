"""A simulation's calls about the weather."""

import math

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine_core.lanes.areas import Area
from drivengine_core.quantities import Point
from drivengine_core.runtime import weather_inputs
from drivengine_core.traffic.state.weather import Weather, weather_at


class WeatherCalls(Calls):
    def set_weather(self, weather: Weather) -> None:
        """Tell drivers the grip and the visibility, for wherever no weather zone lies."""
        self._submit(weather_inputs.SetWeather(self._boundary.take(weather, Weather, "weather")))

    def add_weather_zone(self, area: Area, weather: Weather) -> int:
        """Lay other weather over an area, and return the zone's id. There may be 64."""
        native = self._boundary.take(area, Area, "area")
        weather = self._boundary.take(weather, Weather, "weather")
        return self._submit(weather_inputs.AddWeatherZone(native, weather))

    def remove_weather_zone(self, zone: int) -> None:
        """Undo `add_weather_zone`, by the id that it returned."""
        self._submit(weather_inputs.RemoveWeatherZone(integer(zone, "zone")))

    def weather_at(self, point: tuple[float, float, float]) -> Weather:
        """The weather of the latest zone that holds a point, or else that of `set_weather`."""
        native = self._boundary.take(point, Point, "point")
        grip, visibility = map(float, weather_at(self._runtime.pool.world.weather, *native))
        limited = visibility if visibility < math.inf else None
        return self._boundary.give(Weather(grip=grip, visibility=limited))
