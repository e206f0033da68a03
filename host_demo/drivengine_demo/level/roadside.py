"""What the scenery of one part of a map is planned from: its lanes, its paving and its land."""

import operator
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from drivengine_demo.arrays import Flags, Floats, Indices, Rows
from drivengine_demo.geometry.boxes import Box
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.centre_lines import aside, leftwards
from drivengine_demo.level.clearances import Discs, swept_by_vehicles, walked_by_people
from drivengine_demo.level.paving import Paving

OVERHANG = 55.0  # m beyond its box to which the plan of a part may reach
NEAR_A_ROAD = 130.0  # m beyond its box in which it knows the lanes
_SETBACKS = np.array((0.8, 1.3, 1.8, 2.2, 2.7, 3.3, 3.9, 4.6, 5.8, 7.2))  # m from a lane's side
_SOUNDING = 3.0  # m between the places that stand for all the lanes
_NEXT_LANE = 2.2  # m from a lane's side, and round there, within which the next one runs
_POST_MARGIN = 0.55  # m to any asphalt
_MOST_DROP = 1.2  # m from a lane to the foot of what stands beside it
# m between two carriageways of a street, and of a faster road. A wider gap is a block.
_WIDEST_MEDIANS = 42.0, 90.0
_PROBES = np.arange(3.0, _WIDEST_MEDIANS[1], 4.0)  # m
_PARALLEL = 0.85  # a cosine


class Roadside:
    """Each of its parts is made when it is first asked for."""

    def __init__(self, atlas: Atlas, box: Box) -> None:
        self.atlas, self.box, self.lines, self.terrain = atlas, box, atlas.lines, atlas.terrain

    @cached_property
    def paving(self) -> Paving:
        return Paving(self.atlas.surface.meeting(self.box.grown(OVERHANG)))

    @cached_property
    def rim(self) -> tuple[Floats, Flags]:
        return self.paving.rim(self.box)

    @cached_property
    def swept(self) -> Discs:
        return swept_by_vehicles(self.atlas, self.box.grown(OVERHANG))

    @cached_property
    def walked(self) -> Discs:
        return walked_by_people(self.atlas, self.box.grown(OVERHANG))

    @cached_property
    def soundings(self) -> Rows:
        """`SPOT` rows along the lanes that `is_road`."""
        return self.lines.spaced(self.box.grown(NEAR_A_ROAD), self.lines.is_road, _SOUNDING)

    @cached_property
    def _in_space(self) -> KDTree:
        return KDTree(self.soundings["position"], balanced_tree=False)

    @cached_property
    def _in_plan(self) -> KDTree:
        return KDTree(self.soundings["position"][:, :2], balanced_tree=False)

    def lanes_nearest(self, points: Floats) -> Indices:
        """The row of the nearest of the `soundings`, of which there has to be one."""
        return np.asarray(self.soundings["row"][self._in_space.query(points)[1]])

    def to_a_lane(self, points: Floats) -> Floats:
        """In m, seen from above."""
        return np.asarray(self._in_plan.query(points[:, :2])[0])

    def has_room(self, feet: Floats, radius: float) -> Flags:
        """Whether something that thick is in the way of no vehicle and of nobody on foot."""
        has_room = self.swept.are_clear(feet, radius)
        has_room[has_room] = self.walked.are_clear(feet[has_room], radius / 2)
        margin = max(radius, _POST_MARGIN)
        has_room[has_room] = self.paving.is_clear(feet[has_room], margin, only_asphalt=True)
        return has_room

    def beside(self, spots: Rows, sides: Floats | float, radius: float) -> tuple[Floats, Flags]:
        """Feet for posts beside lanes, with 1 for the left, and whether each has found room."""
        feet, has_room = spots["position"].copy(), np.zeros(len(spots), bool)
        sides = np.broadcast_to(sides, len(spots))
        next_lanes = aside(spots, sides * (spots["width"] / 2 + _NEXT_LANE))
        rows = np.flatnonzero(self._in_space.query(next_lanes)[0] > _NEXT_LANE)
        for setback in _SETBACKS:
            if not len(rows):
                break
            feet[rows] = aside(spots[rows], sides[rows] * (spots["width"][rows] / 2 + setback))
            has_room[rows] = self.has_room(feet[rows], radius)
            rows = rows[~has_room[rows]]
        found = feet[has_room]
        feet[has_room, 2] = np.fmax(self.paving.heights_at(found), self.terrain.heights_at(found))
        return feet, has_room & (np.abs(feet[:, 2] - spots["position"][:, 2]) < _MOST_DROP)

    def is_between_carriageways(self, points: Floats, *, of_one_street: bool = False) -> Flags:
        """Whether each has a carriageway on one side of it, and another abreast on the other.

        `of_one_street` leaves out a narrow block between two streets of different names.
        """
        is_between, points = np.zeros(len(points), bool), points[:, :2]
        if not len(self.soundings):
            return is_between
        gaps, nearest = map(np.asarray, self._in_plan.query(points))
        near = self.soundings[nearest]
        widest = np.where(self.lines.is_street[near["row"]], *_WIDEST_MEDIANS)
        rows = np.flatnonzero((gaps < widest / 2) & self._may_face_median(near, points))
        across = leftwards(near["yaw"][rows])[:, :2] * _sides(near[rows], points[rows])[:, None]
        probes = points[rows, None] + _PROBES[:, None] * across[:, None]
        misses, found = map(np.asarray, self._in_plan.query(probes, distance_upper_bound=_SOUNDING))
        hits = np.isfinite(misses) & (gaps[rows, None] + _PROBES < widest[rows, None])
        rows, found, hits = (it[hits.any(axis=1)] for it in (rows, found, hits))
        far = self.soundings[found[np.arange(len(rows)), hits.argmax(axis=1)]]
        is_abreast = np.abs(np.cos(far["yaw"] - near["yaw"][rows])) > _PARALLEL
        if of_one_street:
            names = [map(self.atlas.street_of, it["row"]) for it in (far, near[rows])]
            is_abreast &= np.array([*map(operator.eq, *names)], bool)
        is_between[rows] = is_abreast & self._may_face_median(far, points[rows])
        return is_between

    def _may_face_median(self, spots: Rows, points: Floats) -> Flags:
        """The kerb of a road with two directions faces none."""
        is_one_way = self.lines.lanes["is_one_way"][spots["row"]]
        return np.asarray(is_one_way | (_sides(spots, points) != self.lines.kerb_side))


def _sides(spots: Rows, points: Floats) -> Floats:
    """1 for a point on the driver's left, and -1 for one on the right."""
    leftward = ((points - spots["position"][:, :2]) * leftwards(spots["yaw"])[:, :2]).sum(axis=1)
    return np.where(leftward > 0, 1.0, -1.0)


def thinned(points: Floats, spacing: float) -> Flags:
    """Of two points that are closer than `spacing`, the earlier one stays."""
    return without_pairs(len(points), KDTree(points).query_pairs(spacing, output_type="ndarray"))


def without_pairs(count: int, pairs: Indices) -> Flags:
    """Which of so many things stay, if the first of each pair puts the second out."""
    stays = [True] * count
    for earlier, later in pairs[np.argsort(pairs[:, 0])].tolist():
        if stays[earlier]:
            stays[later] = False
    return np.array(stays, bool)


def distances_to(known: Floats, points: Floats) -> Floats:
    """Seen from above, from each point to the nearest of those that are `known`, or infinity."""
    return np.asarray(KDTree(known[:, :2]).query(points[:, :2])[0])
