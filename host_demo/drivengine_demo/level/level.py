"""A map as the game uses it."""

from typing import Any

from drivengine import Network, VehicleClass
from drivengine_demo.arrays import Rows
from drivengine_demo.level import spawn_points
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.tile import Key, Tile

_TILES_KEPT = 200  # about twice as many as are in sight


def takes_cars(network: Network) -> bool:
    return bool((network.lanes()["classes"] >> VehicleClass.CAR & 1).any())


class Level:
    """Keep the level and not its parts, since `load` replaces them all when the roads change."""

    def __init__(self, atlas: Atlas) -> None:
        self.load(atlas)

    def load(self, atlas: Atlas) -> None:
        self.atlas, self.network, self.terrain = atlas, atlas.network, atlas.terrain
        self._tiles: dict[Key, Tile] = {}  # the one that was last asked for comes last
        self._spots: Rows | None = None

    def tile(self, key: Key) -> Tile:
        tile = self._tiles.pop(key) if key in self._tiles else Tile(self.atlas, key, self.tile)
        self._tiles[key] = tile
        if len(self._tiles) > _TILES_KEPT:
            del self._tiles[next(iter(self._tiles))]
        return tile

    @property
    def spots(self) -> Rows:
        """`SPOT` rows where a car can be put. The network needs a lane that takes cars."""
        if self._spots is None:
            self._spots = spawn_points.lane_spots(self.atlas.lines)
        return self._spots

    def starting_spot(self) -> Any:
        return spawn_points.starting_spot(self.spots, self.atlas.lines, self.atlas.lights.rows)
