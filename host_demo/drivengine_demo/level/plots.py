"""Makes up buildings along the roads, wherever a map has none of its own."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
import shapely

from drivengine import FootprintKind
from drivengine_demo.arrays import Floats, Indices, Rows, runs
from drivengine_demo.geometry.meshes import box_corners, placed
from drivengine_demo.land.noise import swell, white
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.centre_lines import RURAL_SPEED, leftwards
from drivengine_demo.level.outlines import FOOTING, STEP
from drivengine_demo.level.roadside import OVERHANG, Roadside, distances_to, without_pairs


class Kind(IntEnum):
    HOUSE = 0
    TERRACE = 1  # flats over a shop
    TOWER = 2


# A box from the footing to the eaves. `floor` is the height at which the storeys begin.
BUILDING = np.dtype(
    [("centre", "f8", 3), ("half_size", "f8", 3), ("yaw", "f8"), ("floor", "f8"), ("kind", "i8")]
)
STOREY = 3.2  # m
_FRONTAGE = (13.0, 24.0)  # m of road for each building
_DEPTH = (11.0, 18.0)
_ALLEY = 1.5  # m between neighbours
_MARGIN = 1.5  # m to any road or pavement, which is also room for the overhang of a turning bus
_POSTS = 0.6  # m between a footpath and a wall, which is room for a lamp
_SETBACKS = np.arange(4.0, 21.0, 1.5)  # m from a lane's centre to a front wall
_MAPPED_WITHIN = 250.0  # m of one of a map's own buildings, where empty land really is empty
_RURAL_SHARE, _RURAL_SETBACK = 0.15, 22.0  # a fast road has a few houses, so many m farther off
_DISTRICT, _DOWNTOWN = 330.0, 200.0  # m across a district, and from the origin, where towers gather
_STOREYS = np.array([(1, 3), (2, 6), (6, 14)])  # by kind: the fewest, and one more than the most
_HOUSE_SHARE = 0.66  # of its plot's width and depth
_MOST_FALL = STOREY  # m across a plot: nothing is built on a steep bank
_FRONT = np.linspace((-1, -1, 0), (1, -1, 0), 7)  # in half sizes
_SOUNDINGS = np.mgrid[-1:1:7j, -1:1:5j, 0:1].reshape(3, -1).T  # in half sizes


def plan_buildings(roadside: Roadside) -> Rows:
    """`BUILDING` rows that stand on the land, clear of each other and of all the roads."""
    fronts, buildings = _plots(roadside)
    real, box = roadside.atlas.footprints, roadside.box
    mapped = real.middles[real.meeting(box.grown(_MAPPED_WITHIN), FootprintKind.BUILDING)]
    is_wanted = distances_to(mapped, fronts) > _MAPPED_WITHIN
    if not is_wanted.any():
        return buildings[:0]
    buildings = _set_back(fronts[is_wanted], buildings[is_wanted], roadside)
    for kind in FootprintKind:
        taken = real.cover(box.grown(OVERHANG), kind)
        buildings = buildings[~shapely.intersects(taken, footprints(buildings))]
    corners = box_corners(buildings["centre"], buildings["half_size"], buildings["yaw"])[:, :5]
    corners[:, 4] = buildings["centre"]
    is_between = roadside.is_between_carriageways(corners.reshape(-1, 3)).reshape(-1, 5)
    return _without_overlaps(_founded(buildings[~is_between.any(axis=1)], roadside.terrain))


def clear_of(buildings: Rows, others: Sequence[Rows]) -> Rows:
    taken = shapely.STRtree(footprints(np.concatenate(others), _ALLEY / 4))
    return np.delete(buildings, taken.query(footprints(buildings, _ALLEY / 4), "intersects")[0])


def footprints(buildings: Rows, margin: float = 0.0) -> Rows:
    """A shapely polygon for each building."""
    corners = box_corners(buildings["centre"], buildings["half_size"] + margin, buildings["yaw"])
    return np.asarray(shapely.polygons(corners[:, :4, :2]))


def _plots(roadside: Roadside) -> tuple[Floats, Rows]:
    """Points by the lanes, each with a building that is to move off it along its own +y."""
    lines = roadside.lines
    rows = lines.meeting(roadside.box.grown(_RURAL_SETBACK), ~lines.lanes["is_connector"]).repeat(2)
    counts = np.round(lines.lengths[rows] / np.mean(_FRONTAGE)).astype(np.int64)
    owners, numbers = runs(counts)
    rows, sides = rows[owners], owners % 2
    # Each plot's numbers follow from its lane's id, so an edit changes no other lane's.
    marks = np.column_stack([lines.lanes["lane"][rows] % 9973, 2 * numbers + sides])
    draws = [white(marks + roadside.atlas.seed % 9973, it) for it in range(6)]
    widths = np.interp(draws[0], (0, 1), _FRONTAGE)
    widths *= lines.lengths[rows] / np.bincount(owners, widths)[owners]
    ends = np.cumsum(widths)
    spots = lines.spots(rows, ends - widths / 2 - (ends - widths)[np.arange(len(rows)) - numbers])
    is_rural, buildings = (
        lines.lanes["speed_limit"][rows] > RURAL_SPEED,
        np.zeros(len(rows), BUILDING),
    )
    kinds = buildings["kind"] = _kinds(spots["position"], (draws[1] - draws[2]) / 2) * ~is_rural
    shares, (fewest, beyond) = np.where(kinds == Kind.HOUSE, _HOUSE_SHARE, 1.0), _STOREYS[kinds].T
    depths, storeys = (
        np.interp(draws[3], (0, 1), _DEPTH),
        fewest + draws[4] * (beyond - fewest) // 1,
    )
    sizes = shares * (widths - _ALLEY), shares * depths, storeys * STOREY
    buildings["half_size"], buildings["yaw"] = (
        np.column_stack(sizes) / 2,
        spots["yaw"] + np.pi * sides,
    )
    fronts = spots["position"] + _RURAL_SETBACK * is_rural[:, None] * leftwards(buildings["yaw"])
    wanted = roadside.box.holds(fronts) & (~is_rural | (draws[5] < _RURAL_SHARE))
    return fronts[wanted], buildings[wanted]


def _kinds(points: Floats, whims: Floats) -> Indices:
    """Like gathers with like."""
    downtown = np.exp(-((np.hypot(points[:, 0], points[:, 1]) / _DOWNTOWN) ** 2))
    return np.digitize(0.5 * swell(points, _DISTRICT) + 0.5 * downtown + whims, (0.03, 0.76))


def _set_back(fronts: Floats, buildings: Rows, roadside: Roadside) -> Rows:
    """Move each building away from its lane until it is clear. The nearest ones come first."""
    settled = []
    for setback in _SETBACKS:
        reach = setback + buildings["half_size"][:, 1:2]
        buildings["centre"] = fronts + reach * leftwards(buildings["yaw"])
        walls = placed(
            _FRONT * buildings["half_size"][:, None], buildings["centre"], buildings["yaw"]
        )
        is_clear = np.asarray(roadside.swept.are_clear(walls, _MARGIN / 2).all(axis=1))
        is_clear[is_clear] = roadside.walked.are_clear(walls[is_clear], _POSTS).all(axis=1)
        rows = np.flatnonzero(is_clear)
        hits = roadside.paving.plans.query(footprints(buildings[rows], _MARGIN), "intersects")[0]
        is_clear[rows[hits]] = False
        settled.append(buildings[is_clear])
        fronts, buildings = fronts[~is_clear], buildings[~is_clear]
        if not len(buildings):
            break
    return np.concatenate(settled)


def _founded(buildings: Rows, terrain: Terrain) -> Rows:
    """Storeys begin at the top of a plot, and the walls go down into its lowest part."""
    local = _SOUNDINGS * buildings["half_size"][:, None]
    land = terrain.heights_at(placed(local, buildings["centre"], buildings["yaw"]))
    buildings["floor"] = land.max(axis=1) + STEP
    feet, roofs = land.min(axis=1) - FOOTING, buildings["floor"] + 2 * buildings["half_size"][:, 2]
    buildings["centre"][:, 2], buildings["half_size"][:, 2] = (roofs + feet) / 2, (roofs - feet) / 2
    return np.asarray(buildings[np.ptp(land, axis=1) < _MOST_FALL])


def _without_overlaps(buildings: Rows) -> Rows:
    """Of two that overlap, the earlier one stays."""
    plans = footprints(buildings, _ALLEY / 4)
    pairs = shapely.STRtree(plans).query(plans, "intersects")
    return buildings[without_pairs(len(buildings), pairs[:, pairs[0] < pairs[1]].T)]
