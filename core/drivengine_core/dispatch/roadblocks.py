"""Police cars abreast across the road ahead of a suspect, in an area that traffic keeps out of."""

import math
from dataclasses import dataclass

from drivengine_core.dispatch.scenes import Post, abreast
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, Turn
from drivengine_core.lanes.places import Place, Position, lane_against, pose_of
from drivengine_core.records import Row
from drivengine_kernels import portable

_LEAD = 25.0  # s of the suspect's driving
_NEAREST, _FARTHEST = 200.0, 900.0  # m
_SHORTEST_LANE = 40.0  # m
_MOST_CARS = 6
_PASSED_BY = 60.0  # m farther off than the suspect has been, from which it has got by or turned
_STANDS_SECONDS = 90.0  # s at most


@dataclass(eq=False)
class Roadblock:
    posts: list[Post]
    area: Area
    made_at: float
    closest: float = math.inf  # m that the suspect has come
    closure: int | None = None

    def is_spent(self, suspect: Position, now: float) -> bool:
        distance = portable.dist(suspect, self.area.centre)
        self.closest = min(self.closest, distance)
        return distance > self.closest + _PASSED_BY or now > self.made_at + _STANDS_SECONDS


def plan_roadblock(
    graph: Graph, suspect: Place, speed: float, classes: int, now: float
) -> Roadblock | None:
    """On the way that leads most nearly straight on. None if that ends too soon."""
    lead = min(max(_LEAD * speed, _NEAREST), _FARTHEST)
    slot, start = suspect[0], -suspect[1]
    while start < 2 * _FARTHEST:
        lane = graph.lanes[slot]
        first, last = lane.usable_from + _SHORTEST_LANE / 2, lane.usable_to - _SHORTEST_LANE / 2
        if not lane.is_connector and first <= last and start + last >= lead:
            s = max(lead - start, min((first + last) / 2, first + _SHORTEST_LANE))
            return _across(graph, (slot, float(s)), classes, now)
        onward = graph.links[lane.first_link : lane.first_link + lane.link_count].tolist()
        onward = [it for it in onward if graph.lanes[it].viable & classes]
        if not onward:
            break
        slot, start = min(onward, key=lambda it: _bend(graph.lanes[it])), start + lane.length
    return None


def _bend(lane: Row) -> tuple[bool, bool, float]:
    return lane.turn != Turn.STRAIGHT, lane.turn == Turn.U_TURN, -lane.tightest_radius


def _across(graph: Graph, place: Place, classes: int, now: float) -> Roadblock:
    """The suspect's side of the road is closed first."""
    spots: list[Place] = []
    for slot, s in filter(None, (place, lane_against(graph, place, classes))):
        position, heading = pose_of(graph, slot, s)
        spots.append((slot, s))
        for beside in abreast(graph, slot, LEFT) + abreast(graph, slot, RIGHT):
            near, _ = pose_of(graph, beside, min(s, graph.lanes[beside].length))
            along = (position[0] - near[0]) * portable.cos(heading)
            along += (position[1] - near[1]) * portable.sin(heading)
            spots.append((beside, min(s, float(graph.lanes[beside].length)) + along))
    spots = [(slot, s) for slot, s in spots if _is_usable(graph.lanes[slot], s, classes)]
    spots = spots[:_MOST_CARS] or [place]
    points = [pose_of(graph, *it)[0] for it in spots]
    x, y, z = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    radius = max(portable.dist((x, y, z), it) for it in points) + 1.0
    posts = [Post(int(graph.lanes[slot].id), s) for slot, s in spots]
    return Roadblock(posts, Area((x, y, z), radius, 2 * SAME_DECK), now)


def _is_usable(lane: Row, s: float, classes: int) -> bool:
    is_open = lane.viable & classes and not lane.is_connector
    return bool(is_open and lane.usable_from < s < lane.usable_to)
