"""One square of a map, with all that stands on it. Each part is planned when it is first needed."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

import numpy as np
import shapely

from drivengine import FootprintKind
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.level import bridges, plots, posts
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.cover import Cover, cover_of
from drivengine_demo.level.gantries import Gantries, plan_gantries
from drivengine_demo.level.outlines import OUTLINE, stand_building
from drivengine_demo.level.roadside import NEAR_A_ROAD, OVERHANG, Roadside
from drivengine_demo.level.woods import plan_trees

Key = tuple[int, int]  # a tile's column and row
Steps = Iterator[None]  # work that can be spread over frames, a few ms at a time

SIDE = 160.0  # m
_BUILDINGS_A_STEP = 4
_SEAM = 0.05  # m by which the land of two tiles overlaps, so that rounding opens no crack


def key_at(x: float, y: float) -> Key:
    return math.floor(x / SIDE), math.floor(y / SIDE)


def distance_to(key: Key, x: float, y: float) -> float:
    """In m, to the nearest point of a tile."""
    east, north = (
        abs(at - SIDE * (it + 0.5)) - SIDE / 2 for at, it in zip((x, y), key, strict=True)
    )
    return math.hypot(max(east, 0.0), max(north, 0.0))


def keys_within(x: float, y: float, reach: float) -> list[Key]:
    """The nearest first."""
    low, high = key_at(x - reach, y - reach), key_at(x + reach, y + reach)
    keys = product(range(low[0], high[0] + 1), range(low[1], high[1] + 1))
    return [
        key for away, key in sorted((distance_to(it, x, y), it) for it in keys) if away <= reach
    ]


class Tile:
    """Its plan does not depend on which others have been planned. `tile_at` gives those."""

    def __init__(self, atlas: Atlas, key: Key, tile_at: Callable[[Key], "Tile"]) -> None:
        self.atlas, self.key, self._tile_at = atlas, key, tile_at
        self.box = Box(*(SIDE * (it + edge) for edge in (0, 1) for it in key))
        self.roadside = Roadside(atlas, self.box)
        self.has_roads = bool(len(atlas.surface.meeting(self.box.grown(OVERHANG / 2))))
        self._stood: dict[int, Rows] = {}  # by footprint

    def plan_buildings(self) -> Steps:
        """Makes `buildings`, `outlines`, `cover` and the bridges ready."""
        for tile in (self, *self._neighbours()):
            if tile.has_roads:
                yield from _made(tile.roadside, "paving", "swept", "walked", "soundings")
                yield from _made(tile, "_plots")
        yield from self._stand_buildings()
        yield from _made(self.roadside, "rim")
        yield from _made(self, "buildings", "outlines", "cover", "parapets", "piers")

    def plan_furniture(self) -> Steps:
        """Makes all the rest ready."""
        yield from self.plan_buildings()
        for tile in self._neighbours():
            yield from tile._stand_buildings()
        yield from _made(self, "walls", "gantries", "signs", "stops", "lamps", "trees")

    @cached_property
    def buildings(self) -> Rows:
        """`BUILDING` rows, which are made up where the map has none of its own."""
        if not len(self._plots):
            return self._plots
        return plots.clear_of(
            self._plots, [it._plots for it in self._neighbours() if it.key < self.key]
        )

    @cached_property
    def outlines(self) -> Rows:
        """`OUTLINE` rows of the map's own buildings whose middle is here."""
        for _ in self._stand_buildings():
            pass
        if not len(stood := np.concatenate([np.zeros(0, OUTLINE), *self._stood.values()])):
            return stood
        middles = shapely.get_coordinates(shapely.point_on_surface(stood["plan"]))
        return stood[~self.roadside.is_between_carriageways(middles, of_one_street=True)]

    @cached_property
    def outlines_around(self) -> Rows:
        """Those of all the map's own buildings that reach into it, or nearly."""
        footprints, box = self.atlas.footprints, self.box.grown(OVERHANG / 2)
        middles = footprints.middles[footprints.meeting(box, FootprintKind.BUILDING)]
        owners = sorted({key_at(x, y) for x, y in middles.tolist()})
        found = np.concatenate(
            [np.zeros(0, OUTLINE), *(self._tile_at(it).outlines for it in owners)]
        )
        return np.asarray(found[shapely.intersects(found["plan"], box.plan)])

    @cached_property
    def walls(self) -> shapely.STRtree:
        """The plans of whatever buildings stand on it or beside it, or might have."""
        made_up = np.concatenate([it._plots for it in (self, *self._neighbours())])
        return shapely.STRtree([*plots.footprints(made_up), *self.outlines_around["plan"]])

    @cached_property
    def cover(self) -> Cover:
        return cover_of(self.atlas.footprints, self.box.grown(_SEAM))

    @cached_property
    def parapets(self) -> Floats:
        return bridges.plan_parapets(self.roadside)

    @cached_property
    def piers(self) -> Floats:
        return bridges.plan_piers(self.roadside)

    @cached_property
    def gantries(self) -> Gantries:
        return plan_gantries(self.roadside)

    @cached_property
    def signs(self) -> Rows:
        return posts.plan_signs(self.roadside, self.walls, self.gantries.posts)

    @cached_property
    def stops(self) -> Rows:
        return posts.plan_stops(self.roadside)

    @cached_property
    def lamps(self) -> Rows:
        return posts.plan_lamps(self.roadside, self.walls, self._posts())

    @cached_property
    def trees(self) -> Floats:
        taken = np.concatenate([self._posts(), self.lamps["position"]])
        return plan_trees(self.roadside, self.cover, self.walls, taken)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is just land, with nothing on it."""
        near, lines = self.box.grown(NEAR_A_ROAD), self.atlas.lines
        found = [self.atlas.footprints.meeting(self.box, it) for it in FootprintKind]
        return not (self.has_roads or any(map(len, [lines.meeting(near, lines.is_road), *found])))

    @cached_property
    def _plots(self) -> Rows:
        """Buildings that are clear of one another, but perhaps not of those of the next tile."""
        return (
            plots.plan_buildings(self.roadside) if self.has_roads else np.zeros(0, plots.BUILDING)
        )

    def _stand_buildings(self) -> Steps:
        footprints = self.atlas.footprints
        own = footprints.meeting(self.box, FootprintKind.BUILDING)
        for number in own[self.box.holds(footprints.middles[own])].tolist():
            if number not in self._stood:
                self._stood[number] = stand_building(self.atlas, number)
                if len(self._stood) % _BUILDINGS_A_STEP == 0:
                    yield

    def _posts(self) -> Floats:
        return np.concatenate([self.gantries.posts, self.signs["position"], self.stops["position"]])

    def _neighbours(self) -> list["Tile"]:
        column, row = self.key
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        return [self._tile_at(it) for it in around if it != self.key]


def _made(owner: object, *names: str) -> Steps:
    """A step for each of these cached properties that has no value yet."""
    for name in names:
        if name not in vars(owner):
            getattr(owner, name)
            yield
