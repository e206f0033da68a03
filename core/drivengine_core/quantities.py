"""Field types that state their limits, in SI units, and their dimension.

The bridge converts a field between a host's frame and ours by the dimension that it declares.
The limits also keep out NaN and infinity.
"""

import math
from typing import Annotated

from msgspec import Meta

LARGEST_COORDINATE = 1e8  # m
WIDEST_OFFSET = 1000.0  # m
LOWEST_LIMIT, HIGHEST_LIMIT = 0.5, 100.0  # m/s


def measure(dimension: str, least: float, most: float) -> Meta:
    return Meta(ge=least, le=most, extra={"dimension": dimension})


_Coordinate = Annotated[float, Meta(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
_Triple = tuple[_Coordinate, _Coordinate, _Coordinate]
_Component = Annotated[float, Meta(ge=-2.0, le=2.0)]

Point = Annotated[_Triple, Meta(extra={"dimension": "point"})]
Vector = Annotated[_Triple, Meta(extra={"dimension": "vector"})]
Spin = Annotated[_Triple, Meta(extra={"dimension": "spin"})]
Rotation = Annotated[
    tuple[_Component, _Component, _Component, _Component], Meta(extra={"dimension": "rotation"})
]
Distance = Annotated[float, measure("length", 0.0, 1e6)]
Width = Annotated[float, measure("length", 0.0, 100.0)]
Offset = Annotated[float, measure("length", -WIDEST_OFFSET, WIDEST_OFFSET)]
SpeedLimit = Annotated[float, measure("length", LOWEST_LIMIT, HIGHEST_LIMIT)]
Bank = Annotated[float, measure("angle", -math.pi / 4, math.pi / 4)]
Share = Annotated[float, Meta(ge=0.0, le=1.0)]
Hour = Annotated[float, Meta(ge=0.0, le=24.0)]
Seconds = Annotated[float, Meta(ge=0.0, le=86_400.0)]
