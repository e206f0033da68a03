"""What the ground of one part of a map is covered with."""

from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from drivengine import FootprintKind
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.level.footprints import Footprints


class Cover(NamedTuple):
    """None overlaps another, and together they fill the part."""

    water: BaseGeometry
    parks: BaseGeometry
    paved: BaseGeometry
    grass: BaseGeometry


def cover_of(footprints: Footprints, box: Box) -> Cover:
    water = footprints.cover(box, FootprintKind.WATER)
    parks, paved = footprints.cover(box, FootprintKind.PARK), footprints.paved(box)
    return Cover(water, parks - water, paved - parks - water, box.plan - paved - parks - water)
