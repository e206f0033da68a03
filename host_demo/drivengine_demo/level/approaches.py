"""What each lane meets at its end: the rule in force, the ways on, and the line to wait at."""

import numpy as np
from scipy.spatial import KDTree

from drivengine import Paint, Rule
from drivengine_demo.arrays import Rows
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.centre_lines import CentreLines

APPROACH = np.dtype(
    [
        ("row", "i8"),
        ("rule", "u1"),  # the laxest on any of its open ways
        ("turns", "u1"),  # bit k is set if `Turn(k)` is open
        ("line", "f8"),  # m from the lane's start
        ("position", "f8", 3),  # of that line
    ]
)
_LAXEST_FIRST = np.array([Rule.FREE, Rule.MERGE, Rule.GIVE_WAY, Rule.STOP, Rule.SIGNAL])
_CANDIDATES = 8  # lines near a lane's end, among which its own is sought
_ASKEW = 0.1  # m by which its own line may lie to one side


def find_approaches(lines: CentreLines, marks: Rows) -> Rows:
    """An `APPROACH` row for each lane that leads into a junction. `marks` are `MARKING` rows."""
    ways = lines.lanes[lines.lanes["is_connector"] & (lines.lanes["classes"] != 0)]
    rows, owners = np.unique(lines.rows_of(ways["approach"]), return_inverse=True)
    approaches, ranks = np.zeros(len(rows), APPROACH), np.full(len(rows), len(Rule))
    np.minimum.at(ranks, owners, np.argsort(_LAXEST_FIRST)[ways["rule"]])
    np.bitwise_or.at(approaches["turns"], owners, 1 << ways["turn"])
    approaches["row"], approaches["rule"] = rows, _LAXEST_FIRST[ranks]
    approaches["line"] = lines.lanes["length"][rows]
    marks = marks[np.isin(marks["paint"], (Paint.STOP_LINE, Paint.GIVE_WAY_LINE))]
    if len(marks):
        middles, ends = (marks["start"] + marks["end"]) / 2, lines.spots(rows, np.inf)
        nearest = KDTree(middles).query(ends["position"], _CANDIDATES)[1] % len(marks)
        offsets = placed(middles[nearest] - ends["position"][:, None], np.zeros(3), -ends["yaw"])
        ahead, left = offsets[..., 0], offsets[..., 1]
        is_own = (np.abs(left) < _ASKEW - 0.03 * ahead) & (ahead < _ASKEW)
        is_own &= -ahead < approaches["line"][:, None]
        approaches["line"] += (ahead * is_own)[np.arange(len(rows)), is_own.argmax(axis=1)]
    approaches["position"] = lines.spots(rows, approaches["line"])["position"]
    return approaches
