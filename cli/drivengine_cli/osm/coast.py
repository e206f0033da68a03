"""Finds the sea, which OpenStreetMap gives only as coastlines with the water on their right."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString, MultiPoint
from shapely.geometry.base import BaseGeometry

_PROBE = 0.05  # m beside a coastline
_SURE = 0.9  # the share of a face's shore that has to agree
_MOST_FLOODED = 0.2  # of the roads' nodes, as on bridges. More shows that the coast has a gap.


def sea_within(
    region: BaseGeometry, coast: Sequence[LineString], roads: MultiPoint
) -> BaseGeometry:
    """A coast that the extract has cut short runs on from there to the nearest edge."""
    if not coast:
        return shapely.Polygon()
    lines = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(coast), directed=True))
    ends = shapely.get_parts(shapely.boundary(lines))
    rim = region.boundary
    beyond = shapely.shortest_line(ends[shapely.contains(region, ends)], region.buffer(1).boundary)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([rim, *lines, *beyond])]))
    points, owners = shapely.get_coordinates(lines, return_index=True)
    starts, steps = (it[owners[:-1] == owners[1:]] for it in (points[:-1], np.diff(points, axis=0)))
    right = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(min=1e-9)[:, None]
    shores = [(starts + steps / 2 + side * _PROBE * right).T for side in (1, -1)]
    nodes, sea = shapely.get_coordinates(roads).T, []
    for face in faces:
        wet, dry = (shapely.contains_xy(face, *it).sum() for it in shores)
        if wet > _SURE * (wet + dry) and shapely.contains_xy(face, *nodes).mean() < _MOST_FLOODED:
            sea.append(face)
    return shapely.union_all(sea) & region
