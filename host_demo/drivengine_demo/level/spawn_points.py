"""Where the player's car can be put: at the start, and when it has to be fetched back."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from drivengine_demo.arrays import Rows
from drivengine_demo.level.centre_lines import CentreLine

SPACING = 2.0  # m between spots along a lane
_END_ROOM = 6.0  # m kept from a lane's ends, and so from junctions
_NARROWEST = 2.4  # m
_RUN_UP = 26.0  # m from the start to the end of its lane


def lane_spots(lines: Sequence[CentreLine]) -> Rows:
    """`SPOT` rows on the lanes that take cars, outside junctions if the map allows it."""
    usable = [line for line in lines if line.takes_cars]
    roads = [line for line in usable if not line.is_connector] or usable
    roomy = [line for line in roads if line.length > 2 * _END_ROOM]
    spots = np.concatenate(
        [line.spots(np.arange(_END_ROOM, line.length - _END_ROOM, SPACING)) for line in roomy]
        or [line.spots(np.array([line.length / 2])) for line in roads]
    )
    wide = spots["width"] >= _NARROWEST
    return spots[wide] if wide.any() else spots


def starting_spot(spots: Rows, lines: Sequence[CentreLine], lights: Rows) -> Any:
    """Short of the lights nearest the origin, or early on a long lane if there are none."""
    lengths = {line.lane: line.length for line in lines}
    left = np.array([lengths[lane] for lane in spots["lane"].tolist()]) - spots["distance"]
    signalled = np.isin(spots["lane"], lights["approach"])
    if not signalled.any():
        return spots[np.argmax(np.minimum(left, 8 * spots["distance"]))]
    # In m. The run-up counts for much more than being central.
    cost = 30 * np.abs(left - _RUN_UP) + np.linalg.norm(spots["position"], axis=1)
    return spots[signalled][cost[signalled].argmin()]
