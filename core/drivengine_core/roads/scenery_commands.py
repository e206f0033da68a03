"""The commands for what is only shown: footprints, street names and the unit of the signs."""

from typing import Annotated

import shapely
from msgspec import Meta
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.roads.document import Edit, ObjectId, RoadDocument, Street
from drivengine_core.roads.storing import find
from drivengine_core.scenery import Footprint, SpeedUnitName

_MOST_FOOTPRINTS = 1_000_000


class SetFootprints(Edit, frozen=True):
    """Replace all of the document's buildings, water and parks."""

    footprints: Annotated[tuple[Footprint, ...], Meta(max_length=_MOST_FOOTPRINTS)]

    def run(self, document: RoadDocument) -> None:
        for number, footprint in enumerate(self.footprints):
            if not (plan := plan_of(footprint)).is_valid:
                reason = shapely.is_valid_reason(plan)
                raise CommandError(f"footprint {number} is not a simple area: {reason}")
            if footprint.kind == "building" and not footprint.height:
                raise CommandError(f"footprint {number} is a building, and needs a height")
        document.footprints = self.footprints


class SetStreetName(Edit, frozen=True):
    """Say what people call a road, or with "" that it has no name."""

    road: ObjectId
    name: Street

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        document.roads[self.road] = replace(road, street=self.name)


class SetSpeedUnit(Edit, frozen=True):
    """Say what the map's signs are written in. No limit changes."""

    unit: SpeedUnitName

    def run(self, document: RoadDocument) -> None:
        document.speed_unit = self.unit


def plan_of(footprint: Footprint) -> shapely.Polygon:
    """As it is seen from above."""
    outline, *holes = ([it[:2] for it in ring] for ring in (footprint.outline, *footprint.holes))
    return shapely.Polygon(outline, holes)
