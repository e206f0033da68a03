"""Which junction each sign and light belongs to. Most are mapped at a stop line before it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from drivengine_cli.osm.extract import Tags
from drivengine_cli.osm.streets import Segment, Streets

_SIGN_REACH, _LIGHT_REACH = 50.0, 35.0  # m before a junction
_ONE_JUNCTION = 25.0  # m between two nodes that share their lights
_STEPS = {"forward": 1, "backward": -1}
_NOT_FOR_A_JUNCTION = ("pedestrian_crossing", "crossing", "ramp_meter", "emergency", "blinker")


class _Approach(NamedTuple):
    last: Segment  # which ends in the junction
    distance: float


class Sign(NamedTuple):
    kind: str  # "stop" or "give_way"
    junction: int  # a node
    approach: Segment | None  # None if it is mapped on the junction itself
    is_for_all: bool


def signs(streets: Streets) -> Iterator[Sign]:
    for number, node in streets.nodes.items():
        if (kind := node.tags.get("highway")) in ("stop", "give_way"):
            is_for_all = node.tags.get("stop") == "all"
            if len(streets.leaving[number]) > 2:
                is_for_all = kind == "stop" and node.tags.get("stop") != "minor"
                yield Sign(kind, number, None, is_for_all)
            else:
                for last, _ in _faced(streets, number, "stop:direction", _SIGN_REACH):
                    yield Sign(kind, last.end, last, is_for_all)


def mini_roundabouts(streets: Streets) -> list[int]:
    return [key for key, it in streets.nodes.items() if it.tags.get("highway") == "mini_roundabout"]


def signalled_junctions(streets: Streets) -> set[int]:
    """The nodes that have lights on two approaches, or on one whose light says that it faces them.

    netconvert finds only those with lights on every approach.
    """
    lights: dict[int, dict[Segment, Tags]] = defaultdict(dict)
    for number, node in streets.nodes.items():
        if node.tags.get("highway") == "traffic_signals" and len(streets.leaving[number]) <= 2:
            for last, _ in _faced(streets, number, "traffic_signals:direction", _LIGHT_REACH):
                lights[last.end][last] = node.tags

    def has_lights(junction: int) -> bool:
        onward = (_ahead(streets, it, _ONE_JUNCTION) for it in streets.leaving[junction])
        near = {junction, *(it.last.end for it in onward if it)}
        count = sum(len(lights.get(it, ())) for it in near)
        return count > 1 or any(map(_faces_a_junction, lights[junction].values()))

    return {it for it in lights if _has_conflicts(streets, it) and has_lights(it)}


def _faces_a_junction(tags: Tags) -> bool:
    is_other = "crossing" in tags or tags.get("traffic_signals") in _NOT_FOR_A_JUNCTION
    return tags.get("traffic_signals:direction", tags.get("direction")) in _STEPS and not is_other


def _has_conflicts(streets: Streets, junction: int) -> bool:
    return sum(streets.is_driven(it.reverse) for it in streets.leaving[junction]) > 1


def _faced(streets: Streets, node: int, key: str, reach: float) -> list[_Approach]:
    """The junction ahead in the direction that a node's tags give, or else the nearest one."""
    tags = streets.nodes[node].tags
    direction = tags.get(key, tags.get("direction", ""))
    segments = [it for it in streets.leaving[node] if streets.is_driven(it)]
    segments = [it for it in segments if _STEPS.get(direction, it.step) == it.step]
    found = filter(None, (_ahead(streets, it, reach) for it in segments))
    return sorted(found, key=lambda it: it.distance)[: 2 if direction == "both" else 1]


def _ahead(streets: Streets, segment: Segment, reach: float) -> _Approach | None:
    """The first junction on from a segment, if there is one within reach."""
    distance, seen = 0.0, set()
    while segment not in seen and (distance := distance + abs(streets.vector_of(segment))) <= reach:
        seen.add(segment)
        onward = [it for it in streets.leaving[segment.end] if it != segment.reverse]
        if len(onward) != 1:
            return _Approach(segment, distance) if onward else None
        segment = onward[0]
    return None
