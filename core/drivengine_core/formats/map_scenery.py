"""What another program's map says that is only shown: footprints, and the unit of its signs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import refusal
from drivengine_core.quantities import Point
from drivengine_core.roads.commands import Command
from drivengine_core.roads.scenery_commands import SetFootprints, SetSpeedUnit
from drivengine_core.scenery import Footprint


def scenery_commands(root: Element) -> Iterator[Command]:
    """OpenDRIVE gives the unit of each limit. A net from OpenStreetMap has both added to it."""
    units = [it.get("unit", "").lower() for it in root.iter("speed", "signal", "speedUnit")]
    if units.count("mph") > units.count("km/h"):
        yield SetSpeedUnit("mph")
    yield SetFootprints(tuple(map(_footprint, root.iterfind("footprint"))))


def _footprint(element: Element) -> Footprint:
    kind: Any = element.get("kind")  # the importer checks every command's fields
    try:
        outline, *holes = map(_ring, element.iterfind("ring"))
        return Footprint(kind, outline, tuple(holes), float(element.get("height", 0.0)))
    except ValueError:
        raise refusal(element, "has rings or a height that cannot be read") from None


def _ring(element: Element) -> tuple[Point, ...]:
    points = np.array([it.split(",") for it in element.get("shape", "").split()], float)
    return tuple((x, y, 0.0) for x, y in points.tolist())
