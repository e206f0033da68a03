"""Finds where a raised road needs parapets and piers."""

import numpy as np
from scipy.spatial import KDTree

from drivengine_demo.arrays import Flags, Floats
from drivengine_demo.level.paving import outwards
from drivengine_demo.level.roadside import OVERHANG, Roadside, thinned

THICKNESS = 0.4  # m, of a deck
LEAST_DROP = 1.0  # m that gets a parapet
LEDGE = 0.45  # m from the rim to a parapet, for what a bus swings out of its lane
PIER_RADIUS = 0.65  # m
_PARAPET = (0.3, 0.85)  # m thick and high
_HEADROOM = 4.5  # m over a road
_OPEN_END = 6.0  # m round the end of a lane that leaves the map
_PIER_SPACING, _PIERS_APART, _LEAST_PIER, _PIER_MARGIN = 6.0, 15.0, 2.0, 1.0  # m


def plan_parapets(roadside: Roadside) -> Floats:
    """The (n, 8, 3) corners of walls outside the rim, wherever there is a drop."""
    pieces, (thickness, height) = roadside.rim[0][drops(roadside) > LEAST_DROP], _PARAPET
    pieces = pieces[is_closed(roadside, pieces)]
    out = outwards(pieces)[:, None]
    along = np.cross((0.0, 0.0, 1.0), out) * np.array([[-1.0], [1.0]])
    inner = pieces + LEDGE * (out + along / 8)  # a little longer, to close the gaps round a bend
    probes = inner[:, :1] + np.linspace(0, 1, 5)[:, None] * (inner[:, 1:] - inner[:, :1])
    in_the_way = -_HEADROOM, height + THICKNESS
    is_clear = roadside.paving.is_clear(probes, thickness, in_the_way, only_asphalt=True)
    is_clear &= roadside.swept.are_clear(probes, 0.0)
    feet = np.concatenate([inner + thickness * out, inner[:, ::-1]], axis=1)[is_clear.all(axis=1)]
    return np.concatenate([feet - (0, 0, THICKNESS), np.add(feet, (0, 0, height))], axis=1)


def plan_piers(roadside: Roadside) -> Floats:
    """The middle of the top of each: under a raised lane, and clear of any road below."""
    spots = roadside.lines.spaced(roadside.box, roadside.lines.is_open, _PIER_SPACING)
    feet = spots["position"].copy()
    tops, feet[:, 2] = feet - (0, 0, THICKNESS / 2), roadside.terrain.heights_at(feet)
    feet, tops = (it[tops[:, 2] - feet[:, 2] > _LEAST_PIER] for it in (feet, tops))
    below = -np.inf, -LEAST_DROP
    has_room = roadside.paving.is_clear(tops, PIER_RADIUS + _PIER_MARGIN, below)
    for discs in (roadside.swept, roadside.walked):
        has_room &= discs.are_clear(feet, PIER_RADIUS, _LEAST_PIER)
    return np.asarray(tops[has_room][thinned(tops[has_room], _PIERS_APART)])


def drops(roadside: Roadside) -> Floats:
    """From each piece of the rim to the land beside it."""
    pieces = roadside.rim[0]
    middles = pieces.mean(axis=1)
    return np.asarray(middles[:, 2] - roadside.terrain.heights_at(middles + outwards(pieces)))


def is_closed(roadside: Roadside, pieces: Floats) -> Flags:
    """Whether no lane enters or leaves the map across each piece."""
    lines, box = roadside.lines, roadside.box.grown(OVERHANG)
    entries, exits = (lines.meeting(box, lines.lanes[it]) for it in ("is_entry", "is_exit"))
    ends = np.concatenate([lines.spots(entries, 0.0), lines.spots(exits, np.inf)])
    if not len(ends):
        return np.ones(len(pieces), bool)
    gaps, nearest = KDTree(ends["position"]).query(pieces.mean(axis=1))
    out, yaws = outwards(pieces), ends["yaw"][nearest]
    is_across = np.abs(out[:, 0] * np.cos(yaws) + out[:, 1] * np.sin(yaws)) > 0.7
    return np.asarray((gaps > _OPEN_END) | ~is_across)
