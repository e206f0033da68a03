"""The inputs that say what the weather is."""

from dataclasses import dataclass, replace

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.records import resized
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.state.weather import MOST_WEATHER_ZONES, Weather, numbers_of


@dataclass(slots=True)
class SetWeather(Input[None]):
    weather: Weather

    def apply(self, runtime: Runtime) -> None:
        everywhere = runtime.pool.world.weather[0]
        everywhere.grip, everywhere.visibility = numbers_of(self.weather)


@dataclass(slots=True)
class AddWeatherZone(Input[int]):
    area: Area
    weather: Weather

    def apply(self, runtime: Runtime) -> int:
        pool, own = runtime.pool, runtime.pool.globals
        if len(pool.world.weather) > MOST_WEATHER_ZONES:
            raise ArgumentError(f"there are {MOST_WEATHER_ZONES} weather zones, which is the limit")
        own.last_weather_zone += 1
        zones = resized(pool.world.weather, len(pool.world.weather) + 1)
        zones[-1] = own.last_weather_zone, area_row(self.area)[0], *numbers_of(self.weather)
        pool.world = replace(pool.world, weather=zones)
        return int(own.last_weather_zone)


@dataclass(slots=True)
class RemoveWeatherZone(Input[None]):
    zone: int

    def apply(self, runtime: Runtime) -> None:
        pool, zones = runtime.pool, runtime.pool.world.weather
        if self.zone not in zones["id"][1:].tolist():
            raise UnknownIdError(f"there is no weather zone {self.zone}")
        kept = zones.take(np.flatnonzero(zones["id"] != self.zone))
        pool.world = replace(pool.world, weather=kept)
