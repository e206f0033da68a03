"""The commands that say where people cross a road."""

import math

from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point
from drivengine_core.roads.document import (
    MOST_FEATURES,
    Crossing,
    CrossingKind,
    Edit,
    ObjectId,
    RoadDocument,
)
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.storing import find

_SAME_PLACE = 5.0  # m


class AddCrossing(Edit, frozen=True):
    """Put a crossing over a road at a point, in place of any within 5 m of that."""

    road: ObjectId
    point: Point
    kind: CrossingKind = "zebra"

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        Spine(self.road, road).check_beside(self.point)
        others = [it for it in road.crossings if math.dist(it.point, self.point) > _SAME_PLACE]
        if len(others) == MOST_FEATURES:
            raise CommandError(f"road {self.road} has {MOST_FEATURES} crossings, the limit")
        crossings = (*others, Crossing(self.point, self.kind))
        document.roads[self.road] = replace(road, crossings=crossings)


class RemoveCrossing(Edit, frozen=True):
    """Remove the crossing of a road that is nearest to a point. An arm gets its usual one again."""

    road: ObjectId
    point: Point

    def run(self, document: RoadDocument) -> None:
        road = find(document.roads, "road", self.road)
        if not road.crossings:
            raise CommandError(f"road {self.road} lists no crossing")
        crossings = list(road.crossings)
        crossings.remove(min(crossings, key=lambda it: math.dist(it.point, self.point)))
        document.roads[self.road] = replace(road, crossings=tuple(crossings))
