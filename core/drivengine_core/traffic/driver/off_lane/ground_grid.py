"""The ground round a car that is looking for a path, as a grid of what the lanes say of it."""

import math

from drivengine_core.lanes.geometry import SAME_DECK, clamp, last_segment, pose_at, relative_to
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, SURFACES, Surface
from drivengine_core.lanes.room import room_at
from drivengine_core.lanes.spatial import cell_entries, cell_span
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.footprint import Rectangle
from drivengine_core.traffic.state.scratch import GRID_CELLS
from drivengine_kernels import helper

_CELL = 0.85  # m
_STROKE = 0.55  # m between the points that are drawn, which leaves no cell out
_VERGE = 0.5  # m beside a lane that count as road
_OPEN_GROUND = 1.5  # m off the paving, from where all ground is alike
_PAVINGS_EDGE = 0.3  # m that a car keeps from that

_Corner = tuple[float, float]  # the grid's, in the south-west


@helper
def corner_round(x: float, y: float) -> _Corner:
    return x - GRID_CELLS * _CELL / 2, y - GRID_CELLS * _CELL / 2


@helper
def cell_at(corner: _Corner, x: float, y: float) -> int:
    column, row = math.floor((x - corner[0]) / _CELL), math.floor((y - corner[1]) / _CELL)
    return column * GRID_CELLS + row if 0 <= column < GRID_CELLS and 0 <= row < GRID_CELLS else NONE


@helper
def _corner_of(body: Rectangle, number: int) -> tuple[float, float]:
    x, y, cos, sin, length, width = body
    along, aside = length if number & 2 else -length, width if number & 1 else -width
    return x + along * cos - aside * sin, y + along * sin + aside * cos


@helper
def corners_off_road(grid: Table, corner: _Corner, body: Rectangle) -> int:
    count = 0
    for number in range(4):
        cell = cell_at(corner, *_corner_of(body, number))
        count += cell == NONE or not grid[cell].is_road
    return count


@helper
def off_paving(grid: Table, corner: _Corner, body: Rectangle) -> float:
    """The m by which a body reaches beyond the roads and their pavements; negative within them."""
    most = -math.inf
    for number in range(4):
        most = max(most, _off_paving_at(grid, corner, *_corner_of(body, number)))
    return most


@helper
def farthest_out(grid: Table, corner: _Corner, body: Rectangle) -> float:
    """The `off_paving` that a car may allow itself from there. Beyond stand posts and walls."""
    return max(off_paving(grid, corner, body), -_PAVINGS_EDGE)


@helper
def _off_paving_at(grid: Table, corner: _Corner, x: float, y: float) -> float:
    """Between the middles of the four nearest cells."""
    east = clamp((x - corner[0]) / _CELL - 0.5, 0.0, GRID_CELLS - 1.001)
    north = clamp((y - corner[1]) / _CELL - 0.5, 0.0, GRID_CELLS - 1.001)
    first, total = int(east) * GRID_CELLS + int(north), 0.0
    for column in range(2):
        for row in range(2):
            share = abs(1 - column - (east - int(east))) * abs(1 - row - (north - int(north)))
            total += share * (grid[first + column * GRID_CELLS + row].off_paving - _OPEN_GROUND)
    return total + _OPEN_GROUND


@helper
def draw_roads(graph: Graph, grid: Table, corner: _Corner, z: float) -> None:
    for cell in grid:
        cell.visited, cell.is_road, cell.off_paving = 0, False, _OPEN_GROUND
    half = GRID_CELLS * _CELL / 2
    x, y = corner[0] + half, corner[1] + half
    west, east = cell_span(x, half)
    for column in range(west, east + 1):
        first, last = cell_entries(graph, column, y, half)
        for entry in range(first, last):
            is_new = True
            for earlier in range(first, entry):
                is_new &= graph.cell_lanes[earlier] != graph.cell_lanes[entry]
            if is_new:
                _draw_lane(graph, grid, corner, graph.lanes[graph.cell_lanes[entry]], column, z)


@helper
def _draw_lane(
    graph: Graph, grid: Table, corner: _Corner, lane: Row, column: int, z: float
) -> None:
    """The part of it that lies in one column of the spatial index."""
    for index in range(lane.first_point, last_segment(lane) + 1):
        point, s = graph.points[index], graph.points[index].s
        while s < graph.points[index + 1].s:
            x, y, height, _ = pose_at(point, s)
            if cell_span(x, 0.0)[0] == column and abs(height - z) <= 1.5 * SAME_DECK:
                _draw_road(grid, corner, point, (x, y))
                for side in (LEFT, RIGHT):
                    room = room_at(graph, lane, s, point.width, SURFACES * side + Surface.PAVEMENT)
                    _draw_paving(grid, corner, point, (x, y), room if side == LEFT else -room)
            s += _STROKE


@helper
def _draw_road(grid: Table, corner: _Corner, point: Row, middle: tuple[float, float]) -> None:
    """Across a lane."""
    reach = point.width / 2 + _VERGE
    steps = math.ceil(reach / _STROKE)
    for step in range(-steps, steps + 1):
        aside = reach * step / steps
        cell = cell_at(corner, middle[0] - aside * point.sin, middle[1] + aside * point.cos)
        if cell != NONE:
            grid[cell].is_road = True


@helper
def _draw_paving(
    grid: Table, corner: _Corner, point: Row, middle: tuple[float, float], edge: float
) -> None:
    """From a lane's middle to beyond the `edge`, which is an offset."""
    for step in range(math.ceil((abs(edge) + _OPEN_GROUND) / _STROKE)):
        aside = math.copysign(step * _STROKE, edge)
        cell = cell_at(corner, middle[0] - aside * point.sin, middle[1] + aside * point.cos)
        if cell != NONE:
            x = corner[0] + (cell // GRID_CELLS + 0.5) * _CELL
            y = corner[1] + (cell % GRID_CELLS + 0.5) * _CELL
            beyond = abs(relative_to(point, x, y)[1]) - abs(edge)
            grid[cell].off_paving = min(grid[cell].off_paving, beyond)
