"""The part of a split network that is always at hand."""

from collections.abc import Callable

import msgspec
import numpy as np

from drivengine._boundary import Boundary, integer, take_bytes
from drivengine._queries import ZoneQueries
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.lanes.zones import Zoning
from drivengine_core.records import Table, layout
from drivengine_core.saving import log
from drivengine_units.frames import NATIVE, Frame

# The lowest and the highest corner, along the frame's axes, of a box that covers a region's lanes.
REGION = layout(region="i8", corners=("f8", (2, 3)))
"""A region, and a box that covers its lanes. From `Manifest.regions`."""


class RegionState(msgspec.Struct, frozen=True):
    """The simulation decides what is wanted, and the host what is loaded."""

    is_wanted: bool
    is_loaded: bool


class Manifest(ZoneQueries):
    """Where a map's regions lie and how they join, for a simulation that streams its roads.

    Get one from `Network.split` or `from_bytes`. It never changes, so it can be shared.
    """

    def __init__(
        self, baked: BakedManifest, document: Callable[[], bytes] | None, frame: Frame
    ) -> None:
        self._document = document  # writes it, if it was split in this process
        self._baked, self._boundary = baked, Boundary(frame)

    @classmethod
    def from_bytes(cls, data: bytes, *, frame: Frame = NATIVE) -> "Manifest":
        """Load what `to_bytes` gave.

        Raises `MapError` if the bytes are damaged, or from another version of DrivEngine.
        """
        return cls(BakedManifest(take_bytes(data, "a manifest")), None, frame)

    def to_bytes(self) -> bytes:
        """The bytes to ship with the regions. They are for this version of DrivEngine only."""
        return self._baked.data

    @property
    def frame(self) -> Frame:
        """The axes and units of everything that is passed or returned."""
        return self._boundary.frame

    def regions(self) -> Table:
        """`REGION` rows in order of id."""
        bounds = self._baked.bounds
        table = np.zeros(len(bounds), REGION)
        table["region"] = np.arange(len(bounds)) + 1
        table["corners"] = np.stack([bounds["low"], bounds["high"]], axis=1)
        self._boundary.give_table(table)["corners"].sort(axis=1)
        return table

    def region_of(self, lane: int) -> int | None:
        """The region that holds a lane's road or junction, or None if the map has neither."""
        return self._baked.region_of(integer(lane, "lane"))

    def _recorded(self) -> log.Roads:
        document = None if self._document is None else self._document()
        return log.Roads(document, self._baked.data)

    def _zoning(self) -> Zoning:
        return self._baked.zoning
