"""Finds room for buildings along the roads of any map."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry.meshes import box_corners, placed
from drivengine_demo.land.noise import swell
from drivengine_demo.land.terrain import ROUGHNESS, Terrain
from drivengine_demo.level.centre_lines import SPOT, CentreLine, seen_from_above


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
_SETBACKS = np.arange(4.0, 21.0, 1.5)  # m from a lane's centre to a front wall
RURAL_SPEED = 75 / 3.6  # m/s: roads with a higher limit get a few low buildings
_RURAL_SHARE, _RURAL_SETBACK = 0.15, 22.0  # m farther from the road
_DISTRICT, _DOWNTOWN = 330.0, 200.0  # m across a district, and from the origin, where towers gather
_STOREYS = np.array([(1, 3), (2, 6), (6, 14)])  # by kind: the fewest, and one more than the most
_HOUSE_SHARE = 0.66  # of its plot's width and depth
_STEP = 0.17  # m from the highest land to the floor, which is about a kerb
_MOST_FALL = STOREY  # m across a plot: nothing is built on a steep bank
_FOOTING = ROUGHNESS + 0.8  # m below the lowest sounding, as the land may dip between them
_SOUNDINGS = np.mgrid[-1:1:7j, -1:1:5j, 0:1].reshape(3, -1).T  # in half sizes


def plan_buildings(
    lines: Sequence[CentreLine], surface: Rows, terrain: Terrain, rng: np.random.Generator
) -> Rows:
    """`BUILDING` rows that stand on the land, clear of each other and of all of `surface`."""
    seed = int(rng.integers(1 << 32))  # each lane draws its own, so an edit changes no other's
    plots = [
        _plots_along(line, np.random.default_rng((seed, line.lane)))
        for line in lines
        if not line.is_connector
    ]
    plots.append((np.zeros(0, SPOT), np.zeros(0, BUILDING)))
    spots, buildings = (np.concatenate(part) for part in zip(*plots, strict=True))
    buildings = _set_back(spots, buildings, seen_from_above(surface))
    return _without_overlaps(_founded(buildings, terrain))


def footprints(buildings: Rows, margin: float = 0.0) -> Rows:
    """A shapely polygon for each building."""
    corners = box_corners(buildings["centre"], buildings["half_size"] + margin, buildings["yaw"])
    return np.asarray(shapely.polygons(corners[:, :4, :2]))


def _plots_along(line: CentreLine, rng: np.random.Generator) -> tuple[Rows, Rows]:
    """Spots on a lane, each with a building that is to move off it along its own +y."""
    is_rural = line.speed_limit > RURAL_SPEED
    sides = [_frontages(line.length, rng) for _ in range(2)]
    widths = np.concatenate(sides)
    middles = np.concatenate([np.cumsum(side) - side / 2 for side in sides])
    spots, buildings = line.spots(middles), np.zeros(len(widths), BUILDING)
    kinds = buildings["kind"] = _kinds(spots["position"], rng) * (not is_rural)
    shares = np.where(kinds == Kind.HOUSE, _HOUSE_SHARE, 1.0)
    depths, storeys = rng.uniform(*_DEPTH, len(widths)), rng.integers(*_STOREYS[kinds].T)
    sizes = shares * (widths - _ALLEY), shares * depths, storeys * STOREY
    buildings["half_size"] = np.column_stack(sizes) / 2
    buildings["yaw"] = spots["yaw"] + np.repeat([0.0, np.pi], [len(side) for side in sides])
    spots["position"] += is_rural * _RURAL_SETBACK * _backwards(buildings)
    wanted = rng.random(len(widths)) < (_RURAL_SHARE if is_rural else 1.0)
    return spots[wanted], buildings[wanted]


def _kinds(points: Floats, rng: np.random.Generator) -> NDArray[np.int64]:
    """Like gathers with like."""
    downtown = np.exp(-((np.hypot(points[:, 0], points[:, 1]) / _DOWNTOWN) ** 2))
    bustle = 0.5 * swell(points, _DISTRICT) + 0.5 * downtown + rng.normal(0, 0.2, len(points))
    return np.digitize(bustle, (0.03, 0.76))


def _backwards(buildings: Rows) -> Floats:
    yaws = buildings["yaw"]
    return np.column_stack([-np.sin(yaws), np.cos(yaws), 0 * yaws])


def _frontages(length: float, rng: np.random.Generator) -> Floats:
    """Widths that add up to `length`, or none if it is too short for a building."""
    count = round(length / (sum(_FRONTAGE) / 2))
    widths = rng.uniform(*_FRONTAGE, count)
    return widths * length / widths.sum() if count else widths


def _set_back(spots: Rows, buildings: Rows, roads: shapely.STRtree) -> Rows:
    """Move each building away from its lane until it is clear. The nearest ones come first."""
    settled = []
    for setback in _SETBACKS:
        reach = setback + buildings["half_size"][:, 1:2]
        buildings["centre"] = spots["position"] + reach * _backwards(buildings)
        blocked = np.zeros(len(buildings), bool)
        blocked[roads.query(footprints(buildings, _MARGIN), "intersects")[0]] = True
        settled.append(buildings[~blocked])
        spots, buildings = spots[blocked], buildings[blocked]
    return np.concatenate(settled)


def _founded(buildings: Rows, terrain: Terrain) -> Rows:
    """Storeys begin at the top of a plot, and the walls go down into its lowest part."""
    local = _SOUNDINGS * buildings["half_size"][:, None]
    land = terrain.heights_at(placed(local, buildings["centre"], buildings["yaw"]))
    buildings["floor"] = land.max(axis=1) + _STEP
    feet, roofs = land.min(axis=1) - _FOOTING, buildings["floor"] + 2 * buildings["half_size"][:, 2]
    buildings["centre"][:, 2], buildings["half_size"][:, 2] = (roofs + feet) / 2, (roofs - feet) / 2
    return np.asarray(buildings[np.ptp(land, axis=1) < _MOST_FALL])


def _without_overlaps(buildings: Rows) -> Rows:
    """Of two that overlap, the earlier one stays."""
    plans = footprints(buildings, _ALLEY / 4)
    pairs = shapely.STRtree(plans).query(plans, "intersects")
    stays = np.ones(len(buildings), bool)
    for earlier, later in sorted(pairs[:, pairs[0] < pairs[1]].T.tolist()):
        if stays[earlier]:
            stays[later] = False
    return buildings[stays]
