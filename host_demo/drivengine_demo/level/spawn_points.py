"""Where the player's car can be put: at the start, and when it has to be fetched back."""

from typing import Any

import numpy as np

from drivengine import VehicleClass
from drivengine_demo.arrays import Rows, runs
from drivengine_demo.level.centre_lines import CentreLines

SPACING = 2.0  # m between spots along a lane
_END_ROOM = 6.0  # m kept from a lane's ends, and so from junctions
_NARROWEST = 2.4  # m
_RUN_UP = 26.0  # m from the start to the end of its lane


def lane_spots(lines: CentreLines) -> Rows:
    """`SPOT` rows on the lanes that take cars, outside junctions if the map allows it."""
    is_usable = lines.lanes["classes"] >> VehicleClass.CAR & 1 != 0
    is_road = is_usable & lines.is_road
    roads = np.flatnonzero(is_road if is_road.any() else is_usable)
    lengths = lines.lanes["length"][roads]
    owners, numbers = runs(np.ceil((lengths - 2 * _END_ROOM).clip(min=0) / SPACING).astype(int))
    if len(owners):
        spots = lines.spots(roads[owners], _END_ROOM + SPACING * numbers)
    else:
        spots = lines.spots(roads, lengths / 2)
    wide = spots["width"] >= _NARROWEST
    return spots[wide] if wide.any() else spots


def starting_spot(spots: Rows, lines: CentreLines, lights: Rows) -> Any:
    """Short of the lights nearest the origin, or early on a long lane if there are none."""
    left = lines.lanes["length"][spots["row"]] - spots["distance"]
    signalled = np.isin(spots["lane"], lights["approach"])
    if not signalled.any():
        return spots[np.argmax(np.minimum(left, 8 * spots["distance"]))]
    # In m. The run-up counts for much more than being central.
    cost = 30 * np.abs(left - _RUN_UP) + np.linalg.norm(spots["position"], axis=1)
    return spots[signalled][cost[signalled].argmin()]
