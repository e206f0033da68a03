"""Police cars abreast across the road ahead of a suspect, in an area that traffic keeps out of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from drivengine_core.dispatch.scenes import Post
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.places import (
    Place,
    Position,
    abreast,
    lane_against,
    place_of,
    pose_of,
    straight_on,
)
from drivengine_core.records import NONE, Row
from drivengine_kernels import portable

_LEAD = 15.0  # s of the suspect's driving
_NEAREST, _FARTHEST = 200.0, 900.0  # m
_SHORTEST_LANE = 40.0  # m
_OUT_OF_SIGHT = 150.0  # m from the suspect, whatever the viewers see
_MOST_CARS = 6
_BETWEEN_CARS = 0.3  # m
_STEEPEST = 0.5  # the cosine of their slant
_PASSED_BY = 60.0  # m farther off than the suspect has been, from which it has got by or turned
_STANDS_SECONDS = 55.0  # at most, which is less than the cars before it would wait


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


def sites_ahead(
    graph: Graph, suspect: Place, speed: float, classes: int, now: float
) -> Iterator[Roadblock]:
    """On the way that leads most nearly straight on, the nearest first."""
    lead = min(max(_LEAD * speed, _NEAREST), _FARTHEST)
    slot, start, position = suspect[0], -suspect[1], pose_of(graph, *suspect)[0]
    while slot != NONE and start < lead + _FARTHEST:
        lane = graph.lanes[slot]
        first, last = lane.usable_from + _SHORTEST_LANE / 2, lane.usable_to - _SHORTEST_LANE / 2
        s = max(lead - start, min((first + last) / 2, first + _SHORTEST_LANE))
        while not lane.is_connector and first <= s <= last and start + s < lead + _FARTHEST:
            if portable.dist(pose_of(graph, slot, s)[0], position) > _OUT_OF_SIGHT:
                yield _across(graph, (slot, float(s)), classes, now)
            s += 2 * _SHORTEST_LANE
        slot, start = straight_on(graph, slot, classes), start + lane.length


def slant_for(graph: Graph, roadblock: Roadblock, width: float) -> float:
    """The angle to their lanes at which cars so wide stand side by side, and close the gaps."""
    places = filter(None, (place_of(graph, it) for it in roadblock.posts))
    points = [pose_of(graph, *it)[0] for it in places]
    apart = min((portable.dist(*it) for it in combinations(points, 2)), default=math.inf)
    cos = min(max((width + _BETWEEN_CARS) / apart, _STEEPEST), 1.0)
    return portable.atan2(math.sqrt(1 - cos * cos), cos)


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
