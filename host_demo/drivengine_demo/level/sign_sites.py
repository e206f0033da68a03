"""Which road signs a map needs to show the rules that its traffic obeys, and beside which lanes."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from drivengine import Rule, SpeedUnit
from drivengine_demo.arrays import Indices, Rows
from drivengine_demo.level.centre_lines import CentreLines
from drivengine_demo.level.speed_units import signed


class Sign(IntEnum):
    STOP = 0
    GIVE_WAY = 1
    NO_ENTRY = 2
    ONE_WAY = 3
    SPEED_LIMIT = 4


SIGN = np.dtype(
    [
        ("kind", "u1"),
        ("number", "i8"),  # in the map's unit of speed
        ("row", "i8"),  # of its lane
        ("distance", "f8"),
        ("position", "f8", 3),  # on the lane, until it has found a place to stand
        ("yaw", "f8"),  # of those who are to read it
    ]
)
_BEFORE_LINE, _ONE_WAY_AFTER, _LIMIT_AFTER = 0.8, 4.0, 12.0  # m along a lane
_JOINED = 0.5  # m between the end of a lane and the start of one that it leads to


def find_sign_sites(lines: CentreLines, approaches: Rows, unit: SpeedUnit) -> Rows:
    """`SIGN` rows, the most important first."""
    lanes = lines.lanes
    stops = approaches[approaches["rule"] == Rule.STOP]
    yields = approaches[np.isin(approaches["rule"], (Rule.GIVE_WAY, Rule.MERGE))]
    sources, targets = _successions(lines)
    is_one_way = lines.is_street & lanes["is_one_way"]
    begins = np.unique(targets[is_one_way[targets] & ~lanes["is_one_way"][sources]])
    # Drivers from a road with two directions might otherwise turn into its end.
    ends = np.unique(sources[is_one_way[sources] & ~lanes["is_one_way"][targets]])
    limits, halfway = signed(lanes["speed_limit"], unit), lanes["length"] / 2
    changes = np.union1d(
        targets[limits[sources] != limits[targets]], np.flatnonzero(lanes["is_entry"])
    )
    changes = changes[lines.is_road[changes]]
    signs = np.concatenate(
        [
            _sites(lines, Sign.STOP, stops["row"], stops["line"] - _BEFORE_LINE),
            _sites(lines, Sign.GIVE_WAY, yields["row"], yields["line"] - _BEFORE_LINE),
            _sites(lines, Sign.NO_ENTRY, ends, np.inf),
            _sites(lines, Sign.ONE_WAY, begins, np.minimum(halfway[begins], _ONE_WAY_AFTER)),
            _sites(lines, Sign.SPEED_LIMIT, changes, np.minimum(halfway[changes], _LIMIT_AFTER)),
        ]
    )
    signs["yaw"] += np.pi * (signs["kind"] == Sign.NO_ENTRY)
    signs["number"] = limits[signs["row"]] * (signs["kind"] == Sign.SPEED_LIMIT)
    return signs


def _successions(lines: CentreLines) -> tuple[Indices, Indices]:
    """The rows of lanes, and of those that they lead to, by a connector or directly."""
    roads, usable = np.flatnonzero(lines.is_road), np.flatnonzero(lines.is_open)
    starts = KDTree(lines.spots(roads, 0.0)["position"])
    gaps, nearest = map(np.asarray, starts.query(lines.spots(usable, np.inf)["position"]))
    feeders = usable[gaps < _JOINED]
    approaches = lines.rows_of(lines.lanes["approach"][feeders])
    sources = np.where(lines.lanes["is_connector"][feeders], approaches, feeders)
    return sources, roads[nearest[gaps < _JOINED]]


def _sites(lines: CentreLines, kind: Sign, rows: Indices, distances: ArrayLike) -> Rows:
    spots, signs = lines.spots(rows, distances), np.zeros(len(rows), SIGN)
    signs["kind"] = kind
    for name in ("row", "distance", "position", "yaw"):
        signs[name] = spots[name]
    return signs
