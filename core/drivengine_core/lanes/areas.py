"""The round areas that a designer clears, closes or slows down."""

from typing import Annotated, Any

import numpy as np
from msgspec import Struct

from drivengine_core.quantities import Point, measure
from drivengine_core.records import Row, Table, layout
from drivengine_kernels import helper
from drivengine_kernels.portable import square

_Extent = Annotated[float, measure("length", 0.1, 100_000.0)]

AREA = layout(x="f8", y="f8", z="f8", radius="f8", half_height="f8")


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """An upright cylinder."""

    centre: Point
    radius: _Extent
    height: _Extent | None = None  # half of it above the centre. None: every deck


def area_row(area: Area) -> Table:
    """One `AREA` row."""
    return np.array([(*area.centre, area.radius, (area.height or np.inf) / 2)], AREA)


@helper
def is_in_area(area: Row, x: Any, y: Any, z: Any, margin: Any) -> Any:
    """For one point, or for columns of them."""
    is_within = square(x - area.x) + square(y - area.y) <= square(area.radius + margin)
    return is_within & (abs(z - area.z) <= area.half_height)
