"""Picks what cars drive on out of an OpenStreetMap file."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, groupby, pairwise
from typing import Any, NamedTuple

import osmium

from drivengine import MapError
from drivengine_cli.osm.source import Source

_LONGEST_WAY = 100_000.0  # m: the engine's limit for one road
_MOST_ROAD = 5_000_000.0  # m in all: with more, a dense city's net is past the size limit
_EARTH_RADIUS = 6_371_000.0  # m
_MAIN_ROADS = ("motorway", "trunk", "primary", "secondary", "tertiary")
_HIGHWAYS = (
    *_MAIN_ROADS,
    *(f"{kind}_link" for kind in _MAIN_ROADS),
    *("unclassified", "residential", "living_street"),
)
_ACCESS_KEYS = ("motorcar", "motor_vehicle", "vehicle", "access")  # the first one present decides

Tags = dict[str, str]


class _Node(NamedTuple):
    longitude: float  # degrees
    latitude: float
    tags: Tags


class Way(NamedTuple):
    nodes: list[int]
    tags: Tags

    @property
    def layer(self) -> int:
        """Of two ways that cross, the one with the higher layer lies on top."""
        if stated := re.match(r"\s*([+-]?[0-9]{1,3})", self.tags.get("layer", "")):
            return int(stated[1])
        if self.tags.get("bridge", "no") != "no":
            return 1
        # A passage through a building stays at street level.
        return 0 if self.tags.get("tunnel", "no") in ("no", "building_passage") else -1


class _Member(NamedTuple):
    kind: str  # "n" for a node, "w" for a way
    id: int
    role: str


class _Restriction(NamedTuple):
    members: list[_Member]
    tags: Tags


@dataclass(frozen=True)
class Streets:
    """Complete in itself: whatever it refers to is in it. Ways have positive ids."""

    nodes: dict[int, _Node]
    ways: dict[int, Way]
    restrictions: list[_Restriction]


def read_streets(source: Source, on_progress: Callable[[float], None]) -> Streets:
    """Reads once for each kind of object, so their order in the file does not matter."""
    try:
        whole_ways = _read_ways(source)
        on_progress(0.3)
        nodes = _read_nodes(source, {node for way in whole_ways.values() for node in way.nodes})
        on_progress(0.8)
        restrictions = _read_restrictions(source)
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise MapError(f"the OpenStreetMap data is damaged: {error}") from None
    if not whole_ways:
        raise MapError(
            "the map has no roads: no way is a public highway for cars, from motorway "
            "to living_street"
        )
    ways, pieces = _cut_at_missing_nodes(whole_ways, nodes)
    if not ways:
        raise MapError("the map has no roads: the file lacks the nodes that its ways refer to")
    _check_lengths(ways, nodes)
    return Streets(
        {node: nodes[node] for way in ways.values() for node in way.nodes},
        ways,
        [usable for it in restrictions if (usable := _on_pieces(it, pieces, ways))],
    )


def _objects(source: Source, kind: osmium.osm.osm_entity_bits, *filters: Any) -> Iterator[Any]:
    reader = osmium.FileProcessor(osmium.io.FileBuffer(source.data, source.format), kind)
    for chosen in filters:
        reader.with_filter(chosen)
    return iter(reader)


def _exists(item: Any, source: Source) -> bool:
    return bool(item.visible) and (item.type_str(), item.id) not in source.deleted


def _read_ways(source: Source) -> dict[int, Way]:
    highways = osmium.filter.TagFilter(*(("highway", kind) for kind in _HIGHWAYS))
    return {
        way.id: Way([node for node, _ in groupby(it.ref for it in way.nodes)], dict(way.tags))
        for way in _objects(source, osmium.osm.WAY, highways)
        if _exists(way, source) and _takes_cars(way.tags)
    }


def _takes_cars(tags: Mapping[str, str]) -> bool:
    access = next((tags[key] for key in _ACCESS_KEYS if key in tags), "yes")
    return access not in ("no", "private") and tags.get("area") != "yes"


def _read_nodes(source: Source, wanted: set[int]) -> dict[int, _Node]:
    # osmium's own filter by id takes no negative ones, which JOSM gives to new objects.
    return {
        node.id: _Node(node.lon, node.lat, dict(node.tags))
        for node in _objects(source, osmium.osm.NODE)
        if node.id in wanted and _exists(node, source) and node.location.valid()
    }


def _read_restrictions(source: Source) -> list[_Restriction]:
    return [
        _Restriction([_Member(it.type, it.ref, it.role) for it in relation.members], tags)
        for relation in _objects(source, osmium.osm.RELATION, osmium.filter.KeyFilter("type"))
        if _exists(relation, source) and (tags := dict(relation.tags))["type"] == "restriction"
    ]


def _cut_at_missing_nodes(
    whole_ways: Mapping[int, Way], nodes: Mapping[int, _Node]
) -> tuple[dict[int, Way], dict[int, list[int]]]:
    """The pieces by id, and their ids for each whole way.

    A first piece keeps its way's id, by which a user can look it up. A negative id is replaced,
    because netconvert names the opposite direction with a minus sign.
    """
    unused_ids = count(max(0, *whole_ways) + 1)
    ways: dict[int, Way] = {}
    pieces: dict[int, list[int]] = {}
    for whole_id, way in sorted(whole_ways.items(), key=lambda item: item[0]):
        for is_present, run in groupby(way.nodes, nodes.__contains__):
            if is_present and len(run_nodes := list(run)) > 1:
                piece = whole_id if whole_id > 0 and whole_id not in ways else next(unused_ids)
                ways[piece] = Way(run_nodes, way.tags)
                pieces.setdefault(whole_id, []).append(piece)
    return ways, pieces


def _on_pieces(
    restriction: _Restriction, pieces: Mapping[int, list[int]], ways: Mapping[int, Way]
) -> _Restriction | None:
    """The restriction with the pieces that touch its via; None if a part of it is not drivable."""
    members = [it for it in restriction.members if it.role in ("from", "via", "to")]
    if len({it.role for it in members}) < 3:
        return None
    via_nodes: set[int] = set()
    for via in (it for it in members if it.role == "via"):
        if via.kind == "n":
            via_nodes.add(via.id)
        else:
            via_nodes.update(*(ways[piece].nodes for piece in pieces.get(via.id, ())))
    kept = []
    for member in members:
        if member.kind == "n" and member.role == "via":
            kept.append(member)
            continue
        candidates = pieces.get(member.id, []) if member.kind == "w" else []
        touching = [piece for piece in candidates if via_nodes.intersection(ways[piece].nodes)]
        if not touching:
            return None
        kept.append(member._replace(id=touching[0]))
    return _Restriction(kept, restriction.tags)


def _check_lengths(ways: Mapping[int, Way], nodes: Mapping[int, _Node]) -> None:
    total = 0.0
    for way_id, way in ways.items():
        length = sum(_distance(nodes[start], nodes[end]) for start, end in pairwise(way.nodes))
        if length > _LONGEST_WAY:
            raise MapError(
                f"way {way_id} is {length / 1000:,.0f} km long, "
                f"and the limit is {_LONGEST_WAY / 1000:,.0f} km"
            )
        total += length
    if total > _MOST_ROAD:
        raise MapError(
            f"the map has {total / 1000:,.0f} km of road, and the limit is "
            f"{_MOST_ROAD / 1000:,.0f} km: export a smaller area"
        )


def _distance(start: _Node, end: _Node) -> float:
    """In metres, near enough for a limit."""
    east = math.remainder(end.longitude - start.longitude, 360)
    east *= math.cos(math.radians(start.latitude + end.latitude) / 2)
    return _EARTH_RADIUS * math.radians(math.hypot(east, end.latitude - start.latitude))
