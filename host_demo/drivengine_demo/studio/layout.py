"""Where the document's roads and junctions lie: what is under the pointer, and how high it is."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
import shapely

from drivengine import RoadEditor
from drivengine.roads import Junction, Port, Road
from drivengine_demo.arrays import Floats
from drivengine_demo.studio.curves import Point, leftward, middle_line, triple

_Geometry = shapely.Point | shapely.LineString

_JUNCTION_REACH = (4.0, 20.0)  # m: the least and the most
_LEVEL_REACH = 40.0  # m beyond the nearest road, within which others have a say in the level


@dataclass(frozen=True, eq=False)
class Shape:
    id: int
    part: Road | Junction
    line: Floats  # a road's middle, or a junction's one point
    reach: float  # m from the line that count as on it
    neighbours: tuple[int, ...]  # a road's junctions, or a junction's roads
    geometry: _Geometry

    @property
    def is_road(self) -> bool:
        return isinstance(self.part, Road)

    def nearest(self, point: Floats | Point) -> Point:
        """The point of the line that is nearest, seen from above."""
        if not isinstance(self.geometry, shapely.LineString):
            return triple(self.line[0])
        along = self.geometry.project(shapely.Point(point[:2]))
        return triple(self.geometry.interpolate(along).coords[0])

    def point_at(self, share: float) -> Point:
        """Of a road, at a share of its length."""
        return triple(self.geometry.interpolate(share, normalized=True).coords[0])

    def side_of(self, point: Point) -> Literal["left", "right"]:
        """Of a road, as seen from its start."""
        row = np.linalg.norm(self.line[:, :2] - point[:2], axis=1).argmin()
        is_left = np.subtract(point, self.nearest(point)) @ leftward(self.line)[row] > 0
        return "left" if is_left else "right"


class Place(NamedTuple):
    """A point on a road, in a junction, or with no shape on open ground."""

    point: Point
    shape: Shape | None = None


class Layout:
    """It reads the whole document once, and after that only what lies round an edit."""

    def __init__(self, editor: RoadEditor) -> None:
        self._editor = editor
        self.shapes: dict[int, Shape] = {}
        self.version = 0  # goes up when a shape changes
        self._roads = set(editor.road_ids())
        self._unread = [*self._roads, *editor.junction_ids()]
        self._edited: set[int] = set()
        self._index: tuple[shapely.STRtree, list[Shape], float] | None = None

    @property
    def progress(self) -> float:
        left = len(self._unread)
        return len(self.shapes) / (len(self.shapes) + left) if left else 1.0

    def read_until(self, deadline: float) -> None:
        while self._unread and time.perf_counter() < deadline:
            self._read(self._unread.pop())

    def refresh(self, *edited: int) -> None:
        """After a change. Parts that came or went need not be named, nor need neighbours."""
        self._edited.update(edited)
        self._spread(edited)

    def refresh_edited(self) -> None:
        """After an undo or a redo, which can change only what has been edited."""
        self._spread(self._edited)

    def bounds(self) -> tuple[Floats, Floats] | None:
        if not self.shapes:
            return None
        points = np.concatenate([it.line for it in self.shapes.values()])
        return points.min(axis=0), points.max(axis=0)

    def near(self, geometry: shapely.Geometry, slack: float = 0.0) -> list[Shape]:
        """The shapes that reach to within `slack` of a geometry, seen from above."""
        tree, shapes, widest = self._indexed()
        found = (shapes[it] for it in sorted(tree.query(geometry, "dwithin", widest + slack)))
        return [it for it in found if it.geometry.distance(geometry) <= it.reach + slack]

    def place_at(self, point: Floats, slack: float) -> Place:
        """Junctions come before roads, and a bridge before the road under it."""
        spot = shapely.Point(point[:2])
        shapes = [
            it
            for it in self.near(spot, slack)
            if it.is_road or it.geometry.distance(spot) <= max(it.reach, slack)
        ]
        if not shapes:
            return Place((float(point[0]), float(point[1]), self._level_at(point)))
        shape = min(shapes, key=partial(_rank, point))
        return Place(shape.nearest(point), shape)

    def road_at(self, point: Floats, slack: float) -> Shape | None:
        roads = (it for it in self.near(shapely.Point(point[:2]), slack) if it.is_road)
        return min(roads, key=partial(_rank, point), default=None)

    def _level_at(self, point: Floats) -> float:
        """The height of the roads round a point, in which the nearest count for the most."""
        if not self.shapes:
            return 0.0
        spot = shapely.Point(point[:2])
        _, distances = self._indexed()[0].query_nearest(spot, return_distance=True)
        shapes = self.near(spot, float(distances[0]) + _LEVEL_REACH)
        points = np.array([it.nearest(point) for it in shapes])
        weights = (1.0 + np.linalg.norm(points[:, :2] - point[:2], axis=1)) ** -3
        return float(np.average(points[:, 2], weights=weights))

    def _indexed(self) -> tuple[shapely.STRtree, list[Shape], float]:
        if self._index is None:
            shapes = list(self.shapes.values())
            widest = max((it.reach for it in shapes), default=0.0)
            self._index = shapely.STRtree([it.geometry for it in shapes]), shapes, widest
        return self._index

    def _spread(self, seeds: Iterable[int]) -> None:
        """From each part that has changed to its neighbours, until the changes end."""
        self._roads = set(self._editor.road_ids())
        present = self._roads.union(self._editor.junction_ids())
        waiting, seen = (present ^ self.shapes.keys()).union(seeds), set()
        self._unread.clear()
        while waiting:
            seen.add(number := waiting.pop())
            before = self.shapes.get(number)
            if number in present:
                self._read(number)
            elif before is not None:
                del self.shapes[number]
                self.version, self._index = self.version + 1, None
            if (after := self.shapes.get(number)) is not before:
                for shape in filter(None, (before, after)):
                    waiting.update(set(shape.neighbours) - seen)

    def _read(self, number: int) -> None:
        editor, before = self._editor, self.shapes.get(number)
        part: Road | Junction
        if number in self._roads:
            part, ports = editor.road(number), (Port(number, "start"), Port(number, "end"))
            neighbours = tuple(filter(None, map(editor.junction_at, ports)))
        else:
            part = editor.junction(number)
            neighbours = tuple(arm.port.road for arm in part.arms)
        if before is None or (before.part, before.neighbours) != (part, neighbours):
            self.shapes[number] = _shape(number, part, neighbours)
            self.version, self._index = self.version + 1, None


def _rank(point: Floats, shape: Shape) -> tuple[bool, float, float]:
    distance = shape.geometry.distance(shapely.Point(point[:2]))
    if not shape.is_road:
        return False, distance, 0.0
    return True, max(distance - shape.reach, 0.0), distance - 4 * shape.nearest(point)[2]


def _shape(number: int, part: Road | Junction, neighbours: tuple[int, ...]) -> Shape:
    if isinstance(part, Road):
        line, reach = middle_line(part)
        return Shape(number, part, line, reach, neighbours, shapely.LineString(line))
    least, most = _JUNCTION_REACH
    reach = min((math.dist(arm.point[:2], part.point[:2]) for arm in part.arms), default=least)
    line, reach = np.array([part.point]), min(max(reach, least), most)
    return Shape(number, part, line, reach, neighbours, shapely.Point(part.point))
