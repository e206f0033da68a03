"""What an OpenDRIVE file's header says of the whole map: where it lies, and its usual rules."""

import math
from typing import NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number, refusal
from drivengine_core.formats.georeference import with_false_origin
from drivengine_core.formats.opendrive.catalogue import stated_meaning
from drivengine_core.formats.opendrive.elements import KMH

# For the road types whose usual limit is not that of their kind.
_USUAL_SPEEDS = {
    "rural": 80 * KMH,
    "townExpressway": 80 * KMH,
    "lowSpeed": 30 * KMH,
    "townPlayStreet": 10 * KMH,
}


class Regulation(NamedTuple):
    """What holds on a type of road where no record or sign says otherwise."""

    speed: float | None = None
    has_priority_to_the_right: bool = False


def regulations(root: Element) -> dict[str, Regulation]:
    """By road type."""
    found = {name: Regulation(speed) for name, speed in _USUAL_SPEEDS.items()}
    for record in root.iterfind("header/defaultRegulations/roadRegulations"):
        name = record.get("type", "")
        for meaning in filter(None, map(stated_meaning, record.iterfind("semantics/*"))):
            own = found.get(name, Regulation())
            if meaning.kind == "limit":
                found[name] = own._replace(speed=meaning.speed)
            elif meaning.kind == "to_the_right":
                found[name] = own._replace(has_priority_to_the_right=True)
    return found


def georeference(root: Element) -> str | None:
    """A PROJ string for the file's own coordinates, or None if none can be given.

    Turned by the heading of the <offset>, and then moved by it, they are those of the projection.
    """
    projection = root.findtext("header/geoReference", "").strip()
    if (offset := root.find("header/offset")) is None or not projection:
        return projection or None
    x, y, heading = (number(offset, name, 0.0) for name in ("x", "y", "hdg"))
    if not (x or y or heading):
        return projection
    if "+proj=" not in projection:
        return None
    if heading:
        cos, sin = math.cos(heading), math.sin(heading)
        affine = f"+xoff={x} +yoff={y} +s11={cos} +s12={-sin} +s21={sin} +s22={cos}"
        return f"+proj=pipeline +step {projection} +step +inv +proj=affine {affine}"
    try:
        return with_false_origin(projection, -x, -y)
    except ValueError:
        raise refusal(offset, "belongs to a projection that cannot be read") from None
