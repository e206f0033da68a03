"""What a road document says of the place round its roads. Traffic reads none of it."""

from enum import IntEnum
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from drivengine_core.errors import MapError
from drivengine_core.quantities import Point, measure
from drivengine_core.records import Table, layout

SpeedUnitName = Literal["km/h", "mph"]
_Ring = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100_000)]


class SpeedUnit(IntEnum):
    """What a map's signs are written in. The limits themselves are in the frame's unit."""

    KMH = 0
    MPH = 1


class FootprintKind(IntEnum):
    """What covers the ground within a footprint."""

    BUILDING = 0
    WATER = 1
    PARK = 2


class Footprint(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The ground that a building, a body of water or a park covers."""

    kind: Literal["building", "water", "park"]
    outline: _Ring  # either way round, and with no point twice
    holes: tuple[_Ring, ...] = ()  # such as courtyards and islands
    height: Annotated[float, measure("length", 0.0, 2000.0)] = 0.0  # of a building's roof


class StreetName(Struct, frozen=True):
    """What people call a road. A long street is many roads with one name."""

    road: int  # the `source` of its lanes
    name: str


FOOTPRINT_POINT = layout(footprint="i8", ring="i8", position=("f8", 3), height="f8", kind="u1")
"""A corner of a building, of water or of a park. Those of one ring follow one another.

Ring 0 is the outline, and the others are holes. `height` is that of a building's roof.
"""


class _NamedRoad(Struct, gc=False):
    street: str = ""


class Scenery(Struct, frozen=True):
    """Those fields of a stored road document. Reading them needs no editor."""

    speed_unit: SpeedUnitName = "km/h"
    footprints: tuple[Footprint, ...] = ()
    roads: dict[int, _NamedRoad] = {}

    @classmethod
    def from_document(cls, document: bytes) -> "Scenery":
        try:
            return msgspec.json.decode(document, type=cls)
        except msgspec.DecodeError as error:
            raise MapError(f"the network's road document is malformed: {error}") from None

    def street_names(self) -> list[StreetName]:
        return [StreetName(road, it.street) for road, it in sorted(self.roads.items()) if it.street]

    def footprint_points(self) -> Table:
        rows = [
            (number, ring, point, it.height, FootprintKind[it.kind.upper()])
            for number, it in enumerate(self.footprints)
            for ring, points in enumerate((it.outline, *it.holes))
            for point in points
        ]
        return np.array(rows, FOOTPRINT_POINT)
