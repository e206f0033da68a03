"""Where on the map a road or a junction of the file lies, even one that could not be read."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.errors import MapError
from drivengine_core.formats.attributes import number
from drivengine_core.formats.opendrive.sections import LINK_NAMES
from drivengine_core.formats.opendrive.source import SourceRoad
from drivengine_core.quantities import LARGEST_COORDINATE
from drivengine_core.records import Floats


class Places:
    def __init__(self, roads: Mapping[str, SourceRoad]) -> None:
        """There has to be at least one road."""
        self._roads = {road.element: road for road in roads.values()}
        self._anywhere = next(iter(roads.values())), 0.0
        # By tag and id: a place on a road that names it.
        self._beside: dict[tuple[str, str | None], tuple[SourceRoad, float]] = {}
        for road in roads.values():
            if road.junction:
                self._beside["junction", road.junction] = road, road.length / 2
            for name, s in zip(LINK_NAMES.values(), (0.0, road.length), strict=True):
                for link in road.element.findall(f"link/{name}"):
                    key = link.get("elementType", "road"), link.get("elementId")
                    self._beside.setdefault(key, (road, s))

    def of(self, owner: Element, s: float) -> Floats:
        if owner in self._roads:
            return self._roads[owner].point(s)
        for geometry in owner.iterfind("planView/geometry"):
            with suppress(MapError):
                heights = (number(it, "a") for it in owner.iterfind("elevationProfile/elevation"))
                point = np.array([number(geometry, "x"), number(geometry, "y"), next(heights, 0.0)])
                return point.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
        road, s = self._beside.get((owner.tag, owner.get("id")), self._anywhere)
        return road.point(s)
