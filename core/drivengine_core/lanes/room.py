"""How far the carriageway and the pavements reach to either side of a lane."""

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import Row
from drivengine_kernels import helper

_SHORT_CONNECTOR = 45.0  # m
_BESIDE_A_CONNECTOR = 0.3  # m


@helper
def room_at(graph: Graph, lane: Row, s: float, width: float, index: int) -> float:
    """As `lane.room[index]`, where the lane is so wide.

    That of the roads at a connector's ends fades into it. A long one may have islands beside it.
    """
    if not lane.is_connector:
        return float(lane.room[index])
    own, before = width / 2 + _BESIDE_A_CONNECTOR, graph.lanes[lane.origin].room[index]
    after = graph.lanes[graph.links[lane.first_link]].room[index] if lane.link_count else own
    fade = lane.length if lane.length < _SHORT_CONNECTOR else _SHORT_CONNECTOR / 2
    from_before = max(before - own, 0.0) * clamp(1 - s / fade, 0.0, 1.0)
    from_after = max(after - own, 0.0) * clamp(1 - (lane.length - s) / fade, 0.0, 1.0)
    return float(own + from_before + from_after)
