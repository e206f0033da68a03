"""Where the host has loaded something for a body to stand on."""

import numpy as np

from drivengine_core.records import Table, layout
from drivengine_kernels import helper

MOST_TILES = 4096
TILE = layout(west="f8", south="f8", east="f8", north="f8")
EVERYWHERE = np.array([(-np.inf, -np.inf, np.inf, np.inf)], TILE)


def tiles_of(ground: Table) -> Table:
    """From `GROUND_TILE` rows."""
    corners = ground["corners"][:, :, :2]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)]).ravel().view(TILE)


@helper
def has_ground(tiles: Table, west: float, south: float, east: float, north: float) -> bool:
    """Whether each corner of a rectangle lies on a tile."""
    covered = 0  # a bit for each corner
    for index in range(len(tiles)):
        tile = tiles[index]
        columns = (tile.west <= west <= tile.east) + 2 * (tile.west <= east <= tile.east)
        rows = (tile.south <= south <= tile.north) + 4 * (tile.south <= north <= tile.north)
        covered |= columns * rows
        if covered == 0b1111:
            return True
    return False
