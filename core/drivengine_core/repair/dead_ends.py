"""Tells the dead ends within a map from the places where it has been cut off."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from scipy.spatial import KDTree

from drivengine_core.repair.survey import Survey, takes_cars
from drivengine_core.roads import curves
from drivengine_core.roads.document import Arm, Port, Road
from drivengine_core.roads.fitting import SHORTEST_DEAD_END

_INLAND = 100.0  # m inside the outline of the map
_ROOM = 14.5  # m round the centre of a turning circle that no other lane may come into
_OWN_LANES = 4.0  # m from the end of the road


def dead_ends(
    roads: Mapping[int, Road], attached: set[Port], surveys: Mapping[int, Survey]
) -> Iterator[Arm]:
    """The free ends of small two-way streets, well inside the map, that have room to turn in."""
    ends = (Port(number, end) for number in roads for end in ("start", "end"))
    arms = [
        Arm.at(0, roads[it.road], it)
        for it in ends
        if it not in attached and _is_small(roads[it.road])
    ]
    if not arms:
        return
    lanes = np.concatenate(
        [it.points[::3, :2] for own in surveys.values() for it in own.tracks.values()]
    )
    centres = np.array(
        [np.subtract(it.point, SHORTEST_DEAD_END * np.array(it.direction)) for it in arms]
    )[:, :2]
    inland = shapely.LineString(lanes).convex_hull.buffer(-_INLAND)
    is_fit = shapely.contains_xy(inland, *centres.T)
    tree = KDTree(lanes, balanced_tree=False)
    for index in np.flatnonzero(is_fit):
        near = lanes[tree.query_ball_point(centres[index], _ROOM)]
        is_own = curves.plan_length(near - arms[index].point[:2]) < _OWN_LANES
        is_fit[index] = is_own.all()
    fitting = np.flatnonzero(is_fit)
    is_fit[
        fitting[KDTree(centres[fitting]).query_pairs(2 * _ROOM, output_type="ndarray")[:, 1]]
    ] = False
    yield from (arm for arm, fits in zip(arms, is_fit, strict=True) if fits)


def _is_small(road: Road) -> bool:
    section = road.nodes[0].section
    lanes = [slot for slot in section.left + section.right if slot.kind == "lane"]
    directions = sorted(slot.direction for slot in lanes)
    return all(map(takes_cars, lanes)) and directions == ["backward", "forward"]
