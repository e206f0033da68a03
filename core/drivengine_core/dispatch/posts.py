"""Kernels that find the places to stop near a scene, and the quickest of them to get to."""

from drivengine_core.lanes.geometry import clamp, place_on, pose_on_lane
from drivengine_core.lanes.graph import Graph, slot_by_id
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.places import Position
from drivengine_core.lanes.routes import QUICKEST, find_route, least_seconds
from drivengine_core.lanes.spatial import cell_entries, cell_span
from drivengine_core.population.stretches import AHEAD, BEHIND
from drivengine_core.records import NONE, Row, Table, layout
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel, portable, wide

ON_FOOT = 120.0  # m from its vehicle within which a crew can work
OUT_OF_THE_WAY = 1e4  # s of toll for a lane that no longer way leads to
_ROOM_BEHIND = 18.0  # m of lane, for the next responder to stop on
_ROOM_AHEAD = 15.0  # m, for traffic to get back into the lane
_APPROACH = 100.0  # m of road before a lane, on which a responder could be brought in
_LADEN_PACE = 1.5  # m/s of a crew that carries its gear
_CLIMBING = 5.0  # m on the level that a metre of height is worth
_OFF_THE_KERB, _IN_THE_WAY = 8.0, 20.0  # s

OPTION = layout(toll="f8", lane="i8", s="f8")  # with the lane's id


@kernel(ANY_WORLD, (0.0, 0.0, 0.0), float, int, OPTION)
def find_posts(world: World, scene: Position, length: float, classes: int, out: Table) -> int:
    """The best first, as many as fit: at the kerb, and where traffic can get by."""
    graph, count = world.graph, 0
    west, east = cell_span(scene[0], ON_FOOT)
    for column in range(west, east + 1):
        first, last = cell_entries(graph, column, scene[1], ON_FOOT)
        for slot in graph.cell_lanes[first:last]:
            lane = graph.lanes[slot]
            if lane.is_connector or lane.viable & classes == 0:
                continue
            nearest = place_on(graph.points, lane, scene[0], scene[1], scene[2])[0]
            nearest = clamp(nearest, lane.usable_from, lane.usable_to)
            if _walk(graph, lane, nearest, scene, 0.0) < ON_FOOT:
                s = _stop_on(lane, nearest, length)
                toll = _walk(graph, lane, s, scene, _CLIMBING) / _LADEN_PACE + _nuisance(
                    world, lane
                )
                toll += OUT_OF_THE_WAY * (not _has_approach(world, slot, classes))
                count = _rank(out, count, toll, lane.id, s)
    return count


@helper
def _walk(graph: Graph, lane: Row, s: float, scene: Position, climbing: float) -> float:
    x, y, z, _ = pose_on_lane(graph.points, lane, s)
    return portable.hypot(portable.hypot(x - scene[0], y - scene[1]), climbing * (z - scene[2]))


@helper
def _stop_on(lane: Row, nearest: float, length: float) -> float:
    """Clear of the junctions."""
    first = lane.usable_from + BEHIND + _ROOM_BEHIND + length / 2
    last = max(lane.usable_to - AHEAD - _ROOM_AHEAD, (lane.usable_from + lane.usable_to) / 2)
    return clamp(nearest, first, last)


@helper
def _nuisance(world: World, lane: Row) -> float:
    kerb = LEFT if world.globals[0].left_hand else RIGHT
    is_passable = lane.oncoming != NONE or lane.change[1 - kerb] != NONE
    toll = _OFF_THE_KERB if lane.change[kerb] != NONE else _IN_THE_WAY * (not is_passable)
    return float(toll + _IN_THE_WAY * (lane.usable_to - lane.usable_from < 2 * _ROOM_BEHIND))


@helper
def _has_approach(world: World, goal: int, classes: int) -> bool:
    graph, found, count, index = world.graph, world.scratch.upstream, 1, 0
    found[0].lane, found[0].distance = goal, 0.0
    while index < count:
        lane, metres, index = graph.lanes[found[index].lane], found[index].distance, index + 1
        if metres + lane.length > _APPROACH or lane.is_entry or count == len(found):
            return True
        for feeder in graph.links[lane.first_feeder : lane.first_feeder + lane.feeder_count]:
            count = _add_new(graph, found, count, feeder, metres + lane.length, classes)
        for side in (LEFT, RIGHT):
            count = _add_new(graph, found, count, lane.change[side], metres, classes)
    return False


@helper
def _add_new(graph: Graph, found: Table, count: int, slot: int, metres: float, classes: int) -> int:
    if slot == NONE or count == len(found) or graph.lanes[slot].viable & classes == 0:
        return count
    for row in found[:count]:
        if row.lane == slot:
            return count
    found[count].lane, found[count].distance = slot, metres
    return count + 1


@helper
def _rank(best: Table, count: int, toll: float, lane: int, s: float) -> int:
    """By toll and then by id. A lane comes once for each of its cells."""
    place = 0
    while place < count and (best[place].toll, best[place].lane) < (toll, lane):
        place += 1
    if place == len(best) or (place < count and best[place].lane == lane):
        return count
    count = min(count + 1, len(best))
    for later in range(count - 1, place, -1):
        best[later] = best[later - 1]
    best[place].toll, best[place].lane, best[place].s = toll, lane, s
    return count


@kernel(ANY_WORLD, (0, 0.0), OPTION, int, float)
def quickest_post(
    world: World, start: tuple[int, float], options: Table, classes: int, to_beat: float
) -> tuple[int, float]:
    """The index of the option whose toll and travel time come to least, or NONE; and that sum."""
    graph, best = world.graph, wide(NONE)
    x, y = _point_on(graph, start)
    for index in range(len(options)):
        option = options[index]
        slot = slot_by_id(graph, option.lane)
        if slot == NONE:
            continue
        goal = slot, min(option.s, graph.lanes[slot].length)
        to_x, to_y = _point_on(graph, goal)
        if option.toll + least_seconds(world.router, to_x - x, to_y - y) < to_beat:
            count, seconds = find_route(graph, world.router, start, goal, classes, QUICKEST)
            if count > 0 and option.toll + seconds < to_beat:
                best, to_beat = index, option.toll + seconds
    return best, to_beat


@helper
def _point_on(graph: Graph, place: tuple[int, float]) -> tuple[float, float]:
    return pose_on_lane(graph.points, graph.lanes[place[0]], place[1])[:2]
