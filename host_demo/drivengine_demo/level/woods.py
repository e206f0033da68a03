"""Finds room for trees: in rows along the streets, in parks, and in groves beyond them."""

import numpy as np
import shapely

from drivengine_demo.arrays import Floats
from drivengine_demo.land.noise import swell, white
from drivengine_demo.level.centre_lines import aside
from drivengine_demo.level.cover import Cover
from drivengine_demo.level.posts import is_outside
from drivengine_demo.level.roadside import NEAR_A_ROAD, Roadside, distances_to, thinned

TRUNK_RADIUS = 0.24  # m
_CROWN = 2.4  # m: the radius of the widest
_ROOM = 0.6  # m round the middle of a trunk that nothing passes through
_ROW_SPACING, _ROW_SETBACKS = 11.0, (3.2, 5.4, 7.5)  # m along a lane, and from its side
_GROVE_CELL, _GROVE_SIZE = 11.0, 70.0  # m
_AVENUE = 90.0  # m across the patches of a town's middle in which the streets have trees
_PARK_SHARE = 0.55  # of the cells
_APART = 5.0  # m


def plan_trees(roadside: Roadside, cover: Cover, walls: shapely.STRtree, posts: Floats) -> Floats:
    """Their feet. No crown reaches over a road, into a building or round one of the `posts`."""
    lines, box = roadside.lines, roadside.box
    spots = lines.spaced(box.grown(_ROW_SPACING), lines.is_street, _ROW_SPACING)
    rows = [aside(spots, lines.kerb_side * (spots["width"] / 2 + it)) for it in _ROW_SETBACKS]
    feet = np.concatenate(rows)
    is_paved = shapely.contains_xy(cover.paved, feet[:, :2])
    feet = np.concatenate([feet[~is_paved | (swell(feet, _AVENUE) > 0)], _groves(roadside, cover)])
    feet = feet[box.holds(feet) & (distances_to(posts, feet) > _CROWN)]
    feet[:, 2] = roadside.terrain.heights_at(feet)
    feet = feet[~shapely.contains_xy(cover.water, feet[:, :2]) & is_outside(walls, feet, _CROWN)]
    feet = feet[roadside.swept.are_clear(feet, _ROOM) & roadside.walked.are_clear(feet, _ROOM)]
    feet = feet[roadside.paving.is_clear(feet, _CROWN, only_asphalt=True)]
    feet = feet[roadside.paving.is_clear(feet, _ROOM)]
    feet = feet[~roadside.is_between_carriageways(feet)]
    return np.asarray(feet[thinned(feet, _APART)])


def _groves(roadside: Roadside, cover: Cover) -> Floats:
    """On a jittered grid, so that an edit of the roads moves no tree that is not in its way."""
    west, south, east, north = np.floor_divide(roadside.box, _GROVE_CELL)
    points = _GROVE_CELL * np.mgrid[west : east + 1, south : north + 1, 0:1].reshape(3, -1).T
    points[:, :2] += _GROVE_CELL * np.column_stack([white(points, 4), white(points, 5)])
    shift = np.random.default_rng(roadside.atlas.seed).uniform(0, 1e4, 3)
    shares = 0.06 + 1.3 * np.maximum(swell(points + shift, _GROVE_SIZE), 0)
    shares *= roadside.to_a_lane(points) < NEAR_A_ROAD
    shares *= ~shapely.contains_xy(cover.paved, points[:, :2])
    shares[shapely.contains_xy(cover.parks, points[:, :2])] = _PARK_SHARE
    return np.asarray(points[white(points, 6) < shares])
