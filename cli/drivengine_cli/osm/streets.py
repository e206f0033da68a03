"""Picks what cars drive on out of an OpenStreetMap extract, and cuts it into uniform ways."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, groupby, pairwise
from typing import NamedTuple

from drivengine import MapError
from drivengine_cli.osm.access import CAR, Classes, barred_from_way
from drivengine_cli.osm.barriers import Barriers
from drivengine_cli.osm.extract import Extract, Node, Way
from drivengine_cli.osm.towns import Towns

_LONGEST_WAY = 100_000.0  # m: the engine's limit for one road
_MOST_ROAD = 5_000_000.0  # m in all: with more, a dense city's net is past the size limit


class Segment(NamedTuple):
    """A way from one of its nodes to the next, or to the one before."""

    way: int
    start: int
    end: int
    step: int  # 1 in the order of the way's nodes, -1 against it

    @property
    def reverse(self) -> "Segment":
        return Segment(self.way, self.end, self.start, -self.step)


@dataclass
class Streets:
    """Complete in itself: whatever it refers to is in it. Ways have positive ids."""

    nodes: dict[int, Node]
    ways: dict[int, Way] = field(default_factory=dict)
    pieces: dict[int, list[int]] = field(default_factory=dict)  # by the file's id for a way
    barred: dict[int, Classes] = field(default_factory=dict)  # from the ways that keep some out

    @cached_property
    def leaving(self) -> Mapping[int, list[Segment]]:
        """By node, whichever way their traffic runs."""
        found = defaultdict(list)
        for number, way in self.ways.items():
            for start, end in pairwise(way.nodes):
                found[start].append(Segment(number, start, end, 1))
                found[end].append(Segment(number, end, start, -1))
        return found

    def is_driven(self, segment: Segment) -> bool:
        return segment.step in self.ways[segment.way].steps

    def vector_of(self, segment: Segment) -> complex:
        return self.nodes[segment.start].towards(self.nodes[segment.end])

    def length_of(self, way: Way) -> float:
        return sum(abs(self.nodes[a].towards(self.nodes[b])) for a, b in pairwise(way.nodes))


def streets_of(extract: Extract) -> Streets:
    """A first piece keeps its way's id, by which a user can look it up.

    A negative id is replaced, because netconvert names the opposite direction with a minus sign.
    """
    streets = Streets(dict(extract.nodes))
    runs = _drivable_runs(extract, streets)
    ways = [way for _, way in runs]
    barriers, towns = Barriers(ways, streets.nodes), Towns(ways, streets.nodes)
    unused_ids = count(max(0, *extract.ways) + 1)
    for whole_id, run in runs:
        for part, barred_by_nodes in barriers.pieces(run):
            for piece in towns.pieces(part):
                is_first = whole_id > 0 and whole_id not in streets.ways
                number = whole_id if is_first else next(unused_ids)
                streets.ways[number] = piece
                streets.pieces.setdefault(whole_id, []).append(number)
                if barred := barred_by_nodes | barred_from_way(piece.tags):
                    streets.barred[number] = barred
    streets.nodes = {it: streets.nodes[it] for way in streets.ways.values() for it in way.nodes}
    return streets


def _drivable_runs(extract: Extract, streets: Streets) -> list[tuple[int, Way]]:
    """The ways for cars, each cut where the file lacks its nodes, with their ids."""
    ways = {key: way for key, way in extract.ways.items() if CAR not in barred_from_way(way.tags)}
    if not ways:
        raise MapError(
            "the map has no roads: no way is a public highway for cars, from motorway "
            "to living_street"
        )
    runs = [(key, run) for key in sorted(ways) for run in _present(ways[key], extract.nodes)]
    if not runs:
        raise MapError("the map has no roads: the file lacks the nodes that its ways refer to")
    lengths = [streets.length_of(way) for _, way in runs]
    if (longest := max(lengths)) > _LONGEST_WAY:
        raise MapError(
            f"way {runs[lengths.index(longest)][0]} is {longest / 1000:,.0f} km long, "
            f"and the limit is {_LONGEST_WAY / 1000:,.0f} km"
        )
    if (total := sum(lengths)) > _MOST_ROAD:
        raise MapError(
            f"the map has {total / 1000:,.0f} km of road, and the limit is "
            f"{_MOST_ROAD / 1000:,.0f} km: export a smaller area"
        )
    return runs


def _present(way: Way, nodes: Mapping[int, Node]) -> Iterator[Way]:
    for is_present, run in groupby(way.nodes, nodes.__contains__):
        if is_present and len(run_nodes := list(run)) > 1:
            yield Way(run_nodes, way.tags)
