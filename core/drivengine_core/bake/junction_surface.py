"""The asphalt, corner pavements and lines of a junction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drivengine_core.bake import paths
from drivengine_core.bake.connectors import Connector, describe
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.rings import Ring
from drivengine_core.bake.road_surface import KERB, ribbon, triangles
from drivengine_core.bake.roads import Mouth
from drivengine_core.bake.sweeps import Sweeps
from drivengine_core.lanes.geometry import positions
from drivengine_core.lanes.layouts import MARKING, Material, Paint, Rule
from drivengine_core.records import Floats, Table
from drivengine_core.roads import curves
from drivengine_core.roads.document import Junction
from drivengine_core.vehicles import (
    ENVELOPES,
    LARGE,
    LONG_CLASSES,
    SHORT_CLASSES,
    STANDARD_SPECS,
    SWEPT_RIG,
    TOWING,
    WITH_TRAILERS,
    VehicleClass,
)

_TOLERANCE = 0.02  # m
_STEP = 0.7  # m between the points of a kerb
_LARGEST_SPARE = 600.0  # m² between the kerbs that no lane covers
_TILE = 2.5  # m: the size of the triangles of a junction that is not a plane
_RING_HALF_WIDTH = 3.2  # m
_SHOULDER = 0.5  # m
_RING_PAVEMENT = 2.5  # m
_ARM_REACH = 30.0  # m of road beyond a mouth on which a turning vehicle's wheels are checked


class JunctionGround:
    def __init__(
        self,
        junction: Junction,
        mouths: Mapping[int, Mouth],
        connectors: Sequence[Connector],
        ring: Ring | None,
        heights: Heights,
    ) -> None:
        middle = np.mean([mouth.edges for mouth in mouths.values()], axis=(0, 1))
        arms = [
            (mouths[arm.id].edges, curves.plan_unit(np.array(arm.direction)))
            for arm in junction.arms
            if arm.id in mouths
        ]
        arms.sort(key=lambda arm: np.arctan2(*(arm[0].mean(axis=0) - middle)[1::-1]))
        kerbs, corners, roads = [], [], []
        for (edges, outward), (next_edges, next_outward) in zip(
            arms, arms[1:] + arms[:1], strict=True
        ):
            kerbs.append(paths.corner((edges[1], -outward), (next_edges[2], next_outward), _STEP))
            if (edges[0] != edges[1]).any() or (next_edges[2] != next_edges[3]).any():
                back = paths.corner((edges[0], -outward), (next_edges[3], next_outward), _STEP)
                corners.append(_area(np.concatenate([kerbs[-1], back[::-1]])))
            roads.append(_area(np.concatenate([edges[1:3], edges[2:0:-1] + outward * _ARM_REACH])))
        lines = np.array(
            [shapely.linestrings(positions(it.lane.points)[:, :2]) for it in connectors]
        )
        reach = np.array([connector.lane.points["width"].min() / 2 for connector in connectors])
        lines = shapely.simplify(lines, _TOLERANCE, preserve_topology=False)
        strips = shapely.buffer(lines, reach, quad_segs=2, cap_style="flat")
        aprons = [it.buffer(reach, quad_segs=2) for it, reach in _aprons(lines, connectors)]
        lanes = _valid(shapely.union_all([_valid(strip) for strip in (*strips, *aprons)]))
        if ring:
            lanes = _widened_by_ring(lanes, ring)
            corners.append(lanes.buffer(_RING_PAVEMENT).difference(shapely.union_all(roads)))
            corners.append(shapely.Point(ring.centre).buffer(ring.radius))
        between_kerbs = _area(np.concatenate(kerbs))
        if not ring and _sprawls(between_kerbs, lanes):
            between_kerbs, corners = _valid(lanes.buffer(_SHOULDER, quad_segs=2)), []
        self.asphalt = between_kerbs.union(lanes)
        self._pavement = shapely.union_all(corners).difference(lanes)
        self._roads = roads
        self._heights = heights

    def drivable(self) -> BaseGeometry:
        """The asphalt, with that of the roads nearby."""
        return shapely.union_all([self.asphalt, *self._roads]).buffer(_TOLERANCE, quad_segs=1)

    def add_to(self, draft: Draft) -> None:
        draft.surface.append(triangles(self._triangulated(self.asphalt), Material.ASPHALT))
        for part in _polygons(self._pavement):
            draft.surface.append(triangles(self._triangulated(part) + KERB, Material.PAVEMENT))
            for ring in shapely.get_rings(shapely.orient_polygons(part)):
                foot = self._heights.draped(shapely.get_coordinates(ring))
                draft.surface.append(ribbon(foot + KERB, foot, Material.KERB))

    def _triangulated(self, area: BaseGeometry) -> Floats:
        parts = _polygons(area)
        if not self._heights.is_plane:
            west, south, east, north = area.bounds
            x, y = np.mgrid[west:east:_TILE, south:north:_TILE].reshape(2, -1)
            tiles = shapely.box(x, y, x + _TILE, y + _TILE)
            parts = [it for tile in shapely.intersection(tiles, area) for it in _polygons(tile)]
        mesh = shapely.constrained_delaunay_triangles(shapely.GeometryCollection(parts))
        rings = shapely.get_coordinates(shapely.orient_polygons(mesh))
        return self._heights.draped(rings).reshape(-1, 4, 3)[:, :3]


def bar_kerb_strikes(
    draft: Draft, drivable: BaseGeometry, connectors: Sequence[Connector], sweeps: Sweeps
) -> None:
    """Keep long vehicles out of turns in which a wheel would leave the asphalt."""
    bus, rig = ENVELOPES[LARGE].rear_axle, SWEPT_RIG
    trailer = (ENVELOPES[TOWING].length - rig.trailer_length) / 2 - rig.trailer_axle
    tractor = (
        -rig.tractor_rear_axle,
        STANDARD_SPECS[VehicleClass.ARTICULATED].wheelbase - rig.tractor_rear_axle,
    )
    shapely.prepare(drivable)
    for index, it in enumerate(connectors):
        record = it.lane.record
        if record.classes & LONG_CLASSES and _strikes(
            drivable, it, sweeps.of(index, LARGE), (-bus, bus)
        ):
            draft.bar_long_vehicles(it.lane, describe(it.movement), "would mount the kerb")
        if record.classes & WITH_TRAILERS and (
            _strikes(drivable, it, sweeps.of(index, TOWING), (trailer,))
            or _strikes(drivable, it, sweeps.of(index, TOWING, 1), tractor)
        ):
            record.classes &= ~WITH_TRAILERS
    shapely.destroy_prepared(drivable)


def _strikes(
    drivable: BaseGeometry, connector: Connector, poses: Table, axles: tuple[float, ...]
) -> bool:
    """`axles` are ahead of the centre of the swept body."""
    ahead = np.repeat(axles, 2)[:, None]  # of each wheel
    left = np.resize([-1, 1], ahead.shape) * (ENVELOPES[LARGE].width / 2 - 0.1)
    x, y, cos, sin = (poses[name][::2] for name in ("x", "y", "cos", "sin"))
    tracks = x + ahead * cos - left * sin, y + ahead * sin + left * cos
    wheels = shapely.points(np.stack(tracks, -1)[~shapely.contains_xy(drivable, *tracks)])
    for lane in (connector.origin, connector.target) if len(wheels) else ():  # they may bend
        line = shapely.linestrings(positions(lane.points)[:, :2])
        wheels = wheels[shapely.distance(line, wheels) > lane.points["width"].min() / 2]
    return len(wheels) > 0


def stop_lines(connectors: Sequence[Connector]) -> Table:
    """`MARKING` rows, one across each lane whose cars may have to wait."""
    rows = []
    for connector in {it.origin.record.id: it for it in connectors}.values():
        record = connector.lane.record
        if record.rule != Rule.FREE:
            end, direction = connector.origin.end
            across = (
                np.array((-direction[1], direction[0], 0.0)) * connector.origin.width_at(-1) / 2
            )
            middle, stops = (
                end + direction * record.stop_line,
                record.rule in (Rule.STOP, Rule.SIGNAL),
            )
            paint = Paint.STOP_LINE if stops else Paint.GIVE_WAY_LINE
            rows.append((middle + across, middle - across, 0.0, paint))
    return np.array(rows, MARKING)


def _aprons(
    lines: Iterable[BaseGeometry], connectors: Sequence[Connector]
) -> Iterator[tuple[BaseGeometry, float]]:
    """The turns that are only for long vehicles, and how far their wheels run from the line."""
    body = ENVELOPES[LARGE]
    for line, record in zip(lines, (it.lane.record for it in connectors), strict=True):
        if record.classes and not record.classes & SHORT_CLASSES:
            off_tracking = 1.5 * body.rear_axle**2 / record.tightest_radius  # of a front wheel
            yield line, body.width / 2 + _SHOULDER + off_tracking


def _sprawls(between_kerbs: BaseGeometry, lanes: BaseGeometry) -> bool:
    """Whether a kerb from each arm straight to the next would pave over more than a junction."""
    return between_kerbs.area > _LARGEST_SPARE and between_kerbs.difference(lanes).area > max(
        _LARGEST_SPARE, lanes.area / 2
    )


def _widened_by_ring(lanes: BaseGeometry, ring: Ring) -> BaseGeometry:
    centre = shapely.Point(ring.centre)
    roadway = centre.buffer(ring.radius + _RING_HALF_WIDTH, quad_segs=12)
    island = centre.buffer(ring.radius - _RING_HALF_WIDTH if ring.has_island else 0, quad_segs=12)
    return lanes.buffer(_SHOULDER).union(roadway.difference(island))


def _area(outline: Floats) -> BaseGeometry:
    return _valid(shapely.Polygon(outline[:, :2]))


def _valid(area: BaseGeometry) -> BaseGeometry:
    """Outlines may cross themselves, and so may a buffer round a line with a cusp."""
    if area.is_valid:
        return area
    mended = shapely.make_valid(area, method="structure", keep_collapsed=False)
    return mended if mended.is_valid else shapely.make_valid(area).buffer(0)  # it can fail


def _polygons(area: BaseGeometry) -> list[BaseGeometry]:
    """The parts that are more than slivers, with no more points than they need."""
    return [
        part for part in shapely.get_parts(_valid(area.simplify(_TOLERANCE))) if part.area > 0.01
    ]
