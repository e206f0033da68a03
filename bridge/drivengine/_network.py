"""The baked network, as a host sees it."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Annotated

import numpy as np

from drivengine._authoring import HAS_AUTHORING, lack_of_authoring
from drivengine._boundary import Boundary, integer, take_bytes
from drivengine._manifest import Manifest
from drivengine._queries import LaneQueries, ZoneQueries
from drivengine._values import BATCH, BAY, CONFLICT, LANE_POINT, LINE, WALKWAY_POINT, LineKind
from drivengine_core.errors import UnknownIdError
from drivengine_core.formats.gltf import write_glb
from drivengine_core.formats.surface_mesh import FACE, FACE_DIMENSIONS, surface_faces
from drivengine_core.lanes import routes
from drivengine_core.lanes.bays import BAY_DEPTH, LAY_BY_DEPTH, BusRoute
from drivengine_core.lanes.geometry import positions
from drivengine_core.lanes.graph import Graph, slots_of
from drivengine_core.lanes.index import SharedIndex
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.lanes.network import BakedNetwork, Chunk, Problem, gathered
from drivengine_core.lanes.store import pack
from drivengine_core.lanes.stored import splitting
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.lanes.stored.whole import network_bytes, read_network
from drivengine_core.lanes.zones import Zoning
from drivengine_core.quantities import measure
from drivengine_core.records import NONE, Table, joined
from drivengine_core.saving import log
from drivengine_core.scenery import Scenery, SpeedUnit, StreetName
from drivengine_core.vehicles import SMALL
from drivengine_units.conversion import Conversion
from drivengine_units.frames import GODOT, NATIVE, Frame

if HAS_AUTHORING:
    from drivengine_core.formats.footprint_mesh import footprint_faces

_RegionSize = Annotated[float, measure("length", 50.0, 5000.0)]


class Network(LaneQueries, ZoneQueries):
    """What `RoadEditor.bake` returns. It never changes, so simulations and threads can share it."""

    def __init__(
        self, baked: BakedNetwork, document: Callable[[], bytes], index: SharedIndex, frame: Frame
    ) -> None:
        self._document = document  # writes the one that it was baked from
        self._baked, self._index, self._boundary = baked, index, Boundary(frame)

    @classmethod
    def from_bytes(cls, data: bytes, *, frame: Frame = NATIVE) -> "Network":
        """Raises `MapError` if the bytes are damaged, or from another version of DrivEngine."""
        baked, document = read_network(take_bytes(data, "a baked network"))
        return cls(baked, lambda: document, SharedIndex(), frame)

    def to_bytes(self) -> bytes:
        """All of it, so that a game need not bake."""
        return network_bytes(self._baked, self._document())

    @property
    def frame(self) -> Frame:
        """The frame of everything that this object takes and gives."""
        return self._boundary.frame

    @property
    def left_hand(self) -> bool:
        """Whether traffic keeps left."""
        return self._baked.left_hand

    def in_frame(self, frame: Frame) -> "Network":
        """The same network, described in another frame."""
        return Network(self._baked, self._document, self._index, frame)

    def problems(self) -> list[Problem]:
        """What the bake could not make drivable. Those parts are closed; the rest works."""
        return [self._boundary.give(problem) for problem in self._baked.problems]

    def split(self, size: float | None = None) -> tuple[Manifest, dict[int, bytes]]:
        """A manifest to make streamed simulations from, and the bytes of each region by id.

        Regions are squares of this `size`, or else of 300 m.
        """
        metres = self._boundary.take(size, _RegionSize | None, "size") or splitting.USUAL_SIZE
        manifest, regions = splitting.split(self._baked, pack(self._baked), metres)
        return Manifest(BakedManifest(manifest), self._document, self.frame), regions

    def lane_points(self) -> Table:
        """The lanes' centre lines to within 1 cm, as `LANE_POINT` rows in driving order."""
        lanes, points = self._baked.gathered("lanes"), self._baked.gathered("points")
        table = np.zeros(len(points), LANE_POINT)
        table["lane"] = np.repeat(lanes["id"], lanes["point_count"])
        table["position"] = positions(points)
        table["distance"], table["width"] = points["s"], points["width"]
        own = self._baked.gathered("centres").view(LANE_POINT)
        table = joined([table[~np.isin(table["lane"], own["lane"])], own], LANE_POINT)
        return self._boundary.give_table(table[np.argsort(table["lane"], kind="stable")])

    def conflicts(self) -> Table:
        """`CONFLICT` rows: where cars on two connectors cross or merge, once for each of them."""
        zones = self._baked.gathered("conflicts")
        is_for_cars = (zones["tier"] == SMALL) & (zones["other_tier"] == SMALL)
        zones = zones[is_for_cars & (zones["overlap"] != Overlap.SPLIT)]
        lanes = self._baked.gathered("lanes")
        lengths = lanes["length"][slots_of(lanes["id"], zones["lane"])]
        table = np.zeros(len(zones), CONFLICT)
        for name in ("lane", "other", "gives_way"):
            table[name] = zones[name]
        for name in ("enter", "leave"):
            table[name] = zones[name].clip(0.0, lengths)
        return self._boundary.give_table(table)

    def batches(self) -> Table:
        """A `BATCH` row for each square of the map that has something to draw.

        Its digest changes only with its lines, surface or markings, so keep what you have built.
        """
        batches = sorted(self._baked.batches.items())
        return np.array(
            [(key, sum(it.digest for it in own) % (1 << 53)) for key, own in batches], BATCH
        )

    def lines(self, batch: int | None = None) -> Table:
        """`LINE` rows that show the lanes and their edges to within 2 cm: of a batch, or of all."""
        segments, lanes = (gathered(self._chunks(batch), name) for name in ("lines", "lanes"))
        kinds = np.where(lanes["is_connector"], LineKind.CONNECTOR, LineKind.LANE)
        kinds[lanes["classes"] == 0] = LineKind.CLOSED
        table = np.zeros(len(segments), LINE)
        table["start"], table["end"] = segments["start"], segments["end"]
        table["kind"] = np.append(kinds, LineKind.EDGE)[slots_of(lanes["id"], segments["lane"])]
        table["has_lane"], table["lane"] = segments["lane"] != NONE, segments["lane"].clip(min=0)
        return self._boundary.give_table(table)

    def surface(self, batch: int | None = None) -> Table:
        """Roads, pavements and kerbs as `TRIANGLE` rows, to draw and to collide with."""
        return self._boundary.give_table(gathered(self._chunks(batch), "surface"))

    def markings(self, batch: int | None = None) -> Table:
        """The painted lines, as `MARKING` rows."""
        return self._boundary.give_table(gathered(self._chunks(batch), "markings"))

    def walkways(self, batch: int | None = None) -> Table:
        """Pavements and crossings as `WALKWAY_POINT` rows: of a batch, or of all."""
        ways, points = (gathered(self._chunks(batch), it) for it in ("walkways", "walk_points"))
        table = np.zeros(len(points), WALKWAY_POINT)
        table["position"], table["distance"] = positions(points), points["s"]
        for name, own in (("walkway", "id"), ("width", "width"), ("kind", "kind")):
            table[name] = np.repeat(ways[own], ways["point_count"])
        return self._boundary.give_table(table)

    def bays(self, batch: int | None = None) -> Table:
        """Parking bays and bus stops as `BAY` rows: of a batch, or of all."""
        bays = gathered(self._chunks(batch), "bays")
        table = np.zeros(len(bays), BAY)
        table["bay"], table["position"] = bays["id"], positions(bays)
        table["yaw"] = np.angle(np.exp(1j * bays["yaw"]))
        for name in ("lane", "length", "kind"):
            table[name] = bays[name]
        depths = np.array([BAY_DEPTH, 0.0, LAY_BY_DEPTH])[bays["kind"]]
        table["width"] = np.where(depths > 0, depths, 2 * np.abs(bays["kerb"]))
        table["is_on_left"] = bays["kerb"] > 0
        return self._boundary.give_table(table)

    def bus_lines(self) -> list[BusRoute]:
        """In order of name."""
        return [*self._baked.bus_lines]

    @property
    def speed_unit(self) -> SpeedUnit:
        """What the map's signs are written in, for your own signs and speedometer."""
        return SpeedUnit.MPH if self._scenery.speed_unit == "mph" else SpeedUnit.KMH

    def street_names(self) -> list[StreetName]:
        """What people call each road that has a name, in order of the roads' ids."""
        return self._scenery.street_names()

    def footprints(self) -> Table:
        """The corners of the map's buildings, water and parks, as `FOOTPRINT_POINT` rows.

        They are as the map drew them, so one may overlap a road. Traffic knows nothing of them.
        """
        return self._boundary.give_table(self._scenery.footprint_points())

    def surface_glb(self) -> bytes:
        """The surface and its markings as binary glTF 2.0, measured from the frame's origin.

        Units and axes are glTF's in every frame: metres, with +X east, +Y up and -Z north.
        """
        return write_glb(self._in_gltf_axes(self._surface_faces(), FACE_DIMENSIONS))

    def scenery_glb(self) -> bytes:
        """What `surface_glb` has, with the footprints, and an empty node on each named road.

        Roads are cut out of the footprints. A game-only SDK cannot do that, and refuses.
        """
        if not HAS_AUTHORING:
            raise lack_of_authoring()
        scenery = footprint_faces(self._scenery.footprints, self._baked.gathered("surface"))
        faces = self._in_gltf_axes(joined([self._surface_faces(), scenery], FACE), FACE_DIMENSIONS)
        native = self.in_frame(NATIVE)
        lanes = {it["source"]: it for it in native.lanes()}
        points = self._in_gltf_axes(native.lane_points(), {"position": "point"})
        labels = []
        for street in self.street_names():
            if street.road in lanes:
                first, end = points["lane"].searchsorted(lanes[street.road]["lane"] + np.arange(2))
                middle = points["position"][[(first + end - 1) // 2, (first + end) // 2]].mean(0)
                labels.append((street.name, middle.tolist()))
        return write_glb(faces, labels)

    def _surface_faces(self) -> Table:
        return surface_faces(self._baked.gathered("surface"), self._baked.gathered("markings"))

    def _in_gltf_axes(self, table: Table, dimensions: Mapping[str, str]) -> Table:
        gltf_frame = replace(GODOT, origin=self.frame.origin)  # Godot's axes are glTF's
        Conversion(gltf_frame).to_host.records(table, dimensions)
        return table

    @cached_property
    def _scenery(self) -> Scenery:
        return Scenery.from_document(self._document())

    def _recorded(self) -> log.Roads:
        return log.Roads(self._document(), None)

    def _lanes(self) -> AbstractContextManager[tuple[Graph, routes.Router]]:
        return self._index.showing(self._baked)

    def _chunks(self, batch: int | None) -> Collection[Chunk]:
        if batch is None:
            return self._baked.chunks.values()
        if integer(batch, "batch") not in self._baked.batches:
            raise UnknownIdError(f"there is no batch {batch}")
        return self._baked.batches[batch]

    def _zoning(self) -> Zoning:
        return self._baked.zoning
