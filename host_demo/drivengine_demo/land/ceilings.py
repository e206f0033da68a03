"""How high the land may be at each point of a grid, so that it stays under every road."""

import math

import numpy as np

from drivengine_demo.arrays import Floats
from drivengine_kernels import kernel

_STEEPEST_ROAD = 0.4  # rise over run. Steeper triangles are slivers, and count as level.


def ceilings(triangles: Floats, shape: tuple[int, int], cell: float, verge: float) -> Floats:
    """Infinite where no road is near. The grid's first point is the origin of `triangles`.

    Land that is no higher at the corners of a cell is under each triangle that comes within `verge`
    of that cell, because the triangle's plane is carried on to those corners.
    """
    rises = triangles[:, 1:] - triangles[:, :1]
    normals = np.cross(rises[:, 0], rises[:, 1])
    is_road = np.hypot(normals[:, 0], normals[:, 1]) < _STEEPEST_ROAD * np.abs(normals[:, 2])
    grades = np.zeros((len(triangles), 2))
    grades[is_road] = -normals[is_road, :2] / normals[is_road, 2:]
    at_origin = triangles[..., 2] - np.einsum("nki,ni->nk", triangles[..., :2], grades)
    planes = np.column_stack([at_origin.min(axis=1), grades * cell])
    grid = np.full(shape, np.inf)
    _lower(grid, np.ascontiguousarray(triangles[..., :2] / cell), planes, 1 + verge / cell)
    return grid


@kernel(np.zeros((0, 0)), np.zeros((0, 3, 2)), np.zeros((0, 3)), float)
def _lower(grid: Floats, plans: Floats, planes: Floats, reach: float) -> None:
    """Lower the points within `reach` of each triangle to its plane. Lengths are in cells."""
    for index in range(len(plans)):
        plan, plane = plans[index], planes[index]
        west = min(plan[0, 0], plan[1, 0], plan[2, 0]) - reach
        east = max(plan[0, 0], plan[1, 0], plan[2, 0]) + reach
        for x in range(max(math.ceil(west), 0), min(math.floor(east) + 1, grid.shape[0])):
            south, north = np.inf, -np.inf  # of what lies within reach of this column
            for corner in range(3):
                x0, y0 = plan[corner, 0], plan[corner, 1]
                x1, y1 = plan[corner - 1, 0], plan[corner - 1, 1]
                if abs(x0 - x) <= reach:
                    south, north = min(south, y0), max(north, y0)
                for side in (x - reach, x + reach):
                    if (x0 < side) != (x1 < side):
                        crossing = y0 + (y1 - y0) * (side - x0) / (x1 - x0)
                        south, north = min(south, crossing), max(north, crossing)
            if south <= north:
                last = min(math.floor(north + reach), grid.shape[1] - 1)
                for y in range(max(math.ceil(south - reach), 0), last + 1):
                    grid[x, y] = min(grid[x, y], plane[0] + plane[1] * x + plane[2] * y)
