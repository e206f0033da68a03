"""What an OpenStreetMap file holds of roads and of the areas round them, whatever its format."""

import math
import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from drivengine import MapError
from drivengine_cli.osm import areas

MAIN_ROADS = ("trunk", "primary", "secondary", "tertiary")
HIGHWAYS = (
    *(f"{kind}{link}" for kind in ("motorway", *MAIN_ROADS) for link in ("", "_link")),
    *("unclassified", "residential", "living_street"),
)
_DEGREE = 111_195.0  # m along a meridian

Tags = dict[str, str]


class Node(NamedTuple):
    longitude: float  # degrees
    latitude: float
    tags: Tags

    def towards(self, other: "Node") -> complex:
        """In metres east, plus 1j times north."""
        east = math.remainder(other.longitude - self.longitude, 360)
        east *= math.cos(math.radians(self.latitude + other.latitude) / 2)
        return _DEGREE * complex(east, other.latitude - self.latitude)


Line = list[int | Node]  # the ids of nodes, or their places if the file gives those in the way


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

    @property
    def steps(self) -> tuple[int, ...]:
        """The ways that it is driven: 1 in the order of its nodes, -1 against it."""
        is_implied = self.tags.get("junction") in ("roundabout", "circular")
        is_implied |= self.tags["highway"] in ("motorway", "motorway_link")
        oneway = self.tags.get("oneway", "yes" if is_implied else "no")
        return (1,) if oneway in ("yes", "true", "1") else (-1,) if oneway == "-1" else (1, -1)


class Member(NamedTuple):
    kind: str  # "n" for a node, "w" for a way
    id: int
    role: str


class Relation(NamedTuple):
    members: list[Member]
    tags: Tags


class _Multipolygon(NamedTuple):
    ways: list[int | Line]  # their ids, unless the file gives their places. Outer ones come first.
    tags: Tags


@dataclass
class Extract:
    """An object may come twice, as Overpass repeats nodes without their tags."""

    nodes: dict[int, Node] = field(default_factory=dict)
    ways: dict[int, Way] = field(default_factory=dict)
    restrictions: dict[int, Relation] = field(default_factory=dict)
    routes: dict[int, Relation] = field(default_factory=dict)  # of buses
    lines: dict[int, Line] = field(default_factory=dict)  # the ways that may bound an area
    area_tags: dict[int, Tags] = field(default_factory=dict)  # of those that are shown themselves
    multipolygons: dict[int, _Multipolygon] = field(default_factory=dict)
    _unnamed: dict[tuple[float, float], int] = field(default_factory=dict)

    def add_node(self, number: int | None, longitude: float, latitude: float, tags: Tags) -> int:
        """Returns its id. Points that have none are one node wherever they lie in one place."""
        if number is None:
            unused = -(1 << 62) - len(self._unnamed)
            number = self._unnamed.setdefault((longitude, latitude), unused)
        if abs(longitude) <= 180 and abs(latitude) <= 90 and (tags or number not in self.nodes):
            self.nodes[number] = Node(longitude, latitude, tags)
        return number

    def add_way(self, number: int, nodes: list[int], tags: Tags) -> None:
        if tags.get("highway") in HIGHWAYS and tags.get("area") != "yes" and nodes:
            self.ways[number] = Way([node for node, _ in groupby(nodes)], tags)

    def add_line(self, number: int, line: Line, tags: Tags) -> None:
        """Any way may be part of a multipolygon, which comes later in the file."""
        if line:
            self.lines[number] = line
            if areas.is_shown(tags):
                self.area_tags[number] = tags

    def add_multipolygon(self, number: int, ways: list[tuple[str, int | Line]], tags: Tags) -> None:
        """Each way comes with its role. Any other kind of relation is passed over."""
        if ways and tags.get("type") == "multipolygon" and areas.kind_of(tags):
            outer_first = sorted(ways, key=lambda it: it[0] == "inner")
            self.multipolygons[number] = _Multipolygon([way for _, way in outer_first], tags)

    def add_relation(self, number: int, members: list[Member], tags: Tags) -> None:
        if tags.get("type", "").startswith("restriction") and members:
            self.restrictions[number] = Relation(members, tags)
        elif tags.get("route") in ("bus", "trolleybus"):
            self.routes[number] = Relation([it for it in members if it.kind == "n"], tags)


def check_remark(remark: str) -> None:
    """Overpass ends a download that it gave up on as a well-formed file, with a remark."""
    if remark.strip().startswith("runtime error"):
        raise MapError(f"the download was cut short by its server: {remark.strip()[:200]}")
