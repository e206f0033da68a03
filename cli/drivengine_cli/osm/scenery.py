"""Writes buildings, water, parks and the unit of the signs into the net."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import shapely
from lxml import etree
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from drivengine_cli.osm import areas
from drivengine_cli.osm.coast import sea_within
from drivengine_cli.osm.extract import Extract, Line, Node, Tags
from drivengine_cli.osm.net import Net
from drivengine_cli.osm.streets import Streets
from drivengine_cli.osm.utm import Utm

_BEYOND_THE_ROADS = 700.0  # m at which footprints are cut off, as a forest may be a county wide
_DETAIL = 0.1  # m by which an outline may be straightened
_GRID = 0.01  # m
_LEAST_AREA = 2.0  # m²


def add_scenery(net: Net, streets: Streets, extract: Extract) -> None:
    limits = [it.tags["maxspeed"] for it in extract.ways.values() if "maxspeed" in it.tags]
    in_miles = ["mph" in it for it in limits if it.strip()[:1].isdigit()]
    if 2 * sum(in_miles) > len(in_miles):
        etree.SubElement(net.root, "speedUnit", unit="mph")
    for kind, tags, shape in _Shapes(extract, streets, Utm(net.root)).all():
        for part in shapely.get_parts(shapely.set_precision(shape.simplify(_DETAIL), _GRID)):
            if part.area > _LEAST_AREA:
                element = etree.SubElement(net.root, "footprint", kind=kind)
                if kind == "building":
                    element.set("height", f"{areas.height_of(tags, part.area):.2f}")
                for ring in shapely.get_rings(part.normalize()):
                    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in ring.coords[:-1])
                    etree.SubElement(element, "ring", shape=points)


class _Shapes:
    def __init__(self, extract: Extract, streets: Streets, utm: Utm) -> None:
        self._extract, self._utm = extract, utm
        self._roads = shapely.MultiPoint(self._places([*streets.nodes.values()]))
        self._region = self._roads.envelope.buffer(_BEYOND_THE_ROADS).envelope

    def all(self) -> Iterator[tuple[str, Tags, BaseGeometry]]:
        """In an order that does not depend on the file's."""
        extract, coast, outlines = self._extract, [], set()
        for _, (members, tags) in sorted(extract.multipolygons.items()):
            if kind := areas.kind_of(tags):
                lines = [extract.lines.get(it, []) if isinstance(it, int) else it for it in members]
                if not (shape := self._enclosed(lines, kind)).is_empty:
                    outlines |= {(it, kind) for it in members[:1] if isinstance(it, int)}
                    yield kind, tags, shape
        for number, tags in sorted(extract.area_tags.items()):
            line, kind = extract.lines[number], areas.kind_of(tags)
            if areas.is_coast(tags):
                coast += self._runs(line)
            elif width := areas.waterway_width(tags):
                banks = shapely.MultiLineString(self._runs(line)).buffer(width / 2, quad_segs=2)
                yield "water", tags, banks & self._region
            elif kind and (number, kind) not in outlines:
                yield kind, tags, self._enclosed([line], kind)
        yield "water", {}, sea_within(self._region, coast, self._roads)

    def _enclosed(self, lines: Sequence[Line], kind: str) -> BaseGeometry:
        """Rings within rings are holes, whatever their roles say.

        A ring that the extract has clipped is closed straight across the gap. Water is not, as
        that may flood the town.
        """
        if kind != "water":
            lines = [self._bridged(it) for it in lines]
        noded = shapely.union_all([run for line in lines for run in self._runs(line)])
        return shapely.make_valid(shapely.build_area(noded)) & self._region

    def _bridged(self, line: Line) -> Line:
        known = [it for it in line if self._node(it)]
        return known + known[:1] if line[:1] == line[-1:] else known

    def _runs(self, line: Line) -> list[LineString]:
        """Its stretches between the nodes that the file lacks."""
        runs = ([*filter(None, run)] for _, run in groupby(map(self._node, line), bool))
        places = (self._places(it) for it in runs if it)
        return [LineString(it) for it in places if len(it) > 1]

    def _node(self, node: int | Node) -> Node | None:
        return self._extract.nodes.get(node) if isinstance(node, int) else node

    def _places(self, nodes: Sequence[Node]) -> NDArray[np.float64]:
        places = self._utm(np.array([it[:2] for it in nodes], float))
        return places[np.isfinite(places).all(axis=1)]
