"""Who goes first at an OpenDRIVE junction, from its signs or else its <priority> records."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.opendrive.catalogue import Kind
from drivengine_core.formats.opendrive.movements import Mouth, Way
from drivengine_core.formats.opendrive.signals import Signals
from drivengine_core.formats.opendrive.topology import Piece, Topology
from drivengine_core.roads.curves import turn_angle
from drivengine_core.roads.document import Control, Port, Sign

_ONCOMING_BEYOND = np.radians(140)


def face_each_other(one: Mouth, other: Mouth) -> bool:
    inwards = (
        np.array(mouth.node.direction) * (1 if mouth.port.end == "end" else -1)
        for mouth in (one, other)
    )
    return bool(abs(turn_angle(*inwards)) > _ONCOMING_BEYOND)


def right_of_way(
    ways: Sequence[Way], records: Sequence[Element], signals: Signals, topology: Topology
) -> tuple[Control, dict[Port, Sign]]:
    """`records` are the <junction> elements that the ways belong to."""
    seen: dict[Port, set[Kind]] = defaultdict(set)
    for way in ways:
        seen[way.origin.port] |= signals.kinds(way.passage)
    signs: dict[Port, Sign] = {
        port: "stop" if "stop" in kinds else "give_way"
        for port, kinds in seen.items()
        if kinds & {"stop", "give_way"}
    }
    if any("light" in kinds for kinds in seen.values()):
        return "signals", signs
    if signs:
        all_stop = len(seen) > 1 and all(signs.get(port) == "stop" for port in seen)
        return "all_way_stop" if all_stop else "priority", signs
    minor = _outranked(ways, records) or _off_the_main_road(ways, seen)
    if len(minor) == len(seen) or any("to_the_right" in kinds for kinds in seen.values()):
        return "priority_to_the_right", {}
    if not minor and all(_gives_way_to_the_right(it.passage.origin, topology) for it in ways):
        return "priority_to_the_right", {}
    return "priority", dict.fromkeys(minor, "give_way")


def _gives_way_to_the_right(piece: Piece, topology: Topology) -> bool:
    """By the regulations for its type of road."""
    section = topology.section(piece)
    road_type = topology.roads[piece.road].types.at((section.start + section.end) / 2)
    return road_type.usual.has_priority_to_the_right


def _outranked(ways: Sequence[Way], records: Sequence[Element]) -> set[Port]:
    """The arms that the records put below another more often than above it."""
    approaches: dict[str | None, dict[Port, Mouth]] = defaultdict(dict)
    for way in ways:
        for piece in way.passage.via or (way.passage.origin,):
            approaches[piece.road][way.origin.port] = way.origin
    yields: Counter[tuple[Port, Port]] = Counter()
    for rule in (rule for record in records for rule in record.findall("priority")):
        lows, highs = (approaches[rule.get(rank)].values() for rank in ("low", "high"))
        # A turn gives way to oncoming traffic with no sign, on a main road too.
        yields.update(
            (a.port, b.port) for a, b in product(lows, highs) if not face_each_other(a, b)
        )
    return {low for low, high in yields if yields[low, high] > yields[high, low]}


def _off_the_main_road(ways: Sequence[Way], seen: Mapping[Port, set[Kind]]) -> set[Port]:
    """A main road is signed as one, or runs on through a virtual junction."""
    main = {port for port, kinds in seen.items() if "main_road" in kinds}
    for way in ways:
        origin, via, target = way.passage
        if origin.section != target.section and {it.road for it in (*via, target)} == {origin.road}:
            main.add(way.origin.port)
    return seen.keys() - main if main else set()
