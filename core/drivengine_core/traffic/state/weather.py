"""The road's grip and the visibility: everywhere, and in areas."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from drivengine_core.lanes.areas import AREA, is_in_area
from drivengine_core.quantities import measure
from drivengine_core.records import Table, layout
from drivengine_kernels import helper

MOST_WEATHER_ZONES = 64

# The first row of a table of these is the weather everywhere, and its area does not count.
WEATHER_ZONE = layout(id="i8", area=AREA, grip="f8", visibility="f8")


class Weather(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What drivers allow for. It changes nothing in the host's physics."""

    grip: Annotated[float, Meta(ge=0.1, le=1.5)] = 1.0  # the tyres' coefficient of friction
    visibility: Annotated[float, measure("length", 10.0, 1e5)] | None = None


def numbers_of(weather: Weather) -> tuple[float, float]:
    return weather.grip, weather.visibility or math.inf


@helper
def weather_at(zones: Table, x: float, y: float, z: float) -> tuple[float, float]:
    """The grip and the visibility, of the last zone that holds the point."""
    index = len(zones) - 1
    while index > 0 and not is_in_area(zones[index].area, x, y, z, 0.0):
        index -= 1
    return zones[index].grip, zones[index].visibility
